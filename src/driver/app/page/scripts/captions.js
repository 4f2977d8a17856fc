// The words and the pictures that are drawn on a canvas, which may be its buttons.

/** @typedef {{canvas: HTMLCanvasElement, text: string, x: number, y: number}} Caption Its middle, in the canvas's pixels. A picture has no text. */

const MOST = 50;
/** A picture that could be a button has this side in pixels at least, and this share of the canvas at most. */
const BUTTON = { leastSide: 24, mostShare: 1 / 6 };

/** How far a text's middle is from the point that it is drawn at. @type {(size: TextMetrics) => [number, number]} */
const offsetOf = size => [
  (size.actualBoundingBoxRight - size.actualBoundingBoxLeft) / 2,
  (size.actualBoundingBoxDescent - size.actualBoundingBoxAscent) / 2,
];

export class Captions {
  /** By where each is, roughly. @type {Map<string, Caption>} */
  #drawn = new Map();
  /** No game has use for them while it goes on. */
  areWanted = true;

  /** Those that are on show. */
  get all() {
    return [...this.#drawn.values()].filter(({ canvas }) => canvas.isConnected && canvas.checkVisibility());
  }

  /** @type {(pen: CanvasRenderingContext2D, text: string, x: number, y: number) => void} */
  write(pen, text, x, y) {
    if (!this.areWanted || !text.trim()) return;
    const [across, down] = offsetOf(pen.measureText(text));
    this.#add(pen, text, Number(x) + across, Number(y) + down);
  }

  /** @type {(pen: CanvasRenderingContext2D, x: number, y: number, width: number, height: number) => void} */
  paste(pen, x, y, width, height) {
    if (!this.areWanted) return;
    const isSmall = width * height < BUTTON.mostShare * pen.canvas.width * pen.canvas.height;
    this.cover(pen, x, y, width, height);
    if (isSmall && Math.min(width, height) >= BUTTON.leastSide) this.#add(pen, "", x + width / 2, y + height / 2);
  }

  /** @type {(pen: CanvasRenderingContext2D, text: string, x: number, y: number) => void} */
  #add(pen, text, x, y) {
    const middle = pen.getTransform().transformPoint({ x, y });
    const place = [middle.x, middle.y].map(at => Math.round(at / BUTTON.leastSide)).join();
    if (this.#drawn.size <= MOST) this.#drawn.set(place, { canvas: pen.canvas, text, x: middle.x, y: middle.y });
  }

  /** Forgets those under a rectangle. @type {(pen: CanvasRenderingContext2D, x: number, y: number, width: number, height: number) => void} */
  cover(pen, x, y, width, height) {
    for (const [place, caption] of this.areWanted ? this.#drawn : []) {
      if (caption.canvas !== pen.canvas) continue;
      const point = pen.getTransform().inverse().transformPoint(caption);
      if (point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height) this.#drawn.delete(place);
    }
  }
}

/** Where a point of a canvas is in the window. @type {(canvas: HTMLCanvasElement, at: number[]) => DOMRect} */
export function placeOn(canvas, [x, y]) {
  const box = canvas.getBoundingClientRect();
  return new DOMRect(box.x + (x * box.width) / canvas.width, box.y + (y * box.height) / canvas.height);
}
