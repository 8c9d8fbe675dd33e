/** The monitor, keyboard, mouse, sticks and speaker of a machine that runs elsewhere. It knows no game and no server. */

import { Gestures } from "./gestures.js";
import { element } from "./helpers.js";
import { Keyboard } from "./keyboard.js";
import { Monitor } from "./monitor.js";
import { Mouse } from "./mouse.js";
import { Outbox } from "./outbox.js";
import { Pads } from "./pads.js";
import { Panel } from "./panel.js";
import { decodeUpdate } from "./protocol.js";
import { Speaker } from "./speaker.js";
import { Toolbar } from "./toolbar.js";
import { TouchControls } from "./touch_controls.js";
import { Viewport } from "./viewport.js";

/** @import {Message} from "./protocol.js" */

export class Page {
  #canvas = element("canvas", {
    tabindex: "0",
    role: "application",
    "aria-label": "The game's screen. It takes every key; Alt+H leaves it.",
  });
  #stage = element("div", { class: "stage" }, this.#canvas);
  #text = element("div", { class: "unseen", "aria-live": "polite" });
  #monitor = new Monitor(this.#canvas);
  #viewport = new Viewport(this.#stage, this.#canvas);
  #speaker = new Speaker();
  #note = element("p", { role: "status" });
  #noteLine = element("div", { class: "note" }, this.#note);
  #panel = new Panel((message) => this.#send(message));
  #toolbar = new Toolbar(this.#canvas, this.#monitor, this.#speaker, this.#viewport, (shortcut) =>
    this.#send({ shortcut }),
  );
  #send;
  #outbox;
  #keyboard;
  #mouse;
  #gestures;
  #pads;
  #touchControls;
  /** What is known of the machine since the last `reset`. */
  #machine = newMachine();

  /**
   * Builds the devices in an element, which page.css lays out.
   * @param {HTMLElement} parent
   * @param {(message: Message) => void} send
   */
  constructor(parent, send) {
    this.#send = send;
    this.#outbox = new Outbox(send);
    this.#keyboard = new Keyboard(this.#outbox, this.#toolbar.shortcuts);
    this.#mouse = new Mouse(this.#canvas, this.#viewport, this.#outbox, () => this.#drawCursor());
    this.#gestures = new Gestures(this.#stage, this.#viewport, this.#mouse);
    this.#pads = new Pads(this.#outbox);
    this.#touchControls = new TouchControls(this.#outbox, this.#keyboard);
    parent.classList.add("page");
    parent.append(this.#stage, this.#touchControls.element, this.#toolbar.element, this.#text);
    this.#listen(parent);
    this.#viewport.layOut();
    this.focus();
  }

  /** Gives the picture the keys. */
  focus() {
    this.#canvas.focus({ preventScroll: true });
  }

  /**
   * Adds a button to the toolbar.
   * @param {HTMLButtonElement} control
   */
  addTool(control) {
    this.#toolbar.add(control);
  }

  /**
   * Shows and plays an update, after those that came before it.
   * @param {ArrayBuffer} update
   * @returns {Promise<void>} Rejected if this update or an earlier one is damaged, until `reset`.
   */
  update(update) {
    const machine = this.#machine;
    machine.applied = machine.applied.then(async () => {
      const decoded = await decodeUpdate(update);
      if (machine === this.#machine) this.#apply(decoded);
    });
    return machine.applied;
  }

  /** Forgets the machine, for one that starts afresh or is out of reach. The picture stays. */
  reset() {
    this.#releaseAll();
    this.#outbox.reset();
    this.#pads.reset();
    this.#speaker.reset();
    this.#mouse.place = null;
    this.#machine = newMachine();
    this.#drawCursor();
  }

  /** @param {Awaited<ReturnType<typeof decodeUpdate>>} update */
  #apply({ header, pixels, levels }) {
    const machine = this.#machine;
    machine.pointer = header.pointer ?? machine.pointer;
    machine.handled = header.handled ?? machine.handled;
    this.#monitor.apply(header, pixels);
    this.#drawCursor();
    if (header.size) this.#viewport.layOut();
    if (header.lights !== undefined) this.#toolbar.showLights(header.lights);
    if (header.tones) this.#speaker.playTones(header.tones);
    if (header.sample) this.#speaker.playSample(header.sample, levels);
    if (header.text) this.#showText(header.text);
    if (header.keys) this.#touchControls.showKeys(header.keys);
    if (header.stick !== undefined) this.#touchControls.showStick(header.stick);
    if (header.settings) this.#toolbar.showSettings(header.settings);
    if (header.note !== undefined) this.#showNote(header.note);
    if (header.title) document.title = header.title;
    if (header.panel) this.#panel.draw(header.panel);
    if (header.panel !== undefined) this.#viewport.panel = header.panel ? this.#panel.canvas : null;
    machine.shown += 1;
    this.#send({ shown: machine.shown });
  }

  /** @param {string} text */
  #showNote(text) {
    // Only a machine that has notes gives up room for them.
    if (!this.#noteLine.isConnected) this.#stage.after(this.#noteLine);
    this.#note.textContent = text;
  }

  /** Draws the cursor at the user's own mouse until the machine has caught up, so that it never lags. */
  #drawCursor() {
    const { pointer, handled } = this.#machine;
    const isShown = pointer.length > 0;
    const own = isShown && this.#outbox.isAheadOf(handled) ? this.#mouse.place : null;
    this.#monitor.drawCursor(own ?? pointer);
    this.#canvas.classList.toggle("has-cursor", isShown);
  }

  /**
   * Shows a line for each string. Lines that stay are left alone, so that a screen reader says only what is new.
   * @param {string[]} strings
   */
  #showText(strings) {
    const old = [...this.#text.children];
    let next = 0;
    for (const string of strings) {
      const found = old.findIndex((line, index) => index >= next && line.textContent === `${string}\n`);
      if (found < 0) {
        this.#text.insertBefore(element("div", {}, `${string}\n`), old[next] ?? null);
      } else {
        for (const line of old.slice(next, found)) line.remove();
        next = found + 1;
      }
    }
    for (const line of old.slice(next)) line.remove();
  }

  /** @param {HTMLElement} parent */
  #listen(parent) {
    /** @type {(EventTarget | null)[]} Keys on any other element, such as a button, are that element's. */
    const keyTargets = [this.#canvas, this.#touchControls.field, document.body];
    addEventListener("keydown", (event) => {
      if (this.#keyboard.takeShortcut(event) || !keyTargets.includes(event.target)) return;
      if (event.target === document.body) this.focus();
      this.#mouse.place = null;
      this.#keyboard.down(event);
    });
    addEventListener("keyup", (event) => this.#keyboard.up(event));
    // This comes only for a key that `down` left alone, such as the one that completes a dead key.
    this.#canvas.addEventListener("keypress", (event) => {
      const isPlain = !(event.ctrlKey || event.altKey || event.metaKey);
      if (isPlain && event.charCode >= 32) this.#keyboard.type(String.fromCodePoint(event.charCode));
    });
    addEventListener("blur", () => this.#releaseAll());
    document.addEventListener("visibilitychange", () => this.#releaseAll());
    for (const type of ["keydown", "mousedown", "pointerup", "touchend"]) {
      addEventListener(type, () => this.#speaker.start(), { capture: true });
    }
    // A laptop with a touch screen gets the touch controls once it is touched, and after the gesture, which they would shift.
    parent.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
    parent.addEventListener("touchend", (event) => event.touches.length || parent.classList.add("touched"));
  }

  #releaseAll() {
    for (const device of [this.#keyboard, this.#gestures, this.#mouse, this.#pads, this.#touchControls]) {
      device.releaseAll();
    }
  }
}

function newMachine() {
  return { shown: 0, handled: 0, pointer: /** @type {number[]} */ ([]), applied: Promise.resolve() };
}
