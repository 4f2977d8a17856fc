// Calls a function in an unedited JavaScript file. `function.rs` describes the messages.
// All is in one block: the file runs as a script beside this one, and their names must not clash.
{
  const crypto = require("node:crypto");
  const fs = require("node:fs");
  const modules = require("node:module");
  const paths = require("node:path");
  const { PassThrough } = require("node:stream");
  const { pathToFileURL } = require("node:url");
  const { inspect } = require("node:util");
  const vm = require("node:vm");

  const { readSync, writeSync } = fs;
  const { stringify } = JSON;
  const node = process;
  const exit = node.exit.bind(node);
  const path = paths.resolve(node.argv[1]);
  const expression = node.argv[2];
  const width = parseInt(node.env.TTT_SIZE ?? "3", 10);
  /** @type {any} */
  const world = globalThis;

  /** @type {string | null} */
  let chance = null;
  let loading = true;
  let touchedPage = false;

  /** Thrown where the file waits for a player, or ends the process. */
  class GameLoop extends Error {}

  /** @type {(kind: string, content: unknown) => void} */
  const send = (kind, content) => void writeSync(1, `\n@ttt-analyze ${stringify({ [kind]: content })}\n`);

  /** @type {(kind: string, content: unknown) => never} */
  const giveUp = (kind, content) => {
    send(kind, content);
    return exit(1);
  };

  /** The last places in the bot's own files, and then the error. @type {(error: any) => string} */
  const describe = (error) => {
    const places = [...String(error?.stack).matchAll(/([^\s/\\(]+\.[cm]?js):(\d+)/g)];
    const lines = places.slice(0, 3).map(([, file, line]) => `${file}, line ${line}`);
    const message = error instanceof Error ? String(error) : `it threw ${inspect(error)}`;
    return [...new Set(lines.reverse()), ...message.split("\n").slice(0, 3)].map((line) => line.slice(0, 200)).join("\n");
  };

  /** @type {(owner: any, name: string, kind: string) => void} */
  const watch = (owner, name, kind) => {
    const original = owner?.[name];
    if (!original) return;
    const notice = () => void (chance ??= kind);
    const value = new Proxy(original, {
      apply: (target, self, args) => (notice(), Reflect.apply(target, self, args)),
      construct: (target, args, made) => (args.length || notice(), Reflect.construct(target, args, made)),
    });
    Reflect.defineProperty(owner, name, { value, configurable: true, writable: true });
  };

  const watchChance = () => {
    const fraction = Math.random;
    // It leans to the extremes, behind which rare moves hide.
    Math.random = () => {
      chance ??= "it calls Math.random";
      const lean = loading ? 2 : Math.floor(fraction() * 8);
      return [fraction() * 1e-9, 1 - (1 + fraction()) * 1e-9][lean] ?? fraction();
    };
    const system = "it uses the system's random numbers";
    for (const name of ["randomInt", "randomBytes", "randomFill", "randomFillSync", "randomUUID"]) watch(crypto, name, system);
    for (const name of ["getRandomValues", "randomUUID"]) watch(crypto.webcrypto, name, system);
    world.crypto ??= crypto.webcrypto;
    const clocks = [[Date, "now"], [world, "Date"], [performance, "now"], [node.hrtime, "bigint"], [node, "hrtime"], [node, "uptime"]];
    for (const [owner, name] of clocks) watch(owner, String(name), "it reads the clock");
  };

  /** Stands in for any part of a page: it takes every call and assignment, and holds nothing. @type {any} */
  const inert = new Proxy(function () {}, {
    get: (_, key) => {
      touchedPage = true;
      if (key === Symbol.toPrimitive) return () => "";
      if (key === Symbol.iterator) return () => [].values();
      if (key === "length") return 0;
      if (key === "getItem" || key === "hasChildNodes") return () => null;
      return key === "then" || /^(first|last)(Element)?Child$/.test(String(key)) ? null : inert;
    },
    set: () => true,
    apply: () => ((touchedPage = true), inert),
    construct: () => inert,
  });

  const isolate = () => {
    const waitForPlayer = () => {
      throw new GameLoop("the bot waits for input");
    };
    const page = "document localStorage sessionStorage location alert confirm addEventListener requestAnimationFrame Audio Image $ jQuery";
    const globals = { ...Object.fromEntries(page.split(" ").map((name) => [name, inert])), window: world, self: world, prompt: waitForPlayer };
    for (const [name, value] of Object.entries(globals)) {
      Object.defineProperty(world, name, { value, configurable: true, writable: true });
    }
    Object.defineProperty(node, "stdin", { value: Object.assign(new PassThrough(), { fd: 0, setRawMode: inert }) });
    Object.defineProperty(node, "stdout", { value: new PassThrough({ write: (_chunk, _encoding, done) => done() }) });
    for (const name of ["log", "info", "debug", "table", "clear"]) world.console[name] = () => {};
    for (const name of ["readSync", "readFileSync", "openSync"]) {
      const original = Reflect.get(fs, name);
      /** @type {(file: any, ...rest: unknown[]) => unknown} */
      const guarded = (file, ...rest) => ([0, "/dev/stdin", "/dev/tty"].includes(file) ? waitForPlayer() : original(file, ...rest));
      Reflect.set(fs, name, guarded);
    }
    node.exit = () => {
      throw new GameLoop("the bot calls process.exit");
    };
    // What the file's timers and promises throw belongs to its game, not to a move.
    node.on("uncaughtException", () => {}).on("unhandledRejection", () => {});
    node.argv = [node.argv[0], path];
    node.chdir(paths.dirname(path));
  };

  /** Evaluates code among the file's top-level names. @type {(code: string) => any} */
  let inFile = vm.runInThisContext;

  /** @type {(source: string) => Promise<void>} */
  const runAsModule = async (source) => {
    const url = pathToFileURL(fs.realpathSync(path)).href;
    const opened = `globalThis.tttOpen((code) => eval(code));${source.replace(/^\uFEFF?#!.*/, "")}`;
    const hook = `export const load = async (url, context, next) => {
      if (url === ${stringify(url)}) return { format: "module", source: ${stringify(opened)}, shortCircuit: true };
      if (!/^file:.*\\.js$/.test(url) || url.includes("/node_modules/")) return next(url, context);
      const neighbour = await next(url, { ...context, format: "module" });
      return /^\\s*(import|export)\\s/m.test(String(neighbour.source)) ? neighbour : next(url, context);
    };`;
    modules.register(`data:text/javascript,${encodeURIComponent(hook)}`);
    await new Promise((resolve, reject) => {
      // A top level that awaits a player never ends: it leaves the process with nothing to do.
      node.once("beforeExit", () => reject(new GameLoop("the bot waits for input")));
      world.tttOpen = (/** @type {typeof inFile} */ evaluate) => (inFile = evaluate);
      import(url).then((exported) => resolve((world.exports = exported)), reject);
    });
  };

  /** @type {(source: string) => Promise<void>} */
  const run = async (source) => {
    let script;
    try {
      script = new vm.Script(source, { filename: path });
    } catch (error) {
      if (/^\s*(import|export)\b|\bawait\b/m.test(source)) return runAsModule(source);
      throw error;
    }
    const module = { exports: {} };
    const names = { module, exports: module.exports, __filename: path, __dirname: paths.dirname(path) };
    Object.assign(world, names, { require: modules.createRequire(path) });
    script.runInThisContext();
  };

  /** @type {(name: string, source: string) => never} */
  const unknown = (name, source) => {
    const definitions = /^(?:export\s+)?(?:default\s+)?(?:(?:async\s+)?function\s+|(?:const|let|var)\s+(?=[\w$]+\s*=.*(?:=>|function)))([\w$]+)/gm;
    return giveUp("unknown", { name, functions: [...source.matchAll(definitions)].slice(0, 40).map((match) => match[1]) });
  };

  /**
   * The names that the expression sees: the request's, then the file's. Assignments go to the file too.
   * @type {(request: Record<string, unknown>, source: string) => object}
   */
  const scope = (request, source) =>
    new Proxy(request, {
      has: (_, name) => name !== "eval" && name !== "tttCode",
      get: (_, name) => {
        if (typeof name === "symbol" || Object.hasOwn(request, name)) return Reflect.get(request, name);
        if (inFile(`typeof ${name}`) !== "undefined" || name === "undefined") return inFile(name);
        return world.module?.exports?.[name] ?? unknown(name, source);
      },
      set: (_, name, value) => {
        try {
          inFile(`(tttValue) => { ${String(name)} = tttValue; }`)(value);
        } catch (error) {
          // A constant array is refilled instead.
          if (error instanceof TypeError) inFile(String(name)).splice(0, Infinity, ...value);
          else world[name] = value;
        }
        return Object.hasOwn(request, name) ? Reflect.set(request, name, inFile(String(name))) : true;
      },
    });

  /** As much of a value as could be a move. @type {(value: any, depth: number) => unknown} */
  const plain = (value, depth) => {
    if (Array.isArray(value)) return depth < 2 ? value.slice(0, 17).map((item) => plain(item, depth + 1)) : null;
    if (typeof value === "string") return Buffer.from(value.slice(0, 40)).toString();
    return typeof value === "number" ? value : null;
  };

  const evaluate = new Function("tttScope", "tttCode", "with (tttScope) return eval(tttCode);");

  /** @type {(board: string, mark: string, source: string) => Promise<object>} */
  const answer = async (board, mark, source) => {
    const marks = [...board].map((symbol) => (symbol === "." ? null : symbol));
    const grid = Array.from({ length: marks.length / width }, (_, row) => marks.slice(row * width, (row + 1) * width));
    const cells = marks.map((symbol) => symbol ?? " ");
    chance = null;
    try {
      const result = evaluate(scope({ board, cells, grid, mark }, source), expression);
      const value = await (typeof result === "function" ? result(grid) : result);
      return { values: [{ value: plain(value, 0), text: inspect(value).slice(0, 100) }], chance };
    } catch (error) {
      return { values: [], crash: describe(error), chance };
    }
  };

  const main = async () => {
    isolate();
    watchChance();
    modules.syncBuiltinESMExports();
    const skipped = [];
    let source = "";
    try {
      source = fs.readFileSync(path, "utf8");
      await run(source);
    } catch (error) {
      // Its functions are defined all the same.
      const isMissing = /MODULE_NOT_FOUND/.test(String(Object(error).code));
      if (isMissing || !(error instanceof GameLoop || touchedPage)) giveUp("fatal", `it fails to load:\n${describe(error)}`);
      skipped.push(`its top level stopped early (${describe(error).split("\n").slice(-2).join(": ")})`);
    }
    if (!expression) unknown("", source);
    try {
      new vm.Script(expression);
    } catch (error) {
      giveUp("fatal", `the expression after the colon is not JavaScript: ${error}`);
    }
    send("loaded", { interpreter: node.execPath, chance, uses_hashes: false, skipped });
    loading = false;

    // The next request is sent only after the reply, so each read brings one whole line.
    const buffer = Buffer.alloc(256);
    for (let length; (length = readSync(0, buffer)) > 0; ) {
      const [board, mark] = buffer.toString("utf8", 0, length).trim().split(" ");
      send("reply", await answer(board, mark, source));
    }
    exit(0);
  };

  // Once this script returns, Node puts its own `module` back among the globals.
  setImmediate(main);
}
