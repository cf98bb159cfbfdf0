// A term of art explains itself when it is pointed at, touched or reached by the keyboard.
import { html } from "./dom.js";
import { GLOSSARY } from "./glossary.js";

const ANY_TERM = new RegExp(
  `(?<![\\p{L}-])(?:${GLOSSARY.map(({ pattern }) => `(${pattern})`).join("|")})(?![\\p{L}-])`,
  "giu",
);

/**
 * The text, with the first use of each term marked. For miner's own words, never a user's.
 * @param {string} text
 * @param {Set<number>} seen The terms that were marked in earlier parts of the same paragraph.
 * @returns {(Node | string)[]}
 */
export function explained(text, seen = new Set()) {
  const parts = [];
  let done = 0;
  for (const match of text.matchAll(ANY_TERM)) {
    const index = match.slice(1).findIndex(Boolean);
    if (seen.has(index)) continue;
    seen.add(index);
    const attributes = { class: "term", tabindex: 0, "data-term": index };
    parts.push(text.slice(done, match.index), html("span", attributes, match[0]));
    done = match.index + match[0].length;
  }
  return [...parts, text.slice(done)];
}

/**
 * @param {string} text
 * @param {string} tone
 */
export function badge(text, tone = "") {
  return html("span", { class: `badge ${tone}` }, ...explained(text));
}

/** @param {string} text Its first term is explained, if it has one. */
export function meaningOf(text) {
  const [match] = text.matchAll(ANY_TERM);
  return GLOSSARY[match?.slice(1).findIndex(Boolean) ?? -1]?.meaning ?? "";
}

/** Call it once for a page. */
export function explainTerms() {
  const tip = html("div", { class: "tip", id: "tip", role: "tooltip", hidden: "" });
  /** @type {Element | null} */
  let term = null;
  const place = () => {
    tip.hidden = !term?.isConnected;
    if (!term) return;
    const { left, top, bottom } = term.getBoundingClientRect();
    const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
    const fitsBelow = bottom + tip.offsetHeight + 8 < innerHeight;
    tip.style.left = `${Math.max(8, Math.min(left, room))}px`;
    tip.style.top = `${fitsBelow ? bottom + 4 : top - tip.offsetHeight - 4}px`;
  };
  /** @param {Event} event */
  const show = ({ target }) => {
    term?.removeAttribute("aria-describedby");
    term = target instanceof Element ? target.closest(".term") : null;
    term?.setAttribute("aria-describedby", "tip");
    tip.textContent = GLOSSARY[Number(term?.getAttribute("data-term") ?? -1)]?.meaning ?? "";
    place();
  };
  for (const type of ["pointerover", "focusin", "click", "keydown"])
    addEventListener(type, (event) => show(type === "keydown" ? new Event(type) : event));
  addEventListener("scroll", place, true);
  document.body.append(tip);
}
