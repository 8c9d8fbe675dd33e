/** The site's worker: downloads Pyodide and the games, and runs them. */

import { mountHome } from "./site-storage.js";

const HOME = "/home/retro";
const WASM = "pyodide.asm.wasm";
const ARCHIVES = ["libraries.zip", "games.zip"];
const DOWNLOADS = [WASM, "python_stdlib.zip", "pyodide-lock.json", ...ARCHIVES];

/** @type {string[]} The page's messages from before Python was ready. */
const early = [];
/** @type {(text: string) => void} */
let receive = (text) => {
  early.push(text);
};

/** An error for which the page has words of its own. */
class Failure extends Error {
  /**
   * @param {"download" | "browser"} kind
   * @param {string} detail
   */
  constructor(kind, detail = "") {
    super(detail);
    this.kind = kind;
  }
}

/** @param {string} name */
function address(name) {
  return new URL(name, import.meta.url).href;
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} count Is told the size of each piece that arrives.
 */
async function download(name, count = () => {}) {
  try {
    const response = await fetch(address(name));
    if (!response.ok || !response.body) throw new Error();
    const counter = new TransformStream({
      transform(piece, stream) {
        count(piece.length);
        stream.enqueue(piece);
      },
    });
    return await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  } catch {
    throw new Failure("download", name);
  }
}

/** Downloads the large files, and tells the page how far that is. */
async function downloadAll() {
  const sizes = await new Response(await download("sizes.json")).json().catch(() => {
    throw new Failure("download", "sizes.json");
  });
  const progress = { loaded: 0, total: DOWNLOADS.reduce((sum, name) => sum + sizes[name], 0) };
  /** @type {Record<string, ArrayBuffer>} */
  const files = {};
  await Promise.all(
    DOWNLOADS.map(async (name) => {
      files[name] = await download(name, (bytes) => {
        progress.loaded += bytes;
        postMessage({ progress });
      });
      if (files[name].byteLength !== sizes[name]) throw new Failure("download", name);
    }),
  );
  return files;
}

/** @param {string} name */
async function importScript(name) {
  try {
    return await import(address(name));
  } catch (error) {
    throw error instanceof SyntaxError ? new Failure("browser") : new Failure("download", name);
  }
}

/** Returns Pyodide, with our code and its libraries installed. */
async function loadPython() {
  const [files, loader, runtime] = await Promise.all([
    downloadAll(),
    importScript("pyodide.js"),
    importScript("pyodide.asm.js"),
  ]);
  // Pyodide would wait for ever if the browser refused its code.
  if (!WebAssembly.validate(files[WASM])) throw new Failure("browser");
  // Pyodide fetches its own files, with no word of progress or failure. So it is handed those that are here already.
  const realFetch = fetch;
  self.fetch = async (url) => {
    const name = String(url).split("/").at(-1) ?? "";
    return new Response(files[name], { headers: name === WASM ? { "Content-Type": "application/wasm" } : {} });
  };
  const pyodide = await loader.loadPyodide({
    indexURL: address("."),
    createPyodideModule: runtime.default,
    env: { HOME, RETRO_HOME: HOME },
  });
  self.fetch = realFetch;
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ARCHIVES) pyodide.unpackArchive(files[name], "zip", { extractDir });
  return pyodide;
}

/** @param {{toJs(): Uint8Array}} bytes Python's. */
function postUpdate(bytes) {
  const { buffer } = bytes.toJs();
  postMessage(buffer, { transfer: [buffer] });
}

/** @param {string} query */
async function run(query) {
  const pyodide = await loadPython();
  await mountHome(pyodide, self, () => site.files_changed());
  pyodide.FS.mkdirTree(`${HOME}/files`);
  pyodide.FS.chdir(`${HOME}/files`);
  // The current folder holds the user's files, which must not be taken for modules.
  pyodide.runPython("import sys; sys.path[:] = filter(None, sys.path)");
  const site = pyodide.pyimport("retro.web.site.main").Site(postUpdate, () => postMessage({ files: { show: true } }));
  // For the browser's console, the tests and the benchmark.
  Object.assign(self, { pyodide, site });
  receive = (text) => site.receive(text);
  for (const text of early.splice(0)) receive(text);
  await site.run(query);
}

/** @param {unknown} error */
function report(error) {
  if (error instanceof Failure) {
    postMessage({ failure: { cause: error.kind, detail: error.message } });
    return;
  }
  console.error(error);
  // Of Python's traceback, only the line that names the error.
  postMessage({
    failure: {
      cause: "crash",
      detail: String(error)
        .match(/^[\w.]+: .*/gm)
        ?.at(-1),
    },
  });
}

addEventListener("message", ({ data }) => {
  if (data.start) run(data.start.query).catch(report);
  else if (data.machine) receive(JSON.stringify(data.machine));
});
