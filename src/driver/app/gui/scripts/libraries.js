// Tells the random numbers and clock readings that libraries take for their own ends from those of a game.

/** Each matches the code around a call, which `@` marks, whose result cannot bear on a move. */
const IDIOMS = [
  /@random\(\)\.toString\(36\)\.slice\(2\)[,;][^]{0,60}__react/, // React's private keys
  /_reactListening['"]\s*\+\s*Math\.@/,
  /unstable_now\s*=\s*function\s*\(\)\s*\{\s*return [\w$]+\.@/, // React's scheduler
  /\.@?timeStamp\s*\|\|\s*Date\.@?now\(\)/, // the stamp on a wrapped event
  /\._vts\s*=\s*Date\.@|\.then\(\(\)\s*=>\s*[\w$]+\s*=\s*0\),\s*[\w$]+\s*=\s*Date\.@/, // Vue's stamps
  /@new Date(\(\)|\(\)\)|\))\.getFullYear\(\)/, // a copyright line
  /@random\(\)[^;{]{0,20};?\s*\}\s*while\s*\(document\.getElementById/, // Bootstrap's element ids
];
const AROUND = 80;

/** jQuery offers no chance to its callers, and the time only as `now`. */
const JQUERY = { name: /jquery[^/]*$/i, banner: /^[^]{0,40}jQuery (JavaScript Library )?v\d/ };

/** @type {Map<string, string[]>} */
const files = new Map();
/** @type {Map<string, boolean>} */
const verdicts = new Map();

/** The lines of a file of the page's, or none if it cannot be had. @param {string} address */
export function linesOf(address) {
  let lines = files.get(address);
  if (!lines) {
    const request = new XMLHttpRequest();
    try {
      request.open("GET", address, false);
      request.send();
      lines = request.responseText.split(/\r\n?|\n/);
    } catch {
      lines = [];
    }
    files.set(address, lines);
  }
  return lines;
}

/** Whether whoever has just called `called` is known to make harmless use of it. @param {Function} called */
export function isExcused(called) {
  const trace = { stack: "" };
  Error.stackTraceLimit = 2;
  Error.captureStackTrace(trace, called);
  Error.stackTraceLimit = 10;
  const verdict = verdicts.get(trace.stack) ?? judge(trace.stack.split("\n").slice(1));
  verdicts.set(trace.stack, verdict);
  return verdict;
}

/** @param {string[]} frames The caller's, and that of its own caller. */
function judge([frame = "", outer = ""]) {
  const [, address, line, column] = /(https?:\/\/\S+):(\d+):(\d+)\)?$/.exec(frame) ?? [];
  if (!address || frame.includes("eval at")) return false;
  const lines = linesOf(address);
  if (JQUERY.name.test(address) && JQUERY.banner.test(lines.slice(0, 3).join("\n"))) {
    return !/\bnow\b/.test(frame) || outer.includes(address);
  }
  const [text, place] = [lines[Number(line) - 1] ?? "", Number(column) - 1];
  const code = `${text.slice(Math.max(0, place - AROUND), place)}@${text.slice(place, place + AROUND)}`;
  return IDIOMS.some(idiom => idiom.exec(code)?.[0].includes("@"));
}
