/** The user's files, on the page. */

/**
 * @param {import("./page.js").Page} _page
 * @param {Worker} _worker
 * @param {HTMLElement} _parent
 */
export function addFiles(_page, _worker, _parent) {}
