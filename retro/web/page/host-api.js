/** The host's requests to the server. Each carries the key from the page's link. */

/**
 * @typedef {object} GameOption
 * @property {string} name
 * @property {string} help
 * @property {"switch" | "choice" | "number" | "text"} kind
 * @property {string[]} choices
 * @property {number} min
 * @property {number} max
 * @property {string | number | boolean | null} default
 */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {number} min_seats
 * @property {number} max_seats
 * @property {string[]} players
 * @property {string} default_scenario
 * @property {{name: string, remark: string}[]} scenarios
 * @property {GameOption[]} options
 */

/** @typedef {{name: string, side: string, player: string, link: string, present: boolean, to_move: boolean}} Seat */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {string} scenario
 * @property {number} created
 * @property {string} status
 * @property {boolean} finished
 * @property {string} notice
 * @property {string} watch
 * @property {number} onlookers
 * @property {Seat[]} seats
 */

/** @typedef {{id: string, error: string}} DamagedTable */

/**
 * @typedef {object} NewTable
 * @property {string} game
 * @property {string} name
 * @property {string} scenario
 * @property {Record<string, string>} files
 * @property {Record<string, string>} options
 * @property {{player: string, name: string}[]} seats
 */

const UNREACHABLE = "The server does not answer. Is retro serve still running?";

/**
 * Send a request, and throw an error with a message for the user if it fails.
 * @param {string} method
 * @param {string} route
 * @param {object} [body]
 */
async function request(method, route, body) {
  const response = await fetch(`../${route}`, {
    method,
    headers: { Authorization: `Bearer ${location.hash.slice(1)}`, "Content-Type": "application/json" },
    body: body ? JSON.stringify(body) : null,
  }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (response.ok) return response;
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) throw new Error(await response.text());
  // A proxy answers with a page of its own.
  throw new Error(response.status === 502 ? UNREACHABLE : `The request failed with status ${response.status}.`);
}

/** @returns {Promise<Game[]>} */
export async function listGames() {
  return (await request("GET", "host/games")).json();
}

/**
 * @param {number} skip
 * @returns {Promise<{total: number, is_local: boolean, tables: (Table | DamagedTable)[]}>}
 */
export async function listTables(skip) {
  return (await request("GET", `host/tables?skip=${skip}`)).json();
}

/**
 * @param {NewTable} table
 * @returns {Promise<Table>}
 */
export async function makeTable(table) {
  return (await request("POST", "host/tables", table)).json();
}

/**
 * @param {string} id
 * @param {number} seat
 * @param {string} player
 */
export async function setPlayer(id, seat, player) {
  await request("POST", `table/${id}/seats/${seat}/player`, { player });
}

/**
 * @param {string} id
 * @param {number} seat 0 for the onlookers
 */
export async function renewLink(id, seat) {
  await request("POST", `table/${id}/seats/${seat}/link`);
}

/**
 * @param {string} id
 * @param {number} seat 0 for the onlookers
 */
export async function fetchCode(id, seat) {
  return (await request("GET", `table/${id}/seats/${seat}/qr`)).blob();
}

/** @param {string} id */
export async function fetchRecording(id) {
  return (await request("GET", `table/${id}/recording`)).blob();
}

/** @param {string} id */
export async function deleteTable(id) {
  await request("DELETE", `table/${id}/`);
}
