"""Members, annotations, one network, renormalisation, and what a map says of pairs."""

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest

import hyperplex


def rand_index(first, second):
    """The adjusted Rand index."""
    counts = pd.crosstab(np.asarray(first), np.asarray(second)).to_numpy()
    both, a, b, everything = ((n * (n - 1)).sum() for n in (counts, counts.sum(0), counts.sum(1), counts.sum()))
    return (both - a * b / everything) / ((a + b) / 2 - a * b / everything)


@pytest.fixture(scope="module")
def blocks():
    return nx.planted_partition_graph(5, 40, 0.25, 0.015, seed=1)


@pytest.fixture(scope="module")
def alone(blocks):
    return hyperplex.analyze(blocks, replicates=2, quiet=True)


def test_members_are_the_planted_clans_and_clans_gives_the_same():
    planted = hyperplex.generate("mgmm", nodes=192, clan_size=16, seed=2)
    pair = hyperplex.analyze(planted, sections=["members"], quiet=True).pairs[0]
    truth = np.argsort(np.argsort(planted.map(1).theta)) // 16
    assert rand_index(truth[pair.members.node - 1], pair.members.clan) > 0.8
    assert pair.members.columns == ["node", "clan", "stability"]
    assert (pair.details["members"]["z"], pair.details["members"]["maps"]) == (0.4, 15)
    listed = hyperplex.clans([planted.edges(1), planted.edges(2)], z="auto", quiet=True)
    assert np.array_equal(listed.clan, pair.members.clan)
    with pytest.raises(ValueError, match="z cannot be"):
        hyperplex.clans(planted, z="best")


def test_one_network_gets_its_blocks_and_their_enrichment(alone, blocks):
    study, frame = alone.network, alone.network.members.to_pandas()
    assert alone.pairs == []
    assert study.has_geometry
    assert rand_index(frame["block"], frame["clan"]) > 0.95
    assert sorted(study.enrichment["value"]) == ["0", "1", "2", "3", "4"]
    assert study.annotation_tests["p_adjusted"][0] < 1e-6
    assert study.to_networkx().nodes[45].items() >= {"block": 1, "clan": frame["clan"][45]}.items()
    assert alone.summary["attack_threshold"] < alone.summary["failure_threshold"]
    assert alone.plot(c="clan").get_legend().get_title().get_text() == "clan"


def test_a_random_graph_has_no_geometry():
    analysis = hyperplex.analyze(nx.gnm_random_graph(300, 900, seed=0), sections=["verdict"], quiet=True)
    assert analysis.network.has_geometry is False
    assert "mean little" in repr(analysis)


def test_the_study_of_one_network_is_stored_whole(alone, files_in, tmp_path):
    alone.save(tmp_path / "first")
    hyperplex.load(tmp_path / "first", quiet=True).save(tmp_path / "second")
    files = files_in(tmp_path / "first")
    assert files == files_in(tmp_path / "second")
    assert {"report.html", "layer-1/members.tsv", "layer-1/enrichment.tsv", "layer-1/layer1.inf_coord"} < files.keys()
    (tmp_path / "first/layer-1/detail.json").write_bytes(
        files["layer-1/detail.json"].replace(b'"clans":[', b'"clans":[0,')
    )
    with pytest.raises(ValueError, match="does not fit"):
        hyperplex.load(tmp_path / "first")


def test_annotations_are_the_same_from_any_source(tmp_path):
    columns = {"label": ["Ann", "Bo", None], "terms": [["x", "y"], ["y"], []], "age": [7.5, None, 30.0]}
    frame = pd.DataFrame(columns, index=["a", "b", "c"])
    graph = nx.path_graph("abc")
    for name, values in frame.items():
        nx.set_node_attributes(graph, values.to_dict(), name)
    (tmp_path / "notes.csv").write_text("who,label,terms,age\nc,,,30\na,Ann,x;y,7.5\nb,Bo,y,NA\n")
    sources = [frame, frame.reset_index(), pl.DataFrame({**columns, "node": list("abc")}), dict(frame.items())]
    edges = list(graph.edges)
    networks = [hyperplex.read(edges, annotations=it, quiet=True) for it in [*sources, tmp_path / "notes.csv"]]
    for network in [*networks, hyperplex.read(graph, quiet=True)]:
        assert network.annotations.keys() == columns.keys()
        assert network.annotations["terms"].tolist() == [("x", "y"), ("y",), ()]
        assert dict(network.to_networkx().nodes(data=True)) == {
            "a": {"label": "Ann", "terms": ("x", "y"), "age": 7.5},
            "b": {"label": "Bo", "terms": ("y",)},
            "c": {"label": "c", "age": 30},
        }
    with pytest.raises(ValueError, match="no column names the network's nodes"):
        hyperplex.read(edges, annotations=frame.reset_index(drop=True))
    with pytest.raises(TypeError, match="annotations must be"):
        hyperplex.read(edges, annotations=[1, 2, 3])


def test_annotations_come_back_with_a_map_and_colour_it(tmp_path):
    grid = nx.grid_2d_graph(6, 6)
    notes = pd.DataFrame({"node": list(grid), "side": ["$a$" if x < 3 else "b" for x, _ in grid], "theta": range(36)})
    embedding = hyperplex.embed(grid, annotations=notes, quiet=True)
    frame = embedding.to_pandas().set_index("node")
    assert frame.loc[[(4, 1)], ["side", "theta_given"]].to_numpy().tolist() == [["b", 25]]
    axes = embedding.plot(c="side", labels=3)
    assert [text.get_text() for text in axes.get_legend().get_texts()] == [r"\$a\$", "b"]
    assert len(axes.texts) == 3
    assert len(embedding.map().plot(c="theta").figure.axes) == 2
    embedding.save_figure(tmp_path / "map.svg", c="side")
    assert ">$a$</text>" in (tmp_path / "map.svg").read_text()
    with pytest.raises(ValueError, match="no annotation"):
        embedding.save_figure(tmp_path / "map.svg", c="size")


def test_a_map_gives_distances_and_probabilities_by_their_formulas(planted):
    map, pairs = planted.map(1), np.random.default_rng(0).permutation(256).reshape(-1, 2)
    (r, s), (kappa, other), angles = (values[pairs.T] for values in (map.radius, map.kappa, map.theta))
    gap = np.pi - np.abs(np.pi - np.abs(angles[0] - angles[1]))
    distance = np.arccosh(np.cosh(r) * np.cosh(s) - np.sinh(r) * np.sinh(s) * np.cos(gap))
    probability = 1 / (1 + (256 * gap / (2 * np.pi * map.mu * kappa * other)) ** map.beta)
    nodes = map.nodes[pairs]
    assert map.distance(nodes) == pytest.approx(distance)
    assert map.probability(nodes.tolist()) == pytest.approx(probability)
    assert map.probability(*pd.DataFrame(nodes).T.to_numpy()) == pytest.approx(probability)
    assert map.distance([]).shape == (0,)
    for wrong, message in [([(1, 999)], "node 999"), (np.array([[1, 999]]), "node 999"), ([1, 2, 3], "two nodes")]:
        with pytest.raises(ValueError, match=message):
            map.distance(wrong)
    with pytest.raises(ValueError, match="hidden degrees"):
        hyperplex.Map([0, 1]).probability([(0, 1)])


@pytest.mark.parametrize("beta", [0.5, 3])
def test_a_table_of_hidden_degrees_gives_its_mean_degree(beta, command, tmp_path):
    kappa = pd.Series(np.linspace(4, 16, 2000), name="kappa")
    kappa.to_csv(tmp_path / "kappa.csv")
    (network,) = hyperplex.sample(kappa=kappa, beta=beta)
    assert len(network.edges()) == pytest.approx(10_000, rel=0.04)
    command("-q", "generate", "map", "--coords", tmp_path / "kappa.csv", "--beta", beta, "-o", tmp_path)
    assert np.array_equal(hyperplex.read(tmp_path / "sample1.edges", quiet=True).edges(), network.edges())
    bunched = hyperplex.Map(np.random.default_rng(0).uniform(0, 2, 2000), kappa=kappa)
    assert len(hyperplex.sample(bunched, beta=beta)[0].edges()) == pytest.approx(10_000, rel=0.06)
    with pytest.raises(ValueError, match="add `beta`"):
        hyperplex.sample(kappa=kappa)


def test_one_layer_is_renormalised_and_replicated(blocks, tmp_path):
    embedding = hyperplex.embed(blocks, quiet=True)
    level, fine = hyperplex.zoom(embedding, quiet=True)[0], embedding.map()
    powers = np.bincount(level.members["supernode"], fine.kappa**fine.beta)[1:]
    assert level.map().kappa == pytest.approx(powers ** (1 / fine.beta))
    assert (level.map().beta, level.map().mu) == (fine.beta, pytest.approx(fine.mu / 2))
    replicas = hyperplex.zoom(blocks, replica=True, quiet=True)
    assert len(replicas[0].edges()) / len(replicas[0]) == pytest.approx(len(blocks.edges) / 200, rel=0.01)
    replicas.save(tmp_path)
    assert {it.name for it in (tmp_path / "level1").iterdir()} == {"multiplex.edges", "layer1.inf_coord", "layer1.tsv"}
    with pytest.raises(ValueError, match="hidden degrees"):
        hyperplex.zoom(blocks, dict(zip(fine.nodes, fine.theta, strict=True)), replica=True)
