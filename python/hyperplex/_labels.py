"""Between the user's node labels and the library's names, which are text."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperplex._native import Names

_INT64 = range(-(2**63), 2**63)


def object_array(values: Sequence[object]) -> NDArray[np.object_]:
    """An array of one dimension, even if the values are tuples."""
    return np.fromiter(values, dtype=object, count=len(values))


def index_of(values: Any) -> Any:
    """The keys of a dict or the index of a pandas Series; None for anything that goes by position."""
    if isinstance(values, Mapping):
        return list(values)
    return values.index if hasattr(values, "iloc") else None


def in_order_of(nodes: Any, name: str, values: Any) -> Any:
    """The values of a dict or Series for these nodes. A Series whose index only counts its rows goes by position."""
    index = index_of(values)
    if index is None:
        return values
    only_counts = type(index).__name__ == "RangeIndex" and (index.start, index.step) == (0, 1)
    if only_counts and len(index) == len(nodes):
        return values.to_numpy()
    by_node = dict(values.items())
    if len(by_node) < len(index):
        raise ValueError(f"{name} has several values for some nodes; keep one for each")
    if missing := [node for node in nodes if node not in by_node]:
        raise ValueError(
            f"{name} is matched by node, but has no value for {len(missing)} nodes, such as {missing[0]!r}"
        )
    return [by_node[node] for node in nodes]


@dataclass(frozen=True, eq=False)
class Labels:
    """How the names of one input turn back into its labels."""

    are_integers: bool = False
    by_name: dict[str, Hashable] | None = None
    """The labels, unless all are integers or all are strings."""

    @classmethod
    def of(cls, labels: Any) -> tuple["Labels", Names]:
        """The way back to some labels, and their names."""
        if isinstance(labels, np.ndarray) and np.can_cast(labels.dtype, np.int64) and labels.dtype != bool:
            return cls(are_integers=True), Names.of_integers(labels.astype(np.int64, copy=False))
        labels = labels.tolist() if hasattr(labels, "tolist") else list(labels)
        kinds = set(map(type, labels))
        if all(issubclass(kind, str) for kind in kinds):
            return cls(), Names.of_text(labels)
        are_integers = all(kind is int or issubclass(kind, np.integer) for kind in kinds)
        if are_integers and int(min(labels)) in _INT64 and int(max(labels)) in _INT64:
            return cls.of(np.array(labels, dtype=np.int64))
        names = [str(label) for label in labels]
        # Where `str` does not tell the labels apart, or not alike in each run, their positions must.
        if len(set(names)) < len(set(labels)) or any(" at 0x" in name for name in names):
            numbers = {label: f"node{number}" for number, label in enumerate(dict.fromkeys(labels))}
            names = [numbers[label] for label in labels]
        return cls(False, dict(zip(names, labels, strict=True))), Names.of_text(names)

    @classmethod
    def of_file(cls, names: Names) -> "Labels":
        """A file's nodes are integers if all of them are spelt as such."""
        return cls(are_integers=names.integers() is not None)

    def decode(self, names: Names) -> NDArray[Any]:
        """The labels of some names, as a read-only array."""
        labels: NDArray[Any] | None = names.integers() if self.are_integers else None
        if labels is None:
            known = self.by_name
            labels = object_array([known.get(name, name) for name in names.text()] if known else names.text())
        labels.flags.writeable = False
        return labels

    def encode(self, labels: Iterable[Hashable]) -> list[str]:
        """The names of some labels. One that is not of this input gets a name that no node has."""
        if not self.by_name:
            return [str(label) for label in labels]
        names = {label: name for name, label in self.by_name.items()}
        return [names[label] if label in names else str(label) for label in labels]
