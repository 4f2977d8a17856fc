// Clicks, made as a person's are: on whatever is on top at a point.

/** @typedef {{x: number, y: number}} Point */

/** @type {(box: DOMRect) => Point} */
export const middleOf = box => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/** @type {(element: Element) => import("./chance.js").Realm} */
export const realmOf = element => /** @type {any} */ (element.ownerDocument.defaultView);

/** @type {(element: Element, pseudo?: string) => CSSStyleDeclaration} */
export const styleOf = (element, pseudo) => getComputedStyle(element, pseudo);

/** @type {(element: Element) => boolean} */
export const isVisible = element => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/**
 * The middle of a part of `element`, scrolled into view, and what is on top there.
 * @type {(element: Element, box?: () => DOMRect) => {point: Point, target: Element | null}}
 */
export function aimAt(element, box = () => element.getBoundingClientRect()) {
  const aim = () => {
    const point = middleOf(box());
    return { point, target: element.ownerDocument.elementFromPoint(point.x, point.y) };
  };
  const first = aim();
  if (first.target && element.contains(first.target)) return first;
  element.scrollIntoView({ behavior: "instant", block: "center", inline: "center" });
  return aim();
}

/** The mouse never hovers, since pages draw previews. Only a canvas may need to be told where it is. */
const EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
const EVENTS_ON_A_CANVAS = ["pointermove", "mousemove", ...EVENTS];

/** @type {(target: Element, point: Point) => Promise<void>} */
export async function click(target, { x, y }) {
  const realm = realmOf(target);
  if (target.closest("button:disabled, input:disabled")) return;
  target.closest("a[target]")?.removeAttribute("target");
  for (const type of target.localName === "canvas" ? EVENTS_ON_A_CANVAS : EVENTS) {
    const Kind = type.startsWith("mouse") ? realm.MouseEvent : realm.PointerEvent;
    const place = { clientX: x, clientY: y, screenX: x, screenY: y, view: realm };
    const button = {
      buttons: type.endsWith("down") ? 1 : 0,
      detail: 1,
      pointerType: "mouse",
      isPrimary: true,
      pointerId: 1,
    };
    target.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, composed: true, ...place, ...button }));
    await null;
  }
}
