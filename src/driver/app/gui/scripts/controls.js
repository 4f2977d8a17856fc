// The buttons, lists and dialogs that come before a game.

import { placeOn } from "./captions.js";
import { KEY_EVENTS, keysIn, press } from "./keys.js";
import { aimAt, click, isVisible, middleOf, realmOf, styleOf } from "./mouse.js";

/** @typedef {import("./stage.js").Stage} Stage */
/** @typedef {import("./grid.js").Grid} Grid */
/** `key` is a `Step` as JSON. Options of one `group` exclude each other. @typedef {{key: string, label: string, group: string, is_exclusive: boolean, is_link?: boolean, is_caption?: boolean}} Control */
/** @typedef {{click?: string, press?: string, at?: number[], value?: string, answer?: string | null, named?: string, wait?: boolean}} Step */

const CONTROLS =
  "button, a[href], summary, label, select, input, [onclick], [role=button], [role=radio], [role=option], [role=tab]";
const TEXT_FIELDS = "input:is(:not([type]), [type=text]):read-write";
const NAMES = ["Ann", "Bob"];

/** @type {(step: Step, label: string, group: string, is_exclusive: boolean) => Control} */
const control = (step, label, group, is_exclusive) => ({ key: JSON.stringify(step), label, group, is_exclusive });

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
function labelOf(element) {
  const picture = element.querySelector("img") ?? element;
  const isButton = element.matches("input:is([type=button], [type=submit], [type=reset])");
  const names = [
    element.labels?.[0]?.innerText,
    isButton ? element.value : (element.innerText ?? element.textContent),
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
  return names
    .find(name => typeof name === "string" && name.trim())
    .replace(/[\s,]+/g, " ")
    .trim()
    .slice(0, 40);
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
  return target && (element.contains(target) || isCaption) ? { point, target } : null;
}

/** Every way on from here. @type {(stage: Stage, grid: Grid | null) => Control[]} */
export function controlsOn(stage, grid) {
  const { realm, listening, captions } = stage;
  const isPointed = (/** @type {Element | null} */ element) =>
    element !== null && styleOf(element).cursor === "pointer";
  const isLive = (/** @type {any} */ element) =>
    element.matches(CONTROLS) ||
    listening.has(element) ||
    element.onclick ||
    element.onmousedown ||
    (isPointed(element) && !isPointed(element.parentElement));
  const isOfTheBoard = (/** @type {Element} */ element) =>
    grid !== null &&
    (element.contains(grid.root) || grid.cells.some(cell => cell.contains(element) || element.contains(cell)));
  const isOnShow = (/** @type {Element} */ element) =>
    element.checkVisibility() && !isOfTheBoard(element) && !element.matches(":disabled");

  const live = [...(realm.document.body?.querySelectorAll("*") ?? [])].filter(
    element => isLive(element) && isOnShow(element) && reach(element),
  );
  const isWrapper = (/** @type {Element} */ element) =>
    !element.matches("button, a, select") && live.some(other => other !== element && element.contains(other));
  const outer = live.filter(element => !isWrapper(element));
  const distinct = outer.filter(element => !outer.some(other => other !== element && other.contains(element)));
  const items = distinct.flatMap(element => itemsOf(element).filter(item => reach(item)));
  const options = items.flatMap(element => optionsOf(element, items));
  return toldApart([...options, ...captions.all.map(drawnControl), ...namedKeys(stage)]);
}

/** @param {Stage} stage */
function namedKeys({ realm, captions, hasKeyListener }) {
  const { body } = realm.document;
  const hasHandler = (/** @type {any} */ target) => KEY_EVENTS.some(type => target?.[`on${type}`]);
  if (!hasKeyListener && ![realm, realm.document, body].some(hasHandler)) return [];
  const lines = [...(body?.innerText.split("\n") ?? []), ...captions.all.map(({ text }) => text)];
  return lines.flatMap(keysIn).map(([key, words]) => ({
    ...control({ press: key }, `key ${key}: ${words}`.slice(0, 40), "keys", false),
    is_caption: true,
  }));
}

/** @type {(caption: import("./captions.js").Caption) => Control} */
function drawnControl({ canvas, text, x, y }) {
  const step = { click: selectorOf(canvas), at: [x, y].map(Math.round) };
  return {
    ...control(
      step,
      text
        .replace(/[\s,]+/g, " ")
        .trim()
        .slice(0, 40),
      step.click,
      false,
    ),
    is_caption: true,
  };
}

/** Numbers the controls that share a label. Side by side, such as a carousel's dots, they are options. @param {Control[]} controls */
function toldApart(controls) {
  return controls.map(own => {
    const namesakes = controls.filter(({ label }) => label === own.label);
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
  const is_link =
    element.localName === "a" && element.origin === origin && element.pathname !== realmOf(element).location.pathname;
  return [{ ...control({ click }, labelOf(element), group, isRadio), is_link }];
}

/** The answers that a dialog seems to take. @type {(kind: string, text: string, suggestion?: string) => Control[]} */
export function answersTo(kind, text, suggestion) {
  /** @type {(answer: string | null, label: string) => Control} */
  const offer = (answer, label) => control({ answer }, label, "", false);
  if (kind === "confirm") return [offer("OK", "OK"), offer(null, "Cancel")];
  const named =
    text.match(/\b(\d|[xoyn]|yes|no|easy|medium|hard|impossible|first|second)\b|(?<=["'])\w+(?=["'])/gi) ?? [];
  const answers = new Set([...named, suggestion || (named.length > 0 ? named[0] : NAMES[0])]);
  return [...answers].slice(0, 6).map(answer => offer(answer ?? "", answer ?? ""));
}

/** The step that the user's `name` stands for: a whole label, or else a part of one. @type {(name: string, controls: Control[]) => Control | undefined} */
export function byName(name, controls) {
  const labels = controls.map(({ label }) => label.toLowerCase());
  const whole = labels.indexOf(name.toLowerCase());
  return controls[whole >= 0 ? whole : labels.findIndex(label => label.includes(name.toLowerCase()))];
}

/** Says whether the control was there to be worked. @type {(stage: Stage, step: Step) => Promise<boolean>} */
export async function work(stage, { click: selector = "", press: key, at, value }) {
  if (key) return (press(stage.realm, key), true);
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
