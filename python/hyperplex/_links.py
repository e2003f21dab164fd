"""The links of other libraries' objects. None of those libraries is imported here."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hyperplex import _native
from hyperplex._call import Call
from hyperplex._labels import object_array

Column: TypeAlias = NDArray[Any] | list[Any]

_SAMPLE_ROWS = 50


@dataclass
class Links:
    """The links of one object."""

    ends: NDArray[Any]
    """The labels of each link's two ends, a row for each link."""
    layers: Column | None = None
    """Each link's layer, if there are several."""
    nodes: Sequence[Hashable] = ()
    """Any nodes that the object lists."""
    name: str | None = None


def is_from(library: str, value: object) -> bool:
    """Whether a value's class, or one that it derives from, belongs to a library."""
    return any(kind.__module__.partition(".")[0] == library for kind in type(value).__mro__)


def is_edge_list(value: object) -> bool:
    """Whether a value is a list of links, and not one of layers. A tuple is a link, as its ends may be tuples."""
    if not (isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple) and value[0]):
        return False
    return isinstance(value[0], tuple) or not isinstance(value[0][0], list | tuple | np.ndarray)


def links_of(source: Any, call: Call, is_one_layer: bool) -> Links:
    """The links of a graph, frame, matrix or array."""
    reader = _Reader(call, is_one_layer)
    if is_from("networkx", source) and hasattr(source, "is_multigraph"):
        return reader.networkx(source)
    if is_from("networkx", source) and isinstance(source, Iterable):
        source = list(source)
    if is_from("igraph", source):
        return reader.igraph(source)
    if is_from("pymnet", source):
        return reader.pymnet(source)
    if is_from("scipy", source) and hasattr(source, "tocoo"):
        return _sparse(source)
    if is_from("pandas", source) and hasattr(source, "columns"):
        frame = _with_named_index(source, call.options.get("columns"))
        return reader.table(list(frame.columns), lambda index: _column(frame.iloc[:, index]))
    if is_from("polars", source) and hasattr(source, "to_series"):
        return reader.table(source.columns, lambda index: _column(source.to_series(index)))
    if is_edge_list(source):
        if len({len(row) for row in source}) > 1:
            raise ValueError("the links of a list must all have the same number of items")
        return reader.table(range(len(source[0])), lambda index: [row[index] for row in source])
    if isinstance(source, np.ndarray):
        return reader.array(np.asarray(source))
    raise TypeError(
        f"a {type(source).__name__} is no network; give a path, a NetworkX, igraph or pymnet network, a pandas "
        "or Polars DataFrame, a SciPy sparse matrix, an array of edges, or a list or dict with one for each layer"
    )


@dataclass
class _Reader:
    call: Call
    is_one_layer: bool

    def table(self, headings: Sequence[object], column: Callable[[int], Column]) -> Links:
        """The links in some columns, whose roles follow the rules for a file's header."""
        columns = [column(index) for index in range(len(headings))]
        rows = [headings, *zip(*(values[:_SAMPLE_ROWS] for values in columns), strict=True)]
        text = [[str(cell) for cell in row] for row in rows]
        ends, layers, roles = _native.frame_columns(self.call.job("read"), text, self.is_one_layer)
        if len(headings) > 2:
            self.call.note(f"Read the columns {','.join(text[0])} as {roles}.")
        for index in ends + layers:
            _require_whole(headings[index], columns[index])
        links = Links(_side_by_side(*(columns[index] for index in ends)), columns[layers[0]] if layers else None)
        if len(layers) == 2:
            first, second = (object_array(list(columns[index])) for index in layers)
            within = first == second
            links = Links(links.ends[within], first[within].tolist())
            if not within.all():
                self.call.note(f"Dropped: {np.sum(~within)} links between layers.")
        return links

    def array(self, array: NDArray[Any]) -> Links:
        if array.ndim != 2 or array.shape[0] == array.shape[1] > 5:
            raise ValueError(
                f"an array of edges has a row for each, and so the shape (edges, 2), not {array.shape}; give an "
                "adjacency matrix as a SciPy sparse matrix"
            )
        if array.shape[0] == 2 and array.shape[1] > 5:
            raise ValueError(f"an array of edges has a row for each, not the shape {array.shape}; transpose it")
        if array.shape[1] == 2 and array.dtype.kind in "iu":
            return Links(array)
        return self.table(range(array.shape[1]), lambda index: array[:, index])

    def networkx(self, graph: Any) -> Links:
        edges = list(graph.edges(data=True))
        names = dict.fromkeys(name for *_, attributes in edges for name in attributes)
        attributes = {name: [edge[2].get(name) for edge in edges] for name in names}
        if graph.is_multigraph():
            keys = [key for *_, key in graph.edges(keys=True)]
            are_layers = "layer" not in attributes and all(isinstance(key, str) for key in keys)
            attributes.setdefault("layer" if are_layers and not self.is_one_layer else "key", keys)
        links = self._graph([edge[0] for edge in edges], [edge[1] for edge in edges], attributes, graph)
        links.nodes, links.name = list(graph), graph.name or None
        return links

    def igraph(self, graph: Any) -> Links:
        nodes = graph.vs["name"] if "name" in graph.vs.attributes() else range(graph.vcount())
        if len(set(nodes)) < len(nodes):
            raise ValueError("the graph's vertices must have different names, or no attribute 'name'")
        edges = graph.get_edgelist()
        attributes = {name: graph.es[name] for name in graph.es.attributes()}
        links = self._graph([nodes[a] for a, _ in edges], [nodes[b] for _, b in edges], attributes, graph)
        links.nodes, links.name = nodes, graph["name"] if "name" in graph.attributes() else None
        return links

    def _graph(self, sources: Column, targets: Column, attributes: Mapping[Any, Column], graph: Any) -> Links:
        if graph.is_directed():
            self.call.note("Dropped: the direction of the links.")
        columns = [sources, targets, *attributes.values()]
        return self.table(["source", "target", *attributes], columns.__getitem__)

    def pymnet(self, network: Any) -> Links:
        if hasattr(network, "intranets"):
            rows = [(a, b, layer, layer) for layer, net in network.intranets.items() for a, b, _ in net.edges]
        elif network.aspects > 1:
            rows = [(a, b, tuple(rest[::2]), tuple(rest[1::2])) for a, b, *rest, _ in network.edges]
        else:
            rows = [edge[:-1] for edge in network.edges]
        headings = ["source", "target", "source_layer", "target_layer"][: 4 if network.aspects else 2]
        return _Reader(Call({"quiet": True}), False).table(headings, lambda index: [row[index] for row in rows])


def _with_named_index(frame: Any, columns: str | None) -> Any:
    """A pandas frame in which the named levels of the index are columns, unless roles go by position."""
    if frame.index.equals(frame.columns) and (len(frame) > 5 or frame.index.dtype.kind != "i"):
        raise ValueError(
            "a frame has a row for each link; give an adjacency matrix as a NetworkX graph or a SciPy matrix"
        )
    if type(frame.index).__name__ == "RangeIndex" or (columns and "=" not in columns):
        return frame
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return frame.reset_index(levels) if levels else frame


def _sparse(matrix: Any) -> Links:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"an adjacency matrix must be square, not of shape {matrix.shape}")
    linked = matrix.tocsr() != 0
    entries = (linked + linked.T).tocoo()
    upper = entries.row <= entries.col
    return Links(np.column_stack([entries.row[upper], entries.col[upper]]))


def _column(series: Any) -> Column:
    """A pandas or Polars column, with None for a missing value."""
    missing = np.asarray(series.is_null() if hasattr(series, "is_null") else series.isna())
    if missing.any():
        return [None if gone else value for gone, value in zip(missing, series.to_list(), strict=True)]
    is_numeric = series.dtype.is_numeric() if hasattr(series, "is_null") else series.dtype.kind in "iuf"
    return series.to_numpy() if is_numeric else series.to_list()  # type: ignore[no-any-return]


def _require_whole(heading: object, values: Column) -> None:
    if isinstance(values, np.ndarray) and values.dtype != object:
        missing = np.flatnonzero(np.isnan(values)).tolist() if values.dtype.kind == "f" else []
    else:
        missing = [row for row, value in enumerate(values) if value is None or value != value]
    if missing:
        raise ValueError(f"link {missing[0]} (counted from 0) has no value in {heading!r}; drop it or fill it in")


def as_integers(values: Column) -> Column:
    """Floats as integers if all are whole, as ids become floats in any array that also holds weights."""
    if isinstance(values, np.ndarray) and values.dtype.kind == "f":
        are_whole = np.all((values == np.round(values)) & (np.abs(values) < 2**53))
        return values.astype(np.int64) if are_whole else values
    return values


def _side_by_side(sources: Column, targets: Column) -> NDArray[Any]:
    columns = [as_integers(sources), as_integers(targets)]
    if all(isinstance(column, np.ndarray) and np.can_cast(column.dtype, np.int64) for column in columns):
        return np.column_stack(columns)
    return np.column_stack([object_array(it.tolist() if isinstance(it, np.ndarray) else it) for it in columns])
