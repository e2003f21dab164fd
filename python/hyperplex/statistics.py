"""The numbers in results, under the keys that they have in the command line's JSON."""

import dataclasses
import typing
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


def build(kind: type[T], record: Any) -> T:
    """A dataclass, or a list or an optional one, from parsed JSON."""
    if record is not None and typing.get_origin(kind) is list:
        return [build(typing.get_args(kind)[0], item) for item in record]  # type: ignore[return-value]
    if record is not None and typing.get_args(kind):
        kind = typing.get_args(kind)[0]
    if record is None or not dataclasses.is_dataclass(kind):
        return record  # type: ignore[no-any-return]
    fields: Any = dataclasses.fields(kind)
    return kind(**{field.name: build(field.type, record[field.name]) for field in fields})


@dataclass(frozen=True)
class Estimate:
    """A number and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Effect(Estimate):
    """The most by which the null's curve exceeds the original's, and the step at which it does.

    `p_adjusted` is corrected for the number of pairs, and is None if no test at the 5% level was made.
    """

    p_value: float | None
    p_value_exact_maps: float
    p_adjusted: float | None
    step: int


@dataclass(frozen=True)
class Tested(Estimate):
    """An estimate, with the test of whether it is above 0. `p_adjusted` is corrected for the other tests."""

    p_value: float
    p_adjusted: float


@dataclass(frozen=True)
class Clans:
    """The verdict `none`, `shared` or `rearranged`, and the `count` of clans at the resolution `z`."""

    verdict: str
    z: float | None
    count: int | None
    cohesion: Tested
    unshared_edges: list[int]


@dataclass(frozen=True)
class Control:
    """NMI, m and R of a duplex in which nothing is rearranged; None if its component is tiny."""

    nodes: int
    nmi: float | None
    m: float | None
    robustness: float | None


@dataclass(frozen=True)
class Controls:
    """Two samples of the first layer, and the layers rewired so that only their shared edges tie them."""

    samples: Control
    overlap: Control


@dataclass(frozen=True)
class Correlation:
    """Pearson's ρ over `count` pairs of values."""

    rho: float
    p_value: float
    count: int


@dataclass(frozen=True)
class NullMatch:
    """The null draws' mean NMI, its gap from the original's, and the concentration of their pairings."""

    nmi: float
    gap: float
    concentration: float


@dataclass(frozen=True)
class ClusteringBeta:
    """The β that explains a graph's clustering. The verdict is `estimated`, `no_geometry` or `lower_bound`."""

    verdict: str
    value: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Baseline:
    """A statistic over rewired networks, and the original's z-score."""

    draws: int
    mean: float | None
    deviation: float | None
    z: float | None


@dataclass(frozen=True)
class GraphStatistics:
    """The statistics of a layer or of a mutual graph. `clustering` is over the nodes of degree 2 or more."""

    edges: int
    mean_degree: float
    triangles: int
    clustering: float | None
    clustering_all: float
    beta: float | None
    clustering_beta: ClusteringBeta


@dataclass(frozen=True)
class LayerStatistics(GraphStatistics):
    """The statistics of one layer on the component."""

    id: str
    rewired_clustering: Baseline


@dataclass(frozen=True)
class Rewired:
    """The mutual graph of rewired layers."""

    mean_degree: Baseline
    clustering: Baseline
    clustering_all: Baseline
    edge_overlap: Baseline
    triangle_overlap: Baseline


@dataclass(frozen=True)
class MutualStatistics(GraphStatistics):
    """The graph of the links that all layers share."""

    edge_overlap: float | None
    triangle_overlap: float | None
    giant_nodes: int
    layers: list[LayerStatistics]
    rewired: Rewired | None


@dataclass(frozen=True)
class MutualSet:
    """Some layers, the nodes of their component, and their mutual graph."""

    layers: list[str]
    nodes: int
    mutual: MutualStatistics


@dataclass(frozen=True)
class Expected:
    """A number that the theory predicts, and its standard error."""

    value: float
    error: float
