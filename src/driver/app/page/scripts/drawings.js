// What has been drawn on each canvas. Its path and its stack cannot be read, so it is put back by drawing it all again.

import { Digest } from "./digest.js";
import { Pending } from "./pending.js";
import { hasIdentity } from "./snapshot.js";

/** @typedef {{name: string, values: unknown[]}} Call A call of a method, or an assignment. */

/** A longer drawing takes more time than a fresh page. */
const MAX_CALLS = 5000;
const READS = /^(constructor|get|is|measure|create)/;

/** The calls so far. It never changes, so snapshots can share it. */
export class Drawing {
  length = 0;
  name = "";

  /** @param {Drawing | null} before @param {Call} call */
  constructor(before, call) {
    this.before = before;
    this.call = call;
    this.length = (before?.length ?? 0) + 1;
    const values = call.values.map(value => (hasIdentity(value) ? JSON.stringify(sourceOf(value)) : value));
    this.name = String(Digest.of(before?.name, call.name, ...values));
  }
}

/** What an argument of a call stands for, unless that may change. @param {any} value */
function sourceOf(value) {
  if (Array.isArray(value)) return value.some(hasIdentity) ? undefined : value;
  return value.localName === "img" ? value.src : undefined;
}

export class Drawings {
  /** @type {WeakMap<object, Drawing | null>} */
  #drawings = new WeakMap();
  /** @type {WeakMap<object, any>} */
  #pens = new WeakMap();

  /** @type {import("./snapshot.js").Facet} */
  facet = {
    read: canvas => [this.#drawings.get(canvas) ?? null, this.#pens.get(canvas)],
    write: (canvas, [drawing]) => {
      const pen = this.#pens.get(canvas);
      const calls = [];
      for (let part = drawing; part; part = part.before) calls.push(part.call);
      pen.reset();
      for (const { name, values } of calls.reverse()) {
        if (typeof pen[name] === "function") pen[name](...values);
        else pen[name] = values[0];
      }
      this.#drawings.set(canvas, drawing);
    },
  };

  /** @param {any} realm @param {(what: string) => void} onDoubt */
  constructor(realm, onDoubt) {
    let isFollowed = true;
    /** @type {(pen: any, name: string, given: unknown[]) => void} */
    const note = ({ canvas }, name, given) => {
      if (!isFollowed) return;
      const values = given.map(value => (Array.isArray(value) ? [...value] : value));
      const drawing = new Drawing(this.#drawings.get(canvas) ?? null, { name, values });
      this.#drawings.set(canvas, name === "reset" ? null : drawing);
      isFollowed = drawing.length <= MAX_CALLS && values.every(value => !hasIdentity(value) || sourceOf(value));
      if (!isFollowed) onDoubt("a canvas that is hard to draw again");
    };
    const { prototype } = realm.CanvasRenderingContext2D;
    for (const [name, { set, value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (set) Pending.wrapSetter(prototype, name, (pen, given) => note(pen, name, [given]));
      else if (value && !READS.test(name)) Pending.wrap(prototype, name, (_, pen, values) => note(pen, name, values));
    }
    const canvases = realm.HTMLCanvasElement.prototype;
    Pending.wrap(canvases, "getContext", (pen, canvas) => (pen && this.#pens.set(canvas, pen), pen));
    for (const name of ["width", "height"]) Pending.wrapSetter(canvases, name, canvas => this.#drawings.delete(canvas));
  }
}
