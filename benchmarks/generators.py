"""Times the generators beside girgs and GeometricMultiplexModel, and measures the memory of a large duplex.

GENGIRG is the path of girgs' `gengirg`, and GENMULTIPLEX that of GeometricMultiplexModel's program.
Name the parts to run, of `layer`, `duplex` and `memory`; the default is all.
"""

import os
import sys
import tempfile
from pathlib import Path

from timing import peer, print_ratio, release, run


def generate(family: str, options: str) -> list[object]:
    return [release(), "generate", family, "--quiet", *options.split()]


def layer() -> None:
    """One layer of a million nodes, with no file written."""
    girgs = peer("GENGIRG")
    for threads in sorted({1, os.cpu_count() or 1}):
        options = f"--nodes 1e6 --gamma 2.5 --mean-degree 10 --no-files --threads {threads}"
        seconds = {}
        for beta in ("2", "0", "0.5", "1", "inf"):
            seconds[beta] = run(generate("s1", f"{options} --beta {beta}"), repeats=3).seconds
            print(f"{threads} threads, β = {beta}: {seconds[beta]:.3f} s, {seconds[beta] / seconds['2']:.2f} of β = 2")
        if girgs:
            theirs = f"-n 1000000 -d 1 -ple 2.5 -alpha 2 -deg 10 -threads {threads}"
            print_ratio(f"{threads} threads", seconds["2"], "girgs", run([girgs, *theirs.split()], repeats=3).seconds)


def duplex() -> None:
    """Two layers of 32,000 nodes, with files written."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        options = "--nodes 32000 --gamma 2.5 --beta 2 --mean-degree 10 --nu 0.5 --g 0.5 --threads 1 -o ours"
        ours = run(generate("gmm", options), repeats=5, cwd=folder).seconds
        print(f"32,000 nodes: {ours:.4f} s")
        if program := peer("GENMULTIPLEX"):
            (folder / "layers").write_text("2.5 2 10 1\n2.5 2 10 2\n")
            (folder / "pairs").write_text("0.5 0.5\n")
            theirs = run([program, 32000, "layers", "pairs"], cwd=folder).seconds
            print_ratio("32,000 nodes", ours, "GeometricMultiplexModel", theirs)


def memory() -> None:
    """Two layers of ten million nodes, which write 3.4 GB."""
    with tempfile.TemporaryDirectory() as name:
        found = run(generate("gmm", "--nodes 1e7 --mean-degree 10 --nu 0.5 --g 0.5 -o large"), cwd=Path(name))
        print(f"10⁷ nodes: {found.seconds:.1f} s, {found.megabytes:.0f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (layer, duplex, memory)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
