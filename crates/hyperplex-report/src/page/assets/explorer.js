// The controls of the linked views, and what they show.

const CENTRE = [0.5, 0.5];
const MOST_SCALE = 1000;

class Explorer {
  /** `onSelect` is called whenever the selection changes. */
  constructor(onSelect) {
    Object.assign(this, { root: byId("explorer"), search: new Search(this), onSelect });
    const views = (kind) => [...this.root.querySelectorAll(`.${kind} .view`)];
    this.allDisks = views("disk").map((view, layer) => new Disk(view, layer));
    this.allTori = views("torus").map((view, index) => new Torus(view, index === 1));
    listen(this);
  }

  /** Moves to a section and shows its study. */
  load(section) {
    const study = (this.study = studyOf(section));
    const [isPair, isCompared] = [study.layers.length > 1, Boolean(study.comparison)];
    this.disks = this.allDisks.slice(0, study.layers.length);
    this.tori = this.allTori.slice(0, isPair + isCompared);
    this.views = [...this.disks, ...this.tori];
    for (const view of [...this.allDisks, ...this.allTori]) view.element.parentElement.hidden = !this.views.includes(view);
    for (const part of this.root.querySelectorAll(".of-pair")) part.hidden = !isPair;
    for (const part of this.root.querySelectorAll(".of-null")) part.hidden = !isCompared;
    for (const part of this.root.querySelectorAll(".of-circle")) part.hidden = study.layers[0].dimension > 1;
    section.querySelector(".explorer-place").append(Object.assign(this.root, { hidden: false }));
    this.root.classList.toggle("alone", !isPair);

    study.layers.forEach(({ title, shortTitle }, layer) => {
      Object.assign(this.disks[layer], { camera: WHOLE_DISK }).element.previousElementSibling.textContent = title;
      this.disks[layer].element.ariaLabel = `The map of ${title}. Arrow keys pan, and plus and minus zoom.`;
      for (const label of this.root.querySelectorAll([".x", ".y"][layer])) label.textContent = `θ in ${shortTitle}`;
    });
    const thinned = study.edgeStride > 1 ? `The disks draw a sample of one edge in ${study.edgeStride}. ` : "";
    const omitted = study.omittedAnnotations > 0 ? `The page has no room for ${study.omittedAnnotations} of the annotations. ` : "";
    byId("sample").textContent = study.sample + thinned + omitted;
    byId("explanation").textContent = study.explanation;
    byId("select-clan").textContent = `Select its ${study.kind[0]}`;
    byId("agreed").hidden = !(study.agreed && isCompared);
    Object.assign(byId("level"), { max: study.levels.length - 1, value: 0 });
    const colour = byId("colour").value;
    this.colourings = colourings(study);
    const option = ([value, words]) => element("option", words, { value, selected: value === colour });
    byId("colour").replaceChildren(...this.colourings.map(option));
    this.selection = null;
    this.search.reset();
    this.findClans(true);
    this.setLevel();
  }

  /** Takes the agreed clans, or else those of the drawn maps at the slider's resolution. */
  findClans(areAgreed) {
    const [{ study }, slider] = [this, byId("resolution")];
    if (areAgreed && study.comparison) slider.value = study.comparison.start / Z_STEPS;
    const z = slider.valueAsNumber;
    this.clans = (areAgreed && study.agreedClans) || (study.comparison && study.clansAt(z));
    this.nullClans = study.comparison && study.clansAt(z, true);
    if (study.comparison) {
      const [isAgreed, ranked] = [this.clans === study.agreedClans, this.clans.ranked()];
      const count = counted(isAgreed ? study.agreed.sizes.length : ranked.length, "clan");
      const source = isAgreed ? "agreed" : study.isWhole ? "in these maps" : "in this sample";
      const largest = ranked.length > 0 ? `, the largest of ${grouped(this.clans.size(ranked[0]))}` : "";
      byId("clan-count").value = `${z.toFixed(3)}, ${source}: ${count} of two nodes or more${largest}`;
      byId("agreed").disabled = isAgreed;
    }
    this.chooseColours();
  }

  chooseColours() {
    this.colouring = this.colourings[byId("colour").selectedIndex][2](this);
    byId("legend").replaceChildren(...this.colouring.legend);
  }

  setLevel() {
    const { study } = this;
    const { number, total } = (this.level = study.levels[byId("level").valueAsNumber]);
    // A level may have too few supernodes for the NMI.
    const [original, ofNull] = study.comparison?.spectrum.map((nmi) => nmi[number]?.toFixed(2)) ?? [];
    const nmi = original ? `, NMI ${original} (null ${ofNull})` : "";
    byId("level-count").value = `${number}: ${counted(total, number > 0 ? "supernode" : "node")}${nmi}`;

    const shown = byId("edges").value;
    const drawn = (ends, modes) => (modes.includes(shown) ? study.drawnEdges(ends, this.level) : []);
    const mutual = [drawn(study.sharedEdges, ["both", "mutual"]), palette.mutual, 2];
    this.edges = study.layers.map((layer) => [[drawn(layer.edges, ["all", "both"]), palette.ink, 1], mutual]);
    this.pointed = null;
    for (const torus of this.tori) torus.place(this.level);
    for (const disk of this.disks) disk.place(study, this.level, this.edges[disk.layer]);
    this.showSelection();
  }

  /** Gives each disk the camera that `move` makes for it, as far as that keeps it in view. */
  look(move) {
    for (const disk of this.disks) {
      const { scale, x, y } = move(disk.camera, disk);
      const kept = (centre) => Math.min(Math.max(centre, 1 - scale / 2), scale / 2);
      disk.camera = { scale, x: kept(x), y: kept(y) };
      disk.place(this.study, this.level, this.edges[disk.layer]);
    }
    this.paint(this.disks);
  }

  /** Moves both disks by shares of the view. */
  pan(across, down) {
    this.look(({ scale, x, y }) => ({ scale, x: x + across, y: y + down }));
  }

  /** Zooms about a point of one disk, in shares of its view. Any other disk zooms about the selected node. */
  magnify(factor, pointedDisk = null, point = CENTRE) {
    this.look(({ scale, x, y }, disk) => {
      const [u, v] = (disk !== pointedDisk && this.selectedPlace(disk)) || point;
      const ratio = Math.min(Math.max(scale * factor, 1), MOST_SCALE) / scale;
      return { scale: scale * ratio, x: u + (x - u) * ratio, y: v + (y - v) * ratio };
    });
  }

  /** Where a disk has the selected node, in shares of its view, if there is one. */
  selectedPlace(disk) {
    const item = this.level.itemOf[this.selection?.node];
    return item === undefined ? null : disk.sharesOf(item);
  }

  select(selection) {
    this.selection = selection;
    this.showSelection();
    this.onSelect();
  }

  /** Selects something that may be out of sight. */
  reveal(selection) {
    this.select(selection);
    if (this.disks[0].camera.scale === 1) return;
    this.look(({ scale, x, y }, disk) => {
      const place = this.selectedPlace(disk);
      return place ? { scale, x: x + 0.5 - place[0], y: y + 0.5 - place[1] } : WHOLE_DISK;
    });
  }

  showSelection() {
    const { level, selection } = this;
    const contents = selection && contentsOf(this, selection);
    const item = level.itemOf[selection?.node];
    this.chosen = contents?.isGroup ? new Set(contents.nodes.map((node) => level.itemOf[node])) : null;
    this.selectionMark = item === undefined || contents.isGroup ? null : this.markOf(item, palette.ink);
    byId("selection").textContent = contents ? `Selected: ${contents.words}.` : "";
    Object.assign(byId("select-clan"), { disabled: item === undefined || !this.clans, ariaPressed: Boolean(selection?.isClan) });
    byId("clear").disabled = !selection;
    showList(this, contents);
    this.paint(this.views);
  }

  paint(views) {
    const { colours, nullColours } = this.colouring;
    // A selected group keeps its colours in the null, to show where its nodes have gone.
    const ofView = (view) => (view.isNull && !this.chosen && nullColours) || (colours[view.layer] ?? colours[0]);
    for (const view of views) view.paint(ofView(view), this.chosen);
    this.mark();
  }

  markOf(item, colour) {
    const neighbours = this.study.layers.map((_, layer) => this.study.neighbours(layer, this.level, item));
    return { item, colour: cssColour(colour), neighbours };
  }

  mark() {
    for (const view of this.views) view.mark([this.selectionMark, this.pointed].filter(Boolean));
  }

  /** Marks an item, or none, in every view, and describes it beside the pointer. */
  point(item, event) {
    const tooltip = Object.assign(byId("tooltip"), { hidden: item === null });
    if (item !== (this.pointed?.item ?? null)) {
      this.pointed = item === null ? null : this.markOf(item, palette.groups[0]);
      this.mark();
    }
    if (item === null) return;
    tooltip.textContent = describe(this, this.level.leaders[item]).join("\n");
    // Its size depends on the room to its right.
    tooltip.style.left = 0;
    const [{ offsetWidth, offsetHeight }, { clientWidth }] = [tooltip, document.documentElement];
    const fitsBelow = event.clientY + 18 + offsetHeight < innerHeight;
    tooltip.style.left = `${Math.max(0, Math.min(event.clientX + 14, clientWidth - offsetWidth - 4))}px`;
    tooltip.style.top = `${Math.max(0, event.clientY + (fitsBelow ? 14 : -14 - offsetHeight))}px`;
  }

  /** Draws everything again in a theme's colours. */
  setPalette(colours) {
    palette = colours;
    this.chooseColours();
    this.setLevel();
  }
}

function studyOf(section) {
  return new Study(JSON.parse(section.querySelector("script").textContent));
}
