"""From models to networks, and from networks to maps."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from hyperplex import _native
from hyperplex import options as keywords
from hyperplex._call import Call, takes
from hyperplex._inputs import Coords, Network, gather, gather_mapped, read_map_file
from hyperplex._labels import Labels
from hyperplex.maps import Map
from hyperplex.networks import Embedding, Multiplex, Planted
from hyperplex.options import Layers
from hyperplex.results import Fit, Theory

if TYPE_CHECKING:
    from typing_extensions import Unpack
__all__ = ["embed", "fit", "generate", "rewire", "sample", "theory"]


@takes("generate")
def generate(model: Literal["s1", "gmm", "mgmm"], **options: Unpack[keywords.Generate]) -> Planted:
    """Draws a multiplex from a model, and returns it with its true maps.

    Parameters
    ----------
    model
        `s1` for independent layers, `gmm` for nodes that move a little from layer to layer, or `mgmm` for clans of
        nodes that move as rigid blocks.

    Examples
    --------
    >>> import hyperplex
    >>> planted = hyperplex.generate("gmm", nodes=500, beta=[2.5, 0.8], g=0.9, seed=1)
    >>> planted.layers, planted.map(2).beta, planted.map(2).theta.shape
    (['1', '2'], 0.8, (500,))
    """
    with Call(options) as call:
        return Planted(_native.generate(call.job("generate"), model), Labels(are_integers=True))


@takes("coords")
def sample(
    coords: Coords = None,
    *,
    kappa: Any = None,
    beta: float | None = None,
    samples: int = 1,
    **options: Unpack[keywords.Coords],
) -> list[Multiplex]:
    """Draws networks from maps, a layer from each map. On the command line this is `generate map`.

    Parameters
    ----------
    coords
        The maps. A path may also be that of a table of nodes and κ, whose angles are then drawn at random.
    kappa
        Hidden degrees in place of `coords`, as an array or as a dict or Series by node.
    beta
        Draw at this β, with the μ at which the mean degree is the mean of κ. Maps without β and μ need it.

    Examples
    --------
    >>> import hyperplex
    >>> planted = hyperplex.generate("gmm", nodes=200)
    >>> [len(network.layers) for network in hyperplex.sample(planted.maps, samples=3)]
    [2, 2, 2]
    """
    with Call(options) as call:
        if kappa is not None:
            if coords is not None:
                raise ValueError("give either coords or kappa")
            coords = Map._of_hidden_degrees(kappa, call)
        listed = coords if isinstance(coords, list | tuple) else [coords]
        if all(isinstance(it, str | os.PathLike) for it in listed):
            coords = [read_map_file(path, call, layer) for layer, path in enumerate(listed)]
        inputs, labels = gather(call, None, None, coords)
        drawn = _native.draw(call.job(samples=samples, beta=beta), inputs)
        return [Multiplex(outcome, labels) for outcome in drawn]


class _RewireOptions(keywords.Read, total=False):
    trials_per_edge: int


@takes("rewire", "read")
def rewire(
    network: Network, *, layers: Layers = None, samples: int = 1, **options: Unpack[_RewireOptions]
) -> list[Multiplex]:
    """Copies of a network in which each layer is rewired and keeps its degrees: the command `generate rewire`.

    Examples
    --------
    >>> import hyperplex
    >>> network = hyperplex.generate("s1", nodes=200)
    >>> (rewired,) = hyperplex.rewire(network)
    >>> len(rewired.edges()) == len(network.edges())
    True
    """
    with Call(options) as call:
        inputs, labels = gather(call, network, layers)
        drawn = _native.draw(call.job("rewire", samples=samples), inputs)
        return [Multiplex(outcome, labels) for outcome in drawn]


class _EmbedOptions(keywords.Embed, total=False):
    joint: bool
    temporal: bool
    hold: bool


@takes("embed", "read", "coords")
def embed(
    network: Network, *, layers: Layers = None, refine: Coords = None, **options: Unpack[_EmbedOptions]
) -> Embedding:
    """Finds the hyperbolic map of each chosen layer, on their largest mutually connected component.

    With `joint` the maps share one frame, each is of its layer's own largest component, and the result's
    `displacement` says which nodes moved.

    Parameters
    ----------
    network
        Anything that `read` takes.
    layers
        The layers to use, by id or name; by default all.
    refine
        Maps to start from, one for each layer. Nodes that they lack are placed.

    Examples
    --------
    >>> import hyperplex, networkx
    >>> map = hyperplex.embed(networkx.les_miserables_graph(), quiet=True).map()
    >>> map.nodes[map.radius.argmin()]
    'Valjean'
    """
    with Call(options) as call:
        inputs, labels = gather(call, network, layers, refine)
        return Embedding(call.run("embed", inputs), labels)


class _FitOptions(keywords.Mapped, total=False):
    samples: int | None


@takes("fit", "read", "coords")
def fit(network: Network, coords: Coords = None, *, layers: Layers = None, **options: Unpack[_FitOptions]) -> Fit:
    """Measures how well a map, from any tool, explains a layer. The map is given as for `spectrum`.

    Examples
    --------
    >>> import hyperplex
    >>> planted = hyperplex.generate("s1", nodes=300)
    >>> hyperplex.fit(planted, planted.map(), quiet=True)["overall"].columns
    ['measure', 'observed', 'model', 'low', 'high']
    """
    with Call(options) as call:
        return Fit(call.run("fit", gather_mapped(call, network, layers, coords)[0]))


class _TheoryOptions(keywords.Generate, total=False):
    precision: float
    exponents: bool
    sizes: Sequence[int]


@takes("theory")
def theory(**options: Unpack[_TheoryOptions]) -> Theory:
    """Predicts the mutual degree and clustering of the geometric multiplex model, at any size.

    Examples
    --------
    >>> import hyperplex
    >>> expected = hyperplex.theory(nodes=10**9, beta=2, kappa="equal", precision=0.05)
    >>> round(expected.mean_degree.value)
    5
    """
    with Call(options) as call:
        return Theory(call.run("theory"))
