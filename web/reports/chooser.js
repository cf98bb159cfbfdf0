// A toolbar that sorts, filters and searches a list.
import { html, menu } from "../frame/dom.js";
import { searchForm, separated } from "../frame/words.js";

/**
 * @template T
 * @typedef {object} Choices
 * @property {T[]} items
 * @property {(item: T) => string} text What a search looks through.
 * @property {Record<string, (a: T, b: T) => number>} orders The first is the default.
 * @property {Record<string, (item: T) => boolean>} filters Those that keep nothing are not offered.
 */

/**
 * @template T
 * @param {Choices<T>} choices
 * @param {(chosen: T[]) => void} show
 * @returns {{toolbar: HTMLElement, choose: () => void}} Call `choose` whenever items were added.
 */
export function chooser({ items, text, orders, filters }, show) {
  const order = menu(
    "Sort by",
    Object.keys(orders).map((name) => [name, name]),
  );
  const filter = menu("Show", [["all", "all"]]);
  const search = html("input", { type: "search", placeholder: "Search", "aria-label": "Search" });
  const count = html("output", { class: "count" });
  /** @type {Map<T, string>} */
  const texts = new Map();

  /** @type {(item: T, word: string) => boolean} */
  function mentions(item, word) {
    const known = texts.get(item) ?? searchForm(text(item));
    texts.set(item, known);
    return known.includes(word);
  }

  function choose() {
    const offered = [...filter.select.options].map(({ value }) => value);
    for (const [name, keeps] of Object.entries(filters)) {
      if (!offered.includes(name) && items.some(keeps))
        filter.select.append(html("option", {}, name));
    }
    const keeps = filters[filter.select.value] ?? (() => true);
    const words = searchForm(search.value).split(/\s+/).filter(Boolean);
    const chosen = items
      .filter((item) => keeps(item) && words.every((word) => mentions(item, word)))
      .sort(orders[order.select.value]);
    count.value = `${separated(chosen.length)} of ${separated(items.length)}`;
    show(chosen);
  }

  const toolbar = html("div", { class: "toolbar" }, order.element, filter.element, search, count);
  toolbar.addEventListener("input", choose);
  return { toolbar, choose };
}
