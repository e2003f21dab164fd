"""Results pickle, draw, show themselves, and load again."""

import pickle

import networkx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import hyperplex

RESULTS = {
    "read": lambda planted, _: hyperplex.read(planted.to_pandas()),
    "generate": lambda planted, _: planted,
    "map": lambda planted, _: planted.map(1),
    "analyze": lambda _, analysis: analysis,
    "pair": lambda _, analysis: analysis.pairs[0],
    "curve": lambda _, analysis: analysis.pairs[0].attack,
    "members": lambda planted, _: hyperplex.clans(planted, z=0.5),
    "embed": lambda planted, _: hyperplex.embed(planted, effort="fast"),
    "fit": lambda planted, _: hyperplex.fit(planted, layers=1, samples=3),
    "level": lambda planted, _: hyperplex.zoom(planted)[0],
    "theory": lambda *_: hyperplex.theory(precision=0.1),
    "sweep": lambda *_: hyperplex.sweep({"seeds": 2, "fixed": {"nodes": 200}, "grid": {"nu": [0, 1], "g": [0, 1]}}),
} | {
    name: lambda planted, _, name=name: getattr(hyperplex, name)(planted)
    for name in ["info", "spectrum", "alignment", "clans", "null", "attack", "mutual"]
}


@pytest.fixture(scope="module", params=RESULTS)
def result(request, planted, analysis):
    return RESULTS[request.param](planted, analysis)


def test_pickles(result):
    copy = pickle.loads(pickle.dumps(result))
    assert type(copy) is type(result)
    assert repr(copy) == repr(result)
    assert len(result.to_pandas()) > 0
    pd.testing.assert_frame_equal(copy.to_pandas(), result.to_pandas(), check_exact=True)


def test_draws_on_the_given_axes(result):
    axes = Figure().subplots()
    assert result.plot(ax=axes) is axes
    assert axes.has_data()


def test_has_a_notebook_view(result):
    assert type(result).__name__ in result._repr_html_()


def test_names_stay_text_in_a_notebook():
    name = "<script>alert(1)</script>"
    network = hyperplex.read({name: [(name, "$b$")]})
    for view in (network, hyperplex.info(network), hyperplex.Map([0.0], [name])):
        assert "<script>" not in view._repr_html_()
        assert "&lt;script&gt;" in view._repr_html_()


def test_a_pickle_keeps_labels_and_infinity():
    map = hyperplex.Map([1.0, 2.0], [(0, 1), 5], kappa=[1, 2], beta=np.inf, mu=0.1)
    copy = pickle.loads(pickle.dumps(map))
    assert (copy.nodes.tolist(), copy.beta) == ([5, (0, 1)], np.inf)


def test_an_analysis_loads_again(analysis, tmp_path):
    analysis.save(tmp_path)
    loaded = hyperplex.load(tmp_path)
    assert loaded.details == analysis.details
    pair, original = loaded.pairs[0], analysis.pairs[0]
    assert (pair.m, pair.spectrum, pair.nodes.tolist()) == (original.m, original.spectrum, original.nodes.tolist())
    assert np.array_equal(pair.map(2).theta, original.map(2).theta)


@pytest.mark.parametrize("name", ["generate", "null", "pair", "level"])
def test_a_multiplex_loads_again_with_its_maps(name, planted, analysis, tmp_path):
    result = RESULTS[name](planted, analysis)
    result.save(tmp_path)
    loaded = hyperplex.load(tmp_path)
    assert loaded.edges(2).tolist() == result.edges(2).tolist()
    assert np.array_equal(loaded.map(2).theta, result.map(2).theta[np.isin(result.nodes, loaded.nodes)])


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("map", "map.inf_coord"),
        ("read", "net.edges"),
        ("fit", "fit"),
        ("read", "net.csv"),
        *(
            (name, f"table.{kind}")
            for name in ["spectrum", "alignment", "clans", "members", "sweep"]
            for kind in ["tsv", "csv", "json"]
        ),
    ],
)
def test_other_results_load_again(name, file, planted, analysis, tmp_path):
    result = RESULTS[name](planted, analysis)
    result.save(tmp_path / file)
    loaded = hyperplex.load(tmp_path / file)
    assert type(loaded) is type(result)
    pd.testing.assert_frame_equal(loaded.to_pandas(), result.to_pandas(), check_exact=True)


def test_folders_of_samples_load_again(command, planted, tmp_path):
    planted.save(tmp_path)
    for words, expected in (
        (["map", "--coords", tmp_path / "layer1.inf_coord"], hyperplex.sample(planted.map(1), samples=2)),
        (["rewire", tmp_path / "multiplex.edges"], hyperplex.rewire(planted, samples=2)),
    ):
        command("generate", *words, "--samples", 2, "-o", tmp_path / words[0])
        loaded = hyperplex.load(tmp_path / words[0]).values()
        assert [it.edges(1).tolist() for it in loaded] == [it.edges(1).tolist() for it in expected]


def test_saving_spares_the_users_files(planted, tmp_path):
    path = tmp_path / "notes.tsv"
    path.write_text("mine")
    with pytest.raises(ValueError, match="`force`"):
        planted.summary.save(path)
    assert path.read_text() == "mine"
    planted.summary.save(path, force=True)
    assert path.read_text().startswith("layer")


def test_arrays_are_read_only_and_outlive_their_result():
    draw = lambda seed: hyperplex.generate("s1", nodes=2000, seed=seed)  # noqa: E731
    edges, theta = draw(0).edge_indices(), draw(0).map().theta
    other, same = draw(1), draw(0)
    assert np.array_equal(edges, same.edge_indices())
    assert np.array_equal(theta, same.map().theta)
    for array in (edges, theta, other.nodes, other.map().nodes, other.summary["edges"]):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_a_graph_carries_its_map(planted):
    node = planted.to_networkx(2).nodes[5]
    assert node == {name: getattr(planted.map(2), name)[4] for name in ("theta", "radius", "kappa")}


def test_polars(planted):
    members = hyperplex.clans(planted, z=0.5)
    assert members.to_polars()["node"].to_list() == members.node.tolist()


def test_maps_go_with_their_layers_in_any_order(planted, tmp_path):
    network = {"road": planted.edges(1), "rail": planted.edges(2)}
    embedding = hyperplex.embed(network)
    embedding.save(tmp_path)
    expected = hyperplex.route(network, [embedding.map("rail"), embedding.map("road")], layers=["rail", "road"])
    assert hyperplex.route(network, embedding, layers=["rail", "road"]) == expected
    assert hyperplex.route(network, hyperplex.load(tmp_path)) == hyperplex.route(embedding)
    with pytest.raises(ValueError, match="maps are of the layers"):
        hyperplex.fit(network, {"road": embedding.map("road")}, layers="rail")
    judged = hyperplex.uncertainty(embedding, layers="rail", replicates=1, effort="fast")
    assert judged.theta.tolist() == embedding.map("rail").theta.tolist()


def test_saving_does_not_replace_what_a_result_was_made_from(planted, tmp_path):
    path = tmp_path / "network.edges"
    hyperplex.convert(planted, path)
    for network in (path, hyperplex.read(path)):
        with pytest.raises(ValueError, match="is an input"):
            hyperplex.embed(network, layers=1).save(path)


def test_a_stored_table_keeps_its_nodes_names(planted, tmp_path):
    edges = [tuple("NA" if node == 3 else f"{node:03}" for node in edge) for edge in planted.edges(1).tolist()]
    links = hyperplex.predict(edges, nodes="NA", top=3, replicates=1)
    links.save(tmp_path / "links.tsv")
    stored = hyperplex.load(tmp_path / "links.tsv")
    assert (stored.source.tolist(), stored.target.tolist()) == (["NA"] * 3, links.target.tolist())


def test_a_section_finds_the_same_alone(planted, analysis, tmp_path):
    options = {"replicates": 2, "nulls": 4, "rewirings": 2, "effort": "fast", "quiet": True}
    keys = {
        "comparison": "robustness",
        "verdict": "clans",
        "controls": "controls",
        "mutual": "mutual",
        "routing": "routing",
    }
    # The verdict counts the clans of the members.
    for section, key in keys.items():
        alone = hyperplex.analyze(planted, sections=[section, "members"], **options)
        found, whole = alone.pairs[0].details, analysis.pairs[0].details
        assert {it: found[it] for it in keys.values()} == dict.fromkeys(keys.values()) | {key: whole[key]}
        alone.save(tmp_path / section)
        assert hyperplex.load(tmp_path / section).details == alone.details


def test_nothing_made_from_a_file_replaces_it(planted, tmp_path):
    path = tmp_path / "own.edges"
    hyperplex.convert(planted, path)
    before, analysis = path.read_bytes(), hyperplex.analyze(path, replicates=1, nulls=1, effort="fast")
    for result in (hyperplex.rewire(path)[0], analysis.pairs[0].spectrum, hyperplex.mutual(path, graph=True).graph):
        with pytest.raises(ValueError, match="is an input"):
            result.save(path)
    assert path.read_bytes() == before


def test_an_attack_has_its_summary():
    path = [(node, node + 1) for node in range(6)]
    free, guarded = (hyperplex.attack(path, strategy="dismantle", protect=nodes) for nodes in ([], range(1, 6)))
    assert (free.order[0], free.area, free.removals_to_half, free.removals_to_root) == (3, (3 + 3 + 1) / 49, 1, 3)
    assert (guarded.area, guarded.removals_to_half) == ((6 + 6 * 5) / 49, None)
    assert "Area under the curve: 0.7347" in repr(guarded)
    with pytest.raises(TypeError, match="protect must be a list"):
        hyperplex.attack(path, protect=3)


@pytest.mark.parametrize("layers", [[1], [1, 2]])
def test_an_analysis_lists_the_first_nodes_of_the_most_harmful_attack(layers, tmp_path):
    planted = hyperplex.generate("gmm", nodes=300, mean_degree=8)
    hyperplex.analyze(planted, layers=layers, sections="dismantling", effort="fast", quiet=True).save(tmp_path)
    analysis = hyperplex.load(tmp_path)
    study = analysis.network or analysis.pairs[0]
    found, targets = study.details["dismantling"], study.targets
    replayed = hyperplex.attack(planted, layers=layers, order=targets["node"], quiet=True)
    assert replayed.largest[1:].tolist() == targets["largest"].tolist()
    assert found["dismantle"]["removals_to_half"] == replayed.removals_to_half
    assert found["dismantle"]["area"] < 0.9 * found["degree"]["area"]
    assert study.dismantling["largest"].sum() < study.dismantling["largest_degree"].sum()
    assert f"<td>{replayed.largest[10]}</td></tr></tbody>" in str(analysis.report()).partition("first nodes to go")[2]


def test_joint_maps_of_layers_with_other_nodes_can_be_drawn_and_exported(tmp_path):
    layers = {time: networkx.path_graph(range(10 * time, 10 * time + 30)) for time in range(3)}
    found = hyperplex.embed(layers, temporal=True, quiet=True)
    assert sorted(found.displacement["node"]) == sorted([*range(10, 30), *range(20, 40)])
    assert len(found.plot(layer=2).collections[-1].get_offsets()) == 30
    graph = found.to_networkx()
    assert {"theta_0", "theta_2"} & graph.nodes[0].keys() == {"theta_0"}
    assert len(found.to_pandas()) == 90
    found.save_figure(tmp_path / "maps.svg")


def test_a_joint_analysis_names_the_nodes_that_moved_and_changes_no_figure(tmp_path):
    planted, options = hyperplex.generate("mgmm", nodes=300), {"sections": "comparison", "nulls": 5, "quiet": True}
    hyperplex.analyze(planted, joint=True, **options).save(tmp_path)
    joint, plain = hyperplex.load(tmp_path), hyperplex.analyze(planted, **options)
    assert joint.pairs[0].details == plain.pairs[0].details
    assert plain.pairs[0].displacement is None
    first = joint.pairs[0].displacement["node"][0]
    assert f'data-node="{first}"' in str(joint.report()).partition("likeliest to have moved")[2]
    assert (tmp_path / "pair-1-2/displacement.tsv").exists()


def test_joint_maps_stay_joint_in_memory():
    ring = [(node, (node + step) % 40) for node in range(40) for step in (1, 2)]
    maps = hyperplex.embed({"a": ring, "b": ring}, joint=True, quiet=True).maps
    with pytest.raises(ValueError, match="this is a joint map"):
        hyperplex.spectrum(coords=maps)


def test_a_class_headed_label_stands_beside_the_labels():
    columns = {"label": dict(enumerate("xyxy")), "name": dict(enumerate("ABCD"))}
    found = hyperplex.read([(0, 1), (1, 2), (2, 3)], annotations=columns, quiet=True).annotations
    assert {name: "".join(values) for name, values in found.items()} == {"label": "ABCD", "label_given": "xyxy"}


def test_candidates_are_scored_from_pairs_arrays_and_frames():
    planted = hyperplex.generate("gmm", nodes=200)
    top = hyperplex.predict(planted, top=4, replicates=1, quiet=True)
    frame = top.to_pandas()[["source", "target"]]
    for pairs in (frame, frame.to_numpy(), list(zip(top.source, top.target, strict=True))):
        scored = hyperplex.predict(planted, candidates=pairs, replicates=1, quiet=True)
        assert (scored.probability.tolist(), scored.layers) == (top.probability.tolist(), top.layers)
    with pytest.raises(ValueError, match="must be a pair of nodes, not 3"):
        hyperplex.predict(planted, candidates=[3, 4])
