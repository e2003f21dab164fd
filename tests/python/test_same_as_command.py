"""Each function gives what its command gives, to the byte."""

import inspect
import json
import re
import subprocess
import sys

import pytest

import hyperplex

SEED = 7
GROUPS = {"reproduce clans": "reproduce_clans", "reproduce mutual": "reproduce_mutual", "generate gmm": "generate"}
GROUPS |= {"generate map": "sample", "generate rewire": "rewire"}


def flags(options):
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        values = value if isinstance(value, list) else [value]
        if name in ("coords", "refine"):
            words += [flag, *values]
        else:
            words.append(flag if value is True else f"{flag}={','.join(map(str, values))}")
    return words


@pytest.fixture
def compare(command, files_in, stored, tmp_path):
    """Runs a function and its command with these options, and compares what they save."""

    def run(name, *inputs, output="result", **options):
        options["seed"] = SEED
        for key in {"coords", "refine"} & options.keys():
            options[key] = [stored / f"layer{layer}.inf_coord" for layer in options[key]]
        command(*name.split(), *inputs, *flags(options), "-o", tmp_path / "command" / output)
        result = getattr(hyperplex, GROUPS.get(name, name))(*inputs, **options)
        result.save(tmp_path / "python" / output)
        expected = files_in(tmp_path / "command")
        assert expected
        assert files_in(tmp_path / "python") == expected
        return result

    return run


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("analyze", {"replicates": 2, "nulls": 4, "rewirings": 2, "effort": "fast"}),
        ("analyze", {"coords": [2, 1], "layers": [2, 1], "nulls": 4, "estimator": 1, "null_order": "original"}),
        ("embed", {}),
        ("embed", {"layers": 2, "method": "mercator"}),
        ("embed", {"layers": 1, "refine": [1], "beta": 2}),
        ("embed", {"joint": True}),
        ("embed", {"layers": 1, "refine": [1], "hold": True}),
        ("fit", {"layers": 1, "coords": [1], "samples": 5}),
        ("spectrum", {"coords": [1, 2], "by_standard": True}),
        ("alignment", {"coords": [1, 2]}),
        ("clans", {"coords": [1, 2]}),
        ("clans", {"coords": [1, 2], "z": 0.5}),
        ("zoom", {"coords": [1, 2], "standard": 2}),
        ("null", {"coords": [1, 2]}),
        ("attack", {"strategy": "sum-fixed"}),
        ("attack", {"strategy": "dismantle", "effort": "fast", "cost": "degree"}),
        ("mutual", {"rewirings": 3}),
        ("predict", {"layers": [2, 1], "top": 7, "replicates": 1}),
        ("predict", {"nodes": [3, 5], "top": 2, "replicates": 1}),
        ("predict", {"novel": True, "top": 7, "replicates": 1}),
        ("predict", {"evaluate": True, "splits": 2, "replicates": 1}),
        ("route", {"pairs": 500}),
        ("route", {"coords": [1, 2]}),
        ("uncertainty", {"replicates": 2, "effort": "fast"}),
    ],
)
def test_measures(compare, stored, name, options):
    compare(name, stored / "multiplex.edges", **options)


def test_maps_alone(compare):
    compare("spectrum", coords=[1, 2])


@pytest.mark.parametrize("model", ["s1", "gmm", "mgmm"])
def test_generate(compare, model):
    compare("generate", model, nodes=256, beta=[0.5, float("inf")], mean_degree=6.5)


def test_theory(compare):
    compare("theory", nodes=1000, precision=0.1)


def test_demo(compare):
    assert len(compare("demo").planted) == 1024


def test_reproduce_mutual(compare):
    compare("reproduce mutual", only="fig2c", steps=2, replicates=2)


def test_sweep(command, files_in, tmp_path):
    spec = tmp_path / "spec.toml"
    spec.write_text("seeds = 2\n[fixed]\nnodes = 200\n[grid]\ng = [0, 1]\nbeta = [0.5, inf]")
    command("sweep", spec, "--seed", SEED, "-o", tmp_path / "command")
    table = hyperplex.sweep(spec, tmp_path / "python", seed=SEED)
    assert files_in(tmp_path / "python") == files_in(tmp_path / "command")
    as_dict = {"seeds": 2, "fixed": {"nodes": 200}, "grid": {"g": [0, 1], "beta": [0.5, float("inf")]}}
    assert hyperplex.sweep(as_dict, seed=SEED) == table == hyperplex.load(tmp_path / "command")


def test_drawn_networks(command, stored, tmp_path):
    edges, map = stored / "multiplex.edges", stored / "layer1.inf_coord"
    command("generate", "map", "--coords", map, "--samples", 2, "--seed", SEED, "-o", tmp_path)
    command("generate", "rewire", edges, "--samples", 2, "--seed", SEED, "-o", tmp_path)
    drawn = {"sample2": hyperplex.sample(map, samples=2, seed=SEED)}
    drawn["rewired2"] = hyperplex.rewire(edges, samples=2, seed=SEED)
    for name, networks in drawn.items():
        assert networks[1].edges(1).tolist() == hyperplex.read(tmp_path / f"{name}.edges").edges(1).tolist()


def test_convert(command, files_in, stored, tmp_path):
    command("convert", stored / "multiplex.edges", "--layers", 2, "-o", tmp_path / "command/net.graphml")
    hyperplex.convert(stored / "multiplex.edges", tmp_path / "python/net.graphml", layers=2)
    assert files_in(tmp_path / "python") == files_in(tmp_path / "command")


def test_reports_and_figures(command, files_in, analysis, stored, tmp_path):
    analysis.save(tmp_path / "results", figures="png")
    assert list(tmp_path.glob("results/figures/*/*.png"))
    assert str(analysis.report()) == (tmp_path / "results/report.html").read_text("utf-8")
    command("report", tmp_path / "results", "--figures=svg,pdf", "-o", tmp_path / "command")
    hyperplex.report(tmp_path / "results", tmp_path / "python", figures=["svg", "pdf"])
    assert files_in(tmp_path / "python") == files_in(tmp_path / "command")

    command("embed", stored / "multiplex.edges", "--layers=1", "--figure", tmp_path / "command.svg")
    hyperplex.embed(stored / "multiplex.edges", layers=1).save_figure(tmp_path / "python.svg")
    assert (tmp_path / "python.svg").read_bytes() == (tmp_path / "command.svg").read_bytes()


def test_a_route_and_predictions_keep_the_labels(command, planted, stored):
    edges = stored / "multiplex.edges"
    source, target = hyperplex.embed(edges).nodes[[0, -1]].tolist()
    paths = hyperplex.route(edges, source=source, target=target)
    assert paths.details == json.loads(command("route", edges, "--from", source, "--to", target, "--json"))
    assert paths.node[0] == source

    named = [[(("a", u), ("a", v)) for u, v in planted.edges(layer).tolist()] for layer in planted.layers]
    links = hyperplex.predict(named, nodes=[("a", source)], top=3, replicates=1)
    assert links.source.tolist() == [("a", source)] * 3


def test_details_are_the_json_of_the_command(command, stored):
    edges = stored / "multiplex.edges"
    assert hyperplex.mutual(edges).details == json.loads(command("mutual", edges, "--json"))
    assert hyperplex.info(edges).details.items() <= json.loads(command("info", edges, "--json")).items()


def test_arrays_give_what_their_file_gives(command, planted, stored, tmp_path):
    command("attack", stored / "multiplex.edges", "-o", tmp_path / "attack.tsv")
    shuffled = [planted.edges(layer)[::-1, ::-1] for layer in planted.layers]
    assert hyperplex.attack(shuffled, threads=1) == hyperplex.load(tmp_path / "attack.tsv")


def test_every_command_and_flag_has_its_counterpart(command):
    listed = re.findall(r"^  (\w+) ", command("--help").split("Commands:")[1].split("\n\n")[0], re.MULTILINE)
    # These concern the terminal or files; results have `details`, `order`, `save` and `save_figure` instead.
    without = {"help", "json", "output", "force", "no_files", "figure", "figures", "from", "to"}
    without |= {"save_order", "save_summary"}
    for name in {*listed, *GROUPS} - {"help", "completions", "generate", "reproduce"}:
        used = re.findall(r"^ {2}(?:-\w, | {4})--([\w-]+)", command(*name.split(), "--help"), re.MULTILINE)
        taken = inspect.signature(getattr(hyperplex, GROUPS.get(name, name))).parameters
        assert "seed" in used
        assert {flag.replace("-", "_") for flag in used} - without <= taken.keys(), name


def test_the_package_carries_the_command(command, stored):
    words = ["attack", str(stored / "multiplex.edges")]
    run = subprocess.run([sys.executable, "-m", "hyperplex", *words], capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (0, command(*words))
    run = subprocess.run([sys.executable, "-m", "hyperplex", "info", "missing.edges"], capture_output=True)
    assert run.returncode == 1
    assert b"missing.edges" in run.stderr
