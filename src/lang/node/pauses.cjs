// Loaded ahead of a game, to shorten its pauses. All shrink alike, so they end in the same order.
"use strict";

const timers = require("node:timers");
const promised = require("node:timers/promises");

const SPEED_UP = 10;
/** A timer that is set for longer is the user's time to answer. */
const LONGEST_PAUSE_MS = 5000;

/** `place` is that of the delay among the arguments. @type {(owner: object, name: string, place: number) => void} */
function hurry(owner, name, place) {
  /** @type {(start: Function, self: unknown, values: unknown[]) => unknown} */
  const apply = (start, self, values) => {
    const delay = Number(values[place]);
    if (delay <= LONGEST_PAUSE_MS) values[place] = delay / SPEED_UP;
    return Reflect.apply(start, self, values);
  };
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
}

for (const name of ["setTimeout", "setInterval"]) {
  hurry(globalThis, name, 1);
  hurry(timers, name, 1);
  hurry(promised, name, 0);
}
