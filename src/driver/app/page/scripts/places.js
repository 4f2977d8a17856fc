// Files and lines, as the page's author knows them.

/** A file of the page's own by its path, and any other by its address. @param {string} address */
export function nameOf(address) {
  if (!address.startsWith(`${origin}/`)) return address.startsWith("blob:") ? "a worker" : address;
  const path = new URL(address).pathname.replace(/^\/(\.ttt\/libraries\/)?/, "") || "index.html";
  return new URLSearchParams(`name=${path.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? path;
}

/** The address and the line of the innermost call that is not ours, or nothing. @param {unknown} stack */
export function frameIn(stack) {
  const frames = String(stack).matchAll(/(https?:\/\/[^\s)]+):(\d+):\d+/g);
  return [...frames].find(([, address]) => !/\/\.ttt\/\w+\.js$/.test(address))?.slice(1) ?? [];
}

/** Where the page is running, as in `game.js, line 7`. */
export function placeOf() {
  const [address, line] = frameIn(new Error().stack);
  return address ? `${nameOf(address)}, line ${line}` : "";
}
