// Keeps the static site for use offline. `normball site` puts the list of its files before this.
const worker = /** @type {any} */ (self);
/** @type {{edition: string, files: string[]}} */
const { edition, files } = worker.site;
/** @type {string} */
const scope = worker.registration.scope;
// Several sites may share an origin, and so its caches.
const prefix = `normball ${scope} `;

worker.addEventListener("install", (/** @type {any} */ event) => {
  const fresh = files.map((file) => new Request(scope + file, { cache: "no-cache" }));
  const kept = caches.open(prefix + edition).then((cache) => cache.addAll(fresh));
  event.waitUntil(kept.then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (/** @type {any} */ event) => {
  const forget = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== prefix + edition);
    await Promise.all(old.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(forget());
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const address = new URL(event.request.url);
  const path = (address.origin + address.pathname).slice(scope.length);
  const page = `${path.replace(/\/?(index\.html)?$/, "")}/index.html`.replace(/^\//, "");
  if (!address.href.startsWith(scope)) return;
  if (files.includes(page)) event.respondWith(newest(address, path, page));
  else if (files.includes(path)) event.respondWith(kept(path).then((found) => found ?? fetch(event.request)));
});

/** @param {string} file */
const kept = (file) => caches.match(scope + file, { cacheName: prefix + edition, ignoreVary: true });

/**
 * A page comes from the host if it answers, so that an updated site shows at once.
 * @param {URL} address
 * @param {string} path
 * @param {string} page
 */
async function newest(address, path, page) {
  if (page === `${path}/index.html`) return Response.redirect(`${scope}${path}/${address.search}`);
  // A link may name the user's file and its columns, which the host has no use for.
  const bare = address.pathname.endsWith("/") ? scope + path : address;
  const asked = fetch(bare, { cache: "no-cache", redirect: "manual", signal: AbortSignal.timeout(4000) });
  const answer = await asked.catch(() => null);
  if (answer && answer.status < 500) return answer;
  // A copy, because a navigation refuses a response that was once redirected.
  const copy = await kept(page);
  return copy ? new Response(copy.body, copy) : Response.error();
}
