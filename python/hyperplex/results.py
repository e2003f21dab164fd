"""The results of the single measures, and of sweeps."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from hyperplex import _native, _plots
from hyperplex._annotations import arrays_of, beside
from hyperplex._call import Call
from hyperplex._labels import Labels
from hyperplex._optional import optional
from hyperplex.networks import Multiplex, Part
from hyperplex.options import StrPath
from hyperplex.statistics import Expected, MutualSet, build
from hyperplex.tables import Column, Result, Table, Tables

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from numpy.typing import NDArray
__all__ = [
    "Alignment",
    "Attack",
    "Clans",
    "Evaluation",
    "Fit",
    "Info",
    "Level",
    "Members",
    "Mutual",
    "Paths",
    "Predictions",
    "Routing",
    "Spectrum",
    "Sweep",
    "Theory",
    "Uncertainty",
    "Zoom",
]


class Spectrum(Table):
    """The angular correlation at each level of zooming out."""

    level = Column[np.int64]()
    nodes = Column[np.int64]()
    nmi = Column[np.float64]()
    _plotted = ("level", "nmi")


class Alignment(Table):
    """NDA(n): how alike the n nearest nodes on each side move from one map to the other."""

    n = Column[np.int64]()
    nda = Column[np.float64]()
    _plotted = ("n", "nda")


class Clans(Table):
    """The clans at each resolution z."""

    z = Column[np.float64]()
    clans = Column[np.int64]()
    largest = Column[np.int64]()
    mean_size = Column[np.float64]()
    _plotted = ("z", "clans")


class Members(Table):
    """Each node's clan. Clans are numbered from 1, largest first. `to_pandas` adds any annotations."""

    node = Column[Any]()
    clan = Column[np.int64]()

    def __init__(
        self, handle: _native.Table, labels: Labels | None = None, network: _native.Network | None = None
    ) -> None:
        super().__init__(handle, labels)
        self._network = network

    @property
    def size(self) -> NDArray[np.int64]:
        """The size of each node's clan."""
        return np.bincount(self.clan)[self.clan]

    @property
    def stability(self) -> NDArray[np.float64]:
        """Of agreed members: 1 if every map gives the node the same companions, and less as they differ."""
        return self["stability"]

    def to_pandas(self) -> pd.DataFrame:
        """The table, and any labels and annotations of its nodes."""
        annotations, own = {}, self._handle.names("node")
        if self._network and own and (known := arrays_of(self._network, self._network.node_count())):
            places = {name: place for place, name in enumerate(self._network.names().text())}
            rows = [places[name] for name in own.text()]
            annotations = {name: values[rows] for name, values in known.items()}
        return optional("pandas").DataFrame(beside(self.to_dict(), annotations))

    def plot(self, ax: Axes | None = None, *, x: str | None = None, y: str | None = None, **style: Any) -> Axes:
        """Draws column `y` against `x`; by default each clan's size."""
        return _plots.curve(
            ax, {"row": np.arange(len(self)), **self.to_dict(), "size": self.size}, x or "clan", y or "size", style
        )


class Attack(Table):
    """The mutually connected components after each removal."""

    removed = Column[np.int64]()
    components = Column[np.int64]()
    largest = Column[np.int64]()
    mean_size = Column[np.float64]()
    _plotted = ("removed", "largest")

    def __init__(self, outcome: _native.Outcome, labels: Labels) -> None:
        super().__init__(outcome.table())
        tables = dict(outcome.more_tables())
        self._order = Table(tables["order"], labels)
        self._sentences = outcome.remarks()
        self.summary = Table(tables["summary"])
        """The row that the command writes with `--save-summary`."""
        self.area = float(self.summary["area"][0])
        """The area under the curve of the largest component. Lower is more harmful."""
        half, root = (self.summary[name][0] for name in ("removals_to_half", "removals_to_root"))
        self.removals_to_half = None if np.isnan(half) else int(half)
        """The removals that bring the largest component to half its size, if the attack does."""
        self.removals_to_root = None if np.isnan(root) else int(root)
        """The removals that bring it to the square root of its size, if the attack does."""

    def _remarks(self) -> Sequence[str]:
        return self._sentences

    @property
    def order(self) -> NDArray[Any]:
        """The nodes in the order of removal."""
        return self._order["node"]


class Detailed(Table):
    """A table with more statistics behind it."""

    def __init__(self, outcome: _native.Outcome, labels: Labels | None = None) -> None:
        super().__init__(outcome.table(), labels)
        self.details: dict[str, Any] = json.loads(outcome.details())
        """What the command prints with `--json`."""


class Info(Detailed):
    """A row for each layer, and in `pairs` the largest mutually connected component of each pair."""

    def __init__(self, outcome: _native.Outcome) -> None:
        super().__init__(outcome)
        self.nodes: int = self.details["nodes"]
        self.pairs = Table(dict(outcome.more_tables())["pairs"])

    _plotted = ("nodes", "edges")


class Mutual(Detailed):
    """A row for each set of layers, with the statistics of the links that they share."""

    def __init__(self, outcome: _native.Outcome, labels: Labels) -> None:
        super().__init__(outcome)
        self.sets = build(list[MutualSet], self.details["sets"])
        """The same statistics, and more, as objects."""
        self.graph = Multiplex(outcome, labels) if outcome.network_count() else None
        """If they were asked for, the mutual graphs as the layers 1, 2, … of a multiplex."""

    def plot(self, ax: Axes | None = None, *, x: str | None = None, y: str | None = None, **style: Any) -> Axes:
        """Draws each mutual graph's clustering against the mean of its layers', or else column `y` against `x`."""
        if x or y:
            return super().plot(ax, x=x, y=y, **{"linestyle": "", "marker": "o", **style})
        statistics = [each.mutual for each in self.sets]
        single = [np.array([layer.clustering for layer in it.layers], float).mean() for it in statistics]
        mutual = np.array([it.clustering for it in statistics], float)
        return _plots.against(ax, {"clustering of the layers": single, "mutual clustering": mutual}, style)


class Theory(Detailed):
    """The expected mutual graph of a model, with a row for each quantity."""

    def __init__(self, outcome: _native.Outcome) -> None:
        super().__init__(outcome)
        self.mean_degree = build(Expected, self.details["mean_degree"])
        self.clustering = build(Expected, self.details["clustering"])
        self.effective_beta: Expected | None = build(Expected, self.details["effective_beta"])


class Predictions(Table):
    """The likeliest missing links; node by node if nodes were chosen, and in their own order for candidates."""

    def __init__(
        self, handle: _native.Table, labels: Labels | None = None, outcome: _native.Outcome | None = None
    ) -> None:
        super().__init__(handle, labels)
        self._outcome = outcome

    @cached_property
    def layers(self) -> list[list[str]] | None:
        """For each pair, the ids of the input's layers that link it; None for a table that was loaded."""
        return self._outcome and [link["layers"] for link in json.loads(self._outcome.details())["links"]]

    source = Column[Any]()
    target = Column[Any]()
    probability = Column[np.float64]()
    _plotted = (None, "probability")


class Evaluation(Detailed):
    """How well each method finds hidden edges."""

    method = Column[np.object_]()
    average_precision = Column[np.float64]()
    auc = Column[np.float64]()
    _plotted = ("method", "average_precision")


class Routing(Detailed):
    """Greedy routing in each layer, and then across them."""

    routing = Column[np.object_]()
    success = Column[np.float64]()
    stretch = Column[np.float64]()
    _plotted = ("routing", "success")


class Paths(Detailed):
    """A row for each node on each greedy route, with the layer that led to it."""

    routing = Column[np.object_]()
    hop = Column[np.int64]()
    node = Column[Any]()
    layer = Column[np.object_]()
    _plotted = (None, "hop")


class Uncertainty(Table):
    """Each node's angle in each layer, and its root-mean-square error."""

    layer = Column[np.object_]()
    node = Column[Any]()
    theta = Column[np.float64]()
    uncertainty = Column[np.float64]()

    @property
    def arc90(self) -> NDArray[np.float64]:
        """The true angle is within this distance about 9 times in 10. Tables saved by 0.1.0 lack it."""
        return self["arc90"]

    def plot(self, ax: Axes | None = None, *, x: str | None = None, y: str | None = None, **style: Any) -> Axes:
        """Draws a dot for each row; by default its uncertainty against its angle."""
        return super().plot(ax, x=x or "theta", y=y or "uncertainty", **{"linestyle": "", "marker": ".", **style})


class Sweep(Table):
    """A row for each point of the grid, seed and measure."""

    seed = Column[np.int64]()
    measure = Column[np.object_]()
    value = Column[np.float64]()

    def plot(self, ax: Axes | None = None, *, x: str | None = None, y: str | None = None, **style: Any) -> Axes:
        """Draws the measure `y` against the axis `x`, by default the first measure and the last axis.

        There is a line for each combination of the other axes, with the mean over seeds and their range.
        """
        axes = self.columns[: self.columns.index("seed")] or ["seed"]
        x, y = x or axes[-1], y or self.measure[0]
        if y not in self.measure or x not in axes:
            raise ValueError(f"x must be one of {axes}, and y one of {list(dict.fromkeys(self.measure))}")
        rows = self.measure == y
        others = {name: self[name][rows] for name in axes if name != x}
        return _plots.grouped(ax, (x, self[x][rows]), (str(y), self.value[rows]), others, style)


class Fit(Tables):
    """How well a map explains a layer, in the tables `overall`, `by_degree`, `connection` and `density`."""

    def __init__(self, outcome: _native.Outcome) -> None:
        super().__init__(outcome)
        statistics = json.loads(outcome.details())
        self.log_likelihood: float | None = statistics["log_likelihood"]
        self.nll: float | None = statistics["nll"]
        """The negative log-likelihood per edge."""

    def to_pandas(self) -> pd.DataFrame:
        """The table `overall`."""
        return self["overall"].to_pandas()

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draws the share of pairs that are linked against their distance, observed and in the model."""
        return _plots.connection(ax, self["connection"].to_dict(), style)

    def _title(self) -> str:
        return "Fit" + ("" if self.nll is None else f" of {self.nll:.4f} nats an edge")

    def _overview(self) -> Table:
        return self["overall"]


class Level(Part):
    """A downscaled multiplex, whose nodes are the supernodes 1, 2, …. Full maps are renormalised."""

    def __init__(self, outcome: _native.Outcome, original: Labels, index: int) -> None:
        super().__init__(outcome, Labels(are_integers=True), index)
        self._original = original

    @cached_property
    def members(self) -> Table:
        """Each `node` of the original, and its `supernode`."""
        return Table(dict(self._handle.tables())["members"], self._original)


class Zoom(Result, Sequence[Level]):
    """The downscaled multiplexes. The first is level 1."""

    def __init__(self, outcome: _native.Outcome, labels: Labels) -> None:
        self._outcome = outcome
        self._levels = [Level(outcome, labels, index) for index in range(outcome.network_count())]

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Level]: ...
    def __getitem__(self, index: int | slice) -> Level | Sequence[Level]:
        return self._levels[index]

    def __len__(self) -> int:
        return len(self._levels)

    def save(self, folder: StrPath, *, force: bool = False) -> None:
        """Writes the folder that the command writes."""
        self._outcome.save(Call().job(), folder, force)

    def to_pandas(self) -> pd.DataFrame:
        """A row for each node and level: `node supernode level`."""
        frames = [level.members.to_pandas().assign(level=number) for number, level in enumerate(self, 1)]
        return optional("pandas").concat(frames, ignore_index=True)

    def plot(self, ax: Axes | None = None, *, level: int = 1, **style: Any) -> Axes:
        """Draws one level, as its own `plot` does."""
        return self[level - 1].plot(ax, **style)

    def _remarks(self) -> Sequence[str]:
        return [f"Level {number}: {len(level)} nodes" for number, level in enumerate(self, 1)]
