/** The host's page, which makes tables and lists them. */

import { listGames } from "./host-api.js";
import { find, showingErrors } from "./host-dom.js";
import { TableForm } from "./host-form.js";
import { TableList } from "./host-list.js";

const REFRESH_MILLISECONDS = 3000;

/**
 * Refresh the list now and every few seconds, while the tab can be seen.
 * @param {TableList} list
 */
async function keepFresh(list) {
  if (!document.hidden) await list.refresh();
  setTimeout(() => keepFresh(list), REFRESH_MILLISECONDS);
}

async function start() {
  if (!location.hash) throw new Error("This link lacks its key. Open the whole link that retro serve printed.");
  const games = await listGames();
  const list = new TableList(games);
  new TableForm(games, (table) => list.introduce(table));
  find("main", HTMLElement).hidden = false;
  document.addEventListener("visibilitychange", () => document.hidden || list.refresh());
  keepFresh(list);
}

// Pasting a link with another key into the address bar loads nothing by itself.
window.addEventListener("hashchange", () => location.reload());
showingErrors(find("#trouble", HTMLElement), start);
