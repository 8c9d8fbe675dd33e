/** Fingers on the picture: a tap clicks, a drag drags, a long press is the right button, and two fingers zoom and pan. */

import { LEFT, RIGHT } from "./protocol.js";

/** @import {Mouse} from "./mouse.js" */
/** @import {Point, Viewport} from "./viewport.js" */

const LONG_PRESS_MS = 500;
/** How far a finger may slip, in CSS pixels, and still tap. */
const SLIP = 10;

export class Gestures {
  #mouse;
  #viewport;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {"none" | "undecided" | "drag" | "long press" | "pinch"} */
  #gesture = "none";
  #start = { x: 0, y: 0 };
  #timer = 0;

  /**
   * @param {HTMLElement} stage
   * @param {Viewport} viewport
   * @param {Mouse} mouse
   */
  constructor(stage, viewport, mouse) {
    this.#mouse = mouse;
    this.#viewport = viewport;
    stage.addEventListener("pointerdown", (event) => this.#down(event));
    stage.addEventListener("pointermove", (event) => this.#move(event));
    stage.addEventListener("pointerup", (event) => this.#up(event));
    stage.addEventListener("pointercancel", () => this.releaseAll());
    // Or a tap would move the focus, and so close the device's keyboard.
    stage.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }

  releaseAll() {
    this.#fingers.clear();
    this.#end();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.pointerType !== "touch") return;
    this.#end();
    this.#start = { x: event.clientX, y: event.clientY };
    this.#fingers.set(event.pointerId, this.#start);
    if (this.#fingers.size > 1) {
      this.#gesture = "pinch";
    } else if (event.target instanceof HTMLCanvasElement) {
      this.#gesture = "undecided";
      this.#timer = setTimeout(() => {
        this.#gesture = "long press";
        this.#mouse.press(RIGHT, this.#start);
      }, LONG_PRESS_MS);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#fingers.has(event.pointerId)) return;
    const point = { x: event.clientX, y: event.clientY };
    const before = [...this.#fingers.values()];
    this.#fingers.set(event.pointerId, point);
    const hasSlipped = distance([this.#start, point]) > SLIP;
    if (this.#gesture === "pinch") {
      const after = [...this.#fingers.values()];
      this.#viewport.pinch(middle(before), middle(after), distance(after) / distance(before));
    } else if (this.#gesture === "undecided" && hasSlipped) {
      clearTimeout(this.#timer);
      this.#gesture = "drag";
      this.#mouse.press(LEFT, this.#start);
    } else if (this.#gesture === "drag" || (this.#gesture === "long press" && hasSlipped)) {
      this.#mouse.pointAt(point);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#fingers.delete(event.pointerId)) return;
    if (this.#gesture === "undecided") this.#mouse.press(LEFT, this.#start);
    if (this.#gesture === "drag") this.#mouse.pointAt({ x: event.clientX, y: event.clientY });
    if (this.#gesture !== "pinch" || this.#fingers.size < 2) this.#end();
  }

  #end() {
    clearTimeout(this.#timer);
    this.#gesture = "none";
    this.#mouse.releaseAll();
  }
}

/** @param {Point[]} points */
function middle([first, second]) {
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
}

/** @param {Point[]} points */
function distance([first, second]) {
  return Math.max(1, Math.hypot(first.x - second.x, first.y - second.y));
}
