// The name of an element is the way down to it, as in `body 0/div 2/table 0`.

/** @type {(parent: Element, tag: string) => Element[]} */
const childrenCalled = (parent, tag) => [...parent.children].filter(child => child.localName === tag);

/** @type {(element: Element) => string} */
export function pathOf(element) {
  const parent = element.parentElement;
  if (!parent) return "";
  return `${pathOf(parent)}/${element.localName} ${childrenCalled(parent, element.localName).indexOf(element)}`;
}

/** @type {(path: string) => string[]} */
export const stepsOf = path => path.split("/").slice(1);

/** @type {(start: Element | undefined, steps: string[]) => Element | undefined} */
export function follow(start, steps) {
  return steps.reduce((parent, step) => {
    const [tag, place] = step.split(" ");
    return parent && childrenCalled(parent, tag)[Number(place)];
  }, start);
}
