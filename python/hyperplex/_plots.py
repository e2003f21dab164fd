"""Quick Matplotlib views of results, to draw on the user's own axes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperplex._labels import in_order_of
from hyperplex._optional import optional

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Floats: TypeAlias = NDArray[np.float64]
Columns: TypeAlias = Mapping[str, NDArray[Any]]
Style: TypeAlias = Mapping[str, Any]

_MOST_EDGES = 20_000
_GREY = (0.75, 0.75, 0.75, 1.0)
_SHADES = [shade for first in (0, 1) for shade in range(first, 20, 2) if shade // 2 != 7]
"""The colours of Matplotlib's `tab20` without its greys, dark ones first."""


def _axes(ax: Axes | None) -> Axes:
    if ax is not None:
        return ax
    optional("matplotlib")
    from matplotlib import pyplot

    return pyplot.subplots()[1]


def _literal(text: str) -> str:
    """Text that Matplotlib will not read as a formula."""
    return text.replace("$", r"\$")


class Picture(NamedTuple):
    """Where a map's nodes are drawn, the angles that colour them, and their hyperbolic radii."""

    points: Floats
    theta: Floats
    radius: Floats
    aspect: float


def disk(
    ax: Axes | None,
    nodes: NDArray[Any],
    picture: Picture,
    edges: NDArray[Any] | None,
    style: Style,
    annotations: Columns,
    labels: int,
) -> Axes:
    """A map's nodes, coloured by angle, over at most 20,000 evenly chosen edges."""
    style = {name: in_order_of(nodes.tolist(), name, value) for name, value in style.items()}
    ax = _axes(ax)
    from matplotlib.collections import LineCollection

    points, theta, radius, aspect = picture
    if ax.name == "polar":
        raise ValueError("a map is drawn on ordinary axes, not on polar ones")
    if edges is not None and len(edges):
        shown = edges[:: -(-len(edges) // _MOST_EDGES)]
        alpha = float(np.clip(15 / np.sqrt(len(shown)), 0.04, 0.5))
        ax.add_collection(LineCollection(list(points[shown]), color="0.4", linewidth=0.4, alpha=alpha, zorder=1))
    size = np.clip(4000 / max(len(theta), 1), 1, 20) * (1 + 0.4 * (radius.max(initial=0) - radius))
    heading = style.get("c")
    if isinstance(heading, str) and heading in annotations:
        style = {"plotnonfinite": True, **style, "c": _colours(ax, heading, annotations[heading])}
    colour = {} if {"c", "color"} & style.keys() else {"c": theta, "cmap": "twilight_shifted"}
    usual: dict[str, Any] = {"s": size, "linewidths": 0.2, "edgecolors": "0.3", "zorder": 2, **colour}
    dots = ax.scatter(points[:, 0], points[:, 1], **usual | dict(style))
    if isinstance(heading, str) and heading in annotations and dots.get_array() is not None:
        dots.set_cmap(dots.get_cmap().with_extremes(bad=_GREY))
        ax.figure.colorbar(dots, ax=ax, label=_literal(heading))
    for node in np.argsort(radius, kind="stable")[:labels]:
        text = _literal(str(annotations.get("label", nodes)[node]))
        ax.annotate(text, points[node], xytext=(3, 3), textcoords="offset points", fontsize="small")
    ax.set_aspect(aspect)
    ax.set_axis_off()
    return ax


def _colours(ax: Axes, heading: str, values: NDArray[Any]) -> Any:
    """Numbers as they are; or for categories a colour for each node, by its commonest value, and a legend."""
    from matplotlib import colormaps
    from matplotlib.lines import Line2D

    if values.dtype != object:
        return values
    own = [it if isinstance(it, tuple) else () if it is None else (it,) for it in values]
    common = [value for value, _ in Counter(value for it in own for value in it).most_common(len(_SHADES))]
    colours = {value: colormaps["tab20"](shade) for value, shade in zip(common, _SHADES, strict=False)}
    keys = sorted(colours)
    dots = [Line2D([], [], linestyle="", marker="o", color=colours[key]) for key in keys]
    texts = [_literal(str(key)) for key in keys]
    ax.legend(dots, texts, title=_literal(heading), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return [next((colour for value, colour in colours.items() if value in it), _GREY) for it in own]


def curve(ax: Axes | None, columns: Columns, x: str, y: str, style: Style) -> Axes:
    """A column, and beside it the column `null_…` and the bands `…_low` to `…_high` where the table has them."""
    ax = _axes(ax)
    has_null = f"null_{y}" in columns
    if columns[x].dtype == object:
        columns = {**columns, x: np.array([_literal(str(label)) for label in columns[x]])}
    marker: dict[str, Any] = {"marker": "o", "markersize": 4} if len(columns[x]) <= 30 else {}
    if columns[x].dtype.kind == "U" or np.any(np.diff(columns[x]) < 0):
        # The rows are no sequence, so a line through them would mean nothing.
        marker = {"marker": "o", "markersize": 4, "linestyle": ""}
    lines = {y: {**marker, "label": "original" if has_null else None, **style}}
    if has_null:
        lines[f"null_{y}"] = {**marker, "label": "null", "linestyle": "--"}
    for name, look in lines.items():
        (line,) = ax.plot(columns[x], columns[name], **look)
        if f"{name}_low" in columns:
            low, high = columns[f"{name}_low"], columns[f"{name}_high"]
            ax.fill_between(columns[x], low, high, color=line.get_color(), alpha=0.2, linewidth=0)
    ax.set(xlabel=x, ylabel=y, xscale="log" if x == "n" else ax.get_xscale())
    if has_null:
        ax.legend()
    return ax


def grouped(ax: Axes | None, x: tuple[str, NDArray[Any]], y: tuple[str, Floats], others: Columns, style: Style) -> Axes:
    """The mean and range of `y` at each `x`, with a line for each combination of the other columns."""
    ax = _axes(ax)
    groups: dict[str, dict[Any, list[float]]] = {}
    for row in np.flatnonzero(~np.isnan(y[1])):
        label = ", ".join(f"{name} = {values[row]}" for name, values in others.items())
        groups.setdefault(label, {}).setdefault(x[1][row], []).append(y[1][row])
    for label, values in groups.items():
        at = sorted(values)
        mean, low, high = (np.array([of(values[place]) for place in at]) for of in (np.mean, min, max))
        look: dict[str, Any] = {"marker": "o", "markersize": 4, "label": label, **style}
        (line,) = ax.plot(at, mean, **look)
        ax.fill_between(at, low, high, color=line.get_color(), alpha=0.2, linewidth=0)
    ax.set(xlabel=x[0], ylabel=y[0])
    if others and groups:
        ax.legend()
    return ax


def against(ax: Axes | None, values: Mapping[str, ArrayLike], style: Style, *, diagonal: bool = True) -> Axes:
    """The second of two quantities against the first."""
    ax = _axes(ax)
    (x_name, x), (y_name, y) = values.items()
    ax.scatter(x, y, **style)
    if diagonal:
        ax.axline((0, 0), slope=1, color="0.6", linewidth=0.8)
    ax.set(xlabel=x_name, ylabel=y_name)
    return ax


def degrees(ax: Axes | None, names: Sequence[str], by_layer: Sequence[NDArray[Any]], style: Style) -> Axes:
    """Each layer's complementary cumulative distribution, over the nodes that have links in it."""
    ax = _axes(ax)
    for name, degree in zip(names, by_layer, strict=True):
        values, counts = np.unique(degree[degree > 0], return_counts=True)
        look: dict[str, Any] = {"label": _literal(f"layer {name}"), **style}
        ax.loglog(values, np.cumsum(counts[::-1])[::-1] / counts.sum(), **look)
    ax.set(xlabel="degree", ylabel="share of nodes of at least that degree")
    ax.legend()
    return ax


def connection(ax: Axes | None, columns: Columns, style: Style) -> Axes:
    """The observed share of linked pairs, over the model's."""
    ax = _axes(ax)
    ax.plot(columns["distance"], columns["model"], color="0.3", label="model")
    ax.fill_between(columns["distance"], columns["low"], columns["high"], color="0.3", alpha=0.2, linewidth=0)
    look: dict[str, Any] = {"linestyle": "", "marker": "o", "markersize": 4, "label": "observed", **style}
    ax.plot(columns["distance"], np.where(columns["observed"] > 0, columns["observed"], np.nan), **look)
    ax.set(xscale="log", yscale="log", xlabel="rescaled distance", ylabel="share of pairs linked")
    ax.legend()
    return ax
