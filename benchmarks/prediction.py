"""Link prediction, routing and angular uncertainty: their accuracy, and the search's growth with size.

    python benchmarks/prediction.py [duplexes] [layers] [peers] [planted] [search] [routing] [uncertainty]

The real networks are read from HYPERPLEX_DATA, or from `shared` beside the repository.
"""

import argparse
import csv
import importlib
import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import Any

import numpy as np

from timing import ROOT, release, run

DATA = Path(os.environ.get("HYPERPLEX_DATA", ROOT.parent / "shared"))


def hyperplex(*arguments: object) -> Any:
    return json.loads(run([release(), *arguments, "--quiet", "--json"]).output)


def table_rows(most_nodes: int) -> Iterator[dict[str, str]]:
    with (DATA / "duplexes/table.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            if int(row["nodes"]) <= most_nodes:
                yield row | {"file": str(DATA / "data/multiplex" / row["file"])}


def map_rows(path: Path) -> dict[str, float]:
    rows = (line.split() for line in path.read_text().splitlines() if not line.startswith("#"))
    return {row[0]: float(row[2]) for row in rows if row}


def write_duplex(row: dict[str, str], path: Path) -> None:
    """Writes a row's two layers on their largest mutually connected component, whose nodes its maps list."""
    nodes = map_rows(min((DATA / "duplexes").glob(f"{row['id']}*.inf_coord")))
    lines = (line.split()[:3] for line in Path(row["file"]).read_text().splitlines())
    layers = row["layer_a"], row["layer_b"]
    kept = (edge for edge in lines if edge and edge[0] in layers and edge[1] in nodes and edge[2] in nodes)
    path.write_text("".join(" ".join(edge) + " 1\n" for edge in kept))


def real(folder: Path, most_nodes: int, *, whole_layers: bool) -> None:
    """Each layer of each Table S1 duplex, predicted with the help of the other."""
    found = []
    for row in table_rows(most_nodes):
        path = Path(row["file"]) if whole_layers else folder / "duplex.edges"
        if not whole_layers:
            write_duplex(row, path)
        for layers in ("{layer_a},{layer_b}".format_map(row), "{layer_b},{layer_a}".format_map(row)):
            found.append(hyperplex("predict", path, "--layers", layers, "--evaluate"))
            print(
                row["id"], layers, *(f"{score['average_precision']:.3f}" for score in found[-1]["scores"]), flush=True
            )
    print("method, geometric mean of average precision, the predictor's ratio to it, its wins, mean AUC")
    ours = [each["scores"][0]["average_precision"] for each in found]
    for scores in zip(*(each["scores"] for each in found), strict=True):
        theirs = [score["average_precision"] for score in scores]
        mean, wins = geometric_mean(theirs), sum(a > b for a, b in zip(ours, theirs, strict=True))
        auc = fmean(score["auc"] for score in scores)
        print(f"{scores[0]['method']:26} {mean:.4f} {geometric_mean(ours) / mean:6.2f} {wins:3}/{len(ours)} {auc:.3f}")
    print("stated probability, pairs, hidden edges expected and found")
    for bins in zip(*(each["calibration"] for each in found), strict=True):
        totals = (round(sum(each[key] for each in bins)) for key in ("pairs", "expected", "found"))
        print(f"{bins[0]['low']}-{bins[0]['high']}", *totals)


def peers(most_nodes: int) -> None:
    """Beside the data folder's tools/link_peers.py, which is dense: the Internet alone takes it hours."""
    sys.path.append(str(DATA / "tools"))
    judge = importlib.import_module("link_peers")
    ratios: dict[str, list[float]] = {"all": [], "genetic": []}
    for row in table_rows(most_nodes):
        duplex = judge.read_duplex(row["file"], (int(row["layer_a"]), int(row["layer_b"])))
        for layers in (duplex, duplex[::-1]):
            scores = judge.compare(str(release()), layers, 5)
            best = max(scores[name] for name in judge.SINGLE)
            print(row["id"], len(layers[0]), scores, f"{scores['hyperplex'] / best:.2f} of the best single", flush=True)
            for group in ("all", "genetic")[: 1 + ("genetic" in row["file"])]:
                ratios[group].append(scores["hyperplex"] / scores["stack"])
    print(*(f"{group}: {geometric_mean(values):.2f} times the stack" for group, values in ratios.items()))


def generate(folder: Path, model: str, *options: object, seed: int = 1) -> Path:
    run([release(), "generate", model, *options, "--seed", seed, "--quiet", "--force", "-o", folder / "planted"])
    return folder / "planted/multiplex.edges"


def planted(folder: Path) -> None:
    print("nodes, beta, correlation; average precision of the predictor, of it on one layer, and of the single map")
    for nodes, beta, correlation in [(300, 2.5, 0), (2000, 1.5, 0), (2000, 2.5, 0), (2000, 5, 0), (2000, 2.5, 0.9)]:
        path = generate(folder, "gmm", "--nodes", nodes, "--beta", beta, "--g", correlation, "--nu", correlation)
        both, alone = (
            hyperplex("predict", path, "--layers", layers, "--evaluate")["scores"] for layers in ("1,2", "1")
        )
        shown = ("{average_precision:.3f}±{average_precision_error:.3f}".format_map(s) for s in (both[0], *alone[:2]))
        print(nodes, beta, correlation, *shown, flush=True)


def search() -> None:
    for correlation in (0.9, 0):
        searches = []
        for nodes in (10**5, 10**6):
            result = run([release("examples/prediction"), nodes, correlation])
            times = sorted((line.split() for line in result.output.splitlines()), key=lambda row: -float(row[1]))
            fastest = {job: float(seconds) for job, seconds in times}
            searches.append(fastest["search"])
            shown = ", ".join(f"{job} {seconds:.2f} s" for job, seconds in sorted(fastest.items()))
            print(f"correlation {correlation}, {nodes} nodes: {shown}, {result.megabytes:.0f} MB", flush=True)
        print(f"ten times the nodes cost the search {searches[1] / searches[0]:.1f} times as much")


def routing(most_nodes: int) -> None:
    print("duplex; success and stretch in each layer, and of mutual routing")
    successes = []
    for row in table_rows(most_nodes):
        found = hyperplex("route", row["file"], "--layers", f"{row['layer_a']},{row['layer_b']}")["routing"]
        figures = [*found["layers"], found["mutual"]]
        successes.append([each["success"] for each in figures])
        print(row["id"], *("{success:.3f} {stretch:.2f} ".format_map(each) for each in figures), flush=True)
    better, mutual = fmean(max(each[:2]) for each in successes), fmean(each[2] for each in successes)
    print(f"mean success: {better:.3f} in the better layer, {mutual:.3f} mutual")


def uncertainty(folder: Path) -> None:
    """The local error leaves out the median error of the 40 nearest nodes: the slow stretch that all maps share."""
    print("model: the share of true angles within arc90; rank correlations with the whole and the local error")
    models = ["500", "2000 --beta 1.5", "2000", "2000 --beta 5", "2000 --mean-degree 5", "2000 --kappa equal"]
    for model in models:
        scores = []
        for seed in range(10):
            path = generate(folder, "s1", "--nodes", *model.split(), seed=seed)
            found, truth = hyperplex("uncertainty", path), map_rows(path.with_name("layer1.inf_coord"))
            true_theta = np.array([truth[name] for name in found["nodes"]])
            around = true_theta.argsort()
            theta, stated = (np.array(found["layers"][0][key])[around] for key in ("theta", "uncertainty"))
            turns = max(
                (np.exp(1j * (theta - sense * true_theta[around])) for sense in (1, -1)), key=lambda z: abs(z.mean())
            )
            whole = np.angle(turns / turns.mean())
            local = whole - np.median([np.roll(whole, shift) for shift in range(-20, 21) if shift], axis=0)
            ranks = [np.abs(values).argsort().argsort() for values in (stated, whole, local)]
            scores.append([np.mean(np.abs(whole) < 1.645 * stated), *np.corrcoef(ranks)[0, 1:]])
        print(f"--nodes {model}:", *(f"{score:.2f}" for score in np.mean(scores, axis=0)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--most-nodes", type=int, default=10_000, help="leave out larger duplexes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        parts: dict[str, Callable[[], None]] = {
            "duplexes": lambda: real(folder, arguments.most_nodes, whole_layers=False),
            "layers": lambda: real(folder, arguments.most_nodes, whole_layers=True),
            "peers": lambda: peers(arguments.most_nodes),
            "planted": lambda: planted(folder),
            "search": search,
            "routing": lambda: routing(arguments.most_nodes),
            "uncertainty": lambda: uncertainty(folder),
        }
        if unknown := set(arguments.parts) - set(parts):
            parser.error(f"there is no part named {unknown.pop()}")
        for part in arguments.parts or parts:
            parts[part]()


if __name__ == "__main__":
    main()
