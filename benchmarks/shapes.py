"""Multiplexes of awkward shapes, which nothing was tuned to, with about 4n edges a layer for a size n.

Usage: python3 benchmarks/shapes.py [SHAPE SIZE FOLDER]; with no arguments it lists the shapes.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Edges = NDArray[np.int64]
Random = np.random.Generator


def pairs(first: NDArray[np.int64], second: NDArray[np.int64]) -> Edges:
    return np.column_stack([first, second])


def near(nodes: int, count: int, scale: float, random: Random) -> Edges:
    """A ring, and edges whose lengths along it have a heavy tail."""
    ring, starts = np.arange(nodes), random.integers(nodes, size=count)
    lengths = np.minimum(1 + scale * random.pareto(1.0, count), nodes // 2).astype(np.int64)
    return np.vstack([pairs(ring, (ring + 1) % nodes), pairs(starts, (starts + lengths) % nodes)])


def dense(size: int, random: Random) -> Edges:
    """Mean degree about 100, on fewer nodes."""
    nodes = max(100, size // 12)
    return near(nodes, 50 * nodes, 100, random)


def tree_like(size: int, random: Random) -> Edges:
    children = np.arange(1, size)
    return np.vstack([pairs(children, random.integers(children)), random.integers(size, size=(size // 20, 2))])


def lattice(size: int, _random: Random) -> Edges:
    side = int(size**0.5)
    grid = np.arange(side * side).reshape(side, side)
    ends = [(grid[1:], grid[:-1]), (grid[:, 1:], grid[:, :-1]), (grid[1:, 1:], grid[:-1, :-1])]
    return np.vstack([pairs(first.ravel(), second.ravel()) for first, second in ends])


def hub(size: int, random: Random) -> Edges:
    """One node is linked to all."""
    return np.vstack([near(size, size, 3, random), pairs(np.zeros(size - 1, np.int64), np.arange(1, size))])


def star(size: int, _random: Random) -> Edges:
    return pairs(np.zeros(size - 1, np.int64), np.arange(1, size))


def cliques(size: int, random: Random) -> Edges:
    """Overlapping cliques of eight, as in co-authorship."""
    members = (random.integers(size, size=(size // 8, 1)) + random.integers(30, size=(size // 8, 8))) % size
    first, second = np.triu_indices(8, 1)
    return np.vstack([near(size, size // 20, 30, random), pairs(members[:, first].ravel(), members[:, second].ravel())])


def ring(size: int, random: Random) -> Edges:
    return near(size, 3 * size, 3, random)


LAYERS: dict[str, Callable[[int, Random], Edges]] = {
    "dense": dense,
    "tree-like": tree_like,
    "lattice": lattice,
    "hub": hub,
    "star": star,
    "cliques": cliques,
    "bunched": ring,
}
SHAPES = [*LAYERS, "many-layers"]


def many_layers(size: int, random: Random) -> list[Edges]:
    """300 layers, each on a stretch of the nodes; the n-th largest has 1/n of them."""
    spans = [max(3, size // rank) for rank in (1, *range(1, 300))]
    return [near(span, span // 2, 3, random) + random.integers(size - span + 1) for span in spans]


def write(shape: str, size: int, folder: Path) -> None:
    """Writes `input.edges`, and `a.tsv` and `b.tsv` with an angle for each node."""
    random = np.random.default_rng(size)
    layers = many_layers(size, random) if shape == "many-layers" else [LAYERS[shape](size, random) for _ in "ab"]
    nodes = int(max(layer.max() for layer in layers)) + 1
    names = random.permutation(nodes) + 1
    with (folder / "input.edges").open("w") as file:
        for number, layer in enumerate(layers, 1):
            file.writelines(f"{number} {first} {second} 1\n" for first, second in names[layer].tolist())
    for name in "ab":
        turns = (np.arange(nodes) + random.normal(0, 20, nodes)) / nodes % 1
        if shape == "bunched":
            turns = np.round(turns**8, 4) % 1
        rows = (
            f"{node}\t{angle!r}\n" for node, angle in zip(names.tolist(), (2 * np.pi * turns).tolist(), strict=True)
        )
        (folder / f"{name}.tsv").write_text("node\ttheta\n" + "".join(rows))


if __name__ == "__main__":
    if len(sys.argv) == 1:
        print(*SHAPES)
    else:
        write(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
