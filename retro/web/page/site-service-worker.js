/**
 * Keeps one release of the site in the browser, whole, so that it starts offline. The saves are elsewhere.
 * The build puts this file beside the page, and fills in the name of the release's folder.
 */

const RELEASE = "RELEASE_FOLDER";
const PATIENCE_MS = 3000;

/** @type {any} TypeScript cannot know the types of a page and of a service worker at once. */
const worker = self;
/** @type {string} */
const root = worker.registration.scope;
// Several sites may share an origin, and with it the caches.
const cachePrefix = `retro-wargames ${root} `;
const cacheName = cachePrefix + RELEASE;

function fetchPage() {
  return fetch(root, { cache: "no-cache" });
}

/** Stores every file. If one is missing or cut short it fails, and the release before this one stays in use. */
async function install() {
  const page = await fetchPage();
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The page is of another release.");
  const cache = await caches.open(cacheName);
  const list = await fetch(`${RELEASE}/sizes.json`);
  const sizes = await list.clone().json();
  await Promise.all(
    Object.keys(sizes).map(async (name) => {
      const response = await fetch(`${RELEASE}/${name}`);
      const { size } = await response.clone().blob();
      // A file host may shrink scripts and styles.
      const isWhole = size === sizes[name] || /\.(js|css)$/.test(name);
      if (!response.ok || !isWhole) throw new Error(`${name} could not be downloaded.`);
      await cache.put(`${RELEASE}/${name}`, response);
    }),
  );
  await cache.put(`${RELEASE}/sizes.json`, list);
  await cache.put(root, page);
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** Returns the host's page, which names the newest release, or ours if the host gives none in time. */
async function newestPage() {
  const kept = await caches.match(root, { cacheName });
  if (!kept) return fetchPage();
  const fresh = fetchPage().then(
    (response) => (response.ok && !response.redirected ? response : kept),
    () => kept,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

/** @param {Request} request */
async function releaseFile(request) {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const [path] = event.request.url.split(/[?#]/);
  if (path === root || path === `${root}index.html`) event.respondWith(newestPage());
  else if (path.startsWith(`${root}${RELEASE}/`)) event.respondWith(releaseFile(event.request));
});
