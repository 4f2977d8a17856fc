// The buttons, lists and dialogs that come before a game.

import { placeOn } from "./captions.js";
import { KEY_EVENTS, keysIn, keysOfCode, press, sourceOf } from "./keys.js";
import { aimAt, click, isVisible, middleOf, realmOf, styleOf } from "./mouse.js";
import { pathOf } from "./paths.js";
import { layersOf } from "./pixels.js";

/** @typedef {import("./stage.js").Stage} Stage */
/** See `gui/survey.rs`. @typedef {{kind: string, name: string, label: string, group: string, is_exclusive: boolean, area?: import("./grid.js").Area, is_mute?: boolean}} Control */
/** The name of a control is under its kind. @typedef {{widget?: string, link?: string, drawn?: string, key?: string, answer?: string, named?: string, wait?: boolean, cell?: number}} Step */
/** What is clicked, at which point of a canvas, or what it is set to. In JSON it is the control's name. @typedef {{click: string, at?: number[], value?: string}} Target */

const CONTROLS =
  "button, a[href], summary, label, select, input, [onclick], [role=button], [role=radio], [role=option], [role=tab]";
const TEXT_FIELDS = "input:is(:not([type]), [type=text]):read-write";
const NAMES = ["Ann", "Bob"];

/** @type {(target: Target, label: string, group: string, is_exclusive: boolean) => Control} */
const control = (target, label, group, is_exclusive) => ({
  kind: "widget",
  name: JSON.stringify(target),
  label,
  group,
  is_exclusive,
});

/** @type {(text: string) => string} */
const tidied = text =>
  text
    .replace(/[\s,]+/g, " ")
    .trim()
    .slice(0, 40);

/** @type {(element: Element | null) => string} */
function selectorOf(element) {
  if (!element?.parentElement) return ":root";
  const byId = element.id && `#${CSS.escape(element.id)}`;
  if (byId && element.ownerDocument.querySelector(byId) === element) return byId;
  const place = [...element.parentElement.children]
    .filter(other => other.localName === element.localName)
    .indexOf(element);
  return `${selectorOf(element.parentElement)}>${CSS.escape(element.localName)}:nth-of-type(${place + 1})`;
}

/** @param {any} element */
function wordsOn(element) {
  const isButton = element.matches("input:is([type=button], [type=submit], [type=reset])");
  return tidied(element.labels?.[0]?.innerText || (isButton ? element.value : (element.innerText ?? element.textContent)));
}

/** @param {any} element */
function labelOf(element) {
  const picture = element.querySelector("img") ?? element;
  const names = [
    wordsOn(element),
    element.ariaLabel,
    captionOver(element),
    element.title,
    picture.alt,
    element.localName === "input" && element.nextSibling?.nodeValue,
    element.getAttribute("value"),
    element.id,
    picture.getAttribute("src")?.match(/([\w-]+)\.\w+$/)?.[1],
    element.getAttribute("class"),
    element.localName,
  ];
  return tidied(names.find(name => typeof name === "string" && name.trim()));
}

/** The words that an SVG picture has over one of its shapes. @param {Element} shape */
function captionOver(shape) {
  const { left, right, top, bottom } = shape.getBoundingClientRect();
  const isOver = (/** @type {Element} */ text) => {
    const { x, y } = middleOf(text.getBoundingClientRect());
    return x > left && x < right && y > top && y < bottom;
  };
  return [...(shape.closest("svg")?.querySelectorAll("text") ?? [])].find(isOver)?.textContent;
}

/** Where a click reaches a `part` of `element`, if it does. @param {Element} element */
function reach(element, part = () => element.getClientRects()[0] ?? new DOMRect(-9, -9)) {
  const { point, target } = aimAt(element, part);
  const isCaption =
    target?.closest("svg") && target.closest("text") && target.closest("svg") === element.closest("svg");
  const isLayer = target?.localName === "canvas" && layersOf(element).includes(target);
  return target && (element.contains(target) || isCaption || isLayer) ? { point, target } : null;
}

/** Every way on from here. Those that may be cells come last. @type {(stage: Stage, plan: import("./plan.js").Plan) => Control[]} */
export function controlsOn(stage, plan) {
  const { realm, listening, captions } = stage;
  const isPointed = (/** @type {Element | null} */ element) =>
    element !== null && styleOf(element).cursor === "pointer";
  const isLive = (/** @type {any} */ element) =>
    element.matches(CONTROLS) ||
    listening.has(element) ||
    element.onclick ||
    element.onmousedown ||
    (isPointed(element) && !isPointed(element.parentElement));
  const isOnShow = (/** @type {Element} */ element) => element.checkVisibility() && !element.matches(":disabled");

  const live = [...(realm.document.body?.querySelectorAll("*") ?? [])].filter(
    element => isLive(element) && isOnShow(element) && reach(element),
  );
  const isWrapper = (/** @type {Element} */ element) =>
    !element.matches("button, a, select") && live.some(other => other !== element && element.contains(other));
  const outer = live.filter(element => !isWrapper(element));
  const distinct = outer.filter(element => !outer.some(other => other !== element && other.contains(element)));
  const items = distinct.flatMap(element => itemsOf(element).filter(item => reach(item)));
  const tiles = new Set(plan.families.flat());
  const mayBeACell = (/** @type {Element} */ element) => tiles.has(element) && wordsOn(element).length < 2;
  const options = (/** @type {Element[]} */ elements) => elements.flatMap(element => optionsOf(element, items));
  return [
    ...toldApart([...options(items.filter(it => !mayBeACell(it))), ...captions.all.map(drawnControl), ...keysOf(stage)]),
    ...toldApart(options(items.filter(mayBeACell))),
  ];
}

/** @type {(stage: Stage) => Control[]} */
function keysOf({ realm, captions, keyListeners }) {
  const { body } = realm.document;
  const handlers = [realm, realm.document, body].flatMap(it => KEY_EVENTS.map(type => Reflect.get(it ?? {}, `on${type}`)));
  const sources = [...keyListeners, ...handlers.filter(Boolean).map(sourceOf)];
  if (sources.length === 0) return [];
  const lines = [...(body?.innerText.split("\n") ?? []), ...captions.all.map(({ text }) => text)];
  const told = new Map(lines.flatMap(keysIn));
  for (const key of lines.join(" ").match(/\b(enter|space)/gi) ?? []) told.set(/^e/i.test(key) ? "Enter" : "Space", "");
  return [...new Set([...told.keys(), ...sources.flatMap(keysOfCode)])].map(name => {
    const label = tidied(told.get(name) ? `${name}: ${told.get(name)}` : name);
    return { kind: "key", name, label, group: "keys", is_exclusive: true };
  });
}

/** @type {(caption: import("./captions.js").Caption) => Control} */
function drawnControl({ canvas, text, x, y }) {
  const [at, box] = [[x, y].map(Math.round), canvas.getBoundingClientRect()];
  const [place, click] = [placeOn(canvas, at), selectorOf(canvas)];
  const area = /** @type {Control["area"]} */ ([pathOf(layersOf(canvas)[0]), [place.x - box.x, place.y - box.y, 0, 0]]);
  return { ...control({ click, at }, tidied(text), click, false), kind: "drawn", area };
}

/** Numbers the controls that share a label. Side by side, such as a carousel's dots, they are options. @param {Control[]} controls */
function toldApart(controls) {
  return controls.map(own => {
    const namesakes = controls.filter(({ label }) => label && label === own.label);
    const is_exclusive = own.is_exclusive || namesakes.filter(({ group }) => group === own.group).length > 2;
    return namesakes.length > 1 ? { ...own, label: `${own.label} #${namesakes.indexOf(own) + 1}`, is_exclusive } : own;
  });
}

/** A plain box that listens on behalf of its children stands for those. @type {(element: Element) => Element[]} */
function itemsOf(element) {
  const items = [...element.children].filter(isVisible);
  const isMenu =
    !element.matches(CONTROLS) && items.length > 1 && items.length < 8 && styleOf(element).cursor !== "pointer";
  // A shape and its caption are one button.
  return isMenu && element.querySelectorAll("svg text").length !== 1 ? items : [element];
}

/** @type {(element: any, all: Element[]) => Control[]} */
function optionsOf(element, all) {
  const click = selectorOf(element);
  const field = element.localName === "label" ? element.control : element;
  if (
    element.localName === "label" &&
    (all.includes(field) || (field && !field.matches("[type=radio], [type=checkbox]")))
  )
    return [];
  if (element.localName === "a" && element.protocol !== "javascript:" && element.origin && element.origin !== origin)
    return [];
  if (element.localName === "select") {
    const options = [.../** @type {HTMLSelectElement} */ (element).options].filter(option => !option.disabled);
    return options.map(({ value, text }) => control({ click, value }, text.trim().slice(0, 40), click, true));
  }
  if (element.matches("input:is([type=range], [type=number][max])")) {
    return [element.min || "0", element.max || "100"].map(value =>
      control({ click, value }, `${labelOf(element)} ${value}`, click, true),
    );
  }
  if (
    element.matches(
      "input:not([type=button], [type=submit], [type=reset], [type=image], [type=radio], [type=checkbox])",
    )
  )
    return [];
  const isRadio = field?.type === "radio" && field.name !== "";
  const group = isRadio ? `radio ${field.name}` : selectorOf(element.parentElement);
  const isLink =
    element.localName === "a" && element.origin === origin && element.pathname !== realmOf(element).location.pathname;
  const area = /** @type {Control["area"]} */ ([pathOf(layersOf(element)[0]), null]);
  const own = control({ click }, labelOf(element), group, isRadio);
  return [{ ...own, kind: isLink ? "link" : element.localName === "canvas" ? "drawn" : own.kind, area, is_mute: !wordsOn(element) }];
}

/** The answers that a dialog seems to take. @type {(kind: string, text: string, suggestion?: string) => Control[]} */
export function answersTo(kind, text, suggestion) {
  /** @type {(name: string) => Control} */
  const offer = name => ({ kind: "answer", name, label: name, group: "", is_exclusive: false });
  if (kind === "confirm") return ["OK", "Cancel"].map(offer);
  const named =
    text.match(/\b(\d|[xoyn]|yes|no|easy|medium|hard|impossible|first|second)\b|(?<=["'])\w+(?=["'])/gi) ?? [];
  const answers = new Set([...named, suggestion || (named.length > 0 ? named[0] : NAMES[0])]);
  return [...answers].slice(0, 6).map(answer => offer(answer ?? ""));
}

/** The step that the user's `name` stands for: a whole label, or else a part of one. @type {(name: string, controls: Control[]) => Control | undefined} */
export function byName(name, controls) {
  const labels = controls.map(({ label }) => label.toLowerCase());
  const whole = labels.indexOf(name.toLowerCase());
  return controls[whole >= 0 ? whole : labels.findIndex(label => label.includes(name.toLowerCase()))];
}

/** Says whether the control was there to be worked. @type {(stage: Stage, step: Step) => Promise<boolean>} */
export async function work(stage, { widget, link, drawn, key }) {
  if (key) return (press(stage.realm, key), true);
  const { click: selector, at, value } = /** @type {Target} */ (JSON.parse(widget ?? link ?? drawn ?? ""));
  const element = stage.realm.document.querySelector(selector);
  const aim = element && reach(element, at && (() => placeOn(/** @type {HTMLCanvasElement} */ (element), at)));
  if (!aim) return false;
  if (value === undefined) await click(aim.target, aim.point);
  else enter(element, value);
  return true;
}

/** Forms ask for the players' names. @param {Stage} stage */
export async function fillInNames(stage) {
  const fields = [...stage.realm.document.querySelectorAll(TEXT_FIELDS)].filter(isVisible);
  for (const [index, field] of fields.length < 9 ? fields.entries() : []) {
    if (!(/** @type {HTMLInputElement} */ (field).value)) enter(field, NAMES[index % NAMES.length]);
  }
  if (fields.length > 0) await stage.rest();
}

/** @type {(field: Element, value: string) => void} */
function enter(field, value) {
  // By way of the prototype, since frameworks ignore a value that was set on the element.
  Reflect.set(Object.getPrototypeOf(field), "value", value, field);
  for (const type of ["input", "keyup", "change"])
    field.dispatchEvent(new (realmOf(field).Event)(type, { bubbles: true }));
}
