// Many cards, sorted and filtered in the page. A card is built only when it is about to be seen.
/** @import { Choices } from "./chooser.js" */
import { chooser } from "./chooser.js";
import { button, downloadPgn, html, whenNear } from "../frame/dom.js";

const BATCH = 6;

/**
 * @template T
 * @typedef {object} Cards
 * @property {(item: T) => HTMLElement} card
 * @property {(item: T) => string} pgn
 * @property {string} name Of the PGN file.
 * @property {string} layout "stack" or "tiles".
 */

/**
 * @template T
 * @param {Choices<T> & Cards<T>} plan
 */
export function gallery(plan) {
  /** @type {Map<T, HTMLElement>} */
  const built = new Map();
  const cards = html("div", { class: plan.layout });
  const more = button("Show more", () => extend(BATCH), { class: "more" });
  let chosen = plan.items;

  /** @param {number} number */
  function extend(number) {
    const shown = cards.childElementCount;
    for (const item of chosen.slice(shown, shown + number)) {
      const card = built.get(item) ?? plan.card(item);
      built.set(item, card);
      cards.append(card);
    }
    more.hidden = cards.childElementCount === chosen.length;
  }

  const { toolbar, choose } = chooser(plan, (items) => {
    chosen = items;
    cards.replaceChildren();
    extend(BATCH);
  });
  toolbar.append(
    button("Download these as PGN", () => downloadPgn(plan.name, chosen.map(plan.pgn).join(""))),
  );
  whenNear(more, () => extend(BATCH));
  addEventListener("beforeprint", () => cards.offsetParent && extend(chosen.length));
  choose();
  return html("div", { class: "gallery" }, toolbar, cards, more);
}
