// The list of the selected nodes, to read, copy and save.

const MOST_LISTED = 200;

/** The list's columns, each as a heading and a function of the node. */
function listColumns({ study, clans }, { links }) {
  const isAgreed = clans && clans === study.agreedClans;
  const linkedIn = (node) => study.layers.filter((_, layer) => links[layer].has(node)).map(({ title }) => title).join("; ");
  return [
    ["node", (node) => study.name(node)],
    study.labels && ["label", (node) => study.label(node)],
    links?.length > 1 && ["linked in", linkedIn],
    isAgreed && [study.kind[0], (node) => clans.groupOf[node] + 1],
    isAgreed && ["stability", (node) => (study.agreed.stability[node] / 100).toFixed(2)],
    ...study.layers.map(({ title }, layer) => [`degree in ${title}`, (node) => study.degree(layer, node)]),
    ...study.annotations.map((column) => [column.name, (node) => annotationText(study, column, node)]),
  ].filter(Boolean);
}

/** A value as a field of TSV, which a spreadsheet will not run as a formula. */
function field(value) {
  const text = /^'*\s*[=+\-@]/.test(value) && Number.isNaN(Number(value)) ? `'${value}` : String(value);
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/tab-separated-values" }));
  element("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Shows the contents of a selection, or hides the list if they have no nodes. */
function showList(explorer, contents) {
  byId("list").hidden = !contents?.nodes;
  if (!contents?.nodes) return;
  const [{ study }, nodes, columns] = [explorer, [...contents.nodes], listColumns(explorer, contents)];
  const row = (cells) => {
    const line = element("tr", "");
    line.append(...cells);
    return line;
  };
  const rowOf = (node) => {
    const cells = columns.map(([, valueOf], index) => element("td", index > 0 ? valueOf(node) : ""));
    cells[0].append(element("button", study.name(node), { className: "link", onclick: () => explorer.reveal({ node }) }));
    return row(cells);
  };
  const table = byId("listed");
  table.tHead.replaceChildren(row(columns.map(([heading]) => element("th", heading, { scope: "col" }))));
  table.tBodies[0].replaceChildren(...nodes.slice(0, MOST_LISTED).map(rowOf));
  const sample = study.sample ? ", as far as this page's sample has them" : "";
  const shown = nodes.length > MOST_LISTED ? `; the first ${MOST_LISTED} are shown, and all are copied or saved` : "";
  byId("list-title").textContent = `${contents.title}: ${grouped(nodes.length)}${sample}${shown}`;

  const status = Object.assign(byId("list-status"), { value: "" });
  byId("copy").onclick = async () => {
    try {
      await navigator.clipboard.writeText(nodes.map((node) => field(study.label(node))).join("\n"));
      status.value = `Copied ${counted(nodes.length, "name")}.`;
    } catch {
      status.value = "The browser does not allow copying here; save the table instead.";
    }
  };
  byId("save").onclick = () => {
    const rows = [columns.map(([heading]) => heading), ...nodes.map((node) => columns.map(([, valueOf]) => valueOf(node)))];
    saveFile("nodes.tsv", rows.map((cells) => `${cells.map(field).join("\t")}\n`).join(""));
  };
}
