"""Times full attacks: how the cost grows on several kinds of duplex, and against Hwang, Choi, Lee and Kahng.

HWANG names a program on their library. `HWANG EDGES ORDER` must remove the nodes in that order, then print the
seconds that took, without reading, and the size of the largest component before and after each removal.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from timing import peer, print_ratio, release, run

Edges = NDArray[np.int64]


def write(path: Path, layers: list[Edges]) -> None:
    with path.open("w") as out:
        for number, edges in enumerate(layers, 1):
            out.writelines(f"{number} {a} {b} 1\n" for a, b in edges.tolist())


def random_duplex(nodes: int, mean_degree: float) -> list[Edges]:
    rng = np.random.default_rng(0)
    return [rng.integers(nodes, size=(int(nodes * mean_degree / 2), 2)) for _ in range(2)]


def lattice(nodes: int, steps: list[int]) -> Edges:
    node = np.arange(nodes)
    return np.concatenate([np.column_stack([node, (node + step) % nodes]) for step in steps])


def lattices(nodes: int) -> list[Edges]:
    """Square and triangular lattices whose nodes are neighbours in both."""
    side = round(nodes**0.5)
    return [lattice(nodes, [1, side]), lattice(nodes, [1, side - 1, side + 1])]


def shuffled_lattices(nodes: int) -> list[Edges]:
    square = lattice(nodes, [1, round(nodes**0.5)])
    return [square, np.random.default_rng(0).permutation(nodes)[square]]


KINDS: dict[str, Callable[[int], list[Edges]]] = {
    "random, mean degree 10": lambda nodes: random_duplex(nodes, 10),
    "random, mean degree 2.5 (collapse at 2.455)": lambda nodes: random_duplex(nodes, 2.5),
    "aligned lattices": lattices,
    "shuffled lattices": shuffled_lattices,
}


def growth(folder: Path, nodes: int) -> None:
    for kind, make in KINDS.items():
        for size in (nodes // 10, nodes):
            write(folder / "duplex.edges", make(size))
            for job in ("attack", "random-attack"):
                timed = run([release("examples/graph_timings"), job, folder / "duplex.edges"])
                print(f"{kind}, {size} nodes, {job}: {float(timed.output.split()[0]):.3g} s", flush=True)


def plant(folder: Path, nodes: int) -> Path:
    model = ["gmm", "--nodes", nodes, "--beta", 2.5, "--gamma", 2.6, "--mean-degree", 10, "--nu", 0.5, "--g", 0.5]
    run([release(), "generate", *model, "-q", "-o", folder / "gmm"])
    return folder / "gmm/multiplex.edges"


def against_hwang(folder: Path, nodes: int) -> None:
    edges, order = plant(folder, nodes), folder / "order"
    ours = run([release(), "attack", edges, "-q", "--save-order", order])
    print(f"GMM, {nodes} nodes, whole process: {ours.seconds:.3g} s, {ours.megabytes:.0f} MB", flush=True)
    alone = float(run([release("examples/graph_timings"), "attack", edges]).output.split()[0])
    if hwang := peer("HWANG"):
        theirs = run([hwang, edges, order])
        seconds, *largest = theirs.output.split()
        # Their removed nodes stay as components of one node, which shows only when no other is left.
        assert largest[:-1] == [line.split()[2] for line in ours.output.splitlines()[1:-1]], "the curves differ"
        print_ratio("full attack, whole process", ours.seconds, "Hwang et al.", theirs.seconds)
        print_ratio("full attack, without files", alone, "Hwang et al.", float(seconds))
        print(f"Hwang et al.: {theirs.megabytes:.0f} MB, and the same largest component at every step")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["growth", "peer"])
    parser.add_argument("--nodes", type=int, default=10**6)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (growth if arguments.part == "growth" else against_hwang)(Path(folder), arguments.nodes)


if __name__ == "__main__":
    main()
