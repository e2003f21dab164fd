"""The measures of a multiplex and of its maps."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, overload

from hyperplex import options as keywords
from hyperplex._call import Call, takes
from hyperplex._inputs import Coords, Network, gather, gather_mapped, gather_or_embed
from hyperplex.networks import Counterpart
from hyperplex.options import Layer, Layers, StrPath
from hyperplex.results import Alignment, Attack, Clans, Info, Members, Mutual, Spectrum, Zoom
from hyperplex.tables import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack
__all__ = ["alignment", "attack", "clans", "info", "mutual", "nmi", "null", "spectrum", "zoom"]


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
        return Info(call.run("info", gather(call, network, layers)[0]))


@takes("nmi", "read", "coords")
def nmi(
    network: Network = None, coords: Coords = None, *, layers: Layers = None, **options: Unpack[keywords.Null]
) -> float:
    """The normalised mutual information of the positions in two maps, of any dimensions.

    The network and maps are given as for `spectrum`, whose level 0 this is on the circle.

    Examples
    --------
    >>> import hyperplex
    >>> planted = hyperplex.generate("gmm", nodes=500, dimension=3)
    >>> round(hyperplex.nmi(coords=planted.maps), 2)
    1.0
    """
    with Call(options) as call:
        inputs, _ = gather_mapped(call, network, layers, coords)
        return float(Table(call.run("nmi", inputs).table())["nmi"][0])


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
        inputs, _ = gather_mapped(call, network, layers, coords)
        return Spectrum(call.run("spectrum", inputs, by_standard=by_standard).table())


class _AlignmentOptions(keywords.Mapped, total=False):
    exact: bool


@takes("alignment", "read", "coords")
def alignment(
    network: Network = None, coords: Coords = None, *, layers: Layers = None, **options: Unpack[_AlignmentOptions]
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
        return Alignment(call.run("alignment", gather_mapped(call, network, layers, coords)[0]).table())


class _ClansOptions(keywords.Mapped, total=False):
    steps: int
    splits: bool


@overload
def clans(
    network: Network = None,
    coords: Coords = None,
    *,
    layers: Layers = None,
    z: None = None,
    **options: Unpack[_ClansOptions],
) -> Clans: ...
@overload
def clans(
    network: Network = None,
    coords: Coords = None,
    *,
    layers: Layers = None,
    z: float | Literal["auto"],
    **options: Unpack[_ClansOptions],
) -> Members: ...
@takes("clans", "read", "coords")
def clans(
    network: Network = None,
    coords: Coords = None,
    *,
    layers: Layers = None,
    z: float | Literal["auto"] | None = None,
    **options: Unpack[_ClansOptions],
) -> Clans | Members:
    """Counts the clans at every resolution, or lists their members at one.

    The network and maps are given as for `spectrum`, and a network without maps is embedded.

    Parameters
    ----------
    z
        List each node's clan at this resolution, from 0 (one clan) to 1 (every node alone). `"auto"` chooses it,
        and lists the members as `analyze` does.

    Examples
    --------
    >>> import hyperplex
    >>> planted = hyperplex.generate("mgmm", nodes=512)
    >>> hyperplex.clans(coords=planted.maps, z=0.5).columns
    ['node', 'clan', 'size']
    """
    with Call(options) as call:
        inputs, labels = gather_or_embed(call, network, layers, coords)
        table = call.run("clans", inputs, z=z).table()
        return Clans(table) if z is None else Members(table, labels, inputs[0])


class _ZoomOptions(keywords.Mapped, total=False):
    block: int
    origin: float
    replica: bool


@takes("zoom", "read", "coords")
def zoom(
    network: Network,
    coords: Coords = None,
    *,
    layers: Layers = None,
    standard: Layer | None = None,
    **options: Unpack[_ZoomOptions],
) -> Zoom:
    """Downscales one layer or several, level by level. The maps are given as for `spectrum`, or else are found.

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
        inputs, labels = gather_or_embed(call, network, layers, coords)
        return Zoom(call.run("zoom", inputs, standard=None if standard is None else str(standard)), labels)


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
        inputs, labels = gather_mapped(call, network, layers, coords)
        return Counterpart(call.run("null", inputs), labels)


class _AttackOptions(keywords.Attack, total=False):
    effort: Literal["fast", "default", "thorough"]
    cost: Literal["unit", "degree"]
    all_nodes: bool


@takes("attack", "read")
def attack(
    network: Network,
    *,
    layers: Layers = None,
    order: StrPath | Iterable[Hashable] | None = None,
    protect: StrPath | Iterable[Hashable] | None = None,
    **options: Unpack[_AttackOptions],
) -> Attack:
    """Removes the nodes one by one, and follows the mutually connected components of the survivors.

    Parameters
    ----------
    order
        The nodes to remove, or a file that lists them, instead of following a strategy.
    protect
        The nodes that cannot be removed, or a file that lists them.

    Examples
    --------
    >>> import hyperplex
    >>> hyperplex.attack([("a", "b"), ("b", "c")], order=["b"]).components
    array([1, 2])
    """
    if order is not None and options.get("strategy") is not None:
        raise ValueError("give either an order or a strategy")
    with Call(options) as call:
        inputs, labels = gather(call, network, layers)
        lists = {"order": order, "protect": protect}
        for name, nodes in lists.items():
            if isinstance(nodes, str | os.PathLike):
                call.inputs.append(Path(nodes).absolute())
            elif isinstance(nodes, Iterable):
                lists[name] = labels.encode(nodes)
            elif nodes is not None:
                raise TypeError(f"{name} must be a list of nodes or the path of a file, not {nodes!r}")
        return Attack(call.run("attack", inputs, **lists), labels)


class _MutualOptions(keywords.Pairs, total=False):
    each_pair: bool


@takes("mutual", "read")
def mutual(
    network: Network, *, layers: Layers = None, graph: bool = False, **options: Unpack[_MutualOptions]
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
    >>> found = hyperplex.mutual(hyperplex.generate("gmm", nodes=500)).sets[0].mutual
    >>> found.clustering > found.rewired.clustering.mean
    True
    """
    with Call(options) as call:
        inputs, labels = gather(call, network, layers)
        return Mutual(call.run("mutual", inputs, graph=graph), labels)
