// The terminal that a console game sees: its streams, its console, and the device behind them.
"use strict";

const { Console } = require("node:console");
const readline = require("node:readline");
const { Readable, Writable } = require("node:stream");
const { viewOf } = require("./chance.cjs");
const files = require("./files.cjs");
const { label } = require("./fixtures.cjs");
const { SCREEN } = require("./host.cjs");

const DEVICES = ["/dev/tty", "/dev/stdin", "/dev/stdout", "/dev/stderr"];
/** A game that may be waiting for a line sees no more time pass than a user could take over it, in milliseconds. */
const USERS_TIME = 5000;

/**
 * Who sits at it. `readLine` returns once there is a line, and `refuse` is for what only a real terminal can do.
 * @typedef {{print: (text: string) => void, readLine: () => string, refuse: (cause: string) => never}} User
 * @type {User}
 */
let user;

/** All that lasts for one game. */
class Terminal {
  isRaw = false;
  /** What is left of a line that is read by the byte. */
  unread = Buffer.alloc(0);
  /** @type {any[]} */
  readers = [];
  /** The one that has shown a prompt since the last line. @type {any} */
  asker = null;

  input = Object.assign(new Readable({ read() {} }), {
    fd: 0,
    isTTY: true,
    isRaw: false,
    setRawMode: (/** @type {boolean} */ mode) => ((this.input.isRaw = this.isRaw = Boolean(mode)), this.input),
    _handle: { setRawMode: (/** @type {boolean} */ mode) => ((this.isRaw = Boolean(mode)), 0) },
    ref: () => this.input,
    unref: () => this.input,
  });

  output = Object.assign(new Writable(), SCREEN, {
    isTTY: true,
    write(/** @type {string | Uint8Array} */ data, /** @type {unknown[]} */ ...rest) {
      // Node.js has an error of its own for anything else.
      if (typeof data !== "string" && !(data instanceof Uint8Array)) return Writable.prototype.write.call(this, data, "utf8");
      user.print(typeof data === "string" ? data : Buffer.from(data).toString());
      const done = rest.at(-1);
      if (typeof done === "function") process.nextTick(done);
      return true;
    },
    ...Object.fromEntries(
      ["clearLine", "clearScreenDown", "cursorTo", "moveCursor"].map((name) => [
        name,
        (/** @type {unknown[]} */ ...values) => Reflect.get(readline, name)(this.output, ...values),
      ]),
    ),
  });

  console = new Console({ stdout: this.output, ignoreErrors: false, colorMode: false });

  constructor() {
    label(this.input, "stdin");
    label(this.output, "stdout");
  }

  /** Whether a line would be heard. If not, and nothing else is left to do, the game has ended. */
  get isListening() {
    return !this.input.destroyed && (this.input.readableFlowing === true || this.input.listenerCount("readable") > 0);
  }

  get takesKeys() {
    return this.isRaw || this.input.listenerCount("keypress") > 0;
  }

  /** How long after the last line a timer may fire without hurrying the user, in milliseconds. */
  get patience() {
    if (!this.isListening) return Infinity;
    if (this.asker && !this.asker.closed) return 0;
    const open = this.readers.filter((reader) => !reader.closed);
    const takesOnlyAnswers = open.length > 0 && open.length === this.input.listenerCount("data") && open.every((reader) => !reader.listenerCount("line"));
    return takesOnlyAnswers ? Infinity : USERS_TIME;
  }

  /** @param {string} line */
  type(line) {
    this.asker = null;
    this.input.push(`${line}\n`);
  }

  /** A raw terminal gives one key at a time. @param {Uint8Array} into */
  read(into) {
    if (!this.unread.length) this.unread = Buffer.from(`${user.readLine()}\n`);
    const taken = this.unread.subarray(0, Math.min(this.isRaw ? 1 : Infinity, into.length));
    this.unread = this.unread.subarray(taken.length);
    into.set(this.isRaw && taken[0] === 10 ? [13] : taken);
    return taken.length;
  }

  /** Changes with whatever a game does to it, other than printing. */
  get settings() {
    const emitters = [this.input, this.output, ...this.readers];
    return [this.input.readableFlowing, ...emitters.flatMap((emitter) => [...Object.values(emitter), ...Object.values(emitter._events).flat()])];
  }
}

/** @type {Terminal} */
let terminal;

/** The result of a call of `fs` on the terminal, or nothing for one on a file. @type {(name: string, args: any[]) => {result: unknown} | undefined} */
function onDevice(name, [file, data, ...rest]) {
  if (![0, 1, 2, ...DEVICES].includes(file)) return undefined;
  const options = typeof rest[0] === "object" && rest[0] !== null ? rest[0] : { offset: rest[0], length: rest[1] };
  const part = () => new Uint8Array(data.buffer, data.byteOffset, data.byteLength).subarray(options.offset ?? 0).subarray(0, options.length ?? undefined);
  if (name === "openSync" || name === "closeSync") return { result: 0 };
  if (name === "readSync") return { result: terminal.read(part()) };
  if (name !== "writeSync") return user.refuse(`it calls fs.${name} on the terminal`);
  const bytes = Buffer.from(typeof data === "string" ? data : part());
  user.print(bytes.toString());
  return { result: bytes.length };
}

/** Lines come whole and are not echoed, so a reader need not edit them. */
function replaceReaders() {
  for (const module of [readline, require("node:readline/promises")]) {
    /** @type {(options: object) => any} */
    const create = /** @type {any} */ (module.createInterface);
    Reflect.set(module, "createInterface", (/** @type {any} */ input, /** @type {unknown} */ output) => {
      const options = input?.input ? input : { input, output };
      if (options.input !== terminal.input) return create(options);
      const reader = label(create({ ...options, terminal: false }), "readline");
      terminal.readers = [...terminal.readers.filter((other) => !other.closed), reader];
      return reader;
    });
  }
  const readers = Object.getPrototypeOf(readline.Interface.prototype);
  const { prompt } = readers;
  readers.prompt = function (/** @type {unknown[]} */ ...values) {
    terminal.asker = this;
    return prompt.apply(this, values);
  };
}

/** @param {User} given */
function install(given) {
  user = given;
  open();
  Object.defineProperty(process, "stdin", { get: () => terminal.input });
  for (const name of ["stdout", "stderr"]) Object.defineProperty(process, name, { get: () => terminal.output });
  for (const name of Object.keys(Console.prototype)) {
    Reflect.set(console, name, (/** @type {unknown[]} */ ...values) => Reflect.get(terminal.console, name)(...values));
  }
  replaceReaders();
  files.install(onDevice);
  // Each of these would be handed our own input and output.
  for (const [module, members] of Object.entries({ child_process: /^(exec|fork|spawn)/, worker_threads: /^Worker$/ })) {
    const view = viewOf(module, require(`node:${module}`));
    for (const name of Object.keys(view).filter((key) => members.test(key))) {
      view[name] = function () {
        user.refuse(`it uses ${module}.${name}`);
      };
    }
  }
}

/** The terminal of a new game. */
const open = () => (terminal = new Terminal());

module.exports = { install, open };
