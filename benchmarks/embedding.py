"""Scores and times of `hyperplex embed` beside its peers.

`scores` judges our maps with the data folder's score_embedding.py, against its baselines.tsv.
`speed` gives CPU times on one thread; MERCATOR and BFKL name those programs, and CLOVE the folder that holds hypCLOVE.
`scale` embeds planted networks of 10^5 and 10^6 nodes.
"""

import argparse
import csv
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, mean

import numpy as np

from timing import ROOT, peer, print_ratio, release, run

DATA = Path(os.environ.get("HYPERPLEX_DATA", ROOT.parent / "shared")).resolve()
NETWORKS = DATA / "embedding"
PEERS = ("mercator", "bfkl", "clove")
CLOVE = """
import sys, time, networkx, hypCLOVE.hypCLOVE as clove
graph = networkx.read_edgelist(sys.argv[1])
start = time.process_time()
clove.embed(graph)
print(time.process_time() - start)
"""


def baselines() -> dict[str, dict[str, dict[str, str]]]:
    """The rows of baselines.tsv, by network and tool."""
    table: dict[str, dict[str, dict[str, str]]] = {}
    with (NETWORKS / "baselines.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            table.setdefault(row["network"], {})[row["tool"]] = row
    return table


def embed(edges: Path, output: Path, options: list[str]) -> list[object]:
    return [release(), "embed", edges, "-o", output, "--quiet", *options]


def judged(name: str, coordinates: Path) -> dict[str, float]:
    command = [sys.executable, DATA / "tools/score_embedding.py", NETWORKS / f"{name}.edge", coordinates]
    stem = name.removesuffix(".train")
    if (truth := NETWORKS / f"{stem}.truth").exists():
        command += ["--truth", truth]
    if stem != name:
        command += ["--held-out", NETWORKS / f"{stem}.held.edge"]
    result: dict[str, float] = json.loads(run(command).output)
    return result


def margins(ours: dict[str, float], rows: dict[str, dict[str, str]]) -> dict[str, float]:
    """Our scores against the best of some tools' on one network."""
    found = {}
    for score, sign, tools in [
        ("nll", "/", ("mercator",)),
        ("nll", "/", ("trial",)),
        ("link_ap", "/", PEERS),
        ("routing", "-", PEERS),
        ("alignment", "-", ("mercator",)),
        ("recall20", "-", PEERS),
        ("beta", "/", ("truth",)),
    ]:
        if theirs := [float(rows[tool][score]) for tool in tools if rows.get(tool, {}).get(score)]:
            label = f"{score} {sign} {tools[0] if len(tools) == 1 else 'best peer'}"
            found[label] = ours[score] / max(theirs) if sign == "/" else ours[score] - max(theirs)
    return found


def scores(folder: Path, names: list[str], options: list[str]) -> None:
    summary: dict[str, list[float]] = {}
    table = baselines()
    for name in names or table:
        run(embed(NETWORKS / f"{name}.edge", folder / "map", options))
        ours = judged(name, folder / "map")
        print(name, json.dumps(ours), flush=True)
        for label, margin in margins(ours, table[name]).items():
            summary.setdefault(label, []).append(margin)
    for label, values in summary.items():
        average = geometric_mean(values) if "/" in label else mean(values)
        print(f"{label}: {average:.3f} on average, from {min(values):.3f} to {max(values):.3f}")


def speed(folder: Path, names: list[str], options: list[str]) -> None:
    mercator, bfkl, clove = peer("MERCATOR"), peer("BFKL"), peer("CLOVE")
    compared = [name for name, rows in baselines().items() if "clove" in rows and int(rows["clove"]["nodes"]) >= 2000]
    for name in names or compared:
        edges = Path(shutil.copyfile(NETWORKS / f"{name}.edge", folder / f"{name}.txt"))
        ours = run(embed(edges, folder / "map", ["--threads", "1", *options]), repeats=5).cpu_seconds
        print(f"{name}: hyperplex {ours:.3g} s", flush=True)
        if mercator:
            print_ratio(name, ours, "Mercator", run([mercator, "-s", 1, edges]).cpu_seconds)
        if bfkl:
            print_ratio(name, ours, "BFKL", run([bfkl, f"--input={edges}", f"--embed={folder / 'bfkl'}"]).cpu_seconds)
        if clove:
            output = run([sys.executable, "-c", CLOVE, edges], cwd=clove).output
            print_ratio(name, ours, "CLOVE", float(output.split()[-1]))


def scale(folder: Path, sizes: list[str], options: list[str]) -> None:
    for nodes in sizes or ["100000", "1000000"]:
        run([release(), "generate", "s1", "--nodes", nodes, "--beta", 2, "-o", folder, "--quiet"])
        timed = run(embed(folder / "multiplex.edges", folder / "map", options))
        ours, truth = (np.loadtxt(folder / name, usecols=(0, 2)) for name in ("map", "layer1.inf_coord"))
        _, here, there = np.intersect1d(ours[:, 0], truth[:, 0], return_indices=True)
        alignment = max(abs(np.exp(1j * (ours[here, 1] - sign * truth[there, 1])).mean()) for sign in (1, -1))
        print(f"{nodes} nodes: {timed.seconds:.1f} s, {timed.megabytes:.0f} MB, alignment {alignment:.4f}", flush=True)


def main() -> None:
    jobs = {"scores": scores, "speed": speed, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to hyperplex, as --option=value.")
    parser.add_argument("job", choices=jobs)
    parser.add_argument("networks", nargs="*", help="names in baselines.tsv, or numbers of nodes for `scale`")
    arguments, options = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        jobs[arguments.job](Path(folder), arguments.networks, options)


if __name__ == "__main__":
    main()
