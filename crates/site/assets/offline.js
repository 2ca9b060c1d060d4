// The service worker. The binaries are in a folder named for their version, and come from the cache.
// The site's other files come from the network while there is one, so a reload takes up a new version.
// Whatever else is in the site's folder, such as another page or `api/`, is left to the browser.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Several sites can share one origin. */
const PREFIX = `turnchart ${worker.registration.scope} `;
const CACHE = PREFIX + '{version}';
/** @type {string[]} */
const FILES = ['{files}'];
const ADDRESSES = new Set(FILES.map((file) => new URL(file, worker.location.href).pathname));
const BINARIES = new URL('assets/', worker.location.href).pathname;
const PATIENCE_MS = 3000;

worker.addEventListener('install', (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: 'no-cache' }));
  const filled = caches.open(CACHE).then((cache) => cache.addAll(requests));
  event.waitUntil(filled.then(() => worker.skipWaiting()));
});

worker.addEventListener('activate', (event) => event.waitUntil(takeOver()));

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== 'GET' || origin !== worker.location.origin) return;
  const path = pathname.replace(/\/index\.html$/, '/');
  const isBinary = path.startsWith(BINARIES) && /^[0-9a-f]{16}\//.test(path.slice(BINARIES.length));
  if (isBinary) event.respondWith(kept(request));
  else if (ADDRESSES.has(path)) event.respondWith(latest(request, path));
});

/**
 * Drops old versions but the last one, which a tab that is still open may be running.
 * @returns {Promise<void>}
 */
async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} path its name in the cache
 * @returns {Promise<Response>}
 */
async function latest(request, path) {
  const fresh = fetch(request, { cache: 'no-cache' });
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, late]).catch(() => undefined);
  return response ?? (await caches.match(path, { cacheName: CACHE })) ?? fresh;
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function kept(request) {
  const own = await caches.match(request, { cacheName: CACHE });
  return own ?? (await caches.match(request)) ?? fetch(request);
}
