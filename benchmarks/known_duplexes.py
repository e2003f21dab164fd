"""Duplexes whose right verdict is known: those of the data folder's tools/controls.py, and those of our own models."""

import csv
import importlib
import itertools
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from timing import ROOT, release, run

DATA = Path(os.environ.get("HYPERPLEX_DATA", ROOT.parent / "shared")).resolve()
FROM_SOURCE = ("copy", "samples", "relabelled", "overlap")
PLANTED = ("blocks", "sphere", "scattered", "arcs", "regrouped")
MODELS = {"gmm-0.5": "gmm --g 0.5", "gmm-0.9": "gmm --g 0.9", "independent": "gmm --g 0", "mgmm": "mgmm"}
KINDS = (*FROM_SOURCE, *PLANTED, *MODELS)

# The duplexes of a model take these in turn.
LAYERS = (
    "--mean-degree 10",
    "--mean-degree 6 --gamma 2.6",
    "--mean-degree 8 --beta 1.6",
    "--mean-degree 6 --beta 4",
    "--mean-degree 10 --nu 0.5",
)
CLAN_SIZES = (16, 32, 8)

# A control is drawn again until its largest mutually connected component has this many nodes.
FEWEST_NODES = 20


@dataclass(frozen=True)
class Duplex:
    """A file, its two layers, and the planted maps if there are any."""

    path: Path
    layers: tuple[str, str] = ("1", "2")
    maps: tuple[Path, ...] = ()

    def arguments(self) -> list[object]:
        return [self.path, "--layers", ",".join(self.layers)]


def table_s1() -> dict[str, Duplex]:
    with (DATA / "duplexes/table.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return {row["id"]: Duplex(DATA / "data/multiplex" / row["file"], (row["layer_a"], row["layer_b"])) for row in rows}


def known(kind: str, index: int, count: int, series: int, folder: Path) -> Duplex:
    """One of `count` duplexes of a kind, which is made unless the folder has it. Each series has its own seeds.

    Sizes run from 300 to 4,000, with a median of 570. Sources are the rows of Table S1, then those with their layers
    swapped.
    """
    nodes = round(300 * (4000 / 300) ** ((index / max(count - 1, 1)) ** 2))
    seed = 100_000 * series + 1000 * KINDS.index(kind) + index
    place = folder / f"{kind}-{seed}-of-{count}"
    path, maps = place / "multiplex.edges", (place / "layer1.inf_coord", place / "layer2.inf_coord")
    if kind in MODELS:
        options = f"{MODELS[kind]} {LAYERS[index % len(LAYERS)]}".split()
        clans = ["--clan-size", CLAN_SIZES[index % len(CLAN_SIZES)]] if kind == "mgmm" else []
        if not path.exists():
            run([release(), "--quiet", "--seed", seed, "generate", *options, *clans, "--nodes", nodes, "-o", place])
        return Duplex(path, maps=maps)
    if not path.exists():
        sys.path.append(str(DATA / "tools"))
        controls, random = importlib.import_module("controls"), np.random.default_rng(seed)
        if kind in PLANTED:
            layers = controls.planted(kind, nodes, random)
        else:
            sources = list(table_s1().values())
            source, sense = sources[index % len(sources)], (-1) ** (index // len(sources))
            ids = tuple(map(int, source.layers[::sense]))
            real = controls.read_duplex(source.path, ids)
            draws = (controls.from_source(kind, real, random) for _ in itertools.count())
            components = ((draw, controls.mutual_components(draw, real[0].max() + 1)) for draw in draws)
            layers = next(draw for draw, labels in components if np.bincount(labels).max() >= FEWEST_NODES)
        place.mkdir(parents=True, exist_ok=True)
        controls.write_duplex(path, layers)
    return Duplex(path)
