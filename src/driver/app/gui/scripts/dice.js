/** @typedef {{seed?: number, lean?: boolean, script?: number[]}} Cast A script is not followed: it rolls as seed 0. */
/** @typedef {Window & typeof globalThis} Realm */

/** All of a page's chance. Its text is also run in workers, so it names nothing outside itself. */
export class Dice {
  #counter = 0;
  #key = 0;
  #leans = false;
  /** What the page has done since the last cast, as in `it reads the clock`. @type {string | null} */
  used = null;

  /** @param {Cast} cast */
  cast({ seed = 0, lean = false }) {
    this.#counter = this.#scramble(seed | 0);
    this.#key = this.#scramble(Math.floor(seed / 2 ** 32) ^ this.#word());
    this.#leans = lean;
    this.used = null;
  }

  /** Leaning forces half of the draws next to an extreme, where rare moves hide. The rest let a retry loop end. */
  roll() {
    if (!this.#leans || this.#word() & 1) return this.fraction();
    const margin = (1 + this.fraction()) * 1e-9;
    return this.#word() & 1 ? margin : 1 - margin;
  }

  fraction() {
    return ((this.#word() >>> 5) * 2 ** 26 + (this.#word() >>> 6)) / 2 ** 53;
  }

  /** @param {string} what */
  note(what) {
    this.used ??= what;
  }

  /** @param {Realm} realm */
  install(realm) {
    const random = () => (this.note("it draws random numbers"), this.roll());
    realm.Math.random = random;

    /** @param {any} array */
    const getRandomValues = array => {
      this.note("it draws random numbers");
      const size = array.BYTES_PER_ELEMENT;
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      for (let start = 0; start < bytes.length; start += size) {
        let rest = this.roll();
        for (let place = size - 1; place >= 0; place--) {
          bytes[start + place] = rest *= 256;
          rest %= 1;
        }
      }
      return array;
    };
    const randomUUID = () => {
      this.note("it draws random numbers");
      return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (this.#word() & 15).toString(16));
    };
    Object.assign(realm.crypto, { getRandomValues, randomUUID });
  }

  #word() {
    this.#counter = (this.#counter + 0x9e3779b9) | 0;
    return this.#scramble(this.#scramble(this.#counter) ^ this.#key);
  }

  /** Spreads each bit over the whole word. @param {number} word */
  #scramble(word) {
    word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
    word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
    return word ^ (word >>> 16);
  }
}
