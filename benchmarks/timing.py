"""What the benchmarks share: finding the programs, timing them and printing ratios."""

import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Run:
    """A finished command: its wall time, peak resident memory, standard output and the CPU time of all its threads."""

    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float = math.nan


def release(name: str = "hyperplex") -> Path:
    """A program of the release build, such as `hyperplex` or `examples/NAME`."""
    path = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / name
    if not path.is_file():
        sys.exit(f"{path} is missing: run `cargo build --release --bins --examples`")
    return path


def peer(variable: str) -> Path | None:
    """The path in an environment variable, or None, with a note, if it is not set."""
    if value := os.environ.get(variable):
        return Path(value).absolute()
    print(f"{variable} is not set, so that peer is skipped", file=sys.stderr)
    return None


def run(
    command: Sequence[object],
    *,
    repeats: int = 1,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> Run:
    """The fastest of several runs of a command, which must succeed. `env` adds to the environment."""
    words = [str(word) for word in command]
    runs = [_run_once(words, cwd, {**os.environ, **(env or {})}) for _ in range(repeats)]
    return min(runs, key=lambda each: each.seconds)


def _run_once(words: list[str], cwd: Path | None, env: Mapping[str, str]) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(words, cwd=cwd, env=env, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, words)
        output.seek(0)
        bytes_per_unit = 1 if sys.platform == "darwin" else 1024
        return Run(seconds, usage.ru_maxrss * bytes_per_unit / 1e6, output.read(), usage.ru_utime + usage.ru_stime)


def print_ratio(job: str, ours: float, peer_name: str, theirs: float) -> None:
    """Prints both times, in seconds, and how many times faster hyperplex is."""
    print(f"{job}: hyperplex {ours:.3g} s, {peer_name} {theirs:.3g} s, ratio {theirs / ours:.1f}", flush=True)
