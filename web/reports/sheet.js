// The sheet of a checked study: its verdict, its play, and what else is known of it.
/** @import { CheckedStudy, Play, Sheet, StudyDrawings } from "./types.js" */
import { anticipationFolds } from "./anticipation.js";
import { diagram } from "../board/board.js";
import { histogramChart, lineChart } from "./charts.js";
import { badge, caution, fold, html, note } from "../frame/dom.js";
import { Player } from "../board/player.js";

/** @param {string} verdict */
function verdictTone(verdict) {
  const tones = { sound: "good", undecided: "open", unclear: "open", dualled: "doubt" };
  return new Map(Object.entries(tones)).get(verdict) ?? "bad";
}

/** @param {string} verdict */
export function verdictBadge(verdict, text = verdict) {
  return badge(text, verdictTone(verdict));
}

/** @param {string} verdict */
export function opinionBadge(verdict, text = verdict) {
  return badge(`opinion: ${text}`, `opinion ${verdictTone(verdict)}`);
}

/**
 * "3", or "3b" for a part of a twin.
 * @param {CheckedStudy} study
 */
export function studyLabel({ number, part }) {
  return `${number}${part ?? ""}`;
}

/** @param {CheckedStudy} study */
export function verdictParagraphs({ verdict, text, opinion }) {
  return [
    html("p", { class: `verdict ${verdictTone(verdict)}` }, text),
    opinion && html("p", { class: `opinion ${verdictTone(opinion.verdict)}` }, opinion.text),
  ];
}

/** @param {CheckedStudy["findings"]} findings */
export function findingList(findings) {
  const items = findings.map(({ kind, text }) => html("li", { class: kind }, text));
  return items.length > 0 && html("ul", {}, ...items);
}

/** @param {CheckedStudy} study */
export function claimsFold({ opinion }) {
  if (!opinion?.claims.length) return undefined;
  const claims = opinion.claims.map(({ text }) => html("li", {}, text));
  return fold("The engine's opinions, move by move", () => [html("ul", {}, ...claims)]);
}

/**
 * @param {CheckedStudy} study
 * @param {StudyDrawings} drawings
 * @param {Player} player
 */
function depthPlot({ lines }, { line_nodes: nodes }, player) {
  const points = (lines[0]?.moves ?? []).map((move, ply) => ({
    dtz: move.result === "draw" ? null : move.dtz,
    label: `${move.number}${move.side === "white" ? "." : "..."}${move.san}`,
    number: move.number,
    faulted: move.faulted,
    go: () => player.show(player.steps[nodes[ply] ?? 0]),
  }));
  const caption = "DTZ in plies before each move of the main line";
  return points.some(({ dtz }) => dtz !== null) && lineChart(points, caption);
}

/**
 * @param {CheckedStudy} study
 * @param {StudyDrawings} drawings
 */
function familyPlace({ indicators: { easiest } }, { family_wins: wins }) {
  if (!easiest) return false;
  const estimated = easiest.estimated.includes("positions") ? ", estimated" : "";
  return histogramChart(
    wins,
    `Wins of its family by DTZ in plies${estimated}, log scale`,
    [{ depth: easiest.dtz, style: "known", title: `This study: DTZ ${easiest.dtz}` }],
    { known: "this study" },
  );
}

/**
 * @param {Sheet} sheet
 * @param {Record<string, Play>} plays
 */
export function sheetContent({ study, drawings }, plays) {
  const player = new Player(drawings.play, `study-${studyLabel(study)}`);
  // On paper the diagram matters more than the fault.
  player.frame.after(html("div", { class: "printed" }, diagram(player.root.fen)));
  const { easiest, easy_to_mine: easy } = study.indicators;
  const isNumbered = drawings.title.split(",")[0] === `Study ${study.number}`;
  return [
    player.layout(
      html("h2", {}, !isNumbered && `${study.number}. `, drawings.title),
      note([drawings.task, study.source].filter(Boolean).join(" · ")),
      ...verdictParagraphs(study),
    ),
    claimsFold(study),
    findingList(study.findings),
    ...anticipationFolds(drawings.play, study.anticipations, plays),
    html(
      "div",
      { class: "pair" },
      depthPlot(study, drawings, player),
      familyPlace(study, drawings),
    ),
    easiest && html("p", {}, easiest.text, html("br"), html("code", {}, easiest.command)),
    !easiest && easy === null && html("p", {}, "Whether it is easy to mine by depth is unknown."),
    easiest && caution(drawings.caution),
  ];
}
