// A pair of layers or one network, read from the JSON that page/data/ writes, with its clans and its zoom levels.

const TAU = 2 * Math.PI;
const Z_STEPS = 200;
const MOST_DRAWN_EDGES = 30000;

const scaled = (steps, perUnit) => Float64Array.from(steps).map((step) => step / perUnit);
const indices = (count) => new Uint32Array(count).map((_, index) => index);

/** The lists in a row of numbers that gives each list's length before its items. */
function* unpackLists(numbers) {
  for (let at = 0; at < numbers.length; at += 1 + numbers[at]) yield numbers.slice(at + 1, at + 1 + numbers[at]);
}

/** The ends of the edges, in pairs. */
function unpackEdges(numbers) {
  const ends = [];
  for (let node = 0, at = 0; at < numbers.length; node++) {
    for (let left = numbers[at++], other = node; left > 0; left--) ends.push(node, (other += numbers[at++]));
  }
  return ends;
}

/** Groups of nodes, such as clans or supernodes. `sizes` count the nodes that a sample left out, if those are known. */
class Groups {
  constructor(study, groupOf, sizes) {
    const count = groupOf.reduce((last, group) => Math.max(last, group), 0) + 1;
    Object.assign(this, { study, groupOf, count, counts: new Uint32Array(count), hubs: new Uint32Array(count) });
    for (const node of study.order) {
      this.counts[groupOf[node]]++;
      this.hubs[groupOf[node]] = node;
    }
    this.size = (group) => sizes?.[group] ?? this.counts[group];
    this.isExact = study.isWhole || Boolean(sizes);
  }

  /** Those of two nodes or more, largest first. */
  ranked() {
    return indices(this.count).filter((group) => this.counts[group] > 0 && this.size(group) > 1)
      .sort((a, b) => this.size(b) - this.size(a));
  }

  /** A group's nodes, best connected first. */
  members(group) {
    return this.study.order.filter((node) => this.groupOf[node] === group).reverse();
  }
}

class Study {
  constructor(data) {
    Object.assign(this, data, { count: data.names.length, sharedEdges: unpackEdges(data.sharedEdges) });
    this.layers = data.layers.map((layer) => ({
      ...layer,
      theta: scaled(layer.theta, 1e6),
      radius: scaled(layer.radius, 1e4),
      uncertainty: layer.uncertainty && scaled(layer.uncertainty, 1e3),
      edges: Uint32Array.from(unpackEdges(layer.ownEdges).concat(this.sharedEdges)),
    }));
    // Edges are thinned alike in both layers and in the mutual graph, so that their densities can be compared.
    this.edgeStride = Math.max(1, ...this.layers.map((layer) => Math.ceil(layer.edges.length / 2 / MOST_DRAWN_EDGES)));
    this.degrees = indices(this.count).map((node) => this.layers.reduce((sum, layer) => sum + layer.degree[node], 0));
    /** The nodes, best connected last. */
    this.order = indices(this.count).sort((a, b) => this.degrees[a] - this.degrees[b]);
    this.kind = data.agreed?.kind ?? ["clan", "clans"];
    this.agreedClans = data.agreed && new Groups(this, data.agreed.clans, data.agreed.sizes);

    const angles = this.layers.map((layer) => layer.theta);
    if (data.comparison) angles.push(scaled(data.comparison.nullTheta, 1e6));
    this.levels = [this.level({ number: 0, total: this.count, angles }, indices(this.count))];
    for (const level of data.zoom.levels) {
      const itemOf = new Uint32Array(this.count);
      let at = 0;
      level.runs.forEach((run, item) => data.zoom.order.slice(at, (at += run)).forEach((node) => (itemOf[node] = item)));
      this.levels.push(this.level({ ...level, angles: level.angles.map((steps) => scaled(steps, 1e3)) }, itemOf));
    }
  }

  /**
   * The nodes or supernodes, here called items, of one zoom level: their angles in each layer and in the null's second,
   * the item of each node, the best-connected node of each item, and the order to draw them in.
   */
  level({ number, total, angles, sizes }, itemOf) {
    const items = new Groups(this, itemOf, sizes);
    const order = this.order.filter((node) => items.hubs[itemOf[node]] === node).map((node) => itemOf[node]);
    return { number, total, angles, items, itemOf, order, count: items.count, leaders: items.hubs };
  }

  /** The clans of the drawn maps at a resolution, or those of the null. */
  clansAt(z, ofNull = false) {
    const { cuts, nullCuts, nullOrder } = this.comparison;
    const [step, clanOf] = [Math.round(z * Z_STEPS), new Uint32Array(this.count)];
    let clan = 0;
    (ofNull ? nullCuts : cuts).forEach((cut, place) => {
      if (place > 0 && cut <= step) clan++;
      clanOf[ofNull ? nullOrder[place] : place] = clan;
    });
    return new Groups(this, clanOf);
  }

  /** The indices of a node's values in a column of annotations. */
  valuesOf(column, node) {
    return (column.byNode ??= [...unpackLists(column.entries)])[node];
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

  // The nodes outside the component have the numbers from `count` on.

  isOutside(node) {
    return node >= this.count;
  }

  name(node) {
    return this.names[node] ?? this.outside.names[node - this.count];
  }

  label(node) {
    return (this.isOutside(node) ? this.outside.labels?.[node - this.count] : this.labels?.[node]) ?? this.name(node);
  }

  /** A node's label, with its name if that is another. */
  title(node) {
    return this.label(node) === this.name(node) ? this.name(node) : `${this.label(node)} (${this.name(node)})`;
  }

  /** A node's degree in a whole layer. */
  degree(layer, node) {
    const { wholeDegree, degree } = this.layers[layer];
    return (wholeDegree ?? degree)[node] ?? this.outside.degrees[layer][node - this.count];
  }

  /** The node of exactly this name, or null. */
  find(name) {
    const node = this.names.concat(this.outside.names).indexOf(name);
    return node < 0 ? null : node;
  }
}
