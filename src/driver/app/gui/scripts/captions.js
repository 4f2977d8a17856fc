// The words that are drawn on a canvas, which may be its buttons.

/** @typedef {{canvas: HTMLCanvasElement, text: string, x: number, y: number}} Caption Its middle, in the canvas's pixels. */

const MOST = 50;

/** How far a text's middle is from the point that it is drawn at. @type {(size: TextMetrics) => [number, number]} */
const offsetOf = size => [
  (size.actualBoundingBoxRight - size.actualBoundingBoxLeft) / 2,
  (size.actualBoundingBoxDescent - size.actualBoundingBoxAscent) / 2,
];

export class Captions {
  /** By the point that each is drawn at. @type {Map<string, Caption>} */
  #drawn = new Map();
  /** Only a game's opening has use for them. */
  areWanted = true;

  /** Those that are on show. */
  get all() {
    return [...this.#drawn.values()].filter(({ canvas }) => canvas.isConnected && canvas.checkVisibility());
  }

  /** @type {(pen: CanvasRenderingContext2D, text: string, x: number, y: number) => void} */
  write(pen, text, x, y) {
    if (!this.areWanted || this.#drawn.size > MOST) return;
    const [across, down] = offsetOf(pen.measureText(text));
    const middle = pen.getTransform().transformPoint({ x: Number(x) + across, y: Number(y) + down });
    this.#drawn.set(`${x} ${y}`, { canvas: pen.canvas, text, x: middle.x, y: middle.y });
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
