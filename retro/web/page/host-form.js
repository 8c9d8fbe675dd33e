/** The host's form, which makes a table. */

import { makeTable } from "./host-api.js";
import { find, fromTemplate, playerLabel, showingErrors, showText } from "./host-dom.js";
import { OptionField } from "./host-options.js";

/** @typedef {import("./host-api.js").Game} Game */
/** @typedef {import("./host-api.js").Table} Table */

const OWN_FILES = "";
const MAX_MEGABYTES = 16;

/**
 * Return a file's content in base64.
 * @param {File} file
 * @returns {Promise<string>}
 */
function readBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it has changed, choose it again.`));
    reader.readAsDataURL(file);
  });
}

/** One seat's player and name. */
class SeatFields {
  /**
   * @param {number} number
   * @param {string[]} players
   */
  constructor(number, players) {
    this.element = fromTemplate("#seat-fields");
    find(".number", HTMLElement, this.element).textContent = String(number);
    this.name = find("input", HTMLInputElement, this.element);
    this.name.setAttribute("aria-label", `Name of seat ${number}`);
    this.player = find("select", HTMLSelectElement, this.element);
    this.player.setAttribute("aria-label", `Player of seat ${number}`);
    this.player.onchange = () => {
      this.name.hidden = this.player.value !== "human";
    };
    this.offer(players);
  }

  /**
   * List a game's players, and keep the choice if it is among them.
   * @param {string[]} players
   */
  offer(players) {
    const chosen = players.includes(this.player.value) ? this.player.value : "human";
    this.player.replaceChildren(...players.map((player) => new Option(playerLabel(player), player)));
    this.player.value = chosen;
    this.name.hidden = chosen !== "human";
  }

  get value() {
    return { player: this.player.value, name: this.name.hidden ? "" : this.name.value.trim() };
  }
}

/** The form for a new table. What was typed stays when the game is changed, and after an error. */
export class TableForm {
  #form = find("#new-table", HTMLFormElement);
  #scenario = find("#scenario", HTMLSelectElement);
  #files = find("#files", HTMLInputElement);
  #ownScenario = find("#own-scenario", HTMLInputElement);
  #name = find("#name", HTMLInputElement);
  #addSeat = find("#add-seat", HTMLButtonElement);
  #removeSeat = find("#remove-seat", HTMLButtonElement);
  #error = find("#form-error", HTMLElement);
  /** @type {SeatFields[]} */
  #seats = [];
  /** @type {OptionField[]} */
  #options = [];
  #game;

  /**
   * @param {Game[]} games
   * @param {(table: Table) => Promise<void>} onMade
   */
  constructor(games, onMade) {
    // Begin with a game that has room for the most friends.
    this.#game = games.reduce((best, game) => (game.max_seats >= best.max_seats ? game : best));
    find("#games", HTMLElement).replaceChildren(...games.map((game) => this.#gameChoice(game)));
    this.#choose(this.#game);

    this.#scenario.onchange = () => this.#showScenario();
    this.#files.onchange = () => {
      const names = [...(this.#files.files ?? [])].map((file) => new Option(file.name));
      find("#file-names", HTMLElement).replaceChildren(...names);
      this.#ownScenario.value = "";
    };
    this.#addSeat.onclick = () => this.#setSeatCount(this.#seats.length + 1);
    this.#removeSeat.onclick = () => this.#setSeatCount(this.#seats.length - 1);
    // A browser cannot point at a wrong value that is folded away.
    const more = find("#more", HTMLDetailsElement);
    more.addEventListener("invalid", () => more.setAttribute("open", ""), { capture: true });
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      const button = find("#make", HTMLButtonElement);
      button.disabled = true;
      await showingErrors(this.#error, async () => onMade(await this.#submit()));
      button.disabled = false;
    };
  }

  /** @param {Game} game */
  #gameChoice(game) {
    const label = fromTemplate("#game-choice");
    find("span", HTMLElement, label).textContent = game.title;
    const radio = find("input", HTMLInputElement, label);
    radio.checked = game === this.#game;
    radio.onchange = () => this.#choose(game);
    return label;
  }

  /** @param {Game} game */
  #choose(game) {
    this.#game = game;
    const scenarios = game.scenarios.map(({ name, remark }) => {
      const label = remark && remark.toUpperCase() !== name ? `${name}: ${remark}` : name;
      return new Option(label, name, false, name === game.default_scenario);
    });
    this.#scenario.replaceChildren(...scenarios, new Option("Files of your own…", OWN_FILES));
    this.#showScenario();
    for (const seat of this.#seats) seat.offer(game.players);
    this.#setSeatCount(this.#seats.length);
    this.#options = game.options.map((option) => new OptionField(option));
    find("#options", HTMLElement).replaceChildren(...this.#options.map((field) => field.element));
    showText(this.#error, "");
  }

  #showScenario() {
    const isOwn = this.#scenario.value === OWN_FILES;
    Object.assign(find("#own", HTMLFieldSetElement), { hidden: !isOwn, disabled: !isOwn });
  }

  /** @param {number} wanted */
  #setSeatCount(wanted) {
    const { min_seats: fewest, max_seats: most, players } = this.#game;
    const count = Math.min(Math.max(wanted, fewest), most);
    for (const seat of this.#seats.splice(count)) seat.element.remove();
    while (this.#seats.length < count) {
      const seat = new SeatFields(this.#seats.length + 1, players);
      this.#seats.push(seat);
      find("#seats", HTMLElement).append(seat.element);
    }
    this.#addSeat.hidden = count === most;
    this.#removeSeat.hidden = count === fewest;
  }

  async #submit() {
    const isOwn = this.#scenario.value === OWN_FILES;
    const changed = this.#options.filter((field) => field.isChanged);
    const table = await makeTable({
      game: this.#game.name,
      name: this.#name.value.trim(),
      scenario: isOwn ? this.#ownScenario.value.trim() : this.#scenario.value,
      files: isOwn ? await this.#readFiles() : {},
      options: Object.fromEntries(changed.map((field) => [field.name, field.value])),
      seats: this.#seats.map((seat) => seat.value),
    });
    this.#name.value = "";
    return table;
  }

  async #readFiles() {
    const files = [...(this.#files.files ?? [])];
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_MEGABYTES * 2 ** 20) {
      throw new Error(
        `These files are larger than ${MAX_MEGABYTES} MB in all. Choose only the scenario and its parts.`,
      );
    }
    return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await readBase64(file)])));
  }
}
