// Builds elements. Strings always become text nodes, so nothing in the data can become markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} text
 * @param {() => void} act
 * @param {Attributes} attributes
 */
export function button(text, act, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {string} label
 * @param {[string, string][]} choices Each value, and its words.
 */
export function menu(label, choices) {
  const options = choices.map(([value, words]) => html("option", { value }, words));
  const select = html("select", { "aria-label": label }, ...options);
  return { select, element: html("label", {}, label, select) };
}

/**
 * @param {string} heading
 * @param {Child[]} children
 */
export function section(heading, ...children) {
  return html("section", {}, html("h2", {}, heading), ...children);
}

/** @param {Child[]} children */
export function note(...children) {
  return html("p", { class: "note" }, ...children);
}

/**
 * A fold whose content is built when it is first opened.
 * @param {string} summary
 * @param {() => Node[]} build
 */
export function fold(summary, build) {
  const element = html("details", {}, html("summary", {}, summary));
  element.addEventListener("toggle", () => element.append(...build()), { once: true });
  return element;
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {string} alignment "l" or "r" for each column.
 */
export function table(headings, rows, alignment) {
  /** @type {(tag: "th" | "td", cells: Child[]) => HTMLElement} */
  const row = (tag, cells) =>
    html("tr", {}, ...cells.map((cell, i) => html(tag, { class: `align-${alignment[i]}` }, cell)));
  const body = html("tbody");
  for (const cells of rows) body.append(row("td", cells));
  const head = html("thead", {}, row("th", headings));
  return html("div", { class: "table" }, html("table", {}, head, body));
}

/**
 * The top of a page, which also names its window.
 * @param {string} title
 * @param {Child[]} children
 */
export function masthead(title, ...children) {
  document.title = title;
  return html("header", {}, html("h1", {}, title), ...children);
}

/**
 * Replaces what an element holds.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  filled(element, {}, children);
}

/** @param {Child[]} children */
export function caution(...children) {
  return html("p", { class: "caution" }, ...children);
}

/**
 * Acts each time that an element is about to scroll into view.
 * @param {Element} element
 * @param {() => void} act
 */
export function whenNear(element, act) {
  new IntersectionObserver(
    (changes) => changes.some(({ isIntersecting }) => isIntersecting) && act(),
    { rootMargin: "900px" },
  ).observe(element);
}

/** @param {EventTarget | null} target */
export function isTypingIn(target) {
  return target instanceof Element && target.matches("input, textarea, select");
}

/** @returns {unknown} The JSON that the page carries. */
export function pageData() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 * @param {string} type
 */
export function download(name, contents, type) {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} name
 * @param {string} pgn
 */
export function downloadPgn(name, pgn) {
  download(`${name}.pgn`, pgn, "application/x-chess-pgn");
}

/** @type {WeakMap<Element, string>} */
const drawnFor = new WeakMap();

/**
 * Fills an element unless it shows this already, so that what the reader has begun there stays.
 * @param {Element} element
 * @param {unknown} subject All that it depends on, as JSON.
 * @param {() => Child[]} build
 */
export function fillAnew(element, subject, build) {
  const key = JSON.stringify(subject ?? null);
  if (drawnFor.get(element) === key) return;
  drawnFor.set(element, key);
  fill(element, ...build());
}
