// Pages to print, and a study as it stands on one.
/** @import { Child } from "../frame/dom.js" */
/** @import { Play } from "../reports/types.js" */
import { diagram, menOf } from "../board/board.js";
import { stepsOf, writeNotation } from "../board/notation.js";
import { button, html } from "../frame/dom.js";
import { controlRow } from "./forms.js";

/**
 * @param {string} fen
 * @param {string} task
 */
export function printedDiagram(fen, task) {
  const men = menOf(fen);
  const white = men.filter((man) => man.white).length;
  const count = html("span", {}, `${white} + ${men.length - white}`);
  return html("figure", {}, diagram(fen), html("figcaption", {}, html("b", {}, task), count));
}

/** @param {Play} play */
export function printedSolution(play) {
  const solution = html("div", { class: "notation whole", inert: "" });
  const [root] = stepsOf(play);
  if (root) writeNotation(solution, root);
  return solution;
}

/**
 * @param {string} name
 * @param {Child[]} children
 */
export function showPaper(name, ...children) {
  const dialog = html(
    "dialog",
    { class: "entry on-paper", "aria-label": name },
    controlRow(
      button("Print", () => print()),
      button("Close", () => dialog.close()),
    ),
    ...children,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
