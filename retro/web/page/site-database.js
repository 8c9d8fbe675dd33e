/** Files in IndexedDB. Each is cut into blocks, so that adding to a recording rewrites only its end. */

const NAME = "retro-wargames";
const VERSION = 1;
const BLOCK_BYTES = 2 ** 15;

/**
 * What is stored about a file. Its `revision` is random, and new with each change.
 * @typedef {{revision: number, time: number, size: number}} Entry
 */

/** @returns {Promise<IDBDatabase>} */
export function openDatabase() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("entries");
    request.result.createObjectStore("blocks");
  };
  return resultOf(request);
}

/** Reads and changes that happen together or not at all. Those of all tabs run in the order of their making. */
export class Transaction {
  #transaction;
  #entries;
  #blocks;

  /**
   * @param {IDBDatabase} database
   * @param {IDBTransactionMode} mode
   */
  constructor(database, mode) {
    this.#transaction = database.transaction(["entries", "blocks"], mode);
    this.#entries = this.#transaction.objectStore("entries");
    this.#blocks = this.#transaction.objectStore("blocks");
  }

  async paths() {
    return /** @type {string[]} */ (await resultOf(this.#entries.getAllKeys()));
  }

  /**
   * @param {string} path
   * @returns {Promise<Entry | undefined>}
   */
  entry(path) {
    return resultOf(this.#entries.get(path));
  }

  /** @param {string} path */
  async read(path) {
    const [entry, blocks] = await Promise.all([this.entry(path), resultOf(this.#blocks.getAll(blocksFrom(path, 0)))]);
    if (!entry) return undefined;
    const data = new Uint8Array(entry.size);
    for (const [number, block] of blocks.entries()) data.set(block, number * BLOCK_BYTES);
    return { entry, data };
  }

  /**
   * Writes a file, and returns its new revision.
   * @param {string} path
   * @param {number} time
   * @param {Uint8Array} data
   * @param {Uint8Array} old What is stored there now, if that is known. The start that the two share is not written.
   */
  write(path, time, data, old = new Uint8Array()) {
    let same = 0;
    while (same < old.length && old[same] === data[same]) same += 1;
    const first = Math.floor(same / BLOCK_BYTES);
    this.#blocks.delete(blocksFrom(path, first));
    for (let number = first; number * BLOCK_BYTES < data.length; number += 1) {
      this.#blocks.put(data.slice(number * BLOCK_BYTES, (number + 1) * BLOCK_BYTES), [path, number]);
    }
    const revision = Math.random();
    this.#entries.put({ revision, time, size: data.length }, path);
    return revision;
  }

  /** @param {string} path */
  delete(path) {
    this.#entries.delete(path);
    this.#blocks.delete(blocksFrom(path, 0));
  }

  /** Ends the transaction at once, so that it goes through even if the worker is busy or ended next. */
  commit() {
    return new Promise((resolve, reject) => {
      this.#transaction.oncomplete = resolve;
      this.#transaction.onabort = () => reject(this.#transaction.error);
      this.#transaction.commit();
    });
  }
}

/**
 * @param {string} path
 * @param {number} first
 */
function blocksFrom(path, first) {
  return IDBKeyRange.bound([path, first], [path, Infinity]);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
