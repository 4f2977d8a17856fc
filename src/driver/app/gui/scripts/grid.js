// Finds the board by geometry: nine like boxes in three rows, or else one surface.

import { aimAt, isVisible, middleOf, styleOf } from "./mouse.js";
import { ruledPart } from "./pixels.js";

/** @typedef {{element: Element, box: DOMRect}} Box */

/** How many levels below their common ancestor the cells may lie. */
const MAX_DEPTH = 5;
const MIN_SURFACE = 90;
export const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export class Grid {
  /** Where each cell of a surface lies, as shares of it. @type {DOMRect[]} */
  #parts = [];

  /**
   * @param {Element} root What holds the cells.
   * @param {Element[]} cells In reading order. A surface has none.
   */
  constructor(root, cells) {
    this.root = root;
    this.cells = cells;
    const isLayered = [root, ...(root.parentElement?.children ?? [])].some(
      layer => styleOf(layer).position === "absolute",
    );
    const picture = root.closest("svg") ?? root;
    /** What holds the marks, which may be in a layer of their own. */
    this.scope = (isLayered && picture.parentElement?.localName !== "body" && picture.parentElement) || picture;
    if (cells.length === 0) {
      const { x, y, width, height } =
        root.localName === "canvas" ? ruledPart(/** @type {any} */ (root)) : new DOMRect(0, 0, 1, 1);
      const third = (/** @type {number} */ cell) =>
        new DOMRect(x + ((cell % 3) * width) / 3, y + (Math.floor(cell / 3) * height) / 3, width / 3, height / 3);
      this.#parts = CELLS.map(third);
    }
    this.paths = cells.map(cell => pathFrom(root, cell));
  }

  /** The likeliest board that is on show. @type {(document: Document) => Grid | null} */
  static find(document) {
    const boxes = [...(document.body?.querySelectorAll("*") ?? [])]
      .map(element => ({ element, box: element.getBoundingClientRect() }))
      .filter(({ box }) => box.width >= 4 && box.height >= 4);
    const best = (/** @type {Grid[]} */ grids) => grids.find(grid => grid.isOpen()) ?? grids[0];
    const nine = best(ninesAmong(boxes));
    if (nine?.isOpen()) return nine;
    const surface = best(surfacesAmong(boxes));
    return (surface?.isOpen() ? surface : (nine ?? surface)) ?? null;
  }

  /** The same board after the page has drawn it anew, if it is still there. @returns {Grid | null} */
  refreshed() {
    if (this.root.isConnected && this.cells.every(cell => cell.isConnected)) return this;
    const cells = this.paths.map(path =>
      path.reduce((/** @type {Element | undefined} */ parent, place) => parent?.children[place], this.root),
    );
    const isWhole = this.root.isConnected && cells.every(cell => cell !== undefined);
    if (isWhole) this.cells = /** @type {Element[]} */ (cells);
    return isWhole ? this : Grid.find(this.root.ownerDocument);
  }

  /** @param {number} cell */
  box(cell) {
    if (this.cells.length > 0) return this.cells[cell].getBoundingClientRect();
    const [{ x, y, width, height }, part] = [this.root.getBoundingClientRect(), this.#parts[cell]];
    return new DOMRect(x + part.x * width, y + part.y * height, part.width * width, part.height * height);
  }

  /** Where to click for `cell`, unless something else lies over it. @param {number} cell */
  aim(cell) {
    const element = this.cells[cell] ?? this.root;
    const { point, target } = aimAt(element, () => this.box(cell));
    if (!target || this.box(cell).width === 0) return null;
    const isLayer = target.localName === "canvas" && this.root.localName === "canvas";
    if (!this.scope.contains(target) && !target.contains(this.root) && !isLayer) return null;
    // A cell may hold a control that does not reach its middle.
    const inner = target === this.cells[cell] && target.querySelector("button, a, input, [onclick]");
    return { point, target: inner && isVisible(inner) ? inner : target };
  }

  isOpen() {
    return isVisible(this.root) && [4, 0, 8].some(cell => this.aim(cell));
  }
}

/** @type {(root: Element, element: Element) => number[]} */
function pathFrom(root, element) {
  const parent = element.parentElement;
  return element === root || !parent ? [] : [...pathFrom(root, parent), [...parent.children].indexOf(element)];
}

/** @type {(box: DOMRect) => number} */
const area = box => box.width * box.height;

/** The largest first, and of nested ones the outermost. @param {Box[]} boxes */
function ninesAmong(boxes) {
  /** The boxes at each depth below each element. @type {Map<Element, Box[][]>} */
  const families = new Map();
  for (const entry of boxes) {
    let ancestor = entry.element.parentElement;
    for (let depth = 0; ancestor && depth < MAX_DEPTH; depth++, ancestor = ancestor.parentElement) {
      const generations = families.get(ancestor) ?? [];
      (generations[depth] ??= []).push(entry);
      families.set(ancestor, generations);
    }
  }
  const found = [...families.values()].flat().flatMap(family => (family.length >= 9 ? nineOf(family) : []));
  const distinct = [...new Map(found.map(nine => [nine[0].element, nine])).values()];
  return distinct
    .sort((a, b) => area(b[4].box) - area(a[4].box))
    .map(nine => {
      const cells = nine.map(({ element }) => element);
      let root = cells[0];
      while (root.parentElement && !cells.every(cell => root.contains(cell))) root = root.parentElement;
      return new Grid(root, cells);
    });
}

/** Nine of `family` that are alike and lie in three rows, in reading order, if there are. @type {(family: Box[]) => Box[][]} */
function nineOf(family) {
  for (const tolerance of [1.1, 2.5]) {
    const isNear = (/** @type {number} */ a, /** @type {number} */ b) => a < b * tolerance && b < a * tolerance;
    for (const { element, box } of family.slice(0, 30)) {
      const alike = family.filter(
        other =>
          other.element.localName === element.localName &&
          isNear(other.box.width, box.width) &&
          isNear(other.box.height, box.height),
      );
      const nine = alike.length === 9 && inRows(alike);
      if (nine) return [nine];
    }
  }
  return [];
}

/** @param {Box[]} nine */
function inRows(nine) {
  const downward = nine.toSorted((a, b) => middleOf(a.box).y - middleOf(b.box).y);
  const sorted = [0, 3, 6].flatMap(start => downward.slice(start, start + 3).sort((a, b) => a.box.x - b.box.x));
  const middles = sorted.map(({ box }) => middleOf(box));
  const [across, down] = [(middles[5].x - middles[3].x) / 2, (middles[7].y - middles[1].y) / 2];
  const isInPlace = (/** @type {number} */ cell) =>
    Math.abs(middles[cell].x - middles[4].x - ((cell % 3) - 1) * across) < across / 2.2 &&
    Math.abs(middles[cell].y - middles[4].y - (Math.floor(cell / 3) - 1) * down) < down / 2.2;
  const { width, height } = sorted[4].box;
  return across > width / 2 && down > height / 2 && CELLS.every(isInPlace) && sorted;
}

/** The squarest first, since a canvas that fills the window is more often a backdrop. @param {Box[]} boxes */
function surfacesAmong(boxes) {
  const isSurface = (/** @type {Box} */ { element, box }) =>
    ["canvas", "svg"].includes(element.localName) &&
    Math.min(box.width, box.height) >= MIN_SURFACE &&
    isVisible(element);
  const worth = (/** @type {Box} */ { box }) =>
    (Math.min(box.width, box.height) / Math.max(box.width, box.height)) ** 8 * area(box);
  return boxes
    .filter(isSurface)
    .sort((a, b) => worth(b) - worth(a))
    .slice(0, 3)
    .map(({ element }) => new Grid(element, []));
}
