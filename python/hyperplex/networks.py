"""Multiplexes, alone and with their maps."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from hyperplex import _native, _plots
from hyperplex._annotations import arrays_of
from hyperplex._call import Call
from hyperplex._labels import Labels
from hyperplex._optional import optional
from hyperplex.maps import Map
from hyperplex.options import Layer, Layers, StrPath
from hyperplex.tables import Result, Table

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.axes import Axes
__all__ = ["Counterpart", "Embedding", "MappedMultiplex", "Multiplex", "Planted"]

NetworkFormat = Literal["edges", "csv", "mpx", "graphml"]

_LAYERS_SHOWN = 12


def layer_list(layers: Layers) -> list[str]:
    """Layers' ids or names as the library takes them."""
    if isinstance(layers, Iterable) and not isinstance(layers, str):
        return [str(layer) for layer in layers]
    return [] if layers is None else [str(layers)]


class Multiplex(Result):
    """Layers on one set of nodes, which are measured as simple, undirected graphs. `hyperplex.read` makes one.

    A layer is chosen by its id or name, as on the command line, and not by its position. Where there is only one,
    it may be left out.
    """

    def __init__(self, outcome: _native.Outcome, labels: Labels, index: int = 0) -> None:
        self._outcome = outcome
        self._handle = _native.Network(outcome, index)
        self._labels = labels

    @cached_property
    def nodes(self) -> NDArray[Any]:
        """The nodes' labels, as they were given. Arrays with a value for each node are in this order."""
        return self._labels.decode(self._handle.names())

    @property
    def node_labels(self) -> list[str] | None:
        """The labels that a file gives beside the nodes' ids, if it does."""
        return labels.text() if (labels := self._handle.labels()) else None

    @cached_property
    def annotations(self) -> dict[str, NDArray[Any]]:
        """What is known of the nodes, as an array under each heading, with any labels under `label`.

        A missing number is NaN and a missing category None. If some node has several values, each has a tuple.
        """
        return arrays_of(self._handle, len(self))

    @property
    def layers(self) -> list[str]:
        """The layers' ids."""
        return [id for id, _, _ in self._handle.layers()]

    @property
    def layer_names(self) -> list[str]:
        """The layers' names, which are their ids unless the input has others."""
        return [name for _, name, _ in self._handle.layers()]

    def edge_indices(self, layer: Layer | None = None) -> NDArray[np.uint32]:
        """A layer's edges as a read-only array of shape (edges, 2), which indexes `nodes`."""
        return self._handle.edges(self._index(layer))

    def edges(self, layer: Layer | None = None) -> NDArray[Any]:
        """A layer's edges as an array of shape (edges, 2), which holds the nodes' labels."""
        return self.nodes[self.edge_indices(layer)]

    def weights(self, layer: Layer | None = None) -> NDArray[np.float64]:
        """The weight of each of a layer's `edges`, as it was read. In the results of a measure all are 1."""
        return self._handle.weights(self._index(layer))

    @property
    def sides(self) -> NDArray[np.str_] | None:
        """For a two-mode network, the side of each node: "u" or "v"."""
        return None if (sides := self._handle.sides()) is None else np.where(sides, "v", "u")

    @property
    def preparation(self) -> dict[str, Any] | None:
        """If the layers were merged, cut, projected or filtered, or have two modes: the `options` and the `steps`."""
        return json.loads(self._handle.preparation())  # type: ignore[no-any-return]

    def to_pandas(self) -> pd.DataFrame:
        """A row for each edge: `source target layer`."""
        ends = np.concatenate([self.edges(layer) for layer in self.layers])
        layers = np.repeat(np.array(self.layers, object), [count for *_, count in self._handle.layers()])
        return optional("pandas").DataFrame({"source": ends[:, 0], "target": ends[:, 1], "layer": layers})

    def to_networkx(self, layer: Layer | None = None) -> nx.Graph:
        """One layer as a `Graph`, or several as a `MultiGraph` whose edges have their layer as key and attribute.

        Any maps become the nodes' attributes `theta`, `radius` and `kappa`, with `_ID` added if there are several.
        Any labels and annotations are attributes too, of the nodes that have them.
        """
        networkx = optional("networkx")
        chosen = self.layers if layer is None else [self.layers[self._index(layer)]]
        graph = networkx.Graph() if len(chosen) == 1 else networkx.MultiGraph()
        nodes = self.nodes.tolist()
        graph.add_nodes_from(nodes)
        for name, values in self._node_columns().items():
            known = {
                node: it for node, it in zip(nodes, values.tolist(), strict=True) if it == it and it not in (None, ())
            }
            networkx.set_node_attributes(graph, known, name)
        for id in chosen:
            ends = self.edges(id).tolist()
            graph.add_edges_from(ends if len(chosen) == 1 else ((a, b, id, {"layer": id}) for a, b in ends))
            for name, by_node in self._coordinates(id).items():
                networkx.set_node_attributes(graph, by_node, name if len(chosen) == 1 else f"{name}_{id}")
        return graph

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes a file in the format that its name ends with: `.edges`, `.csv`, `.mpx` or `.graphml`."""
        call = Call()
        call.inputs = self._outcome.inputs()
        _native.convert(call.job(), (self._handle, [], []), path, None, False, force)

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draws the share of nodes of at least each degree, in each layer."""
        degrees = [np.bincount(self.edge_indices(layer).ravel()) for layer in self.layers]
        return _plots.degrees(ax, self.layer_names, degrees, style)

    def __len__(self) -> int:
        return self._handle.node_count()

    def _index(self, layer: Layer | None) -> int:
        if layer is None and len(self.layers) > 1:
            raise ValueError(f"there are {len(self.layers)} layers; name one, such as {self.layers[0]!r}")
        return 0 if layer is None else self._handle.find_layer(str(layer))

    def _node_columns(self) -> dict[str, NDArray[Any]]:
        return self.annotations

    def _coordinates(self, layer: Layer) -> dict[str, dict[Any, float]]:
        return {}

    def _title(self) -> str:
        count = len(self.layers)
        return f"{type(self).__name__} of {len(self)} nodes in {count} layer{'' if count == 1 else 's'}"

    def _remarks(self) -> Sequence[str]:
        layers = self._handle.layers()
        lines = [f"{id!r}{'' if id == name else f' ({name!r})'}: {edges} edges" for id, name, edges in layers]
        return lines[:_LAYERS_SHOWN] + ["…"] * (len(lines) > _LAYERS_SHOWN)


class MappedMultiplex(Multiplex):
    """A multiplex with a map of each layer. It can be passed as a network and as `coords`."""

    @cached_property
    def maps(self) -> list[Map]:
        """Each layer's map."""
        return [Map._wrap(self._handle.map(index), self._labels) for index in range(len(self.layers))]

    def map(self, layer: Layer | None = None) -> Map:
        """The map of one layer."""
        return self.maps[self._index(layer)]

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes the folder that the command writes. `hyperplex.convert` writes the edges alone."""
        self._outcome.save(Call().job(), path, force)

    def save_figure(self, path: StrPath, *, c: str | None = None, force: bool = False) -> None:
        """Writes the report's figure of the maps, as `.svg`, `.pdf` or `.png`. It needs no Matplotlib.

        `c` is the heading of the annotation to colour the nodes by.
        """
        self._handle.save_figure(Call().job(), path, c, force)

    def plot(self, ax: Axes | None = None, *, layer: Layer | None = None, labels: int = 0, **style: Any) -> Axes:
        """Draws a layer, by default the first, in the hyperbolic disk or flat, and names so many of its hubs.

        `style` goes to Matplotlib's `scatter`. A dict or Series in it, such as `c`, is matched by node. `c` may
        also be the heading of an annotation, or in an analysis `"clan"`.
        """
        layer = self.layers[0] if layer is None else layer
        radii = np.array(self._handle.radii(Call().job(), self._index(layer)))
        map, placed, edges = self.map(layer), self._handle.placed(self._index(layer)), self.edge_indices(layer)
        rows = np.searchsorted(placed, edges[np.isin(edges, placed).all(axis=1)])
        colourings = {heading: values[placed] for heading, values in self._colourings().items()}
        return _plots.disk(ax, map.nodes, map._picture(radii), rows, style, colourings, labels)

    def _colourings(self) -> dict[str, NDArray[Any]]:
        return self.annotations

    def _coordinates(self, layer: Layer) -> dict[str, dict[Any, float]]:
        map = self.map(layer)
        axes = {f"pos{number}": axis for number, axis in enumerate(map.positions.T, 1)}
        values = {**({"theta": map.theta} if map.dimension == 1 else axes), "radius": map.radius, "kappa": map.kappa}
        known = {name: array.tolist() for name, array in values.items() if array is not None}
        return {name: dict(zip(map.nodes.tolist(), array, strict=True)) for name, array in known.items()}


class _Summarised(MappedMultiplex):
    @cached_property
    def summary(self) -> Table:
        """The table that the command prints."""
        return Table(self._outcome.table())

    def _overview(self) -> Table:
        return self.summary

    def _remarks(self) -> Sequence[str]:
        return ()


class Planted(_Summarised):
    """A generated multiplex, with the true maps. Its nodes are 1, 2, …, and some may have no edge."""


class Embedding(_Summarised):
    """The layers that were embedded, and the maps found."""

    @property
    def displacement(self) -> Table | None:
        """For joint maps, how far each node is between two layers, and the probability that it moved."""
        table = dict(self._outcome.more_tables()).get("displacement")
        return None if table is None else Table(table, self._labels)

    def to_pandas(self) -> pd.DataFrame:
        """A row for each node and layer: `layer node theta radius kappa`, and any labels and annotations."""
        frames = [map.to_pandas().rename(columns={"layer": "layer_given"}) for map in self.maps]
        for id, frame in zip(self.layers, frames, strict=True):
            frame.insert(0, "layer", id)
        return optional("pandas").concat(frames, ignore_index=True)

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes one layer's map as an `.inf_coord` file, or several maps or joint ones in a folder."""
        super().save(path, force=force)


class Counterpart(_Summarised):
    """A null counterpart: the same two layers and NMI, with the nodes paired by independent noise."""

    @property
    def partners(self) -> Table:
        """Each `node`, and the `partner` whose place it takes in the second layer."""
        return Table(dict(self._outcome.more_tables())["partners"], self._labels)


class Part(MappedMultiplex):
    """One of the multiplexes of a larger result."""

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes a folder with `multiplex.edges` and the maps."""
        self._handle.alone().save(Call().job(), path, force)
