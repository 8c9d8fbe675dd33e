/** The home folder, in the worker. */

/**
 * @param {any} _pyodide
 * @param {any} _port
 */
export async function mountHome(_pyodide, _port) {}
