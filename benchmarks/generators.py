"""Times the generators beside girgs and GeometricMultiplexModel, and measures the memory of a large duplex.

GENGIRG is the path of girgs' `gengirg`, and GENMULTIPLEX that of GeometricMultiplexModel's program.
Name the parts to run, of `layer`, `duplex` and `memory`; the default is all.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from timing import peer, print_ratio, release, run

THREADS = sorted({1, os.cpu_count() or 1})


def generate(family: str, options: str) -> list[object]:
    return [release(), "generate", family, "--quiet", *options.split()]


def layer() -> None:
    """One layer of a million nodes, with no file written."""
    girgs = peer("GENGIRG")
    for threads in THREADS:
        options = f"--nodes 1e6 --gamma 2.5 --mean-degree 10 --no-files --threads {threads}"
        seconds = {}
        for beta in ("2", "0", "0.5", "1", "inf"):
            found = run(generate("s1", f"{options} --beta {beta} --json"), repeats=3)
            seconds[beta] = found.seconds
            degree = json.loads(found.output)[0]["mean_degree"]
            print(f"{threads} threads, β = {beta}: {found.seconds:.3f} s, mean degree {degree:.3f}")
        if girgs:
            theirs = f"-n 1000000 -d 1 -ple 2.5 -alpha 2 -deg 10 -threads {threads}"
            print_ratio(
                f"{threads} threads",
                seconds["2"],
                "girgs",
                run([girgs, *theirs.split()], repeats=3).seconds,
            )


def duplex() -> None:
    """Two layers of 32,000 nodes, with files written."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        options = "--nodes 32000 --gamma 2.5 --beta 2 --mean-degree 10 --nu 0.5 --g 0.5 -o ours"
        ours = {
            threads: run(
                generate("gmm", f"{options} --threads {threads}"),
                repeats=10,
                cwd=folder,
            ).seconds
            for threads in THREADS
        }
        theirs = None
        if program := peer("GENMULTIPLEX"):
            (folder / "layers").write_text("2.5 2 10 1\n2.5 2 10 2\n")
            (folder / "pairs").write_text("0.5 0.5\n")
            theirs = run([program, 32000, "layers", "pairs"], cwd=folder).seconds
        for threads, seconds in ours.items():
            if theirs:
                print_ratio(
                    f"32,000 nodes, {threads} threads",
                    seconds,
                    "GeometricMultiplexModel",
                    theirs,
                )
            else:
                print(f"32,000 nodes, {threads} threads: {seconds:.4f} s")


def memory() -> None:
    """Two layers of ten million nodes, which write about 3 GB."""
    with tempfile.TemporaryDirectory() as name:
        found = run(
            generate("gmm", "--nodes 1e7 --mean-degree 10 --nu 0.5 --g 0.5 -o large"),
            cwd=Path(name),
        )
        print(f"10⁷ nodes: {found.seconds:.1f} s, {found.megabytes:.0f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (layer, duplex, memory)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
