// The moments of one visit to which it can go back.

import { finishAnimations } from "./effects.js";
import { looksOf } from "./looks.js";

/** @typedef {import("./turn.js").Table} Table */
/** @typedef {{size: number, restore: () => Promise<Table>}} Save */

/** Of all snapshots together. Those that were used last are kept. */
const MAX_VALUES = 5_000_000;

export class Saves {
  /** By their digests. @type {Map<string, Save>} */
  #saves = new Map();
  #size = 0;

  /** Gives a digest of all that the page remembers. Throws if some of that is out of reach. @param {Table} table */
  add(table) {
    const { stage, grid, layer } = table;
    const { memory, realm, clock } = stage;
    if (!memory) return null;
    const [snapshot, looks] = [memory.snapshot(), JSON.stringify(table.looks)];
    snapshot.digest.add(looks);
    const name = String(snapshot.digest);
    if (this.#saves.has(name)) return name;

    const [{ history }, elements, kept, rewindClock] = [memory, { ...grid }, { ...table }, clock.save()];
    const animations = realm.document.getAnimations();
    let isChecked = false;
    const restore = async () => {
      stage.expectWork();
      stage.onCurtain = () => {};
      memory.restore(snapshot);
      for (const animation of realm.document.getAnimations()) {
        if (!animations.includes(animation) && animation.constructor.name === "Animation") animation.cancel();
      }
      finishAnimations(realm, clock);
      // Our observers set timers for what they take to be the page's doing.
      await null;
      rewindClock();
      memory.history = history;
      Object.assign(grid, elements);
      isChecked ||= JSON.stringify(looksOf(grid, layer)) === looks;
      if (!isChecked) throw new Error("it does not look as it did");
      return { ...kept };
    };
    this.#saves.set(name, { size: snapshot.size, restore });
    this.#size += snapshot.size;
    for (const [oldest, { size }] of this.#saves) {
      if (this.#size <= MAX_VALUES) break;
      this.#saves.delete(oldest);
      this.#size -= size;
    }
    return name;
  }

  /** If it throws, the visit is of no further use. @param {string} name */
  async restore(name) {
    const save = this.#saves.get(name);
    if (!save) throw new Error("that moment is forgotten");
    this.#saves.delete(name);
    this.#saves.set(name, save);
    return save.restore();
  }
}
