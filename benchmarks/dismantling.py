"""Areas and times of `attack --strategy dismantle`. Times are CPU seconds, on all threads together.

`published` sets it beside the best published attacks, with the data folder's score_attack.py as the judge.
`duplexes` sets it beside the order by summed degree on the duplexes of the clans paper.
`betweenness` sets it beside adaptive betweenness, by igraph, on single layers.
`scale` sets it beside the degree attack on a planted duplex, and `shapes` shows how its time grows on awkward ones.
"""

import argparse
import csv
import heapq
import itertools
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import igraph
import numpy as np

import hyperplex
from attack import Edges, lattices, plant, random_duplex, write
from embedding import DATA
from timing import Run, release, run

CALLS = 10
SINGLE_LAYERS = {
    "data/multiplex/arxiv_netscience/arxiv_netscience_multiplex.edges": 3,
    "data/multiplex/rattus_genetic/rattus_genetic_multiplex.edges": 1,
    "data/multiplex/sacchpomb_genetic/sacchpomb_genetic_multiplex.edges": 5,
    "dismantling/fb-tw.edges": 1,
    "dismantling/netsci_co-authorship_multiplex.edges": 1,
}


@dataclass(frozen=True)
class Bench:
    folder: Path
    nodes: int
    effort: str
    seed: int

    def attack(self, edges: Path, strategy: str, *options: object) -> tuple[float, Run]:
        """An attack's area, and its process."""
        summary = self.folder / "summary.tsv"
        effort = ["--effort", self.effort] if strategy == "dismantle" else []
        saved = ["--save-summary", summary, "--save-order", self.folder / "order", "--force", "-q"]
        timed = run(
            [release(), "attack", edges, "--strategy", strategy, "--seed", self.seed, *effort, *saved, *options]
        )
        return float(rows(summary)[0]["area"]), timed


def rows(path: Path) -> list[dict[str, str]]:
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def published(bench: Bench) -> None:
    ratios = []
    for row in rows(DATA / "dismantling/table.tsv"):
        edges = DATA / "dismantling" / row["file"]
        _, timed = bench.attack(edges, "dismantle", "--layers", row["layers"], "--all-nodes")
        judge = [sys.executable, "-B", DATA / "tools/score_attack.py", edges, row["layers"], bench.folder / "order"]
        area = float(run([*judge, "--nodes", row["nodes"]]).output)
        ratios.append(area / float(row["best_published"]))
        theirs = f"; MultiDismantler {seconds} s" if (seconds := row["multidismantler_seconds"]) else ""
        print(f"{row['id']}: {area}, {ratios[-1]:.3f} of the best, {timed.cpu_seconds:.2g} s{theirs}", flush=True)
    print(f"geometric mean: {geometric_mean(ratios):.3f}")


def duplexes(bench: Bench) -> None:
    ratios = []
    for row in rows(DATA / "duplexes/table.tsv"):
        edges, layers = DATA / "data/multiplex" / row["file"], f"{row['layer_a']},{row['layer_b']}"
        ours, summed = (bench.attack(edges, strategy, "--layers", layers)[0] for strategy in ("dismantle", "sum"))
        ratios.append(ours / summed)
        print(f"{row['id']}: {ours:.4g}, {ratios[-1]:.3f} of the order by summed degree", flush=True)
    print(f"geometric mean: {geometric_mean(ratios):.3f}")


def adaptive_betweenness(graph: igraph.Graph) -> float:
    """The area when the most central node of the largest component goes each time. Only that component is measured."""
    nodes, ties = graph.vcount(), itertools.count()
    waiting, sizes = [(-nodes, next(ties), graph)], 0
    while waiting:
        _, _, largest = heapq.heappop(waiting)
        sizes += largest.vcount()
        largest.delete_vertices(int(np.argmax(largest.betweenness())))
        for piece in largest.decompose(minelements=2):
            heapq.heappush(waiting, (-piece.vcount(), next(ties), piece))
    return float((sizes - nodes + 1) / nodes**2)


def betweenness(bench: Bench) -> None:
    """Both are timed as calls from Python, on a network that is in memory."""
    for file, layer in SINGLE_LAYERS.items():
        links = np.loadtxt(DATA / file, np.int64, usecols=(0, 1, 2))
        graph = igraph.Graph(edges=links[links[:, 0] == layer, 1:]).simplify().connected_components().giant()
        write(bench.folder / "layer.edges", [np.array(graph.get_edgelist())])
        ours, timed = bench.attack(
            bench.folder / "layer.edges", "dismantle", "--columns", "layer,u,v,w", "--threads", 1
        )
        network = hyperplex.read(bench.folder / "layer.edges", columns="layer,u,v,w", quiet=True)
        start = time.process_time()
        for _ in range(CALLS):
            hyperplex.attack(network, strategy="dismantle", seed=bench.seed, threads=1, quiet=True)
        call = (time.process_time() - start) / CALLS
        start = time.process_time()
        theirs = adaptive_betweenness(graph.copy())
        seconds = time.process_time() - start
        print(
            f"{Path(file).stem}, layer {layer}, {graph.vcount()} nodes: {ours:.4g}, {ours / theirs:.3f} of its area;",
            f"{call:.2g} s against {seconds:.2g} s, ratio {seconds / call:.0f}; the process {timed.cpu_seconds:.2g} s",
            flush=True,
        )


def beside_degree(bench: Bench, title: str, edges: Path) -> float:
    """Prints the search beside the degree attack, and returns its seconds."""
    (ours, timed), (theirs, plain) = (bench.attack(edges, strategy) for strategy in ("dismantle", "degree"))
    print(
        f"{title}: area {ours:.3g} against {theirs:.3g}; {timed.cpu_seconds:.3g} s against {plain.cpu_seconds:.3g} s,",
        f"{timed.cpu_seconds / plain.cpu_seconds:.1f} times; {timed.megabytes:.0f} MB",
        flush=True,
    )
    return timed.cpu_seconds


def scale(bench: Bench) -> None:
    beside_degree(bench, f"GMM, {bench.nodes} nodes", plant(bench.folder, bench.nodes))


def stars(nodes: int) -> list[Edges]:
    return [np.column_stack([np.zeros(nodes - 1, np.int64), np.arange(1, nodes)])] * 2


def cliques(size: int) -> list[Edges]:
    """With about twice `size` edges a layer."""
    return [np.column_stack(np.triu_indices(round(2 * size**0.5), 1))] * 2


SHAPES: dict[str, Callable[[int], list[Edges]]] = {
    "star": stars,
    "lattices": lattices,
    "clique": cliques,
    "random": lambda nodes: random_duplex(nodes, 6),
}


def shapes(bench: Bench) -> None:
    for shape, make in SHAPES.items():
        seconds = []
        for size in (bench.nodes // 10, bench.nodes):
            write(bench.folder / "shape.edges", make(size))
            seconds.append(beside_degree(bench, f"{shape} of size {size}", bench.folder / "shape.edges"))
        print(f"{shape}: the time grows {seconds[1] / seconds[0]:.1f} times")


def main() -> None:
    parts = {part.__name__: part for part in (published, duplexes, betweenness, scale, shapes)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--nodes", type=int, default=10**6)
    parser.add_argument("--effort", default="default")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        parts[arguments.part](Bench(Path(folder), arguments.nodes, arguments.effort, arguments.seed))


if __name__ == "__main__":
    main()
