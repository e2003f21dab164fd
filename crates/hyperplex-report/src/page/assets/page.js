// The table's sorting, and the choice of the pair that is shown.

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

// The linked maps show the clans and the null, which an analysis may have left out.
const explorer = document.querySelector(".explorer-place") && new Explorer();
const sections = [...document.querySelectorAll("section.pair")];
const links = [...byId("pairs").querySelectorAll("a")];

function showPair(id) {
  const shown = sections.find((section) => section.id === id) ?? sections[0];
  for (const section of sections) section.hidden = section !== shown;
  for (const link of links) link.closest("tr").ariaCurrent = links.length > 1 && link.hash === `#${shown.id}`;
  byId("pair").value = shown.id;
  explorer?.load(shown);
}

makeSortable(byId("pairs"));
byId("chooser").hidden = sections.length < 2;
byId("pair").onchange = () => showPair(byId("pair").value);
for (const link of links) {
  link.onclick = (event) => {
    event.preventDefault();
    showPair(link.hash.slice(1));
    byId(link.hash.slice(1)).scrollIntoView();
    byId("pair").focus();
  };
}
for (const button of document.querySelectorAll("button[data-node]")) {
  button.disabled = !explorer;
  button.onclick = () => {
    byId("search").value = button.textContent;
    const node = explorer.duplex.names.indexOf(button.textContent);
    if (node < 0) explorer.showMatches();
    else explorer.reveal(node);
    explorer.root.scrollIntoView();
  };
}
showPair(location.hash.slice(1));
