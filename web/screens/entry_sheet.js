// A study on one printed page, as a tourney asks for it.
/** @import { Play, Sheet } from "../reports/types.js" */
/** @import { Study } from "./types.js" */
import { menText, whiteMoves } from "../board/board.js";
import { html, note } from "../frame/dom.js";
import { verdictParagraphs } from "../reports/sheet.js";
import { printedDiagram, printedSolution, showPaper } from "./paper.js";

/**
 * @param {Study} study
 * @param {Play} play
 * @param {Sheet | undefined} sheet
 */
export function showEntrySheet({ fen, goal, tags }, play, sheet) {
  const aim = goal || sheet?.study.goal || "win";
  const task = whiteMoves(fen) ? `White to play and ${aim}` : `Black to play, White to ${aim}`;
  showPaper(
    "Entry sheet",
    html("h1", {}, tags.Composer ?? tags.White),
    html(
      "p",
      {},
      [tags.Event, tags.Date].filter((text) => text && !text.startsWith("?")).join(", "),
    ),
    printedDiagram(fen, task),
    note(menText(fen), html("br"), html("code", {}, fen)),
    html("h2", {}, "Solution"),
    printedSolution(play),
    sheet && html("footer", {}, "Checked by miner:", ...verdictParagraphs(sheet.study)),
  );
}
