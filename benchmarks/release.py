"""Times this build beside an earlier one, which EARLIER names, with default options.

Both run in turn on the same input, as whole processes on all cores. The ratio is that of their CPU times.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from known_duplexes import DATA
from timing import peer, release, run

INTERNET = DATA / "data/multiplex/internet_ipv4_ipv6"
REAL: dict[str, list[object]] = {
    "analyze-internet": [INTERNET],
    "analyze-coords": [INTERNET, "--coords", *(DATA / f"duplexes/I12_{layer}.inf_coord" for layer in "ab")],
    "analyze-arxiv": [DATA / "data/multiplex/arxiv_netscience"],
    "embed-gowalla": [DATA / "embedding/gowalla.edge"],
}
MODELS = {"analyze": ["gmm", "--g", "0.9"], "embed": ["s1"]}
DEFAULT_JOBS = [*REAL, "analyze-10000", "analyze-100000", "embed-1000000"]


def words_of(job: str, folder: Path) -> list[object]:
    """The command and its input, which is generated unless it is real."""
    command, _, nodes = job.partition("-")
    if job in REAL:
        return [command, *REAL[job]]
    if command not in MODELS or not nodes.isdigit():
        sys.exit(f"{job} is none of {', '.join(REAL)}, analyze-NODES and embed-NODES")
    run([release(), "--quiet", "generate", *MODELS[command], "--nodes", nodes, "-o", folder / "model"])
    return [command, folder / "model/multiplex.edges"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=DEFAULT_JOBS, help=f"by default {', '.join(DEFAULT_JOBS)}")
    jobs, programs = parser.parse_args().jobs, [program for program in (release(), peer("EARLIER")) if program]
    print("job", "CPU seconds", "MB", "earlier seconds", "earlier MB", "ratio", sep="\t")
    for job in jobs:
        with tempfile.TemporaryDirectory() as folder:
            words = words_of(job, Path(folder))
            runs = [run([it, "--quiet", *words, "-o", f"{folder}/{index}"]) for index, it in enumerate(programs)]
        figures = [f"{it.cpu_seconds:.1f}\t{it.megabytes:.0f}" for it in runs]
        ratios = [f"{runs[0].cpu_seconds / it.cpu_seconds:.2f}" for it in runs[1:]]
        print(job, *figures, *ratios, sep="\t", flush=True)


if __name__ == "__main__":
    main()
