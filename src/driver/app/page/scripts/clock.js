/** @typedef {import("./chance.js").Realm} Realm */
/**
 * `delay` is what the page asked for, and `holds` is all that `run` works with.
 * @typedef {{due: number, run: () => void, holds: unknown[], period?: number, delay?: number}} Timer
 */

/** Time that passes only when we say so. Its text is also run in workers, so it names nothing outside itself. */
export class Clock {
  /** Reading the clock takes this many milliseconds, so that a loop that watches it ends. No browser is quicker. */
  static READING = 0.0001;
  /**
   * A task that has read the clock this often is watching it, perhaps with much work between readings. So real time
   * counts too, but only a share of it after a grace, lest a busy machine cut a search short.
   */
  static WATCHING = { readings: 16, grace: 1000, share: 0.5 };
  /** A timer that is set for no longer only lets others have their turn. */
  static YIELD = 4;
  /** A timer that is set for this long is no pause. */
  static ALARM = 10_000;
  /** Frames come as slowly as on a weak machine, since each one costs real time. */
  static FRAME = 80;

  now = 0;
  /** The date at the start, once the page has read it. @type {number | undefined} */
  #epoch;
  /** In [0, 1). It decides the date and the user's pace. */
  #luck = 0;
  /** How far the time that the page reads is ahead of `now`. */
  #lead = 0;
  /** @type {Map<number, Timer>} */
  #timers = new Map();
  #lastId = 0;
  #notes;
  #realTime = performance.now.bind(performance);
  /** How often the present task has read the clock, and the real time and the lead when it was found watching. */
  #task = { readings: 0, since: 0, lead: 0 };
  /** The alarms that were set when the user last moved. @type {number[]} */
  #alarms = [];

  /** @param {import("./chance.js").Notes} notes @param {number} luck */
  constructor(notes, luck) {
    this.#notes = notes;
    this.#luck = luck;
  }

  /** All that bears on a page which does not read it. */
  get state() {
    const timers = [...this.#timers].map(([id, { due, period, delay, holds }]) => [
      id,
      due - this.now,
      period,
      delay,
      holds.length,
      ...holds,
    ]);
    return [this.#lastId, ...timers.flat()];
  }

  /** Gives the way back to this moment. */
  save() {
    const [now, lead, epoch, lastId] = [this.now, this.#lead, this.#epoch, this.#lastId];
    const timers = new Map(this.#timers);
    return () => {
      [this.now, this.#lead, this.#epoch, this.#lastId] = [now, lead, epoch, lastId];
      this.#timers = new Map(timers);
    };
  }

  /** The moment that a person takes over a click, which no timer notices. @param {number} luck */
  hesitate(luck) {
    this.#luck = luck;
    this.#lead += luck * 1000;
    this.#task.readings = 0;
    this.#alarms = [...this.#timers].flatMap(([id, { delay = 0 }]) => (delay >= Clock.ALARM ? [id] : []));
  }

  /** An alarm that the user's move does not call off would ring at a move of the user's choosing. */
  noteAlarms() {
    if (this.#alarms.some(id => this.#timers.has(id)))
      this.#notes.note("it sets a timer that runs on from move to move");
  }

  /** @type {(wait: number, timer: Omit<Timer, "due">) => number} */
  after(wait, timer) {
    this.#timers.set(++this.#lastId, { due: this.now + wait, ...timer });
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
    else this.#timers.set(id, { ...timer, due: this.now + timer.period });
    this.#task.readings = 0;
    if (this.#interrupts(timer)) this.#notes.note("it thinks until a timer ends");
    timer.run();
    return true;
  }

  /** Whether `timer` ends amid work that is done in slices, of which a slower machine would have done fewer. @param {Timer} timer */
  #interrupts({ delay = 0, period }) {
    const isYield = (/** @type {Timer} */ other) => !other.period && (other.delay ?? Infinity) <= Clock.YIELD;
    return !period && delay > Clock.YIELD && [...this.#timers.values()].some(isYield);
  }

  /** The time that the page reads. */
  #read() {
    const task = this.#task;
    const { readings, grace, share } = Clock.WATCHING;
    this.#notes.note("it reads the clock");
    this.#lead += Clock.READING;
    if (++task.readings === readings) [task.since, task.lead] = [this.#realTime() + grace, this.#lead];
    // The real clock is slow to read.
    const isDue = task.readings > readings && (task.readings < 1024 || task.readings % 256 === 0);
    if (isDue) this.#lead = Math.max(this.#lead, task.lead + share * (this.#realTime() - task.since));
    return this.now + this.#lead;
  }

  /** The time stamp of a frame, which counts as a reading unless `handler` leaves it unused. @param {Function} handler */
  #stampFor(handler) {
    const text = Function.prototype.toString.call(handler);
    const [head, listed, alone] = /^[\w$#*\s]*\(\s*([\w$]*)\s*[,)]|^(?:async\s+)?([\w$]+)\s*=>/.exec(text) ?? [];
    const time = this.now + this.#lead;
    // A bound function or a promise's `resolve` shows no text, so it gets a number that tells when it is used.
    if (text.endsWith("[native code] }") && (handler.length === 0 || handler.name === "")) {
      return Object.assign(Object(time), {
        valueOf: () => (this.#read(), time),
        toString: () => (this.#read(), `${time}`),
      });
    }
    const names = [listed ?? alone, "arguments", "eval", "native"];
    const isUsed =
      head === undefined ||
      text
        .slice(head.length)
        .match(/[\w$]+/g)
        ?.some(word => names.includes(word));
    return isUsed ? this.#read() : time;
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
        const [run, holds] = [task(handler, () => values), [handler, ...values]];
        return this.after(wait, { run, holds, delay: wait, period: repeats ? wait : undefined });
      };
    const cancel = (/** @type {any} */ id) => void this.#timers.delete(Number(id));
    const idleTime = () => {
      const end = this.now + this.#lead + 50;
      return { didTimeout: false, timeRemaining: () => Math.max(end - this.#read(), 0) };
    };
    Object.assign(realm, {
      setTimeout: timer(false),
      setInterval: timer(true),
      requestAnimationFrame: (/** @type {any} */ handler) =>
        this.after(Clock.FRAME - (this.now % Clock.FRAME), {
          run: task(handler, () => [this.#stampFor(handler)]),
          holds: [handler, "frame"],
        }),
      requestIdleCallback: (/** @type {any} */ handler) =>
        this.after(1, { run: task(handler, () => [idleTime()]), holds: [handler, "idle"] }),
      clearTimeout: cancel,
      clearInterval: cancel,
      cancelAnimationFrame: cancel,
      cancelIdleCallback: cancel,
    });
    Object.assign(realm, { webkitRequestAnimationFrame: realm.requestAnimationFrame });
  }

  /** @param {Realm} realm */
  #installReadings(realm) {
    const uptime = () => this.#read();
    const epoch = () => (this.#epoch ??= Date.UTC(2024, 0, 1) + this.#luck * 365 * 86_400_000);
    const now = () => Math.floor(epoch() + this.#read());

    realm.Date.now = now;
    realm.Date = realm.Date.prototype.constructor = new Proxy(realm.Date, {
      construct: (real, values, kind) => Reflect.construct(real, values.length ? values : [now()], kind),
      apply: real => String(new real(now())),
    });
    realm.Performance.prototype.now = uptime;
    Object.defineProperty(realm.Event.prototype, "timeStamp", { get: uptime });

    // A date that is formatted is the present one unless it is given.
    const formats = realm.Intl.DateTimeFormat.prototype;
    const { formatToParts } = formats;
    const boundFormat = /** @type {() => Function} */ (Object.getOwnPropertyDescriptor(formats, "format")?.get);
    formats.formatToParts = function (date = now()) {
      return formatToParts.call(this, date);
    };
    Object.defineProperty(formats, "format", {
      get() {
        return (date = now()) => boundFormat.call(this)(date);
      },
    });
  }
}
