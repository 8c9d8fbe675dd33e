/** In the site's worker: mounts the home folder, and answers the Files dialog. Its messages have the key `files`. */

import { HOME, StoredHome } from "./site-stored-home.js";

const INCOMING = "/tmp/incoming";

/**
 * What the page asks for. `path` is relative to the home folder.
 * @typedef {object} Request
 * @property {"list" | "add" | "open" | "download" | "download all" | "delete"} action
 * @property {string} [path]
 * @property {{name: string, time: number, data: ArrayBuffer}[]} [added]
 */

/**
 * What the page is told.
 * @typedef {object} Reply
 * @property {{path: string, size: number, time: number, isStored: boolean}[]} [list]
 * @property {string} [problem] Why files are not being stored, or "" once they are again.
 * @property {string} [notice]
 * @property {string} [open] A file for the machine to open.
 * @property {{name: string, data: Uint8Array<ArrayBuffer>}} [download]
 * @property {boolean} [changed] The list is out of date.
 * @property {boolean} [show] The launcher asks for the dialog.
 */

/**
 * Fills the home folder from the browser's storage, and keeps the two alike from then on.
 * @param {any} pyodide
 * @param {Window} port The worker's `self`, which tsc takes for a window.
 * @param {() => void} onChange Is called when the user has added or deleted files.
 */
export async function mountHome(pyodide, port, onChange) {
  /** @param {Reply} reply */
  const tell = (reply) => port.postMessage({ files: reply });
  pyodide.FS.mkdirTree(`${HOME}/files`);
  const home = new StoredHome(pyodide.FS, tell);
  await home.load();
  port.addEventListener("message", (/** @type {MessageEvent} */ { data }) => {
    if (!data.files) return;
    try {
      tell({ ...answer(data.files, pyodide, home), list: home.list() });
      if (["add", "open", "delete"].includes(data.files.action)) onChange();
    } catch (error) {
      const cause = error instanceof Error ? error.message.trim().split("\n").at(-1) : "the file is gone";
      tell({ notice: `That did not work: ${cause}`, list: home.list() });
    }
  });
}

/**
 * @param {Request} request
 * @param {any} pyodide
 * @param {StoredHome} home
 * @returns {Reply}
 */
function answer({ action, path = "", added = [] }, pyodide, home) {
  const { FS } = pyodide;
  const python = () => pyodide.pyimport("retro.web.site.files");
  switch (action) {
    case "add":
    case "open":
      FS.mkdirTree(INCOMING);
      for (const { name, time, data } of added) {
        FS.writeFile(`${INCOMING}/${name}`, new Uint8Array(data), { canOwn: true });
        FS.utime(`${INCOMING}/${name}`, time, time);
      }
      return JSON.parse(python().bring_in_as_json(INCOMING, action === "open"));
    case "download":
      return { download: { name: path.split("/").at(-1) ?? path, data: FS.readFile(`${HOME}/${path}`) } };
    case "download all": {
      const paths = home.list().flatMap((file) => (home.isTooLarge(file.path) ? [] : [file.path]));
      const zip = python().zip_of(paths);
      const data = zip.toJs();
      zip.destroy();
      return { download: { name: "retro-wargames.zip", data } };
    }
    case "delete":
      if (home.isInUse(path)) return { notice: `${path} is still being recorded. Leave the game first.` };
      FS.unlink(`${HOME}/${path}`);
      return { notice: `Deleted ${path}.` };
    default:
      return {};
  }
}
