// What the pointer, the keys and the controls do to the explorer.

const ZOOM_STEP = 1.5;
const PAN_STEP = 0.1;
const LEAST_DRAG = 0.008;

function listen(explorer) {
  const recolour = () => {
    explorer.findClans();
    explorer.paint();
  };
  byId("resolution").oninput = byId("colour").onchange = recolour;
  byId("level").oninput = byId("edges").onchange = () => explorer.setLevel();
  byId("select-clan").onclick = () => explorer.select(explorer.selected, !explorer.showsClan);
  byId("clear").onclick = () => explorer.select(null);
  byId("closer").onclick = () => explorer.magnify(ZOOM_STEP);
  byId("farther").onclick = () => explorer.magnify(1 / ZOOM_STEP);
  byId("whole").onclick = () => explorer.look(WHOLE_DISK);
  onresize = () => explorer.setLevel();
  listenToSearch(explorer);
  for (const view of explorer.views) listenToPointer(explorer, view);
  for (const disk of explorer.disks) listenToZoomAndKeys(explorer, disk);
}

function listenToSearch(explorer) {
  const [search, matches] = [byId("search"), byId("matches")];
  const area = matches.parentElement;
  search.oninput = () => explorer.showMatches();
  area.onkeydown = (event) => {
    const stops = [search, ...matches.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === search) stops[1]?.click();
    else return;
    event.preventDefault();
  };
  addEventListener("pointerdown", (event) => area.contains(event.target) || matches.replaceChildren());
}

function listenToPointer(explorer, view) {
  const { element } = view;
  let press = null;
  element.onpointerdown = (event) => {
    if (event.button !== 0) return;
    press = { from: view.shares(event), camera: explorer.camera, isDrag: false };
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    if (!press) return explorer.point(view.itemAt(event), event);
    const [across, down] = view.shares(event).map((share, axis) => share - press.from[axis]);
    press.isDrag ||= Math.hypot(across, down) > LEAST_DRAG;
    if (press.isDrag && view instanceof Disk) {
      explorer.point(null);
      explorer.look({ ...press.camera, x: press.camera.x + across, y: press.camera.y + down });
    }
  };
  element.onpointerup = (event) => {
    const item = view.itemAt(event);
    if (press && !press.isDrag) explorer.select(item === null ? null : view.level.leaders[item], explorer.showsClan);
  };
  element.onlostpointercapture = () => (press = null);
  element.onpointerleave = () => explorer.point(null);
}

function listenToZoomAndKeys(explorer, disk) {
  const pan = (across, down) => () => {
    const { scale, x, y } = explorer.camera;
    explorer.look({ scale, x: x + across * PAN_STEP, y: y + down * PAN_STEP });
  };
  const actions = {
    ArrowLeft: pan(1, 0),
    ArrowRight: pan(-1, 0),
    ArrowUp: pan(0, 1),
    ArrowDown: pan(0, -1),
    "+": () => explorer.magnify(ZOOM_STEP),
    "=": () => explorer.magnify(ZOOM_STEP),
    "-": () => explorer.magnify(1 / ZOOM_STEP),
    0: () => explorer.look(WHOLE_DISK),
    Escape: () => explorer.select(null),
  };
  disk.element.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  };
  const onWheel = (event) => {
    // Scrolling down over a whole disk scrolls the page.
    if (event.deltaY >= 0 && explorer.camera.scale <= 1) return;
    event.preventDefault();
    explorer.magnify(Math.exp(-event.deltaY / 300), disk.shares(event));
  };
  disk.element.addEventListener("wheel", onWheel, { passive: false });
}
