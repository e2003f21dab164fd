"""Annotations of nodes, on their way to the library and back."""

import csv
import io
import os
import re
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hyperplex import _native
from hyperplex._labels import Labels, object_array

Cells: TypeAlias = list[tuple[str, list[tuple[str, str]]]]
"""Headings, each with cells and the names of their nodes."""

_COORDINATE = re.compile(r"(theta|pos\d+|radius|kappa)(_.+)?")


def _text(value: Any) -> str:
    """A value as a cell of a file would hold it."""
    if isinstance(value, Mapping):
        return ""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return "|".join(map(_text, value))
    return "" if value is None or type(value).__name__ in ("NAType", "NaTType") else str(value)


def cells_of(columns: Mapping[Any, Any], labels: Labels) -> Cells:
    """The cells of a dict that has a dict or Series of values by node under each heading."""
    cells = []
    for heading, values in columns.items():
        if not hasattr(values, "items"):
            raise TypeError(f"annotations[{heading!r}] must be a dict or Series of values by node")
        pairs = list(values.items())
        names = labels.encode(node for node, _ in pairs)
        cells.append((str(heading), [(name, _text(value)) for name, (_, value) in zip(names, pairs, strict=True)]))
    return cells


def own_cells(attributes: Mapping[Any, Mapping[Hashable, Any]], labels: Labels) -> Cells:
    """The cells of a graph's node attributes, without the coordinates that `to_networkx` gave it."""
    return cells_of({name: it for name, it in attributes.items() if not _COORDINATE.fullmatch(str(name))}, labels)


def given(annotations: Any, labels: Labels) -> "os.PathLike[str] | str | bytes | Cells":
    """A path as it is, a frame as the table that a file of it would be, and a Series or a dict of columns as cells."""
    if isinstance(annotations, str | os.PathLike):
        return annotations
    if isinstance(annotations, Mapping):
        return cells_of(annotations, labels)
    if hasattr(annotations, "to_frame") and hasattr(annotations, "items"):
        return cells_of({"value" if annotations.name is None else annotations.name: annotations}, labels)
    if hasattr(annotations, "iloc"):
        headings = [annotations.index.name or "", *annotations.columns]
        columns = [annotations.index, *(column for _, column in annotations.items())]
    elif hasattr(annotations, "get_columns"):
        headings, columns = annotations.columns, [column.to_list() for column in annotations.get_columns()]
    else:
        raise TypeError(f"annotations must be a path, a frame, a Series or a dict of columns, not {annotations!r:.60}")
    # Nodes that are tuples must not be taken for several values.
    nodes = headings.index("node") if "node" in headings else 0
    columns = [labels.encode(it) if at == nodes and labels.by_name else map(_text, it) for at, it in enumerate(columns)]
    table = io.StringIO()
    writer = csv.writer(table, delimiter="\t", quoting=csv.QUOTE_ALL)
    writer.writerows([headings, *zip(*columns, strict=True)])
    return table.getvalue().encode()


def arrays_of(handle: _native.Network | _native.Map, count: int) -> dict[str, NDArray[Any]]:
    """An array for any labels and for each column. Where a node may have several values, each has a tuple."""
    arrays: dict[str, NDArray[Any]] = {}
    if labels := handle.labels():
        arrays["label"] = object_array(labels.text())
    for name, kind, values, nodes, indices in handle.annotations():
        array: NDArray[Any]
        if kind != "categories":
            array = np.full(count, np.nan)
            array[nodes] = np.array(values, float)[indices]
            is_whole = np.all((array == np.round(array)) & (np.abs(array) < 2**53))
            array = array.astype(np.int64) if is_whole else array
        elif len(set(nodes)) == len(nodes):
            array = np.full(count, None, object)
            array[nodes] = object_array(values)[indices]
        else:
            lists: list[list[str]] = [[] for _ in range(count)]
            for node, index in zip(nodes, indices, strict=True):
                lists[node].append(values[index])
            array = object_array([tuple(own) for own in lists])
        arrays[f"{name}_given" if name in arrays else name] = array
    return arrays


def beside(own: Mapping[str, NDArray[Any]], annotations: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """A result's columns, and then the annotations. One whose heading is taken gets the ending `_given`."""
    others = {name: it for name, it in annotations.items() if name != "label" or name not in own}
    return {**own, **{f"{name}_given" if name in own else name: it for name, it in others.items()}}
