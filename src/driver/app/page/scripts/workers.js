// A page's workers get dice and a clock of ours too, and say when they have nothing left to do.

import { Dice, adoptCrypto } from "./chance.js";
import { Clock } from "./clock.js";
import { Lookout } from "./lookout.js";
import { Pending } from "./pending.js";

/** @typedef {import("./chance.js").Realm} Realm */

/**
 * Runs in the worker, ahead of its own script at `address`.
 * @type {(realm: any, address: string, cast: {seed: number}) => void}
 */
function prepare(realm, address, cast) {
  const [dice, pending, post] = [new Dice(), new Pending(), realm.postMessage.bind(realm)];
  dice.cast(cast);
  const clock = new Clock(dice, cast.seed / 2 ** 32);
  /** @type {string | null} */
  let earlier = null;
  const used = () => earlier ?? dice.report().unfollowed ?? (dice.report().count ? "it draws in a worker" : null);
  const { importScripts, fetch, close } = realm;
  const resolved = (/** @type {any} */ file) => (typeof file === "string" ? (URL.parse(file, address) ?? file) : file);
  realm.importScripts = (/** @type {string[]} */ ...files) => importScripts(...files.map(resolved));
  realm.fetch = (/** @type {any} */ file, /** @type {any} */ options) => fetch(resolved(file), options);
  realm.close = () => (post({ tttRests: true, used: used(), isClosed: true }), close());
  adoptCrypto(realm, dice, dice);
  for (const part of [dice, clock, pending, new Lookout(dice)]) part.install(realm);

  realm.addEventListener("message", async (/** @type {MessageEvent} */ event) => {
    const { tttCast, tttRest } = event.data ?? {};
    if (tttCast || tttRest) event.stopImmediatePropagation();
    if (tttCast) {
      earlier = used();
      dice.cast(tttCast);
      clock.hesitate(tttCast.seed / 2 ** 32);
    }
    if (!tttRest) return;
    const limit = clock.now + 60_000;
    do await pending.finish();
    while (clock.tick(limit));
    post({ tttRests: true, used: used() });
    earlier = null;
    dice.cast({ ...cast, seed: Math.floor(dice.roll() * 2 ** 32) });
  });
}

/** @type {(code: string) => string} */
const asAddress = code => `data:text/javascript,${encodeURIComponent(code)}`;

/**
 * @param {Realm} realm
 * @param {{note: (what: string) => void, pending: Pending, cast: import("./chance.js").Cast, luck: () => number, blame: (event: ErrorEvent) => void}} stage
 */
export function adoptWorkers(realm, stage) {
  // Its draws are not followed, since they come in no fixed order with the page's.
  const cast = () => ({ lean: stage.cast.lean, seed: Math.floor(stage.luck() * 2 ** 32) });
  // A worker's script is fetched later than the page expects.
  realm.URL.revokeObjectURL = () => {};

  /** @type {(address: string, options?: WorkerOptions) => string} */
  function starter(address, options) {
    const prelude = `${Dice}\n${Clock}\n${Pending}\n${Lookout}\n${adoptCrypto}\n(${prepare})(self, ...${JSON.stringify([address, cast()])});`;
    const [ours, theirs] = [asAddress(`{${prelude}}`), address].map(text => JSON.stringify(text));
    const code =
      options?.type === "module" ? `import ${ours}; import ${theirs};` : `importScripts(${ours}, ${theirs});`;
    return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  }

  realm.Worker = class extends realm.Worker {
    /** @type {((value: unknown) => void)[]} */
    #waiting = [];
    #isClosed = false;

    /** @param {string | URL} file @param {WorkerOptions} [options] */
    constructor(file, options) {
      super(starter(new URL(file, realm.document.baseURI).href, options), options);
      this.addEventListener("error", event => (event.message ? stage.blame(event) : this.#close()));
      this.addEventListener("message", event => {
        if (!event.data?.tttRests) return;
        event.stopImmediatePropagation();
        if (event.data.used) stage.note(event.data.used);
        if (event.data.isClosed) this.#close();
        else this.#waiting.shift()?.(null);
      });
      this.#awaitRest();
    }

    /** @param {unknown} message @param {any} [transfer] */
    postMessage(message, transfer) {
      super.postMessage({ tttCast: cast() });
      super.postMessage(message, transfer);
      this.#awaitRest();
    }

    terminate() {
      super.terminate();
      this.#close();
    }

    #awaitRest() {
      if (this.#isClosed) return;
      stage.pending.add(new Promise(done => this.#waiting.push(done)));
      super.postMessage({ tttRest: true });
    }

    #close() {
      this.#isClosed = true;
      for (const done of this.#waiting.splice(0)) done(null);
    }
  };
}
