// Composing backwards by hand: a man is dragged to where he came from, and that move leads the study.
/** @import { Held } from "./hand.js" */
/** @import { Study } from "./types.js" */
import { menOf, whiteMoves } from "../board/board.js";
import { html, menu, note } from "../frame/dom.js";
import { ask } from "./api.js";
import { controlRow } from "./forms.js";
import { fenOf, rearranged } from "./hand.js";

/** @type {WeakMap<Study["nodes"], {fen: string, finale: Study, moves: string[]}>} */
const histories = new WeakMap();

/**
 * The study before any take-backs that led to this one, and those, the latest move of the play first.
 * @param {Study} study
 */
export function takeBacksOf(study) {
  const history = histories.get(study.nodes);
  return history?.fen === study.fen ? history : { finale: study, moves: [] };
}

export class TakeBack {
  victim = menu("He had taken", [
    ["", "nothing"],
    ["Q", "a queen"],
    ["R", "a rook"],
    ["B", "a bishop"],
    ["N", "a knight"],
    ["P", "a pawn"],
  ]);
  wasPawn = html("input", { type: "checkbox" });
  element = html(
    "div",
    {},
    note("Drag a man of the side that has just moved to the square that he came from."),
    controlRow(this.victim.element, html("label", {}, this.wasPawn, "he was a pawn")),
  );

  /**
   * The study with that move in front. It throws if there can have been no such move.
   * @param {Study} study
   * @param {Held} man
   * @param {string | undefined} origin
   */
  async studyBefore(study, { letter, from: square = "" }, origin) {
    const isWhite = letter < "a";
    const men = menOf(study.fen);
    if (isWhite === whiteMoves(study.fen))
      throw new Error(
        `${isWhite ? "Black" : "White"} made the last move, so take that back first.`,
      );
    if (!origin || men.some((man) => man.square === origin))
      throw new Error("He must come from an empty square.");
    const [taken, promotes] = [this.victim.select.value, this.wasPawn.checked];
    const role = promotes ? "P" : letter.toUpperCase();
    const promotion = promotes ? letter.toUpperCase() : "";
    const earlier = [
      ...rearranged(men, { letter: isWhite ? role : role.toLowerCase(), from: square }, origin),
      ...(taken ? [{ letter: isWhite ? taken.toLowerCase() : taken, square }] : []),
    ];
    const [root, ...later] = study.nodes;
    const nodes = [
      { comment: root?.comment },
      { parent: 0, move: role + origin + square + promotion },
      ...later.map((node) => ({ ...node, parent: (node.parent ?? 0) + 1 })),
    ];
    const longer = { ...study, fen: fenOf(earlier, isWhite ? "w" : "b"), nodes };
    const move = `${role.replace("P", "")}${origin}${taken ? `x${taken}` : "-"}${square}${promotion && `=${promotion}`}`;
    const played = await ask("POST play", { study: longer });
    if (played.fault) throw new Error(`Before ${move} the position is illegal: ${played.fault}.`);
    if (played.nodes[1]?.fen.split(" ")[0] !== study.fen.split(" ")[0])
      throw new Error(`${move} is no legal move.`);
    const { finale, moves } = takeBacksOf(study);
    histories.set(nodes, { fen: longer.fen, finale, moves: [...moves, move] });
    [this.victim.select.value, this.wasPawn.checked] = ["", false];
    return longer;
  }
}
