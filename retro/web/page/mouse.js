/** The machine's mouse, and the user's mouse or touchpad working it. */

import { clamp } from "./helpers.js";
import { LEFT, MOUSE_BUTTON, POINT_AT, RIGHT, TURN_WHEEL } from "./protocol.js";

/** @import {Outbox} from "./outbox.js" */
/** @import {Point, Viewport} from "./viewport.js" */

const MOST_NOTCHES = 20;
/** A notch of the wheel by `WheelEvent.deltaMode`: in pixels, lines and pages. */
const NOTCH = [100, 3, 1];
/** Bits of `PointerEvent.buttons`, with the machine's button for each. */
const BUTTONS = new Map([
  [1, LEFT],
  [2, RIGHT],
]);

export class Mouse {
  /** @type {number[] | null} The pixel that the user points at, until he turns to the keys. */
  place = null;
  #outbox;
  #viewport;
  #onMove;
  /** @type {Set<number>} */
  #down = new Set();
  /** @type {Map<number, number>} The machine's button for each of the user's that is down. */
  #held = new Map();
  #wheel = [0, 0];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Viewport} viewport
   * @param {Outbox} outbox
   * @param {() => void} onMove
   */
  constructor(canvas, viewport, outbox, onMove) {
    this.#outbox = outbox;
    this.#viewport = viewport;
    this.#onMove = onMove;
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
      canvas.addEventListener(type, (event) => {
        if (event.pointerType === "touch") return;
        if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
        this.#follow(event);
      });
    }
    canvas.addEventListener("pointercancel", () => this.releaseAll());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
  }

  /** @param {Point} point */
  pointAt(point) {
    const pixel = this.#viewport.pixelAt(point);
    if (String(pixel) === String(this.place)) return;
    this.place = pixel;
    this.#outbox.addMove([POINT_AT, ...pixel]);
    this.#onMove();
  }

  /**
   * Presses a button. The place goes with it, since the program may have moved the cursor.
   * @param {number} button
   * @param {Point} point
   */
  press(button, point) {
    this.place = this.#viewport.pixelAt(point);
    this.#down.add(button);
    this.#outbox.add([POINT_AT, ...this.place], [MOUSE_BUTTON, button, true]);
    this.#onMove();
  }

  /** @param {number} button */
  release(button) {
    if (this.#down.delete(button)) this.#outbox.add([MOUSE_BUTTON, button, false]);
  }

  releaseAll() {
    this.#held.clear();
    for (const button of [...this.#down]) this.release(button);
  }

  /**
   * Follows a move or a button. A second button that goes down or up comes as a move.
   * @param {PointerEvent} event
   */
  #follow(event) {
    const point = { x: event.clientX, y: event.clientY };
    const changed = event.button === 0 ? 1 : event.button === 2 ? 2 : 0;
    if (event.buttons & changed) {
      const button = event.ctrlKey ? RIGHT : (BUTTONS.get(changed) ?? LEFT);
      this.#held.set(changed, button);
      this.press(button, point);
    }
    this.pointAt(point);
    for (const [bit, button] of this.#held) {
      if (event.buttons & bit) continue;
      this.#held.delete(bit);
      this.release(button);
    }
  }

  /**
   * Turns the wheel. The fractions of a notch that a touchpad sends add up.
   * @param {WheelEvent} event
   */
  #turnWheel(event) {
    // With Ctrl it is the browser's zoom.
    if (event.ctrlKey) return;
    event.preventDefault();
    const notch = NOTCH[event.deltaMode];
    const totals = [event.deltaX, event.deltaY].map((delta, axis) => {
      const notches = delta / notch;
      // Systems make one click of a wheel anything from 100 to 150 pixels.
      return this.#wheel[axis] + (Math.abs(notches) >= 1 ? Math.trunc(notches) : notches);
    });
    this.#wheel = totals.map((total) => total % 1);
    const [right, down] = totals.map((total) => clamp(Math.trunc(total), -MOST_NOTCHES, MOST_NOTCHES));
    if (right || down) this.#outbox.addMove([TURN_WHEEL, right, down]);
  }
}
