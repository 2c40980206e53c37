// The service worker. The build puts FILES and VERSION above this.

// Other copies of the page may live in other folders of the same host.
const PREFIX = `satoku ${self.registration.scope} `;

self.addEventListener("install", (event) => {
  const fresh = FILES.map((name) => new self.Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => cache.addAll(fresh)));
});

// A new version takes over only once no tab uses the old one, so no tab loses its files.
self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  const removal = caches
    .keys()
    .then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(removal.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const kept = caches.match(address, {
    cacheName: PREFIX + VERSION,
    ignoreSearch: true,
    ignoreVary: true,
  });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
