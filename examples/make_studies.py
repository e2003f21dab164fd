"""Writes the simulated files of the manual's three studies into the current folder.

Each is a network from one of hyperplex's models, dressed as the raw table that a study would start from.
"""

import csv
import math
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

import hyperplex

PATHWAYS = [
    "autophagy",
    "cell cycle",
    "chromatin",
    "DNA repair",
    "glycolysis",
    "proteolysis",
    "respiration",
    "secretion",
    "signalling",
    "splicing",
    "transcription",
    "translation",
]
TEAMS = ["design", "finance", "legal", "research", "sales", "support"]


def write(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with Path(name).open("w", newline="") as file:
        delimiter = "\t" if name.endswith(".tsv") else ","
        csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows([header, *rows])


def proteins(chance: random.Random) -> None:
    """Pathways of 30 proteins that keep their shape in both layers, but have other neighbours in each."""
    size = 30
    planted = hyperplex.generate(
        "mgmm", nodes=size * len(PATHWAYS), clan_size=size, beta=2.5, gamma=2.8, mean_degree=10, nu=0.6, seed=1
    )
    rows = [
        (f"P{u:03}", f"P{v:03}", kind)
        for layer, kind in zip(planted.layers, ["physical", "genetic"], strict=True)
        for u, v in planted.edges(layer).tolist()
    ]
    # Databases list some interactions twice, and proteins that bind themselves.
    rows += [(v, u, kind) for u, v, kind in chance.sample(rows, 120)]
    rows += [(u, u, "physical") for u, _, _ in chance.sample(rows, 9)]
    write("interactions.csv", ["protein1", "protein2", "interaction"], sorted(rows))

    first = planted.map(1)
    notes = []
    for rank, node in enumerate(first.nodes[np.argsort(first.theta)]):
        luck = chance.random()
        pathway = "" if luck < 0.1 else chance.choice(PATHWAYS) if luck < 0.2 else PATHWAYS[rank // size]
        notes.append((f"P{node:03}", pathway, round(chance.lognormvariate(3, 1), 1)))
    write("proteins.csv", ["protein", "pathway", "abundance"], sorted(notes))


def flights(chance: random.Random) -> None:
    """One network with hubs, of which a tenth of the links are kept apart, to be predicted."""
    planted = hyperplex.generate("s1", nodes=500, beta=2.5, gamma=2.5, mean_degree=8, seed=1)
    routes = [(f"A{u:03}", f"A{v:03}") for u, v in planted.edges(1).tolist()]
    chance.shuffle(routes)
    hidden = len(routes) // 10
    write("flights.tsv", ["from", "to"], sorted(routes[hidden:]))
    write("flights-withheld.tsv", ["from", "to"], sorted(routes[:hidden]))


def messages(chance: random.Random) -> None:
    """Three months of one office, in which six people move to the opposite team before the last."""
    people, movers = 180, 6
    office = hyperplex.generate("s1", nodes=people, beta=3, gamma=3.5, mean_degree=10, seed=1).map(1)
    names = [f"E{node:03}" for node in office.nodes]
    moved = np.isin(np.arange(people), chance.sample(range(people), movers))
    angles = [office.theta, office.theta, (office.theta + math.pi * moved) % math.tau]

    rows = []
    for month, theta in enumerate(angles, start=1):
        places = hyperplex.Map(theta, names, kappa=office.kappa, beta=office.beta, mu=office.mu)
        contacts = hyperplex.sample([places], seed=month)[0].edges(1).tolist()
        regular = [pair for pair in contacts for _ in range(chance.randint(2, 3))]
        stray = [chance.sample(names, 2) for _ in range(300)]
        rows += [(f"2026-{month:02}-{chance.randint(1, 28):02}", *chance.sample(pair, 2)) for pair in regular + stray]
    write("messages.csv", ["date", "sender", "receiver"], sorted(rows))

    first, last = ([TEAMS[int(it / math.tau * len(TEAMS))] for it in theta] for theta in (angles[0], angles[-1]))
    write("staff.csv", ["id", "team_january", "team_march"], sorted(zip(names, first, last, strict=True)))


if __name__ == "__main__":
    for study in (proteins, flights, messages):
        study(random.Random(1))
