/** One table in the host's list. Its elements are changed in place, so that focus and selections outlast a refresh. */

import { deleteTable, fetchCode, fetchRecording, renewLink, setPlayer } from "./host-api.js";
import { ask, askLevel, copy, showLink } from "./host-dialogs.js";
import { find, fromTemplate, playerLabel, showingErrors, showText } from "./host-dom.js";

/** @typedef {import("./host-api.js").Table} Table */
/** @typedef {import("./host-api.js").DamagedTable} DamagedTable */
/** @typedef {import("./host-api.js").Seat} Seat */

const ONLOOKERS = 0;
const COPIED_MILLISECONDS = 2000;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A seat's row, or the onlookers', with its link and the changes that the host can make. */
class SeatRow {
  element = fromTemplate("#seat-row");
  #name = "";
  #link = "";

  /**
   * @param {TableCard} card
   * @param {number} number
   */
  constructor(card, number) {
    this.number = number;
    const showCode = async () => showLink(`The link for ${this.#name}`, this.#link, await fetchCode(card.id, number));
    card.onClick(this.#part(".code"), showCode);
    card.onClick(this.#part(".copy"), async () => ((await copy(this.#link)) ? this.#sayCopied() : showCode()));
    card.onClick(this.#part(".to-person"), () => setPlayer(card.id, number, "human"));
    card.onClick(this.#part(".to-computer"), async () => {
      const level = await askLevel(this.#name, card.levels);
      if (level) await setPlayer(card.id, number, level);
    });
    card.onClick(this.#part(".renew"), async () => {
      const text = "The old link stops working, and whoever is using it is sent away. Send the new one afterwards.";
      if (await ask(`Renew the link for ${this.#name}?`, text, "Renew")) await renewLink(card.id, number);
    });
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.element);
  }

  #sayCopied() {
    showText(this.#part(".copy"), "Copied");
    setTimeout(() => showText(this.#part(".copy"), "Copy link"), COPIED_MILLISECONDS);
  }

  /**
   * @param {Seat} seat
   * @param {string} presence
   * @param {boolean} isFinished
   */
  show(seat, presence, isFinished) {
    const isPerson = seat.player === "human";
    const canChangePlayer = this.number !== ONLOOKERS && !isFinished;
    this.#name = seat.name;
    this.#link = seat.link;
    showText(this.#part(".name"), seat.name);
    showText(this.#part(".side"), seat.side);
    showText(this.#part(".presence"), presence);
    this.#part(".presence").classList.toggle("present", isPerson && seat.present);
    this.#part(".to-move").hidden = !seat.to_move;
    this.#part(".open").setAttribute("href", seat.link);
    for (const selector of [".copy", ".code", ".open", ".renew"]) this.#part(selector).hidden = !seat.link;
    this.#part(".to-computer").hidden = !(canChangePlayer && isPerson);
    this.#part(".to-person").hidden = !(canChangePlayer && !isPerson);
  }
}

/** A table's card: its name, its status and a row for each link. */
export class TableCard {
  element = fromTemplate("#table-card");
  /** @type {string[]} the computer players that can take a seat */
  levels = [];
  /** @type {SeatRow[]} */
  #rows = [];
  #onChange;

  /**
   * @param {string} id
   * @param {() => Promise<void>} onChange
   */
  constructor(id, onChange) {
    this.id = id;
    this.#onChange = onChange;
    this.onClick(this.#part(".download"), () => this.#download());
    this.onClick(this.#part(".delete"), async () => {
      const text = "Its game, its recording and its links will be gone for good.";
      if (await ask(`Delete ${this.#part("h3").textContent}?`, text, "Delete")) await deleteTable(id);
    });
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.element);
  }

  /**
   * Let a button run an action, whose error is shown on this card.
   * @param {HTMLElement} button
   * @param {() => Promise<void>} action
   */
  onClick(button, action) {
    button.onclick = async () => {
      await showingErrors(this.#part(".error"), action);
      await this.#onChange();
    };
  }

  /** @param {Table | DamagedTable} table */
  show(table) {
    const isDamaged = "error" in table;
    this.#part("ul").hidden = isDamaged;
    this.#part(".download").hidden = isDamaged || !table.finished;
    if (isDamaged) {
      showText(this.#part("h3"), `Table ${table.id}`);
      showText(this.#part(".about"), "Its file cannot be read.");
      showText(this.#part(".status"), table.error);
      return;
    }
    const about = [table.name === table.game ? "" : table.game, table.scenario, DATE.format(table.created * 1000)];
    showText(this.#part("h3"), table.name);
    showText(this.#part(".about"), about.filter(Boolean).join(" · "));
    showText(this.#part(".status"), table.status);
    table.seats.forEach((seat, index) => {
      const presence = seat.present ? "here" : "away";
      this.#row(index + 1).show(seat, seat.player === "human" ? presence : playerLabel(seat.player), table.finished);
    });
    const present = table.onlookers > 0;
    const onlookers = { name: "Onlookers", side: "", player: "human", link: table.watch, present, to_move: false };
    this.#row(ONLOOKERS).show(onlookers, present ? `${table.onlookers} here` : "", table.finished);
  }

  /**
   * Bring a new table's card into view, with what the server had to say about making it.
   * @param {string} notice
   */
  introduce(notice) {
    showText(this.#part(".notice"), notice);
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} number */
  #row(number) {
    let row = this.#rows[number];
    if (!row) {
      row = new SeatRow(this, number);
      this.#rows[number] = row;
      this.#part("ul").append(row.element);
    }
    return row;
  }

  async #download() {
    const href = URL.createObjectURL(await fetchRecording(this.id));
    Object.assign(document.createElement("a"), { href, download: `${this.#part("h3").textContent}.rec` }).click();
    // The browser may read it a while after the click.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
