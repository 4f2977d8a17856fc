// The nine cells that are watched: nine elements, or the parts of one picture.

import { aimAt, isVisible, middleOf, styleOf } from "./mouse.js";
import { follow, stepsOf } from "./paths.js";

/** The path of an element, and perhaps the left, top, width and height of a part of it. @typedef {[string, number[] | null]} Area */

export const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** By how much a cell may grow or shrink when it is drawn anew. */
const MOST_GROWTH = 2.5;

export class Grid {
  #areas;
  /** The places of the cells among the children, from the root down. */
  #places;
  /** The width of its middle cell. */
  #size;

  /**
   * @param {Area[]} areas
   * @param {Element} root What holds the cells.
   * @param {Element[]} cells In reading order. A picture has none.
   */
  constructor(areas, root, cells) {
    this.#areas = areas;
    this.#places = cells.map(cell => placesFrom(root, cell));
    this.root = root;
    this.cells = cells;
    this.#size = (cells[4] ?? root).getBoundingClientRect().width;
    const picture = root.closest("svg") ?? root;
    const isLayered = [root, ...(root.parentElement?.children ?? [])].some(it => styleOf(it).position === "absolute");
    /** What holds the marks, which may be in a layer of their own. */
    this.scope = (isLayered && picture.parentElement?.localName !== "body" && picture.parentElement) || picture;
  }

  /**
   * Where they were found, or else in the largest element on show that is built alike, with cells of any known `size`.
   * @type {(document: Document, areas: Area[], size?: number) => Grid | undefined}
   */
  static at(document, areas, size) {
    const paths = areas.map(([path]) => stepsOf(path));
    const fork = paths[0].findIndex((step, depth) => paths.some(path => path[depth] !== step));
    const trunk = fork < 0 ? paths[0] : paths[0].slice(0, fork);
    const cellsIn = (/** @type {Element} */ root) => (fork < 0 ? [] : paths.map(it => follow(root, it.slice(fork))));
    const fits = (/** @type {Element | undefined} */ root) => {
      const cells = root?.checkVisibility() && cellsIn(root);
      if (!root || !cells || !cells.every(Boolean)) return false;
      const boxes = (cells.length > 0 ? cells : [root]).map(it => /** @type {Element} */ (it).getBoundingClientRect());
      const { width } = boxes[4] ?? boxes[0];
      return standInRows(boxes) && (!size || Math.max(width / size, size / width) < MOST_GROWTH);
    };
    const area = (/** @type {Element} */ { clientWidth, clientHeight }) => clientWidth * clientHeight;
    const others = () => [...document.getElementsByTagName(trunk.at(-1)?.split(" ")[0] ?? "")].filter(fits);
    const root = [follow(document.documentElement, trunk)].find(fits) ?? others().sort((a, b) => area(b) - area(a))[0];
    return root && new Grid(areas, root, /** @type {Element[]} */ (cellsIn(root)));
  }

  /** Follows a page that draws its board anew, and says whether that is still there. */
  refresh() {
    if (this.root.isConnected && this.cells.every(cell => cell.isConnected)) return true;
    const cells = this.#places.map(places =>
      places.reduce((/** @type {Element | undefined} */ parent, place) => parent?.children[place], this.root),
    );
    const isWhole = this.root.isConnected && cells.every(Boolean);
    const found = isWhole ? { cells } : Grid.at(this.root.ownerDocument, this.#areas, this.#size);
    Object.assign(this, found);
    return found !== undefined;
  }

  /** @param {number} cell */
  box(cell) {
    if (this.cells.length > 0) return this.cells[cell].getBoundingClientRect();
    const [whole, [x, y, width, height]] = [this.root.getBoundingClientRect(), this.#areas[cell][1] ?? []];
    return whole.width > 0 ? new DOMRect(whole.x + x, whole.y + y, width, height) : whole;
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
function placesFrom(root, element) {
  const parent = element.parentElement;
  return element === root || !parent ? [] : [...placesFrom(root, parent), [...parent.children].indexOf(element)];
}

/** @param {DOMRect[]} boxes */
function standInRows(boxes) {
  const middles = boxes.map(middleOf);
  const follows = (/** @type {{x: number, y: number}} */ { x, y }, /** @type {number} */ cell) =>
    (cell % 3 === 0 || x > middles[cell - 1].x) && (cell < 3 || y > middles[cell - 3].y);
  return middles.every(follows);
}
