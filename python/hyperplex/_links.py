"""The links of other libraries' objects. None of those libraries is imported here."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperplex._call import Call
from hyperplex._frames import Column, Frame, Links, links_of_frame
from hyperplex._native import PLACEHOLDERS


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
        return _sparse(source, call)
    if is_from("pandas", source) and hasattr(source, "to_frame") and getattr(source, "index", source).nlevels > 1:
        source = source.to_frame()
    if is_from("pandas", source) and hasattr(source, "columns"):
        return reader.table(_pandas_frame(source, call.columns))
    if is_from("polars", source) and hasattr(source, "to_series"):
        return reader.table(_polars_frame(source))
    if is_edge_list(source):
        return reader.edge_list(source)
    if isinstance(source, np.ndarray):
        return reader.array(np.asarray(source))
    raise TypeError(
        f"a {type(source).__name__} is no network; give a path, a NetworkX, igraph or pymnet network, a pandas "
        "or Polars DataFrame, a matrix, an array of edges, or a list or dict with one for each layer"
    )


@dataclass
class _Reader:
    call: Call
    is_one_layer: bool

    def table(self, frame: Frame) -> Links:
        return links_of_frame(frame, self.call, is_one_layer=self.is_one_layer)

    def edge_list(self, rows: Sequence[Sequence[Any]]) -> Links:
        if len({len(row) for row in rows}) > 1:
            raise ValueError("the links of a list must all have the same number of items")
        if len(rows[0]) == 3 and isinstance(rows[0][2], Mapping):
            return self._graph(rows, _attributes(rows))
        places = range(len(rows[0]))
        return self.table(Frame.of_lists(places, [[row[at] for row in rows] for at in places]))

    def array(self, array: NDArray[Any]) -> Links:
        if array.ndim != 2:
            raise ValueError(f"an array is a matrix or has a row for each edge, but this has the shape {array.shape}")
        if self.call.columns != "matrix":
            if array.shape[0] == 2 and array.shape[1] > 5:
                raise ValueError(f"an array of edges has a row for each, not the shape {array.shape}; transpose it")
            if array.shape[1] == 2 and array.dtype.kind in "iu":
                return Links(array)
        return self.table(Frame(range(array.shape[1]), len(array), lambda at, rows: array[rows, at]))

    def networkx(self, graph: Any) -> Links:
        edges = list(graph.edges(data=True))
        attributes = _attributes(edges)
        if graph.is_multigraph():
            keys = [key for *_, key in graph.edges(keys=True)]
            are_layers = "layer" not in attributes and all(isinstance(key, str) for key in keys)
            attributes.setdefault("layer" if are_layers and not self.is_one_layer else "key", keys)
        links = self._graph(edges, attributes)
        links = replace(links, nodes=list(graph), name=graph.name or None, is_directed=graph.is_directed())
        return links.between({node for node, side in graph.nodes(data="bipartite") if side == 1})

    def igraph(self, graph: Any) -> Links:
        nodes = self._igraph_nodes(graph)
        attributes = {name: graph.es[name] for name in graph.es.attributes()}
        links = self._graph([(nodes[a], nodes[b]) for a, b in graph.get_edgelist()], attributes)
        name = graph["name"] if "name" in graph.attributes() else None
        sides = next((graph.vs[key] for key in ("bipartite", "type") if key in graph.vs.attributes()), ())
        links = replace(links, nodes=nodes, name=name, is_directed=graph.is_directed())
        return links.between({node for node, side in zip(nodes, sides, strict=False) if side == 1})

    def _igraph_nodes(self, graph: Any) -> Sequence[Hashable]:
        """The vertices' names, which igraph keeps under another attribute for each source of graphs."""
        known = {key: graph.vs[key] for key in ("name", "_nx_name", "id", "label") if key in graph.vs.attributes()}
        # The ids of GML, and those that igraph writes to GraphML, are mere positions.
        if "label" in known and all(
            isinstance(id, float) or re.fullmatch(r"n\d+", str(id)) for id in known.get("id", ())
        ):
            known.pop("id", None)
        for key, nodes in known.items():
            if len(set(nodes) - {None, ""}) == len(nodes):
                are_whole = all(isinstance(node, float) and node.is_integer() for node in nodes)
                if key != "name":
                    self.call.note(f"Named the vertices by their attribute {key!r}.")
                return [int(node) for node in nodes] if are_whole else list(nodes)
            if key == "name" or self.is_one_layer:
                raise ValueError(
                    f"the vertices are matched by their attribute {key!r}, but some values repeat or are missing; give "
                    "each its own 'name', or delete the attribute to match them by position"
                )
        return range(graph.vcount())

    def _graph(self, edges: Sequence[Sequence[Any]], attributes: Mapping[Any, list[Any]]) -> Links:
        ends = [[edge[at] for edge in edges] for at in (0, 1)]
        frame = Frame.of_lists(["source", "target", *attributes], [*ends, *attributes.values()])
        return links_of_frame(frame, self.call, is_one_layer=self.is_one_layer, is_graph=True)

    def pymnet(self, network: Any) -> Links:
        if hasattr(network, "intranets"):
            rows = [(a, b, layer, layer, w) for layer, net in network.intranets.items() for a, b, w in net.edges]
        elif network.aspects > 1:
            rows = [(a, b, tuple(rest[::2]), tuple(rest[1::2]), w) for a, b, *rest, w in network.edges]
        else:
            rows = list(network.edges)
        names = ["source_layer", "target_layer", "weight"] if network.aspects else ["weight"]
        attributes = {name: [row[at] for row in rows] for at, name in enumerate(names, 2)}
        links = _Reader(Call({"quiet": True}), False)._graph(rows, attributes)
        return replace(links, is_directed=network.directed)


def _attributes(edges: Sequence[Sequence[Any]]) -> dict[Any, list[Any]]:
    """A column for each key of the dictionaries that end some edges."""
    names = dict.fromkeys(name for *_, attributes in edges for name in attributes)
    return {name: [edge[2].get(name) for edge in edges] for name in names}


def _pandas_frame(frame: Any, columns: str | None) -> Frame:
    """A frame whose index comes first, as in a file of it, unless it only counts the rows or is given no role."""
    index, headings = frame.index, list(frame.columns)
    has_role = not columns or "=" in columns or columns == "matrix" or columns.count(",") >= len(headings)
    if type(index).__name__ != "RangeIndex" and has_role:
        # The index of a pivot table is named for a role that its columns share.
        is_bare = index.nlevels == 1 and (
            index.name is None or frame.columns.name is not None or index.name in headings
        )
        frame = frame.reset_index(allow_duplicates=True)
        headings = ["", *headings] if is_bare else list(frame.columns)

    def dates(at: int) -> NDArray[np.datetime64] | None:
        column = frame.iloc[:, at]
        return column.to_numpy("datetime64[us]") if column.dtype.kind == "M" else None

    return Frame(headings, len(frame), lambda at, rows: _column(frame.iloc[rows, at]), PLACEHOLDERS, dates)


def _polars_frame(frame: Any) -> Frame:
    def dates(at: int) -> NDArray[np.datetime64] | None:
        column = frame.to_series(at)
        return column.to_numpy() if str(column.dtype).startswith("Date") else None

    return Frame(frame.columns, len(frame), lambda at, rows: _column(frame.to_series(at)[rows]), PLACEHOLDERS, dates)


def _sparse(matrix: Any, call: Call) -> Links:
    if len(matrix.shape) != 2:
        raise ValueError(f"a matrix has two dimensions, not the shape {matrix.shape}")
    entries = matrix.tocsr().tocoo()
    if matrix.shape[0] != matrix.shape[1] and not call.options.get("two_mode") and not call.options.get("project"):
        raise ValueError(
            f"an adjacency matrix must be square, not of shape {matrix.shape}; if its rows and columns are different "
            "kinds of node, add `two_mode=True`"
        )
    return Links(np.column_stack([entries.row, entries.col]), weights=np.nan_to_num(entries.data.astype(np.float64)))


def _column(series: Any) -> Column:
    """A pandas or Polars column, with None for a missing value."""
    is_polars = hasattr(series, "is_null")
    missing = np.asarray(series.is_null() if is_polars else series.isna())
    if missing.any():
        return [None if gone else value for gone, value in zip(missing, series.to_list(), strict=True)]
    # NumPy has no integers of 128 bits.
    is_numeric = (
        series.dtype.is_numeric() and "128" not in str(series.dtype) if is_polars else series.dtype.kind in "iuf"
    )
    return series.to_numpy() if is_numeric else series.to_list()  # type: ignore[no-any-return]


def node_attributes(source: Any) -> dict[Any, dict[Hashable, Any]]:
    """Each attribute of the nodes of a graph, or of a list or dict of graphs, as its values by node."""
    parts = source.values() if isinstance(source, dict) else source if isinstance(source, list | tuple) else [source]
    columns: dict[Any, dict[Hashable, Any]] = {}
    for graph in () if is_edge_list(source) or is_from("scipy", source) else parts:
        rows: Iterable[tuple[Hashable, Mapping[Any, Any]]] = ()
        if is_from("networkx", graph) and hasattr(graph, "is_multigraph"):
            rows = graph.nodes(data=True)
        elif is_from("igraph", graph) and graph.vs.attributes():
            nodes = _Reader(Call({"quiet": True}), False)._igraph_nodes(graph)
            rows = zip(nodes, (vertex.attributes() for vertex in graph.vs), strict=True)
        for node, attributes in rows:
            for name, value in attributes.items():
                columns.setdefault(name, {})[node] = value
    return columns
