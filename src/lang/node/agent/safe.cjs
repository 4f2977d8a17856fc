// All that a proof may rest on: what is known to depend only on the moves and our dice, or is in our hands.
"use strict";

/** @type {(names: string) => (name: string) => boolean} */
function oneOf(names) {
  const pattern = new RegExp(`^(${names.trim().split(/\s+/).join("|")})$`);
  return (name) => pattern.test(name);
}

/** The language's own, those of Node.js that only compute or print, and those that we replace or guard. */
const isSafeGlobal = oneOf(String.raw`
  globalThis global undefined NaN Infinity eval isFinite isNaN parseFloat parseInt (en|de)codeURI(Component)? (un)?escape
  Object Function Boolean Number BigInt String Symbol RegExp Array (Weak)?(Map|Set) Promise Proxy Reflect JSON Math Iterator
  \w*Error (Big)?(Int|Uint|Float)\d+(Clamped)?Array (Shared)?ArrayBuffer DataView Atomics WebAssembly (Async)?DisposableStack
  Buffer atob btoa structuredClone queueMicrotask Text(En|De)coder URL URLSearchParams DOMException
  Event CustomEvent EventTarget AbortController console
  Date Intl (set|clear)(Timeout|Interval|Immediate) process performance navigator crypto tttDice tttCalls
`);

/** Built-in modules that are safe as a whole. */
const isSafeModule = oneOf(String.raw`
  assert(/strict)? buffer console constants events path(/\w+)? punycode querystring readline(/promises)?
  stream(/promises)? string_decoder timers(/promises)? tty url util(/types)? zlib
`);

const FILES = String.raw`
  (access|appendFile|copyFile|cp|exists|mkdir|readFile|readdir|realpath|rename|rm|rmdir|truncate|unlink|writeFile)(Sync)?
  (open|read|write|fsync|close)Sync create(Read|Write)Stream constants [FRWX]_OK promises
`;

/** The safe members of other modules, and of global objects. @type {Record<string, string>} */
const MEMBERS = {
  crypto: "createHash createHmac hash",
  fs: FILES,
  "fs/promises": FILES,
  module: "createRequire builtinModules isBuiltin",
  os: "EOL arch constants endianness homedir platform release tmpdir type",
  perf_hooks: "performance",
  v8: "serialize deserialize",
  worker_threads: "isMainThread parentPort workerData",
  Event: `
    bubbles cancelBubble cancelable composed composedPath currentTarget defaultPrevented eventPhase initEvent isTrusted
    preventDefault returnValue srcElement stopImmediatePropagation stopPropagation target type [A-Z_]+`,
  navigator: "language languages platform userAgent",
  process: String.raw`
    _events\w* _maxListeners arch argv argv0 binding browser chdir config cwd emitWarning env execArgv execPath exit exitCode features
    mainModule nextTick noDeprecation platform release stderr stdin stdout title version versions`,
};

/** @type {(owner: string) => (name: string) => boolean} */
const safeMembersOf = (owner) => oneOf(`constructor ${MEMBERS[owner] ?? ""}`);

module.exports = { isSafeGlobal, isSafeModule, safeMembersOf };
