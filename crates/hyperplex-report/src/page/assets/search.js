// Finding nodes by name or label, inside the component and outside it. Names reach the page only as text nodes.

const MOST_MATCHES = 8;
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };

const byId = (id) => document.getElementById(id);
const grouped = (count) => count.toLocaleString("en");
const counted = (count, one, several = `${one}s`) => `${grouped(count)} ${count === 1 ? one : several}`;

function element(tag, textContent, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent, ...properties });
}

/** Text without capitals and accents. */
function folded(text) {
  return text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[^\0-\x7f]/g, (it) => PLAIN_LETTERS[it] ?? it);
}

/** The nodes that hold the text, as those that are spelt so, those that differ only as `folded` allows, those that start
 * so, and the rest. Each list has its hubs first. */
function matchesOf(study, text) {
  const outside = indices(study.outside.names.length).map((index) => study.count + index);
  study.searched ??= [...study.order.toReversed(), ...outside].map((node) => {
    const words = [study.name(node), study.label(node)];
    return { node, words, plain: words.map(folded) };
  });
  const [wanted, matches] = [folded(text), [[], [], [], []]];
  for (const { node, words, plain } of study.searched) {
    if (!plain.some((word) => word.includes(wanted))) continue;
    const tests = [words.includes(text), plain.includes(wanted), plain.some((word) => word.startsWith(wanted)), true];
    matches[tests.indexOf(true)].push(node);
  }
  return matches;
}

class Search {
  constructor(explorer) {
    Object.assign(this, { explorer, input: byId("search"), list: byId("matches"), certain: null });
    const area = this.list.parentElement;
    this.input.oninput = () => this.showMatches();
    area.onkeydown = (event) => {
      const stops = [this.input, ...this.list.querySelectorAll("button")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) stops[stops.indexOf(event.target) + step]?.focus();
      else if (event.key !== "Enter" || event.target !== this.input) return;
      else if (this.certain === null) stops[1]?.focus();
      else this.choose(this.certain);
      event.preventDefault();
    };
    addEventListener("pointerdown", (event) => area.contains(event.target) || this.list.replaceChildren());
  }

  reset(text = "") {
    this.input.value = text;
    this.showMatches();
  }

  choose(node) {
    this.input.focus();
    this.list.replaceChildren();
    this.explorer.reveal({ node });
  }

  showMatches() {
    const [{ study }, text] = [this.explorer, this.input.value.trim()];
    const matches = text === "" ? [[], []] : matchesOf(study, text);
    const found = matches.flat();
    // Enter takes only a match that leaves no doubt.
    const best = [matches[0], matches[1], found].find((nodes) => nodes.length > 0) ?? [];
    this.certain = best.length === 1 ? best[0] : null;
    const rows = found.slice(0, MOST_MATCHES).map((node) => {
      const words = study.title(node) + (study.isOutside(node) ? ", outside the component" : "");
      return element("button", words, { onclick: () => this.choose(node) });
    });
    if (found.length > MOST_MATCHES) rows.push(element("div", `and ${grouped(found.length - MOST_MATCHES)} more`));
    if (text !== "" && found.length === 0) rows.push(element("div", this.noMatch(study)));
    this.list.replaceChildren(...rows);
  }

  noMatch({ isWhole, outside, knowsOutside, layers }) {
    if (!isWhole || outside.lacksSome) return "Not in this page's sample";
    if (!knowsOutside) return "Not in the component";
    return layers.length > 1 ? "No such node in these layers" : "No such node";
  }
}
