"""What a reader takes from the page: lists, searches, annotations; on a phone, on paper, and from a sample."""

import cmath
import csv
import json
import re
import shlex
import subprocess
from collections import Counter
from pathlib import Path

import pytest

LAYERS = [f"Physical interactions of budding yeast, screen {letter}, as curated by hand" for letter in "ABC"]
READING = ["--columns", "layer=Kind,u=From,v=To", "--annotations", "my notes.csv"]
OPTIONS = ["--replicates", "2", "--nulls", "19", "--rewirings", "2", "-k", "20", "--origin", "2"]
OPTIONS += ["--effort", "fast", "--sections", "comparison,verdict,annotations,mutual"]
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
OUTSIDERS = 30


def table(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture(scope="module")
def links(hyperplex):
    """Three layers with clans and long names, as `layer, u, v`. Only the first has the leaves of node 100."""
    hyperplex("generate", "mgmm", "--nodes", "320", "--mean-degree", "14,12,11", "-o", "planted")
    rows = map(str.split, (hyperplex.folder / "planted/multiplex.edges").read_text().splitlines())
    links = [(LAYERS[int(layer) - 1], str(int(u) + 99), str(int(v) + 99)) for layer, u, v, *_ in rows]
    links += [(LAYERS[0], "100", str(leaf)) for leaf in range(OUTSIDERS)]
    with (hyperplex.folder / "screens.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("Kind", "From", "To"), *links])
    lines = (hyperplex.folder / "planted/layer1.inf_coord").read_text().splitlines()
    angles = {int(row[0]) + 99: float(row[2]) for row in map(str.split, lines) if row[0] != "#"}
    labels = {100: "Müller", 101: "=1+1", 5: "Øster"}
    with (hyperplex.folder / "my notes.csv").open("w", newline="", encoding="utf-8") as file:
        notes = [(node, labels.get(node, ""), f"<b>{int(angle)}", angle) for node, angle in {**angles, 5: 0}.items()]
        csv.writer(file).writerows([("node", "label", "sector", "height"), *notes])
    return links


@pytest.fixture(scope="module")
def results(hyperplex, links):
    hyperplex("analyze", "screens.csv", *READING, *OPTIONS, "-o", "screens")
    return hyperplex.folder / "screens"


@pytest.fixture(scope="module")
def first(results):
    """The summary of the first pair, with its `folder` and its `maps`."""
    pair = json.loads((results / "summary.json").read_text(encoding="utf-8"))["pairs"][0]
    details = results.glob("pair-*/detail.json")
    (folder,) = (it.parent for it in details if list(map(len, json.loads(it.read_text())["edges"])) == pair["edges"])
    ids = folder.name.removeprefix("pair-").split("-")
    return {**pair, "folder": folder, "maps": [folder / f"layer{id}.inf_coord" for id in ids]}


@pytest.fixture
def page(visit, results):
    return visit(results / "report.html", permissions=["clipboard-read", "clipboard-write"])


def find(page, text):
    page.fill("#search", text)
    page.keyboard.press("Enter")
    return page.inner_text("#selection")


def saved(page):
    with page.expect_download() as download:
        page.click("#save")
    return table(download.value.path())


def place(page, map_path, node):
    """Where the first disk has a node while it is whole, in pixels of the window."""
    rows = {row[0]: row for row in map(str.split, map_path.read_text().splitlines()) if row[0] != "#"}
    rim = max(float(row[3]) for row in rows.values())
    offset = cmath.rect(0.48 * float(rows[node][3]) / rim, float(rows[node][2]))
    box = page.locator(".disk .view").first.bounding_box()
    return box["x"] + box["width"] * (0.5 + offset.real), box["y"] + box["height"] * (0.5 - offset.imag)


def colours(page, view, canvas="first"):
    """How many pixels of a view have each colour."""
    count = """canvas => {
      const counts = {};
      const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      for (const pixel of new Uint32Array(data.buffer)) counts[pixel] = (counts[pixel] ?? 0) + 1;
      return counts;
    }"""
    found = page.locator(f".view canvas:{canvas}-child").nth(view).evaluate(count)
    return Counter({int(pixel).to_bytes(4, "little")[:3].hex(): count for pixel, count in found.items() if int(pixel)})


def picture(page):
    return page.locator(".view canvas").first.evaluate("it => it.toDataURL()")


def test_a_clan_is_listed_copied_and_saved(page, first):
    members = [row for row in table(first["folder"] / "members.tsv") if row["clan"] == "2"]
    page.locator("[data-clan='2']").first.click()
    assert sorted(page.locator("#listed button").all_inner_texts()) == sorted(row["node"] for row in members)
    rows = {row["node"]: row for row in saved(page)}
    for member in members:
        assert float(rows[member["node"]]["stability"]) == pytest.approx(float(member["stability"]), abs=0.0051)
    page.click("#copy")
    page.wait_for_selector("#list-status:has-text('Copied')")
    assert sorted(page.evaluate("navigator.clipboard.readText()").split("\n")) == sorted(it["label"] for it in members)


def test_neighbours_are_saved_and_no_name_becomes_a_formula(page, first, links):
    inside = {row["node"] for row in table(first["folder"] / "members.tsv")}
    ends = [(u, v) for layer, *ends in links if layer in first["layers"] for u, v in (ends, ends[::-1])]
    node = next(v for u, v in ends if u == "101" and v in inside)
    find(page, node)
    rows = {row["node"]: row for row in saved(page)}
    assert rows.keys() == {v for u, v in ends if u == node} & inside
    assert rows["101"]["label"] == "'=1+1"


def test_the_card_and_the_slider_count_the_same_clans(page, first):
    words = f"{first['members']['count']} clans of two nodes or more"
    assert words in page.inner_text("#pair-1 .findings")
    assert words in page.inner_text("#clan-count")
    page.fill("#resolution", "0.9")
    page.click("#agreed")
    assert f"0.400, agreed: {words}" in page.inner_text("#clan-count")


def test_search_knows_labels_accents_and_the_nodes_outside(page, first, links):
    assert first["layers"][0] == LAYERS[0]
    assert re.fullmatch(r"Selected: 3; .*: degree 1; .*: degree 0; outside the component.*", find(page, "3"))
    assert find(page, "oster").startswith("Selected: Øster (5);")
    degree = sum(layer == LAYERS[0] and "100" in ends for layer, *ends in links)
    whole, inside = re.search(r"Müller \(100\); [^:]*: degree (\d+) \((\d+) in the", find(page, "muller")).groups()
    assert int(whole) == degree >= int(inside) + OUTSIDERS
    # Many names hold "41" and none is it, so Enter chooses nothing.
    assert find(page, "41").startswith("Selected: Müller")


def test_the_null_has_its_own_clans(page):
    page.fill("#resolution", "0.3")
    # The null's nodes lie along one band, which holds together where the original's clans stand apart.
    original, null = (colours(page, view).most_common(2)[1][1] for view in (2, 3))
    assert null > 2 * original


def test_a_clan_keeps_its_colour_as_the_resolution_changes(page):
    seen = {}
    for z in ["0.4", "0.5", "0.55"]:
        page.fill("#resolution", z)
        clicked = """buttons => buttons.map(button => {
          button.click();
          return [document.querySelector("#listed button").textContent, button.style.getPropertyValue("--colour")];
        })"""
        for hub, colour in page.locator("#legend button").evaluate_all(clicked):
            seen.setdefault(hub, []).append(colour)
    assert all(len(set(shades)) == 1 for shades in seen.values())
    assert sum(len(shades) > 1 for shades in seen.values()) > 4


def test_a_small_clan_stands_out(page):
    page.fill("#resolution", "0.95")
    find(page, "200")
    page.click("#select-clan")
    assert page.locator("#listed button").count() <= 3
    assert all(colours(page, view)["1a1a1a"] > 10 for view in range(4))


def test_supernodes_are_the_librarys_for_any_origin_and_k(page, first, hyperplex):
    layers = [f"{LAYERS.index(layer) + 1}" for layer in first["layers"]]
    with (hyperplex.folder / "screens.csv").open() as file:
        rows = [f"{LAYERS.index(layer) + 1} {u} {v}\n" for layer, u, v in list(csv.reader(file))[1:]]
    (hyperplex.folder / "numbered.edges").write_text("".join(rows))
    hyperplex(
        "zoom", "numbered.edges", "--layers", ",".join(layers), "--origin", "2", "--coords", *first["maps"], "-o", "z"
    )
    supernodes = {row["node"]: row["level2"] for row in table(hyperplex.folder / "z/members.tsv")}
    angles = {row["node"]: float(row["theta"]) for row in table(hyperplex.folder / f"z/level2/layer{layers[0]}.tsv")}
    find(page, "200")
    page.fill("#level", "2")
    assert {row["node"] for row in saved(page)} == {node for node, it in supernodes.items() if it == supernodes["200"]}
    stated = re.match(
        r"Selected: the supernode of 4 nodes that holds 200; .*?θ = ([\d.]+);", page.inner_text("#selection")
    )
    assert float(stated[1]) == pytest.approx(angles[supernodes["200"]], abs=0.001)
    page.fill("#level", page.get_attribute("#level", "max"))
    assert page.inner_text("#level-count") == "5: 10 supernodes"


def test_zooming_keeps_the_selection_in_both_disks(page):
    find(page, "200")
    for _ in range(7):
        page.click("#closer")
    assert all(colours(page, view, "last")["ffffff"] > 20 for view in (0, 1))
    find(page, "300")
    assert all(colours(page, view, "last")["ffffff"] > 20 for view in (0, 1))
    assert page.locator(".magnified").count() == 2


def test_annotations_colour_the_map_and_are_tested(page, first):
    assert "The geometry follows" in page.inner_text("#pair-1 .findings")
    assert page.inner_text("#pair-1 .annotations").count("yes") == 4
    assert "sector: <b>" in page.inner_text("#pair-1 .members")
    page.select_option("#colour", label="sector")
    page.get_by_role("button", name="<b>3").click()
    assert {row["sector"] for row in saved(page)} == {"<b>3"}
    before = picture(page)
    page.select_option("#colour", label="height")
    assert picture(page) != before
    assert page.locator("b").count() == 0


def test_the_pair_and_the_node_survive_a_reload(page):
    page.select_option("#pair", "pair-3")
    selection = find(page, "muller")
    page.reload()
    assert (page.input_value("#pair"), page.inner_text("#selection")) == ("pair-3", selection)


def test_the_page_names_its_input_and_its_command_gives_it_again(visit, hyperplex, links):
    (hyperplex.folder / "turned.edges").write_bytes((hyperplex.folder / "planted/multiplex.edges").read_bytes())
    (hyperplex.folder / "turned_nodes.txt").write_text("".join(f"{node} n{999 - node}\n" for node in range(1, 321)))
    (hyperplex.folder / "n notes.txt").write_text("".join(f"n{999 - node} k{node % 3}\n" for node in range(1, 321)))
    reading = ["--node-labels", "--columns", "layer,u,v,skip", "--layers", "3,1,2", "--annotations", "n notes.txt"]
    hyperplex("analyze", "turned.edges", *reading, "--sections", "annotations", "--replicates", "1", "-o", "turned")
    page = visit(hyperplex.folder / "turned/report.html")
    assert "turned.edges" in page.inner_text("h1")
    hyperplex(*shlex.split(page.inner_text("#command"))[1:])
    assert (hyperplex.folder / "DIR/report.html").read_text() == (hyperplex.folder / "turned/report.html").read_text()


def test_printing_shows_every_pair_on_white(visit, results):
    page = visit(results / "report.html", color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(22, 25, 29)"
    assert page.locator("figure text").first.evaluate("it => getComputedStyle(it).fill") == "rgb(228, 230, 233)"
    assert colours(page, 0).most_common(1)[0][0] == "16191d"
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert page.locator("section.pair:visible").count() == 3
    assert page.locator(".disk:visible").count() == 6
    for view in (0, 4, 7):
        drawn = colours(page, view)
        assert drawn.most_common(1)[0][0] == "ffffff"
        assert drawn["0072b2"] > 20


def test_fingers_tap_pinch_and_drag(visit, settle, results, first):
    page = visit(results / "report.html", **PHONE)
    page.locator(".disk .view").first.evaluate("it => it.scrollIntoView({block: 'center'})")
    settle(page)
    rows = [row for row in map(str.split, first["maps"][0].read_text().splitlines()) if row[0] != "#"]
    hub = min(rows, key=lambda row: float(row[3]))[0]
    x, y = place(page, first["maps"][0], hub)
    page.touchscreen.tap(x, y)
    box = page.locator("#tooltip").bounding_box()
    assert hub in page.inner_text("#tooltip").splitlines()[0]
    assert 0 <= box["x"] <= 390 - box["width"]
    assert 0 <= box["y"] <= 700 - box["height"]

    session, scrolled = page.context.new_cdp_session(page), page.evaluate("scrollY")

    def swipe(*moves):
        for step in range(5):
            points = [{"x": x + dx * (1 + step), "y": y + dy * step, "id": id} for id, (dx, dy) in enumerate(moves)]
            session.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(page)

    swipe((-15, 0), (15, 0))
    assert page.locator(".magnified").count() == 2
    before = picture(page)
    swipe((0, -20))
    assert picture(page) != before
    assert (page.evaluate("scrollY"), page.evaluate("visualViewport.scale")) == (scrolled, 1)
    assert hub in page.inner_text("#selection")
    smallest = "all => Math.min(...all.map(it => it.getAttribute('font-size') * it.ownerSVGElement.getScreenCTM().a))"
    assert page.locator("#pair-1 figure text, #overview figure text").evaluate_all(smallest) >= 8


def test_findings_explain_their_terms_and_never_claim_what_holds_nowhere(page):
    findings = page.inner_text("#findings")
    assert {"Null", "NMI", "Coupling β"} <= set(page.locator(".terms dt").all_inner_texts())
    assert not re.search(r"\b0 of 3|once the layers are rewired", findings + page.inner_text("#pair-1 .findings"))


def test_figures_keep_long_names_apart_and_name_their_pair(visit, results, first):
    texts = visit(results / "figures" / first["folder"].name / "maps.svg").locator("text").all_text_contents()
    assert len({text for text in texts if text.startswith("Physical…")}) == 2
    for figure in ["maps", "spectrum"]:
        texts = visit(results / "figures" / first["folder"].name / f"{figure}.svg").locator("text").all_text_contents()
        assert f"{' and '.join(first['layers'])}, from screens.csv" in " ".join(texts)
    texts = visit(results / "figures/mutual.svg").locator("text").all_text_contents()
    assert [texts.count(mark) for mark in ["#1", "#2", "#3"]] == [3, 3, 3]


@pytest.mark.usefixtures("chinese_font")
@pytest.mark.parametrize("ending", ["png", "pdf"])
def test_chinese_is_drawn_and_a_character_of_no_font_gets_a_warning(hyperplex, ending):
    def draw(layer):
        links = "".join(f"{layer},{node},{(node + 1) % 9}\n" for node in range(9))
        (hyperplex.folder / "ring.csv").write_text(f"layer,source,target\n{links}", encoding="utf-8")
        command = [hyperplex.binary, "embed", "ring.csv", "--force", "--figure", f"ring.{ending}"]
        notes = subprocess.run(command, cwd=hyperplex.folder, capture_output=True, check=True).stderr
        return (hyperplex.folder / f"ring.{ending}").read_bytes(), b"figures show boxes" in notes

    # Unicode assigns nothing to the last two.
    pictures, warnings = zip(*map(draw, ["微信", "\u0378\u0379"]), strict=True)
    assert warnings == (False, True)
    assert len(pictures[0]) > len(pictures[1]) + 200


def test_one_network_has_a_page(visit, hyperplex, links):
    (hyperplex.folder / "微信.txt").write_text("".join(f"{u} {v}\n" for layer, u, v in links if layer == LAYERS[1]))
    hyperplex("analyze", "微信.txt", "--replicates", "2", "-o", "alone")
    page = visit(hyperplex.folder / "alone/report.html")
    assert "It has a geometry" in page.inner_text("#findings")
    assert page.locator(".view:visible").count() == 1
    page.click("[data-clan='1']")
    members = table(hyperplex.folder / "alone/layer-1/members.tsv")
    assert {row["node"] for row in saved(page)} == {row["node"] for row in members if row["clan"] == "1"}


def test_a_map_on_a_sphere_has_a_page(visit, hyperplex):
    hyperplex("generate", "s1", "--nodes", "300", "--dimension", "3", "-o", "sphere")
    given = ["sphere/multiplex.edges", "--coords", "sphere/layer1.inf_coord"]
    hyperplex("analyze", *given, "--sections", "members", "-o", "flattened")
    page = visit(hyperplex.folder / "flattened/report.html")
    assert "The sphere of 3 dimensions is flattened" in page.inner_text("#explanation")
    assert not page.is_visible("#level")
    find(page, "17")
    assert "degree" in page.inner_text("#selection")
    assert "θ" not in page.inner_text("#selection")


def test_a_sampled_page_says_what_it_lacks(visit, hyperplex):
    hyperplex("generate", "mgmm", "--nodes", "115000", "--mean-degree", "8", "-o", "large")
    maps = ["--coords", "large/layer1.inf_coord", "large/layer2.inf_coord"]
    hyperplex("analyze", "large/multiplex.edges", "--sections", "members", *maps, "-o", "sampled")
    clans = {row["node"]: row["clan"] for row in table(hyperplex.folder / "sampled/pair-1-2/members.tsv")}
    members = {node for node, clan in clans.items() if clan == "1"}
    page = visit(hyperplex.folder / "sampled/report.html")
    assert f"a sample of 100,000 of the {len(clans):,} nodes" in page.inner_text("#sample")
    page.click("[data-clan='1']")
    assert f"clan 1, of {len(members)} nodes" in page.inner_text("#selection")
    assert "as far as this page's sample has them" in page.inner_text("#list-title")
    listed = {row["node"] for row in saved(page)}
    assert listed <= members
    page.fill("#search", "nobody")
    assert page.inner_text("#matches") == "Not in this page's sample"
    find(page, min(listed))
    page.fill("#level", "1")
    assert page.inner_text("#level-count") == f"2: {-(-len(clans) // 4):,} supernodes"
