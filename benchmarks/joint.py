"""Joint maps beside lone ones: hidden links, planted angles, the nodes that moved, and cost.

    python benchmarks/joint.py [links] [planted] [moved] [stability] [cost] [--splits N] [--most-nodes N]

Maps are judged by the data folder's tools/score_embedding.py. `--everywhere` hides a link in both layers, and
ranks it among the pairs that neither links.
"""

import argparse
import csv
import importlib
import itertools
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, geometric_mean

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree

from known_duplexes import DATA, table_s1
from timing import release, run

sys.path.append(str(DATA / "tools"))
controls, judge = importlib.import_module("controls"), importlib.import_module("score_embedding")

Layers = Sequence[np.ndarray]
PLANTED = {
    "same angles, 2 layers": "gmm --mean-degree 5",
    "same angles, 5 layers": "gmm --mean-degree 5 --layers 5",
    "independent": "gmm --g 0",
    "GMM, g = 0.5": "gmm --g 0.5",
    "GMM, g = 0.9": "gmm --g 0.9",
    "MGMM": "mgmm",
}


def hyperplex(*arguments: object) -> float:
    """Runs a command, and returns its CPU time."""
    return run([release(), *arguments, "--quiet", "--force"]).cpu_seconds


def real_duplexes(most_nodes: int) -> Iterator[tuple[str, Layers]]:
    for name, duplex in table_s1().items():
        layers = controls.read_duplex(duplex.path, tuple(map(int, duplex.layers)))
        if layers[0].max() < most_nodes:
            yield name, layers


def generated(folder: Path, model: str, nodes: int, seed: int) -> Layers:
    hyperplex("--seed", seed, "generate", *model.split(), "--nodes", nodes, "-o", folder)
    rows = np.loadtxt(folder / "multiplex.edges", np.int64, usecols=(0, 1, 2))
    return [rows[rows[:, 0] == layer, 1:] for layer in np.unique(rows[:, 0])]


def split(edges: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The shown edges and a hidden tenth, which spares a random spanning forest."""
    size = edges.max() + 1
    weights = random.permutation(len(edges)) + 1.0
    forest = minimum_spanning_tree(coo_array((weights, edges.T), shape=(size, size)).tocsr())
    hidden = random.permutation(np.flatnonzero(~np.isin(weights, forest.data)))[: len(edges) // 10]
    return np.delete(edges, hidden, axis=0), edges[hidden]


def first_maps(folder: Path, layers: Layers, seed: int) -> list[Path]:
    """The lone and the joint map of the first layer."""
    controls.write_duplex(folder / "layers.edges", layers)
    hyperplex("--seed", seed, "embed", folder / "layers.edges", "--layers", 1, "-o", folder / "lone.inf_coord")
    hyperplex("--seed", seed, "embed", folder / "layers.edges", "--joint", "-o", folder / "joint")
    return [folder / "lone.inf_coord", folder / "joint/layer1.inf_coord"]


def inside(edges: np.ndarray, index: dict[str, int]) -> np.ndarray:
    """The edges between the nodes of a map, by its rows."""
    return np.array([(index[a], index[b]) for a, b in edges.astype(str) if a in index and b in index])


def links(folder: Path, arguments: argparse.Namespace) -> None:
    ratios: dict[str, list[float]] = {}
    for (name, layers), sense in itertools.product(real_duplexes(arguments.most_nodes), (1, -1)):
        (own, other), precisions = layers[::sense], []
        for seed in range(arguments.splits):
            shown, hidden = split(own, np.random.default_rng([seed, len(own)]))
            is_hidden = np.isin(other @ [1 << 32, 1], hidden @ [1 << 32, 1]) & arguments.everywhere
            maps = [judge.read_coords(path) for path in first_maps(folder, [shown, other[~is_hidden]], seed)]
            known = np.unique(np.vstack([shown, other[~is_hidden]]), axis=0) if arguments.everywhere else shown
            precisions.append(
                [judge.link_average_precision(it, inside(known, it.index), inside(hidden, it.index)) for it in maps]
            )
        lone, joint = np.mean(precisions, axis=0)
        ratios.setdefault(name[0], []).append(joint / lone)
        print(f"{name} layer {1 + (sense < 0)}: lone {lone:.3f}, joint {joint:.3f}, {joint / lone:.2f}", flush=True)
    for group, values in (ratios | {"all": list(itertools.chain(*ratios.values()))}).items():
        below = sum(value < 0.95 for value in values)
        print(f"{group}: {geometric_mean(values):.2f}, least {min(values):.2f}, {below} of {len(values)} below 0.95")


def planted(folder: Path, arguments: argparse.Namespace) -> None:
    """Links are hidden only for `link_ap`."""
    print("model: lone and joint alignment, recall20, routing, nll, link_ap; the share of nodes that moved")
    for name, model in PLANTED.items():
        scores, moved = [], []
        for seed in range(arguments.splits):
            layers = generated(folder / name, model, 2000, seed)
            truth = judge.read_coords(folder / name / "layer1.inf_coord")
            shown, hidden = split(layers[0], np.random.default_rng(seed))
            partial = [judge.read_coords(path) for path in first_maps(folder, [shown, *layers[1:]], seed)]
            for path, other in zip(first_maps(folder, layers, seed), partial, strict=True):
                it = judge.read_coords(path)
                edges = inside(layers[0], it.index)
                precision = judge.link_average_precision(other, inside(shown, it.index), inside(hidden, it.index))
                fit = judge.routing_success(it, edges), judge.nll_per_edge(it, edges)
                scores.append([*judge.recovery(it, truth).values(), *fit, precision])
            moved.append(fmean(chance > 0.5 for chance in chances(folder).values()))
        pairs = zip(np.mean(scores[::2], axis=0), np.mean(scores[1::2], axis=0), strict=True)
        print(f"{name}:", *(f"{lone:.3f} {joint:.3f}," for lone, joint in pairs), f"{fmean(moved):.3f}", flush=True)


def chances(folder: Path) -> dict[int, float]:
    """Each node's `moved` from the first layer to the second, in the file's order."""
    with (folder / "joint/displacement.tsv").open() as table:
        rows = csv.DictReader(table, delimiter="\t")
        return {int(row["node"]): float(row["moved"]) for row in rows if (row["from"], row["to"]) == ("1", "2")}


def moves(folder: Path, layers: Layers, seed: int) -> dict[int, float]:
    controls.write_duplex(folder / "layers.edges", layers)
    hyperplex("--seed", seed, "embed", folder / "layers.edges", "--joint", "-o", folder / "joint")
    return chances(folder)


def moved(folder: Path, arguments: argparse.Namespace) -> None:
    """A twentieth of the nodes of a planted map move by a radian or more; then samples of real layers."""
    for (nodes, beta), seed in itertools.product([(500, 2.5), (2000, 1.6), (2000, 2.5)], range(arguments.splits)):
        generated(folder / "s1", f"s1 --beta {beta}", nodes, seed)
        truth, random = judge.read_coords(folder / "s1/layer1.inf_coord"), np.random.default_rng(seed)
        names, (i, j) = np.array(list(truth.index), int), np.triu_indices(nodes, 1)
        movers = random.permutation(nodes)[: nodes // 20]
        after, layers = truth.theta.copy(), []
        after[movers] += random.uniform(1, 2 * np.pi - 1, len(movers))
        for theta in (truth.theta, after % (2 * np.pi)):
            arc = nodes / (2 * np.pi) * controls.separation(theta[i], theta[j])
            chance = 1 / (1 + (arc / (truth.header["mu"] * truth.kappa[i] * truth.kappa[j])) ** beta)
            layers.append(names[np.c_[i, j][random.random(len(i)) < chance]])
        found = moves(folder, layers, seed)
        named, true = {node for node in found if found[node] > 0.5}, set(names[movers]) & found.keys()
        right = len(named & true)
        print(f"{nodes} nodes, beta {beta}: precision {right / len(named):.2f}, recall {right / len(true):.2f}")
    shares: list[float] = []
    for (_, real), sense in itertools.product(real_duplexes(arguments.most_nodes), (1, -1)):
        samples = controls.from_source("samples", real[::sense], np.random.default_rng(len(shares)))
        shares.append(fmean(chance > 0.5 for chance in moves(folder, samples, 0).values()))
    print(f"samples of {len(shares)} real layers: {fmean(shares):.2%} are named, at most {max(shares):.2%}")


def stability(folder: Path, arguments: argparse.Namespace) -> None:
    common = []
    for name, layers in real_duplexes(arguments.most_nodes):
        tops = [set(list(moves(folder, layers, seed))[:20]) for seed in range(arguments.splits)]
        common.append(fmean(len(one & other) for one, other in itertools.combinations(tops, 2)))
        print(f"{name}: {common[-1]:.1f}", flush=True)
    enough = sum(count >= 14 for count in common)
    print(f"two seeds share {fmean(common):.1f} of their top 20; 14 or more on {enough} of {len(common)} duplexes")


def cost(folder: Path, arguments: argparse.Namespace) -> None:
    """CPU time. The lone maps come from one process too, which leaves out the few nodes that some layer lacks."""
    cases = [(model, nodes) for nodes in (1000, 10**4, 10**5) for model in ("gmm", "gmm --g 0.9", "mgmm")]
    cases += [(f"gmm --mean-degree 20 --layers {layers}", 300) for layers in (5, 30, 300)] + [("gmm", 10**6)]
    for model, nodes in cases:
        if nodes <= arguments.most_nodes:
            hyperplex("generate", *model.split(), "--nodes", nodes, "-o", folder / "cost")
            path = folder / "cost/multiplex.edges"
            ways = [[], ["--joint"], *([["--temporal"]] if "--layers" in model else [])]
            lone, *joint = (hyperplex("embed", path, *way, "-o", folder / "maps") for way in ways)
            print(f"{model}, {nodes} nodes: lone {lone:.2f} s;", *(f"{each / lone:.2f}" for each in joint), flush=True)


def main() -> None:
    parts: dict[str, Callable[[Path, argparse.Namespace], None]]
    parts = {part.__name__: part for part in (links, planted, moved, stability, cost)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--splits", type=int, default=5, help="or seeds")
    parser.add_argument("--most-nodes", type=int, default=10**6, help="leave out larger networks")
    parser.add_argument("--everywhere", action="store_true")
    arguments = parser.parse_args()
    for name in arguments.parts or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder), arguments)


if __name__ == "__main__":
    main()
