"""Weights, times, merging and two modes give in Python what they give from a file."""

import json

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import hyperplex

LOG = """layer,target,source,weight,date
x,b,a,1,2024-01-05
x,a,b,4,2024-01-20
x,c,a,2,2024-02-01
y,c,b,1,2024-02-03
y,c,a,9,2024-02-04
"""


def weighted(multiplex):
    return {
        name: dict(zip(map(tuple, multiplex.edges(id).tolist()), multiplex.weights(id).tolist(), strict=True))
        for id, name in zip(multiplex.layers, multiplex.layer_names, strict=True)
    }


@pytest.fixture
def log(tmp_path):
    (tmp_path / "log.csv").write_text(LOG)
    return tmp_path / "log.csv"


@pytest.mark.parametrize(
    "source",
    [
        lambda path: path,
        hyperplex.read,
        pd.read_csv,
        lambda path: pd.read_csv(path, parse_dates=["date"]),
        lambda path: pl.read_csv(path, try_parse_dates=True),
        lambda path: nx.from_pandas_edgelist(pd.read_csv(path), edge_attr=True, create_using=nx.MultiDiGraph),
        lambda path: {layer: hyperplex.read(rows) for layer, rows in pd.read_csv(path).groupby("layer")},
    ],
)
def test_every_kind_of_input_is_prepared_alike(log, source):
    found = hyperplex.read(source(log), merge={"both": ["x", "y"]}, window="1mo", min_weight=2)
    assert weighted(found) == {"2024-01": {("a", "b"): 5}, "2024-02": {("a", "c"): 11}}
    assert found.preparation["options"] == {"merge": ["both=x,y"], "window": "1mo", "min_weight": 2}


def test_convert_keeps_what_was_listed_unless_asked_not_to(log, tmp_path):
    hyperplex.convert(pd.read_csv(log), tmp_path / "all.csv")
    assert "b,a,x,4,2024-01-20" in (tmp_path / "all.csv").read_text()
    hyperplex.convert(log, tmp_path / "simple.csv", simple=True, layers="x")
    assert (tmp_path / "simple.csv").read_text() == "source,target,layer\na,b,x\na,c,x\n"


def test_a_window_may_be_a_timedelta(log):
    assert hyperplex.read(log, window=pd.Timedelta(days=1)).layer_names == hyperplex.read(log, window="1d").layer_names


def test_a_frame_may_have_a_column_of_signs():
    table = pd.DataFrame({"source": [1, 2], "target": [2, 3], "sign": ["+", "-"]})
    assert weighted(hyperplex.read(table, negative="drop")) == {"1": {(1, 2): 1}}


def test_objects_declare_two_modes():
    women = nx.davis_southern_women_graph()
    first = [node for node, side in women.nodes(data="bipartite") if side == 0]
    expected = nx.bipartite.weighted_projected_graph(women, first)
    for source in (women, nx.to_pandas_adjacency(women).drop(index=first).loc[:, first].T):
        network = hyperplex.read(source)
        assert set(network.nodes[network.sides == "u"]) == set(first)
        links = weighted(hyperplex.read(network, project="u"))["1"]
        assert len(links) == expected.number_of_edges()
        assert all(expected.edges[pair]["weight"] == weight for pair, weight in links.items())
    assert hyperplex.read(women, one_mode=True).sides is None
    assert hyperplex.read(sparse.eye_array(2, 3), two_mode=True).nodes.tolist() == ["u0", "u1", "v0", "v1"]


def test_each_of_several_second_ends_is_a_layer():
    table = pd.DataFrame({"gene": ["G", "G", "H"], "disease": ["flu", "cold", "pox"], "sign": ["ache", None, "ache"]})
    found = hyperplex.read(table, columns={"u": "disease", "v": ["gene", "sign"]}, project="u")
    assert weighted(found) == {"gene": {("flu", "cold"): 1}, "sign": {("flu", "pox"): 1}}


def test_an_analysis_records_how_its_layers_were_made(tmp_path):
    triplex = hyperplex.generate("gmm", nodes=200, layers=3)
    hyperplex.analyze(triplex, merge="a_b=1,2", sections="mutual", rewirings=2, quiet=True).save(tmp_path)
    record = json.loads((tmp_path / "summary.json").read_text())["preparation"]
    assert record["options"] == {"merge": ["a_b=1,2"]}
    page = (tmp_path / "report.html").read_text()
    assert "Merged 2 of the layers" in page
    assert "a_b=1,2" in page


def test_an_analysis_of_three_layers_shows_which_resemble_which(tmp_path):
    triplex = hyperplex.generate("gmm", nodes=300, g=[1, 0])
    found = hyperplex.analyze(triplex, triplex.maps, sections="resemblance", pairs=1, quiet=True)
    assert found.resemblance["resemblance"] == pytest.approx([1, 0, 0], abs=0.2)
    found.save(tmp_path)
    assert hyperplex.load(tmp_path).resemblance == found.resemblance
    assert "Which layers resemble which" in (tmp_path / "report.html").read_text()


def test_no_null_mixes_the_sides_of_two_modes(tmp_path):
    duplex = hyperplex.generate("gmm", nodes=200, two_mode=True)
    hyperplex.analyze(duplex, duplex.maps, rewirings=2, quiet=True).save(tmp_path)
    row = pd.read_csv(tmp_path / "summary.tsv", sep="\t").iloc[0]
    assert row[["robustness", "clans", "samples_nmi"]].isna().all()
    assert row["mutual_edges"] > 0
    with pytest.raises(ValueError, match="one kind of node"):
        hyperplex.analyze(duplex, duplex.maps, sections="verdict")
    with pytest.raises(ValueError, match="one kind of node"):
        hyperplex.null(duplex)


def test_a_two_mode_map_keeps_its_sides_in_a_file(tmp_path):
    planted = hyperplex.generate("s1", nodes=300, two_mode=True, v_nodes=100)
    planted.save(tmp_path)
    network = hyperplex.read(tmp_path / "multiplex.edges")
    assert np.array_equal(network.sides == "v", network.nodes > 200)
    hyperplex.embed(network, effort="fast").save(tmp_path / "found.inf_coord")
    assert "# Two modes" in (tmp_path / "found.inf_coord").read_text()
    hyperplex.analyze(network, tmp_path / "found.inf_coord", sections="routing").save(tmp_path / "study")
    assert set(hyperplex.load(tmp_path / "study").network.sides) == {"u", "v"}
    for drawn in (*hyperplex.sample(tmp_path / "found.inf_coord"), *hyperplex.rewire(network)):
        assert np.all((drawn.edges() > 200) == [False, True])
