// The colours of the page's theme, and what the nodes' colours stand for.

const FEWEST_COLOURED = 3;
const DARK_SCREEN = matchMedia("screen and (prefers-color-scheme: dark)");

const cssColour = (colour) => `#${colour.toString(16).padStart(6, "0")}`;

/** A colour with a quarter of white in it. */
const lightened = (colour) => 3 * ((colour >> 2) & 0x3f3f3f) + 0x404040;

const LIGHT = { ...LIGHT_COLOURS, paper: 0xffffff, mutual: 0xc4451c };
const DARK = { paper: 0x16191d, ink: 0xe4e6e9, pale: 0x5c636b, mutual: 0xff8a5c };
for (const name of ["groups", "cyclic", "sequential"]) DARK[name] = LIGHT[name].map(lightened);

/** The colours in use. */
let palette = DARK_SCREEN.matches ? DARK : LIGHT;

const eachNode = (study, colourOf) => indices(study.count).map((node) => colourOf(node));

/** A clan has the colour of its best-connected node, so it keeps that colour as the resolution changes. */
function colourOfClan(study, clans, clan) {
  if (!study.hubRanks) {
    const first = study.agreedClans ?? clans;
    study.hubRanks = new Map([...first.ranked()].map((clan, rank) => [first.hubs[clan], rank]));
  }
  const [hub, { groups, pale }] = [clans.hubs[clan], palette];
  return clans.size(clan) < FEWEST_COLOURED ? pale : groups[(study.hubRanks.get(hub) ?? hub) % groups.length];
}

function clanColours(study, clans) {
  const colours = indices(clans.count).map((clan) => colourOfClan(study, clans, clan));
  return eachNode(study, (node) => colours[clans.groupOf[node]]);
}

function legendButton(text, colour, properties) {
  return element("button", text, { style: `--colour: ${cssColour(colour)}`, ...properties });
}

// Each kind of colouring gives `colours`, for every view or for each disk, and the nodes of its `legend`.

function byClan(explorer) {
  const { study, clans, nullClans } = explorer;
  const button = (clan) => legendButton(clans.size(clan), colourOfClan(study, clans, clan), {
    onclick: () => explorer.reveal({ node: clans.hubs[clan], isClan: true }),
    ariaLabel: `Select the ${study.kind[0]} of ${clans.size(clan)} nodes`,
  });
  return {
    colours: [clanColours(study, clans)],
    nullColours: nullClans && clanColours(study, nullClans),
    legend: [`Nodes in the largest ${study.kind[1]}:`, ...[...clans.ranked().slice(0, 9)].map(button)],
  };
}

/** `shares` has for each disk a function that gives a node's place on the ramp, or NaN. */
function byRamp(study, [name, from, to], ramp, shares) {
  const bar = element("span", "", { className: "ramp" });
  bar.style.background = `linear-gradient(to right, ${ramp.map(cssColour)})`;
  const colour = (share) => ramp[Math.round(Math.min(1, Math.max(0, share)) * (ramp.length - 1))] ?? palette.pale;
  return { colours: shares.map((share) => eachNode(study, (node) => colour(share(node)))), legend: [`${name}: ${from}`, bar, to] };
}

function byAngle({ study }) {
  const [{ title, dimension, theta }] = study.layers;
  return byRamp(study, [dimension > 1 ? "Direction from the centre" : `θ in ${title}`, "0", "2π"], palette.cyclic, [(node) => theta[node] / TAU]);
}

function byUncertainty({ study }) {
  const shares = study.layers.map(({ uncertainty }) => (node) => 1 + Math.log10(uncertainty[node]) / 2);
  return byRamp(study, ["Angular uncertainty, on a log scale", "0.01 rad or less", "1 rad or more"], palette.sequential, shares);
}

function byAnnotation(explorer, column) {
  const [{ study }, { name, values, range, coloured }] = [explorer, column];
  if (range) {
    const share = (node) => (values[study.valuesOf(column, node)[0]] - range[0]) / (range[1] - range[0]);
    return byRamp(study, [name, `${range[0]} or less`, `${range[1]} or more`], palette.sequential, [share]);
  }
  const colour = (node) => palette.groups[coloured.findIndex((value) => study.valuesOf(column, node).includes(value))];
  const button = (value) => legendButton(values[value], palette.groups[coloured.indexOf(value)], {
    onclick: () => explorer.reveal({ column, value }),
  });
  return {
    colours: [eachNode(study, (node) => colour(node) ?? palette.pale)],
    legend: [`${name}:`, ...coloured.toSorted((a, b) => a - b).map(button), values.length > coloured.length ? " Others are grey." : ""],
  };
}

/** The colourings that a study offers, as a value for the menu, its words, and the function. */
function colourings(study) {
  const columns = study.annotations.filter((column) => column.range ?? column.coloured);
  return [
    (study.agreed ?? study.comparison) && ["clan", study.kind[1], byClan],
    ...columns.map((column) => [`of-${column.name}`, column.name, (explorer) => byAnnotation(explorer, column)]),
    ["angle", study.layers.length > 1 ? "angle in the first layer" : "angle", byAngle],
    study.layers[0].uncertainty && ["uncertainty", "angular uncertainty", byUncertainty],
  ].filter(Boolean);
}
