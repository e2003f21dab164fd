"""From whatever a user passes as a network or as maps, to the handles that the native functions take."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hyperplex import _native
from hyperplex._annotations import given, own_cells
from hyperplex._call import Call
from hyperplex._frames import Links, as_integers
from hyperplex._labels import Labels
from hyperplex._links import is_edge_list, is_from, links_of, node_attributes
from hyperplex.maps import Map
from hyperplex.networks import MappedMultiplex, Multiplex, layer_list
from hyperplex.options import Layers

Network: TypeAlias = Any
"""Anything that `hyperplex.read` takes."""
Coords: TypeAlias = Any
"""A map or a list of them, as paths, `Map`s, dicts or Series of angles by node, or arrays of them by node number.
A dict of maps by layer, or a result that holds maps such as an `Embedding`, gives each chosen layer its own."""

_PREPARING = ("merge", "window", "project", "min_weight", "backbone")


def gather(call: Call, network: Network, layers: Layers = None, coords: Coords = None) -> tuple[_native.Inputs, Labels]:
    """A call's network, chosen layers and maps, and the way back to the labels of their nodes."""
    multiplex = None if network is None else multiplex_of(network, call)
    wanted = layer_list(layers)
    maps = list(_maps_of(_by_layer(coords, multiplex, wanted), multiplex, call))
    call.inputs += [path for map in maps for path in map._handle.inputs]
    labels = multiplex._labels if multiplex is not None else maps[0]._labels if maps else Labels()
    handle = None if multiplex is None else multiplex._handle
    return (handle, wanted, [map._named_as(labels) for map in maps]), labels


def _by_layer(coords: Coords, multiplex: Multiplex | None, wanted: list[str]) -> Coords:
    """Maps that know their layers, in the order of the chosen layers. Another network's go by position."""
    if isinstance(coords, MappedMultiplex):
        known = dict(zip(coords.layers, coords.maps, strict=True))
    elif isinstance(coords, Mapping) and isinstance(next(iter(coords.values()), None), Map | str | os.PathLike):
        known = {str(layer): map for layer, map in coords.items()}
    else:
        return coords
    chosen = [] if multiplex is None else [multiplex.layers[multiplex._index(it)] for it in wanted] or multiplex.layers
    # `load` keys a folder's maps by the names of their files.
    for keys in (chosen, [_native.map_stem(layer, list(chosen)) for layer in chosen]):
        if keys and set(keys) <= known.keys():
            return [known[key] for key in keys]
    if multiplex is not None and known.keys() <= set(multiplex.layers):
        raise ValueError(
            f"the maps are of the layers {list(known)}, not {chosen}; to pair them by position, give a list"
        )
    return list(known.values())


def gather_mapped(call: Call, network: Network, layers: Layers, coords: Coords) -> tuple[_native.Inputs, Labels]:
    """The inputs of a call that needs maps, which by default are the network's own."""
    if coords is None and not isinstance(network, MappedMultiplex):
        raise ValueError("this needs maps; give them as `coords`, or pass the result of hyperplex.embed")
    return gather(call, network, layers, network if coords is None else coords)


def gather_or_embed(call: Call, network: Network, layers: Layers, coords: Coords) -> tuple[_native.Inputs, Labels]:
    """The inputs of a call that takes the network's own maps by default, and embeds one that has none."""
    if network is None and coords is None:
        raise ValueError("this needs a network, or maps as `coords`")
    return gather(call, network, layers, network if coords is None and isinstance(network, MappedMultiplex) else coords)


def multiplex_of(source: Network, call: Call) -> Multiplex:
    """A network, with its nodes' attributes and the call's annotations."""
    multiplex, annotations = _unannotated(source, call), call.options.get("annotations")
    labels = multiplex._labels
    own = own_cells(node_attributes(source), labels)
    if annotations is None and not own:
        return multiplex
    table = None if annotations is None else given(annotations, labels)
    outcome = _native.annotate(call.job("read"), multiplex._handle, own, table)
    call.inputs = outcome.inputs()
    return Multiplex(outcome, labels)


def _unannotated(source: Network, call: Call) -> Multiplex:
    if isinstance(source, Multiplex):
        call.inputs += source._outcome.inputs()
        outcome = _native.prepare(call.job("read"), source._handle)
        return source if outcome is None else Multiplex(outcome, source._labels)
    if _is_path(source):
        source = [source]
    is_list = isinstance(source, list | tuple) and not is_edge_list(source)
    if is_list and all(map(_is_path, source)):
        outcome = _native.read(call.job("read"), source)
        call.inputs = outcome.inputs()
        return Multiplex(outcome, Labels.of_file(_native.Network(outcome, 0).names()))
    is_list |= isinstance(source, np.ndarray) and source.ndim == 3
    # SciPy's dok_array is a dict too.
    if is_list or (isinstance(source, dict) and not is_from("scipy", source)):
        keyed = enumerate(source, 1) if is_list else source.items()
        parts = {key: _one_layer(key, part, call) for key, part in keyed}
        layers = [(str(key), part if is_list else replace(part, name=None)) for key, part in parts.items()]
        return _assemble(layers, [part.nodes for part in parts.values()], call, is_ordered=True)
    links = links_of(source, call, is_one_layer=False)
    return _assemble(_split(links), [links.nodes], call, is_ordered=False)


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _one_layer(key: object, source: Network, call: Call) -> Links:
    if _is_path(source) or isinstance(source, Multiplex):
        # The layers are prepared once, when all are together.
        options = {name: it for name, it in call.options.items() if name not in _PREPARING}
        inner = Call(options | {"two_mode": True} if call.options.get("project") else options)
        multiplex = _unannotated(source, inner)
        call.inputs += inner.inputs
        links, count = _links_of_multiplex(multiplex), len(multiplex.layers)
    else:
        links = links_of(source, call, is_one_layer=True)
        count = len(_split(links))
    if count > 1:
        raise ValueError(f"layer {key!r} holds {count} layers itself; give a multiplex alone, not in a list")
    return links


def _links_of_multiplex(multiplex: Multiplex) -> Links:
    """The links of its first layer, as they were listed."""
    ends, (weights, times), has_dates, is_directed = multiplex._handle.entries(0)
    links = Links(multiplex.nodes[ends.reshape(-1, 2)], None, weights, is_directed, times=times, has_dates=has_dates)
    sides = multiplex._handle.sides()
    return replace(links, is_graph=True).between(() if sides is None else set(multiplex.nodes[sides].tolist()))


def _split(links: Links) -> list[tuple[str, Links]]:
    if links.layers is None:
        return [("1", links)]
    layers = as_integers(links.layers)
    if not isinstance(layers, np.ndarray) or layers.dtype == object:
        numbers = {layer: number for number, layer in enumerate(dict.fromkeys(layers))}
        ids, layers = list(numbers), np.fromiter(map(numbers.__getitem__, layers), np.int64, len(layers))
    else:
        ids = np.unique(layers).tolist()
    order = np.argsort(layers, kind="stable")
    in_order = layers[order]
    pieces = np.split(order, np.flatnonzero(in_order[1:] != in_order[:-1]) + 1)
    return [(str(id), links.only(rows)) for id, rows in zip(ids, pieces, strict=False)]


def _assemble(
    layers: list[tuple[str, Links]], listed: list[Sequence[Any]], call: Call, *, is_ordered: bool
) -> Multiplex:
    ends = [links.ends for _, links in layers]
    if all(it.dtype.kind in "iu" and it.dtype != np.uint64 for it in ends):
        labels, names = Labels(are_integers=True), None
        ends = [np.ascontiguousarray(it, np.int64) for it in ends]
    else:
        flat = [it.ravel().tolist() for it in ends]
        numbers = {label: number for number, label in enumerate(dict.fromkeys(itertools.chain(*listed, *flat)))}
        labels, names = Labels.of(numbers)
        ends = [np.fromiter(map(numbers.__getitem__, it), np.int64, len(it)).reshape(-1, 2) for it in flat]
    native = [
        (id, None if it.name is None else str(it.name), numbered, it.weights, it.times, it.has_dates, it.is_directed)
        for (id, it), numbered in zip(layers, ends, strict=True)
    ]
    is_graph, is_two_mode = any(it.is_graph for _, it in layers), all(it.is_two_mode for _, it in layers)
    return Multiplex(_native.from_links(call.job("read"), native, names, is_ordered, is_graph, is_two_mode), labels)


def read_map_file(path: Any, call: Call, layer_to_draw: int | None = None) -> Map:
    handle = _native.read_map(call.job("coords"), path, layer_to_draw)
    return Map._wrap(handle, Labels.of_file(handle.names()))


def _maps_of(coords: Coords, multiplex: Multiplex | None, call: Call) -> Iterator[Map]:
    if coords is None:
        return
    if isinstance(coords, Map):
        yield coords
    elif isinstance(coords, MappedMultiplex):
        yield from coords.maps
    elif _is_path(coords):
        yield read_map_file(coords, call)
    elif isinstance(coords, Mapping):
        yield Map(_radians(list(coords.values()), call), list(coords))
    elif is_from("pandas", coords) and coords.ndim == 1:
        yield Map(_radians(coords, call), coords.index)
    elif isinstance(coords, list | tuple) and not (coords and isinstance(coords[0], int | float)):
        for item in coords:
            yield from _maps_of(item, multiplex, call)
    else:
        theta = _radians(coords, call)
        if multiplex is not None:
            _require_numbered(multiplex.nodes, theta.size)
        yield Map(theta)


def _radians(angles: Any, call: Call) -> NDArray[np.float64]:
    values = np.asarray(angles, dtype=np.float64)
    return np.radians(values) if call.options.get("angle_unit") == "degrees" else values


def _require_numbered(nodes: NDArray[Any], count: int) -> None:
    if nodes.dtype == object or nodes.min() < 0 or nodes.max() >= count:
        raise ValueError(
            f"a bare array places the nodes 0 to {count - 1}, but the network has others; say which node each "
            "angle belongs to, with hyperplex.Map(theta, nodes)"
        )
