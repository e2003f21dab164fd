"""The report as a reader uses it, checked against the input and against the command line."""

import cmath
import csv
import json
import re
from collections import Counter

import pytest

NODES = 300
LAYERS = ["</script><b>x", "=1+1", "<img src=x onerror=alert(1)>"]
ODD_NAMES = ["</script><b>", "<!--<script>", "=HYPERLINK(1)", "\"'&amp;", "${alert(1)}", "{script}", "東京"]
QUICK = ["--replicates", "2", "--nulls", "19", "--rewirings", "2"]
PAIR_MAPS = ["--coords", "pair/pair-1-2/layer1.inf_coord", "pair/pair-1-2/layer2.inf_coord"]


def table(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


@pytest.fixture(scope="session")
def edges(hyperplex):
    """Three layers with clans, as `layer, source, target`. `odd.csv` has them with names that look like code."""
    model = ["mgmm", "--nodes", str(NODES), "--mean-degree", "14,8,11", "-o", "model"]
    hyperplex("generate", *model)
    lines = (hyperplex.folder / "model/multiplex.edges").read_text().splitlines()
    edges = [line.split()[:3] for line in lines]
    hubs = Counter(node for edge in edges for node in edge[1:]).most_common(len(ODD_NAMES))
    odd = {node: name for (node, _), name in zip(hubs, ODD_NAMES, strict=True)}
    with (hyperplex.folder / "odd.csv").open("w", newline="", encoding="utf-8") as file:
        out = csv.writer(file)
        out.writerow(["layer", "source", "target"])
        out.writerows([LAYERS[int(layer) - 1], *(odd.get(n, f"<i>{n}") for n in ends)] for layer, *ends in edges)
    return edges


@pytest.fixture(scope="session")
def pair_results(hyperplex, edges):
    hyperplex("analyze", "model/multiplex.edges", "--layers", "1,2", *QUICK, "-o", "pair")
    return hyperplex.folder / "pair"


@pytest.fixture(scope="session")
def odd_results(hyperplex, edges):
    hyperplex("analyze", "odd.csv", *QUICK, "-o", "odd")
    return hyperplex.folder / "odd"


@pytest.fixture
def page(visit, pair_results):
    return visit(pair_results / "report.html")


def pairs(results):
    return json.loads((results / "summary.json").read_text(encoding="utf-8"))["pairs"]


def pictures(page, canvas="first"):
    """The four views: the networks, or with `last` the marks above them."""
    return page.locator(f".view canvas:{canvas}-child").evaluate_all("all => all.map(it => it.toDataURL())")


def changed(before, after):
    return [old != new for old, new in zip(before, after, strict=True)]


def find(page, name):
    page.fill("#search", name)
    page.keyboard.press("Enter")
    return page.inner_text("#selection")


def test_it_opens_with_the_findings(page, pair_results):
    (pair,) = pairs(pair_results)
    findings = page.inner_text("#findings").replace("\xa0", " ").replace("−", "-")
    for name, key in [("NMI", "nmi"), ("m", "m"), ("R", "robustness")]:
        stated = re.search(rf"\b{name} = (\S+) \((\S+) to (\S+)\)", findings).groups()
        expected = [pair[key][part] for part in ["value", "low", "high"]]
        assert list(map(float, stated)) == pytest.approx(expected, abs=0.0051)
    assert "The clans are rearranged" in findings
    assert "anneal" in findings


def test_search_selects_a_node_in_every_view(page):
    unmarked = pictures(page, "last")
    assert find(page, "12").startswith("Selected: 12;")
    assert all(changed(unmarked, pictures(page, "last")))
    page.click("#clear")
    assert pictures(page, "last") == unmarked

    page.fill("#search", "12")
    second = page.locator("#matches button").nth(1).inner_text()
    for key in ["ArrowDown", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    assert page.inner_text("#selection").startswith(f"Selected: {second};")
    page.fill("#search", "nobody")
    assert page.inner_text("#matches") == "No such node in these layers"


@pytest.mark.parametrize("layer", [0, 1])
def test_a_node_lies_where_its_map_says(page, settle, pair_results, layer):
    lines = (pair_results / f"pair-1-2/layer{layer + 1}.inf_coord").read_text().splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    rim = max(float(row[3]) for row in rows)
    name, _, theta, radius = min(rows, key=lambda row: float(row[3]))
    offset = cmath.rect(0.48 * float(radius) / rim, float(theta))
    disk = page.locator(".disk canvas:last-child").nth(layer)
    side, unmarked = disk.bounding_box()["width"], pictures(page, "last")
    position = {"x": side * (0.5 + offset.real), "y": side * (0.5 - offset.imag)}

    # Scrolling clears the pointer's marks, so it must be over first.
    disk.evaluate("it => it.scrollIntoView({block: 'center'})")
    settle(page)
    disk.hover(position=position)
    lines = page.inner_text("#tooltip").splitlines()
    assert lines[0] == name
    assert f"θ = {float(theta):.3f}" in lines[1 + layer]
    assert all(changed(unmarked, pictures(page, "last")))
    disk.click(position=position)
    assert page.inner_text("#selection").startswith(f"Selected: {name};")


def test_the_resolution_slider_shows_the_commands_clans(page, hyperplex):
    for z in ["0.05", "0.3", "0.8"]:
        before = pictures(page)
        page.fill("#resolution", z)
        rows = table(hyperplex("clans", *PAIR_MAPS, "-z", z))
        assert f": {len({row['clan'] for row in rows if row['size'] != '1'})} clan" in page.inner_text("#clan-count")
        # The null may be a single clan until z is high.
        assert all(changed(before, pictures(page))[: 4 if z == "0.8" else 3])
        for row in rows[::100]:
            assert f"in a clan of {row['size']} node" in find(page, row["node"])


def test_a_clan_is_selected_in_every_view(page):
    whole = pictures(page)
    largest = page.locator("#legend button").first
    largest.click()
    assert f"clan 1, of {largest.inner_text()} nodes" in page.inner_text("#selection")
    assert all(changed(whole, pictures(page)))
    page.click("#select-clan")
    assert pictures(page) == whole


def test_the_zoom_slider_merges_nodes_by_keyboard(page, pair_results):
    (pair,) = pairs(pair_results)
    page.focus("#level")
    for level, nmi in list(enumerate(pair["spectrum"]))[1:]:
        before = pictures(page)
        page.keyboard.press("ArrowRight")
        supernodes = -(-pair["nodes"] // 2**level)
        assert f"{level}: {supernodes} supernodes, NMI {nmi:.2f}" in page.inner_text("#level-count")
        assert all(changed(before, pictures(page)))
    assert page.get_attribute("#level", "max") == str(level)


def test_the_disks_pan_and_zoom_together(page, settle):
    whole, disk = pictures(page), page.locator(".disk .view").first

    def drag():
        disk.drag_to(disk, source_position={"x": 200, "y": 200}, target_position={"x": 150, "y": 170})

    def scroll():
        page.mouse.wheel(0, -200)
        settle(page)

    for move in [lambda: disk.press("+"), lambda: disk.press("ArrowLeft"), drag, scroll]:
        before = pictures(page)
        move()
        assert changed(before, pictures(page)) == [True, True, False, False]
    disk.press("0")
    assert pictures(page) == whole


@pytest.mark.parametrize("menu", ["#edges", "#colour"])
def test_each_choice_of_a_menu_draws_other_disks(page, menu):
    options, seen = page.locator(f"{menu} option").count(), set()
    for index in range(options):
        page.select_option(menu, index=index)
        seen.update(pictures(page)[:2])
    assert len(seen) == 2 * options


def test_routing_predictions_and_uncertainty_are_shown(page, pair_results):
    (pair,) = pairs(pair_results)
    assert f"{100 * pair['routing']['mutual']['success']:.0f}%" in page.inner_text(".routing tbody tr:last-child")
    likeliest = table((pair_results / "pair-1-2/predictions.tsv").read_text())[0]
    source, target = page.locator(".predictions").first.locator("button").all()[:2]
    assert [source.inner_text(), target.inner_text()] == [likeliest["source"], likeliest["target"]]

    target.click()
    errors = {row["node"]: row for row in table((pair_results / "pair-1-2/uncertainty.tsv").read_text())}
    selection = page.inner_text("#selection")
    assert selection.startswith(f"Selected: {likeliest['target']};")
    assert f"± {float(errors[likeliest['target']]['uncertainty_a']):.3f}" in selection


def test_the_table_sorts_and_leads_to_each_pair(visit, odd_results):
    page, found = visit(odd_results / "report.html"), pairs(odd_results)

    def order():
        return page.locator("#pairs a").evaluate_all("all => all.map(link => link.hash.slice(6) - 1)")

    for heading, key in [
        ("Clan structure m", lambda pair: pair["m"]["value"]),
        ("Mutual degree", lambda pair: pair["mutual"]["mean_degree"]),
    ]:
        rising = sorted(range(3), key=[key(pair) for pair in found].__getitem__)
        page.get_by_role("button", name=heading).click()
        assert order() == rising[::-1]
        page.keyboard.press("Enter")
        assert order() == rising
    for index in [2, 1, 0]:
        page.click(f"#pairs a[href='#pair-{index + 1}']")
        assert page.locator("section.pair:visible .disk h4").all_inner_texts() == found[index]["layer_names"]


def test_names_that_look_like_code_stay_text(visit, odd_results):
    page = visit(odd_results / "report.html")
    for name in ODD_NAMES:
        assert find(page, name).startswith(f"Selected: {name};")
    for name in LAYERS:
        assert name in page.inner_text("#pairs")
    assert page.locator("b, i, img").count() == 0
    assert page.locator("script").count() == 4

    for pair_figure in odd_results.glob("figures/*/maps.svg"):
        figure = visit(pair_figure)
        assert figure.locator("parsererror, script, b, img").count() == 0
        assert sum(name in figure.locator("text").last.text_content() for name in LAYERS) == 2
    assert pair_figure


def test_no_table_holds_a_formula(odd_results):
    tables = [table(path.read_text(encoding="utf-8")) for path in odd_results.rglob("*.tsv")]
    cells = [cell for rows in tables for row in rows for cell in [*row, *row.values()]]
    assert "'=1+1" in cells
    assert not any(cell.startswith(("=", "+", "@")) for cell in cells)


@pytest.mark.parametrize(("media", "width"), [("screen", 1280), ("screen", 800), ("screen", 360), ("print", 700)])
def test_nothing_is_wider_than_the_page(visit, odd_results, media, width):
    page = visit(odd_results / "report.html")
    page.set_viewport_size({"width": width, "height": 720})
    page.emulate_media(media=media)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("#search").is_visible() == (media == "screen")
