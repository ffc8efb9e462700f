// The service worker that keeps the studio for use offline. `assemble.js` puts VERSION and FILES before it.

const PREFIX = `gridwise ${registration.scope} `;
const opened = () => caches.open(PREFIX + VERSION);

async function install() {
  await (await opened()).addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== PREFIX + VERSION) await caches.delete(name);
  }
  await clients.claim();
}

/** The network's model is not among the FILES. It is kept once it has been asked for. */
async function respond(request) {
  const cache = await opened();
  const kept = await cache.match(request, { ignoreSearch: true, ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && request.url.endsWith(".onnx")) await cache.put(request, response.clone());
  return response;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
