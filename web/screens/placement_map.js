// While a man is held: how the study would stand with him on each square.
/** @import { Held } from "./hand.js" */
/** @import { Placement, Study } from "./types.js" */
import { menOf, squareLabel, squareTint } from "../board/board.js";
import { html } from "../frame/dom.js";
import { explained } from "../frame/terms.js";
import { Activity } from "./activity.js";
import { settings } from "./forms.js";

/** A sign as well as a colour, for those who do not tell colours apart. */
const PLACEMENT_SIGNS = new Map([
  ["sound", "✓"],
  ["dualled", "d"],
  ["cooked", "c"],
  ["bust", "×"],
  ["undecided", "?"],
]);

export class PlacementMap {
  activity = new Activity();
  /** @type {Placement[]} */
  placements = [];
  /** @type {string[]} */
  occupied = [];
  legend = html(
    "div",
    { class: "hint legend" },
    "Hold a man to see where the study is ",
    ...[...PLACEMENT_SIGNS].map(([verdict, sign]) =>
      html("span", { class: `place ${verdict}` }, ...explained(`${sign} ${verdict}`)),
    ),
    " In brackets: judged without your solution, which fails there.",
  );
  element = html("div", {}, this.legend, this.activity.messages);

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /**
   * @param {Study} study
   * @param {Held | undefined} held
   */
  show(study, held) {
    this.activity.abandon();
    this.placements = [];
    if (!held) return;
    this.occupied = menOf(study.fen).map(({ square }) => square);
    const man = (held.letter < "a" ? "w" : "b") + held.letter.toUpperCase();
    const request = { study, man, from: held.from, tolerate: settings.values.tolerate };
    void this.activity.run("placements", request, (news) => {
      this.placements.push(...news);
      this.redraw();
    });
  }

  marks() {
    return this.placements.flatMap(({ square, verdict, keeps_solution: keeps }) => {
      const sign = PLACEMENT_SIGNS.get(verdict);
      const tint = squareTint(square, `place ${verdict}`);
      tint.setAttribute("data-square", square);
      if (!sign || this.occupied.includes(square)) return [tint];
      return [tint, squareLabel(square, keeps || verdict === "bust" ? sign : `(${sign})`)];
    });
  }
}
