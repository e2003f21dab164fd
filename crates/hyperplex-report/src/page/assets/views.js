// The linked views. Each has a canvas for the network, and one above it for the pointed-at and selected nodes.

const WHOLE_DISK = { scale: 1, x: 0.5, y: 0.5 };

/** A selected group of no more items than this has an outline around each. */
const MOST_OUTLINED = 500;

class View {
  leastWidth = 100;

  constructor(element) {
    this.element = element;
    [this.canvas, this.overlay] = element.querySelectorAll("canvas");
  }

  /** Fits the canvases to the element, and finds each item's pixel. */
  lay(level) {
    const width = Math.max(this.element.clientWidth, this.leastWidth);
    const side = Math.round(width * Math.min(Math.max(devicePixelRatio, 1.5), 2));
    if (side !== this.raster?.side) {
      this.raster = new Raster(side);
      for (const canvas of [this.canvas, this.overlay]) canvas.width = canvas.height = side;
    }
    this.level = level;
    this.density = side / width;
    [this.xs, this.ys, this.radii] = [0, 0, 0].map(() => new Float32Array(level.count));
    this.raster.fill(palette.paper);
    this.background = null;
  }

  /** A dot's radius, in pixels, when this many share the view. */
  dotRadius(count) {
    return Math.max(0.55, this.raster.side * Math.min(0.018, 0.042 / count ** 0.3));
  }

  /** Draws each item in its node's colour. If `chosen` has some items, all else fades behind them. */
  paint(colours, chosen) {
    const { raster, level, xs, ys, radii, density } = this;
    this.background ??= raster.pixels.slice();
    raster.pixels.set(this.background);
    const colourOf = (item) => colours[level.leaders[item]];
    for (const isGrey of [true, false]) {
      for (const item of level.order) {
        if ((colourOf(item) === palette.pale) === isGrey) raster.dot(xs[item], ys[item], (isGrey ? 0.8 : 1) * radii[item], colourOf(item), 1);
      }
    }
    if (chosen) {
      for (let pixel = 0; pixel < raster.side ** 2; pixel++) raster.blend(pixel, palette.paper, 0.75);
      const isOutlined = chosen.size <= MOST_OUTLINED;
      const radiusOf = (item) => Math.max(1.3 * radii[item], isOutlined ? 3 * density : 0);
      for (const item of isOutlined ? chosen : []) raster.dot(xs[item], ys[item], radiusOf(item) + 1.2 * density, palette.ink, 1);
      for (const item of chosen) raster.dot(xs[item], ys[item], radiusOf(item), colourOf(item), 1);
    }
    this.canvas.getContext("2d").putImageData(raster.image, 0, 0);
  }

  /** Rings these items, with lines to their neighbours. */
  mark(marks) {
    const context = this.overlay.getContext("2d");
    const { xs, ys, density } = this;
    context.setTransform(1, 0, 0, 1, 0.5, 0.5);
    context.clearRect(-1, -1, this.raster.side + 1, this.raster.side + 1);
    const stroke = (colour, width) => {
      [context.strokeStyle, context.lineWidth] = [colour, width];
      context.stroke();
    };
    for (const { item, colour, neighbours } of marks) {
      const others = neighbours[this.layer] ?? [];
      context.globalAlpha = Math.min(0.9, 6 / Math.sqrt(others.length));
      for (const other of others) {
        context.beginPath();
        context.moveTo(xs[item], ys[item]);
        context.lineTo(xs[other], ys[other]);
        stroke(colour, others.length > 200 ? 1 : density);
      }
      context.globalAlpha = 1;
      context.beginPath();
      context.arc(xs[item], ys[item], this.radii[item] + 4 * density, 0, TAU);
      stroke(cssColour(palette.paper), 4 * density);
      stroke(colour, 2 * density);
    }
  }

  /** The pointer's place, in shares of the view from its top left corner. */
  shares(event) {
    const box = this.canvas.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  }

  /** An item's place, likewise. */
  sharesOf(item) {
    return [this.xs[item] / this.raster.side, this.ys[item] / this.raster.side];
  }

  /** The item nearest to the pointer, or null if none is near. */
  itemAt(event) {
    const [x, y] = this.shares(event).map((share) => share * this.raster.side - 0.5);
    let [nearest, least] = [null, (event.pointerType === "touch" ? 20 : 12) * this.density];
    for (let item = 0; item < this.level.count; item++) {
      const distance = Math.sqrt((this.xs[item] - x) ** 2 + (this.ys[item] - y) ** 2) - 0.5 * this.radii[item];
      if (distance < least) [nearest, least] = [item, distance];
    }
    return nearest;
  }
}

/** A layer's hyperbolic disk, in which the distance from the centre is the hyperbolic radius. */
class Disk extends View {
  /** The magnification, and the place of the disk's centre in shares of the view. */
  camera = WHOLE_DISK;

  constructor(element, layer) {
    super(element);
    this.layer = layer;
  }

  place(study, level, edges) {
    this.lay(level);
    const { raster, xs, ys, radii, camera } = this;
    const { radius, degree } = study.layers[this.layer];
    const [rim, smallest] = [0.48 * camera.scale * raster.side, this.dotRadius(level.count / camera.scale)];
    level.angles[this.layer].forEach((theta, item) => {
      const node = level.leaders[item];
      xs[item] = camera.x * raster.side + rim * radius[node] * Math.cos(theta);
      ys[item] = camera.y * raster.side - rim * radius[node] * Math.sin(theta);
      radii[item] = Math.min(smallest * (0.6 + 0.2 * Math.sqrt(degree[node])), 0.016 * raster.side);
    });
    this.element.classList.toggle("magnified", camera.scale > 1);
    this.drawRim(camera, 1.03 * rim);
    for (const [ends, colour, weight] of edges) {
      const opacity = weight * Math.min(0.5, (6 * Math.sqrt(camera.scale)) / Math.sqrt(ends.length / 2));
      raster.lines(xs, ys, ends, colour, opacity);
    }
  }

  drawRim({ x, y }, radius) {
    const { raster } = this;
    const step = Math.max(1 / radius, 1e-4);
    for (let theta = 0; theta < TAU; theta += step) {
      raster.dot(x * raster.side + radius * Math.cos(theta), y * raster.side + radius * Math.sin(theta), 0.6, palette.pale, 0.6);
    }
  }
}

/** The first layer's angle against the second's, in the original or in the null. */
class Torus extends View {
  constructor(element, isNull) {
    super(element);
    this.isNull = isNull;
  }

  place(level) {
    this.lay(level);
    const last = this.raster.side - 1;
    level.angles[0].forEach((theta, item) => {
      this.xs[item] = (last * theta) / TAU;
      this.ys[item] = last * (1 - level.angles[this.isNull ? 2 : 1][item] / TAU);
    });
    this.radii.fill(1.5 * this.dotRadius(level.count));
  }
}
