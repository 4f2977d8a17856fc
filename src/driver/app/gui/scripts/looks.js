// What each cell shows to the eye. Its markup changes for other reasons, and is not read.

import { CELLS } from "./grid.js";
import { middleOf, styleOf } from "./mouse.js";
import { inkIn } from "./pixels.js";

/** @typedef {import("./grid.js").Grid} Grid */
/** Like marks share a `kind`, and `detail` shows finer changes. @typedef {{kind: string, detail: string}} Look */
/** Text, pictures and shapes alone, or with them the colours and borders that CSS paints. @typedef {"content" | "paint"} Layer */

const SHAPES = ["path", "line", "circle", "ellipse", "rect", "polygon", "polyline", "use", "image"];
const CLEAR = /^rgba\(.*, 0\)$|^none$/;

/** @type {(grid: Grid, layer: Layer) => Look[]} */
export function looksOf(grid, layer) {
  const sight = new Sight(layer, styleOf(grid.root).visibility !== "visible");
  const traits = CELLS.map(cell => (grid.cells[cell] ? sight.traitsWithin(grid.cells[cell], true) : []));
  for (const [cell, element] of strays(grid)) traits[cell].push(...sight.traitsWithin(element, false));
  dropNumbering(traits);

  const isCanvas = grid.root.localName === "canvas";
  const layers = isCanvas ? layersOf(grid.root) : [];
  return CELLS.map(cell => {
    const canvases = isCanvas ? layers : canvasesIn(grid.cells[cell]);
    const box = canvases.length > 0 && grid.box(cell);
    const ink = box && box.width > 0 ? inkIn(/** @type {any} */ (canvases), box) : { kind: "", detail: "" };
    return { kind: [...traits[cell], ink.kind].join("|"), detail: ink.detail };
  });
}

/** @type {(cell?: Element) => Element[]} */
const canvasesIn = cell => (cell?.localName === "canvas" ? [cell] : [...(cell?.getElementsByTagName("canvas") ?? [])]);

/** The canvases that lie exactly over each other. @param {Element} canvas */
function layersOf(canvas) {
  const place = (/** @type {Element} */ element) => JSON.stringify(element.getBoundingClientRect());
  return [...canvas.ownerDocument.getElementsByTagName("canvas")].filter(
    other => other === canvas || place(other) === place(canvas),
  );
}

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

/** Free cells that show their numbers are all alike. @param {string[][]} traits */
function dropNumbering(traits) {
  for (const start of [1, 0]) {
    const numbered = CELLS.filter(cell => traits[cell].includes(`text ${cell + start}`));
    const others = numbered.filter(cell => cell + start > 0);
    if (others.length === 0) continue;
    for (const cell of numbered) traits[cell] = traits[cell].filter(trait => trait !== `text ${cell + start}`);
    return;
  }
}

class Sight {
  /** @param {Layer} layer @param {boolean} isBoardHidden A board that is hidden as a whole is read as if it were not. */
  constructor(layer, isBoardHidden) {
    this.seesPaint = layer === "paint";
    this.isBoardHidden = isBoardHidden;
  }

  /** @type {(element: Element, isCell: boolean) => string[]} */
  traitsWithin(element, isCell) {
    const style = styleOf(element);
    if (isGone(style)) return [];
    const inner = [...element.children].flatMap(child => this.traitsWithin(child, false));
    if (style.visibility !== "visible" && !this.isBoardHidden) return inner;
    const traits = this.#traits(style, blendsIn(element, style) ? "" : wordsOf(element), isCell);
    if (element.localName === "img") traits.push(`picture ${element.getAttribute("src") ?? ""}`);
    if (SHAPES.includes(element.localName)) return [...traits, ...this.#shape(element, style)];
    for (const pseudo of ["::before", "::after"]) {
      const added = styleOf(element, pseudo);
      if (
        added.content === "none" ||
        added.content === "normal" ||
        isGone(added) ||
        added.visibility !== style.visibility
      )
        continue;
      traits.push(...this.#traits(added, added.content.replace(/^"|"$/g, "").trim(), false));
    }
    return [...traits, ...inner];
  }

  /** @type {(style: CSSStyleDeclaration, words: string, isCell: boolean) => string[]} */
  #traits(style, words, isCell) {
    const traits = [];
    const isInvisible = () =>
      CLEAR.test(style.color) &&
      style.backgroundClip !== "text" &&
      style.textShadow === "none" &&
      style.webkitTextStrokeWidth === "0px";
    if (words && style.fontSize !== "0px" && !isInvisible())
      traits.push(`text ${words}`, ...(this.seesPaint ? [style.color] : []));
    for (const image of [style.backgroundImage, style.maskImage]) {
      if (image.includes("url(") || (this.seesPaint && image !== "none"))
        traits.push(`picture ${image} ${style.backgroundPosition}`);
    }
    if (!this.seesPaint) return traits;
    traits.push(style.backgroundColor);
    // A cell's own borders rule the board, and so differ with its place.
    if (isCell) traits.push(style.boxShadow.includes("inset") ? style.boxShadow : "");
    else traits.push(style.borderTop, style.borderRadius, style.boxShadow, style.clipPath, turnOf(style));
    return traits;
  }

  /** @type {(element: Element, style: CSSStyleDeclaration) => string[]} */
  #shape(element, style) {
    const dash = parseFloat(style.strokeDasharray);
    const isUndrawn = dash > 0 && Math.abs(parseFloat(style.strokeDashoffset)) >= dash;
    if ((CLEAR.test(style.stroke) || isUndrawn) && (CLEAR.test(style.fill) || element.localName === "line")) return [];
    const outline =
      element.getAttribute("d")?.replace(/[^a-df-z]/gi, "") ??
      element.getAttribute("href") ??
      element.getAttribute("xlink:href");
    return [`shape ${element.localName} ${outline ?? ""}`, ...(this.seesPaint ? [style.fill, style.stroke] : [])];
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
