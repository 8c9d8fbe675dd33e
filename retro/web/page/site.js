/** The site's page: connects the devices to the worker that runs the games, and shows how far that has loaded. */

import { Page } from "./page.js";
import { addFiles } from "./site-files.js";

/** @typedef {{cause: keyof typeof FAILURES, detail: string}} Failure */

const FAILURES = {
  download: "The games could not be downloaded. Check your connection, and try again.",
  browser: "This browser is too old for the games. Try a newer one.",
  crash: "The games have stopped because of an error.",
};

let hasFailed = false;

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {{loaded: number, total: number}} progress In bytes. */
function showProgress({ loaded, total }) {
  if (hasFailed) return;
  const bar = part("progress");
  bar.hidden = false;
  // A bar without a value keeps moving.
  if (loaded < total) bar.setAttribute("value", String(loaded / total));
  else bar.removeAttribute("value");
  const text = loaded < total ? "Downloading the games…" : "Starting…";
  if (part("loading-text").textContent !== text) part("loading-text").textContent = text;
}

/** @param {Failure} failure */
function showFailure({ cause, detail }) {
  if (hasFailed) return;
  hasFailed = true;
  part("loading-text").textContent = FAILURES[cause] + (detail ? ` (${detail})` : "");
  part("progress").hidden = true;
  part("retry").hidden = cause === "browser";
  part("loading").hidden = false;
}

/** Has the browser keep the site for use offline. Where it cannot, as over plain http, the games play all the same. */
function keepOffline() {
  navigator.serviceWorker
    ?.register("service-worker.js", { updateViaCache: "none" })
    // The browser would look for a new release too, but at a time of its own.
    .then((registration) => registration.update())
    .catch(() => {});
}

const worker = new Worker(new URL("site-worker.js", import.meta.url), { type: "module" });
const page = new Page(part("page"), (message) => worker.postMessage({ machine: message }));

/** @param {ArrayBuffer} update */
async function show(update) {
  try {
    await page.update(update);
  } catch (error) {
    showFailure({ cause: "crash", detail: String(error) });
  }
  if (hasFailed || part("loading").hidden) return;
  part("loading").hidden = true;
  // Only now, so that its downloads come from the browser's cache and do not delay the first picture.
  keepOffline();
}

worker.addEventListener("message", ({ data }) => {
  if (data instanceof ArrayBuffer) show(data);
  else if (data.progress) showProgress(data.progress);
  else if (data.failure) showFailure(data.failure);
});
worker.addEventListener("error", (event) => {
  // A script that could not be fetched gives an event without a message.
  showFailure({ cause: event.message ? "crash" : "download", detail: event.message });
});
worker.postMessage({ start: { query: location.search } });
addFiles(page, worker);
