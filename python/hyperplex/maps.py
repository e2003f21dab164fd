"""A layer's hyperbolic map."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperplex import _native, _plots
from hyperplex._annotations import arrays_of, beside
from hyperplex._call import Call
from hyperplex._labels import Labels, in_order_of, index_of, object_array
from hyperplex._optional import optional
from hyperplex.options import StrPath
from hyperplex.tables import Result, Table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
__all__ = ["Map"]


class Map(Result):
    """Each node's angle, or position on a sphere, and any radius and hidden degree. The arrays are read-only.

    Parameters
    ----------
    theta
        The angles, in radians. `Map.on_sphere` takes positions instead.
    nodes
        The node of each angle. By default they are the keys of `theta` if it is a dict or Series, and else 0, 1, ….
    radius, kappa, beta, mu
        The rest of the map. `fit` and `sample` need `kappa`, `beta` and `mu`.

    Examples
    --------
    >>> import hyperplex
    >>> map = hyperplex.Map([3.0, 0.5], nodes=["b", "a"])
    >>> map.nodes.tolist(), map.theta.tolist()
    (['a', 'b'], [0.5, 3.0])
    """

    def __init__(
        self,
        theta: ArrayLike,
        nodes: Any = None,
        *,
        radius: ArrayLike | None = None,
        kappa: ArrayLike | None = None,
        beta: float | None = None,
        mu: float | None = None,
    ) -> None:
        nodes = index_of(theta) if nodes is None else nodes
        nodes = np.arange(np.size(theta)) if nodes is None else nodes
        self._fill(1, _by_node(nodes, "theta", theta), nodes, radius, kappa, beta, mu)

    @classmethod
    def on_sphere(
        cls,
        positions: ArrayLike,
        nodes: Any = None,
        *,
        radius: ArrayLike | None = None,
        kappa: ArrayLike | None = None,
        beta: float | None = None,
        mu: float | None = None,
    ) -> Map:
        """The map on the sphere of dimension D, from a row of D + 1 coordinates for each node.

        Only a row's direction counts. By default the nodes are the index of a DataFrame, and else 0, 1, ….

        Examples
        --------
        >>> import hyperplex
        >>> map = hyperplex.Map.on_sphere([[2, 0, 0], [0, 3, 4]], ["a", "b"])
        >>> map.dimension, map.positions.tolist()
        (2, [[1.0, 0.0, 0.0], [0.0, 0.6, 0.8]])
        """
        rows = np.asarray(positions, dtype=np.float64)
        if rows.ndim != 2 or rows.shape[1] < 2:
            raise ValueError(f"positions must have D + 1 coordinates for each node, not the shape {rows.shape}")
        if nodes is None:
            nodes = cast("Any", positions).index if hasattr(positions, "iloc") else np.arange(len(rows))
        dimension, map = rows.shape[1] - 1, cls.__new__(cls)
        if not np.all(np.isfinite(rows).all(axis=1) & rows.any(axis=1)):
            raise ValueError("each position must have finite coordinates that are not all 0")
        values = np.arctan2(rows[:, 1], rows[:, 0]) if dimension == 1 else rows.ravel()
        map._fill(dimension, values, nodes, radius, kappa, beta, mu)
        return map

    def _fill(
        self,
        dimension: int,
        positions: NDArray[np.float64],
        nodes: Any,
        radius: ArrayLike | None,
        kappa: ArrayLike | None,
        beta: float | None,
        mu: float | None,
    ) -> None:
        if (beta is None) != (mu is None):
            raise ValueError("give both beta and mu, or neither")
        self._labels, names = Labels.of(nodes)
        self._handle = _native.Map.of_arrays(
            Call().job(),
            names,
            dimension,
            positions,
            None if radius is None else _by_node(nodes, "radius", radius),
            None if kappa is None else _by_node(nodes, "kappa", kappa),
            None if beta is None or mu is None else (beta, mu),
        )

    @classmethod
    def _wrap(cls, handle: _native.Map, labels: Labels) -> Map:
        map = cls.__new__(cls)
        map._handle, map._labels = handle, labels
        return map

    @classmethod
    def _of_hidden_degrees(cls, kappa: Any, call: Call) -> Map:
        nodes = index_of(kappa)
        values = _floats("kappa", list(kappa.values()) if isinstance(kappa, dict) else kappa)
        labels, names = Labels.of(np.arange(len(values)) if nodes is None else nodes)
        return cls._wrap(_native.Map.of_hidden_degrees(call.job(), names, values, 0), labels)

    def _named_as(self, labels: Labels) -> _native.Map:
        """The handle, with the names that another input gives to the same labels."""
        if labels is self._labels or not labels.by_name:
            return self._handle
        names = _native.Names.of_text(labels.encode(self.nodes))
        positions = self.theta if self.dimension == 1 else self.positions.ravel()
        model = self._handle.model()
        return _native.Map.of_arrays(Call().job(), names, self.dimension, positions, self.radius, self.kappa, model)

    @cached_property
    def nodes(self) -> NDArray[Any]:
        """The nodes' labels, in the order of the other arrays."""
        return self._labels.decode(self._handle.names())

    @property
    def dimension(self) -> int:
        """The dimension D of the sphere that the nodes lie on, which is 1 for the circle."""
        return self._handle.dimension()

    @property
    def theta(self) -> NDArray[np.float64]:
        """Each node's angle, in [0, 2π). A map on a sphere has none."""
        if (theta := self._handle.theta()) is None:
            raise ValueError(f"a map of dimension {self.dimension} has no angles; use its positions")
        return theta

    @cached_property
    def positions(self) -> NDArray[np.float64]:
        """A row for each node with its unit vector of D + 1 coordinates, which on the circle is (cos θ, sin θ)."""
        positions = self._handle.positions().reshape(-1, self.dimension + 1)
        positions.flags.writeable = False
        return positions

    @cached_property
    def radius(self) -> NDArray[np.float64] | None:
        """Each node's hyperbolic radius."""
        if (radius := self._handle.radius()) is not None:
            radius.flags.writeable = False
        return radius

    @property
    def kappa(self) -> NDArray[np.float64] | None:
        """Each node's hidden degree."""
        return self._handle.kappa()

    @property
    def beta(self) -> float | None:
        """The geometric coupling β."""
        return model[0] if (model := self._handle.model()) else None

    @property
    def mu(self) -> float | None:
        """The density μ."""
        return model[1] if (model := self._handle.model()) else None

    @cached_property
    def annotations(self) -> dict[str, NDArray[Any]]:
        """Any labels and annotations of the network that the map is of, as for `Multiplex.annotations`."""
        return arrays_of(self._handle, len(self))

    def distance(self, pairs: Any, targets: Any = None) -> NDArray[np.float64]:
        """The hyperbolic distance of each pair of nodes. It needs the radii, or `kappa`, `beta` and `mu`.

        Give an array or list with a row for each pair, or the pairs' first and second nodes as two arrays.

        Examples
        --------
        >>> import hyperplex, math
        >>> map = hyperplex.Map([0, math.pi], ["a", "b"], radius=[1, 2])
        >>> map.distance([("a", "b"), ("a", "a")]).round(6).tolist()
        [3.0, 0.0]
        """
        return self._handle.distances(Call().job(), self._rows(pairs, targets))

    def probability(self, pairs: Any, targets: Any = None) -> NDArray[np.float64]:
        """The model's probability of a link for each pair, given as for `distance`. It needs a full map."""
        return self._handle.probabilities(Call().job(), self._rows(pairs, targets))

    def _rows(self, pairs: Any, targets: Any) -> NDArray[np.uint32]:
        """The rows of each pair's nodes."""
        if targets is None:
            pairs = pairs.to_numpy() if hasattr(pairs, "to_numpy") else pairs
            pairs = pairs if isinstance(pairs, np.ndarray) else list(pairs)
            is_array = isinstance(pairs, np.ndarray) and pairs.shape[1:] == (2,)
            if not (
                is_array or all(hasattr(it, "__len__") and not isinstance(it, str) and len(it) == 2 for it in pairs)
            ):
                raise ValueError("give a row of two nodes for each pair, or two arrays of nodes")
            pairs, targets = pairs.T if is_array else ([it[end] for it in pairs] for end in (0, 1))
        ends = [self._find(pairs), self._find(targets)]
        if len(ends[0]) != len(ends[1]):
            raise ValueError(f"the two arrays must be of one length, not {len(ends[0])} and {len(ends[1])}")
        return np.column_stack(ends).astype(np.uint32)

    def _find(self, nodes: Any) -> NDArray[Any]:
        nodes = np.asarray(nodes) if hasattr(nodes, "dtype") else object_array(list(nodes))
        if nodes.dtype.kind == self.nodes.dtype.kind == "i":
            order = np.argsort(self.nodes)
            rows = order[np.searchsorted(self.nodes, nodes, sorter=order) % len(order)]
            rows[self.nodes[rows] != nodes] = -1
        else:
            places = {node: row for row, node in enumerate(self.nodes.tolist())}
            rows = np.array([places.get(node, -1) for node in nodes.tolist()], np.int64)
        if np.any(rows < 0):
            raise ValueError(f"the map does not place the node {nodes[rows < 0].tolist()[0]!r}")
        return np.asarray(rows)

    def to_pandas(self) -> pd.DataFrame:
        """A row for each node: `node theta radius kappa`, and any labels and annotations.

        On a sphere, `pos1 pos2 …` stand in place of `theta`.
        """
        return optional("pandas").DataFrame(beside(self._overview().to_dict(), self.annotations))

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes an `.inf_coord` file or, if the name ends with `.tsv`, a table."""
        if str(path).lower().endswith(".tsv"):
            self._overview().save(path, force=force)
        elif self.kappa is None or self.beta is None:
            raise ValueError("an .inf_coord file needs kappa, beta and mu; save this map as .tsv")
        else:
            self._handle.save(Call().job(), path, force)

    def plot(self, ax: Axes | None = None, *, labels: int = 0, **style: Any) -> Axes:
        """Draws the nodes in the disk, and names so many of those nearest to its centre.

        A sphere is drawn flat, with its hubs larger.
        `style` goes to Matplotlib's `scatter`. A dict or Series goes by node, and `c` may be an annotation's heading.
        """
        return _plots.disk(ax, self.nodes, self._picture(self.radius), None, style, self.annotations, labels)

    def _picture(self, radius: NDArray[np.float64] | None) -> _plots.Picture:
        radius = np.ones(len(self)) if radius is None else radius
        if self.dimension == 1:
            return _plots.Picture(self.positions * radius[:, None], self.theta, radius, aspect=1)
        points = self._handle.flattened(Call().job()).reshape(-1, 2)
        angles = np.arctan2(points[:, 1], points[:, 0])
        return _plots.Picture(points, angles, radius, aspect=0.5 if self.dimension == 2 else 1)

    def __len__(self) -> int:
        return len(self.theta if self.dimension == 1 else self.positions)

    def _title(self) -> str:
        sphere = "" if self.dimension == 1 else f" in dimension {self.dimension}"
        return f"Map of {len(self)} nodes{sphere}" + ("" if self.beta is None else f", β = {self.beta:.3g}")

    def _overview(self) -> Table:
        return Table(self._handle.table(), self._labels)


def _by_node(nodes: Any, name: str, values: Any) -> NDArray[np.float64]:
    # Columns of one frame go row by row.
    is_beside = hasattr(nodes, "iloc") and hasattr(values, "iloc") and values.index.equals(nodes.index)
    if index_of(values) is not None and not is_beside:
        values = in_order_of(nodes.tolist() if isinstance(nodes, np.ndarray) else nodes, name, values)
    return _floats(name, values)


def _floats(name: str, values: ArrayLike) -> NDArray[np.float64]:
    array = np.asarray(values, dtype=np.float64)
    if array.ndim != 1:
        raise ValueError(f"{name} must have one value for each node, not the shape {array.shape}")
    return array
