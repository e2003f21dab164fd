"""The NMI beside scikit-learn's, and how each measure of correlation grows from 10^5 to 10^6 nodes.

Usage: python3 benchmarks/correlation.py [--shapes band clans bunched] [--no-peer]
"""

import argparse
import json
import time

import numpy as np
from sklearn.feature_selection import mutual_info_regression

from timing import print_ratio, release, run


def our_seconds(shape: str, nodes: int) -> dict[str, float]:
    seconds: dict[str, float] = json.loads(run([release("examples/correlation"), shape, nodes]).output)
    return seconds


def scikit_learn_seconds(nodes: int) -> float:
    """On angles drawn as the example's `band` shape draws them."""
    first, noise = np.random.default_rng(0).uniform(0, 2 * np.pi, (2, nodes))
    second = (first + 0.05 * noise) % (2 * np.pi)
    start = time.perf_counter()
    mutual_info_regression(first[:, None], second, n_neighbors=3, random_state=0)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", default=["band", "clans", "bunched"])
    parser.add_argument("--no-peer", action="store_true")
    options = parser.parse_args()
    for shape in options.shapes:
        small, large = our_seconds(shape, 10**5), our_seconds(shape, 10**6)
        for job, seconds in large.items():
            print(f"{shape}, {job}: {small[job]:.3g} s, then {seconds:.3g} s, ratio {seconds / small[job]:.1f}")
        if shape == "band" and not options.no_peer:
            print_ratio("NMI of 10^6 points", large["nmi"], "scikit-learn", scikit_learn_seconds(10**6))


if __name__ == "__main__":
    main()
