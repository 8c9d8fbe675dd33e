/** The viewer's controls: a picture that the machine draws, and the mouse or finger on it. */

import { clamp, element } from "./helpers.js";
import { fromHex } from "./protocol.js";

/** @import {Message, PanelPicture} from "./protocol.js" */

export class Panel {
  canvas = element("canvas", { class: "panel", role: "img", "aria-label": "The replay's controls. H lists the keys." });
  #send;

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.#send = send;
    const { canvas } = this;
    canvas.addEventListener("pointerdown", (event) => {
      // The stage would take it for a touch of the game's picture.
      event.stopPropagation();
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.#tell("down", event);
    });
    canvas.addEventListener("pointermove", (event) => this.#tell("move", event));
    canvas.addEventListener("pointerup", (event) => this.#tell("up", event));
    canvas.addEventListener("pointercancel", (event) => this.#tell("up", event));
    canvas.addEventListener("pointerleave", (event) => this.#tell("leave", event));
    // The picture keeps the keys.
    canvas.addEventListener("mousedown", (event) => event.preventDefault());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {PanelPicture} picture */
  draw({ width, height, palette, pixels }) {
    const colours = fromHex(palette);
    const indexes = atob(pixels);
    const image = new ImageData(width, height);
    for (let at = 0; at < indexes.length; at++) {
      const colour = indexes.charCodeAt(at) * 3;
      for (let part = 0; part < 3; part++) image.data[at * 4 + part] = colours[colour + part];
      image.data[at * 4 + 3] = 255;
    }
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
  }

  /**
   * @param {"move" | "down" | "up" | "leave"} event
   * @param {PointerEvent} pointer
   */
  #tell(event, { clientX, clientY }) {
    const { width, height } = this.canvas;
    const box = this.canvas.getBoundingClientRect();
    if (!box.width) return;
    const scale = width / box.width;
    // The padding, which makes a larger target for a finger, counts as the control next to it.
    const y = clamp(Math.floor((clientY - box.top - box.height / 2) * scale + height / 2), 0, height - 4);
    this.#send({ panel: { x: Math.floor((clientX - box.left) * scale), y, event } });
  }
}
