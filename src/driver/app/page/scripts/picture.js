// A picture of the board and what is around it. A page cannot photograph itself, but it can draw an SVG file that
// holds a copy of its document, with every style written out and every file put in.

import { styleOf } from "./mouse.js";

const MAX_ELEMENTS = 2000;
/** In pixels: the longest side of the picture, and how much of the page around the board is in it. */
const SIDE = 440;
const MARGIN = 110;
const UNSEEN = "head, script, style, link, iframe, audio, video, template";
const STILL = "animation: none; transition: none;";

/** A JPEG file in Base64, unless the page is too large. @param {import("./grid.js").Grid} grid */
export async function pictureOf(grid) {
  const { documentElement: root, body, defaultView: view } = grid.root.ownerDocument;
  if (!view || body.getElementsByTagName("*").length > MAX_ELEMENTS) return null;
  view.scrollTo({ left: 0, top: 0, behavior: "instant" });
  const [width, height] = [Math.max(root.scrollWidth, view.innerWidth), Math.max(root.scrollHeight, view.innerHeight)];
  const copy = await new Copier().page(root, height);
  const image = await loaded(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">` +
      `<foreignObject width="100%" height="100%">${new XMLSerializer().serializeToString(copy)}</foreignObject></svg>`,
  );
  if (!image) return null;

  const [first, last] = [grid.box(0), grid.box(8)];
  const [left, top] = [Math.max(first.left - MARGIN, 0), Math.max(first.top - MARGIN, 0)];
  const [across, down] = [Math.min(last.right + MARGIN, width) - left, Math.min(last.bottom + MARGIN, height) - top];
  const scale = Math.min(SIDE / Math.max(across, down), 1);
  const canvas = Object.assign(document.createElement("canvas"), { width: across * scale, height: down * scale });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, left, top, across, down, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", 0.85).split(",")[1];
}

/** @type {(svg: string) => Promise<HTMLImageElement | null>} */
function loaded(svg) {
  return new Promise(resolve => {
    const image = Object.assign(new Image(), { onload: () => resolve(image), onerror: () => resolve(null) });
    image.src = `data:image/svg+xml,${encodeURIComponent(svg.replace(/\p{Surrogate}/gu, ""))}`;
  });
}

class Copier {
  /** It loads nothing, and runs nothing. */
  #inert = document.implementation.createHTMLDocument();
  /** For what no attribute can hold: fonts, and what comes before and after an element. @type {string[]} */
  #rules = [];
  /** As `data:` addresses. @type {Map<string, Promise<string>>} */
  #files = new Map();

  /** @param {HTMLElement} root @param {number} height */
  async page(root, height) {
    const copy = /** @type {HTMLElement} */ (await this.#copy(root));
    // A body's background fills the window.
    const isBare = styleOf(root).backgroundImage === "none" && styleOf(root).backgroundColor === "rgba(0, 0, 0, 0)";
    if (isBare) copy.style.background = await this.#embedded(styleOf(root.ownerDocument.body).background);
    copy.style.minHeight = `${height}px`;
    for (const sheet of root.ownerDocument.styleSheets) await this.#addFonts(sheet);
    copy.append(Object.assign(this.#inert.createElement("style"), { textContent: this.#rules.join("\n") }));
    return copy;
  }

  /** @param {any} source @returns {Promise<Element>} */
  async #copy(source) {
    const isPicture = source.localName === "canvas" || source.localName === "img";
    const copy = isPicture ? this.#inert.createElement("img") : this.#inert.importNode(source);
    for (const name of copy.getAttributeNames()) if (!/^(xlink:)?[a-z][\w-]*$/i.test(name)) copy.removeAttribute(name);
    if (isPicture) copy.src = source.localName === "img" ? await this.#file(source.currentSrc) : paintingOf(source);
    if (source.localName === "input") copy.setAttribute("value", source.value);
    // What is only defined takes its style from where it is used.
    if (!source.closest("defs, symbol")) copy.setAttribute("style", await this.#styleText(styleOf(source)));
    for (const pseudo of ["::before", "::after"].filter(it => styleOf(source, it).content !== "none")) {
      const name = `ttt-${this.#rules.length}`;
      copy.classList.add(name);
      this.#rules.push(`.${name}${pseudo} { ${await this.#styleText(styleOf(source, pseudo))} }`);
    }
    for (const child of isPicture ? [] : source.childNodes) {
      if (child.nodeType === Node.TEXT_NODE) copy.append(child.nodeValue);
      else if (child.nodeType === Node.ELEMENT_NODE && !child.matches(UNSEEN)) copy.append(await this.#copy(child));
    }
    return copy;
  }

  /** @param {CSSStyleDeclaration} style */
  #styleText(style) {
    return this.#embedded([...style].map(name => `${name}: ${style.getPropertyValue(name)};`).join("") + STILL);
  }

  /** @param {CSSStyleSheet} sheet */
  async #addFonts(sheet) {
    const isOurs = !sheet.href || sheet.href.startsWith(`${origin}/`);
    for (const rule of isOurs ? sheet.cssRules : []) {
      if (!rule.cssText.startsWith("@font-face")) continue;
      this.#rules.push(await this.#embedded(rule.cssText, sheet.href ?? sheet.ownerNode?.baseURI));
    }
  }

  /** `css` with the files that it names. @param {string} css @param {string} [base] */
  async #embedded(css, base) {
    for (const [whole, address] of new Map([...css.matchAll(/url\("((?!data:|#)[^"]+)"\)/g)].map(it => [it[0], it[1]]))) {
      css = css.replaceAll(whole, `url("${await this.#file(URL.parse(address, base)?.href ?? "")}")`);
    }
    return css;
  }

  /** Empty if it cannot be had. @param {string} address */
  #file(address) {
    const read = async () => {
      const [blob, reader] = [await (await fetch(address)).blob(), new FileReader()];
      await new Promise(resolve => (reader.addEventListener("loadend", resolve), reader.readAsDataURL(blob)));
      return String(reader.result);
    };
    if (!this.#files.has(address)) this.#files.set(address, address ? read().catch(() => "") : Promise.resolve(""));
    return /** @type {Promise<string>} */ (this.#files.get(address));
  }
}

/** One that shows a picture from elsewhere cannot be read. @param {HTMLCanvasElement} canvas */
function paintingOf(canvas) {
  try {
    return canvas.toDataURL();
  } catch {
    return "";
  }
}
