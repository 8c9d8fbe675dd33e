/** Holds the user's input on its way to the machine. */

import { MOVE_STICK, POINT_AT, TRAVEL } from "./protocol.js";

/** @import {Input, Message} from "./protocol.js" */

// The machine's end takes about 200 messages and inputs a second, and the page's `shown` counts among them.
const MOVE_INTERVAL_MS = 25;
const MOST_INPUTS = 40;
const REST_MS = 400;

/** Sends presses at once and moves at a steady pace, and drops a move that a later one makes needless. */
export class Outbox {
  /** How many messages with inputs have been sent to this machine. */
  sent = 0;
  /** @type {Input[]} */
  #waiting = [];
  #timer = 0;
  #send;

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * Tells whether the machine has yet to take some of the input.
   * @param {number} handled
   */
  isAheadOf(handled) {
    return this.sent > handled || this.#waiting.length > 0;
  }

  /** @param {Input[]} inputs */
  add(...inputs) {
    const isResting = this.#waiting.length >= MOST_INPUTS;
    this.#waiting.push(...inputs);
    if (inputs.length && !isResting) this.#flush();
  }

  /**
   * Adds input of which a device makes a stream: a move of the mouse, its wheel or a stick.
   * @param {Input} input
   */
  addMove(input) {
    const last = this.#waiting.at(-1);
    if (last && replaces(input, last)) this.#waiting.pop();
    this.#waiting.push(input);
    if (!this.#timer) this.#flush();
  }

  /** Drops what waits, and counts from 0 again. */
  reset() {
    this.#waiting = [];
    this.sent = 0;
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#waiting.length) return;
    const inputs = this.#waiting.splice(0, MOST_INPUTS);
    this.sent += 1;
    this.#send({ inputs });
    this.#timer = setTimeout(() => this.#flush(), this.#waiting.length ? REST_MS : MOVE_INTERVAL_MS);
  }
}

/**
 * @param {Input} input
 * @param {Input} last
 */
function replaces(input, last) {
  if (input[0] !== last[0]) return false;
  if (input[0] !== MOVE_STICK) return input[0] === POINT_AT;
  const [, stick, x, y, buttons] = input.map(Number);
  const sameDirection = direction(x) === direction(Number(last[2])) && direction(y) === direction(Number(last[3]));
  return stick === last[1] && buttons === last[4] && sameDirection;
}

/**
 * Returns an axis as -1, 0 or 1, as a digital stick would give it.
 * @param {number} axis
 */
function direction(axis) {
  return Math.abs(axis) >= TRAVEL / 2 ? Math.sign(axis) : 0;
}
