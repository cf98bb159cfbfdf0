// Many cards, sorted and filtered in the page. A card is built only when it is about to be seen.
import { button, downloadPgn, html } from "./dom.js";
import { searchForm, separated } from "./words.js";

const BATCH = 6;

/**
 * @template T
 * @typedef {object} GalleryPlan
 * @property {T[]} items
 * @property {(item: T) => HTMLElement} card
 * @property {(item: T) => string} text What a search looks through.
 * @property {(item: T) => string} pgn
 * @property {Record<string, (a: T, b: T) => number>} orders The first is the default.
 * @property {Record<string, (item: T) => boolean>} filters
 * @property {string} name Of the PGN file.
 * @property {string} layout "stack" or "tiles".
 */

/**
 * @param {string} label
 * @param {string[]} choices
 */
function menu(label, choices) {
  const options = choices.map((choice) => html("option", {}, choice));
  const select = html("select", { "aria-label": label }, ...options);
  return { select, element: html("label", {}, label, select) };
}

/**
 * @template T
 * @param {GalleryPlan<T>} plan
 */
export function gallery(plan) {
  const entries = plan.items.map((item) => ({
    item,
    text: searchForm(plan.text(item)),
    card: /** @type {HTMLElement | undefined} */ (undefined),
  }));
  const useful = Object.entries(plan.filters).filter(([, keeps]) => plan.items.some(keeps));
  const order = menu("Sort by", Object.keys(plan.orders));
  const filter = menu("Show", ["all", ...useful.map(([name]) => name)]);
  const search = html("input", { type: "search", placeholder: "Search", "aria-label": "Search" });
  const count = html("output", { class: "count" });
  const cards = html("div", { class: plan.layout });
  const more = button("Show more", () => extend(BATCH), { class: "more" });
  let chosen = entries;

  /** @param {number} number */
  function extend(number) {
    const shown = cards.childElementCount;
    for (const entry of chosen.slice(shown, shown + number)) {
      cards.append((entry.card ??= plan.card(entry.item)));
    }
    more.hidden = cards.childElementCount === chosen.length;
  }

  function choose() {
    const keeps = plan.filters[filter.select.value] ?? (() => true);
    const compare = plan.orders[order.select.value] ?? (() => 0);
    const words = searchForm(search.value).split(/\s+/);
    chosen = entries
      .filter(({ item, text }) => keeps(item) && words.every((word) => text.includes(word)))
      .sort((a, b) => compare(a.item, b.item));
    count.value = `${separated(chosen.length)} of ${separated(entries.length)}`;
    cards.replaceChildren();
    extend(BATCH);
  }

  const download = button("Download these as PGN", () =>
    downloadPgn(plan.name, chosen.map(({ item }) => plan.pgn(item)).join("")),
  );
  const toolbar = html("div", { class: "toolbar" }, order.element, filter.element, search, count);
  toolbar.append(download);
  toolbar.addEventListener("input", choose);
  const extendIfNear = new IntersectionObserver(
    (changes) => changes.some(({ isIntersecting }) => isIntersecting) && extend(BATCH),
    { rootMargin: "600px" },
  );
  extendIfNear.observe(more);
  addEventListener("beforeprint", () => extend(chosen.length));
  choose();
  return html("div", { class: "gallery" }, toolbar, cards, more);
}
