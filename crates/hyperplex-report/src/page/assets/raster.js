// Dots and lines drawn straight into pixels. For 10^5 marks this is many times faster than the canvas's own paths.

class Raster {
  constructor(side) {
    this.side = side;
    this.image = new ImageData(side, side);
    this.pixels = this.image.data;
    this.coverage = new Float32Array(side * side);
  }

  /** Covers everything with the colour 0xRRGGBB. */
  fill(colour) {
    const opaque = Uint8Array.of(colour >> 16, colour >> 8, colour, 255);
    new Uint32Array(this.pixels.buffer).fill(new Uint32Array(opaque.buffer)[0]);
  }

  /** Mixes the colour 0xRRGGBB into a pixel. */
  blend(pixel, colour, opacity) {
    const pixels = this.pixels;
    const at = 4 * pixel;
    pixels[at] += ((colour >> 16) - pixels[at]) * opacity;
    pixels[at + 1] += (((colour >> 8) & 255) - pixels[at + 1]) * opacity;
    pixels[at + 2] += ((colour & 255) - pixels[at + 2]) * opacity;
  }

  dot(x, y, radius, colour, opacity) {
    const reach = radius + 0.5;
    const last = this.side - 1;
    const [left, right] = [Math.max(0, Math.ceil(x - reach)), Math.min(last, Math.floor(x + reach))];
    for (let row = Math.max(0, Math.ceil(y - reach)); row <= Math.min(last, y + reach); row++) {
      for (let column = left; column <= right; column++) {
        const inside = reach - Math.sqrt((column - x) * (column - x) + (row - y) * (row - y));
        if (inside > 0) this.blend(row * this.side + column, colour, Math.min(1, inside) * opacity);
      }
    }
  }

  /** Draws lines between the points whose numbers stand in pairs in `ends`. Where they cross they darken. */
  lines(xs, ys, ends, colour, opacity) {
    if (ends.length === 0) return;
    const coverage = this.coverage.fill(0);
    for (let at = 0; at < ends.length; at += 2) {
      const a = ends[at];
      const b = ends[at + 1];
      if (Math.abs(xs[b] - xs[a]) >= Math.abs(ys[b] - ys[a])) this.cover(xs[a], ys[a], xs[b], ys[b], 1, this.side);
      else this.cover(ys[a], xs[a], ys[b], xs[b], this.side, 1);
    }
    for (let pixel = 0; pixel < coverage.length; pixel++) {
      const depth = coverage[pixel] * opacity;
      if (depth > 0) this.blend(pixel, colour, (0.8 * depth) / (0.8 + depth));
    }
  }

  /** Adds a line that runs mostly along u, shared at each step between the two nearest pixels (Wu, 1991). */
  cover(u0, v0, u1, v1, uStride, vStride) {
    const { coverage, side } = this;
    const slope = (v1 - v0) / (u1 - u0);
    const weight = Math.sqrt(1 + slope * slope);
    const end = Math.min(side - 1, Math.max(u0, u1));
    for (let u = Math.max(0, Math.ceil(Math.min(u0, u1))); u <= end; u++) {
      const v = v0 + slope * (u - u0);
      if (!(v >= 0 && v < side - 1)) continue;
      const below = v | 0;
      const pixel = u * uStride + below * vStride;
      coverage[pixel] += weight * (1 - v + below);
      coverage[pixel + vStride] += weight * (v - below);
    }
  }
}
