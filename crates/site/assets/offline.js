// The service worker. The page comes from the network while there is one, so a reload takes up a
// new version; everything else is in a folder named for its version, and comes from the cache.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Several sites can share one origin. */
const PREFIX = `turnchart ${worker.registration.scope} `;
const CACHE = PREFIX + '{version}';
/** @type {string[]} */
const FILES = ['{files}'];
const PATIENCE_MS = 3000;

worker.addEventListener('install', (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: 'no-cache' }));
  const filled = caches.open(CACHE).then((cache) => cache.addAll(requests));
  event.waitUntil(filled.then(() => worker.skipWaiting()));
});

worker.addEventListener('activate', (event) => event.waitUntil(takeOver()));

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET') return;
  event.respondWith(request.mode === 'navigate' ? page(request) : asset(request));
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
 * @returns {Promise<Response>}
 */
async function page(request) {
  const fresh = fetch(request, { cache: 'no-cache' });
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, late]).catch(() => undefined);
  return response ?? (await caches.match('./', { cacheName: CACHE })) ?? fresh;
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function asset(request) {
  const own = await caches.match(request, { cacheName: CACHE });
  return own ?? (await caches.match(request)) ?? fetch(request);
}
