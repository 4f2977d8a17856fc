// What each cell shows to the eye. Its markup changes for other reasons, and is not read.

import { Digest } from "./digest.js";
import { CELLS } from "./grid.js";
import { middleOf, styleOf } from "./mouse.js";
import { inkIn, layersOf } from "./pixels.js";

/** @typedef {import("./grid.js").Grid} Grid */
/** A shape, a colour, and a count if it is made out from pixels. See `gui/looks.rs`. @typedef {[string, string, number?]} Figure */
/** Text, pictures and shapes alone, or with them the colours and borders that CSS paints. @typedef {"shape" | "paint"} Layer */

const LONGEST_NAME = 60;
const SHAPES = ["path", "line", "circle", "ellipse", "rect", "polygon", "polyline", "use", "image"];
const CLEAR = /^rgba\(.*, 0\)$|^none$/;

/** A picture may have all its data for an address. @type {(text: string) => string} */
const shortened = text => (text.length > LONGEST_NAME ? String(Digest.of(text)) : text);

/** @type {(shape: string, colour?: string) => Figure} */
const figure = (shape, colour = "") => [shortened(shape), shortened(colour)];

/** @type {(grid: Grid, layer: Layer) => Figure[][]} */
export function looksOf(grid, layer) {
  const sight = new Sight(layer, styleOf(grid.root).visibility !== "visible");
  const looks = CELLS.map(cell => (grid.cells[cell] ? sight.figuresWithin(grid.cells[cell], true) : []));
  for (const [cell, element] of strays(grid)) looks[cell].push(...sight.figuresWithin(element, false));

  const layers = grid.root.localName === "canvas" && layersOf(grid.root);
  for (const cell of CELLS) {
    const canvases = layers || canvasesIn(grid.cells[cell]);
    const box = canvases.length > 0 && grid.box(cell);
    if (box && box.width > 0) looks[cell].push(inkIn(/** @type {any} */ (canvases), box));
  }
  return looks;
}

/** @type {(before: unknown[], after: unknown[]) => number[]} */
export const changedCells = (before, after) =>
  CELLS.filter(cell => JSON.stringify(before[cell]) !== JSON.stringify(after[cell]));

/** @type {(cell?: Element) => Element[]} */
const canvasesIn = cell => (cell?.localName === "canvas" ? [cell] : [...(cell?.getElementsByTagName("canvas") ?? [])]);

/** Elements that lie on a cell without being part of it, each with that cell. @param {Grid} grid */
function strays(grid) {
  /** @type {[number, Element][]} */
  const found = [];
  /** @type {DOMRect[] | undefined} */
  let boxes;
  const visit = (/** @type {Element} */ element) => {
    if (grid.cells.includes(element)) return;
    if (element.contains(grid.root) || grid.cells.some(cell => element.contains(cell)))
      return [...element.children].forEach(visit);
    const box = element.getBoundingClientRect();
    const { x, y } = middleOf(box);
    boxes ??= CELLS.map(cell => grid.box(cell));
    const cell = boxes.findIndex(
      own =>
        Math.abs(x - middleOf(own).x) < 0.35 * own.width &&
        Math.abs(y - middleOf(own).y) < 0.35 * own.height &&
        box.width < 1.3 * own.width &&
        box.height < 1.5 * own.height,
    );
    if (cell >= 0) found.push([cell, element]);
    // Words over the board are a message, so only a drawing or a layer is searched for marks.
    else if (element.closest("svg") || (element.textContent ?? "").replace(/\s/g, "").match(/^[^\p{L}]*$|^[xo]*$/iu)) {
      if (styleOf(element).display !== "none" && styleOf(element).opacity !== "0") [...element.children].forEach(visit);
    }
  };
  visit(grid.scope);
  return found;
}

class Sight {
  /** @param {Layer} layer @param {boolean} isBoardHidden A board that is hidden as a whole is read as if it were not. */
  constructor(layer, isBoardHidden) {
    this.seesPaint = layer === "paint";
    this.isBoardHidden = isBoardHidden;
  }

  /** @type {(element: Element, isCell: boolean) => Figure[]} */
  figuresWithin(element, isCell) {
    const style = styleOf(element);
    if (isGone(style)) return [];
    const inner = [...element.children].flatMap(child => this.figuresWithin(child, false));
    if (style.visibility !== "visible" && !this.isBoardHidden) return inner;
    const figures = this.#figures(style, blendsIn(element, style) ? "" : wordsOf(element), isCell);
    if (element.localName === "img") figures.push(figure(`picture ${element.getAttribute("src") ?? ""}`));
    if (SHAPES.includes(element.localName)) return [...figures, ...this.#shape(element, style)];
    for (const pseudo of ["::before", "::after"]) {
      const added = styleOf(element, pseudo);
      if (
        added.content === "none" ||
        added.content === "normal" ||
        isGone(added) ||
        added.visibility !== style.visibility
      )
        continue;
      figures.push(...this.#figures(added, added.content.replace(/^"|"$/g, "").trim(), false));
    }
    return [...figures, ...inner];
  }

  /** @type {(style: CSSStyleDeclaration, words: string, isCell: boolean) => Figure[]} */
  #figures(style, words, isCell) {
    const figures = [];
    const isInvisible = () =>
      CLEAR.test(style.color) &&
      style.backgroundClip !== "text" &&
      style.textShadow === "none" &&
      style.webkitTextStrokeWidth === "0px";
    if (words && style.fontSize !== "0px" && !isInvisible())
      figures.push(figure(`text ${words}`, this.seesPaint ? style.color : ""));
    for (const image of [style.backgroundImage, style.maskImage]) {
      const picture = `picture ${image} ${style.backgroundPosition}`;
      if (image.includes("url(")) figures.push(figure(picture));
      else if (this.seesPaint && image !== "none") figures.push(figure("", picture));
    }
    if (!this.seesPaint) return figures;
    // A cell's own borders rule the board, and so differ with its place.
    const outline = isCell
      ? [style.boxShadow.includes("inset") ? style.boxShadow : ""]
      : [style.borderTop, style.borderRadius, style.boxShadow, style.clipPath, turnOf(style)];
    return [...figures, figure("", [style.backgroundColor, ...outline].join())];
  }

  /** @type {(element: Element, style: CSSStyleDeclaration) => Figure[]} */
  #shape(element, style) {
    const dash = parseFloat(style.strokeDasharray);
    const isUndrawn = dash > 0 && Math.abs(parseFloat(style.strokeDashoffset)) >= dash;
    if ((CLEAR.test(style.stroke) || isUndrawn) && (CLEAR.test(style.fill) || element.localName === "line")) return [];
    const outline =
      element.getAttribute("d")?.replace(/[^a-df-z]/gi, "") ??
      element.getAttribute("href") ??
      element.getAttribute("xlink:href");
    return [figure(`${element.localName} ${outline ?? ""}`, this.seesPaint ? `${style.fill} ${style.stroke}` : "")];
  }
}

/** @type {(style: CSSStyleDeclaration) => boolean} */
const isGone = style =>
  style.display === "none" ||
  style.opacity === "0" ||
  style.scale === "0" ||
  style.transform.startsWith("matrix(0, 0, 0, 0");

/** Its transform without the shift, which differs with the place. @type {(style: CSSStyleDeclaration) => string} */
const turnOf = style => style.transform.split(",", style.transform.startsWith("matrix3d") ? 12 : 4).join();

/** Whether `element` writes in the colour of what lies behind it. @type {(element: Element, style: CSSStyleDeclaration) => boolean} */
function blendsIn(element, { color, textShadow, webkitTextStrokeWidth }) {
  if (!element.firstChild || element.closest("svg") || textShadow !== "none" || webkitTextStrokeWidth !== "0px")
    return false;
  for (let layer = /** @type {Element | null} */ (element); layer; layer = layer.parentElement) {
    const { backgroundColor, backgroundImage } = styleOf(layer);
    if (backgroundImage !== "none") return false;
    if (!CLEAR.test(backgroundColor)) return backgroundColor === color;
  }
  return false;
}

/** The text that `element` itself shows. @param {Element} element */
function wordsOf(element) {
  if (["style", "script", "title", "desc"].includes(element.localName)) return "";
  if (element.matches("input:not([type=checkbox], [type=radio]), textarea"))
    return /** @type {HTMLInputElement} */ (element).value.trim();
  const texts = [...element.childNodes].filter(node => node.nodeType === Node.TEXT_NODE);
  return texts
    .map(node => node.nodeValue)
    .join("")
    .trim();
}
