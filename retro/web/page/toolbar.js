/** The keyboard's lights, and the switches for sound, picture and pace, with their help. */

import { button, element } from "./helpers.js";

/** @import {Settings} from "./protocol.js" */

const LIGHTS = new Map([
  ["Num", 2],
  ["Caps", 4],
  ["Scroll", 1],
]);
/** The keys that only a machine with settings has. */
const MACHINE_HELP = [
  ["Alt+P", "pause"],
  ["Alt+F", "fast-forward"],
  ["Alt+C", "the picture-tube look"],
];
const HELP = [
  ["Alt+Enter", "full screen"],
  ["Alt+W", "whole-number scaling"],
  ["Alt+M", "mute"],
  ["Alt+S", "download a screenshot"],
  ["Alt+H", "this list, from which Tab reaches the buttons"],
  ["Ctrl+click", "right click"],
  ["Tap, drag", "the left button"],
  ["Long press", "the right button"],
  ["Two fingers", "zoom and pan"],
];
/** Outlines on a grid of 24 by 24. */
const ICONS = {
  sound: "M4 9v6h4l5 4V5L8 9zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  muted: "M4 9v6h4l5 4V5L8 9zM16.5 9.5l5 5M21.5 9.5l-5 5",
  pause: "M9 5v14M15 5v14",
  fast: "M4 6l8 6-8 6zM12 6l8 6-8 6z",
  grid: "M5 5h14v14H5zM12 5v14M5 12h14",
  corners: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  question: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.2.7-1.7 1.4-1.7 2.8M12 18.5v.1",
};

export class Toolbar {
  #lights = [...LIGHTS].map(([name, bit]) => ({ name, bit, light: element("span", { role: "img" }, name) }));
  #pause = tool("Pause", "Alt+P", ICONS.pause);
  #fast = tool("Fast-forward", "Alt+F", ICONS.fast);
  #mute = tool("Mute", "Alt+M", ICONS.sound);
  #wholeNumbers = tool("Whole-number scaling", "Alt+W", ICONS.grid);
  #fullScreen = tool("Full screen", "Alt+Enter", ICONS.corners);
  #helpButton = tool("Help", "Alt+H", ICONS.question);
  #help = element("dl", { class: "help", hidden: "" }, ...describe(HELP));
  element = element(
    "div",
    { class: "toolbar" },
    element("div", { class: "lights" }, ...this.#lights.map(({ light }) => light)),
    element("div", { class: "tools" }, this.#mute, this.#wholeNumbers, this.#fullScreen, this.#helpButton),
    this.#help,
  );
  /** What each key does with Alt. */
  shortcuts = new Map([
    ["m", () => this.#mute.click()],
    ["w", () => this.#wholeNumbers.click()],
    ["Enter", () => this.#fullScreen.click()],
    ["h", () => this.#helpButton.click()],
  ]);

  #speaker;
  #viewport;
  #sendShortcut;
  #machineHasSettings = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{download(): void}} monitor
   * @param {{muted: boolean}} speaker
   * @param {{wholeNumbers: boolean, pictureTube: boolean}} viewport
   * @param {(letter: string) => void} sendShortcut
   */
  constructor(canvas, monitor, speaker, viewport, sendShortcut) {
    this.#speaker = speaker;
    this.#viewport = viewport;
    this.#sendShortcut = sendShortcut;
    this.showLights(0);
    this.shortcuts.set("s", () => monitor.download());
    this.#makeSwitch(this.#mute, "m", "retro.muted", (on) => this.#setMuted(on));
    this.#makeSwitch(this.#wholeNumbers, "w", "retro.whole_numbers", (on) => this.#setWholeNumbers(on));
    this.#pause.addEventListener("click", () => sendShortcut("p"));
    this.#fast.addEventListener("click", () => sendShortcut("f"));

    // This is never the machine's to switch, since a browser allows it only in answer to the user's own press.
    this.#fullScreen.hidden = !document.fullscreenEnabled;
    this.#fullScreen.addEventListener("click", toggleFullScreen);
    document.addEventListener("fullscreenchange", () => {
      showPressed(this.#fullScreen, Boolean(document.fullscreenElement));
    });

    this.#showHelp(false);
    this.#helpButton.addEventListener("click", () => {
      this.#showHelp(Boolean(this.#help.hidden));
      (this.#help.hidden ? canvas : this.#helpButton).focus();
    });
    this.element.addEventListener("keyup", (event) => event.key === "Escape" && canvas.focus());
    canvas.addEventListener("focus", () => this.#showHelp(false));
    canvas.addEventListener("pointerdown", () => this.#showHelp(false));
  }

  /** @param {number} bits */
  showLights(bits) {
    for (const { name, bit, light } of this.#lights) {
      light.classList.toggle("on", Boolean(bits & bit));
      light.setAttribute("aria-label", `${name} Lock ${bits & bit ? "on" : "off"}`);
    }
  }

  /**
   * Applies a machine's settings. From then on the switches ask the machine, and decide nothing themselves.
   * @param {Settings} settings
   */
  showSettings(settings) {
    if (!this.#machineHasSettings) {
      this.#machineHasSettings = true;
      this.#mute.before(this.#pause, this.#fast);
      this.#help.prepend(...describe(MACHINE_HELP));
      for (const letter of "pfc") this.shortcuts.set(letter, () => this.#sendShortcut(letter));
    }
    this.#setMuted(settings.muted);
    this.#setWholeNumbers(settings.whole_numbers);
    this.#viewport.pictureTube = settings.picture_tube;
    showPressed(this.#pause, settings.paused);
    showPressed(this.#fast, settings.fast);
  }

  /**
   * Adds a button before the others.
   * @param {HTMLButtonElement} control
   */
  add(control) {
    this.#mute.parentElement?.prepend(control);
  }

  /** @param {boolean} on */
  #setMuted(on) {
    this.#speaker.muted = on;
    this.#mute.querySelector("path")?.setAttribute("d", on ? ICONS.muted : ICONS.sound);
    showPressed(this.#mute, on);
  }

  /** @param {boolean} on */
  #setWholeNumbers(on) {
    this.#viewport.wholeNumbers = on;
    showPressed(this.#wholeNumbers, on);
  }

  /**
   * Makes a button switch a setting. Unless the machine keeps it, it is remembered where the browser allows that.
   * @param {HTMLButtonElement} control
   * @param {string} letter
   * @param {string} name
   * @param {(on: boolean) => void} apply
   */
  #makeSwitch(control, letter, name, apply) {
    let on = false;
    withStorage((storage) => {
      on = storage.getItem(name) === "true";
    });
    apply(on);
    control.addEventListener("click", () => {
      if (this.#machineHasSettings) return this.#sendShortcut(letter);
      on = !on;
      apply(on);
      withStorage((storage) => storage.setItem(name, String(on)));
    });
  }

  /** @param {boolean} isShown */
  #showHelp(isShown) {
    this.#help.hidden = !isShown;
    this.#helpButton.setAttribute("aria-expanded", String(isShown));
  }
}

/**
 * @param {string} name
 * @param {string} keys
 * @param {string} outline
 */
function tool(name, keys, outline) {
  const [icon, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  icon.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", outline);
  icon.append(path);
  return button({ "aria-label": name, "aria-keyshortcuts": keys, title: `${name} (${keys})` }, icon);
}

/** @param {string[][]} rows Keys, and what they do. */
function describe(rows) {
  return rows.flatMap(([keys, meaning]) => [element("dt", {}, keys), element("dd", {}, meaning)]);
}

/**
 * @param {HTMLButtonElement} control
 * @param {boolean} on
 */
function showPressed(control, on) {
  control.setAttribute("aria-pressed", String(on));
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage is forbidden or full, so the setting lasts as long as the page.
  }
}

async function toggleFullScreen() {
  try {
    if (document.fullscreenElement) return await document.exitFullscreen();
    await document.documentElement.requestFullscreen();
    // The games need Esc. Where this is offered, it takes a long press of Esc to leave full screen.
    await /** @type {{keyboard?: {lock(keys: string[]): Promise<void>}}} */ (navigator).keyboard?.lock(["Escape"]);
  } catch {
    // The browser refused, and the page stays as it is.
  }
}
