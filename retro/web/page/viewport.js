/** Where the picture goes on the page: 4:3, as large as fits, and enlarged further by a pinch. */

import { clamp, element } from "./helpers.js";

/** @typedef {{x: number, y: number}} Point A place in the browser's window, in CSS pixels. */

const MOST_ZOOM = 6;

export class Viewport {
  #stage;
  #canvas;
  #wholeNumbers = false;
  #tube = element("div", { class: "tube", hidden: "" });
  /** @type {HTMLCanvasElement | null} */
  #panel = null;
  #zoom = 1;
  /** The place of the picture that is in the middle of the stage, from 0 to 1. */
  #centre = { x: 0.5, y: 0.5 };

  /**
   * @param {HTMLElement} stage The room that the picture has.
   * @param {HTMLCanvasElement} canvas
   */
  constructor(stage, canvas) {
    this.#stage = stage;
    this.#canvas = canvas;
    stage.append(this.#tube);
    new ResizeObserver(() => this.layOut()).observe(stage);
    // A move to another monitor can change the size of a pixel and nothing else.
    addEventListener("resize", () => this.layOut());
  }

  /** @param {boolean} on Whether each line of the picture is a whole number of the device's pixels high. */
  set wholeNumbers(on) {
    this.#wholeNumbers = on;
    this.layOut();
  }

  /** @param {boolean} on Whether the picture has scan lines and darker edges. */
  set pictureTube(on) {
    this.#tube.hidden = !on;
    this.layOut();
  }

  /** @param {HTMLCanvasElement | null} panel What goes under the picture, and is not enlarged by a pinch. */
  set panel(panel) {
    if (panel === this.#panel) return;
    this.#panel?.remove();
    this.#panel = panel;
    if (panel) this.#stage.append(panel);
    this.layOut();
  }

  /** Sizes and places the canvas, with its edges on the device's pixels. */
  layOut() {
    const room = this.#room();
    const lines = this.#canvas.height;
    const ratio = devicePixelRatio;
    // Some browsers round to CSS pixels, so those are the grid wherever they are whole pixels of the device.
    const grid = Number.isInteger(ratio) ? 1 : 1 / ratio;
    const snap = (/** @type {number} */ at) => Math.round(at / grid) * grid;
    const thirds = Math.max(1, Math.floor(Math.min(room.width * 0.75, room.height) / grid / 3));
    let fitted = Math.round(thirds * 3 * grid * ratio);
    if (this.#wholeNumbers && fitted >= lines) fitted -= fitted % lines;
    const height = (fitted * this.#zoom) / ratio;
    const width = (height * 4) / 3;
    this.#centre = {
      x: keepInView(this.#centre.x, width, room.width),
      y: keepInView(this.#centre.y, height, room.height),
    };
    const left = snap(room.left + room.width / 2 - this.#centre.x * width) - room.left;
    const top = snap(room.top + room.height / 2 - this.#centre.y * height) - room.top;
    const box = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
    Object.assign(this.#canvas.style, box);
    Object.assign(this.#tube.style, box);
    this.#drawScanLines(height);
    if (this.#panel) {
      Object.assign(this.#panel.style, {
        left: `${snap((room.width - room.panelWidth) / 2)}px`,
        top: `${Math.min(top + height, room.height)}px`,
        width: `${room.panelWidth}px`,
      });
    }
    // Without smoothing, a picture that is reduced would lose whole lines.
    this.#canvas.classList.toggle("reduced", width * ratio < this.#canvas.width - 0.5);
  }

  /**
   * Enlarges the picture by a factor, and moves what was at one place to another.
   * @param {Point} from
   * @param {Point} to
   * @param {number} factor
   */
  pinch(from, to, factor) {
    const room = this.#room();
    const box = this.#canvas.getBoundingClientRect();
    const zoom = clamp(this.#zoom * factor, 1, MOST_ZOOM);
    const growth = zoom / this.#zoom;
    this.#zoom = zoom;
    this.#centre = {
      x: (from.x - box.left + (room.left + room.width / 2 - to.x) / growth) / box.width,
      y: (from.y - box.top + (room.top + room.height / 2 - to.y) / growth) / box.height,
    };
    this.layOut();
  }

  /**
   * Returns the machine's pixel that shows at a place, or the nearest if that is off the picture.
   * @param {Point} place
   */
  pixelAt({ x, y }) {
    const box = this.#canvas.getBoundingClientRect();
    const { width, height } = this.#canvas;
    // A pointer is at the corner of one of the device's pixels, and what shows there is decided by its middle.
    // A middle that lies on a seam shows the pixel before it.
    const middle = (/** @type {number} */ at) => (Math.floor(at * devicePixelRatio + 0.01) + 0.4999) / devicePixelRatio;
    return [
      clamp(Math.floor(((middle(x) - box.left) * width) / box.width), 0, width - 1),
      clamp(Math.floor(((middle(y) - box.top) * height) / box.height), 0, height - 1),
    ];
  }

  /** Returns the part of the stage that the panel leaves for the picture, and the panel's width. */
  #room() {
    const { left, top, width, height } = this.#stage.getBoundingClientRect();
    if (!this.#panel) return { left, top, width, height, panelWidth: 0 };
    const shape = this.#panel.height / this.#panel.width;
    const free = height - 2 * Number.parseFloat(getComputedStyle(this.#panel).paddingTop);
    const panelWidth = Math.floor(Math.min(width, free / (0.75 + shape)));
    return { left, top, width, height: free - panelWidth * shape, panelWidth };
  }

  /** @param {number} height The picture's, in CSS pixels. */
  #drawScanLines(height) {
    const rows = this.#canvas.height;
    // A VGA draws each row of a low mode twice.
    const pitch = height / (rows <= 240 ? 2 * rows : rows);
    // A line and its gap need two of the device's pixels, and just above that they would make bands.
    const spare = pitch * devicePixelRatio - 2;
    const strength = this.#tube.hidden ? 0 : Math.abs(spare) < 0.001 ? 1 : clamp(2 * spare, 0, 1);
    this.#stage.style.setProperty("--line-pitch", `${pitch}px`);
    this.#stage.style.setProperty("--line-strength", String(strength));
    this.#canvas.classList.toggle("brightened", strength > 0);
  }
}

/**
 * Returns the nearest centre, along one axis, that leaves no room unused while some of the picture is out of view.
 * @param {number} centre
 * @param {number} length
 * @param {number} room
 */
function keepInView(centre, length, room) {
  const margin = Math.min(0.5, room / length / 2);
  return clamp(centre, margin, 1 - margin);
}
