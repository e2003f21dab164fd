"""Every kind of network and map goes in, and its labels come back."""

import datetime

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pymnet
import pytest
from scipy import sparse

import hyperplex

LAYERS = {"1": [(0, 1), (1, 2), (2, 10)], "2": [(0, 2), (1, 2), (3, 10)]}
ROWS = [(a, b, layer) for layer, edges in LAYERS.items() for a, b in edges]
COLUMNS = ["source", "target", "layer"]


def links(multiplex):
    return {layer: set(map(frozenset, multiplex.edges(layer).tolist())) for layer in multiplex.layers}


def matrix(edges):
    return sparse.coo_array((np.full(len(edges), 0.5), np.transpose(edges)), shape=(11, 11))


def pymnet_multiplex():
    network = pymnet.MultiplexNetwork(couplings="categorical")
    for a, b, layer in ROWS:
        network[a, b, layer] = 1
    return network


def pymnet_multilayer():
    network = pymnet.MultilayerNetwork(aspects=1)
    for a, b, layer in ROWS:
        network[a, b, layer, layer] = 1
    network[0, 3, "1", "2"] = 1
    return network


INPUTS = {
    "dict of lists": lambda: LAYERS,
    "list of lists": lambda: list(LAYERS.values()),
    "arrays": lambda: [np.array(edges) for edges in LAYERS.values()],
    "narrow, strided arrays": lambda: [np.array(edges, np.uint8, order="F") for edges in LAYERS.values()],
    "unsigned arrays": lambda: [np.array(edges, np.uint64) for edges in LAYERS.values()],
    "float arrays": lambda: [np.array(edges, float) for edges in LAYERS.values()],
    "sparse, one triangle": lambda: [matrix(edges) for edges in LAYERS.values()],
    "sparse, symmetric": lambda: [sparse.csr_matrix(matrix(it) + matrix(it).T) for it in LAYERS.values()],
    "networkx graphs": lambda: [nx.Graph(edges) for edges in LAYERS.values()],
    "networkx attribute": lambda: nx.MultiGraph([(a, b, {"layer": it, "weight": 2}) for a, b, it in ROWS]),
    "networkx keys": lambda: nx.MultiDiGraph([(a, b, layer, {}) for a, b, layer in ROWS]),
    "igraph graphs": lambda: [igraph.Graph(edges) for edges in LAYERS.values()],
    "igraph attribute": lambda: igraph.Graph.TupleList(ROWS, edge_attrs="layer"),
    "pymnet multiplex": pymnet_multiplex,
    "pymnet multilayer": pymnet_multilayer,
    "pandas": lambda: pd.DataFrame(ROWS, columns=COLUMNS, index=range(10, 4, -1)),
    "pandas categories": lambda: pd.DataFrame(ROWS, columns=COLUMNS).astype("category"),
    "pandas nullable": lambda: pd.DataFrame(ROWS, columns=COLUMNS).convert_dtypes(),
    "pandas frames": lambda: [pd.DataFrame(edges) for edges in LAYERS.values()],
    "polars": lambda: pl.DataFrame(ROWS, COLUMNS, orient="row"),
    "a mixture": lambda: [nx.Graph(LAYERS["1"]), np.array(LAYERS["2"])],
    "to_pandas": lambda: hyperplex.read(LAYERS).to_pandas(),
    "to_networkx": lambda: hyperplex.read(LAYERS).to_networkx(),
}


@pytest.mark.parametrize("kind", INPUTS)
def test_each_kind_gives_the_same_multiplex(kind):
    multiplex = hyperplex.read(INPUTS[kind]())
    assert multiplex.nodes.dtype == np.int64
    assert links(multiplex) == {layer: set(map(frozenset, edges)) for layer, edges in LAYERS.items()}


def test_files(tmp_path):
    for layer, edges in LAYERS.items():
        np.savetxt(tmp_path / f"{layer}.txt", edges, "%d")
    expected = links(hyperplex.read(LAYERS))
    assert links(hyperplex.read([tmp_path / "1.txt", str(tmp_path / "2.txt")])) == expected
    assert links(hyperplex.read({1: tmp_path / "1.txt", 2: LAYERS["2"]})) == expected
    (tmp_path / "padded.txt").write_text("007 7\n7 8\n")
    assert set(hyperplex.read(tmp_path / "padded.txt").nodes) == {"007", "7", "8"}


def test_columns_say_what_is_unclear():
    frame = pd.DataFrame(ROWS, columns=["Payer", "Payee", "Quarter"])
    with pytest.raises(ValueError, match="say with `columns`"):
        hyperplex.read(frame)
    expected = links(hyperplex.read(LAYERS))
    assert links(hyperplex.read(frame, columns="u=Payer,v=Payee,layer=Quarter")) == expected
    assert links(hyperplex.read(frame.to_numpy(int), columns="u,v,layer")) == expected


class Person:
    pass


LABELS = {
    "negative and large": lambda node: (node - 17) * 10**12,
    "beyond 64 bits": lambda node: 2**70 + node,
    "digits as text": str,
    "awkward text": lambda node: f"# =Bodø\t<b>{node} ",
    "tuples": lambda node: divmod(node, 6),
    "floats": lambda node: node + 0.5,
    "dates": lambda node: datetime.date(2000 + node, 1, 1),
    "1 beside '1'": lambda node: node // 2 if node % 2 else str(node // 2),
    "objects": lambda _: Person(),
}


@pytest.mark.parametrize("kind", LABELS)
def test_labels_come_back_as_they_went_in(kind):
    graph = nx.karate_club_graph()
    graph = nx.relabel_nodes(graph, {node: LABELS[kind](node) for node in graph})
    typed = lambda labels: {(type(label), label) for label in labels}  # noqa: E731
    embedding = hyperplex.embed([graph, graph], effort="fast")
    assert typed(embedding.map(1).nodes.tolist()) == typed(graph)
    assert nx.utils.edges_equal(embedding.to_networkx(2).edges, graph.edges)
    assert typed(hyperplex.clans(embedding, z=0.5).node.tolist()) == typed(graph)
    assert typed(hyperplex.zoom(embedding)[0].members["node"].tolist()) == typed(graph)
    assert hyperplex.attack(list(graph.edges)).order[0] == max(graph, key=graph.degree)
    order = list(graph)[5:8]
    assert hyperplex.attack(graph, order=order).order.tolist() == order

    # Maps are matched by label, whatever their order.
    angles = dict(zip(embedding.nodes.tolist(), embedding.map(1).theta, strict=True))
    backwards = dict(reversed(angles.items()))
    for network in (None, [graph, graph]):
        expected = hyperplex.clans(network, [angles, angles])
        assert hyperplex.clans(network, [angles, backwards]) == expected


def test_each_kind_of_map(planted, stored):
    expected = hyperplex.spectrum(coords=planted.maps)
    for convert in (
        lambda map: dict(zip(map.nodes.tolist(), map.theta, strict=True)),
        lambda map: pd.Series(map.theta, map.nodes)[::-1],
        lambda map: hyperplex.Map(map.theta[::-1], map.nodes[::-1]),
        lambda map: map.theta,
        lambda map: map.theta.tolist(),
    ):
        assert hyperplex.spectrum(coords=[convert(map) for map in planted.maps]) == expected
    assert hyperplex.spectrum(coords=sorted(stored.glob("*.inf_coord"))) == expected
    in_degrees = hyperplex.spectrum(coords=[np.degrees(it.theta) for it in planted.maps], angle_unit="degrees")
    assert in_degrees.nmi == pytest.approx(expected.nmi)


def test_chosen_layers_take_their_own_maps():
    planted = hyperplex.generate("gmm", nodes=200, layers=3)
    expected = hyperplex.alignment(planted, [planted.map(3), planted.map(1)], layers=[3, 1])
    assert hyperplex.alignment(planted, layers=[3, 1]) == expected


def test_what_is_dropped_is_noted(capsys):
    hyperplex.read([(1, 2), (1, 2), (3, 3)])
    assert "self-loop" in capsys.readouterr().err
    hyperplex.read([(1, 2), (1, 2), (3, 3)], quiet=True)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("network", "error", "message"),
    [
        ("missing.edges", FileNotFoundError, "missing.edges"),
        (42, TypeError, "is no network"),
        ([], ValueError, "input"),
        (nx.empty_graph(3), ValueError, "no link"),
        (np.empty((0, 2), int), ValueError, "no link"),
        (np.eye(8), ValueError, "sparse matrix"),
        (np.zeros((2, 9), int), ValueError, "transpose"),
        (sparse.eye(3, 4), ValueError, "square"),
        ([(1, 2), (2,)], ValueError, "same number"),
        (pd.DataFrame({"source": [1, None], "target": [2, 3]}), ValueError, "link 1 .* no value in 'source'"),
        (pl.DataFrame({"source": ["a", "b"], "target": [None, "c"]}), ValueError, "link 0 .* 'target'"),
        ([hyperplex.read(LAYERS), LAYERS["1"]], ValueError, "holds 2 layers"),
        ({1: LAYERS["1"], "1": LAYERS["2"]}, ValueError, "both called"),
    ],
)
def test_bad_networks_are_refused(network, error, message):
    with pytest.raises(error, match=message):
        hyperplex.read(network)


@pytest.mark.parametrize(
    ("coords", "message"),
    [
        (None, "needs maps"),
        ([np.zeros(11)], "one map per layer"),
        ([np.zeros(3), np.zeros(3)], "which node each angle"),
        ([np.full(11, np.nan)] * 2, "theta must be"),
        ([np.full(11, 180.0)] * 2, "in radians"),
        ([{0: 1.0}] * 2, "no coordinates"),
    ],
)
def test_bad_maps_are_refused(coords, message):
    with pytest.raises(ValueError, match=message):
        hyperplex.spectrum(LAYERS, coords)


def test_a_named_index_is_a_column_and_a_frame_of_adjacency_is_refused():
    frame = pd.DataFrame({"layer": ["x", "y"], "source": [1, 2], "target": [2, 3]})
    assert hyperplex.read(frame.set_index("layer")).layers == ["x", "y"]
    numbered = frame[["source", "target"]].set_axis([7, 9]).rename_axis("id")
    assert hyperplex.read(numbered, columns="u,v").nodes.tolist() == [1, 2, 3]
    with pytest.raises(ValueError, match="adjacency"):
        hyperplex.read(nx.to_pandas_adjacency(nx.path_graph("abcd")))
