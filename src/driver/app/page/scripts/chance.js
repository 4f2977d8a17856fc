// A page's chance, beyond the `Math.random` that the dice of all JavaScript take over.

export { Dice } from "../../../../lang/javascript/dice.js";

/** @typedef {import("../../../../lang/javascript/dice.js").Cast} Cast */
/** @typedef {Window & typeof globalThis} Realm */
/** Takes note of chance that cannot be followed, as in `it reads the clock`. @typedef {{note: (what: string) => void}} Notes */

/**
 * Its text is also run in workers, so it names nothing outside itself.
 * @type {(realm: Realm, dice: import("./chance.js").Dice, notes: Notes) => void}
 */
export function adoptCrypto(realm, dice, notes) {
  const roll = () => (notes.note("it draws from crypto"), dice.roll());
  /** @param {any} array */
  const getRandomValues = array => {
    const size = array.BYTES_PER_ELEMENT;
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let start = 0; start < bytes.length; start += size) {
      let rest = roll();
      for (let place = size - 1; place >= 0; place--) {
        bytes[start + place] = rest *= 256;
        rest %= 1;
      }
    }
    return array;
  };
  const randomUUID = () =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => Math.floor(16 * roll()).toString(16));
  Object.assign(realm.crypto, { getRandomValues, randomUUID });
}
