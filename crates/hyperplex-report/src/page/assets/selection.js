// What is selected, in words and as nodes. A selection is `{ node }`, a node's clan `{ node, isClan }`, or the nodes that
// have a value, `{ column, value }`.

const MOST_DESCRIBED_COLUMNS = 6;
const LONGEST_VALUE = 80;

function annotationText(study, column, node) {
  return study.valuesOf(column, node).map((value) => column.values[value]).join("; ");
}

function clanInWords({ study, clans }, node) {
  const clan = clans.groupOf[node];
  const size = counted(clans.size(clan), "node") + (clans.isExact ? "" : " in the sample");
  return clans === study.agreedClans ? `${study.kind[0]} ${clan + 1}, of ${size}` : `a clan of ${size}`;
}

function describeNode(explorer, node) {
  const { study, clans } = explorer;
  if (study.isOutside(node)) {
    const degrees = study.layers.map(({ title }, layer) => `${title}: degree ${grouped(study.degree(layer, node))}`);
    return [study.title(node), ...degrees, "outside the component that was studied, so it is not on the map"];
  }
  const layers = study.layers.map(({ title, dimension, degree, theta, uncertainty, radius, rim }, layer) => {
    const whole = study.degree(layer, node);
    const isInside = whole > degree[node] || !study.knowsOutside;
    const inside = isInside ? ` (${grouped(degree[node])} in the component)` : "";
    const error = uncertainty ? ` ± ${uncertainty[node].toFixed(3)}` : "";
    const r = rim === null ? "" : `, r = ${(rim * radius[node]).toFixed(1)}`;
    const place = dimension > 1 ? "" : `, θ = ${theta[node].toFixed(3)}${error}${r}`;
    return `${title}: degree ${grouped(whole)}${inside}${place}`;
  });
  const stability = clans && clans === study.agreedClans ? `, with stability ${(study.agreed.stability[node] / 100).toFixed(2)}` : "";
  const known = study.annotations.map((column) => [column.name, annotationText(study, column, node)]).filter(([, text]) => text);
  const values = known.slice(0, MOST_DESCRIBED_COLUMNS).map(([name, text]) => {
    return `${name}: ${text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text}`;
  });
  return [study.title(node), ...layers, ...(clans ? [`in ${clanInWords(explorer, node)}${stability}`] : []), ...values];
}

/** What a node's ring marks, as lines: the node itself, or the supernode that holds it. */
function describe(explorer, node) {
  const { study, level } = explorer;
  if (level.number === 0 || study.isOutside(node)) return describeNode(explorer, node);
  const item = level.itemOf[node];
  const angles = study.layers.map(({ title }, layer) => `${title}: θ = ${level.angles[layer][item].toFixed(3)}`);
  return [`the supernode of ${counted(level.items.size(item), "node")} that holds ${study.title(node)}`, ...angles];
}

/** A selection's `words`; and the `nodes` to list under a `title`, which stand out if it `isGroup`. */
function contentsOf(explorer, { node, isClan, column, value }) {
  const { study, clans, level } = explorer;
  if (column) {
    const nodes = study.order.filter((node) => study.valuesOf(column, node).includes(value)).reverse();
    const words = `nodes whose ${column.name} is ${column.values[value]}`;
    return { words, title: `The ${words}`, nodes, isGroup: true };
  }
  const words = describe(explorer, node).join("; ");
  if (study.isOutside(node)) return { words };
  if (isClan) {
    const clan = clans.groupOf[node];
    const title = `Members of ${clans === study.agreedClans ? `${study.kind[0]} ${clan + 1}` : `the clan of ${study.title(node)}`}`;
    return { words: `${clanInWords(explorer, node)}, with ${study.title(node)}`, title, nodes: clans.members(clan), isGroup: true };
  }
  if (level.number > 0) {
    return { words, title: `Members of the supernode of ${study.title(node)}`, nodes: level.items.members(level.itemOf[node]) };
  }
  const links = study.layers.map((_, layer) => new Set(study.neighbours(layer, level, node)));
  const nodes = study.order.filter((other) => links.some((linked) => linked.has(other))).reverse();
  return { words, title: `Neighbours of ${study.title(node)} in the component`, nodes, links };
}
