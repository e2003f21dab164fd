// The controls of the linked views, and what they show. Names reach the page only as text nodes.

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const WHOLE_DISK = { scale: 1, x: 0.5, y: 0.5 };
const MOST_MATCHES = 8;

function element(tag, textContent, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent, ...properties });
}

class Explorer {
  constructor() {
    this.root = byId("explorer");
    const views = (kind) => [...this.root.querySelectorAll(`.${kind} .view`)];
    this.disks = views("disk").map((view, layer) => new Disk(view, layer));
    this.tori = views("torus").map((view, index) => new Torus(view, index === 1));
    this.views = [...this.disks, ...this.tori];
    listen(this);
  }

  /** Moves to a pair's section and shows that pair. */
  load(section) {
    const duplex = (this.duplex = new Duplex(JSON.parse(section.querySelector("script").textContent)));
    Object.assign(this, { camera: WHOLE_DISK, selected: null, showsClan: false, pointed: null });
    section.querySelector(".explorer-place").append(this.root);
    this.root.hidden = false;
    duplex.layers.forEach(({ title }, layer) => {
      this.disks[layer].element.previousElementSibling.textContent = title;
      this.disks[layer].element.ariaLabel = `The map of ${title}. Arrow keys pan, and plus and minus zoom.`;
      for (const label of this.root.querySelectorAll([".x", ".y"][layer])) label.textContent = `θ in ${title}`;
    });
    const thinned = duplex.edgeStride > 1 ? `The disks draw a sample of one edge in ${duplex.edgeStride}. ` : "";
    byId("sample").textContent = duplex.sample + thinned;
    byId("resolution").value = duplex.start / Z_STEPS;
    Object.assign(byId("level"), { max: duplex.levels.length - 1, value: 0 });
    byId("colour").querySelector("[value=uncertainty]").disabled = !duplex.layers[0].uncertainty;
    if (byId("colour").selectedOptions[0].disabled) byId("colour").value = "clan";
    byId("search").value = "";
    byId("matches").replaceChildren();
    this.findClans();
    this.setLevel();
  }

  findClans() {
    const z = byId("resolution").valueAsNumber;
    const { count, size, ranked } = (this.clans = this.duplex.clans(z));
    const largest = ranked.length > 0 ? `, the largest of ${counted(size(ranked[0]), "node")}` : "";
    byId("clan-count").value = `${z.toFixed(3)}: ${counted(count, "clan")}${largest}`;
    this.chooseColours();
  }

  /** Sets each node's colour in each layer, and the legend. */
  chooseColours() {
    const { duplex, clans } = this;
    const ramp = (name, from, colours, to) => {
      const bar = element("span", "", { className: "ramp" });
      bar.style.background = `linear-gradient(to right, ${colours.map(cssColour)})`;
      byId("legend").replaceChildren(`${name}: ${from}`, bar, to);
      return (share) => colours[Math.round(Math.min(1, Math.max(0, share)) * (colours.length - 1))];
    };
    const coloured = (values, colour) => new Uint32Array(duplex.count).map((_, node) => colour(values[node]));
    if (byId("colour").value === "uncertainty") {
      const colour = ramp("Angular uncertainty, on a log scale", "0.01 rad or less", PALETTE.sequential, "1 rad or more");
      this.colours = duplex.layers.map((layer) => coloured(layer.uncertainty, (error) => colour(1 + Math.log10(error) / 2)));
    } else if (byId("colour").value === "angle") {
      const colour = ramp(`θ in ${duplex.layers[0].title}`, "0", PALETTE.cyclic, "2π");
      this.colours = [coloured(duplex.layers[0].theta, (theta) => colour(theta / TAU))];
    } else {
      const colours = new Uint32Array(duplex.count).fill(PALETTE.pale);
      const colourOf = (rank) => PALETTE.categories[rank % PALETTE.categories.length];
      clans.ranked.forEach((clan, rank) => colours.fill(colourOf(rank), clans.starts[clan], clans.starts[clan + 1]));
      this.colours = [colours];
      const buttons = [...clans.ranked.slice(0, PALETTE.categories.length)].map((clan, rank) => {
        const onclick = () => this.select(this.hubOf(clan), true);
        const ariaLabel = `Select the clan of ${clans.size(clan)} nodes`;
        return element("button", clans.size(clan), { onclick, ariaLabel, style: `--colour: ${cssColour(colourOf(rank))}` });
      });
      byId("legend").replaceChildren("Nodes in the largest clans:", ...buttons);
    }
  }

  hubOf(clan) {
    return this.duplex.levels[0].order.findLast((node) => this.clans.clanOf[node] === clan);
  }

  setLevel() {
    const { duplex } = this;
    const index = byId("level").valueAsNumber;
    const level = (this.level = duplex.levels[index]);
    const [original, nullNmi] = duplex.spectrum.map((nmi) => nmi[index]?.toFixed(2));
    // The levels of a sample are not those of the spectrum.
    const nmi = duplex.isWhole || index === 0 ? `, NMI ${original} (null ${nullNmi})` : "";
    byId("level-count").value = `${index}: ${counted(level.count, index > 0 ? "supernode" : "node")}${nmi}`;

    const shown = byId("edges").value;
    const drawn = (ends, modes) => (modes.includes(shown) ? duplex.drawnEdges(ends, level) : []);
    const mutual = [drawn(duplex.sharedEdges, ["both", "mutual"]), MUTUAL_COLOUR, 2];
    this.edges = duplex.layers.map((layer) => [[drawn(layer.edges, ["all", "both"]), PALETTE.ink, 1], mutual]);
    this.pointed = null;
    for (const torus of this.tori) torus.place(level);
    this.look(this.camera, this.views);
  }

  /** Pans or zooms both disks, keeping them in view. */
  look({ scale, x, y }, views = this.disks) {
    const kept = (centre) => Math.min(Math.max(centre, 1 - scale / 2), scale / 2);
    this.camera = { scale, x: kept(x), y: kept(y) };
    this.disks.forEach((disk, layer) => disk.place(this.duplex, this.level, this.camera, this.edges[layer]));
    this.paint(views);
  }

  /** Zooms about a point, given in shares of the view. */
  magnify(factor, [u, v] = [0.5, 0.5]) {
    const { scale, x, y } = this.camera;
    const ratio = Math.min(Math.max(scale * factor, 1), 1000) / scale;
    this.look({ scale: scale * ratio, x: u + (x - u) * ratio, y: v + (y - v) * ratio });
  }

  select(node, showsClan = false) {
    Object.assign(this, { selected: node, showsClan: showsClan && node !== null });
    this.paint();
  }

  /** Selects a node that may be out of sight. */
  reveal(node) {
    this.select(node);
    if (this.camera.scale > 1) this.look(WHOLE_DISK);
  }

  paint(views = this.views) {
    const { clans, level, selected, showsClan } = this;
    let chosen = null;
    if (showsClan) {
      const clan = clans.clanOf[selected];
      chosen = new Uint8Array(level.count);
      for (let node = clans.starts[clan]; node < clans.starts[clan + 1]; node++) chosen[level.itemOf[node]] = 1;
    }
    for (const view of views) view.paint(this.colours[view.layer] ?? this.colours[0], chosen);
    byId("selection").textContent = selected === null ? "" : `Selected: ${this.describe(selected).join("; ")}.`;
    Object.assign(byId("select-clan"), { disabled: selected === null, ariaPressed: showsClan });
    byId("clear").disabled = selected === null;
    this.selectionMark = selected === null || showsClan ? null : this.markOf(level.itemOf[selected], PALETTE.ink);
    this.mark();
  }

  markOf(item, colour) {
    const neighbours = [0, 1].map((layer) => this.duplex.neighbours(layer, this.level, item));
    return { item, colour: cssColour(colour), neighbours };
  }

  mark() {
    for (const view of this.views) view.mark([this.selectionMark, this.pointed].filter(Boolean));
  }

  /** Marks an item, or none, in every view, and describes it beside the pointer. */
  point(item, event) {
    const tooltip = Object.assign(byId("tooltip"), { hidden: item === null });
    if (item !== (this.pointed?.item ?? null)) {
      this.pointed = item === null ? null : this.markOf(item, PALETTE.categories[0]);
      this.mark();
    }
    if (item === null) return;
    const members = this.level.itemOf.reduce((count, other) => count + (other === item), 0);
    const heading = members > 1 ? [`A supernode of ${counted(members, "node")}, led by`] : [];
    tooltip.textContent = [...heading, ...this.describe(this.level.leaders[item])].join("\n");
    tooltip.style.left = `${Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 20)}px`;
    tooltip.style.top = `${Math.min(event.clientY + 14, innerHeight - tooltip.offsetHeight - 4)}px`;
  }

  describe(node) {
    const layers = this.duplex.layers.map(({ title, degree, theta, uncertainty, radius, rim }) => {
      const error = uncertainty ? ` ± ${uncertainty[node].toFixed(3)}` : "";
      const r = rim === null ? "" : `, r = ${(rim * radius[node]).toFixed(1)}`;
      return `${title}: degree ${degree[node]}, θ = ${theta[node].toFixed(3)}${error}${r}`;
    });
    return [this.duplex.names[node], ...layers, `in a clan of ${counted(this.clans.size(this.clans.clanOf[node]), "node")}`];
  }

  showMatches() {
    const text = byId("search").value.trim();
    const found = text === "" ? [] : this.duplex.search(text);
    const buttons = found.slice(0, MOST_MATCHES).map((node) => {
      const onclick = () => {
        byId("search").focus();
        byId("matches").replaceChildren();
        this.reveal(node);
      };
      return element("button", this.duplex.names[node], { onclick });
    });
    if (found.length > MOST_MATCHES) buttons.push(element("div", `and ${found.length - MOST_MATCHES} more`));
    if (text !== "" && found.length === 0) buttons.push(element("div", this.duplex.isWhole ? "No such node" : "Not in the sample"));
    byId("matches").replaceChildren(...buttons);
  }
}
