// The keys that a page names: in its words, as in `Press 2 for Hard` or `Hard (H)`, or in the code that listens.

/** @typedef {import("./chance.js").Realm} Realm */

export const KEY_EVENTS = ["keydown", "keypress", "keyup"];

/** @type {Record<string, string>} */
const NAMED = { "\r": "Enter", " ": "Space" };

/** A digit or a capital that stands alone. */
const KEY = /(?<![\p{L}\d'])([A-Z\d])(?![\p{L}\d])/u;

/** Each key of a line of text, with the words that go with it. @type {(line: string) => [string, string][]} */
export function keysIn(line) {
  // `(H)ard` has its key within its word.
  const parts = line.replace(/[[(](\w)[\])](?=\p{L})/gu, (_, key) => `${key.toUpperCase()} ${key}`).split(KEY);
  const words = parts.filter((_, index) => index % 2 === 0).map(text => text.match(/\p{L}+/gu)?.join(" ") ?? "");
  const step = words.at(-1) ? 1 : 0;
  return parts.filter((_, index) => index % 2).map((key, index) => [key, words[index + step]]);
}

/** @type {(listener: unknown) => string} */
export const sourceOf = listener => (typeof listener === "function" ? Function.prototype.toString.call(listener) : "");

/** Those that a listener has as a text or as a code. @param {string} source */
export function keysOfCode(source) {
  const texts = [...source.matchAll(/(["'`])(?:(?:Key|Digit)?([a-zA-Z\d ])|(Enter|Space))\1/g)];
  const codes = [...source.matchAll(/(?:==|case)\s*(\d\d)\b/g)].map(([, code]) => String.fromCharCode(Number(code)));
  const keys = [...texts.map(([, , letter, word]) => word ?? letter.toUpperCase()), ...codes];
  return keys.map(key => NAMED[key] ?? key).filter(key => /^([A-Z\d]|Enter|Space)$/.test(key));
}

/** @type {(realm: Realm, name: string) => void} */
export function press(realm, name) {
  const character = Object.keys(NAMED).find(it => NAMED[it] === name);
  const key = name === "Enter" ? name : (character ?? name.toLowerCase());
  const code = character ? name : /\d/.test(key) ? `Digit${key}` : `Key${name}`;
  for (const type of KEY_EVENTS) {
    const keyCode = (character ?? (type === "keypress" ? key : name)).charCodeAt(0);
    const details = { key, code, keyCode, which: keyCode, bubbles: true, cancelable: true };
    realm.document.activeElement?.dispatchEvent(new realm.KeyboardEvent(type, details));
  }
}
