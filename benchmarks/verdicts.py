"""How often the verdicts of `analyze` are right, how much they depend on the seed, and what its intervals cover.

`rates` counts the verdicts on duplexes whose right one is known.
`given` checks that `--coords` leaves them as they are, for planted maps and those of both embedding methods.
`seeds` analyses each row of Table S1 under 10 seeds.
`intervals` checks the intervals and bands of those rows against further single runs.
`fit` checks the bands of `fit` and the interval of the map's β on planted networks.
"""

import argparse
import csv
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from known_duplexes import FEWEST_NODES, KINDS, MODELS, Duplex, known, table_s1
from timing import release, run

VERDICTS = ("none", "shared", "rearranged")
WITHOUT_ROBUSTNESS = ("relabelled", "gmm-0.5", "gmm-0.9")
CURVES = {
    "spectrum": ["nmi"],
    "alignment": ["nda"],
    "clans": ["count", "largest", "mean_size"],
    "attack": ["count", "largest", "mean_size"],
}
ROUNDING = 1e-9
Columns = dict[str, np.ndarray[Any, Any]]


def analyze(duplex: Duplex, sections: str, folder: Path, *more: object) -> Any:
    """The pair's entry in summary.json."""
    options = ["--sections", sections, "--min-nodes", FEWEST_NODES, "--json", "--force", "-o", folder / "out"]
    return json.loads(run([release(), "--quiet", "analyze", *duplex.arguments(), *options, *more]).output)["pairs"][0]


def holds(interval: Any, value: float) -> bool:
    return bool(interval["low"] <= value <= interval["high"])


def duplexes_of(kind: str, options: argparse.Namespace, folder: Path) -> list[Duplex]:
    return [known(kind, index, options.count, options.series, options.keep or folder) for index in range(options.count)]


def sections_for(kind: str) -> str:
    return "verdict,comparison" if kind in WITHOUT_ROBUSTNESS else "verdict"


def count_robust(pairs: list[Any]) -> object:
    return sum(pair["robustness"]["p_value"] <= 0.05 for pair in pairs) if pairs[0]["robustness"] else "-"


def link_tests(pair: Any) -> list[Any]:
    return [pair["clans"]["cohesion"], pair["rearrangement"]]


def rates(options: argparse.Namespace, folder: Path) -> None:
    print("kind", "duplexes", *VERDICTS, "R significant", "cohesion covers 0", "rearrangement covers 0", sep="\t")
    for kind in options.kinds:
        pairs = [analyze(duplex, sections_for(kind), folder) for duplex in duplexes_of(kind, options, folder)]
        verdicts = Counter(pair["clans"]["verdict"] for pair in pairs)
        zeros = np.sum([[holds(test, 0) for test in link_tests(pair)] for pair in pairs], axis=0)
        counts = [*(verdicts[verdict] for verdict in VERDICTS), count_robust(pairs), *zeros]
        print(kind, len(pairs), *counts, sep="\t", flush=True)


def maps_of(duplex: Duplex, source: str, folder: Path) -> list[Path]:
    if source == "planted":
        return list(duplex.maps)
    run([release(), "--quiet", "embed", *duplex.arguments(), "--method", source, "--force", "-o", folder / "maps"])
    return [folder / f"maps/layer{layer}.inf_coord" for layer in duplex.layers]


def given(options: argparse.Namespace, folder: Path) -> None:
    print("kind", "maps", "duplexes", "same tests of the clans", "R significant", sep="\t")
    for kind in options.kinds:
        duplexes = duplexes_of(kind, options, folder)
        without = [link_tests(analyze(duplex, "verdict", folder)) for duplex in duplexes]
        for source in ["planted"] * (kind in MODELS) + ["anneal", "mercator"]:
            pairs = [
                analyze(duplex, sections_for(kind), folder, "--coords", *maps_of(duplex, source, folder))
                for duplex in duplexes
            ]
            same = sum(link_tests(pair) == tests for pair, tests in zip(pairs, without, strict=True))
            print(kind, source, len(pairs), same, count_robust(pairs), sep="\t", flush=True)


def curves(folder: Path) -> dict[str, Columns]:
    def columns(name: str) -> Columns:
        with next(folder.glob(f"out/pair-*/{name}.tsv")).open() as table:
            headings, *rows = csv.reader(table, delimiter="\t")
        return dict(zip(headings, np.array(rows, float).T, strict=True))

    return {name: columns(name) for name in CURVES}


def coverages(pair: Any, bands: dict[str, Columns], single: dict[str, Columns]) -> Iterator[tuple[str, float]]:
    """Whether each interval of an analysis holds the figure of a single run, and the share of each band that does."""
    spectrum, attack = single["spectrum"], single["attack"]
    removals = np.abs(attack["f"] * pair["nodes"] - pair["robustness"]["step"]).argmin()
    yield "NMI", holds(pair["nmi"], spectrum["nmi"][0])
    yield "m", holds(pair["m"], (spectrum["null_nmi"] - spectrum["nmi"])[pair["m"]["step"]])
    yield "R", holds(pair["robustness"], (attack["null_count"] - attack["count"])[removals])
    for curve, quantities in CURVES.items():
        for side in ("", "null_"):
            for name in (side + quantity for quantity in quantities):
                low, high, value = bands[curve][f"{name}_low"], bands[curve][f"{name}_high"], single[curve][name]
                inside = (low - ROUNDING <= value) & (value <= high + ROUNDING)
                varies = (high - low > ROUNDING) | ~inside
                if varies.any():
                    yield f"{side}{curve} bands", inside[varies].mean()


def print_coverages(covered: dict[str, list[float]]) -> None:
    for name, shares in covered.items():
        print(f"coverage of {name}: {np.mean(shares):.3f}")


def seeds(options: argparse.Namespace, folder: Path) -> None:
    unsteady = 0
    print("row", "verdicts", "p of m", "p of rearrangement", "p of R", sep="\t")
    for row, duplex in table_s1().items():
        pairs = [analyze(duplex, "verdict,comparison", folder, "--seed", seed) for seed in range(10)]
        tests = [[pair[test]["p_value"] for pair in pairs] for test in ("m", "rearrangement", "robustness")]
        unsteady += sum(min(p) <= 0.02 and max(p) >= 0.2 for p in tests)
        verdicts = dict(Counter(pair["clans"]["verdict"] for pair in pairs))
        print(row, verdicts, *(f"{min(p):.3f} to {max(p):.3f}" for p in tests), sep="\t", flush=True)
    print(f"tests with p <= 0.02 under one seed and p >= 0.2 under another: {unsteady}")


def intervals(options: argparse.Namespace, folder: Path) -> None:
    covered = defaultdict(list)
    for index, (row, duplex) in enumerate(table_s1().items()):
        place = folder / row
        for seed in range(1000 * index, 1000 * index + 300, 100):
            pair, bands = analyze(duplex, "comparison", place, "--seed", seed), curves(place)
            for further in range(1, 8):
                analyze(duplex, "comparison", place, "--seed", seed + further, "--replicates", 1, "--nulls", 1)
                for name, share in coverages(pair, bands, curves(place)):
                    covered[name].append(share)
    print_coverages(covered)


def fit(options: argparse.Namespace, folder: Path) -> None:
    covered = defaultdict(list)
    for seed in range(5 * options.count):
        beta, degree = (1.5, 2.5, 4)[seed % 3], (6, 10, 20, 40)[seed % 4]
        program = [release(), "--quiet", "--seed", seed]
        model = ["--nodes", 500, "--mean-degree", degree, "--beta", beta]
        run([*program, "generate", "s1", *model, "-o", "s1"], cwd=folder)
        for samples in (3, 19, 39):
            command = ["fit", "s1/multiplex.edges", "--coords", "s1/layer1.inf_coord", "--samples", samples, "--json"]
            overall = json.loads(run([*program, *command], cwd=folder).output)["overall"]
            columns = {column["name"]: np.array(column["float"]) for column in overall[1:]}
            inside = (columns["low"] <= columns["observed"]) & (columns["observed"] <= columns["high"])
            covered[f"the bands of {samples} samples"].append(inside.mean())
        (found,) = json.loads(run([*program, "embed", "s1/multiplex.edges", "--json", "-o", "map"], cwd=folder).output)
        covered["the map's β"].append((found["beta_low"] or 0) <= beta <= (found["beta_high"] or np.inf))
    print_coverages(covered)


def main() -> None:
    jobs = {job.__name__: job for job in (rates, given, seeds, intervals, fit)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--count", type=int, default=42, help="how many duplexes of each kind")
    parser.add_argument("--series", type=int, default=0, help="which set of seeds makes them")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the duplexes for later runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        jobs[options.job](options, Path(folder))


if __name__ == "__main__":
    main()
