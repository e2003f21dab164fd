"""Results that a release stored still open, whole. `tests/released/` holds what each format's first release wrote."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import hyperplex


@pytest.fixture
def released(tmp_path):
    return Path(shutil.copytree(Path(__file__).parents[1] / "released" / "format-1", tmp_path / "results"))


def assert_holds(table, path):
    """Each column of a stored table is in `table`, with the same values."""
    headings, *rows = csv.reader(path.read_text().splitlines(), delimiter="\t")
    for heading, stored in zip(headings, zip(*rows, strict=True), strict=True):
        if table[heading].dtype == object:
            assert list(table[heading]) == list(stored)
        else:
            np.testing.assert_array_equal(table[heading], [np.nan if it == "NA" else float(it) for it in stored])


def assert_includes(found, stored):
    if isinstance(stored, dict | list):
        assert isinstance(stored, dict) or len(found) == len(stored)
        for key in stored if isinstance(stored, dict) else range(len(stored)):
            assert_includes(found[key], stored[key])
    else:
        assert found == stored


def assert_maps(maps, folder, layers):
    for map, layer in zip(maps, layers, strict=True):
        nodes, kappa, theta, radius = np.loadtxt(folder / f"layer{layer}.inf_coord").T
        np.testing.assert_array_equal([map.nodes, map.kappa, map.theta, map.radius], [nodes, kappa, theta, radius])


def test_an_analysis_keeps_every_number(released):
    folder = released / "analysis"
    analysis, stored = hyperplex.load(folder), json.loads((folder / "summary.json").read_text())
    assert stored.pop("format") == 1
    assert_includes(analysis.details, stored)
    assert_holds(analysis.summary, folder / "summary.tsv")
    for pair in analysis.pairs:
        own = folder / "pair-{}-{}".format(*pair.layers)
        assert_maps(pair.maps, own, pair.layers)
        for path in own.glob("*.tsv"):
            assert_holds(getattr(pair, path.stem), path)

    analysis.save(released / "again")
    for path in folder.glob("*/detail.json"):
        assert_includes(*(json.loads(it.read_text()) for it in (released / "again" / path.relative_to(folder), path)))


def test_its_report_is_drawn_again_and_nothing_else_changes(released, command, files_in):
    before = files_in(released / "analysis")
    command("report", released / "analysis")
    after = files_in(released / "analysis")
    assert all(after[name] == content for name, content in before.items() if name != ".hyperplex")
    assert after["report.html"].count(b'<section class="pair"') == 3
    assert "figures/pair-1-3/spectrum.svg" in after


def test_networks_and_maps_load(released):
    for name, layers in [("planted", "123"), ("null", "12")]:
        network = hyperplex.load(released / name)
        assert_maps(network.maps, released / name, layers)
        assert len(network.to_pandas()) == len(np.loadtxt(released / name / "multiplex.edges"))
    assert_maps(hyperplex.load(released / "maps").values(), released / "maps", "12")
    zoom = hyperplex.load(released / "zoom")
    assert_holds(zoom["members"], released / "zoom" / "members.tsv")
    for level in ("level1", "level2", "level3", "level4"):
        assert_holds(zoom[level].map(2).to_pandas(), released / "zoom" / level / "layer2.tsv")


def test_tables_load(released):
    fit = hyperplex.load(released / "fit")
    assert fit.nll == json.loads((released / "fit" / "fit.json").read_text())["nll"]
    for path in (released / "fit").glob("*.tsv"):
        assert_holds(fit[path.stem], path)
    for path in released.rglob("*.tsv"):
        assert_holds(hyperplex.load(path), path)
    assert_holds(hyperplex.load(released / "sweep"), released / "sweep" / "sweep.tsv")


def test_a_sweep_resumes(released, command, files_in, capfd):
    before = files_in(released / "sweep")
    command("sweep", released / "spec.toml", "-o", released / "sweep")
    assert "Running 0 of the 4 cells" in capfd.readouterr().err
    min((released / "sweep" / "cells").iterdir()).unlink()
    (released / "sweep" / "sweep.tsv").unlink()
    command("sweep", released / "spec.toml", "-o", released / "sweep")
    assert "Running 1 of the 4 cells" in capfd.readouterr().err
    assert files_in(released / "sweep") == before
