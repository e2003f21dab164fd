"""Times clustering and rewiring against igraph and NetworKit, and the clustering β against Mercator.

MERCATOR_LOG names the `.inf_log` that Mercator left for the network given to `beta`, on this machine.
"""

import argparse
import json
import re
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import igraph
import networkit
import numpy as np

from timing import peer, print_ratio, release, run


def ours(job: str, path: Path, threads: int = 1) -> tuple[float, float]:
    """The seconds that a job took without reading, and its result."""
    timed = run([release("examples/graph_timings"), job, path], env={"RAYON_NUM_THREADS": str(threads)})
    seconds, result = map(float, timed.output.split())
    return seconds, result


def seconds_of(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def clustering_and_rewiring(folder: Path, nodes: int) -> None:
    model = ["s1", "--nodes", nodes, "--beta", 2.5, "--gamma", 2.6, "--mean-degree", 10]
    run([release(), "generate", *model, "-q", "--force", "-o", folder])
    path = folder / "multiplex.edges"
    edges = np.loadtxt(path, dtype=np.uint64, usecols=(1, 2))
    theirs = igraph.Graph(edges=edges)
    kit = networkit.Graph(theirs.vcount())
    kit.addEdges((edges[:, 0].copy(), edges[:, 1].copy()))

    means: list[float] = []
    igraph_seconds = seconds_of(lambda: means.append(theirs.transitivity_avglocal_undirected()))
    for threads in (1, 2):
        seconds, clustering = ours("clustering", path, threads)
        assert abs(clustering - means[0]) < 1e-9, "the clustering differs"
        networkit.setNumberOfThreads(threads)
        kit_seconds = min(
            seconds_of(networkit.centrality.LocalClusteringCoefficient(kit, turbo).run) for turbo in (False, True)
        )
        print_ratio(f"clustering, {threads} thread(s)", seconds, "NetworKit", kit_seconds)
        if threads == 1:
            print_ratio("clustering, 1 thread", seconds, "igraph", igraph_seconds)

    for job, trials in [("rewiring", len(edges)), ("full-rewiring", 10 * len(edges))]:
        rewiring = seconds_of(partial(theirs.copy().rewire, n=trials))
        print_ratio(f"rewiring, {trials} trials", ours(job, path)[0], "igraph", rewiring)
    print(f"clustering β with its triangles, {nodes} nodes: {ours('beta', path)[0]:.3g} s")


def beta(path: Path) -> None:
    seconds, value = ours("beta", path)
    print(f"clustering β of {path.name}: {value:.3f} in {seconds:.3g} s")
    if log := peer("MERCATOR_LOG"):
        (theirs,) = re.findall(r"parameters inference:\s*([\d.]+)", log.read_text())
        print_ratio("clustering β", seconds, "Mercator's parameter step", float(theirs))


def calibration(folder: Path, seeds: int) -> None:
    """The clustering β of planted layers, and how often its interval holds the mean over the seeds."""
    for nodes, degree, kappa in [(3000, 10, "cutoff"), (2000, 6, "equal"), (1500, 50, "equal")]:
        for planted in (0, 0.7, 1.2, 2, 4):
            model = ["s1", "--nodes", nodes, "--beta", planted, "--mean-degree", degree, "--kappa", kappa]
            found = []
            for seed in range(seeds):
                run([release(), "generate", *model, "--seed", seed, "-q", "--force", "-o", folder])
                lines = (folder / "multiplex.edges").read_text().splitlines()
                (folder / "twice.edges").write_text("".join(f"{line}\n2{line[1:]}\n" for line in lines))
                study = run([release(), "mutual", folder / "twice.edges", "--rewirings", 0, "--json", "-q"])
                found.append(json.loads(study.output)["sets"][0]["mutual"]["clustering_beta"])
            estimates = [each for each in found if each["verdict"] == "estimated"]
            mean = sum(each["value"] for each in estimates) / max(len(estimates), 1)
            held = sum(each["low"] <= mean <= (each["high"] or np.inf) for each in estimates)
            print(f"{nodes} nodes, mean degree {degree}, {kappa} κ, β {planted}:", end=" ")
            print(f"{len(estimates)} estimates of {seeds}, mean {mean:.2f}, held by {held} intervals", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(dest="part", required=True)
    parts.add_parser("peers").add_argument("--nodes", type=int, default=10**6)
    parts.add_parser("beta").add_argument("network", type=Path)
    parts.add_parser("calibration").add_argument("--seeds", type=int, default=20)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.part == "peers":
            clustering_and_rewiring(Path(folder), arguments.nodes)
        elif arguments.part == "beta":
            beta(arguments.network)
        else:
            calibration(Path(folder), arguments.seeds)


if __name__ == "__main__":
    main()
