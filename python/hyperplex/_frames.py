"""The links in a table of any library. The rules for a file's columns say what its columns mean."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hyperplex import _native
from hyperplex._call import Call
from hyperplex._labels import object_array

Column: TypeAlias = NDArray[Any] | list[Any]
Rows: TypeAlias = slice | NDArray[np.int64]

_SAMPLE_ROWS, _SAMPLE_CELLS = 2000, 100_000


@dataclass
class Frame:
    """A table whose columns are converted only where they are needed."""

    headings: Sequence[Any]
    height: int
    cells: Callable[[int, Rows], Column]
    """Some rows of a column."""
    placeholders: Collection[str] = ()
    """The words that may stand for no name in it."""
    dates: Callable[[int], NDArray[np.datetime64] | None] = lambda _: None
    """A column as dates in UTC, if its type is such."""
    _whole: dict[int, Column] = field(default_factory=dict)

    def column(self, index: int) -> Column:
        if index not in self._whole:
            self._whole[index] = self.cells(index, slice(None))
        return self._whole[index]

    def only(self, rows: NDArray[np.int64]) -> "Frame":
        """The table of some rows."""
        return Frame(self.headings, len(rows), lambda at, some: self.cells(at, rows[some]), self.placeholders)

    @classmethod
    def of_lists(cls, headings: Sequence[Any], columns: Sequence[list[Any]]) -> "Frame":
        def cells(index: int, rows: Rows) -> Column:
            return columns[index][rows] if isinstance(rows, slice) else [columns[index][row] for row in rows]

        return cls(headings, len(columns[0]), cells)


@dataclass
class Links:
    """The links of one object."""

    ends: NDArray[Any]
    """The labels of each link's two ends, a row for each link."""
    layers: Column | None = None
    """Each link's layer, if there are several."""
    weights: NDArray[np.float64] | None = None
    """Each link's weight, or NaN where a table has none."""
    is_directed: bool = False
    nodes: Sequence[Hashable] = ()
    """Any nodes that the object lists."""
    name: str | None = None
    times: NDArray[np.float64] | None = None
    """Each link's time, or NaN."""
    has_dates: bool = False
    """Whether the times are dates, in seconds since 1970."""
    is_graph: bool = False
    """Whether the order of a link's ends means only what is declared."""
    is_two_mode: bool = False
    """Whether the object declares the first and second ends to be different kinds of node."""

    def only(self, rows: NDArray[Any]) -> "Links":
        """The links in some rows, as one layer."""
        weights, times = (None if it is None else it[rows] for it in (self.weights, self.times))
        return replace(self, ends=self.ends[rows], layers=None, weights=weights, times=times, nodes=(), name=None)

    def between(self, second_side: Collection[Hashable]) -> "Links":
        """The links as two-mode ones that end at these nodes, if each has one end among them."""
        if not second_side:
            return self
        is_second = np.array([end in second_side for end in self.ends.ravel().tolist()], bool).reshape(-1, 2)
        if np.any(is_second[:, 0] == is_second[:, 1]):
            return self
        ends = np.where(is_second[:, :1], self.ends[:, ::-1], self.ends)
        return replace(self, ends=ends, is_two_mode=True, is_directed=self.is_directed and not is_second[:, 0].any())


def links_of_frame(frame: Frame, call: Call, *, is_one_layer: bool, is_graph: bool = False) -> Links:
    """The links of a list of them, or of a matrix. The rows of a graph are its edges, with their attributes."""
    width = len(frame.headings)
    # A square table shows by all its rows' names that it is a matrix.
    is_square = 0 <= width - frame.height <= 1
    most = frame.height if is_square else max(min(_SAMPLE_ROWS, _SAMPLE_CELLS // max(width, 1)), 20)
    sampled = _sampled_rows(frame, most) if frame.height > most else slice(None)
    shown = range(10 if is_square and width * width > _SAMPLE_CELLS else width)
    sample = zip(*(frame.cells(index, sampled) for index in shown), strict=True)
    text = [["" if _is_missing(cell) else str(cell) for cell in row] for row in (frame.headings, *sample)]
    roles, matrix = _native.frame_columns(call.job("read"), text, is_one_layer, is_graph)
    if matrix:
        return _matrix(frame, call, *matrix)
    if sum(map(bool, text[0])) > 2:
        call.note(f"Read the columns {','.join(text[0])} as {','.join(roles)}.")

    if len(targets := [index for index, role in enumerate(roles) if role == "v"]) > 1:
        return _layer_of_each(frame, call, roles, targets)
    return _links_of_rows(frame, call, roles, is_graph)


def _layer_of_each(frame: Frame, call: Call, roles: list[str], targets: list[int]) -> Links:
    """The links of a table with several columns of second ends, of which a row need not have each."""
    parts = []
    for target in targets:
        own = ["skip" if role == "v" and index != target else role for index, role in enumerate(roles)]
        rows = np.flatnonzero([not _is_missing(cell) and cell != "" for cell in frame.column(target)])
        parts.append(_links_of_rows(frame.only(rows), call, own, False))
    counts = [len(part.ends) for part in parts]
    weights, times = (
        None if getattr(parts[0], name) is None else np.concatenate([getattr(part, name) for part in parts])
        for name in ("weights", "times")
    )
    layers = np.repeat(object_array([str(frame.headings[target]) for target in targets]), counts)
    ends = np.concatenate([part.ends for part in parts])
    return replace(parts[0], ends=ends, layers=layers, weights=weights, times=times)


def _links_of_rows(frame: Frame, call: Call, roles: list[str], is_graph: bool) -> Links:
    def having(*wanted: str) -> list[int]:
        return [index for word in wanted for index, role in enumerate(roles) if role == word]

    headings = ["" if _is_missing(heading) else str(heading) for heading in frame.headings]
    names = {index: frame.column(index) for index in having("u", "v", "layer")}
    kept = np.ones(frame.height, bool)
    for index, values in names.items():
        kept &= _are_named(values, "layer" if roles[index] == "layer" else "node", headings[index], frame, call)
    if not kept.all():
        call.note(f"Dropped: {np.sum(~kept)} links with a missing value or a placeholder.")
    layers = [names[index] for index in having("layer")]
    if len(layers) == 2:
        between = kept & (_as_array(layers[0]) != _as_array(layers[1]))
        if between.any() and between.sum() == kept.sum():
            raise ValueError("all its links run between layers, and only links within a layer are read")
        if between.any():
            call.note(f"Dropped: {between.sum()} links between layers.")
        kept &= ~between
    rows = slice(None) if kept.all() else kept
    names = {index: values if kept.all() else _as_array(values)[kept].tolist() for index, values in names.items()}
    links = Links(_side_by_side(*(names[index] for index in having("u", "v"))), is_graph=is_graph)
    for index in having("layer")[:1]:
        links.layers = names[index]
    for index in having("w"):
        links.weights = _weights(frame, index, 1 if is_graph else np.nan)[rows]
    for index in having("sign"):
        sizes = np.ones(len(links.ends)) if links.weights is None else links.weights
        is_negative = np.array([sign in ("-", "\N{MINUS SIGN}") for sign in frame.column(index)], bool)[rows]
        links.weights = np.where(is_negative, -np.abs(np.where(np.isnan(sizes), 1, sizes)), sizes)
    for index in having("time"):
        times, links.has_dates = _times(frame, index, call)
        links.times = times[rows]
    if own := having("links"):
        cells = np.stack([_weights(frame, index, 0)[rows] for index in own])
        layer, row = np.nonzero(cells)
        layer_names = object_array([headings[index] for index in own])
        return replace(links.only(row), layers=layer_names[layer], weights=cells[layer, row])
    return links


def _sampled_rows(frame: Frame, count: int) -> Rows:
    """About so many rows from all over a table. As in a file's sample, those that start alike stay together."""
    step = -(-frame.height // count)
    rows = np.empty(0, np.int64)
    if len(frame.headings) > 2:
        first = int(frame.headings[0] == "")
        a, b = frame.column(first), frame.column(first + 1)
        if all(isinstance(it, np.ndarray) and it.dtype.kind in "iuf" for it in (a, b)):
            rows = np.flatnonzero(np.modf(np.abs(a) * 2**0.5 + np.abs(b) * 3**0.5)[0] < 1 / step)
        elif isinstance(a[0], Hashable) and isinstance(b[0], Hashable):
            starts = set(zip(a[::step], b[::step], strict=True))
            rows = np.flatnonzero(np.fromiter(map(starts.__contains__, zip(a, b, strict=True)), bool))
    return rows if count // 4 < len(rows) < 50 * count else slice(None, None, step)


def _matrix(frame: Frame, call: Call, names: list[str], has_labels: bool, is_two_mode: bool) -> Links:
    first = int(has_labels)
    columns = list(frame.headings[first:])
    rows = _as_array(as_integers(frame.column(0))).tolist() if has_labels else columns
    if is_two_mode:
        rows = [f"u{row}" for row in (rows if has_labels else range(frame.height))]
        columns = [f"v{column}" for column in columns]
    else:
        # A frame from a file has numbers in its index, and the same as text in its headings.
        by_name = {str(row): row for row in rows}
        columns = [by_name.get(name, column) for name, column in zip(names, columns, strict=True)]
    call.note(f"Read a matrix of {len(rows)} rows and {len(columns)} columns.")
    cells = np.stack([_weights(frame, index, 0) for index in range(first, len(frame.headings))])
    # So pandas calls the totals of a table.
    frame = replace(frame, placeholders=frame.placeholders and {*frame.placeholders, "All"})
    are_nodes = (_are_named(labels, "node", "the index", frame, call) for labels in (columns, rows))
    column, row = np.nonzero((cells != 0) & np.outer(*are_nodes))
    ends = _side_by_side(*(_narrow(labels)[at] for labels, at in ((rows, row), (columns, column))))
    return Links(
        ends, weights=cells[column, row], is_two_mode=set(rows).isdisjoint(set(columns) - {*frame.placeholders})
    )


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float | np.floating) and bool(np.isnan(value)))


def _are_named(values: Column, kind: str, heading: str, frame: Frame, call: Call) -> NDArray[np.bool_]:
    """Which rows have a node or layer. A missing one or a placeholder is refused, unless the options say what to do."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "iufb":
        named, doubtful = values == values, set()
    else:
        distinct = set(values)
        doubtful = distinct.intersection(frame.placeholders)
        named = np.ones(len(values), bool)
        if any(map(_is_missing, distinct)):
            named = np.array([not _is_missing(value) for value in values])
    if not named.all() and call.options.get("placeholders") != "drop":
        raise ValueError(
            f"link {np.argmin(named)} (counted from 0) has no value in {heading!r}; fill it in, or leave out such "
            'links with `placeholders="drop"`'
        )
    if doubtful and not _native.keeps_placeholder(call.job("read"), kind, min(doubtful)):
        named &= np.array([value not in doubtful for value in values])
    return np.asarray(named)


def _weights(frame: Frame, index: int, if_missing: float) -> NDArray[np.float64]:
    try:
        weights = np.array(frame.cells(index, slice(None)), np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"the weights in {frame.headings[index]!r} are not all numbers; mend them, or say what the columns hold "
            "with `columns`"
        ) from error
    weights[np.isnan(weights)] = if_missing
    return weights


def _times(frame: Frame, index: int, call: Call) -> tuple[NDArray[np.float64], bool]:
    """A column's times, and whether they are dates."""
    if (dates := frame.dates(index)) is not None:
        return (dates - np.datetime64(0, "s")) / np.timedelta64(1, "s"), True
    values = frame.column(index)
    if isinstance(values, np.ndarray) and values.dtype.kind in "iuf":
        return np.array(values, np.float64), False
    return _native.read_times(call.job("read"), ["" if _is_missing(value) else str(value) for value in values])


def _as_array(values: Column) -> NDArray[Any]:
    return values if isinstance(values, np.ndarray) else object_array(values)


def _narrow(labels: list[Any]) -> NDArray[Any]:
    """Labels as an array of integers if they are such."""
    return np.array(labels) if all(type(label) is int for label in labels) else object_array(labels)


def as_integers(values: Column) -> Column:
    """Floats as integers if all are whole, as ids become floats in any array that also holds weights or gaps."""
    if isinstance(values, list) and values and all(type(value) is float for value in values):
        values = np.array(values)
    if not (isinstance(values, np.ndarray) and values.dtype.kind == "f" and np.all(values == np.round(values))):
        return values
    if np.any(np.abs(values) >= 2 ** (np.finfo(values.dtype).nmant + 1)):
        raise ValueError(
            "some ids are long numbers that were rounded to floats, so they may have merged; keep them whole"
        )
    return values.astype(np.int64)


def _side_by_side(sources: Column, targets: Column) -> NDArray[Any]:
    columns = [as_integers(sources), as_integers(targets)]
    if all(isinstance(column, np.ndarray) and np.can_cast(column.dtype, np.int64) for column in columns):
        return np.column_stack(columns)
    return np.column_stack([object_array(it.tolist() if isinstance(it, np.ndarray) else it) for it in columns])
