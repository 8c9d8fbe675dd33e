/** What passes between the page and the machine: inputs one way, updates the other. */

/**
 * @typedef {(number | string | boolean | null)[]} Input A tag and its fields, as in retro/machine/inputs.py.
 * @typedef {{x: number, y: number, event: "move" | "down" | "up" | "leave"}} PanelPointer In the panel's pixels.
 * @typedef {{inputs?: Input[], shown?: number, shortcut?: string, panel?: PanelPointer, open?: string}} Message
 * @typedef {{whole_numbers: boolean, muted: boolean, picture_tube: boolean, paused: boolean, fast: boolean}} Settings
 * @typedef {{width: number, height: number, palette: string, pixels: string}} PanelPicture Pixels are in base64.
 * @typedef {{width: number, height: number, hot: number[], keep: string, flip: string}} CursorShape
 * @typedef {{label: string, code: number, typed: string | null}} TouchKey
 * @typedef {{id: number | string, rate: number, length: number}} Sample
 */

/**
 * @typedef {object} Header What has changed since the update before.
 * @property {number[]} [size] Width and height of a new picture, all of colour index 0.
 * @property {string} [palette] Hexadecimal, 3 bytes a colour.
 * @property {number[]} [rect] Left, top, width and height of the pixels that the body starts with.
 * @property {CursorShape} [cursor]
 * @property {number[]} [pointer] The cursor's hot spot, or nothing while it is hidden.
 * @property {number} [handled] How many messages with inputs the machine has taken.
 * @property {number} [lights] 1 for Scroll Lock, 2 for Num Lock, 4 for Caps Lock.
 * @property {number[][]} [tones] For each, milliseconds after the one before, and hertz or 0.
 * @property {Sample} [sample] Its levels follow the pixels, unless its length is -1: they were sent before.
 * @property {string[]} [text]
 * @property {TouchKey[]} [keys]
 * @property {boolean} [stick]
 * @property {Settings} [settings] A machine that sends these switches them itself, when it is sent a `shortcut`.
 * @property {string} [note] The words of the status line.
 * @property {string} [title]
 * @property {PanelPicture | false} [panel] The viewer's controls, while a recording is shown.
 */

export const KEY_DOWN = 1;
export const KEY_UP = 2;
export const POINT_AT = 3;
export const MOUSE_BUTTON = 4;
export const TURN_WHEEL = 5;
export const MOVE_STICK = 6;

export const LEFT = 0;
export const RIGHT = 1;

/** A stick's position at the edge. */
export const TRAVEL = 100;

/**
 * Splits an update into its header, its rectangle's pixels and its sample's levels.
 * @param {ArrayBuffer} update
 * @returns {Promise<{header: Header, pixels: Uint8Array, levels: DataView}>}
 */
export async function decodeUpdate(update) {
  const length = new DataView(update).getUint32(0, true);
  /** @type {Header} */
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(update, 4, length)));
  const packed = new Uint8Array(update, 4 + length);
  const body = packed.length ? await inflate(packed) : new ArrayBuffer(0);
  const area = header.rect ? header.rect[2] * header.rect[3] : 0;
  return { header, pixels: new Uint8Array(body, 0, area), levels: new DataView(body, area) };
}

/** @param {Uint8Array<ArrayBuffer>} packed */
function inflate(packed) {
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  // A fault in the data is reported on the reading side too.
  Promise.all([writer.write(packed), writer.close()]).catch(() => {});
  return new Response(stream.readable).arrayBuffer();
}

/** @param {string} text */
export function fromHex(text) {
  return Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}
