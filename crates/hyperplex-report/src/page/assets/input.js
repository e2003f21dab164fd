// What the pointer, the fingers, the keys and the controls do to the explorer.

const ZOOM_STEP = 1.5;
const PAN_STEP = 0.1;

/** A pointer that moves fewer pixels than this has tapped. */
const LEAST_DRAG = { mouse: 4, other: 10 };

function listen(explorer) {
  const recolour = (change) => () => {
    change();
    explorer.showSelection();
  };
  byId("resolution").oninput = recolour(() => explorer.findClans(false));
  byId("agreed").onclick = recolour(() => explorer.findClans(true));
  byId("colour").onchange = recolour(() => explorer.chooseColours());
  byId("level").oninput = byId("edges").onchange = () => explorer.setLevel();
  byId("select-clan").onclick = () => explorer.select({ node: explorer.selection.node, isClan: !explorer.selection.isClan });
  byId("clear").onclick = () => explorer.select(null);
  byId("closer").onclick = () => explorer.magnify(ZOOM_STEP);
  byId("farther").onclick = () => explorer.magnify(1 / ZOOM_STEP);
  byId("whole").onclick = () => explorer.look(() => WHOLE_DISK);
  DARK_SCREEN.onchange = () => explorer.setPalette(DARK_SCREEN.matches ? DARK : LIGHT);
  // A phone's height changes whenever it scrolls.
  let width = innerWidth;
  onresize = () => width !== (width = innerWidth) && explorer.setLevel();
  addEventListener("scroll", () => explorer.point(null));
  for (const view of [...explorer.allDisks, ...explorer.allTori]) listenToPointers(explorer, view);
  for (const disk of explorer.allDisks) listenToWheelAndKeys(explorer, disk);
}

/** The middle of some points, and the distance between the first two. */
function spread([first, second = first]) {
  return { middle: first.map((share, axis) => (share + second[axis]) / 2), gap: Math.hypot(first[0] - second[0], first[1] - second[1]) };
}

function listenToPointers(explorer, view) {
  const { element } = view;
  /** The place of each pointer that is down, and where the first went down until it drags. */
  const pointers = new Map();
  let tap = null;
  element.onpointerdown = (event) => {
    if (event.button !== 0) return;
    tap = pointers.set(event.pointerId, view.shares(event)).size === 1 ? event : null;
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return explorer.point(view.itemAt(event), event);
    const least = LEAST_DRAG[event.pointerType] ?? LEAST_DRAG.other;
    if (tap && Math.hypot(event.clientX - tap.clientX, event.clientY - tap.clientY) < least) return;
    tap = null;
    const before = spread(pointers.values());
    const after = spread(pointers.set(event.pointerId, view.shares(event)).values());
    if (!(view instanceof Disk)) return;
    explorer.point(null);
    if (before.gap > 0) explorer.magnify(after.gap / before.gap, view, before.middle);
    explorer.pan(...after.middle.map((share, axis) => share - before.middle[axis]));
  };
  element.onpointerup = (event) => {
    if (!tap || !pointers.has(event.pointerId)) return;
    const item = view.itemAt(event);
    explorer.select(item === null ? null : { node: view.level.leaders[item], isClan: explorer.selection?.isClan });
    explorer.point(item, event);
  };
  element.onlostpointercapture = (event) => pointers.delete(event.pointerId);
  // A finger leaves as soon as it has tapped, and the node's name should stay.
  element.onpointerleave = (event) => event.pointerType === "touch" || explorer.point(null);
}

function listenToWheelAndKeys(explorer, disk) {
  const actions = {
    ArrowLeft: () => explorer.pan(PAN_STEP, 0),
    ArrowRight: () => explorer.pan(-PAN_STEP, 0),
    ArrowUp: () => explorer.pan(0, PAN_STEP),
    ArrowDown: () => explorer.pan(0, -PAN_STEP),
    "+": () => explorer.magnify(ZOOM_STEP),
    "=": () => explorer.magnify(ZOOM_STEP),
    "-": () => explorer.magnify(1 / ZOOM_STEP),
    0: () => explorer.look(() => WHOLE_DISK),
    Escape: () => explorer.select(null),
  };
  disk.element.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  };
  const onWheel = (event) => {
    // Scrolling down over a whole disk scrolls the page.
    if (event.deltaY >= 0 && disk.camera.scale <= 1) return;
    event.preventDefault();
    explorer.magnify(Math.exp(-event.deltaY / 300), disk, disk.shares(event));
  };
  disk.element.addEventListener("wheel", onWheel, { passive: false });
}
