// What Mine offers besides the men and the idea: examples to start from, and the rarer choices.
/** @import { Family } from "./fields.js" */
/** @import { Form } from "./forms.js" */
/** @import { Man } from "./men_board.js" */
import { html } from "../frame/dom.js";
import { TOLERANCES } from "../frame/words.js";
import { FIRST_FAMILY } from "./family_men.js";
import { controlRow } from "./forms.js";
import { THEMES, ideaName } from "./ideas.js";

/** @typedef {Form<Family & {men: Man[], pawns: string, idea: string} & Record<(typeof THEMES)[number], boolean>>} MiningForm */

export const EXAMPLES = [
  { words: "A duel of kings", fen: FIRST_FAMILY, idea: "themes:zugzwang" },
  { words: "A rook promotion", fen: "8/8/1KP5/3r4/8/8/8/k7", idea: "needs:under-promotion=R" },
  { words: "Mate by a lone knight", fen: "8/8/8/p7/4N3/8/k7/3K4", idea: "ends:mate" },
  { words: "Saved by stalemate", fen: "8/8/1KP5/3r4/8/8/8/k7", idea: "ends:stalemate" },
];

/** @param {MiningForm} form */
export function miningOptions(form) {
  /** @type {(heading: string, ...fields: HTMLElement[]) => HTMLElement} */
  const group = (heading, ...fields) =>
    html("fieldset", {}, html("legend", {}, heading), controlRow(...fields));
  return [
    group(
      "The family",
      form.menu("pawns", "Pawns", [
        ["", "as they are drawn"],
        ["any", "in any order"],
        ["same", "facing each other"],
        ["different", "on different files"],
      ]),
      form.menu("bishops", "Bishops", [
        ["", "on any colours"],
        ["opposite", "on opposite colours"],
        ["same", "on one colour"],
      ]),
      form.flag("no_passed_pawns", "no passed pawns"),
      form.flag("no_blocked_pawns", "no blocked pawns"),
      form.flag("no_check", "no check"),
    ),
    group(
      "The play",
      form.menu("goal", "White is to", [
        ["", "do as the idea says"],
        ["win", "win"],
        ["draw", "draw"],
      ]),
      form.text("line", "It has the moves", "K@corner ... R+sac"),
      ...THEMES.map((theme) => form.flag(theme, ideaName(theme))),
      form.flag("echo", "echo"),
    ),
    group(
      "The finds",
      form.menu("rank", "Rank by", [
        ["", "the usual"],
        ["only-moves", "only moves"],
        ["dtz", "depth"],
        ["solution", "the whole solution"],
      ]),
      form.menu("tolerate", "Tolerate", [["", "the usual"], ...TOLERANCES]),
      form.text("pool", "Positions to examine", "the usual"),
      form.text("min_dtz", "Least DTZ", "plies"),
      form.text("max_moves", "Most moves", "any"),
      form.flag("ends_clearly", "with a clear end"),
      form.flag("best_defence", "against the best defence"),
      form.flag("no_queen_ending", "no queen ending"),
      form.flag("keep_cooked", "keep cooked ones"),
      form.flag("novel", "hide anticipated ones"),
    ),
  ];
}
