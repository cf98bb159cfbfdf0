// A study on one printed page, as a tourney asks for it.
/** @import { Play, Sheet } from "../reports/types.js" */
/** @import { Study } from "./types.js" */
import { diagram, menOf, menText, whiteMoves } from "../board/board.js";
import { button, html, note } from "../frame/dom.js";
import { stepsOf, writeNotation } from "../board/notation.js";
import { verdictParagraphs } from "../reports/sheet.js";
import { controlRow } from "./forms.js";

/**
 * @param {Study} study
 * @param {Play} play
 * @param {Sheet | undefined} sheet
 */
export function showEntrySheet({ fen, goal, tags }, play, sheet) {
  const solution = html("div", { class: "notation whole", inert: "" });
  const [root] = stepsOf(play);
  if (root) writeNotation(solution, root);
  const men = menOf(fen);
  const white = men.filter((man) => man.white).length;
  const aim = goal || sheet?.study.goal || "win";
  const task = whiteMoves(fen) ? `White to play and ${aim}` : `Black to play, White to ${aim}`;
  const dialog = html(
    "dialog",
    { class: "entry on-paper", "aria-label": "Entry sheet" },
    controlRow(
      button("Print", () => print()),
      button("Close", () => dialog.close()),
    ),
    html("h1", {}, tags.Composer ?? tags.White),
    html(
      "p",
      {},
      [tags.Event, tags.Date].filter((text) => text && !text.startsWith("?")).join(", "),
    ),
    html(
      "figure",
      {},
      diagram(fen),
      html(
        "figcaption",
        {},
        html("b", {}, task),
        html("span", {}, `${white} + ${men.length - white}`),
      ),
    ),
    note(menText(fen), html("br"), html("code", {}, fen)),
    html("h2", {}, "Solution"),
    solution,
    sheet && html("footer", {}, "Checked by miner:", ...verdictParagraphs(sheet.study)),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
