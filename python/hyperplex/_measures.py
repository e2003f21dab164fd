"""The measures of a multiplex and of its maps."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, overload

from hyperplex import _native
from hyperplex import options as keywords
from hyperplex._call import Call, takes
from hyperplex._inputs import Coords, Network, gather, gather_mapped
from hyperplex.networks import Counterpart, Multiplex, layer_list
from hyperplex.options import Layer, Layers, StrPath
from hyperplex.results import Alignment, Attack, Clans, Info, Members, Mutual, Spectrum, Zoom
from hyperplex.tables import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack


@takes("info", "read")
def info(network: Network, *, layers: Layers = None, **options: Unpack[keywords.Info]) -> Info:
    """Lists a multiplex's layers, and each pair's largest mutually connected component.

    Examples
    --------
    >>> import hyperplex
    >>> hyperplex.info([[(1, 2), (2, 3)], [(1, 2), (3, 4)]]).pairs["nodes"]
    array([2])
    """
    with Call(options) as call:
        return Info(*_native.info(call.job("info"), gather(call, network, layers)))


@takes("spectrum", "read", "coords")
def spectrum(
    network: Network = None,
    coords: Coords = None,
    *,
    layers: Layers = None,
    by_standard: bool = False,
    **options: Unpack[keywords.Spectrum],
) -> Spectrum:
    """Measures the angular correlation of two maps at each level of zooming out.

    Parameters
    ----------
    network
        Anything that `read` takes, to measure on its largest mutually connected component. Without it, all nodes
        that both maps place are used.
    coords
        The maps: paths, `Map`s, dicts or Series of angles by node, or arrays of angles by node number. By default
        they are the network's own, if it is an `Embedding` or was generated.
    by_standard
        Add the columns `nmi_a` and `nmi_b`, with each layer as the standard.

    Examples
    --------
    >>> import hyperplex, numpy
    >>> theta = numpy.random.default_rng(0).uniform(0, 6, 1000)
    >>> print(hyperplex.spectrum(coords=[theta, theta]).nmi[0].round(2))
    1.0
    """
    with Call(options) as call:
        inputs = gather_mapped(call, network, layers, coords)
        return Spectrum(_native.spectrum(call.job("spectrum"), inputs, by_standard))


@takes("alignment", "read", "coords")
def alignment(
    network: Network = None, coords: Coords = None, *, layers: Layers = None, **options: Unpack[keywords.Alignment]
) -> Alignment:
    """Measures NDA(n): how alike the n nearest nodes on each side move from the first map to the second.

    The network and maps are given as for `spectrum`.

    Examples
    --------
    >>> import hyperplex
    >>> planted = hyperplex.generate("mgmm", nodes=512, clan_size=32)
    >>> nda = hyperplex.alignment(coords=planted.maps).nda
    >>> print(nda[0] > 2 * nda[63])
    True
    """
    with Call(options) as call:
        return Alignment(_native.alignment(call.job("alignment"), gather_mapped(call, network, layers, coords)))


@overload
def clans(
    network: Network = None,
    coords: Coords = None,
    *,
    layers: Layers = None,
    z: None = None,
    **options: Unpack[keywords.Clans],
) -> Clans: ...
@overload
def clans(
    network: Network = None,
    coords: Coords = None,
    *,
    layers: Layers = None,
    z: float,
    **options: Unpack[keywords.Clans],
) -> Members: ...
@takes("clans", "read", "coords")
def clans(
    network: Network = None,
    coords: Coords = None,
    *,
    layers: Layers = None,
    z: float | None = None,
    **options: Unpack[keywords.Clans],
) -> Clans | Members:
    """Counts the clans of two maps or more at every resolution, or lists their members at one.

    The network and maps are given as for `spectrum`.

    Parameters
    ----------
    z
        List each node's clan at this resolution, from 0 (one clan) to 1 (every node alone).

    Examples
    --------
    >>> import hyperplex
    >>> planted = hyperplex.generate("mgmm", nodes=512)
    >>> hyperplex.clans(coords=planted.maps, z=0.5).columns
    ['node', 'clan', 'size']
    """
    with Call(options) as call:
        inputs = gather_mapped(call, network, layers, coords)
        table = _native.clans(call.job("clans"), inputs, z)
        return Clans(table) if z is None else Members(table, inputs.labels)


@takes("zoom", "read", "coords")
def zoom(
    network: Network,
    coords: Coords = None,
    *,
    layers: Layers = None,
    standard: Layer | None = None,
    **options: Unpack[keywords.Zoom],
) -> Zoom:
    """Downscales a multiplex level by level. The maps are given as for `spectrum`.

    Parameters
    ----------
    standard
        The layer whose order makes the blocks; by default the first.

    Examples
    --------
    >>> import hyperplex
    >>> levels = hyperplex.zoom(hyperplex.generate("gmm", nodes=256, kappa="equal", mean_degree=30))
    >>> [len(level) for level in levels[:3]]
    [128, 64, 32]
    """
    with Call(options) as call:
        inputs = gather_mapped(call, network, layers, coords)
        return Zoom(_native.zoom(call.job("zoom"), inputs, layer_list(standard)), inputs.labels)


@takes("null", "read", "coords")
def null(
    network: Network, coords: Coords = None, *, layers: Layers = None, **options: Unpack[keywords.Null]
) -> Counterpart:
    """Draws the null counterpart of a duplex: the same layers and NMI, with the nodes paired by independent noise.

    The maps are given as for `spectrum`.

    Examples
    --------
    >>> import hyperplex
    >>> hyperplex.null(hyperplex.generate("mgmm", nodes=512), quiet=True).partners.columns
    ['node', 'partner']
    """
    with Call(options) as call:
        inputs = gather_mapped(call, network, layers, coords)
        return Counterpart(_native.null(call.job("null"), inputs), inputs.labels)


@takes("attack", "read")
def attack(
    network: Network,
    *,
    layers: Layers = None,
    order: StrPath | Iterable[Hashable] | None = None,
    **options: Unpack[keywords.Attack],
) -> Attack:
    """Removes the nodes one by one, and follows the mutually connected components of the survivors.

    Parameters
    ----------
    order
        The nodes to remove, or a file that lists them, instead of following a strategy.

    Examples
    --------
    >>> import hyperplex
    >>> hyperplex.attack([("a", "b"), ("b", "c")], order=["b"]).components
    array([1, 2])
    """
    if order is not None and options.get("strategy") is not None:
        raise ValueError("give either an order or a strategy")
    with Call(options) as call:
        inputs = gather(call, network, layers)
        is_file = order is None or isinstance(order, str | os.PathLike)
        given = order if is_file else _native.Names.of_text(inputs.labels.encode(order))  # type: ignore[arg-type]
        curves, removed = _native.attack(call.job("attack"), inputs, given)  # type: ignore[arg-type]
        return Attack(curves, Table(removed, inputs.labels))


@takes("mutual", "read")
def mutual(
    network: Network, *, layers: Layers = None, graph: bool = False, **options: Unpack[keywords.Mutual]
) -> Mutual:
    """Measures the links that layers share: overlap, clustering and effective β, against rewired layers.

    Parameters
    ----------
    layers
        The layers to measure together. By default every large enough pair is measured.
    graph
        Also return the mutual graphs, as the result's `graph`.

    Examples
    --------
    >>> import hyperplex
    >>> figures = hyperplex.mutual(hyperplex.generate("gmm", nodes=500)).sets[0].mutual
    >>> figures.clustering > figures.rewired.clustering.mean
    True
    """
    with Call(options) as call:
        inputs = gather(call, network, layers)
        figures, table, graphs = _native.mutual(call.job("mutual"), inputs, graph)
        return Mutual(figures, table, Multiplex(graphs, inputs.labels) if graphs else None)
