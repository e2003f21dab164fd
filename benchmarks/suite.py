"""Times every command and its Python call, with peak memory, on shapes that nothing was tuned to.

It prints a row for each shape, job, interface and size, with the cost's growth for ten times the input. Then it runs
the benchmark of each peer whose variable is set: MERCATOR, BFKL, CLOVE, GENGIRG, GENMULTIPLEX, HWANG.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from math import log10
from pathlib import Path

from timing import ROOT, Run, release, run

# Run in a process of its own, since a child's peak memory is at least its parent's.
SHAPES = [sys.executable, ROOT / "benchmarks/shapes.py"]
PEERS = {
    ("MERCATOR", "BFKL", "CLOVE"): ["embedding.py", "speed"],
    ("GENGIRG", "GENMULTIPLEX"): ["generators.py", "layer", "duplex"],
    ("HWANG",): ["attack.py", "peer"],
}
PYTHON = """
import time, hyperplex
start = time.perf_counter()
result = hyperplex.{function}(*{inputs!r}, **{options!r}, quiet=True)
if result is not None and {saves}:
    result.save({output!r}, force=True)
print(time.perf_counter() - start)
"""


@dataclass(frozen=True)
class Job:
    """A command, with the name of what it writes and of any job whose output it reads."""

    command: str
    inputs: list[str] = field(default_factory=lambda: ["input.edges"])
    options: dict[str, object] = field(default_factory=dict)
    output: str = "result.tsv"
    needs: str | None = None

    def from_command_line(self, folder: Path) -> Run:
        words: list[object] = [release(), self.command, *self.inputs, "--quiet", "--force", "-o", self.output]
        for name, value in self.options.items():
            words += [f"--{name}", *(value if isinstance(value, list) else [value])]
        return run(words, cwd=folder)

    def from_python(self, folder: Path) -> Run:
        takes_output = self.command in ("convert", "report", "sweep")
        inputs = [*self.inputs, self.output] if takes_output else self.inputs
        options = self.options | ({"force": True} if takes_output else {})
        if "layers" in options:
            options["layers"] = str(options["layers"]).split(",")
        call = {"function": self.command, "inputs": inputs, "options": options, "output": self.output}
        timed = run([sys.executable, "-c", PYTHON.format(**call, saves=not takes_output)], cwd=folder)
        return Run(float(timed.output), timed.megabytes, "")


def network_jobs() -> list[Job]:
    """The numbers of replicates and draws are fixed, since by default they fall with the size."""
    maps: dict[str, object] = {"coords": ["a.tsv", "b.tsv"]}
    pair: dict[str, object] = {"layers": "1,2"}
    draws: dict[str, object] = {"replicates": 1, "nulls": 19, "rewirings": 4}
    return [
        Job("info"),
        Job("convert", output="converted.csv"),
        Job("attack", options=pair),
        Job("mutual", options={"rewirings": 4}),
        Job("spectrum", [], maps),
        Job("clans", [], maps),
        Job("alignment", [], maps),
        Job("zoom", options=pair | maps, output="zoom"),
        Job("null", options=pair | maps, output="null"),
        Job("route", options=pair | maps | {"pairs": 1000}),
        Job("embed", options={"layers": 1}, output="map.inf_coord"),
        Job("fit", options={"layers": 1, "coords": ["map.inf_coord"], "samples": 19}, output="fit", needs="embed"),
        Job("uncertainty", options={"layers": 1, "coords": ["map.inf_coord"], "replicates": 1}, needs="embed"),
        Job("predict", options=pair | {"replicates": 1}),
        Job("analyze", options=pair | draws, output="analysis"),
        Job("report", ["analysis"], output="report", needs="analyze"),
    ]


def model_jobs(size: int, folder: Path) -> list[Job]:
    """The commands that read no network."""
    (folder / "sweep.toml").write_text(f'measures = ["nmi"]\n[fixed]\nnodes = {size}\n[grid]\ng = [0.5, 1]\n')
    return [
        Job("generate", ["mgmm"], {"nodes": size}, "generated"),
        Job("theory", [], {"nodes": size, "precision": 0.04}),
        Job("sweep", ["sweep.toml"], output="sweep"),
    ]


def chosen(jobs: list[Job], names: list[str] | None) -> list[Job]:
    wanted = {job.command for job in jobs if not names or job.command in names}
    wanted |= {job.needs for job in jobs if job.command in wanted and job.needs}
    return [job for job in jobs if job.command in wanted]


def time_shape(shape: str, arguments: argparse.Namespace) -> None:
    before: dict[tuple[str, str], tuple[int, Run]] = {}
    for size in arguments.sizes:
        for interface in arguments.interfaces:
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                jobs = chosen(model_jobs(size, folder) if shape == "model" else network_jobs(), arguments.jobs)
                if jobs and shape != "model":
                    run([*SHAPES, shape, size, folder])
                for job in jobs:
                    row = [shape, job.command, interface, size]
                    try:
                        timed = job.from_python(folder) if interface == "python" else job.from_command_line(folder)
                    except subprocess.CalledProcessError:
                        print(*row, "refused", sep="\t", flush=True)
                        continue
                    growth = []
                    if earlier := before.get((job.command, interface)):
                        ratios = (timed.seconds / earlier[1].seconds, timed.megabytes / earlier[1].megabytes)
                        growth = [f"{ratio ** (1 / log10(size / earlier[0])):.1f}" for ratio in ratios]
                    before[job.command, interface] = size, timed
                    print(*row, f"{timed.seconds:.3g}", f"{timed.megabytes:.0f}", *growth, sep="\t", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", type=lambda text: int(float(text)), default=[10**2, 10**4, 10**6])
    shapes = [*run(SHAPES).output.split(), "model"]
    parser.add_argument("--shapes", nargs="+", choices=shapes, default=shapes)
    parser.add_argument("--jobs", nargs="+", metavar="COMMAND", help="by default all")
    parser.add_argument("--interfaces", nargs="+", choices=["command", "python"], default=["command", "python"])
    arguments = parser.parse_args()
    print("shape", "job", "interface", "size", "seconds", "megabytes", "time_growth", "memory_growth", sep="\t")
    for shape in arguments.shapes:
        time_shape(shape, arguments)
    for variables, (script, *parts) in PEERS.items():
        if any(map(os.environ.get, variables)):
            subprocess.run([sys.executable, ROOT / "benchmarks" / script, *parts], check=True)


if __name__ == "__main__":
    main()
