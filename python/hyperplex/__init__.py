"""The hidden hyperbolic geometry of multiplex networks.

Each command of the `hyperplex` program is a function here, with its flags as keyword arguments.

>>> import hyperplex
>>> planted = hyperplex.generate("gmm", nodes=300, g=0.9)
>>> embedding = hyperplex.embed(planted, quiet=True)
>>> print(hyperplex.spectrum(embedding).nmi[0] > 0.2)
True
"""

from hyperplex._files import convert, load, read, read_map, report
from hyperplex._measures import alignment, attack, clans, info, mutual, null, spectrum, zoom
from hyperplex._models import embed, fit, generate, rewire, sample, theory
from hyperplex._native import VERSION
from hyperplex._studies import analyze, demo, reproduce_clans, reproduce_mutual, sweep
from hyperplex._uses import predict, route, uncertainty
from hyperplex.analysis import Analysis, Pair
from hyperplex.maps import Map
from hyperplex.networks import Counterpart, Embedding, MappedMultiplex, Multiplex, Planted
from hyperplex.results import (
    Alignment,
    Attack,
    Clans,
    Evaluation,
    Fit,
    Info,
    Level,
    Members,
    Mutual,
    Paths,
    Predictions,
    Routing,
    Spectrum,
    Sweep,
    Theory,
    Uncertainty,
    Zoom,
)
from hyperplex.tables import Table, Tables

__version__ = VERSION

__all__ = [
    "Alignment",
    "Analysis",
    "Attack",
    "Clans",
    "Counterpart",
    "Embedding",
    "Evaluation",
    "Fit",
    "Info",
    "Level",
    "Map",
    "MappedMultiplex",
    "Members",
    "Multiplex",
    "Mutual",
    "Pair",
    "Paths",
    "Planted",
    "Predictions",
    "Routing",
    "Spectrum",
    "Sweep",
    "Table",
    "Tables",
    "Theory",
    "Uncertainty",
    "Zoom",
    "alignment",
    "analyze",
    "attack",
    "clans",
    "convert",
    "demo",
    "embed",
    "fit",
    "generate",
    "info",
    "load",
    "mutual",
    "null",
    "predict",
    "read",
    "read_map",
    "report",
    "reproduce_clans",
    "reproduce_mutual",
    "rewire",
    "route",
    "sample",
    "spectrum",
    "sweep",
    "theory",
    "uncertainty",
    "zoom",
]
