/** The host's list of tables, a page at a time. */

import { listTables } from "./host-api.js";
import { TableCard } from "./host-card.js";
import { find, showingErrors, showText } from "./host-dom.js";

/** @typedef {import("./host-api.js").Game} Game */
/** @typedef {import("./host-api.js").Table} Table */
/** @typedef {import("./host-api.js").DamagedTable} DamagedTable */

const PAGE_SIZE = 50;

/** The cards of the tables, newest first. */
export class TableList {
  /** @type {Map<string, TableCard>} */
  #cards = new Map();
  #skip = 0;
  #requests = 0;
  #shownRequest = 0;
  #games;

  /** @param {Game[]} games */
  constructor(games) {
    this.#games = games;
    find("#newer", HTMLElement).onclick = () => this.#goTo(this.#skip - PAGE_SIZE);
    find("#older", HTMLElement).onclick = () => this.#goTo(this.#skip + PAGE_SIZE);
  }

  /**
   * Show a table that was just made.
   * @param {Table} table
   */
  async introduce(table) {
    await this.#goTo(0);
    this.#cards.get(table.id)?.introduce(table.notice);
  }

  /** Fetch the tables and show them, or say why that failed. */
  refresh() {
    return showingErrors(find("#trouble", HTMLElement), () => this.#load());
  }

  /** @param {number} skip */
  #goTo(skip) {
    this.#skip = Math.max(skip, 0);
    return this.refresh();
  }

  /** @returns {Promise<void>} */
  async #load() {
    const request = ++this.#requests;
    const { total, is_local: isLocal, tables } = await listTables(this.#skip);
    // A late answer must not bring back a link that has been renewed since.
    if (request < this.#shownRequest) return;
    this.#shownRequest = request;
    if (tables.length === 0 && this.#skip > 0) {
      this.#skip -= PAGE_SIZE;
      return this.#load();
    }
    this.#showCards(tables);
    find("#local", HTMLElement).hidden = !isLocal;
    find("#share-local", HTMLElement).hidden = !isLocal;
    find("#no-tables", HTMLElement).hidden = total > 0;
    find("#pages", HTMLElement).hidden = total <= PAGE_SIZE;
    find("#newer", HTMLButtonElement).disabled = this.#skip === 0;
    find("#older", HTMLButtonElement).disabled = this.#skip + PAGE_SIZE >= total;
    showText(find("#range", HTMLElement), `${this.#skip + 1} to ${this.#skip + tables.length} of ${total}`);
  }

  /** @param {(Table | DamagedTable)[]} tables */
  #showCards(tables) {
    for (const [id, card] of this.#cards) {
      if (tables.some((table) => table.id === id)) continue;
      card.element.remove();
      this.#cards.delete(id);
    }
    const list = find("#tables", HTMLElement);
    tables.forEach((table, index) => {
      const card = this.#cards.get(table.id) ?? new TableCard(table.id, () => this.refresh());
      this.#cards.set(table.id, card);
      const game = this.#games.find(({ title }) => "game" in table && title === table.game);
      card.levels = game?.players.filter((player) => player !== "human") ?? [];
      card.show(table);
      // Moving an element takes the focus from it, so only those out of place are moved.
      if (list.children[index] !== card.element) list.insertBefore(card.element, list.children[index] ?? null);
    });
  }
}
