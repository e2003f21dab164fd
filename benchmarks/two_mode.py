"""Scores and times the maps of planted two-mode networks, beside one-mode networks of as many nodes and edges.

Give the numbers of nodes, both sides together; the default is 10,000, 100,000 and 1,000,000.
"""

import json
import resource
import sys
import tempfile
from pathlib import Path

import numpy as np

from timing import release, run

BETA = 2.5
# As published for 5,000 nodes a side, on its authors' machine.
B_MERCATOR_SECONDS = 1307


def angles(path: Path) -> dict[str, float]:
    rows = (line.split() for line in path.read_text().splitlines() if not line.startswith("#"))
    return {row[0]: float(row[2]) for row in rows}


def measure(nodes: int, seed: int, *options: str) -> tuple[float, float, float]:
    """The CPU time of embedding a planted network, the alignment with its angles, and the map's β."""
    with tempfile.TemporaryDirectory() as name:
        folder, common = Path(name), ["--quiet", "--seed", seed]
        run([release(), "generate", "s1", "--nodes", nodes, "--beta", BETA, "-o", folder, *common, *options])
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        output = folder / "found.inf_coord"
        summary = run([release(), "embed", folder / "multiplex.edges", "-o", output, "--json", *common]).output
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        truth, found = angles(folder / "layer1.inf_coord"), angles(output)
    ours, true = np.array([(angle, truth[node]) for node, angle in found.items()]).T
    alignment = max(abs(np.exp(1j * (ours - sign * true)).mean()) for sign in (1, -1))
    return seconds, alignment, json.loads(summary)[0]["beta"]


def main() -> None:
    for nodes in [int(float(word)) for word in sys.argv[1:]] or [10**4, 10**5, 10**6]:
        seeds = range(10 if nodes <= 10**4 else 1)
        seconds, alignments, betas = np.array([measure(nodes, seed, "--two-mode") for seed in seeds]).T
        one_mode = np.mean([measure(nodes, seed)[0] for seed in seeds])
        print(
            f"{nodes} nodes, {len(seeds)} seeds: alignment {np.median(alignments):.4f} (worst {alignments.min():.4f}), "
            f"β {betas.min():.2f} to {betas.max():.2f}, {seconds.mean():.3g} s of CPU, "
            f"{seconds.mean() / one_mode:.2f} times one mode",
            flush=True,
        )
        if nodes == 10**4:
            print(f"  {B_MERCATOR_SECONDS / seconds.mean():.0f} times faster than B-Mercator's published time")


if __name__ == "__main__":
    main()
