const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

/** A hash of 64 bits, of a run of primitive values. */
export class Digest {
  #low = 0x243f6a88;
  #high = 0x13198a2e;

  /** @param {unknown[]} values */
  static of(...values) {
    const digest = new Digest();
    for (const value of values) digest.add(value);
    return digest;
  }

  /** @param {unknown} value */
  add(value) {
    if (typeof value === "number") {
      number[0] = value;
      this.word(-1);
      this.word(halves[0]);
      this.word(halves[1]);
    } else {
      const text = String(value);
      this.word(typeof value === "string" ? text.length : ~text.length - 2);
      for (let index = 0; index < text.length; index++) this.word(text.charCodeAt(index));
    }
  }

  /** @param {number} word */
  word(word) {
    const low = Math.imul(this.#low ^ word, 0x85ebca6b);
    const high = Math.imul(this.#high + (low ^ (low >>> 15)), 0xc2b2ae35);
    this.#high = high ^ (high >>> 13);
    this.#low = (low ^ (low >>> 16)) + this.#high;
  }

  /** In [0, 1). */
  get fraction() {
    return (this.#high >>> 0) / 2 ** 32;
  }

  toString() {
    return `${this.#low >>> 0}-${this.#high >>> 0}`;
  }
}
