"""Maps on spheres, and the choice of dimension, beside D-Mercator and WEmbed.

`links` ranks the held-out edges of the data folder's dimension/baselines.tsv, and compares with its scores.
`planted` gives the agreement with the true places and the error of beta; `choice` how often `auto` finds the planted D.
`speed` compares CPU seconds on one thread, and `scale` compares 10^6 nodes at D = 3 with the circle.
D_MERCATOR names that program, and WEMBED a Python that has the package wembed.
"""

import argparse
import csv
import json
import tempfile
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score

from embedding import DATA
from timing import Run, peer, print_ratio, release, run

ONE_THREAD = {"OMP_NUM_THREADS": "1"}
WEMBED = """
import sys, time, wembed
options = wembed.Options()
options.embeddingDimension, options.layeredEmbedding = 4, True
graph = wembed.graphFromEdgeListFile(sys.argv[1])
start = time.process_time()
wembed.createEmbedder(graph, options).calculateEmbedding()
print(time.process_time() - start)
"""


def baselines() -> list[dict[str, str]]:
    with (DATA / "dimension/baselines.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def embed(edges: Path, dimension: object, folder: Path, *options: object) -> Run:
    command = [release(), "embed", edges, "--dimension", dimension, "-o", folder / "map", "--force", "--quiet"]
    return run([*command, *options])


def read_map(path: Path) -> tuple[dict[str, int], np.ndarray, np.ndarray]:
    """Each node's row, hidden degree and unit vector."""
    rows = [line.split() for line in path.read_text().splitlines() if not line.startswith("#")]
    values = np.array([row[1:] for row in rows], float)
    vectors = np.c_[np.cos(values[:, 1]), np.sin(values[:, 1])] if values.shape[1] == 3 else values[:, 2:]
    index = {row[0]: number for number, row in enumerate(rows)}
    return index, values[:, 0], vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def header_beta(path: Path) -> float:
    return next(float(line.split()[-1]) for line in path.read_text().splitlines() if "- beta:" in line)


def read_edges(path: Path, index: dict[str, int]) -> np.ndarray:
    rows = (line.split() for line in path.read_text().splitlines() if not line.startswith("#"))
    return np.sort([(index[row[0]], index[row[1]]) for row in rows], axis=1)


def precision(stem: Path, path: Path) -> tuple[int, float]:
    """A map's dimension, and the average precision of the held-out edges among all unlinked pairs."""
    index, kappa, vectors = read_map(path)
    dimension, unlinked = vectors.shape[1] - 1, np.triu(np.ones((len(index),) * 2, bool), 1)
    unlinked[tuple(read_edges(Path(f"{stem}.train.edge"), index).T)] = False
    held = np.zeros_like(unlinked)
    held[tuple(read_edges(Path(f"{stem}.held.edge"), index).T)] = True
    angles = np.arccos(np.clip(vectors @ vectors.T, -1, 1)[unlinked]) + 1e-12
    scores = np.log(np.outer(kappa, kappa)[unlinked]) - dimension * np.log(angles)
    # Pairs below every held-out edge change nothing, and are most of the sorting.
    kept = scores >= scores[held[unlinked]].min()
    return dimension, float(average_precision_score(held[unlinked][kept], scores[kept]))


def links(folder: Path, seeds: range) -> None:
    for seed in seeds:
        ratios: dict[str, list[float]] = {}
        for row in baselines():
            stem, shown = DATA / row["folder"] / row["network"], []
            for asked, column in [("auto", "released"), (2, "dmercator_2"), (4, "wembed_4")]:
                if row[column]:
                    embed(Path(f"{stem}.train.edge"), asked, folder, "--seed", seed)
                    dimension, found = precision(stem, folder / "map")
                    ratios.setdefault(f"{asked} over {column}", []).append(found / float(row[column]))
                    shown.append(f"{asked}: D = {dimension}, {found:.3f}, {column} {row[column]}")
            print(row["network"], "; ".join(shown), flush=True)
        for label, values in ratios.items():
            print(f"seed {seed}, {label}: {geometric_mean(values):.3f}, from {min(values):.2f} to {max(values):.2f}")


def plant(folder: Path, nodes: int, dimension: int, seed: int) -> Path:
    """A network of mean degree 12 with beta = 2.5 D. Its true map is layer1.inf_coord beside it."""
    model = ["--nodes", nodes, "--dimension", dimension, "--beta", 2.5 * dimension, "--mean-degree", 12]
    run([release(), "generate", "s1", *model, "--seed", seed, "-o", folder / "planted", "--force", "--quiet"])
    return folder / "planted/multiplex.edges"


def plain_edges(edges: Path, folder: Path) -> Path:
    """The edges among the nodes of the last map, in two columns, for D-Mercator."""
    index = read_map(folder / "map")[0]
    rows = [line.split()[1:3] for line in edges.read_text().splitlines() if not line.startswith("#")]
    (folder / "peer.edge").write_text("".join(f"{a} {b}\n" for a, b in rows if a in index))
    return folder / "peer.edge"


def alignment(edges: Path, path: Path) -> float:
    """The mean cosine between true and inferred places, after the best rotation and reflection."""
    (index, _, found), (true_index, _, truth) = read_map(path), read_map(edges.parent / "layer1.inf_coord")
    return float(np.linalg.svd(truth[[true_index[name] for name in index]].T @ found)[1].sum() / len(found))


def planted(folder: Path, seeds: range) -> None:
    for dimension in (2, 3, 4):
        for seed in seeds:
            edges = plant(folder, 2000, dimension, seed)
            embed(edges, dimension, folder)
            ratio = header_beta(folder / "map") / (2.5 * dimension)
            print(f"D = {dimension}: alignment {alignment(edges, folder / 'map'):.4f}, beta {ratio:.3f} of the truth")
        # It is given the true beta, which spares most of its time and can only help its places.
        if program := peer("D_MERCATOR"):
            run([program, "-s", 1, "-k", "-d", dimension, "-b", 2.5 * dimension, plain_edges(edges, folder)])
            print(f"D-Mercator on the last: {alignment(edges, folder / 'peer.inf_coord'):.4f}", flush=True)


def choice(folder: Path, seeds: range) -> None:
    for dimension in (1, 2, 3, 4):
        runs: list[Any] = [
            json.loads(embed(plant(folder, 2000, dimension, seed), "auto", folder, "--json").output) for seed in seeds
        ]
        print(f"planted D = {dimension}: chosen {[found[0]['dimension'] for found in runs]}", flush=True)


def speed(folder: Path, _: range) -> None:
    def ours(edges: Path, dimension: int) -> float:
        return min(embed(edges, dimension, folder, "--threads", 1).cpu_seconds for _ in range(3))

    if python := peer("WEMBED"):
        for row in baselines():
            edges = DATA / row["folder"] / f"{row['network']}.train.edge"
            seconds = ours(edges, 4)
            np.savetxt(folder / "numbered", read_edges(edges, read_map(folder / "map")[0]), "%d")
            theirs = float(run([python, "-c", WEMBED, folder / "numbered"], env=ONE_THREAD).output.split()[-1])
            print_ratio(f"{row['network']} at D = 4", seconds, "WEmbed", theirs)
    if program := peer("D_MERCATOR"):
        edges = plant(folder, 1000, 2, 0)
        seconds = ours(edges, 2)
        theirs = run([program, "-s", 1, "-d", 2, plain_edges(edges, folder)], env=ONE_THREAD).cpu_seconds
        print_ratio("1,000 nodes at D = 2", seconds, "D-Mercator", theirs)


def scale(folder: Path, _: range) -> None:
    for dimension in (1, 3):
        edges = plant(folder, 10**6, dimension, 0)
        timed, found = embed(edges, dimension, folder), folder / "map"
        print(
            f"D = {dimension}: {timed.seconds:.0f} s, {timed.cpu_seconds:.0f} s of CPU, {timed.megabytes:.0f} MB, "
            f"alignment {alignment(edges, found):.4f}, beta {header_beta(found):.2f} for {2.5 * dimension}",
            flush=True,
        )


def main() -> None:
    jobs = {"links": links, "planted": planted, "choice": choice, "speed": speed, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        jobs[arguments.job](Path(folder), range(arguments.seeds))


if __name__ == "__main__":
    main()
