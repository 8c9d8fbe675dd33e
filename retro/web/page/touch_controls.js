/** What a touch screen lacks: the keys that a game needs, a stick with fire, and the device's own keyboard. */

import { button, clamp, element } from "./helpers.js";
import { travel } from "./pads.js";
import { KEY_DOWN, KEY_UP, MOVE_STICK } from "./protocol.js";

/** @import {Keyboard} from "./keyboard.js" */
/** @import {Outbox} from "./outbox.js" */
/** @import {TouchKey} from "./protocol.js" */

/** What the field holds at first, since a keyboard on the screen reports no Backspace in an empty one. */
const FILLER = " ".repeat(80);
/** The share of the stick's radius at which it is pushed all the way. */
const REACH = 0.7;

export class TouchControls {
  /** The unseen field that brings up the device's keyboard. */
  field = element("input", {
    class: "unseen",
    tabindex: "-1",
    "aria-label": "Type to the game",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
  #keys = element("div", { class: "keys" });
  #knob = element("div", { class: "knob" });
  #stick = element("div", { class: "stick", role: "img", "aria-label": "Stick" }, this.#knob);
  #fire = button({ class: "fire" }, "Fire");
  #stickAndFire = element("div", { class: "stick-and-fire", hidden: "" }, this.#stick, this.#fire);
  element = element("div", { class: "touch-controls" }, this.#keys, this.#stickAndFire, this.field);
  #keyboardButton = button({}, "Keyboard");
  #outbox;
  #stickState = { x: 0, y: 0, buttons: 0 };
  #fieldText = FILLER;
  /** @type {Set<() => void>} For each control that is held, what lets go of it. */
  #releases = new Set();

  /**
   * @param {Outbox} outbox
   * @param {Keyboard} keyboard
   */
  constructor(outbox, keyboard) {
    this.#outbox = outbox;
    this.showKeys([]);
    this.#keyboardButton.addEventListener("click", () => this.#toggleKeyboard());
    this.field.addEventListener("input", () => this.#typeChange(keyboard));
    this.#onHold(this.#fire, (isDown) => this.#moveStick({ buttons: Number(isDown) }));
    this.#onHold(this.#stick, (isDown) => isDown || this.#push(0, 0));
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
      this.#stick.addEventListener(type, (event) => {
        if (!this.#stick.classList.contains("held")) return;
        const { left, top, width } = this.#stick.getBoundingClientRect();
        const radius = width / 2;
        this.#push((event.clientX - left - radius) / radius / REACH, (event.clientY - top - radius) / radius / REACH);
      });
    }
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {TouchKey[]} keys */
  showKeys(keys) {
    this.releaseAll();
    const buttons = keys.map(({ label, code, typed }) => {
      const made = button({}, label);
      this.#onHold(made, (isDown) => this.#outbox.add(isDown ? [KEY_DOWN, code, typed ?? null] : [KEY_UP, code]));
      return made;
    });
    this.#keys.replaceChildren(...buttons, this.#keyboardButton);
  }

  /** @param {boolean} isShown */
  showStick(isShown) {
    this.#stickAndFire.hidden = !isShown;
  }

  releaseAll() {
    for (const release of [...this.#releases]) release();
  }

  /**
   * Reports when a control goes down and up.
   * @param {HTMLElement} control
   * @param {(isDown: boolean) => unknown} report
   */
  #onHold(control, report) {
    const release = () => {
      if (!this.#releases.delete(release)) return;
      control.classList.remove("held");
      report(false);
    };
    const press = () => {
      if (this.#releases.has(release)) return;
      this.#releases.add(release);
      control.classList.add("held");
      report(true);
    };
    control.addEventListener("pointerdown", (event) => {
      control.setPointerCapture(event.pointerId);
      press();
    });
    control.addEventListener("pointerup", release);
    control.addEventListener("pointercancel", release);
    control.addEventListener("click", (event) => {
      // A keyboard or a screen reader clicks with no pointer.
      if (event.detail) return;
      press();
      release();
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #push(x, y) {
    const length = Math.max(1, Math.hypot(x, y));
    this.#knob.style.transform = `translate(${(x / length) * 60}%, ${(y / length) * 60}%)`;
    this.#moveStick({ x: travel(clamp(x, -1, 1)), y: travel(clamp(y, -1, 1)) });
  }

  /** @param {{x?: number, y?: number, buttons?: number}} change */
  #moveStick(change) {
    const state = { ...this.#stickState, ...change };
    if (JSON.stringify(state) === JSON.stringify(this.#stickState)) return;
    this.#stickState = state;
    this.#outbox.addMove([MOVE_STICK, 0, state.x, state.y, state.buttons]);
  }

  #toggleKeyboard() {
    if (document.activeElement === this.field) {
      this.field.blur();
      return;
    }
    this.field.value = this.#fieldText = FILLER;
    this.field.focus({ preventScroll: true });
    this.field.setSelectionRange(FILLER.length, FILLER.length);
  }

  /**
   * Types the change in the field's text. Such keyboards report no keys, and rewrite a word as it grows.
   * @param {Keyboard} keyboard
   */
  #typeChange(keyboard) {
    const before = [...this.#fieldText];
    const after = [...this.field.value];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    for (let count = same; count < before.length; count++) keyboard.tap("Backspace");
    keyboard.type(after.slice(same).join(""));
    this.#fieldText = this.field.value;
  }
}
