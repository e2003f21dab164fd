"""The maps put to work: missing links, greedy routes, and the uncertainty of angles."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Sequence, Sized
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from hyperplex import options as keywords
from hyperplex._call import Call, described, takes
from hyperplex._inputs import Coords, Network, gather
from hyperplex._labels import Labels
from hyperplex.networks import MappedMultiplex
from hyperplex.options import Layers, StrPath
from hyperplex.results import Evaluation, Paths, Predictions, Routing, Uncertainty

if TYPE_CHECKING:
    from typing_extensions import Unpack
__all__ = ["predict", "route", "uncertainty"]


class _PredictOptions(keywords.Method, total=False):
    top: int
    nodes: Hashable | Iterable[Hashable]
    novel: bool
    candidates: StrPath | Iterable[Sequence[Hashable]] | None
    missing: float
    replicates: int | None
    splits: int


@overload
def predict(
    network: Network, *, layers: Layers = None, evaluate: Literal[False] = False, **options: Unpack[_PredictOptions]
) -> Predictions: ...
@overload
def predict(
    network: Network, *, layers: Layers = None, evaluate: Literal[True], **options: Unpack[_PredictOptions]
) -> Evaluation: ...
@takes("predict", "read")
def predict(
    network: Network, *, layers: Layers = None, evaluate: bool = False, **options: Unpack[_PredictOptions]
) -> Predictions | Evaluation:
    """Lists the likeliest missing links of a layer, with the help of the other layers.

    Parameters
    ----------
    layers
        The layer to predict, and then those that help. By default the first is predicted and all others help.
    candidates
        Pairs of nodes, or a file that lists them, to give the probabilities of instead of the likeliest.
    evaluate
        Instead, hide edges and measure how well they are found, beside a single map and the classical scores.

    Examples
    --------
    >>> import hyperplex
    >>> links = hyperplex.predict(hyperplex.generate("gmm", nodes=300), top=5, replicates=1)
    >>> links.columns, len(links)
    (['source', 'target', 'probability'], 5)
    """
    listing = {"top", "nodes", "novel"}
    for name in options.keys() & ({*listing, "candidates"} if evaluate else {"splits"}):
        raise ValueError(f"{name} does not go with evaluate={evaluate}")
    for name in options.keys() & (set() if options.get("candidates") is None else listing):
        raise ValueError(f"{name} does not go with candidates")
    with Call(options) as call:
        inputs, labels = gather(call, network, layers)
        if evaluate:
            return Evaluation(call.run("predict", inputs, evaluate=True))
        nodes = options.pop("nodes", None)
        if nodes is not None:
            is_label = isinstance(nodes, str) or (isinstance(nodes, tuple) and str(nodes) in (labels.by_name or ()))
            listed: Iterable[Any] = nodes if isinstance(nodes, Iterable) and not is_label else [nodes]
            options["nodes"] = names = labels.encode(listed)
            if not names:
                raise ValueError("nodes is empty; leave it out to search all pairs")
        candidates = options.get("candidates")
        if isinstance(candidates, str | os.PathLike):
            call.inputs.append(Path(candidates).absolute())
        elif candidates is not None:
            options["candidates"] = _named_pairs(candidates, labels)
        outcome = call.run("predict", inputs)
        return Predictions(outcome.table(), labels, outcome)


def _named_pairs(pairs: Any, labels: Labels) -> list[list[str]]:
    """The names of the nodes in some pairs, which may be the rows of a data frame of two columns."""
    rows = list(zip(*(pairs[column] for column in pairs.columns), strict=True) if hasattr(pairs, "columns") else pairs)
    for row in rows:
        if isinstance(row, str) or not isinstance(row, Sized) or len(row) != 2:
            raise ValueError(f"each of candidates must be a pair of nodes, not {row!r}")
    names = labels.encode(node for row in rows for node in row)
    return [names[start : start + 2] for start in range(0, len(names), 2)]


class _RouteOptions(keywords.Embed, total=False):
    pairs: int


@overload
def route(
    network: Network,
    coords: Coords = None,
    *,
    layers: Layers = None,
    source: None = None,
    target: None = None,
    **options: Unpack[_RouteOptions],
) -> Routing: ...
@overload
def route(
    network: Network,
    coords: Coords = None,
    *,
    layers: Layers = None,
    source: int | str | tuple[Hashable, ...],
    target: Hashable,
    **options: Unpack[_RouteOptions],
) -> Paths: ...
@takes("route", "read", "coords")
def route(
    network: Network,
    coords: Coords = None,
    *,
    layers: Layers = None,
    source: Hashable = None,
    target: Hashable = None,
    **options: Unpack[_RouteOptions],
) -> Routing | Paths:
    """Measures greedy routing in each layer and across the layers, or follows one message.

    Parameters
    ----------
    coords
        A map for each chosen layer. By default they are the network's own, unless it has none or an option says
        how to embed it.
    source, target
        Show the routes between these two nodes.

    Examples
    --------
    >>> import hyperplex
    >>> hyperplex.route(hyperplex.generate("gmm", nodes=300), pairs=1000).routing
    array(['1', '2', 'mutual'], dtype=object)
    """
    with Call(options) as call:
        if coords is None and not options.keys() & described("embed"):
            coords = _own_maps(network)
        inputs, labels = gather(call, network, layers, coords)
        ends = {
            name: labels.encode([end])[0] for name, end in [("source", source), ("target", target)] if end is not None
        }
        found = call.run("route", inputs, **ends)
        return Paths(found, labels) if ends else Routing(found)


class _UncertaintyOptions(keywords.Embed, total=False):
    replicates: int


@takes("uncertainty", "read", "coords")
def uncertainty(
    network: Network, coords: Coords = None, *, layers: Layers = None, **options: Unpack[_UncertaintyOptions]
) -> Uncertainty:
    """Measures how far each node's angle can be trusted, in radians, by embedding again.

    The maps that are judged are `coords`, or else the network's own, or else those that `embed` finds.

    Examples
    --------
    >>> import hyperplex
    >>> hyperplex.uncertainty(hyperplex.generate("s1", nodes=200), replicates=2).columns
    ['layer', 'node', 'theta', 'uncertainty', 'arc90']
    """
    with Call(options) as call:
        inputs, labels = gather(call, network, layers, _own_maps(network) if coords is None else coords)
        return Uncertainty(call.run("uncertainty", inputs).table(), labels)


def _own_maps(network: Network) -> Coords:
    return network if isinstance(network, MappedMultiplex) else None
