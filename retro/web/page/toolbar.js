/** The keyboard's lights, and the page's own switches: sound, whole-number scaling, full screen and help. */

import { button, element } from "./helpers.js";

const LIGHTS = new Map([
  ["Num", 2],
  ["Caps", 4],
  ["Scroll", 1],
]);
const HELP = [
  ["Alt+Enter", "full screen"],
  ["Alt+W", "whole-number scaling"],
  ["Alt+M", "mute"],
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
  grid: "M5 5h14v14H5zM12 5v14M5 12h14",
  corners: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  question: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.2.7-1.7 1.4-1.7 2.8M12 18.5v.1",
};

export class Toolbar {
  #lights = [...LIGHTS].map(([name, bit]) => ({ name, bit, light: element("span", { role: "img" }, name) }));
  #mute = tool("Mute", "Alt+M", ICONS.sound);
  #wholeNumbers = tool("Whole-number scaling", "Alt+W", ICONS.grid);
  #fullScreen = tool("Full screen", "Alt+Enter", ICONS.corners);
  #helpButton = tool("Help", "Alt+H", ICONS.question);
  #help = element(
    "dl",
    { class: "help", hidden: "" },
    ...HELP.flatMap(([keys, meaning]) => [element("dt", {}, keys), element("dd", {}, meaning)]),
  );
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

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{muted: boolean}} speaker
   * @param {{wholeNumbers: boolean}} viewport
   */
  constructor(canvas, speaker, viewport) {
    this.showLights(0);
    makeSwitch(this.#mute, "retro.muted", (on) => {
      speaker.muted = on;
      this.#mute.querySelector("path")?.setAttribute("d", on ? ICONS.muted : ICONS.sound);
    });
    makeSwitch(this.#wholeNumbers, "retro.whole_numbers", (on) => {
      viewport.wholeNumbers = on;
    });

    this.#fullScreen.hidden = !document.fullscreenEnabled;
    this.#fullScreen.addEventListener("click", toggleFullScreen);
    document.addEventListener("fullscreenchange", () => {
      this.#fullScreen.setAttribute("aria-pressed", String(Boolean(document.fullscreenElement)));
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

/**
 * Makes a button switch a setting on and off, which is remembered where the browser allows that.
 * @param {HTMLButtonElement} control
 * @param {string} name
 * @param {(on: boolean) => void} apply
 */
function makeSwitch(control, name, apply) {
  let on = false;
  const show = () => {
    control.setAttribute("aria-pressed", String(on));
    apply(on);
  };
  withStorage((storage) => {
    on = storage.getItem(name) === "true";
  });
  show();
  control.addEventListener("click", () => {
    on = !on;
    show();
    withStorage((storage) => storage.setItem(name, String(on)));
  });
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
