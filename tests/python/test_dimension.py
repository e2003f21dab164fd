"""Maps on spheres of more than one dimension."""

import json
import math
import pickle

import numpy as np
import pytest

import hyperplex


@pytest.fixture(scope="module")
def sphere():
    return hyperplex.generate("s1", nodes=300, dimension=3, mean_degree=12, seed=1)


@pytest.fixture(scope="module")
def study(sphere):
    return hyperplex.analyze(sphere.edges(), dimension="auto", replicates=2, effort="fast", quiet=True)


@pytest.mark.parametrize("beta", [1.5, 7.5])
def test_probabilities_and_distances_are_the_literal_ones(beta):
    map = hyperplex.generate("s1", nodes=200, dimension=3, beta=beta).map()
    a, b = np.triu_indices(200, 1)
    cosine = (map.positions[a] * map.positions[b]).sum(axis=1)
    arc = (200 / (2 * math.pi**2)) ** (1 / 3) * np.arccos(cosine)
    odds = (map.mu * map.kappa[a] * map.kappa[b]) ** max(1, beta / 3) / arc**beta
    assert map.probability(a + 1, b + 1) == pytest.approx(odds / (1 + odds))
    unit = min(1, beta / 3)
    first, second = map.radius[a] / unit, map.radius[b] / unit
    distance = unit * np.arccosh(np.cosh(first) * np.cosh(second) - np.sinh(first) * np.sinh(second) * cosine)
    assert map.distance(a + 1, b + 1) == pytest.approx(distance)


def test_a_map_survives_files_frames_and_pickles(sphere, tmp_path):
    map = sphere.map()
    frame = map.to_pandas().set_index("node")
    assert list(frame) == ["pos1", "pos2", "pos3", "pos4", "radius", "kappa"]
    copies = [
        pickle.loads(pickle.dumps(map)),
        hyperplex.Map.on_sphere(frame.iloc[::-1, :4], kappa=frame.kappa, beta=map.beta, mu=map.mu),
    ]
    for name in ("map.inf_coord", "map.tsv"):
        map.save(tmp_path / name)
        copies.append(hyperplex.read_map(tmp_path / name))
    for copy in copies:
        assert (copy.dimension, copy.nodes.tolist()) == (3, map.nodes.tolist())
        assert copy.distance([(1, 2), (7, 300)]) == pytest.approx(map.distance([(1, 2), (7, 300)]))
    assert sphere.to_networkx().nodes[1]["pos4"] == map.positions[0, 3]


def test_faulty_positions_and_angles_are_refused(sphere):
    with pytest.raises(ValueError, match="has no angles"):
        _ = sphere.map().theta
    for positions in ([[1, 0, 0], [0, 0, 0]], [[1, 0], [0, 0]], [[1, 0, np.nan]]):
        with pytest.raises(ValueError, match="finite coordinates that are not all 0"):
            hyperplex.Map.on_sphere(positions)
    with pytest.raises(ValueError, match="from 1 to 10"):
        hyperplex.Map.on_sphere(np.eye(12))
    with pytest.raises(ValueError, match="the spectrum"):
        hyperplex.spectrum(coords=[sphere.map(), sphere.map()])


def test_the_nmi_ignores_rotations_and_is_the_spectrums_on_the_circle(sphere, planted):
    map, random = sphere.map(), np.random.default_rng(0)
    turned = hyperplex.Map.on_sphere(map.positions @ np.linalg.qr(random.normal(size=(4, 4)))[0], map.nodes)
    assert hyperplex.nmi(coords=[map, turned]) == pytest.approx(1)
    assert abs(hyperplex.nmi(coords=[map, hyperplex.Map(random.uniform(0, 6, 300), map.nodes)])) < 0.05
    assert hyperplex.nmi(coords=planted.maps) == hyperplex.spectrum(coords=planted.maps).nmi[0]


def test_the_true_sphere_predicts_and_routes_better_than_a_circle(sphere):
    edges, options = sphere.edges(), {"effort": "fast", "quiet": True}
    nll = {
        dimension: hyperplex.fit(hyperplex.embed(edges, dimension=dimension, **options), samples=2).nll
        for dimension in (1, 3)
    }
    assert nll[3] < 0.8 * nll[1]
    held = hyperplex.embed(edges, refine=sphere.map(), dimension=3, hold=True, **options).map()
    assert held.positions[0].tolist() == sphere.map().positions[held.nodes[0] - 1].tolist()
    assert hyperplex.route(edges, dimension=3, pairs=2000, **options).success[0] > 0.9
    shown, hidden = np.delete(edges, np.s_[::10], axis=0), {tuple(edge) for edge in edges[::10].tolist()}
    found = hyperplex.predict(shown, dimension=3, top=40, replicates=2, **options)
    assert sum(pair in hidden for pair in zip(found.source.tolist(), found.target.tolist(), strict=True)) >= 25


def test_the_command_gives_each_score(sphere, study, command, tmp_path):
    sphere.save(tmp_path)
    options = ["--dimension", "auto", "--effort", "fast", "--json", "-q"]
    (row,) = json.loads(command("embed", tmp_path / "multiplex.edges", *options, "-o", tmp_path / "found.inf_coord"))
    assert row["dimension"] == study.network.dimension == hyperplex.read_map(tmp_path / "found.inf_coord").dimension
    assert {it: row[f"score_{it}"] for it in study.network.dimension_scores} == study.network.dimension_scores


def test_a_study_on_a_sphere_is_stored_and_drawn(study, tmp_path):
    network = study.network
    assert network.dimension == network.map().dimension > 1
    assert network.dimension_scores[network.dimension] > network.dimension_scores[1]
    assert network.uncertainty is None
    study.save(tmp_path)
    loaded = hyperplex.load(tmp_path)
    assert loaded.details == study.details
    assert f"It fits a sphere of dimension {network.dimension} best" in str(loaded.report())
    assert len(loaded.plot().collections[1].get_offsets()) == len(network.nodes)
