// One visit to the page, in a new frame, with its time and its chance in our hands.

import { Captions } from "./captions.js";
import { Dice, adoptCrypto } from "./chance.js";
import { Clock } from "./clock.js";
import { Digest } from "./digest.js";
import { adoptEffects, finishAnimations } from "./effects.js";
import { KEY_EVENTS, sourceOf } from "./keys.js";
import { Lookout } from "./lookout.js";
import { Memory } from "./memory.js";
import { Pending } from "./pending.js";
import { frameIn, nameOf, placeOf } from "./places.js";
import { Storage } from "./storage.js";
import { adoptWorkers } from "./workers.js";

/** @typedef {import("./chance.js").Realm} Realm */
/** @typedef {import("./chance.js").Cast} Cast */

const PRESSES = ["click", "mousedown", "mouseup", "pointerdown", "pointerup"];

/** The real milliseconds for a page that may wait for something which `Pending` does not see, and for any other. */
const GRACE = { unseen: 1500, usual: 20 };

/** Some bots search by changing the document, which is slow while it is watched. So these first steps are not. */
const UNWATCHED_STEPS = 6;

export class Stage {
  dice = new Dice(placeOf);
  /** That of the present document, if it is to be saved. @type {Memory | undefined} */
  memory;
  /** Whether it has asked its server for more than a file in this turn. */
  hasAskedItsServer = false;
  captions = new Captions();
  pending = new Pending();
  /** The page's window, from the time that it starts to load. */
  realm = /** @type {Realm} */ (window);
  /** The first error of this turn, with its place. @type {string | null} */
  error = null;
  /** Files that it asked for and did not get, and whether each is code or data. @type {Map<string, boolean>} */
  withheld = new Map();
  /** The elements that listen for the mouse. @type {WeakSet<EventTarget>} */
  listening = new WeakSet();
  /** The source of each function that listens for keys. @type {Set<string>} */
  keyListeners = new Set();
  /** Answers a dialog. @type {(kind: string, text: string, suggestion?: string) => unknown} */
  onDialog = () => undefined;
  /** Whether the page may go on to another of its documents. */
  mayLeave = () => true;
  /** Called when what is shown may be about to be painted over. */
  onCurtain = () => {};

  #frame = document.createElement("iframe");
  #storage = new Storage();
  #lookout = new Lookout(this);
  #hasChanged = true;
  #observer = new MutationObserver(() => (this.#hasChanged = true));
  #unwatchedSteps = 0;
  #isSaved;
  #hasNote = false;
  #luck = new Digest();

  /** @param {Cast} cast @param {boolean} isSaved */
  constructor(cast, isSaved) {
    this.cast = cast;
    this.#isSaved = isSaved;
    this.recast(cast);
    this.clock = new Clock(this, this.luck());
  }

  /** Whether nothing has been left to chance since the cast. */
  get isSteady() {
    return !this.#hasNote && this.dice.report().count === 0;
  }

  /** Those since the cast. */
  get draws() {
    return this.isSteady ? {} : this.dice.report();
  }

  /** @param {string} what */
  note(what) {
    if (this.#hasNote) return;
    this.#hasNote = true;
    const place = placeOf();
    this.dice.note(place ? `${what} (${place})` : what);
  }

  /** A number in [0, 1) that follows from the cast, for chance that is not the page's own. */
  luck() {
    this.#luck.add("next");
    return this.#luck.fraction;
  }

  /** @param {string} address */
  async load(address) {
    await Storage.wipe();
    // The server puts a call of `adopt` at the top of each document.
    Object.assign(this.#frame, { src: address, adopt: (/** @type {Realm} */ realm) => this.#adopt(realm) });
    this.#frame.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
    this.pending.expect(this.#frame, ["load"]);
    document.body.append(this.#frame);
    await this.pending.finish();
  }

  close() {
    this.#observer.disconnect();
    this.#frame.remove();
    this.pending.close();
  }

  /** @param {Cast} cast */
  recast(cast) {
    [this.cast, this.#hasNote, this.#luck] = [cast, false, Digest.of(JSON.stringify(cast))];
    this.dice.cast(cast);
  }

  /** Called before a click that may set the bot thinking. */
  expectWork() {
    this.#observer.disconnect();
    this.#unwatchedSteps = UNWATCHED_STEPS;
  }

  /** Lets the page finish what it is at without moving the clock, and says whether its document changed. */
  async rest() {
    await this.pending.finish();
    const hasChanged = this.#hasChanged || this.#unwatchedSteps > 0;
    this.#hasChanged = false;
    if (this.#unwatchedSteps === 1) this.#observe();
    else if (this.#unwatchedSteps > 1) this.#unwatchedSteps--;
    if (hasChanged) finishAnimations(this.realm, this.clock);
    return hasChanged;
  }

  /** Runs its timers up to the time that `limit` gives. @param {() => number} limit */
  async run(limit) {
    await this.rest();
    await this.runOn(limit, () => {});
  }

  /**
   * Like `run` for a page that is at rest, and calls `watch` after each timer.
   * @type {(limit: () => number, watch: (hasChanged: boolean) => void) => Promise<void>}
   */
  async runOn(limit, watch) {
    while (this.clock.tick(limit())) watch(await this.rest());
  }

  /** Waits in real time for what we may have missed, and says whether anything came. */
  async linger() {
    const mayWait = this.#lookout.hasSeenAny;
    const wasIdle = this.clock.isIdle;
    this.#observe();
    for (let waited = 0; waited < (mayWait ? GRACE.unseen : GRACE.usual); waited += GRACE.usual) {
      await this.pending.pause(GRACE.usual);
      await this.pending.finish();
      if (this.#hasChanged || wasIdle !== this.clock.isIdle) return true;
    }
    return false;
  }

  /** @param {{message: string, filename?: string, lineno?: number, error?: any}} event */
  blame({ message, filename, lineno, error }) {
    const [file = filename, line = lineno] = frameIn(error?.stack);
    const place = file ? `${nameOf(file)}:${line}: ` : "";
    this.error ??= `${place}${message.replace(/^Uncaught /, "")}`.slice(0, 300);
  }

  #observe() {
    this.#unwatchedSteps = 0;
    this.#observer.observe(this.realm.document, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
  }

  /** @param {Realm} realm */
  #adopt(realm) {
    this.realm = realm;
    this.#hasChanged = true;
    this.#observe();
    realm.document.currentScript?.remove();
    for (const part of [this.dice, this.clock, this.pending, this.#storage]) part.install(realm);
    this.pending.expect(this.#frame, ["load"]);
    adoptCrypto(realm, this.dice, this);
    adoptWorkers(realm, this);
    adoptEffects(realm, this.clock, () => (this.#hasChanged = true));
    this.#watchDocument(realm);
    this.#watchFailures(realm);
    this.#watchDepartures(realm);
    this.#watchCanvases(realm);

    for (const kind of ["alert", "confirm", "prompt"]) {
      const dialog = (text = "", suggestion = "") => this.onDialog(kind, String(text), String(suggestion));
      Object.assign(realm, { [kind]: dialog });
    }
    // Some bots log every position that they search.
    for (const name of Object.keys(realm.console)) {
      if (name !== "createTask") Object.assign(realm.console, { [name]: () => {} });
    }
    // The clock is put back as a whole.
    const clock = { read: () => this.clock.state, write() {} };
    if (this.#isSaved) this.memory = new Memory(realm, [clock, ...this.#storage.facets], this.#lookout);
    this.#lookout.install(realm);
    for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(realm, name);
  }

  /** @param {Realm} realm */
  #watchDocument(realm) {
    const { pending, listening, keyListeners } = this;
    for (const { prototype } of [realm.HTMLImageElement, realm.HTMLScriptElement]) {
      const source = Object.getOwnPropertyDescriptor(prototype, "src");
      Object.defineProperty(prototype, "src", {
        set(address) {
          source?.set?.call(this, address);
          if (this.loading !== "lazy") pending.expect(this, ["load", "error"], Pending.DOUBTFUL);
        },
      });
    }
    const { addEventListener } = realm.EventTarget.prototype;
    realm.EventTarget.prototype.addEventListener = function (type, listener, options) {
      if (KEY_EVENTS.includes(type)) keyListeners.add(sourceOf(listener));
      if (PRESSES.includes(type)) listening.add(this ?? realm);
      addEventListener.call(this ?? realm, type, listener, options);
    };
    Pending.wrap(realm, "postMessage", () => pending.expect(realm, ["message"], Pending.DOUBTFUL));
  }

  /** @param {Realm} realm */
  #watchFailures(realm) {
    const onError = (/** @type {ErrorEvent} */ event) => {
      const { target } = event;
      if (target instanceof realm.HTMLScriptElement) this.withheld.set(nameOf(target.src || realm.document.URL), true);
      else if (target instanceof realm.HTMLLinkElement) this.withheld.set(nameOf(target.href), false);
      else if (target === realm) this.blame(event);
    };
    realm.addEventListener("error", onError, true);
    realm.addEventListener("unhandledrejection", ({ reason }) =>
      this.blame({ message: String(reason), error: reason }),
    );
    // An address with no ending, or with that of a program, names no file.
    const noteAnswer = (/** @type {number} */ status, /** @type {string} */ address) => {
      this.hasAskedItsServer ||= status === 404 && /^[^.]*(\.(php|py|aspx?|cgi))?$/.test(nameOf(address));
    };
    Pending.wrap(realm, "fetch", promise =>
      promise.then((/** @type {Response} */ response) => (noteAnswer(response.status, response.url), response)),
    );
    Pending.wrap(realm.XMLHttpRequest.prototype, "open", (_, request) =>
      request.addEventListener("readystatechange", () => noteAnswer(request.status, request.responseURL)),
    );
    realm.addEventListener("securitypolicyviolation", ({ blockedURI, effectiveDirective }) => {
      if (blockedURI.includes("//")) this.withheld.set(blockedURI, /^(script|connect|worker)/.test(effectiveDirective));
    });
  }

  /** @param {Realm} realm */
  #watchDepartures(realm) {
    Reflect.get(realm, "navigation").addEventListener("navigate", (/** @type {any} */ event) => {
      const { url, sameDocument } = event.destination;
      if (event.hashChange) this.pending.expect(realm, ["hashchange"], Pending.DOUBTFUL);
      if (sameDocument) return;
      if (url.startsWith(`${origin}/`) && event.downloadRequest === null && this.mayLeave()) {
        this.pending.expect(this.#frame, ["load"], 10 * Pending.DOUBTFUL);
      } else {
        event.preventDefault();
      }
    });
    // A form leaves a moment after it is sent.
    realm.addEventListener("submit", event => event.defaultPrevented || this.pending.add(this.pending.pause(50)));
    Object.assign(realm, { open: (address = "") => void (address && realm.location.assign(address)) });
  }

  /** A result is often written over the board as soon as the last mark is drawn. @param {Realm} realm */
  #watchCanvases(realm) {
    const { prototype } = realm.CanvasRenderingContext2D;
    const { fillText, fillRect, clearRect, drawImage } = prototype;
    const { captions } = this;
    const announce = () => this.onCurtain();
    prototype.fillText = function (...values) {
      const [text, x, y] = values;
      if (String(text).length > 2) announce();
      captions.write(this, String(text), x, y);
      fillText.apply(this, values);
    };
    prototype.fillRect = function (...values) {
      const isSheer = () => this.globalAlpha < 1 || String(this.fillStyle).startsWith("rgba");
      if (values[2] > this.canvas.width / 2 && isSheer()) announce();
      captions.cover(this, ...values);
      fillRect.apply(this, values);
    };
    prototype.clearRect = function (...values) {
      captions.cover(this, ...values);
      clearRect.apply(this, values);
    };
    prototype.drawImage = function (/** @type {any} */ image, /** @type {number[]} */ ...places) {
      const [x, y, width = image?.width, height = image?.height] = places.slice(places.length > 4 ? 4 : 0);
      captions.paste(this, x, y, width, height);
      Reflect.apply(drawImage, this, [image, ...places]);
    };
  }
}
