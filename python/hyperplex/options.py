"""The types of the keyword arguments, for editors and type checkers.

Their defaults and meanings are those of the command line's flags, and `help()` shows them for each function.
"""

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Literal, TypeAlias, TypedDict

StrPath: TypeAlias = str | os.PathLike[str]
Layer: TypeAlias = str | int
Layers: TypeAlias = Layer | Sequence[Layer] | None
Floats: TypeAlias = float | Sequence[float]
Strategy: TypeAlias = Literal["degree", "sum", "degree-fixed", "sum-fixed", "random"]
Format: TypeAlias = Literal["svg", "pdf", "png"]
Formats: TypeAlias = Format | Sequence[Format] | None


class Everywhere(TypedDict, total=False):
    seed: int | None
    threads: int | None
    quiet: bool
    progress: Callable[[str, int, int], object] | None


class Read(Everywhere, total=False):
    columns: str | None
    node_labels: bool


class Coords(Everywhere, total=False):
    angle_unit: Literal["radians", "degrees"] | None


class Mapped(Read, Coords): ...


class Info(Read, total=False):
    pairs: int


class _Method(Read, total=False):
    method: Literal["anneal", "mercator"]
    effort: Literal["fast", "default", "thorough"]
    beta: float | None


class Embed(_Method, Coords): ...


class Fit(Mapped, total=False):
    samples: int | None


class Generate(Everywhere, total=False):
    nodes: int
    layers: int | None
    beta: Floats
    temperature: Floats
    gamma: Floats
    mean_degree: Floats
    kappa: Literal["cutoff", "pareto", "equal"]
    nu: Floats
    g: Floats
    g_radians: Floats
    h: Floats
    clan_size: int | None


class Rewire(Read, total=False):
    trials_per_edge: int


class Theory(Generate, total=False):
    precision: float
    exponents: bool
    sizes: Sequence[int]


class Null(Mapped, total=False):
    estimator: Literal[1, 2]
    neighbours: int


class Spectrum(Null, total=False):
    block: int
    origin: float | None
    origins: int


class Zoom(Mapped, total=False):
    block: int
    origin: float


class Clans(Mapped, total=False):
    steps: int
    splits: bool


class Alignment(Mapped, total=False):
    exact: bool


class Attack(Read, total=False):
    strategy: Strategy


class _Pairs(Info, total=False):
    min_nodes: int
    rewirings: int | None


class Mutual(_Pairs, total=False):
    each_pair: bool


class Analyze(_Pairs, Embed, Spectrum, Attack, total=False):
    replicates: int | None
    nulls: int | None


class Predict(_Method, total=False):
    top: int
    nodes: Hashable | Iterable[Hashable]
    missing: float
    replicates: int | None
    splits: int


class Route(Embed, total=False):
    pairs: int


class Uncertainty(Embed, total=False):
    replicates: int


class Report(Everywhere, total=False):
    figures: Formats


class ReproduceClans(Everywhere, total=False):
    ways: str | Sequence[str]
    replicates: int | None
    nulls: int | None


class ReproduceMutual(Everywhere, total=False):
    only: str | Sequence[str]
    steps: int
    replicates: int
    rewirings: int | None
