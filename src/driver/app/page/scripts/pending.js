/** @typedef {import("./chance.js").Realm} Realm */

/** What a page waits for in real time. Its text is also run in workers, so it names nothing outside itself. */
export class Pending {
  /** How long to wait for something that may never come, in milliseconds. */
  static DOUBTFUL = 1000;

  /** @type {Set<Promise<unknown>>} */
  #open = new Set();
  #wake = () => {};
  #channel = new MessageChannel();
  #setTimeout = setTimeout.bind(globalThis);

  /** @type {(task: Promise<unknown>, patience?: number) => void} */
  add(task, patience) {
    const close = () => (this.#open.delete(task), this.#wake());
    this.#open.add(task);
    task.then(close, close);
    if (patience) this.#setTimeout(close, patience);
  }

  /** @type {(target: EventTarget, types: string[], patience?: number) => void} */
  expect(target, types, patience) {
    const event = new Promise(done => types.forEach(type => target.addEventListener(type, done, { once: true })));
    this.add(event, patience);
  }

  /** Returns once the page has had its say on every task. */
  async finish() {
    do {
      while (this.#open.size > 0) await new Promise(done => (this.#wake = () => done(null)));
      await new Promise(done => {
        this.#channel.port1.onmessage = done;
        this.#channel.port2.postMessage(null);
      });
    } while (this.#open.size > 0);
  }

  /** @param {number} milliseconds */
  pause(milliseconds) {
    return new Promise(done => this.#setTimeout(done, milliseconds));
  }

  close() {
    this.#channel.port1.close();
  }

  /** Takes over from the tasks of any earlier document. @param {Realm} realm */
  install(realm) {
    this.#open.clear();
    const bodies = ["json", "text", "arrayBuffer", "blob", "bytes"];
    /** @type {[object | undefined, string[]][]} */
    const promising = [
      [realm, ["fetch", "createImageBitmap"]],
      [realm.Response.prototype, bodies],
      [realm.Blob.prototype, bodies],
      [realm.WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]],
      [realm.HTMLImageElement?.prototype, ["decode"]],
      [realm.BaseAudioContext?.prototype, ["decodeAudioData"]],
      [realm.SubtleCrypto?.prototype, ["digest"]],
      [Reflect.get(realm, "scheduler"), ["postTask", "yield"]],
    ];
    for (const [owner, names] of promising) {
      // The page gets a promise of its own, so that a rejection which it ignores is still reported.
      for (const name of names) Pending.wrap(owner, name, promise => (this.add(promise), promise.then()));
    }
    Pending.wrap(realm.XMLHttpRequest.prototype, "send", (_, request) => {
      if (request.readyState !== request.DONE) this.expect(request, ["loadend"]);
    });
    Pending.wrap(realm.IDBFactory.prototype, "open", request => {
      this.expect(request, ["success", "error"], Pending.DOUBTFUL);
      return request;
    });
    Pending.wrap(realm.IDBDatabase.prototype, "transaction", transaction => {
      this.expect(transaction, ["complete", "abort"], Pending.DOUBTFUL);
      return transaction;
    });
    // The server has each `import()` go through this.
    /** @type {(load: (...values: unknown[]) => Promise<unknown>) => typeof load} */
    const tttAwaited =
      load =>
      (...values) => {
        const module = load(...values);
        this.add(module);
        return module.then();
      };
    Object.assign(realm, { tttAwaited });
    this.#watchChannels(realm);
  }

  /** Schedulers post themselves messages. @param {Realm} realm */
  #watchChannels(realm) {
    /** @type {(from: MessagePort, to: MessagePort) => void} */
    const watch = (from, to) => {
      /** @type {((value: unknown) => void)[]} */
      const inFlight = [];
      to.addEventListener("message", () => inFlight.shift()?.(null));
      Pending.wrap(from, "postMessage", () => this.add(new Promise(done => inFlight.push(done)), Pending.DOUBTFUL));
    };
    realm.MessageChannel = new Proxy(realm.MessageChannel, {
      construct(real) {
        const channel = new real();
        watch(channel.port1, channel.port2);
        watch(channel.port2, channel.port1);
        return channel;
      },
    });
  }

  /**
   * Passes each result of a method through `change`, if the method exists.
   * @type {(owner: any, name: string, change: (result: any, self: any, values: any[]) => unknown) => void}
   */
  static wrap(owner, name, change) {
    const real = owner?.[name];
    if (!real) return;
    owner[name] = function (/** @type {unknown[]} */ ...values) {
      return change(real.apply(this, values), this, values);
    };
  }

  /** Tells of each assignment to a property. @type {(owner: any, name: string, tell: (self: any, value: any) => unknown) => void} */
  static wrapSetter(owner, name, tell) {
    const { set } = Object.getOwnPropertyDescriptor(owner, name) ?? {};
    if (!set) return;
    Object.defineProperty(owner, name, {
      set(value) {
        set.call(this, value);
        tell(this, value);
      },
    });
  }
}
