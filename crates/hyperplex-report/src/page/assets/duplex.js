// A pair of layers, read from the JSON that page/data.rs writes, with its clans and its zoom levels.

const TAU = 2 * Math.PI;
const Z_STEPS = 200;
const MOST_DRAWN_EDGES = 30000;
const FEWEST_SUPERNODES = 8;

const radians = (steps) => Float64Array.from(steps).map((step) => step / 1e6);
const indices = (count) => new Uint32Array(count).map((_, index) => index);

/** The ends of the edges, in pairs. */
function unpackEdges(numbers) {
  const ends = [];
  for (let node = 0, at = 0; at < numbers.length; node++) {
    for (let left = numbers[at++], other = node; left > 0; left--) ends.push(node, (other += numbers[at++]));
  }
  return ends;
}

/** The circular mean of the angles in each group (Eq. (1) of the clans paper). */
function meanAngles(angles, groupOf, groups) {
  const [xs, ys] = [new Float64Array(groups), new Float64Array(groups)];
  angles.forEach((angle, item) => {
    xs[groupOf[item]] += Math.cos(angle);
    ys[groupOf[item]] += Math.sin(angle);
  });
  return xs.map((x, group) => (Math.atan2(ys[group], x) + TAU) % TAU);
}

class Duplex {
  constructor(data) {
    const { sample, isWhole, names, cuts, start, spectrum } = data;
    Object.assign(this, { sample, isWhole, names, cuts, start, spectrum, count: names.length });
    this.sharedEdges = unpackEdges(data.sharedEdges);
    this.layers = data.layers.map((layer) => ({
      title: layer.title,
      rim: layer.rim,
      degree: layer.degree,
      theta: radians(layer.theta),
      radius: Float32Array.from(layer.radius).map((step) => step / 1e4),
      uncertainty: layer.uncertainty && Float32Array.from(layer.uncertainty).map((step) => step / 1e3),
      edges: Uint32Array.from(unpackEdges(layer.ownEdges).concat(this.sharedEdges)),
    }));
    // Edges are thinned alike in both layers and in the mutual graph, so that their densities can be compared.
    this.edgeStride = Math.max(1, ...this.layers.map((layer) => Math.ceil(layer.edges.length / 2 / MOST_DRAWN_EDGES)));
    const nodes = indices(this.count);
    const angles = [...this.layers.map((layer) => layer.theta), radians(data.nullTheta)];
    this.levels = [this.level(angles, nodes, nodes)];

    // Blocks of consecutive nodes in the first layer merge, as in `hyperplex zoom`.
    let ranks = new Uint32Array(this.count);
    indices(this.count).sort((a, b) => angles[0][a] - angles[0][b]).forEach((node, rank) => (ranks[node] = rank));
    while (Math.ceil(ranks.length / data.block) >= FEWEST_SUPERNODES) {
      const count = Math.ceil(ranks.length / data.block);
      this.levels.push(this.merged(this.levels.at(-1), ranks.map((rank) => rank / data.block), count));
      ranks = indices(count);
    }
  }

  degree(node) {
    return this.layers[0].degree[node] + this.layers[1].degree[node];
  }

  /**
   * The nodes or supernodes, here called items, of one zoom level: their angles in the two layers and in the null's
   * second, the item of each node, the best-connected node of each item, and the order to draw them in.
   */
  level(angles, itemOf, leaders) {
    const degrees = leaders.map((node) => this.degree(node));
    const order = indices(leaders.length).sort((a, b) => degrees[a] - degrees[b]);
    return { count: leaders.length, angles, itemOf, leaders, order };
  }

  merged(finer, blockOf, count) {
    const leaders = new Uint32Array(count);
    for (const item of finer.order) leaders[blockOf[item]] = finer.leaders[item];
    const angles = finer.angles.map((angles) => meanAngles(angles, blockOf, count));
    return this.level(angles, finer.itemOf.map((item) => blockOf[item]), leaders);
  }

  /** The edges to draw between a level's items, each once. */
  drawnEdges(ends, level) {
    const [seen, drawn] = [new Set(), []];
    for (let at = 0; at < ends.length; at += 2 * this.edgeStride) {
      const [a, b] = [level.itemOf[ends[at]], level.itemOf[ends[at + 1]]];
      const key = Math.min(a, b) * level.count + Math.max(a, b);
      if (a !== b && !seen.has(key)) drawn.push(a, b);
      if (level.count < this.count) seen.add(key);
    }
    return drawn;
  }

  /** The items linked to an item in a layer. */
  neighbours(layer, level, item) {
    const [ends, itemOf, found] = [this.layers[layer].edges, level.itemOf, new Set()];
    for (let at = 0; at < ends.length; at++) {
      if (itemOf[ends[at]] === item) found.add(itemOf[ends[at ^ 1]]);
    }
    found.delete(item);
    return [...found];
  }

  /** Clan i is the nodes from starts[i] to before starts[i + 1]. `ranked` lists those of 3 or more, largest first. */
  clans(z) {
    const step = Math.round(z * Z_STEPS);
    const [starts, clanOf] = [[], new Uint32Array(this.count)];
    for (let node = 0; node < this.count; node++) {
      if (this.cuts[node] <= step) starts.push(node);
      clanOf[node] = starts.length - 1;
    }
    const count = starts.push(this.count) - 1;
    const size = (clan) => starts[clan + 1] - starts[clan];
    const ranked = indices(count).filter((clan) => size(clan) >= 3).sort((a, b) => size(b) - size(a));
    return { count, starts, clanOf, size, ranked };
  }

  /** The nodes whose names hold the text: an exact match first, then those that start with it, hubs first. */
  search(text) {
    this.lowerNames ??= this.names.map((name) => name.toLowerCase());
    const wanted = text.toLowerCase();
    const closeness = (node) =>
      (this.names[node] === text) + (this.lowerNames[node] === wanted) + this.lowerNames[node].startsWith(wanted);
    const found = this.levels[0].order.filter((node) => this.lowerNames[node].includes(wanted)).reverse();
    return [3, 2, 1, 0].flatMap((wanted) => [...found.filter((node) => closeness(node) === wanted)]);
  }
}
