// The table's sorting, the choice of the pair that is shown, the address that keeps it, and printing.

function makeSortable(table) {
  const headings = [...table.tHead.rows[0].cells];
  const names = new Intl.Collator("en", { numeric: true });
  headings.forEach((heading, column) => {
    heading.querySelector("button").onclick = () => {
      const rises = heading.ariaSort ? heading.ariaSort === "descending" : column === 0;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = rises ? "ascending" : "descending";
      const order = (...rows) => {
        const [a, b] = rows.map((row) => row.cells[column].dataset.key ?? row.cells[column].textContent);
        if (a === "" || b === "") return (a === "") - (b === "");
        return (rises ? 1 : -1) * (column === 0 ? names.compare(a, b) : a - b);
      };
      table.tBodies[0].append(...[...table.tBodies[0].rows].sort(order));
    };
  });
}

const PRINTED_DISK_WIDTH = 330;

const sections = [...document.querySelectorAll("section.pair")];
const links = [...document.querySelectorAll("#pairs a")];
const explorer = new Explorer(remember);
let shown = null;

function showPair(id) {
  shown = sections.find((section) => section.id === id) ?? sections[0];
  for (const section of sections) section.classList.toggle("away", section !== shown);
  for (const link of links) link.closest("tr").ariaCurrent = links.length > 1 && link.hash === `#${shown.id}`;
  byId("pair").value = shown.id;
  explorer.load(shown);
}

/** Keeps the pair and the node in the address, as `#pair-2&node=NAME`, so that a reload or a link finds them. */
function remember() {
  const { node, isClan } = explorer.selection ?? {};
  const selected = node === undefined ? "" : `&${new URLSearchParams({ [isClan ? "clan" : "node"]: explorer.study.name(node) })}`;
  // A notebook's frame has no address to change.
  if (location.protocol !== "about:") history.replaceState(null, "", `#${shown.id}${selected}`);
}

function recall() {
  const kept = new URLSearchParams(location.hash.slice(1));
  showPair([...kept.keys()][0]);
  const node = explorer.study.find(kept.get("node") ?? kept.get("clan"));
  if (node !== null) explorer.select({ node, isClan: kept.has("clan") && Boolean(explorer.clans) });
}

/** A picture of each disk of a section that is not on the screen. */
function printedDisks(section) {
  const study = studyOf(section);
  const [level] = study.levels;
  const clans = study.agreedClans ?? (study.comparison && study.clansAt(study.comparison.start / Z_STEPS));
  const colours = clans ? clanColours(study, clans) : byAngle({ study }).colours[0];
  return study.layers.map(({ title, edges }, layer) => {
    const panel = explorer.allDisks[0].element.parentElement.cloneNode(true);
    panel.querySelector("h4").textContent = title;
    const disk = Object.assign(new Disk(panel.querySelector(".view"), layer), { leastWidth: PRINTED_DISK_WIDTH });
    disk.place(study, level, [[study.drawnEdges(edges, level), palette.ink, 1]]);
    disk.paint(colours, null);
    return panel;
  });
}

onbeforeprint = () => {
  explorer.setPalette(LIGHT);
  for (const section of sections.filter((section) => section !== shown)) {
    const pictures = element("div", "", { className: "printed" });
    pictures.append(...printedDisks(section));
    section.querySelector(".explorer-place").append(pictures);
  }
};
onafterprint = () => {
  for (const pictures of document.querySelectorAll(".printed")) pictures.remove();
  DARK_SCREEN.onchange();
};

if (byId("pairs")) makeSortable(byId("pairs"));
byId("chooser").hidden = sections.length < 2;
byId("pair").onchange = () => {
  showPair(byId("pair").value);
  remember();
};
for (const link of links) {
  link.onclick = (event) => {
    event.preventDefault();
    showPair(link.hash.slice(1));
    remember();
    shown.scrollIntoView();
    byId("pair").focus();
  };
}
for (const button of document.querySelectorAll("button[data-node]")) {
  button.onclick = () => {
    const node = explorer.study.find(button.dataset.node);
    if (node === null) explorer.search.reset(button.dataset.node);
    else explorer.reveal({ node });
    explorer.root.scrollIntoView();
  };
}
for (const button of document.querySelectorAll("button[data-clan]")) {
  button.onclick = () => {
    explorer.findClans(true);
    const { clans } = explorer;
    const clan = button.dataset.clan - 1;
    if (clans.counts[clan] > 0) explorer.reveal({ node: clans.hubs[clan], isClan: true });
    else explorer.search.reset(button.closest("tr").querySelector("[data-node]").dataset.node);
    explorer.root.scrollIntoView();
  };
}
onhashchange = recall;
recall();
