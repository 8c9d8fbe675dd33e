/**
 * Keeps the home folder, which Python has in memory, in step with the browser's storage and with other tabs.
 *
 * Emscripten's IDBFS would delete whatever this tab lacks. Here a tab writes only the files that it has changed.
 */

import { openDatabase, Transaction } from "./site-database.js";

/** @import {Reply} from "./site-storage.js" */

export const HOME = "/home/retro";
/** An opened file that is larger, such as a CD image, lasts only as long as the tab. */
const MAX_OPENED_BYTES = 16 * 2 ** 20;
const RETRY_MILLISECONDS = 5000;
const ADVICE = "Play goes on, but download what you want to keep from Files before you close this tab.";

export class StoredHome {
  #fs;
  #tell;
  /** @type {IDBDatabase | undefined} */
  #database;
  #otherTabs = new BroadcastChannel("retro-wargames-files");
  /**
   * The revision that each file here is, or was changed from, with its bytes if this tab wrote them.
   * @type {Map<string, {revision: number, data?: Uint8Array}>}
   */
  #known = new Map();
  /** @type {Set<string>} The files that have changed since Python last gave way. */
  #changed = new Set();
  /** @type {Set<string>} The files whose change waits for its transaction to begin. */
  #unstored = new Set();
  /** @type {Set<string>} The files whose last change could not be stored. */
  #failed = new Set();
  #isLoading = false;
  #retry = 0;

  /**
   * @param {any} fs Emscripten's file system.
   * @param {(reply: Reply) => void} tell
   */
  constructor(fs, tell) {
    this.#fs = fs;
    this.#tell = tell;
  }

  /** Reads all that is stored, and follows every change from then on. If storage is forbidden, the page is told. */
  async load() {
    try {
      const database = await openDatabase();
      this.#database = database;
      // A later release must be able to upgrade the database.
      database.onversionchange = () => database.close();
      this.#otherTabs.onmessage = ({ data }) => this.#load(data);
      const paths = await new Transaction(database, "readonly").paths();
      await Promise.all(paths.map((path) => this.#load(path)));
    } catch (error) {
      this.#database = undefined;
      this.#report(error);
    }
    const note = (/** @type {string} */ path) => this.#noteChange(path);
    Object.assign(this.#fs.trackingDelegate, {
      onWriteToFile: note,
      onDeletePath: note,
      onMovePath: (/** @type {string[]} */ ...paths) => paths.forEach(note),
    });
  }

  /**
   * Lists the files, without hidden ones such as locks.
   * @returns {NonNullable<Reply["list"]>}
   */
  list(folder = "") {
    const names = /** @type {string[]} */ (this.#fs.readdir(`${HOME}/${folder}`));
    return names.flatMap((name) => {
      if (name.startsWith(".")) return [];
      const path = folder + name;
      const { mode, size, mtime } = this.#stat(path);
      if (this.#fs.isDir(mode)) return this.list(`${path}/`);
      const isStored = Boolean(this.#database) && !this.#failed.has(path) && !this.isTooLarge(path);
      return [{ path, size, time: mtime.getTime(), isStored }];
    });
  }

  /** @param {string} path */
  isTooLarge(path) {
    return path.startsWith("files/") && this.#stat(path)?.size > MAX_OPENED_BYTES;
  }

  /**
   * Tells whether this tab is recording to a file, by the lock file of `locks.in_use`.
   * @param {string} path
   */
  isInUse(path) {
    return Boolean(this.#stat(path.replace(/[^/]+$/, ".$&.lock")));
  }

  /** @param {string} path */
  #stat(path) {
    return this.#fs.analyzePath(`${HOME}/${path}`).exists ? this.#fs.stat(`${HOME}/${path}`) : undefined;
  }

  /** @param {string} given As Python named the file. */
  #noteChange(given) {
    if (this.#isLoading || !this.#database) return;
    const whole = given.startsWith("/") ? given : `${this.#fs.cwd()}/${given}`;
    if (!whole.startsWith(`${HOME}/`) || whole.includes("/.")) return;
    if (this.#changed.size === 0) queueMicrotask(() => this.#storeChanges());
    this.#changed.add(whole.slice(HOME.length + 1));
  }

  #storeChanges() {
    // Deletions come last, so that a renamed file is never stored under neither name.
    const paths = [...this.#changed].sort((a, b) => Number(!this.#stat(a)) - Number(!this.#stat(b)));
    this.#changed.clear();
    for (const path of paths) this.#store(path);
    this.#tell({ changed: true });
  }

  /**
   * Stores a file as it is now, or that it is gone. What another tab has stored there unheard of is not lost.
   * @param {string} path
   */
  async #store(path) {
    if (this.#unstored.has(path)) return;
    this.#unstored.add(path);
    let before = this.#known.get(path);
    try {
      const transaction = new Transaction(/** @type {IDBDatabase} */ (this.#database), "readwrite");
      const entry = await transaction.entry(path);
      this.#unstored.delete(path);
      before = this.#known.get(path);
      const isAsKnown = entry?.revision === before?.revision;
      const status = this.#stat(path);
      let copy = "";
      if (status && this.#fs.isFile(status.mode) && !this.isTooLarge(path)) {
        const data = this.#fs.readFile(`${HOME}/${path}`);
        // The JSON files are settings, of which the later wins.
        if (entry && !isAsKnown && !path.endsWith(".json")) copy = await this.#copyAside(transaction, path);
        const revision = transaction.write(path, status.mtime.getTime(), data, isAsKnown ? before?.data : undefined);
        this.#known.set(path, { revision, data });
      } else {
        if (isAsKnown) transaction.delete(path);
        this.#known.delete(path);
      }
      await transaction.commit();
      this.#otherTabs.postMessage(path);
      if (this.#failed.delete(path) && this.#failed.size === 0) this.#tell({ problem: "", changed: true });
      if (!isAsKnown) this.#load(copy || path);
      if (copy) {
        this.#otherTabs.postMessage(copy);
        this.#tell({ notice: `Another tab wrote ${path} at the same time. Its file is kept as ${copy}.` });
      }
    } catch (error) {
      this.#unstored.delete(path);
      if (before) this.#known.set(path, before);
      else this.#known.delete(path);
      if (this.#failed.size === 0) this.#report(error);
      this.#failed.add(path);
      this.#retry ||= setTimeout(() => this.#storeFailed(), RETRY_MILLISECONDS);
    }
  }

  #storeFailed() {
    this.#retry = 0;
    for (const path of this.#failed) this.#store(path);
  }

  /**
   * Copies a stored file to a free name, and returns that.
   * @param {Transaction} transaction
   * @param {string} path
   */
  async #copyAside(transaction, path) {
    const [file, taken] = await Promise.all([transaction.read(path), transaction.paths()]);
    for (let number = 2; file; number += 1) {
      const copy = path.replace(/(\.[^./]*)?$/, `${number}$&`);
      if (taken.includes(copy) || this.#stat(copy)) continue;
      transaction.write(copy, file.entry.time, file.data);
      return copy;
    }
    return "";
  }

  /**
   * Makes a file here what is stored, unless this tab has a change of its own to it.
   * @param {string} path
   */
  async #load(path) {
    const file = await new Transaction(/** @type {IDBDatabase} */ (this.#database), "readonly").read(path);
    if (file?.entry.revision === this.#known.get(path)?.revision) return;
    if (this.#unstored.has(path) || this.#failed.has(path)) return;
    if (this.isInUse(path)) {
      // Another tab has pruned or deleted the recording of the game that is under way here.
      await this.#store(path);
      return;
    }
    const whole = `${HOME}/${path}`;
    this.#isLoading = true;
    try {
      if (this.#stat(path)) this.#fs.unlink(whole);
      this.#known.delete(path);
      if (file) {
        this.#fs.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
        this.#fs.writeFile(whole, file.data, { canOwn: true });
        this.#fs.utime(whole, file.entry.time, file.entry.time);
        this.#known.set(path, { revision: file.entry.revision });
      }
    } finally {
      this.#isLoading = false;
    }
    this.#tell({ changed: true });
  }

  /** @param {unknown} error */
  #report(error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "The browser's storage is full." : "The browser does not let this page store files.";
    this.#tell({ problem: `${cause} ${ADVICE}` });
  }
}
