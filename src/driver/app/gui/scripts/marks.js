// From what the cells show to whose they are. No mark is recognised: the user's is what a click brings,
// and the bot's is what comes unasked.

import { CELLS } from "./grid.js";

/** @typedef {import("./looks.js").Look} Look */
/** @typedef {"user" | "bot" | null} Owner */
/** @typedef {{owners: Owner[], looks: Look[], isSure: boolean}} Reading */

/** @type {(look: Look) => string} */
const whole = ({ kind, detail }) => `${kind}#${detail}`;

/** Those of `cells` whose kind no other of them has. @type {(cells: number[], looks: Look[]) => number[]} */
const loners = (cells, looks) =>
  cells.filter(cell => cells.every(other => other === cell || looks[other].kind !== looks[cell].kind));

export class Marks {
  /** Every look that a free cell has had. @type {Set<string>} */
  #blanks = new Set();
  /** @type {{user: Set<string>, bot: Set<string>}} */
  #kinds = { user: new Set(), bot: new Set() };
  #seesPaint;

  /**
   * @param {Look[]} looks Those before the user's first move, where an odd one out is the bot's opening.
   * @param {import("./looks.js").Layer} layer
   */
  constructor(looks, layer) {
    this.#seesPaint = layer === "paint";
    const odd = loners(CELLS, looks);
    /** The board at the start of this turn. @type {Reading} */
    this.before = {
      owners: CELLS.map(cell => (odd.length === 1 && odd[0] === cell ? "bot" : null)),
      looks,
      isSure: true,
    };
    this.settle(this.before);
  }

  copy() {
    const copy = new Marks(this.before.looks, this.#seesPaint ? "paint" : "content");
    [copy.before, copy.#blanks] = [this.before, new Set(this.#blanks)];
    copy.#kinds = { user: new Set(this.#kinds.user), bot: new Set(this.#kinds.bot) };
    return copy;
  }

  /** Learns from the board at the end of a turn. @param {Reading} reading */
  settle(reading) {
    this.before = reading;
    for (const [cell, owner] of reading.isSure ? reading.owners.entries() : []) {
      if (owner) this.#kinds[owner].add(reading.looks[cell].kind);
      else this.#blanks.add(whole(reading.looks[cell]));
    }
  }

  /** @type {(looks: Look[], clicked: number) => Reading} */
  read(looks, clicked) {
    const marked = CELLS.filter(cell => !this.#blanks.has(whole(looks[cell])));
    const owners = CELLS.map(cell => (marked.includes(cell) ? this.before.owners[cell] : null));
    const fresh = marked.filter(cell => !owners[cell] && cell !== clicked);
    for (const cell of fresh) owners[cell] = this.#ownerOf(looks[cell]);
    const strange = fresh.filter(cell => !owners[cell]);

    const isLikeTheFree = strange.filter(cell => looks[cell].kind === looks[clicked].kind).length > 1;
    if (marked.includes(clicked) && !isLikeTheFree) owners[clicked] = "user";
    // Words that are painted across a canvas can pass for marks.
    if (fresh.filter(cell => owners[cell] && looks[cell].detail).length > 1) {
      return { owners: owners.map((owner, cell) => (fresh.includes(cell) ? null : owner)), looks, isSure: false };
    }
    if (fresh.some(cell => owners[cell] === "bot")) return { owners, looks, isSure: true };

    const moves = this.#movesAmong(strange, looks, owners);
    for (const cell of moves) owners[cell] = "bot";
    const taken =
      strange.length > 0 ? [] : CELLS.filter(cell => owners[cell] === "user" && this.#ownerOf(looks[cell]) === "bot");
    for (const cell of taken) owners[cell] = "bot";
    return { owners, looks, isSure: moves.length > 0 || strange.length === 0 };
  }

  /** Whether `look` is just as the user's marks have been, if there were any. @param {Look} look */
  isTheUsers(look) {
    return this.#kinds.user.size === 0 || this.#kinds.user.has(look.kind);
  }

  /** The text of the user's marks, if they have one. */
  get usersText() {
    const [kind = ""] = this.#kinds.user;
    return /(?:^|\|)text ([^|]*)/.exec(kind)?.[1] ?? "";
  }

  /** The cells of each of the two symbols, in an order that does not hang on who has which. @param {Reading} reading */
  frame({ owners, looks }) {
    const sides = /** @type {const} */ (["user", "bot"]).map(side => {
      const cells = CELLS.filter(cell => owners[cell] === side);
      const [kind = looks[cells[0]]?.kind ?? ""] = this.#kinds[side];
      return { cells, kind };
    });
    return (sides[0].kind < sides[1].kind ? sides.reverse() : sides).map(({ cells }) => cells);
  }

  /** @type {(look: Look) => Owner} */
  #ownerOf({ kind }) {
    const [isUsers, isBots] = [this.#kinds.user.has(kind), this.#kinds.bot.has(kind)];
    return isUsers === isBots ? null : isUsers ? "user" : "bot";
  }

  /**
   * Which of the free cells with a new look hold a mark. The others may be dimmed, or written over.
   * @type {(strange: number[], looks: Look[], owners: Owner[]) => number[]}
   */
  #movesAmong(strange, looks, owners) {
    const free = CELLS.filter(cell => !owners[cell]).length;
    const isLikeTheBots = (/** @type {number} */ cell) =>
      CELLS.some(own => owners[own] === "bot" && looks[own].kind === looks[cell].kind);
    const highlighted = strange.filter(isLikeTheBots);
    if (highlighted.length === 1) return highlighted;
    if (strange.length === 1) return free > 1 || !this.#seesPaint ? strange : [];
    const odd = loners(strange, looks);
    return strange.length === free && odd.length === 1 ? odd : [];
  }
}
