// Finds a package as `import` would, which only an ES module can ask.

/** @type {(specifier: string, parent: string) => string} */
export const resolve = (specifier, parent) => import.meta.resolve(specifier, parent);
