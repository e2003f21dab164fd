"""The types of the keyword arguments that several functions take, for editors and type checkers.

Their defaults and meanings are those of the command line's flags, and `help()` shows them for each function.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal, TypeAlias, TypedDict

StrPath: TypeAlias = str | os.PathLike[str]
Layer: TypeAlias = str | int
Layers: TypeAlias = Layer | Sequence[Layer] | None
Floats: TypeAlias = float | Sequence[float]
Strategy: TypeAlias = Literal["degree", "sum", "degree-fixed", "sum-fixed", "random", "dismantle"]
Format: TypeAlias = Literal["svg", "pdf", "png"]
Formats: TypeAlias = Format | Sequence[Format] | None


class Everywhere(TypedDict, total=False):
    seed: int | None
    threads: int | None
    quiet: bool
    progress: Callable[[str, int, int], object] | None


class Read(Everywhere, total=False):
    columns: str | Sequence[str] | Mapping[Any, Any] | None
    node_labels: bool
    annotations: Any
    encoding: str | None
    negative: Literal["keep", "drop"] | None
    placeholders: Literal["keep", "drop"] | None
    two_mode: bool
    one_mode: bool
    merge: str | Sequence[str] | Mapping[str, Sequence[Layer]]
    window: str | float | timedelta | None
    project: Literal["u", "v"] | None
    min_weight: float | None
    backbone: float | None


class Coords(Everywhere, total=False):
    angle_unit: Literal["radians", "degrees"] | None


class Mapped(Read, Coords): ...


class Info(Read, total=False):
    pairs: int


class Method(Read, total=False):
    method: Literal["anneal", "mercator"]
    effort: Literal["fast", "default", "thorough"]
    beta: float | None
    dimension: int | Literal["auto"]


class Embed(Method, Coords): ...


class Generate(Everywhere, total=False):
    nodes: int
    dimension: int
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
    two_mode: bool
    v_nodes: int | None


class Null(Mapped, total=False):
    estimator: Literal[1, 2]
    neighbours: int


class Spectrum(Null, total=False):
    block: int
    origin: float | None
    origins: int


class Attack(Read, total=False):
    strategy: Strategy


class Pairs(Info, total=False):
    min_nodes: int
    rewirings: int | None
