// The sheet of a checked study: its verdict, its play, and what else is known of it.
/** @import { CheckedStudy, Play, Sheet, StudyDrawings } from "./types.js" */
import { anticipationFolds } from "./anticipation.js";
import { diagram } from "../board/board.js";
import { commandFold } from "./command.js";
import { histogramChart, lineChart } from "./charts.js";
import { fold, html, note } from "../frame/dom.js";
import { badge, explained } from "../frame/terms.js";
import { sansTo } from "../board/notation.js";
import { Player } from "../board/player.js";
import { Quotes } from "../board/quotes.js";

/** @param {string} verdict */
export function verdictTone(verdict) {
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

/** @param {string | undefined} verdict */
export function isFault(verdict) {
  return ["illegal", "bust", "wrong-line", "cooked", "dualled"].includes(verdict ?? "");
}

/** @param {CheckedStudy} study */
export function isFaulted({ verdict, opinion }) {
  return isFault(verdict) || isFault(opinion?.verdict);
}

/**
 * @param {Sheet} sheet
 * @param {Player} player It shows a move that is clicked.
 */
export function quotesOf({ study: { text, opinion, findings }, drawings }, player) {
  const said = [{ text }, ...(opinion ? [opinion, ...opinion.claims] : []), ...findings];
  return new Quotes(
    drawings.play,
    said.map((one) => one.text),
    (line, plies) => {
      player.follow(line, plies);
      player.frame.scrollIntoView({ block: "nearest" });
    },
  );
}

/**
 * @param {CheckedStudy} study
 * @param {Quotes} [quotes]
 */
export function verdictParagraphs({ verdict, text, opinion }, quotes) {
  const partsOf = (/** @type {string} */ words) => quotes?.linked(words) ?? [words];
  return [
    html("p", { class: `verdict ${verdictTone(verdict)}` }, ...partsOf(text)),
    opinion &&
      html("p", { class: `opinion ${verdictTone(opinion.verdict)}` }, ...partsOf(opinion.text)),
  ];
}

/**
 * Each once, and none that the verdict has said.
 * @param {CheckedStudy} study
 * @param {Quotes} quotes
 */
export function findingList({ text: verdict, findings }, quotes) {
  const kinds = new Map(findings.map(({ kind, text }) => [text, kind]));
  const items = [...kinds]
    .filter(([text]) => !verdict.includes(text))
    .map(([text, kind]) => html("li", { class: kind }, ...quotes.linked(text)));
  return items.length > 0 && html("ul", {}, ...items);
}

/**
 * @param {CheckedStudy} study
 * @param {Quotes} quotes
 */
export function claimsFold({ opinion }, quotes) {
  if (!opinion?.claims.length) return undefined;
  const claims = () => opinion.claims.map(({ text }) => html("li", {}, ...quotes.linked(text)));
  return fold("The engine's opinions, move by move", () => [html("ul", {}, ...claims())]);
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
  const quotes = quotesOf({ study, drawings }, player);
  if (player.current.fault) player.line = quotes.sequelOf(sansTo(player.current));
  const { easiest, easy_to_mine: easy, text: ease } = study.indicators;
  const commands = [easiest ?? [], study.indicators.searches].flat().map(({ command }) => command);
  const isNumbered = drawings.title.split(",")[0] === `Study ${study.number}`;
  return [
    player.layout(
      html("h2", {}, !isNumbered && `${study.number}. `, drawings.title),
      note([drawings.task, study.source].filter(Boolean).join(" · ")),
      ...verdictParagraphs(study, quotes),
    ),
    claimsFold(study, quotes),
    findingList(study, quotes),
    ...anticipationFolds(drawings.play, study.anticipations, plays),
    html(
      "div",
      { class: "pair" },
      depthPlot(study, drawings, player),
      familyPlace(study, drawings),
    ),
    (ease || easy === null) &&
      html("p", {}, ...explained(ease || "Whether it is easy to mine is unknown.")),
    commands.length > 0 && commandFold(...commands),
  ];
}
