/** A seat at a table: connects the page to the server, and shows who is there and who is to move. */

import { element } from "./helpers.js";
import { Page } from "./page.js";

/**
 * @typedef {{name: string, side: string, player: string, present: boolean, to_move: boolean, you: boolean}} Seat
 * @typedef {object} Table
 * @property {string} title
 * @property {string} name
 * @property {string} status
 * @property {boolean} your_turn
 * @property {boolean} finished
 * @property {number} onlookers
 * @property {Seat[]} seats
 */

const FIRST_FINAL_CODE = 4000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

const key = location.hash.slice(1);

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Shows a message over the picture, or with "" takes it away.
 * @param {string} text
 */
function showNotice(text, offersReturn = false) {
  part("notice").hidden = !text;
  part("notice-text").textContent = text;
  part("come-back").hidden = !offersReturn;
}

/** @param {Table} table */
function showTable(table) {
  const names = [...new Set([table.name, table.title])].filter(Boolean);
  document.title = [...(table.your_turn ? ["Your turn"] : []), ...names].join(" · ");
  part("name").textContent = names[0];
  part("game").textContent = names[1] ?? "";
  if (part("status").textContent !== table.status) part("status").textContent = table.status;
  part("status").classList.toggle("your-turn", table.your_turn);
  part("seats").replaceChildren(...table.seats.map(describeSeat));
  part("onlookers").textContent = table.onlookers ? `${table.onlookers} watching` : "";
  part("recording").hidden = !table.finished;
}

/** @param {Seat} seat */
function describeSeat(seat) {
  const isComputer = seat.player !== "human";
  const person = seat.you ? "you" : seat.present ? "here" : "away";
  const player = isComputer ? seat.player.replace(":", ", ") : person;
  const remarks = [seat.side, player, seat.to_move && "to move"].filter(Boolean);
  const item = element("li", {}, element("bdi", {}, seat.name), " ", element("small", {}, remarks.join(" · ")));
  item.classList.toggle("present", seat.present || isComputer);
  item.classList.toggle("to-move", seat.to_move);
  return item;
}

/** Saves the finished game. A plain link would not do, since the key must stay out of addresses. */
async function downloadRecording() {
  const problem = part("recording-problem");
  problem.textContent = "";
  try {
    const response = await fetch("recording", { headers: { Authorization: `Bearer ${key}` } });
    if (!response.ok) {
      problem.textContent = await response.text();
      return;
    }
    const name = response.headers.get("Content-Disposition")?.match(/filename="([^"]+)"/)?.[1] ?? "game.rec";
    element("a", { href: URL.createObjectURL(await response.blob()), download: name }).click();
  } catch {
    problem.textContent = "The server cannot be reached. Try again later.";
  }
}

/** The socket to the table, which connects again by itself unless the server has sent it away. */
class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  #page = new Page(part("page"), (message) => {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  });

  open() {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => {
      // The key must be the first message, and a reset may let go of keys.
      this.#socket = null;
      this.#page.reset();
      this.#socket = socket;
      socket.send(JSON.stringify({ key }));
    });
    socket.addEventListener("message", ({ data }) => {
      if (typeof data === "string") showTable(JSON.parse(data));
      else this.#show(data, socket);
    });
    socket.addEventListener("close", (event) => this.#closed(event));
  }

  comeBack() {
    showNotice("Connecting…");
    this.#page.focus();
    this.open();
  }

  /**
   * @param {ArrayBuffer} update
   * @param {WebSocket} socket
   */
  async #show(update, socket) {
    try {
      await this.#page.update(update);
    } catch (error) {
      // Each update builds on the last, and a new connection starts with a whole picture.
      socket.close();
      throw error;
    }
    if (socket.readyState !== WebSocket.OPEN) return;
    this.#retryMs = FIRST_RETRY_MS;
    if (!part("notice").hidden) showNotice("");
  }

  /** @param {CloseEvent} event */
  #closed({ code, reason }) {
    this.#page.reset();
    document.title = document.title.replace(/^Your turn · /, "");
    if (code >= FIRST_FINAL_CODE) {
      showNotice(reason || "The server has closed this connection.", true);
      part("come-back").focus();
      return;
    }
    showNotice("The connection is lost. Connecting again…");
    // At random, so that a server that has restarted is not met by every page at once.
    setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }
}

addEventListener("hashchange", () => location.reload());
if (!globalThis.DecompressionStream) {
  showNotice("This browser is too old for the game. Open the link in one from 2023 or later.");
} else if (!key) {
  showNotice("This link lacks its key, the part after the #. Ask the host for the whole link.");
} else {
  showNotice("Connecting…");
  const connection = new Connection();
  part("come-back").addEventListener("click", () => connection.comeBack());
  part("recording").addEventListener("click", downloadRecording);
  connection.open();
}
