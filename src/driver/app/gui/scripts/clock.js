/** @typedef {import("./dice.js").Realm} Realm */
/** @typedef {{due: number, run: () => void, period?: number}} Timer */

/** Time that passes only when we say so. Its text is also run in workers, so it names nothing outside itself. */
export class Clock {
  /** Reading the clock takes this many milliseconds, so that a loop that watches it ends. */
  static READING = 0.01;
  /** Frames come as slowly as on a weak machine, since each one costs real time. */
  static FRAME = 80;

  now = 0;
  #epoch = Date.UTC(2024, 0, 1);
  /** How far the time that the page reads is ahead of `now`. */
  #lead = 0;
  /** @type {Map<number, Timer>} */
  #timers = new Map();
  #lastId = 0;
  #dice;

  /** @param {import("./dice.js").Dice} dice */
  constructor(dice) {
    this.#dice = dice;
    this.#epoch += Math.floor(dice.fraction() * 365 * 86_400_000);
  }

  /** The moment that a person takes over a click, which no timer notices. */
  hesitate() {
    this.#lead += this.#dice.fraction() * 1000;
  }

  /** @type {(delay: number, run: () => void, period?: number) => number} */
  after(delay, run, period) {
    this.#timers.set(++this.#lastId, { due: this.now + delay, run, period });
    return this.#lastId;
  }

  get isIdle() {
    return this.#timers.size === 0;
  }

  /** Runs the next timer, if one is due by `limit`. @param {number} limit */
  tick(limit) {
    let next;
    for (const entry of this.#timers) if (!next || entry[1].due < next[1].due) next = entry;
    if (!next || next[1].due > limit) return false;
    const [id, timer] = next;
    this.now = Math.max(this.now, timer.due);
    if (timer.period === undefined) this.#timers.delete(id);
    else timer.due = this.now + timer.period;
    timer.run();
    return true;
  }

  /** Takes over from the timers of any earlier document. @param {Realm} realm */
  install(realm) {
    this.#timers.clear();
    this.#installTimers(realm);
    this.#installReadings(realm);
  }

  /** @param {Realm} realm */
  #installTimers(realm) {
    /** @type {(handler: any, values: () => unknown[]) => () => void} */
    const task = (handler, values) => () => {
      try {
        if (typeof handler === "function") handler.apply(realm, values());
        else realm.eval(String(handler));
      } catch (error) {
        realm.reportError(error);
      }
    };
    /** @type {(repeats: boolean) => (handler: any, delay: any, ...values: unknown[]) => number} */
    const timer =
      repeats =>
      (handler, delay, ...values) => {
        const wait = Math.max(delay | 0, repeats ? 4 : 1);
        return this.after(
          wait,
          task(handler, () => values),
          repeats ? wait : undefined,
        );
      };
    const cancel = (/** @type {any} */ id) => void this.#timers.delete(Number(id));
    const idleTime = { didTimeout: false, timeRemaining: () => 50 };
    Object.assign(realm, {
      setTimeout: timer(false),
      setInterval: timer(true),
      requestAnimationFrame: (/** @type {any} */ handler) =>
        this.after(
          Clock.FRAME - (this.now % Clock.FRAME),
          task(handler, () => [this.now + this.#lead]),
        ),
      requestIdleCallback: (/** @type {any} */ handler) =>
        this.after(
          1,
          task(handler, () => [idleTime]),
        ),
      clearTimeout: cancel,
      clearInterval: cancel,
      cancelAnimationFrame: cancel,
      cancelIdleCallback: cancel,
    });
    Object.assign(realm, { webkitRequestAnimationFrame: realm.requestAnimationFrame });
  }

  /** @param {Realm} realm */
  #installReadings(realm) {
    const read = (/** @type {Function} */ called) => {
      this.#dice.note("it reads the clock", called);
      return this.now + (this.#lead += Clock.READING);
    };
    const date = (/** @type {Function} */ called) => Math.floor(this.#epoch + read(called));
    const uptime = () => read(uptime);
    const now = () => date(now);
    /** @type {(real: DateConstructor, values: unknown[], kind: Function) => object} */
    const construct = (real, values, kind) => Reflect.construct(real, values.length ? values : [date(construct)], kind);
    /** @type {(real: DateConstructor) => string} */
    const apply = real => String(new real(date(apply)));

    realm.Date.now = now;
    realm.Date = new Proxy(realm.Date, { construct, apply });
    realm.performance.now = uptime;
    Object.defineProperty(realm.Event.prototype, "timeStamp", { get: uptime });
  }
}
