// Where a board could be: elements that may be its cells, and pictures that it may be drawn on.

import { isVisible } from "./mouse.js";
import { pathOf } from "./paths.js";
import { edgesOf, layersOf } from "./pixels.js";

/** How many levels below their common ancestor the cells may lie. */
const MAX_DEPTH = 5;
/** More elements of one kind are scenery. */
const FAMILY = { least: 9, most: 120 };
const SHEET = { most: 3, leastSide: 90 };

/** @type {(box: DOMRect, origin?: {x: number, y: number}) => number[]} */
const rectOf = ({ x, y, width, height }, origin = { x: 0, y: 0 }) => [x - origin.x, y - origin.y, width, height];

export class Plan {
  /** Elements with one tag at one depth below one ancestor. @type {Element[][]} */
  families;
  /** The squarest first, since a canvas that fills the window is more often a backdrop. @type {Element[]} */
  sheets;

  /** @param {Document} document */
  constructor(document) {
    const boxes = [...(document.body?.querySelectorAll("*") ?? [])]
      .map(element => ({ element, box: element.getBoundingClientRect() }))
      .filter(({ box }) => box.width >= 4 && box.height >= 4);
    this.families = familiesAmong(boxes.map(({ element }) => element));

    const side = (/** @type {DOMRect} */ box) => Math.min(box.width, box.height);
    const worth = (/** @type {DOMRect} */ box) =>
      (side(box) / Math.max(box.width, box.height)) ** 8 * box.width * box.height;
    this.sheets = boxes
      .filter(({ element, box }) => element.matches("canvas, svg") && side(box) >= SHEET.leastSide)
      .filter(({ element }) => isVisible(element) && layersOf(element)[0] === element)
      .sort((a, b) => worth(b.box) - worth(a.box))
      .slice(0, SHEET.most)
      .map(({ element }) => element);
  }

  get isEmpty() {
    return this.families.length === 0 && this.sheets.length === 0;
  }

  /** As the learner takes it. */
  described() {
    const tiles = this.families.flatMap((family, kind) =>
      family.map(tile => ({ kind: `${kind}`, area: [pathOf(tile), null], place: rectOf(tile.getBoundingClientRect()) })),
    );
    return { tiles, sheets: this.sheets.map(sheetOf) };
  }
}

/** @param {Element[]} elements */
function familiesAmong(elements) {
  /** @type {Map<Element, Map<string, Element[]>>} */
  const offspring = new Map();
  for (const element of elements) {
    let ancestor = element.parentElement;
    for (let depth = 0; ancestor && depth < MAX_DEPTH; depth++, ancestor = ancestor.parentElement) {
      const [kinds, kind] = [offspring.get(ancestor) ?? new Map(), `${depth} ${element.localName}`];
      if (!kinds.has(kind)) offspring.set(ancestor, kinds.set(kind, []));
      kinds.get(kind).push(element);
    }
  }
  const families = [...offspring.values()]
    .flatMap(kinds => [...kinds.values()])
    .filter(({ length }) => length >= FAMILY.least && length <= FAMILY.most);
  const isFirst = (/** @type {Element[]} */ own, /** @type {number} */ index) =>
    families.findIndex(other => other.length === own.length && other[0] === own[0]) === index;
  return families.filter(isFirst);
}

/** @param {Element} sheet */
function sheetOf(sheet) {
  const box = sheet.getBoundingClientRect();
  const strokes = [...sheet.querySelectorAll("line, path, rect")].map(shape => shape.getBoundingClientRect());
  const isThin = (/** @type {DOMRect} */ { width, height }) => 8 * Math.min(width, height) < Math.max(width, height);
  const rules =
    sheet.localName === "canvas"
      ? edgesOf(/** @type {HTMLCanvasElement[]} */ (layersOf(sheet)), box)
      : strokes.filter(isThin).map(stroke => rectOf(stroke, box));
  return { pane: pathOf(sheet), bounds: rectOf(box, box), rules };
}
