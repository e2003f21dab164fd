"""Every kind of network and map goes in, and its labels come back."""

import datetime

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pymnet
import pytest
from matplotlib.figure import Figure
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
    "sparse, as a dict": lambda: [matrix(edges).todok() for edges in LAYERS.values()],
    "dense": lambda: np.array([matrix(edges).toarray() for edges in LAYERS.values()]),
    "frames of adjacency": lambda: [nx.to_pandas_adjacency(nx.Graph(edges))[::-1] for edges in LAYERS.values()],
    "polars matrices": lambda: [
        pl.DataFrame(matrix(it).toarray(), list(map(str, range(11)))).with_row_index("") for it in LAYERS.values()
    ],
    "melted matrices": lambda: [pd.DataFrame(matrix(it).toarray()).stack().reset_index() for it in LAYERS.values()],
    "stacked matrices": lambda: [pd.DataFrame(matrix(edges).toarray()).stack() for edges in LAYERS.values()],
    "a column per layer": lambda: pd.crosstab(
        [pd.Series(it) for it in zip(*ROWS, strict=True)][:2], np.array([row[2] for row in ROWS]), rownames=COLUMNS[:2]
    ),
    "networkx edge data": lambda: list(nx.MultiGraph([(a, b, {"layer": it}) for a, b, it in ROWS]).edges(data=True)),
    "igraph from networkx": lambda: [igraph.Graph.from_networkx(nx.Graph(it[::-1])) for it in LAYERS.values()],
    "polars Int128": lambda: pl.DataFrame(ROWS, COLUMNS, orient="row").with_columns(id=pl.lit(2**100, pl.Int128)),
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
    with pytest.raises(ValueError, match='`columns="u,v,layer"`'):
        hyperplex.read(frame)
    expected = links(hyperplex.read(LAYERS))
    by_role = {"u": "Payer", "v": "Payee", "layer": "Quarter"}
    for columns in (
        "u=Payer,v=Payee,layer=Quarter",
        by_role,
        {it: role for role, it in by_role.items()},
        list(by_role),
    ):
        assert links(hyperplex.read(frame, columns=columns)) == expected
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
    assert hyperplex.attack(graph, order=order, protect=order[:1]).order.tolist() == order[1:]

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
        (np.eye(8), ValueError, "8 self-loops"),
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


def test_a_named_index_is_a_column():
    frame = pd.DataFrame({"layer": ["x", "y"], "source": [1, 2], "target": [2, 3]})
    assert hyperplex.read(frame.set_index("layer")).layers == ["x", "y"]
    numbered = frame[["source", "target"]].set_axis([7, 9]).rename_axis("id")
    assert hyperplex.read(numbered, columns="u,v").nodes.tolist() == [1, 2, 3]


TABLES = {
    "counts": {"Var1": [1, 1, 2], "Var2": [2, 3, 3], "Freq": [2, 0, 1]},
    "signs": {"source": ["a", "b"], "target": ["b", "c"], "weight": [1, -1]},
    "a total": {"source": ["a", "b", "Total"], "target": ["b", "c", "c"], "weight": [1, 2, 3]},
    "a missing node": {"source": [1, 2, None], "target": [2, 3, 1]},
    "rounded ids": {"source": [1.0, 2.0**60], "target": [2.0, 3.0]},
    "a layer each": {"from": ["a", "b"], "to": ["b", "c"], "rail": [True, False], "road": [True, True]},
    "counts for each layer": {"from": ["a", "b"], "to": ["b", "c"], "rail": [3, 0], "road": [2, 5]},
    "an unknown layer": {"from": ["a", "a"], "to": ["b", "b"], "mode": ["rail", "road"]},
    "every pair": {"u": list("aaabbc"), "v": list("bcdcdd"), "value": [2, None, None, 3, None, None]},
    "a matrix": {"name": ["a", "b", "c"], "a": [0, 1, 0], "b": [1, 0, 2], "c": [0, 2, 0]},
    "margins": {"": ["a", "b", "All"], "a": [0, 1, 1], "b": [1, 0, 1], "All": [1, 1, 2]},
    "two kinds of node": {"tree": ["ash", "oak"], "bee": [1, 0], "fly": [1, 1]},
}


@pytest.mark.parametrize("handling", [None, "drop", "keep"])
@pytest.mark.parametrize("kind", TABLES)
def test_a_frame_is_read_or_refused_as_a_file_of_it_is(kind, handling, tmp_path):
    def outcome(source):
        try:
            return links(hyperplex.read(source, negative=handling, placeholders=handling))
        except ValueError as error:
            return {word for word in ("negative=", "placeholders=", "columns=", "rounded") if word in str(error)}

    pd.DataFrame(TABLES[kind]).to_csv(tmp_path / "x.csv", index=False)
    expected = outcome(tmp_path / "x.csv")
    assert expected
    assert outcome(pd.DataFrame(TABLES[kind])) == outcome(pl.DataFrame(TABLES[kind])) == expected


@pytest.mark.parametrize("name", [int, "n{}".format])
def test_a_large_frame_shows_its_recurring_pairs(name):
    pairs = np.random.default_rng(1).integers(50_000, size=(100_000, 2)).tolist()
    rows = [(name(a), name(b), year) for year, part in ((2001, pairs), (2011, pairs[::10])) for a, b in part]
    with pytest.raises(ValueError, match="layer=season"):
        hyperplex.read(pd.DataFrame(rows, columns=["source", "target", "season"]))
    with pytest.raises(ValueError, match="u,v,layer"):
        hyperplex.read(rows)


def test_the_roles_that_are_offered_count_the_index():
    frame = pd.DataFrame(ROWS, columns=["Payer", "Payee", "Quarter"]).sort_values("Payee")
    with pytest.raises(ValueError, match="skip,u,v,layer"):
        hyperplex.read(frame)
    for columns in ("skip,u,v,layer", "u,v,layer"):
        assert links(hyperplex.read(frame, columns=columns)) == links(hyperplex.read(LAYERS))


def test_a_graph_has_the_weights_and_notes_of_a_file(capsys):
    graph = nx.DiGraph([(1, 2, {"weight": 2}), (2, 3, {"weight": 0}), (3, 4, {"flow": 0})])
    assert links(hyperplex.read(graph)) == {"1": {frozenset({1, 2}), frozenset({3, 4})}}
    assert "0.\nLeft aside by the measures: the direction of 2 links, the weights of 1 link" in capsys.readouterr().err
    graph.add_edge(4, 5, weight=-1)
    for signed in (graph, igraph.Graph.from_networkx(graph), nx.to_scipy_sparse_array(graph), nx.to_numpy_array(graph)):
        with pytest.raises(ValueError, match="negative"):
            hyperplex.read(signed)


@pytest.mark.parametrize("extension", ["gml", "graphml", "net"])
def test_igraph_graphs_from_files_are_matched_by_name(extension, tmp_path):
    write = {"gml": nx.write_gml, "graphml": nx.write_graphml, "net": nx.write_pajek}[extension]
    layers = [[("a", "b"), ("b", "c")], [("c", "a"), ("a", "d")]]
    graphs = []
    for edges in layers:
        write(nx.Graph(edges), tmp_path / f"x.{extension}")
        graphs.append(igraph.Graph.Read(str(tmp_path / f"x.{extension}")))
    assert links(hyperplex.read(graphs)) == links(hyperplex.read(layers))


def test_what_is_indexed_by_node_is_matched_by_node():
    theta = pd.Series([1.0, 2.0, 3.0], ["ccc", "b", "aa"])
    map = hyperplex.Map(theta, kappa=theta[::-1] * 2)
    assert (map.nodes.tolist(), map.theta.tolist(), map.kappa.tolist()) == (["b", "aa", "ccc"], [2, 3, 1], [4, 6, 2])
    frame = map.to_pandas()[::-1]
    assert hyperplex.Map(frame.theta, frame.node).theta.tolist() == [2, 3, 1]
    for colours in (theta, theta.to_dict(), map.to_pandas().theta):
        assert map.plot(Figure().subplots(), c=colours).collections[-1].get_array().tolist() == [2, 3, 1]
    with pytest.raises(ValueError, match="no value for 1 nodes, such as 'aa'"):
        map.plot(Figure().subplots(), c=theta[:2])
