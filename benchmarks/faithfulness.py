"""m and R from hyperplex's maps beside those from the true coordinates, on planted duplexes."""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import mean

from timing import release, run

PLANTED = {
    "independent": ["gmm", "--g-radians", "0"],
    "GMM": ["gmm", "--g-radians", "0.8"],
    "MGMM": ["mgmm", "--clan-size", "16"],
    "same angles": ["gmm", "--g-radians", "1"],
}
FIGURES = ["nmi", "m", "robustness"]


def figures(folder: Path, seed: int, options: list[object]) -> list[float]:
    """NMI, m and R of the duplex in a folder."""
    command = [release(), "analyze", folder / "multiplex.edges", "--force", "-o", folder / "out", "--seed", seed]
    pair = json.loads(run([*command, "--nulls", 20, "--json", "--quiet", *options]).output)["pairs"][0]
    return [pair[figure]["value"] for figure in FIGURES]


def compare(model: list[str], nodes: int, seed: int) -> list[float]:
    """Each figure from the truth, then from our maps."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run([release(), "generate", *model, "--nodes", nodes, "--seed", seed, "-o", folder, "--quiet"])
        truth = figures(folder, seed, ["--coords", folder / "layer1.inf_coord", folder / "layer2.inf_coord"])
        ours = figures(folder, seed, ["--replicates", 2])
    return [value for both in zip(truth, ours, strict=True) for value in both]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--nodes", type=int, nargs="+", default=[1000, 4000])
    parser.add_argument("--beta", default="2.5")
    parser.add_argument("--mean-degree", default="10")
    arguments = parser.parse_args()
    layers = ["--beta", arguments.beta, "--gamma", "2.6", "--mean-degree", arguments.mean_degree]
    print("planted", "nodes", *(f"{figure}_{source}" for figure in FIGURES for source in ("true", "ours")), sep="\t")
    for nodes in arguments.nodes:
        for name, model in PLANTED.items():
            rows = [compare(model + layers, nodes, seed) for seed in range(arguments.seeds)]
            print(name, nodes, *(f"{mean(column):.3f}" for column in zip(*rows, strict=True)), sep="\t", flush=True)


if __name__ == "__main__":
    main()
