// The hooks by which Node.js imports TypeScript, always as an ES module.
import { fileURLToPath, pathToFileURL } from "node:url";
import texts from "./texts.cjs";

/** @type {string | undefined} */
let mainUrl;

/** @type {(url?: string) => string} */
const pathOf = (url) => (url?.startsWith("file:") ? fileURLToPath(url) : "");

/** @type {import("node:module").ResolveHook} */
export function resolve(specifier, context, next) {
  const path = texts.typeScriptFor(specifier, pathOf(context.parentURL));
  return next(path ? pathToFileURL(path).href : specifier, context);
}

/** @type {import("node:module").LoadHook} */
export function load(url, context, next) {
  if (!texts.isTypeScript(pathOf(url))) return next(url, context);
  mainUrl ??= url;
  // One that was written as a CommonJS script asks for this.
  const require = `globalThis.require ??= (await import("node:module")).createRequire(${JSON.stringify(mainUrl)});`;
  return { format: "module", source: `import.meta.main = ${url === mainUrl}; ${require} ${texts.textOf(pathOf(url), "plain")}`, shortCircuit: true };
}
