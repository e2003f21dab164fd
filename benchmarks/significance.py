"""How often `analyze` calls m significant at the 5% level, for duplexes without clans (GMM) and with them (MGMM).

Usage: python3 benchmarks/significance.py [--seeds 100] [--maps true embedded] [--models "gmm --g 0.9" mgmm]
"""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

from timing import release, run

MODELS = ["gmm --g 0.9", "mgmm --clan-size 16"]


def measure(model: str, maps: str, mean_degree: float, seed: int, folder: Path) -> tuple[float, float, float]:
    """m, its p-value, and its p-value if the maps are taken as exact."""
    program = [release(), "--quiet", "--seed", seed]
    size = ["--nodes", 1000, "--gamma", 2.6, "--temperature", 0.4, "--mean-degree", mean_degree]
    run([*program, "generate", *model.split(), *size, "-o", "model"], cwd=folder)
    given = ["--coords", "model/layer1.inf_coord", "model/layer2.inf_coord"] if maps == "true" else []
    command = [*program, "analyze", "model/multiplex.edges", "--rewirings", 0, "--json", "-o", "out", *given]
    m = json.loads(run(command, cwd=folder).output)["pairs"][0]["m"]
    return m["value"], m["p_value"], m["p_value_exact_maps"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--maps", nargs="+", choices=["true", "embedded"], default=["true", "embedded"])
    parser.add_argument("--models", nargs="+", default=MODELS)
    parser.add_argument("--mean-degree", type=float, default=6)
    options = parser.parse_args()
    print("model\tmaps\tseeds\tmedian_m\tsignificant\tsignificant_if_maps_exact")
    with tempfile.TemporaryDirectory() as folder:
        for maps in options.maps:
            for model in options.models:
                runs = [measure(model, maps, options.mean_degree, seed, Path(folder)) for seed in range(options.seeds)]
                values, *p_values = zip(*runs, strict=True)
                counts = [sum(p <= 0.05 for p in column) for column in p_values]
                print(model, maps, len(runs), f"{statistics.median(values):.3f}", *counts, sep="\t", flush=True)


if __name__ == "__main__":
    main()
