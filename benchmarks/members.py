"""Judges the members of clans, the communities of one network, and the tests of annotations.

`planted` and `seeds` are about clans, `communities` sets those beside Leiden's, and `shuffled` counts false findings.
"""

import argparse
import gzip
import random
from collections.abc import Iterator
from typing import Any

import igraph
import numpy as np
from sklearn.metrics import adjusted_rand_score

import hyperplex
from known_duplexes import CLAN_SIZES, DATA, LAYERS, table_s1

MULTIPLEXES = DATA / "data/multiplex"

# Nodes, blocks, mean degree, the share of links between blocks, and whether the degrees have a heavy tail.
BLOCK_MODELS = [
    (600, 2, 20, 0.2, False),
    (600, 4, 10, 0.2, False),
    (600, 6, 12, 0.3, False),
    (1000, 20, 10, 0.3, False),
    (1000, 10, 16, 0.5, False),
    (1000, 25, 12, 0.45, True),
    (1000, 10, 8, 0.35, True),
    (3000, 30, 10, 0.4, True),
]


def members(network: Any, **options: Any) -> hyperplex.Members:
    return hyperplex.clans(network, z="auto", quiet=True, **options)


def summarise(name: str, scores: list[float]) -> None:
    print(f"{name}: mean {np.mean(scores):.3f}, from {min(scores):.3f} to {max(scores):.3f}")


def planted() -> None:
    scores = []
    for seed, (layers, size) in enumerate((layers, size) for layers in LAYERS for size in CLAN_SIZES):
        words = layers.split()
        model: dict[str, Any] = {
            flag[2:].replace("-", "_"): float(it) for flag, it in zip(words[::2], words[1::2], strict=True)
        }
        duplex = hyperplex.generate("mgmm", nodes=1024, clan_size=size, seed=seed, **model)
        truth = np.argsort(np.argsort(duplex.map(1).theta)) // size
        found = members([duplex.edges(1), duplex.edges(2)])
        scores.append(adjusted_rand_score(truth[found.node - 1], found.clan))
        print(f"{layers}, clans of {size}: {scores[-1]:.2f}", flush=True)
    summarise("agreement with the planted clans", scores)


def seeds() -> None:
    scores = []
    for name, duplex in table_s1().items():
        first, second = (members(duplex.path, layers=duplex.layers, seed=seed) for seed in (1, 2))
        scores.append(adjusted_rand_score(first.clan, second.clan))
        print(f"{name}: {scores[-1]:.2f}, mean stability {first.stability.mean():.2f}", flush=True)
    summarise("agreement of two seeds", scores)


def school() -> tuple[np.ndarray, dict[int, str]]:
    """The pairs that ever met, and each person's class."""
    with gzip.open(MULTIPLEXES / "primary_school/primaryschool.csv.gz", "rt") as file:
        rows = [line.split() for line in file][1:]
    classes = {int(row[end]): row[end + 2] for row in rows for end in (1, 2)}
    return np.unique([[int(row[1]), int(row[2])] for row in rows], axis=0), classes


def known_groups() -> Iterator[tuple[str, np.ndarray, dict[int, Any]]]:
    rng = np.random.default_rng(1)
    for nodes, blocks, degree, mixing, has_hubs in BLOCK_MODELS:
        block, (a, b) = np.arange(nodes) * blocks // nodes, np.triu_indices(nodes, 1)
        weight = (1 - 0.99 * rng.random(nodes)) ** (-1 / 1.8 if has_hubs else 0)
        share = np.where(block[a] == block[b], (1 - mixing) * blocks, mixing * blocks / (blocks - 1)) / nodes
        is_link = rng.random(len(a)) < degree * share * weight[a] * weight[b] / weight.mean() ** 2
        name = f"{nodes} nodes in {blocks} blocks, degree {degree}, mixing {mixing}{', hubs' * has_hubs}"
        yield name, np.c_[a, b][is_link], dict(enumerate(block))
    yield "the school", *school()


def communities() -> None:
    random.seed(0)
    for name, edges, groups in known_groups():
        found = members(edges)
        truth, places = [groups[node] for node in found.node], {node: at for at, node in enumerate(found.node)}
        graph = igraph.Graph([(places[a], places[b]) for a, b in edges if a in places]).simplify()
        runs = [graph.community_leiden("modularity", n_iterations=-1).membership for _ in range(5)]
        ours, leiden = adjusted_rand_score(truth, found.clan), np.mean([adjusted_rand_score(truth, it) for it in runs])
        print(f"{name}: {ours:.3f}, Leiden {leiden:.3f}, difference {ours - leiden:+.3f}", flush=True)


def annotated() -> Iterator[tuple[str, hyperplex.Embedding, dict[str, dict[Any, Any]]]]:
    """Real networks with their maps and real annotations, or with invented ones of an awkward kind."""
    edges, classes = school()
    yield "the school's classes", hyperplex.embed(edges, quiet=True), {"class": classes}
    rows = table_s1()
    physicians = hyperplex.embed(rows["P12"].path, layers=rows["P12"].layers, quiet=True)
    columns = physicians.annotations.items()
    yield (
        "the physicians' answers",
        physicians,
        {name: dict(zip(physicians.nodes, it, strict=True)) for name, it in columns},
    )
    rng = np.random.default_rng(0)
    yeast = hyperplex.embed(rows["S13"].path, layers=rows["S13"].layers, quiet=True)
    terms = {node: rng.zipf(1.3, rng.poisson(3)) % 400 for node in yeast.nodes}
    yield "yeast, sets of terms", yeast, {"terms": terms}
    authors = hyperplex.embed(rows["A46"].path, layers=rows["A46"].layers, quiet=True)
    yield "arXiv, a flag on 2%", authors, {"flag": {node: rng.random() < 0.02 for node in authors.nodes}}
    yield "arXiv, a skewed number", authors, {"size": {node: rng.pareto(1) for node in authors.nodes}}


def findings(mapped: hyperplex.Embedding, columns: dict[str, dict[Any, Any]], seed: int) -> tuple[Any, Any]:
    """The tests of the trends, and the enriched values."""
    analysis = hyperplex.analyze(mapped, mapped, annotations=columns, sections=["annotations"], seed=seed, quiet=True)
    study = analysis.network or analysis.pairs[0]
    return study.annotation_tests, study.enrichment


def shuffled(runs: int = 400) -> None:
    rng = np.random.default_rng(0)
    for name, mapped, columns in annotated():
        trends, enriched = findings(mapped, columns, 0)
        followed, values = np.sum(trends["p_adjusted"] <= 0.05), len(set(enriched["value"]))
        print(f"{name}, as they are: {followed} of {len(trends)} trends, {values} enriched values")
        alarms, p_values = [], []
        for run in range(runs):
            dealt = dict(zip(mapped.nodes, rng.permutation(mapped.nodes), strict=True))
            moved = {heading: {dealt[node]: it[node] for node in dealt} for heading, it in columns.items()}
            trends, enriched = findings(mapped, moved, run)
            alarms.append([min(trends["p_adjusted"]) <= 0.05, len(enriched) > 0])
            p_values.extend(trends["p_value"])
        (trend, value), either = np.mean(alarms, axis=0), np.mean(np.any(alarms, axis=1))
        tails = ", ".join(f"{np.mean(np.array(p_values) <= level):.4f}" for level in (0.05, 0.01, 0.001))
        print(f"  shuffled: a trend {trend:.3f}, a value {value:.3f}, either {either:.3f}")
        print(f"  shares of {len(p_values)} trends' p-values under 0.05, 0.01, 0.001: {tails}", flush=True)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (planted, seeds, communities, shuffled)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    jobs[parser.parse_args().job]()
