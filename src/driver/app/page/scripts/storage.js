// What a page can keep from one visit to the next.

import { pairsOf } from "./objects.js";
import { Pending } from "./pending.js";

/** Empty at first, and shared by the documents of one game. */
export class Storage {
  static #hasDatabases = false;
  /** A frame of another site than its tab gets no real ones. @type {Map<string, string>} */
  #cookies = new Map();

  /** @type {import("./snapshot.js").Facet[]} */
  facets = [
    ...[localStorage, sessionStorage].map(store => ({
      read: () => Object.entries(store).sort().flat(),
      write(/** @type {unknown} */ _, /** @type {unknown[]} */ values) {
        store.clear();
        for (const [key, value] of pairsOf(values)) store.setItem(key, value);
      },
    })),
    {
      read: () => [...this.#cookies].flat(),
      write: (_, values) => (this.#cookies = new Map(/** @type {[string, string][]} */ (pairsOf(values)))),
    },
  ];

  static async wipe() {
    localStorage.clear();
    sessionStorage.clear();
    for (const { name = "" } of Storage.#hasDatabases ? await indexedDB.databases() : []) {
      await new Promise(done => Object.assign(indexedDB.deleteDatabase(name), { onsuccess: done, onerror: done }));
    }
  }

  /** @param {import("./chance.js").Realm} realm */
  install(realm) {
    Pending.wrap(realm.IDBFactory.prototype, "open", request => ((Storage.#hasDatabases = true), request));
    Object.defineProperty(realm.document, "cookie", {
      get: () => [...this.#cookies.values()].join("; "),
      set: text => {
        const [pair] = String(text).split(";");
        const name = pair.split("=")[0].trim();
        if (/max-age=(0|-)|expires=[^;]*19\d\d/i.test(text)) this.#cookies.delete(name);
        else this.#cookies.set(name, pair.trim());
      },
    });
    // A service worker would outlast the game, and stand between us and the next.
    const { serviceWorker } = realm.navigator;
    const registration = Object.assign(new realm.EventTarget(), { scope: `${origin}/`, async update() {} });
    if (serviceWorker) Object.assign(serviceWorker, { register: async () => registration });
  }
}
