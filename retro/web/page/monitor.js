/** The monitor: a picture of colour indexes, its palette and the mouse cursor, on a canvas of the same size. */

import { element } from "./helpers.js";
import { fromHex } from "./protocol.js";

/** @import {Header} from "./protocol.js" */

export class Monitor {
  #canvas;
  #context;
  #indexes = new Uint8Array(0);
  /** The picture in colour, without the cursor. */
  #image = new ImageData(1, 1);
  #paletteBytes = new Uint8Array(256 * 4).fill(255);
  #palette = new Uint32Array(this.#paletteBytes.buffer);
  #cursor = { width: 0, height: 0, hot: [0, 0], keep: new Uint8Array(0), flip: new Uint8Array(0) };
  /** @type {number[] | null} The rectangle that the cursor covers. */
  #covered = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#resize(640, 480);
  }

  /**
   * Shows an update. Call `drawCursor` after it.
   * @param {Header} header
   * @param {Uint8Array} pixels
   */
  apply({ size, palette, rect, cursor }, pixels) {
    if (size) this.#resize(size[0], size[1]);
    if (palette) this.#setPalette(fromHex(palette));
    if (cursor) this.#cursor = { ...cursor, keep: fromHex(cursor.keep), flip: fromHex(cursor.flip) };
    if (rect) this.#change(rect, pixels);
    if (size || palette) this.#paint([0, 0, this.#image.width, this.#image.height]);
    else if (rect) this.#paint(rect);
  }

  /** @param {number[]} place The cursor's hot spot, or nothing to hide it. */
  drawCursor(place) {
    if (this.#covered) this.#show(this.#covered);
    this.#covered = null;
    const { width, height, hot, keep, flip } = this.#cursor;
    if (!place.length || !width || !height) return;
    const left = place[0] - hot[0];
    const top = place[1] - hot[1];
    const patch = new ImageData(width, height);
    const colours = new Uint32Array(patch.data.buffer);
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        // What lies past the picture's edge comes out wrong here, and the canvas clips it.
        const under = this.#indexes[(top + y) * this.#image.width + left + x] ?? 0;
        colours[at] = this.#palette[(under * keep[at]) ^ flip[at]];
      }
    }
    this.#context.putImageData(patch, left, top);
    this.#covered = [left, top, width, height];
  }

  /** Downloads the picture as a PNG, at the mode's own size and without the cursor. */
  download() {
    const copy = element("canvas", { width: String(this.#image.width), height: String(this.#image.height) });
    copy.getContext("2d")?.putImageData(this.#image, 0, 0);
    element("a", { href: copy.toDataURL("image/png"), download: "screenshot.png" }).click();
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #resize(width, height) {
    this.#canvas.width = width;
    this.#canvas.height = height;
    this.#indexes = new Uint8Array(width * height);
    this.#image = new ImageData(width, height);
    this.#covered = null;
  }

  /** @param {Uint8Array} levels */
  #setPalette(levels) {
    for (let index = 0; index * 3 < levels.length; index++) {
      this.#paletteBytes.set(levels.subarray(index * 3, index * 3 + 3), index * 4);
    }
  }

  /**
   * @param {number[]} rect
   * @param {Uint8Array} pixels
   */
  #change([left, top, width, height], pixels) {
    const indexes = this.#indexes;
    for (let y = 0; y < height; y++) {
      const start = (top + y) * this.#image.width + left;
      for (let x = 0; x < width; x++) indexes[start + x] ^= pixels[y * width + x];
    }
  }

  /** @param {number[]} rect */
  #paint(rect) {
    const [left, top, width, height] = rect;
    const colours = new Uint32Array(this.#image.data.buffer);
    for (let y = top; y < top + height; y++) {
      const start = y * this.#image.width + left;
      for (let at = start; at < start + width; at++) colours[at] = this.#palette[this.#indexes[at]];
    }
    this.#show(rect);
  }

  /** @param {number[]} rect */
  #show([left, top, width, height]) {
    this.#context.putImageData(this.#image, 0, 0, left, top, width, height);
  }
}
