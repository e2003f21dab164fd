"""Results that are tables, and what all results share."""

from __future__ import annotations

import html
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from hyperplex import _native, _plots
from hyperplex._call import Call
from hyperplex._labels import Labels, object_array
from hyperplex._optional import optional
from hyperplex.options import Formats, StrPath

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from matplotlib.axes import Axes
__all__ = ["Table", "Tables"]

Scalar = TypeVar("Scalar", bound=np.generic)

_FLAG_COLUMNS = {"arrives", "highlighted", "in_largest"}
_ROWS_SHOWN = 12


class Result:
    """Anything that hyperplex returns. It pickles, and shows itself in a terminal and in a notebook."""

    def _title(self) -> str:
        return type(self).__name__

    def _overview(self) -> Table | None:
        return None

    def _remarks(self) -> Sequence[str]:
        return ()

    def __getstate__(self) -> dict[str, Any]:
        cached = {name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property)}
        return {name: value for name, value in vars(self).items() if name not in cached}

    def __repr__(self) -> str:
        rows = [] if (table := self._overview()) is None else table._shown_rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join([self._title(), *lines, *self._remarks()])

    def _repr_html_(self) -> str:
        def tags(tag: str, texts: Sequence[str]) -> str:
            return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)

        rows = [] if (table := self._overview()) is None else table._shown_rows()
        body = "".join(f"<tr>{tags('td' if number else 'th', row)}</tr>" for number, row in enumerate(rows))
        # The classes keep a notebook from reading names between dollar signs as formulas.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore">{tags("strong", [self._title()])}'
            f"<table>{body}</table>{tags('p', self._remarks())}</div>"
        )


class Table(Result):
    """Named columns of equal length. `table["name"]` is a NumPy array, with NaN for a missing number.

    Examples
    --------
    >>> import hyperplex
    >>> table = hyperplex.generate("gmm", nodes=200).summary
    >>> table.columns
    ['layer', 'nodes', 'edges', 'mean_degree', 'beta', 'mu']
    >>> table["nodes"]
    array([200, 200])
    """

    _plotted: ClassVar[tuple[str | None, str] | None] = None
    """The columns that `plot` draws by default. With no x, it is the row's number."""

    def __init__(self, handle: _native.Table, labels: Labels | None = None) -> None:
        self._handle = handle
        self._labels = labels

    @property
    def columns(self) -> list[str]:
        """The columns' names."""
        return self._handle.headings()

    @cached_property
    def _arrays(self) -> dict[str, NDArray[Any]]:
        return {}

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._arrays:
            if self._labels and name in _native.NODE_COLUMNS and (names := self._handle.names(name)):
                array = self._labels.decode(names)
            else:
                values = self._handle.column(name)
                array = object_array(values) if isinstance(values, list) else values
                if name in _FLAG_COLUMNS:
                    array = array == "true"
            # A change would not reach `save`.
            array.flags.writeable = False
            self._arrays[name] = array
        return self._arrays[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __len__(self) -> int:
        return len(self._handle)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self._handle.equals(other._handle)

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """The columns by name."""
        return {name: self[name] for name in self.columns}

    def to_pandas(self) -> pd.DataFrame:
        """The table as a pandas frame."""
        return optional("pandas").DataFrame(self.to_dict())

    def to_polars(self) -> pl.DataFrame:
        """The table as a Polars frame."""
        polars = optional("polars")

        def series(name: str, values: NDArray[Any]) -> object:
            if values.dtype != object:
                return polars.Series(name, values, nan_to_null=True)
            is_mixed = len({type(value) for value in values if value is not None}) > 1
            return polars.Series(name, values.tolist(), polars.Object if is_mixed else None)

        return polars.DataFrame([series(*column) for column in self.to_dict().items()])

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes `.tsv`, `.csv` or `.json`. `force` replaces any file."""
        self._handle.save(Call().job(), path, force)

    def plot(self, ax: Axes | None = None, *, x: str | None = None, y: str | None = None, **style: Any) -> Axes:
        """Draws column `y` against column `x`, with any intervals and null beside it. `style` goes to Matplotlib."""
        numeric = [name for name in self.columns if self[name].dtype != object]
        if not (numeric or y):
            raise ValueError(f"choose the columns x and y to draw from {self.columns}")
        usual = self._plotted or (None, None, *numeric[:2])[-2:]
        columns = {"row": np.arange(len(self)), **self.to_dict()}
        return _plots.curve(ax, columns, x or usual[0] or "row", y or str(usual[1]), style)

    def _title(self) -> str:
        return f"{type(self).__name__} of {len(self)} row{'' if len(self) == 1 else 's'}"

    def _overview(self) -> Table:
        return self

    def _shown_rows(self) -> list[list[str]]:
        """The headings, and the first and last rows as text."""
        count, half = len(self), _ROWS_SHOWN // 2
        rows = range(count) if count <= _ROWS_SHOWN else [*range(half), None, *range(count - half, count)]
        columns = self.to_dict().values()
        return [self.columns, *(["…" if row is None else _shown(it[row]) for it in columns] for row in rows)]


def _shown(value: object) -> str:
    if value is None or value != value:
        return "-"
    text = f"{value:.4g}" if isinstance(value, float) else str(value)
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)


class Column(Generic[Scalar]):
    """A column of a table, as an attribute."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, table: Table | None, owner: type) -> NDArray[Scalar]:
        return self if table is None else table[self._name]  # type: ignore[return-value]


class Tables(Result, Mapping[str, Table]):
    """Tables by name, such as the panels of a paper's figures."""

    def __init__(self, outcome: _native.Outcome) -> None:
        self._outcome = outcome

    @cached_property
    def _tables(self) -> dict[str, Table]:
        return {name: Table(handle) for name, handle in self._outcome.more_tables()}

    def __getitem__(self, name: str) -> Table:
        return self._tables[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def save(self, folder: StrPath, *, figures: Formats = None, force: bool = False) -> None:
        """Writes the folder that the command writes, with its figures in these formats; by default SVG."""
        self._outcome.save(Call().job(figures=figures), folder, force)

    def _remarks(self) -> Sequence[str]:
        return [f"Tables: {', '.join(self)}"]
