// The keys that a page names in its words, as in `Press 2 for Hard` or `Hard (H)`.

/** @typedef {import("./chance.js").Realm} Realm */

export const KEY_EVENTS = ["keydown", "keypress", "keyup"];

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

/** @type {(realm: Realm, name: string) => void} */
export function press(realm, name) {
  const key = name.toLowerCase();
  const code = /\d/.test(key) ? `Digit${key}` : `Key${name}`;
  for (const type of KEY_EVENTS) {
    const keyCode = (type === "keypress" ? key : name).charCodeAt(0);
    const details = { key, code, keyCode, which: keyCode, bubbles: true, cancelable: true };
    realm.document.activeElement?.dispatchEvent(new realm.KeyboardEvent(type, details));
  }
}
