// The facets of a document's nodes.

import { PROPERTIES, constants, fields, pairsOf } from "./objects.js";

/** @typedef {import("./snapshot.js").Facet} Facet */

const XLINK = "http://www.w3.org/1999/xlink";

/** @type {Facet} */
const FAMILY = {
  read(node) {
    const values = [node.nodeName, node.parentNode];
    for (let child = node.firstChild; child; child = child.nextSibling) values.push(child);
    return values;
  },
  write(node, [, parent, ...children]) {
    if (!parent) node.parentNode?.removeChild(node);
    for (const child of [...node.childNodes]) if (!children.includes(child)) child.remove();
    for (const [place, child] of children.entries()) {
      if (node.childNodes[place] !== child) node.insertBefore(child, node.childNodes[place] ?? null);
    }
  },
};

/** @type {(listeners: import("./listeners.js").Listeners) => Facet} */
const attributes = listeners => ({
  read(element) {
    const values = [];
    for (const name of element.getAttributeNames()) values.push(name, element.getAttribute(name));
    return values;
  },
  write(element, values) {
    const wanted = new Map(/** @type {[string, string][]} */ (pairsOf(values)));
    for (const name of element.getAttributeNames()) if (!wanted.has(name)) element.removeAttribute(name);
    for (const [name, value] of wanted) {
      if (element.getAttribute(name) === value) continue;
      if (name === "src") listeners.ensureDeafToLoads(element);
      if (name.startsWith("xlink:")) element.setAttributeNS(XLINK, name, value);
      else element.setAttribute(name, value);
    }
  },
});

/** @type {Facet} */
const MODALITY = {
  read: dialog => [dialog.matches(":modal"), dialog.returnValue],
  write(dialog, [isModal, returnValue]) {
    dialog.close();
    if (isModal) dialog.showModal();
    dialog.returnValue = returnValue;
  },
};

/** @type {Facet} */
const POPOVER = {
  read: element => [element.matches(":popover-open")],
  write: (element, [isOpen]) => element.togglePopover(isOpen),
};

/** @type {Facet} */
const FOCUS = {
  read: document => [document.activeElement],
  write(document, [element]) {
    document.activeElement?.blur();
    element?.focus({ preventScroll: true });
  },
};

/**
 * The facets of a node. They are put back in their order.
 * @type {(listeners: import("./listeners.js").Listeners, drawings: import("./drawings.js").Drawings) => (node: any) => Facet[]}
 */
export function anatomyOfNodes(listeners, drawings) {
  const any = [FAMILY, PROPERTIES, listeners.added];
  const [text, own] = [
    [...any, fields("nodeValue")],
    [attributes(listeners), listeners.assigned],
  ];
  const element = [...any, ...own];
  const sound = [...element, fields("volume", "muted", "currentTime", "playbackRate")];
  /** @type {Map<string, Facet[]>} */
  const elements = new Map([
    ["audio", sound],
    ["canvas", [...element, drawings.facet]],
    ["dialog", [...any, MODALITY, ...own]],
    ["input", [...element, fields("value", "checked", "indeterminate")]],
    ["option", [...element, fields("selected")]],
    ["template", [...element, constants("content")]],
    ["textarea", [...element, fields("value")]],
    ["video", sound],
  ]);
  return node => {
    if (node.nodeType === Node.DOCUMENT_NODE) return [...any, listeners.assigned, FOCUS];
    if (node.nodeType !== Node.ELEMENT_NODE) return text;
    const facets = elements.get(node.localName) ?? element;
    return node.popover ? [...facets, POPOVER] : facets;
  };
}
