/** The keyboard: scan codes by a key's position, characters by the user's layout. */

import { KEY_DOWN, KEY_UP } from "./protocol.js";
import { CODES, codeOfCharacter, UNLABELLED, US_CHARACTERS } from "./scan_codes.js";

/** @import {Outbox} from "./outbox.js" */

const OTHER_SCRIPT = /(?![\0-\u036f\u1e00-\u1eff])[\p{L}\p{M}\p{Nd}]/u;
const BROWSERS_KEYS = ["F5", "F6", "F11", "F12"];
/** With Ctrl, the games use these, and every other key is the browser's. */
const CTRL_KEYS = /^([syz]|Arrow.*|Home|End|Backspace|Delete|Enter)$/;
const MODIFIERS = ["Shift", "Control", "Alt"];
const ALT_GR_KEYS = ["AltLeft", "AltRight", "ControlLeft"];

export class Keyboard {
  #outbox;
  #shortcuts;
  /** @type {Map<string, number>} The machine's code for each of the user's keys that is down. */
  #held = new Map();
  /** A browser does not name the layout, so the last letter typed tells. */
  #isLatin = true;

  /**
   * @param {Outbox} outbox
   * @param {Map<string, () => void>} shortcuts What the page does itself for a key with Alt.
   */
  constructor(outbox, shortcuts) {
    this.#outbox = outbox;
    this.#shortcuts = shortcuts;
  }

  /**
   * Does what a key with Alt stands for on the page, and tells whether it is such a key.
   * @param {KeyboardEvent} event
   */
  takeShortcut(event) {
    if (!event.altKey || event.ctrlKey || event.metaKey) return false;
    // A Mac's left Option key is Alt. Its right one makes characters, as AltGr does.
    if (!this.#held.has("AltLeft") && isThirdLevel(event)) return false;
    const action = this.#shortcuts.get(event.key === "Enter" ? "Enter" : letterOn(event));
    if (!action) return false;
    event.preventDefault();
    if (!event.repeat) action();
    return true;
  }

  /** @param {KeyboardEvent} event */
  down(event) {
    if (event.metaKey || event.isComposing || ["Dead", "Process", "AltGraph"].includes(event.key)) return;
    const position = positionOf(event);
    let typed = this.#typedBy(event);
    const code = CODES.get(position) ?? (typed ? codeOfCharacter(typed) : 0);
    if (!code) return;
    if (typed && isThirdLevel(event)) {
      // The machine must not take such a character for an Alt key.
      this.#release(ALT_GR_KEYS);
    } else if (!MODIFIERS.includes(event.key)) {
      if (event.ctrlKey) typed = typed.toLowerCase();
      if (event.altKey || BROWSERS_KEYS.includes(event.key)) return;
      if (event.ctrlKey && !CTRL_KEYS.test(typed || event.key)) return;
    }
    event.preventDefault();
    // The machine makes its own repeats.
    if (event.repeat) return;
    this.#release([position]);
    this.#held.set(position, code);
    this.#outbox.add([KEY_DOWN, code, typed]);
    // A Mac reports Caps Lock as down for as long as its light is on.
    if (position === "CapsLock") this.#release([position]);
  }

  /** @param {KeyboardEvent} event */
  up(event) {
    const position = positionOf(event);
    // Or a lone Alt would open the browser's menu.
    if (this.#held.has(position)) event.preventDefault();
    // A Mac reports no release of other keys while Cmd is down.
    if (event.key === "Meta") this.releaseAll();
    else this.#release([position]);
  }

  /**
   * Types text that came without keys, as from a dead key or a keyboard on the screen.
   * @param {string} text
   */
  type(text) {
    this.#outbox.add(...[...text].flatMap((character) => tap(codeOfCharacter(character), character)));
  }

  /** @param {string} name A `KeyboardEvent.code`. */
  tap(name) {
    this.#outbox.add(...tap(CODES.get(name) ?? UNLABELLED, ""));
  }

  releaseAll() {
    this.#release([...this.#held.keys()]);
  }

  /** @param {string[]} positions */
  #release(positions) {
    for (const position of positions) {
      const code = this.#held.get(position);
      this.#held.delete(position);
      if (code) this.#outbox.add([KEY_UP, code]);
    }
  }

  /**
   * Returns a key's character, if any. Under a layout without Latin letters it is that of a US keyboard.
   * @param {KeyboardEvent} event
   */
  #typedBy(event) {
    const own = [...event.key].length === 1 ? event.key : "";
    const pair = US_CHARACTERS.get(CODES.get(event.code) ?? 0);
    if (!pair || isThirdLevel(event)) return own;
    if (OTHER_SCRIPT.test(event.key)) this.#isLatin = false;
    else if (/\p{L}/u.test(own)) this.#isLatin = true;
    // Hebrew's and Greek's layouts have signs on keys that the system still names by a Latin letter.
    const isSignOnLetter = /\P{L}/u.test(own) && letterOn(event) !== "";
    if (this.#isLatin && !isSignOnLetter) return own;
    const capsLock = /[a-z]/.test(pair[0]) && event.getModifierState("CapsLock");
    return pair[event.shiftKey === capsLock ? 0 : 1];
  }
}

/**
 * Returns the name of a key's position. A key with no character goes by its meaning, since users swap Caps Lock for Esc.
 * @param {KeyboardEvent} event
 */
function positionOf({ code, key }) {
  if (code.startsWith("Numpad")) return code;
  if (MODIFIERS.includes(key)) return key + (code.endsWith("Right") ? "Right" : "Left");
  return CODES.has(key) ? key : code || key;
}

/**
 * Returns the Latin letter by which the system names a key, whatever it typed, or nothing.
 * @param {KeyboardEvent} event
 */
function letterOn({ key, keyCode }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return keyCode >= 65 && keyCode <= 90 ? String.fromCharCode(keyCode).toLowerCase() : "";
}

/**
 * Tells whether AltGr or a Mac's Option key chose the character.
 * @param {KeyboardEvent} event
 */
function isThirdLevel(event) {
  if (event.getModifierState("AltGraph")) return true;
  const isOption = event.altKey && /^(Mac|iP)/.test(navigator.platform);
  return (isOption || (event.altKey && event.ctrlKey)) && /^[^a-z\d]$/iu.test(event.key);
}

/**
 * @param {number} code
 * @param {string} typed
 */
function tap(code, typed) {
  return [
    [KEY_DOWN, code, typed],
    [KEY_UP, code],
  ];
}
