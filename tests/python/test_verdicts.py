"""The terminal, Python, sweeps and the report give one verdict, and none where none was computed."""

import html
from pathlib import Path

import numpy as np
import pytest

import hyperplex

QUICK = {"replicates": 1, "nulls": 19, "rewirings": 0}


def words(analysis):
    page = str(analysis.report())
    return html.unescape(page[page.index('id="findings"') : page.index("</section>")]).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("family", "fixed", "verdict", "headline"),
    [("mgmm", {}, "rearranged", "The clans are rearranged."), ("gmm", {"g": 0.5}, "none", "No clans are found.")],
)
def test_every_front_end_gives_the_same_verdict(family, fixed, verdict, headline, command, tmp_path):
    planted = hyperplex.generate(family, nodes=300, **fixed)
    analysis = hyperplex.analyze(planted, coords=planted.maps, **QUICK)
    (pair,) = analysis.pairs
    assert pair.verdict == analysis.summary["clans"][0] == verdict
    assert pair.m.p_value == pair.clan_test.cohesion.p_value
    assert (pair.clan_test.count > 0) == (verdict != "none")
    assert headline in words(analysis)

    planted.save(tmp_path / "planted")
    shown = command("analyze", tmp_path / "planted/multiplex.edges", "--nulls=19", "-o", tmp_path / "out")
    assert f"Clans “{verdict}”" in shown
    assert hyperplex.load(tmp_path / "out").pairs[0].rearrangement == pair.rearrangement

    measures = ["is_rearranged", "rearrangement"]
    table = hyperplex.sweep({"model": family, "measures": measures, "fixed": {"nodes": 300, **fixed}})
    assert table["value"].tolist() == [verdict == "rearranged", pair.rearrangement.value]


def test_two_samples_of_a_random_graph_have_a_large_m_that_the_controls_explain():
    random = np.random.default_rng(0)
    edges = random.integers(0, 400, (1200, 2))
    analysis = hyperplex.analyze([edges[random.random(len(edges)) < 0.8] for _ in range(2)], **QUICK)
    (pair,) = analysis.pairs
    assert (pair.verdict, pair.geometry) == ("none", [False, False])
    assert min(pair.m.value, pair.controls.overlap.m, pair.controls.samples.m) > 0.4
    assert "shows no geometry" in words(analysis)


def test_tests_are_corrected_for_the_pairs_and_are_not_made_with_too_few_draws():
    planted = hyperplex.generate("mgmm", nodes=200, layers=3)
    analysis = hyperplex.analyze(planted, coords=planted.maps, nulls=5, sections=["comparison", "verdict"])
    for pair in analysis.pairs:
        assert pair.m.p_adjusted == pytest.approx(3 * pair.m.p_value)
        assert pair.robustness.p_adjusted is None
    assert "Too few null draws to test robustness" in words(analysis)
    assert "0 of 3 pairs shatter" not in words(analysis)


def test_the_null_can_lose_the_originals_nodes():
    planted = hyperplex.generate("gmm", nodes=300, g=0.5)
    options = {"coords": planted.maps, "sections": ["comparison"], **QUICK}
    own, original = (hyperplex.analyze(planted, null_order=order, **options).pairs[0] for order in ("own", "original"))
    assert (own.m, own.attack["count"].tolist()) == (original.m, original.attack["count"].tolist())
    # An order that was made for another network does less harm.
    assert original.attack["null_largest"].sum() > own.attack["null_largest"].sum()


def test_results_of_format_1_get_no_verdict(tmp_path):
    hyperplex.load(Path(__file__).parents[1] / "released/format-1/analysis").save(tmp_path)
    analysis = hyperplex.load(tmp_path)
    assert [(pair.verdict, pair.robustness.p_adjusted) for pair in analysis.pairs] == [(None, None)] * 3
    assert "No verdict on clans was computed." in words(analysis)
    assert "Intervals are 95%" not in str(analysis.report())
