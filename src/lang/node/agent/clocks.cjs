// The clocks that a program reads. Time that we skip passes on all of them alike.
"use strict";

const RealDate = Date;
const { now: realDate } = Date;
const { bigint: realNanoseconds } = process.hrtime;

let skipped = 0;

/** Moves the clocks on, and says by how much in all. @type {(milliseconds: number) => number} */
const skip = (milliseconds) => (skipped += Math.max(milliseconds, 0));

const nanoseconds = () => realNanoseconds() + BigInt(Math.round(skipped * 1e6));

/** In milliseconds, from any start. */
const now = () => Number(realNanoseconds()) / 1e6 + skipped;

/** @type {(since?: [number, number]) => [number, number]} */
function hrtime([seconds, rest] = [0, 0]) {
  const time = nanoseconds() - BigInt(seconds) * 1_000_000_000n - BigInt(rest);
  return [Number(time / 1_000_000_000n), Number(time % 1_000_000_000n)];
}

/** `onDate` hears of each reading of the date. @type {(onDate?: () => void) => void} */
function install(onDate = () => {}) {
  const date = () => (onDate(), realDate() + Math.floor(skipped));
  RealDate.now = date;
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => String(new RealDate(date())),
    construct: (target, values, made) => Reflect.construct(target, values.length ? values : [date()], made),
  });
  const [start, uptime] = [now() - skipped - performance.now(), process.uptime];
  Object.defineProperty(performance, "now", { value: () => now() - start, configurable: true, writable: true });
  process.uptime = () => uptime() + skipped / 1000;
  process.hrtime = Object.assign(hrtime, { bigint: nanoseconds });
}

module.exports = { install, now, skip };
