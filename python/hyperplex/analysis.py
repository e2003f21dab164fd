"""The result of a whole analysis."""

from __future__ import annotations

import html
import json
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from hyperplex import _native, _plots
from hyperplex._annotations import beside
from hyperplex._call import Call
from hyperplex._labels import Labels
from hyperplex.networks import Part, Planted
from hyperplex.options import Formats, StrPath
from hyperplex.results import Alignment, Members, Spectrum
from hyperplex.statistics import (
    Clans,
    Controls,
    Correlation,
    Effect,
    Estimate,
    MutualStatistics,
    NullMatch,
    Tested,
    build,
)
from hyperplex.tables import Result, Table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from numpy.typing import NDArray
__all__ = ["Analysis", "NetworkStudy", "Pair"]


class _Study(Part):
    """What the study of a pair and that of one network share."""

    def __init__(self, outcome: _native.Outcome, labels: Labels, index: int, details: dict[str, Any]) -> None:
        super().__init__(outcome, labels, index)
        self.details = details
        """Its entry in `summary.json`."""

    @cached_property
    def _tables(self) -> dict[str, _native.Table]:
        return dict(self._handle.tables())

    @property
    def members(self) -> Members:
        """Each node's agreed clan, or its community in one network, and its stability."""
        return Members(self._tables["members"], self._labels, self._handle)

    @property
    def annotation_tests(self) -> Table:
        """For each annotation and layer, whether the map follows it."""
        return Table(self._tables["annotations"])

    @property
    def enrichment(self) -> Table:
        """The values that are enriched in each clan, after the correction for the number of tests."""
        return Table(self._tables["enrichment"])

    @property
    def attack(self) -> Table:
        """The components after a share f of the nodes is removed."""
        return Table(self._tables["attack"])

    @property
    def dismantling(self) -> Table:
        """The largest component under the most harmful attack that a short search found, and under that by degree."""
        return Table(self._tables["dismantling"])

    @property
    def targets(self) -> Table:
        """The first nodes that the most harmful attack removes, and the largest component that each leaves."""
        return Table(self._tables["targets"], self._labels)

    @property
    def predictions(self) -> Table:
        """The likeliest missing links of each layer, within the component."""
        return Table(self._tables["predictions"], self._labels)

    @property
    def uncertainty(self) -> Table | None:
        """How far each node's angles can be trusted, in radians, if the layers were embedded more than once."""
        return Table(self._tables["uncertainty"], self._labels) if "uncertainty" in self._tables else None

    def _node_columns(self) -> dict[str, NDArray[Any]]:
        own = {name: self.members[name] for name in ("clan", "stability")} if "members" in self._tables else {}
        return beside(own, self.annotations)

    def _colourings(self) -> dict[str, NDArray[Any]]:
        columns = self._node_columns()
        if "members" in self._tables:
            columns["clan"] = np.where(self.members.size > 2, self.members.clan.astype(object), np.array(None))
        return columns


class NetworkStudy(_Study):
    """One layer on its largest component: its map, geometry, communities and uses.

    The statistics of a section that was left out are None, and its tables raise `KeyError`.
    """

    def __init__(self, outcome: _native.Outcome, labels: Labels, details: dict[str, Any]) -> None:
        super().__init__(outcome, labels, 0, details)
        self.has_geometry: bool | None = details["geometry"] and details["geometry"]["found"]
        """Whether it has more triangles, or shorter hidden links, than its degrees explain."""
        self.dimension: int | None = details["dimension"]
        """The dimension whose map best predicts its hidden links. That of its own map is `map().dimension`."""
        self.dimension_scores: dict[int, float] = {
            it["dimension"]: it["score"] for it in details["dimension_scores"] or []
        }
        """The average precision on hidden links of each dimension that was tried."""


class Pair(_Study):
    """Two layers on their largest mutually connected component: their maps, statistics and curves.

    Each curve has columns `_low` and `_high` for its 95% interval, and columns `null_` for the null counterpart.
    The statistics of a section that was left out are None, and its tables raise `KeyError`.
    """

    def __init__(self, outcome: _native.Outcome, labels: Labels, index: int, details: dict[str, Any]) -> None:
        super().__init__(outcome, labels, index, details)
        self.nmi = build(Estimate, details["nmi"])
        """The angular correlation."""
        self.radial_correlation: float | None = details["radial_correlation"]
        self.m = build(Effect, details["m"])
        """The clan structure: the most by which the null's spectrum exceeds the original's."""
        self.robustness = build(Effect, details["robustness"])
        """R: the most by which the null's rescaled count of components under attack exceeds the original's."""
        self.robustness_keeping_clans = build(Estimate, details["robustness_keeping_clans"])
        """R against a null that keeps the clans: the part that they do not explain."""
        self.clan_test = build(Clans, details["clans"])
        """The verdict on the clans, with its test and their number."""
        self.verdict: str | None = self.clan_test.verdict if self.clan_test else None
        """`none`, `shared` or `rearranged`; None if it was not computed."""
        self.rearrangement = build(Tested, details["rearrangement"])
        """By how much each layer's links need their own arrangement of the clans, in nats a link."""
        self.controls = build(Controls, details["controls"])
        """NMI, m and R where nothing is rearranged."""
        self.geometry: list[bool] | None = details["geometry"]
        """Whether each layer shows any geometry."""
        self.null = build(NullMatch, details["null"])
        self.mutual = build(MutualStatistics, details["mutual"])

    @property
    def displacement(self) -> Table | None:
        """With `joint`, how far each node is between the joint maps, and the probability that it moved."""
        return Table(self._tables["displacement"], self._labels) if "displacement" in self._tables else None

    @property
    def spectrum(self) -> Spectrum:
        """The NMI at each level of zooming out."""
        return Spectrum(self._tables["spectrum"])

    @property
    def clans(self) -> Table:
        """The clans at each resolution z."""
        return Table(self._tables["clans"])

    @property
    def alignment(self) -> Alignment:
        """NDA(n)."""
        return Alignment(self._tables["alignment"])

    def _remarks(self) -> Sequence[str]:
        shown = {"NMI": self.nmi, "m": self.m, "R": self.robustness}
        lines = [f"{name} = {it.value:.3f} [{it.low:.3f}, {it.high:.3f}]" for name, it in shown.items() if it]
        return [*super()._remarks(), *lines, *([f"clans: {self.verdict}"] if self.verdict else [])]


class Report:
    """The page of an analysis."""

    def __init__(self, page: str) -> None:
        self._page = page

    def __str__(self) -> str:
        return self._page

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and scripts apart from the notebook's.
        return (
            '<iframe title="hyperplex report" sandbox="allow-scripts allow-downloads" allow="clipboard-write" '
            f'style="width: 100%; height: 700px; border: 0" srcdoc="{html.escape(self._page)}"></iframe>'
        )


class Analysis(Result):
    """All that `hyperplex.analyze` finds."""

    def __init__(self, outcome: _native.Outcome, labels: Labels) -> None:
        self._outcome = outcome
        self.details: dict[str, Any] = json.loads(outcome.details())
        """The content of `summary.json`."""
        self.pairs = [Pair(outcome, labels, *numbered) for numbered in enumerate(self.details["pairs"])]
        """The pairs of layers, largest first."""
        self.m_robustness_correlation: Correlation | None = build(Correlation, self.details["m_robustness_correlation"])
        """ρ(m, R) over the pairs, if there are at least three."""
        network = self.details["network"]
        self.network = NetworkStudy(outcome, labels, network) if network else None
        """The study of the one layer, if there is only one. Then there are no pairs."""
        has_planted = not network and outcome.network_count() > len(self.pairs)
        self.planted = Planted(_native.Network(outcome, len(self.pairs)).alone(), labels) if has_planted else None
        """For `hyperplex.demo`, the network and its true maps."""

    @property
    def summary(self) -> Table:
        """A row of statistics for each pair, or for the one network."""
        return Table(self._outcome.table())

    @property
    def resemblance(self) -> Table | None:
        """How alike each two layers are, from 0 to about 1, if there are three or more."""
        tables = dict(self._outcome.more_tables())
        return Table(tables["resemblance"]) if "resemblance" in tables else None

    def to_pandas(self) -> pd.DataFrame:
        """The `summary`."""
        return self.summary.to_pandas()

    def save(self, folder: StrPath, *, figures: Formats = None, force: bool = False) -> None:
        """Writes the folder that the command writes, with `report.html`, and figures in these formats; by default SVG.

        `hyperplex.load` reads it back.
        """
        self._outcome.save(Call().job(figures=figures), folder, force)

    def report(self) -> Report:
        """The interactive page. A notebook shows it, and `str` gives its HTML."""
        return Report(self._outcome.page(Call().job()))

    def plot(
        self,
        ax: Axes | None = None,
        *,
        curve: Literal["spectrum", "clans", "attack", "alignment"] | None = None,
        **style: Any,
    ) -> Axes:
        """Draws a curve of the largest pair beside its null; by default the spectrum, or R against m for several.

        Of one network it draws the map, or with `curve="attack"` its largest component under attack.
        """
        if self.network is not None:
            if curve not in (None, "attack"):
                raise ValueError(f"one network has only the curve 'attack', not {curve!r}")
            return self.network.attack.plot(ax, **style) if curve else self.network.plot(ax, **style)
        if curve is None and len(self.pairs) > 1:
            values = {"clan structure m": self.summary["m"], "robustness R": self.summary["robustness"]}
            return _plots.against(ax, values, style, diagonal=False)
        table: Table = getattr(self.pairs[0], curve or "spectrum")
        return table.plot(ax, **style)

    def _overview(self) -> Table:
        return Table(dict(self._outcome.more_tables())["overview"])

    def _remarks(self) -> Sequence[str]:
        return self._outcome.remarks()
