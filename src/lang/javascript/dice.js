/**
 * @typedef {{seed?: number, lean?: boolean, script?: number[]}} Cast
 * @typedef {[taken: number, options: number, uneven: [number, number] | null, state: string | null]} Followed
 * @typedef {{followed: Followed[], count: number, unfollowed: string | null, place: string, overran: boolean}} Report
 * @typedef {[numerator: bigint, denominator: bigint]} Ratio
 * @typedef {{low: Ratio, high: Ratio, value: number | null}} Uniform A draw, known so far to lie between two ends.
 * @typedef {{draw: Uniform, scale: Ratio, offset: Ratio}} Open The number `scale * draw + offset`.
 * @typedef {{base: string, values: unknown[], effects: number, draws: number, discards: boolean}} Loop
 */

/**
 * The dice behind `Math.random`: followed branch by branch, or rolled from a seed.
 *
 * While a script is followed, code that `follow_dice` has rewritten draws *open* numbers, which are decided only as
 * far as they are used. The text of this class is also run in workers, so it names nothing outside itself.
 */
export class Dice {
  static #MAX_DRAWS = 500;
  static #MAX_OPTIONS = 2 ** 32;
  static #MAX_BRANCHES = 50_000;
  static #GOLDEN_RATIO = 0x9e3779b9;
  /**
   * From one seed to the next, a turn's first draws step round the unit circle by these: the golden ratio, √2 and √3.
   * Each is still fair, but a run of seeds is spread evenly, so its odds come right much sooner.
   */
  static #STRIDES = [0x9e3779b9, 0x6a09e667, 0xbb67ae85];
  /** How near to 0 or 1 a leaning draw falls. */
  static #EDGE = 1e-9;
  static #UNFOLLOWED = "it uses Math.random other than by comparing it, scaling it or cutting it to a whole number";
  /** @type {Record<string, (left: any, right: any) => unknown>} */
  static #OPERATORS = {
    "+": (left, right) => left + right,
    "-": (left, right) => left - right,
    "*": (left, right) => left * right,
    "/": (left, right) => left / right,
    "<": (left, right) => left < right,
    ">": (left, right) => left > right,
    "<=": (left, right) => left <= right,
    ">=": (left, right) => left >= right,
  };

  #placeOf;
  /** The functions of each realm that cut a number to a whole one. @type {WeakMap<object, (open: Open) => number>} */
  #cuts = new WeakMap();
  /** For each draw, how many laps of loops came before it. @type {WeakMap<Uniform, number>} */
  #births = new WeakMap();

  /** @type {WeakMap<Function, string>} */
  #texts = new WeakMap();

  #counter = 0;
  #key = 0;
  #leans = false;
  /** @type {number[]} */
  #firstWords = [];
  /** Null once the dice fall freely. @type {number[] | null} */
  #script = null;
  /** @type {Report} */
  #report = { followed: [], count: 0, unfollowed: null, place: "", overran: false };
  #branches = 1;
  /** @type {Map<string, number>} */
  #visits = new Map();

  /** The latest state that was shown, and all that has happened since. It decides the state of the whole program. */
  #path = "";
  /** That of a lap which has begun since the last draw. It is shown once the loop has come round. @type {{parts: unknown[], isShown: boolean} | null} */
  #state = null;
  /** How many bases there have been since the last draw. */
  #bases = 0;
  #ways = 1;
  #laps = 0;
  /** Counts whatever may have changed something other than a loop's variables. */
  #effects = 0;
  /** The loop of a function that is about to call itself. @type {{site: number, loop: Loop} | null} */
  #recurring = null;

  /** @param {() => string} [placeOf] The bot's own place that is running, as in `game.js, line 7`. */
  constructor(placeOf = () => "") {
    this.#placeOf = placeOf;
    this.cast({});
  }

  /** @param {any} realm */
  install(realm) {
    const { floor, ceil, round, trunc } = realm.Math;
    this.#cuts.set(floor, (open) => this.#floor(open));
    this.#cuts.set(ceil, (open) => this.#floor(open) + 1);
    this.#cuts.set(round, (open) => this.#floor({ ...open, offset: Dice.#sum(open.offset, [1n, 2n]) }));
    for (const cut of [trunc, realm.parseInt]) this.#cuts.set(cut, (open) => this.#trunc(open));
    realm.Math.random = this.roll;
    Object.defineProperty(realm, "tttDice", { value: this.#hooks, configurable: true });
  }

  /** Starts a turn. @param {Cast} cast */
  cast({ seed = 0, lean = false, script }) {
    const high = Math.floor(seed / 2 ** 32);
    this.#counter = Dice.scramble(seed | 0);
    this.#key = Dice.scramble(high ^ Dice.scramble(this.#counter + Dice.#GOLDEN_RATIO));
    this.#firstWords = Dice.#STRIDES.map((stride) => (Math.imul(seed | 0, stride) + Dice.scramble(high ^ stride)) >>> 0);
    [this.#leans, this.#script, this.#branches, this.#path, this.#state] = [lean, script ?? null, 1, "", null];
    this.#report = { followed: [], count: 0, unfollowed: null, place: "", overran: false };
    this.#visits.clear();
    [this.#bases, this.#ways] = [0, 1];
    this.#effects++;
  }

  /** Records chance that is not in our hands. @param {string} chance */
  note(chance) {
    this.#report.unfollowed ??= chance;
  }

  /** A draw that is not followed. Leaning forces half of them next to an extreme, where rare moves hide. */
  roll = () => {
    if (this.#script) this.#abandon();
    const word = this.#firstWords[this.#report.count++];
    if (!this.#leans && word !== undefined) return (word * 2 ** 21 + (this.#word() >>> 11)) / 2 ** 53;
    if (!this.#leans || this.#word() & 1) return this.#fraction();
    return this.#word() & 1 ? this.#fraction() * Dice.#EDGE : 1 - (1 + this.#fraction()) * Dice.#EDGE;
  };

  /** The draws since the cast. @returns {Report} */
  report() {
    const isShort = this.#script && this.#report.followed.length < this.#script.length;
    return { ...this.#report, unfollowed: this.#report.unfollowed ?? (isShort ? "the same draws led to different ones" : null) };
  }

  /** How a script's draws fell. It is the same for all ways that a loop leads to one state. */
  get path() {
    return this.#report.followed.length ? this.#path : "";
  }

  /** Roughly how many paths there are like this one. */
  get ways() {
    return this.#ways;
  }

  /**
   * Comes before a call that may draw. If all that it then did can be told, the result takes that for its draws.
   * @returns {(tell: () => string | null) => void}
   */
  beforeCall() {
    const [state, path, ways, draws] = [this.#state, this.#path, this.#ways, this.#report.followed.length];
    return (tell) => {
      const told = this.#script && this.#report.followed.length > draws ? tell() : null;
      if (told === null) return;
      const merged = Dice.#digest(JSON.stringify([state?.parts ?? path, told]));
      [this.#path, this.#state, this.#bases, this.#ways] = [merged, null, 0, ways];
    };
  }

  /** Grows with each use of the dice since the cast. */
  get activity() {
    return this.#report.count + this.#report.followed.length + this.#laps + this.#effects;
  }

  /** Spreads each bit over the whole word. @param {number} word */
  static scramble(word) {
    word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
    word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
    return word ^ (word >>> 16);
  }

  #word() {
    this.#counter = (this.#counter + Dice.#GOLDEN_RATIO) | 0;
    return Dice.scramble(Dice.scramble(this.#counter) ^ this.#key);
  }

  #fraction() {
    return ((this.#word() >>> 5) * 2 ** 26 + (this.#word() >>> 6)) / 2 ** 53;
  }

  /** Lets the rest of the turn's dice fall freely. */
  #abandon() {
    const place = this.#placeOf();
    this.note(place ? `${Dice.#UNFOLLOWED} (${place})` : Dice.#UNFOLLOWED);
    this.#script = null;
  }

  /** The option that the script takes, or null once the dice fall freely. @param {number} options */
  #follow(options) {
    const [report, script] = [this.#report, this.#script];
    if (!script) return null;
    const here = this.#state && Dice.#digest(JSON.stringify(this.#state.parts));
    const state = this.#state?.isShown ? here : null;
    this.#branches = (state ? 1 : this.#branches) * options;
    report.overran = report.followed.length >= Dice.#MAX_DRAWS || options > Dice.#MAX_OPTIONS;
    if (report.overran || this.#branches > Dice.#MAX_BRANCHES) report.place ||= this.#placeOf();
    if (report.overran) return (this.#script = null);

    const visits = (state && this.#visits.get(state)) || 0;
    if (state) this.#visits.set(state, visits + 1);
    const option = script[report.followed.length] ?? visits % options;
    report.followed.push([option, options, null, state]);
    report.count ||= 1;
    this.#ways = (state ? 1 : this.#ways) * options;
    [this.#path, this.#state, this.#bases] = [`${here ?? this.#path},${option}`, null, 0];
    return option % options;
  }

  /** What rewritten code calls. Each leaves any value but an open number as it is. */
  #hooks = {
    /** Goes round the callee of a draw. @type {(random: unknown) => unknown} */
    open: (random) => {
      if (random === this.roll) return this.#script ? this.#draw : random;
      // A generator of the bot's own has a state.
      this.#effects++;
      return random;
    },
    /** @type {(left: any, operator: string, right: any) => unknown} */
    op: (left, operator, right) =>
      this.#isOpen(left) || this.#isOpen(right) ? this.#operate(left, operator, right) : Dice.#OPERATORS[operator](left, right),
    /** Goes round a first argument. @type {(callee: any, value: any) => unknown} */
    cut: (callee, value) => (this.#isOpen(value) ? (this.#cuts.get(callee)?.(value) ?? this.#settle(value)) : value),
    /** Goes round an operand of which only the whole part counts. @type {(value: any) => unknown} */
    whole: (value) => (this.#isOpen(value) ? this.#trunc(value) : value),
    /** Goes round the answer of a comparator. @type {(value: any) => unknown} */
    sign: (value) => (this.#isOpen(value) ? (this.#isBelow(value, 0) ? -1 : 1) : value),
    /** Goes round any other use. @type {(value: any) => unknown} */
    value: (value) => (this.#isOpen(value) ? this.#settle(value) : value),
    /** Comes before a loop, or first in a function that calls itself last. @type {(site: number) => Loop} */
    enter: (site) => {
      const loop = this.#recurring?.site === site ? this.#recurring.loop : null;
      this.#recurring = null;
      return loop ?? { base: "", values: [], effects: -1, draws: 0, discards: false };
    },
    /** Comes before that call. @type {(site: number, loop: Loop, discards: boolean) => void} */
    recur: (site, loop, discards) => {
      loop.discards ||= discards;
      this.#recurring = { site, loop };
    },
    /** Starts a lap. `read` gives the variables that a lap may change. @type {(loop: Loop, read: () => unknown[]) => void} */
    lap: (loop, read) => void (++this.#laps && this.#script && this.#lap(loop, read)),
    /** Comes before a statement that may change anything else. */
    touch: () => void this.#effects++,
    /** Goes round the object of a call that was judged by its name. @type {(object: any, name: string, seal: number) => unknown} */
    via: (object, name, seal) => {
      if (this.#script && !this.#isAsNamed(object, name, seal)) this.#effects++;
      return object;
    },
  };

  /** Whether the method is built in, jQuery's, or one that was read. @type {(object: any, name: string, seal: number) => boolean} */
  #isAsNamed(object, name, seal) {
    const method = object?.[name];
    if (typeof method !== "function") return true;
    let text = this.#texts.get(method);
    if (text === undefined) this.#texts.set(method, (text = Function.prototype.toString.call(method)));
    if (text === `function ${name}() { [native code] }` || text.includes(`/*ttt${seal}*/`)) return true;
    return typeof (object.fn ?? object).jquery === "string";
  }

  /**
   * A run of laps that change only the loop's variables has a base: the state in which it began. The base and those
   * variables are then the state of the whole program.
   * @param {Loop} loop @param {() => unknown[]} read
   */
  #lap(loop, read) {
    let values;
    try {
      values = read();
    } catch {
      // A variable does not exist yet.
      return void (loop.effects = -1);
    }
    const texts = values.map((value, index) => {
      if (Object.is(value, loop.values[index])) return "same";
      if (Object(value) === value || typeof value === "symbol") return null;
      return `${typeof value} ${Object.is(value, -0) ? "-0" : value}`;
    });
    const draws = this.#report.followed.length;
    if (loop.effects !== this.#effects || texts.includes(null)) {
      Object.assign(loop, { base: `${this.#path}+${++this.#bases}`, values, effects: this.#effects, draws });
      texts.fill("same");
    }
    const isShown = draws > loop.draws;
    if (isShown || !this.#state?.isShown) this.#state = { parts: [loop.base, loop.discards, texts], isShown };
  }

  /** @param {string} text */
  static #digest(text) {
    let lanes = [1, 2, 3, 4];
    for (let index = 0; index < text.length; index++) {
      const [a, b, c, d] = lanes;
      lanes = [b, c, d, Dice.scramble(a ^ Dice.scramble(d + text.charCodeAt(index) + Dice.#GOLDEN_RATIO))];
    }
    return lanes.map((lane) => (lane >>> 0).toString(36)).join(".");
  }

  /** The prototype of open numbers. One that reaches code which was not rewritten still acts as a number. */
  openNumbers = Object.fromEntries(
    ["valueOf", "toJSON", "toString", "toFixed", "toPrecision", "toExponential", "toLocaleString"].map((name) => {
      const dice = this;
      /** @this {Open} @param {unknown[]} values */
      function method(...values) {
        return Reflect.apply(Reflect.get(Number.prototype, name) ?? Number.prototype.valueOf, dice.#settle(this), values);
      }
      return [name, method];
    }),
  );

  /** @param {any} value @returns {value is Open} */
  #isOpen(value) {
    return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === this.openNumbers;
  }

  /** @type {(draw: Uniform, scale: Ratio, offset: Ratio) => Open} */
  #open(draw, scale, offset) {
    return Object.assign(Object.create(this.openNumbers), { draw, scale, offset });
  }

  #draw = () => {
    /** @type {Uniform} */
    const draw = { low: [0n, 1n], high: [1n, 1n], value: null };
    this.#births.set(draw, this.#laps);
    this.#report.count++;
    return this.#open(draw, [1n, 1n], [0n, 1n]);
  };

  /** @param {Open} open */
  #settle({ draw, scale, offset }) {
    const [low, high] = [draw.low, draw.high].map(Dice.#number);
    if (draw.value === null) {
      if (this.#script) this.#abandon();
      this.#report.count++;
      draw.value = low + (high - low) * this.#fraction();
    }
    return Dice.#number(scale) * draw.value + Dice.#number(offset);
  }

  /** @type {(left: any, operator: string, right: any) => unknown} */
  #operate(left, operator, right) {
    const isLeft = this.#isOpen(left);
    const [open, other] = /** @type {[Open, unknown]} */ (isLeft ? [left, right] : [right, left]);
    const isNumeric = typeof other === "number" || (operator !== "+" && Object(other) !== other && typeof other !== "bigint");
    const number = isNumeric && open.draw.value === null ? Number(other) : NaN;
    // A tie has no chance, so `<=` is `<`.
    if (/[<>]/.test(operator) && !Number.isNaN(number)) return this.#isBelow(open, number) === (operator.startsWith("<") === isLeft);
    if (!Number.isFinite(number) || (operator === "/" && (!isLeft || number === 0))) {
      return Dice.#OPERATORS[operator](this.#hooks.value(left), this.#hooks.value(right));
    }
    const ratio = Dice.#simplest(number);
    if (operator === "+") return this.#scaled(open, [1n, 1n], ratio);
    if (operator === "-") return isLeft ? this.#scaled(open, [1n, 1n], [-ratio[0], ratio[1]]) : this.#scaled(open, [-1n, 1n], ratio);
    return number === 0 ? 0 : this.#scaled(open, operator === "*" ? ratio : Dice.#quotient([1n, 1n], ratio), [0n, 1n]);
  }

  /** @type {(open: Open, factor: Ratio, term: Ratio) => Open} */
  #scaled({ draw, scale, offset }, factor, term) {
    return this.#open(draw, Dice.#product(scale, factor), Dice.#sum(Dice.#product(offset, factor), term));
  }

  /** The least and the most that it may be. @param {Open} open */
  static #ends({ draw, scale, offset }) {
    const ends = [draw.low, draw.high].map((end) => Dice.#sum(Dice.#product(scale, end), offset));
    return scale[0] < 0n ? ends.reverse() : ends;
  }

  /** Takes the option that was last followed to mean a range. @type {(open: Open, low: Ratio, high: Ratio) => void} */
  #confine({ draw, scale, offset }, low, high) {
    const ends = [low, high].map((end) => Dice.#quotient(Dice.#difference(end, offset), scale));
    if (scale[0] < 0n) ends.reverse();
    const [part, whole] = Dice.#quotient(Dice.#difference(ends[1], ends[0]), Dice.#difference(draw.high, draw.low));
    const followed = /** @type {Followed} */ (this.#report.followed.at(-1));
    const excess = whole / BigInt(Number.MAX_SAFE_INTEGER) + 1n;
    if (part * BigInt(followed[1]) !== whole) followed[2] = [Number(part / excess || 1n), Number(whole / excess)];
    [draw.low, draw.high] = ends;
    // What is learnt of a draw from before this lap outlasts the lap.
    if (this.#births.get(draw) !== this.#laps) this.#effects++;
  }

  /** @param {Open} open @param {number} number */
  #isBelow(open, number) {
    if (!Number.isFinite(number)) return number > 0;
    const [limit, [low, high]] = [Dice.#simplest(number), Dice.#ends(open)];
    const [below, above] = [Dice.#difference(limit, low), Dice.#difference(high, limit)].map(Dice.#number);
    if (open.draw.value === null && (below <= 0 || above <= 0)) return above <= 0;
    // A range as narrow as the errors of rounding may be one of them.
    const isClear = Math.min(below, above) > 1e-13 * Math.max(Math.abs(number), Math.abs(Dice.#number(open.offset)));
    const side = open.draw.value === null && isClear ? this.#follow(2) : null;
    if (side === null) return this.#settle(open) < number;
    this.#confine(open, side ? limit : low, side ? high : limit);
    return !side;
  }

  /** @param {Open} open */
  #floor(open) {
    /** @type {(ratio: Ratio) => bigint} */
    const floor = ([part, whole]) => part / whole - (part % whole < 0n ? 1n : 0n);
    const [low, high] = Dice.#ends(open);
    const first = floor(low);
    const options = Number(-floor([-high[0], high[1]]) - first);
    const option = open.draw.value !== null ? null : options === 1 ? 0 : this.#follow(options);
    if (option === null) return Math.floor(this.#settle(open));
    const whole = first + BigInt(option);
    if (options > 1) this.#confine(open, option ? [whole, 1n] : low, option < options - 1 ? [whole + 1n, 1n] : high);
    return Number(whole);
  }

  /** @param {Open} open */
  #trunc(open) {
    const whole = this.#floor(open);
    return whole < 0 ? whole + 1 : whole;
  }

  /** A float stands for the simplest fraction that rounding could have made it of. @type {(number: number) => Ratio} */
  static #simplest(number) {
    if (Number.isInteger(number)) return [BigInt(number), 1n];
    let [scaled, whole] = [Math.abs(number), 1n];
    for (; !Number.isInteger(scaled); whole *= 2n) scaled *= 2;
    // The convergents of its continued fraction.
    let [part, earlier, latest] = [BigInt(scaled), /** @type {Ratio} */ ([0n, 1n]), /** @type {Ratio} */ ([1n, 0n])];
    while (whole && Math.abs(Dice.#number(latest) - Math.abs(number)) > Math.abs(number) * 1e-14) {
      const term = part / whole;
      [earlier, latest] = [latest, [term * latest[0] + earlier[0], term * latest[1] + earlier[1]]];
      [part, whole] = [whole, part % whole];
    }
    return number < 0 ? [-latest[0], latest[1]] : latest;
  }

  /** In lowest terms. @type {(part: bigint, whole: bigint) => Ratio} */
  static #ratio(part, whole) {
    if (whole === 1n) return [part, whole];
    let [divisor, rest] = [part, whole];
    while (rest) [divisor, rest] = [rest, divisor % rest];
    if (divisor < 0n !== whole < 0n) divisor = -divisor;
    return [part / divisor, whole / divisor];
  }

  /** @type {(ratio: Ratio) => number} */
  static #number = ([part, whole]) => Number(part) / Number(whole);
  /** @type {(left: Ratio, right: Ratio) => Ratio} */
  static #sum = ([a, b], [c, d]) => Dice.#ratio(a * d + c * b, b * d);
  /** @type {(left: Ratio, right: Ratio) => Ratio} */
  static #difference = ([a, b], [c, d]) => Dice.#ratio(a * d - c * b, b * d);
  /** @type {(left: Ratio, right: Ratio) => Ratio} */
  static #product = ([a, b], [c, d]) => Dice.#ratio(a * c, b * d);
  /** @type {(left: Ratio, right: Ratio) => Ratio} */
  static #quotient = ([a, b], [c, d]) => Dice.#ratio(a * d, b * c);
}
