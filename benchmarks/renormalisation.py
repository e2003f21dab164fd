"""Whether renormalised planted networks keep their β, and their replicas the mean degree and the clustering.

A level's β is fitted to its links by maximum likelihood, with the renormalised angles and hidden degrees and a free μ.
It is fitted under the model's law, x/(1 + x), and under 1 − exp(−x), which merging leads to. The β that `embed`
finds from the links alone stands beside it.
"""

from collections.abc import Callable, Sequence

import igraph
import numpy as np
from scipy.optimize import minimize

import hyperplex
from known_duplexes import DATA

NODES = 8000
LEVELS = 3
UNLINKED_PAIRS = 100_000

Law = Callable[[np.ndarray], np.ndarray]
"""From ln x to −ln of the chance that a pair is not linked."""


def logistic(log_x: np.ndarray) -> np.ndarray:
    return np.asarray(np.logaddexp(0, log_x))


def exponential(log_x: np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(np.minimum(log_x, 30)))


def fitted_beta(level: hyperplex.Level, law: Law) -> float:
    """The slope of ln x against ln distance. Unlinked pairs are sampled by their distance in rank."""
    rng, map, edges, count = np.random.default_rng(0), level.map(), level.edge_indices().astype(int), len(level)
    steps = np.exp(rng.uniform(0, np.log(count / 2), UNLINKED_PAIRS)).astype(int)
    order, starts = np.argsort(map.theta), rng.integers(0, count, UNLINKED_PAIRS)
    drawn = np.sort(np.c_[order[starts], order[(starts + steps) % count]], axis=1)
    is_unlinked = ~np.isin(drawn @ [count, 1], edges @ [count, 1])
    stands_for = count * np.log(count / 2) / np.log1p(1 / steps) / UNLINKED_PAIRS
    a, b = np.vstack([edges, drawn[is_unlinked]]).T
    arc = np.pi - np.abs(np.pi - np.abs(map.theta[a] - map.theta[b]))
    terms = np.c_[-np.log(arc), np.log(np.asarray(map.kappa)[[a, b]]).sum(axis=0)]
    terms -= terms[: len(edges)].mean(axis=0)

    def loss(weights: np.ndarray) -> float:
        linked, unlinked = np.split(law(terms @ weights[:2] + weights[2]), [len(edges)])
        return float(unlinked @ stands_for[is_unlinked] - np.log(-np.expm1(-linked)).sum()) / len(edges)

    return float(minimize(loss, [0.5, 0.5, -3], tol=1e-4).x[0])


def shape(network: hyperplex.Multiplex) -> np.ndarray:
    """The mean degree and the mean clustering."""
    graph = igraph.Graph(network.edge_indices().tolist())
    return np.array([2 * graph.ecount() / len(network), graph.transitivity_avglocal_undirected()])


def shapes(replicas: Sequence[hyperplex.Level], original: hyperplex.Multiplex) -> str:
    ratios = np.array([shape(replica) / shape(original) for replica in replicas])
    return f"degree {ratios[:, 0].round(3)}, clustering {ratios[:, 1].round(2)}"


def betas(levels: Sequence[hyperplex.Level], beta: float) -> str:
    fitted, merged = (np.array([fitted_beta(it, law) for it in levels]) / beta for law in (logistic, exponential))
    embedded = np.array([hyperplex.embed(level, quiet=True).map().beta for level in levels]) / beta
    return f"β fitted {fitted.round(2)}, as 1 − exp(−x) {merged.round(2)}, embedded {embedded.round(2)}"


def main() -> None:
    for beta, gamma in [(0.5, 2.7), (0.8, 2.7), (1.5, 2.7), (2.5, 2.7), (4, 2.7), (4, 4)]:
        planted = hyperplex.generate("s1", nodes=NODES, beta=beta, gamma=gamma, seed=1)
        levels, thinned = (hyperplex.zoom(planted, replica=it, quiet=True)[:LEVELS] for it in (False, True))
        print(f"β = {beta}, γ = {gamma}; as shares of the original's, level by level:\n  levels: {betas(levels, beta)}")
        component = hyperplex.embed(planted, effort="fast", quiet=True)
        print(f"  replicas: {betas(thinned, beta)}, {shapes(thinned, component)}", flush=True)
    for name in ("I12_1", "as2006", "A48_8"):
        real = hyperplex.embed(DATA / f"embedding/{name}.edge", quiet=True)
        print(f"{name}, replicas: {shapes(hyperplex.zoom(real, replica=True, quiet=True)[:LEVELS], real)}", flush=True)


if __name__ == "__main__":
    main()
