/** Game pads as the machine's two sticks, in the order that they are first pressed. */

import { MOVE_STICK, TRAVEL } from "./protocol.js";

/** @import {Outbox} from "./outbox.js" */

const DEAD_ZONE = 0.25;
/** Steps from the centre to the edge. More would only record a thumb's tremor. */
const NOTCHES = 10;
/** The cross's buttons in the standard mapping. */
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];
const AT_REST = [0, 0, 0];

/**
 * Converts an axis of -1 to 1 to the stick's travel, in whole notches.
 * @param {number} value
 */
export function travel(value) {
  const notches = Math.round((Math.max(0, Math.abs(value) - DEAD_ZONE) / (1 - DEAD_ZONE)) * NOTCHES);
  return (Math.sign(value) * Math.min(NOTCHES, notches) * TRAVEL) / NOTCHES;
}

export class Pads {
  #outbox;
  /** @type {Set<number>} The pads that count. A device on which nothing was ever pressed may be a tilt sensor. */
  #pressed = new Set();
  /** @type {(number | undefined)[]} */
  #sticks = [undefined, undefined];
  /** @type {Map<number, string>} */
  #sent = new Map();
  #isPolling = false;

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.#outbox = outbox;
    addEventListener("gamepadconnected", () => this.#isPolling || this.#poll());
    this.#poll();
  }

  /** Centres both sticks, and lets go of their buttons. */
  releaseAll() {
    for (const stick of this.#sent.keys()) this.#report(stick, AT_REST);
  }

  /** Forgets what was sent, so that a new machine hears of each stick. */
  reset() {
    this.#sent.clear();
  }

  /** Reads the pads once a frame for as long as there are any, since they send no events. */
  #poll() {
    // Some browsers offer pads only over HTTPS.
    const pads = [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad !== null);
    this.#assignSticks(pads);
    this.#sticks.forEach((index, stick) => {
      const pad = pads.find((each) => each.index === index);
      if (pad || this.#sent.has(stick)) this.#report(stick, pad && document.hasFocus() ? stateOf(pad) : AT_REST);
    });
    this.#isPolling = pads.length > 0;
    if (this.#isPolling) requestAnimationFrame(() => this.#poll());
  }

  /** @param {Gamepad[]} pads */
  #assignSticks(pads) {
    for (const pad of pads) if (pad.buttons.some((button) => button.pressed)) this.#pressed.add(pad.index);
    this.#pressed = new Set([...this.#pressed].filter((index) => pads.some((pad) => pad.index === index)));
    this.#sticks = this.#sticks.map((index) => (index !== undefined && this.#pressed.has(index) ? index : undefined));
    for (const index of this.#pressed) {
      const free = this.#sticks.indexOf(undefined);
      if (free >= 0 && !this.#sticks.includes(index)) this.#sticks[free] = index;
    }
  }

  /**
   * @param {number} stick
   * @param {number[]} state
   */
  #report(stick, state) {
    if (this.#sent.get(stick) === String(state)) return;
    this.#sent.set(stick, String(state));
    this.#outbox.addMove([MOVE_STICK, stick, ...state]);
  }
}

/**
 * Returns a pad's x, y and buttons. Where the cross is pushed, it overrides the axis.
 * @param {Gamepad} pad
 */
function stateOf(pad) {
  const pressed = (/** @type {number} */ button) => Number(pad.buttons[button]?.pressed ?? false);
  const cross = pad.mapping === "standard" ? [pressed(RIGHT) - pressed(LEFT), pressed(DOWN) - pressed(UP)] : [0, 0];
  return [...cross.map((push, axis) => travel(push || (pad.axes[axis] ?? 0))), pressed(0) | (pressed(1) << 1)];
}
