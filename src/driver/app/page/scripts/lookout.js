/** @typedef {import("./chance.js").Realm} Realm */

/**
 * Notices the use of anything that is not known to be safe: to depend only on the moves and our dice, or to be in our
 * hands. Its text is also run in workers, so it names nothing outside itself.
 */
export class Lookout {
  static #LANGUAGE = String.raw`
    globalThis undefined NaN Infinity eval isFinite isNaN parseFloat parseInt (en|de)codeURI(Component)? (un)?escape
    Object Function Boolean Number BigInt String Symbol RegExp Array (Weak)?(Map|Set) Promise Proxy Reflect JSON Math
    Iterator \w*Error (Big)?(Int|Uint|Float)\d+(Clamped)?Array ArrayBuffer DataView WebAssembly (Async)?DisposableStack
    atob btoa structuredClone queueMicrotask reportError Text(En|De)coder URL URLSearchParams DOMException console`;

  /** The document, its layout and its events, in a window whose size is fixed. */
  static #DOCUMENT = String.raw`
    window self top document location history navigation name status length origin closed opener event on[a-z]+
    Window Document DocumentFragment DocumentType ShadowRoot Node NodeList NodeFilter TreeWalker NamedNodeMap Attr Text
    Comment CharacterData Element Range Selection getSelection (HTML|SVG|MathML|CSS|DOM)\w* \w*Event EventTarget
    Image Option FormData XMLSerializer customElements AbortController (Mutation|Resize|Intersection)Observer
    getComputedStyle matchMedia MediaQueryList StyleSheet FontFace KeyframeEffect Animation focus blur print
    (inner|outer)(Width|Height) scroll\w* page[XY]Offset screen devicePixelRatio visualViewport isSecureContext
    (Offscreen)?Canvas\w* Path2D ImageData ImageBitmap createImageBitmap TextMetrics trustedTypes`;

  /** What we replace, wait for, or empty before each game. */
  static #OURS = String.raw`
    Date Intl performance crypto navigator (set|clear)(Timeout|Interval) alert confirm prompt open close
    (webkitR|r)equestAnimationFrame cancelAnimationFrame (request|cancel)IdleCallback scheduler
    Audio (webkit)?AudioContext Audio(Buffer|Node|Param) (Oscillator|Gain)Node speechSynthesis SpeechSynthesisUtterance
    fetch Request Response Headers Blob XMLHttpRequest MessageChannel MessagePort postMessage importScripts
    localStorage sessionStorage Storage indexedDB IDB\w+ WorkerGlobalScope DedicatedWorkerGlobalScope`;

  /** The safe members of the interfaces through which a safe global leads to more than the document. */
  static #MEMBERS = {
    AbortSignal: "aborted reason onabort throwIfAborted",
    Animation: `
      id effect playbackRate updatePlaybackRate playState replaceState pending ready finished on[a-z]+ cancel
      commitStyles finish pause persist play reverse`,
    Crypto: "getRandomValues randomUUID subtle",
    Document: String.raw`
      on[a-z]+ (create|get|query|append|prepend|replace|element|caret|exit|webkit)\w* \w*(Element|Node|Child|Color)
      URL documentURI implementation compatMode char\w+ inputEncoding contentType doctype xml\w+ domain referrer cookie
      readyState title dir body head all images embeds plugins applets links anchors forms scripts currentScript
      defaultView designMode hidden visibilityState fullscreen\w* \w*[sS]tyleSheets fonts children childElementCount
      open close clear write writeln evaluate execCommand hasFocus moveBefore`,
    Event: `
      type target currentTarget srcElement eventPhase bubbles cancelable composed composedPath defaultPrevented
      returnValue cancelBubble initEvent preventDefault stopPropagation stopImmediatePropagation timeStamp [A-Z_]+`,
    HTMLCanvasElement: "width height getContext toDataURL",
    HTMLIFrameElement: String.raw`src name width height allow\w* frameBorder loading`,
    IntersectionObserverEntry: String.raw`target isIntersecting intersection\w+ boundingClientRect rootBounds`,
    Navigator: String.raw`
      app(Name|Version|CodeName) platform product\w* vendor\w* userAgent languages? maxTouchPoints cookieEnabled onLine
      vibrate clipboard serviceWorker`,
    Performance: "now mark measure clearMarks clearMeasures",
    PerformanceEntry: "name entryType",
    ReadableStream: "locked cancel",
    SubtleCrypto: "digest",
    WorkerNavigator: "platform userAgent languages?",
  };

  /** @type {(names: string) => (name: string) => boolean} */
  static #noneOf = names => {
    const pattern = new RegExp(`^(constructor|${names.trim().split(/\s+/).join("|")})$`);
    return name => !pattern.test(name);
  };

  /** A worker's own workers are out of our hands. */
  static #globals = Object.getOwnPropertyNames(globalThis).filter(
    this.#noneOf(`${this.#LANGUAGE} ${this.#DOCUMENT} ${this.#OURS} ${globalThis.document ? "Worker" : ""}`),
  );

  static #members = Object.entries(this.#MEMBERS).flatMap(([kind, safe]) => {
    const names = Object.getOwnPropertyNames(Reflect.get(globalThis, kind)?.prototype ?? {});
    return names.filter(this.#noneOf(safe)).map(name => [kind, name]);
  });

  /**
   * A browser builds each global when it is first read, and building all for each game would be slow. So a page is
   * lent the tab's own at first, and has its own kept for it from then on.
   * @type {Set<string>}
   */
  static #asked = new Set();

  /** Whether the page has used anything that is not safe. It may then wait for something that we do not see. */
  hasSeenAny = false;
  #notes;

  /** @param {import("./chance.js").Notes} notes */
  constructor(notes) {
    this.#notes = notes;
  }

  /** @param {Realm} realm */
  install(realm) {
    for (const [kind, name] of Lookout.#members) {
      this.#watchMember(Reflect.get(realm, kind).prototype, name, `${kind}.${name}`);
    }
    for (const name of Lookout.#globals) this.#watchGlobal(realm, name);
  }

  /** @param {string} name */
  #note(name) {
    this.hasSeenAny = true;
    this.#notes.note(`it uses ${name}, which may differ from run to run`);
  }

  /** A function may be looked for without being used. @type {(callable: Function, name: string) => Function} */
  #watched(callable, name) {
    return new Proxy(callable, {
      apply: (target, self, values) => (this.#note(name), Reflect.apply(target, self, values)),
      construct: (target, values, made) => (this.#note(name), Reflect.construct(target, values, made)),
      get: (target, key) => {
        const isStatic = typeof key === "string" && key !== "prototype" && !(key in Function.prototype);
        if (isStatic) this.#note(`${name}.${key}`);
        return Reflect.get(target, key);
      },
    });
  }

  /** @type {(owner: object, key: string, name: string) => void} */
  #watchMember(owner, key, name) {
    const { value, get } = Object.getOwnPropertyDescriptor(owner, key) ?? {};
    if (get) Object.defineProperty(owner, key, { get: /** @type {() => unknown} */ (this.#watched(get, name)) });
    else if (typeof value === "function") Reflect.set(owner, key, this.#watched(value, name));
  }

  /** @type {(realm: Realm, name: string) => void} */
  #watchGlobal(realm, name) {
    const isKept = realm === globalThis || Lookout.#asked.has(name);
    const own = isKept ? Object.getOwnPropertyDescriptor(realm, name) : undefined;
    if (!Reflect.deleteProperty(realm, name)) return;
    const set = (/** @type {unknown} */ value) =>
      void Object.defineProperty(realm, name, { value, writable: true, enumerable: true });
    const get = () => {
      Lookout.#asked.add(name);
      const value = own ? (own.get?.call(realm) ?? own.value) : Reflect.get(globalThis, name);
      if (typeof value !== "function") return (this.#note(name), value);
      const watched = this.#watched(value, name);
      return (set(watched), watched);
    };
    Object.defineProperty(realm, name, { get, set, configurable: true });
  }
}
