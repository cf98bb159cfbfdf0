// The page of `miner check`: a table of the tourney, then a sheet for each study.
/** @import { CheckPage, Likeness, Play, Sheet } from "./types.js" */
import { likenessFolds } from "./anticipation.js";
import { chooser } from "./chooser.js";
import {
  button,
  caution,
  downloadPgn,
  fill,
  html,
  masthead,
  note,
  table,
  whenNear,
} from "../frame/dom.js";
import { playText } from "../board/notation.js";
import { PLAYER_HINT } from "../board/player.js";
import { isFaulted, opinionBadge, sheetContent, studyLabel, verdictBadge } from "./sheet.js";
import { explained } from "../frame/terms.js";
import { counted, toleranceText } from "../frame/words.js";

/** Sheets beyond these are built as the reader comes to them. */
const SHEETS_AT_ONCE = 10;

/** The gravest first. */
const VERDICTS = [
  "illegal",
  "bust",
  "wrong-line",
  "cooked",
  "dualled",
  "undecided",
  "unclear",
  "sound",
];

/** @param {Sheet} sheet */
function tourneyRow({ study, drawings }) {
  const { opinion, verdict, indicators } = study;
  const goal = opinion?.goal ?? study.goal;
  return [
    studyLabel(study),
    html("a", { href: `#study-${studyLabel(study)}` }, drawings.title),
    goal &&
      goal +
        (study.side === "black" ? " for Black" : "") +
        (drawings.task.includes("assumed") ? " (assumed)" : ""),
    html(
      "div",
      { class: "badges" },
      verdictBadge(verdict),
      opinion && opinionBadge(opinion.verdict),
    ),
    study.sound_to_move !== null && String(study.sound_to_move),
    html("span", {}, ...explained(verdict === "undecided" && opinion ? opinion.text : study.text)),
    study.anticipations.length > 0 && "yes",
    indicators.easy_to_mine === null ? "unknown" : indicators.easy_to_mine && "yes",
  ];
}

/** @returns {Record<string, (sheet: Sheet) => boolean>} */
export function tourneyFilters() {
  /** @type {[string, (sheet: Sheet) => boolean][]} */
  const filters = [];
  for (const name of VERDICTS) filters.push([name, ({ study }) => study.verdict === name]);
  for (const name of VERDICTS) {
    filters.push([`opinion: ${name}`, ({ study }) => study.opinion?.verdict === name]);
  }
  return Object.fromEntries(filters);
}

class TourneyView {
  /** @type {Sheet[]} */
  sheets = [];
  /** @type {Map<string, {number: number, element: HTMLElement, build: () => void}>} By the study's label. */
  places = new Map();
  tally = html("p", { class: "badges" });
  summary = html("div", { class: "tourney" });
  pile = html("div", { class: "sheets" });

  /**
   * @param {Record<string, Play>} plays
   * @param {Likeness[]} likenesses
   */
  constructor(plays, likenesses) {
    this.plays = plays;
    this.likenesses = likenesses;
    this.chooser = chooser(
      {
        items: this.sheets,
        text: ({ study, drawings }) =>
          [
            study.number,
            drawings.title,
            drawings.task,
            study.source,
            study.text,
            study.opinion?.text,
            playText(drawings.play),
          ].join(" "),
        orders: {
          attention: (a, b) =>
            a.drawings.attention - b.drawings.attention || a.study.number - b.study.number,
          number: (a, b) => a.study.number - b.study.number,
          composer: (a, b) =>
            a.drawings.title.localeCompare(b.drawings.title, "en", { numeric: true }),
          "sound to move": (a, b) => (b.study.sound_to_move ?? -1) - (a.study.sound_to_move ?? -1),
        },
        filters: {
          faulted: ({ study }) => isFaulted(study),
          ...tourneyFilters(),
          "like another entry": ({ study }) =>
            likenesses.some(({ entry }) => entry === study.number),
          anticipated: ({ study }) => study.anticipations.length > 0,
          "easy to mine": ({ study }) => study.indicators.easy_to_mine === true,
        },
      },
      (chosen) => this.showOnly(chosen),
    );
    this.summary.addEventListener("click", (event) => {
      if (!(event.target instanceof HTMLAnchorElement)) return;
      this.places.get(event.target.hash.replace("#study-", ""))?.build();
    });
    addEventListener("beforeprint", () => {
      if (this.pile.offsetParent) for (const { build } of this.places.values()) build();
    });
  }

  /** @param {Sheet[]} sheets */
  add(sheets) {
    for (const sheet of sheets) this.place(sheet);
    const counts = Object.entries(tourneyFilters()).map(([name, keeps]) => {
      const count = this.sheets.filter(keeps).length;
      const verdict = name.replace("opinion: ", "");
      return (
        count > 0 &&
        (verdict === name ? verdictBadge : opinionBadge)(verdict, `${count} ${verdict}`)
      );
    });
    fill(this.tally, ...counts);
    this.chooser.choose();
  }

  /** @param {Sheet} sheet */
  place(sheet) {
    const { number } = sheet.study;
    const label = studyLabel(sheet.study);
    const element = html("article", { class: "card sheet", id: `study-${label}` });
    const playOf = (/** @type {number} */ entry) =>
      this.sheets.find(({ study }) => study.number === entry)?.drawings.play;
    const build = () => {
      if (element.firstChild) return;
      const { bottom, height } = element.getBoundingClientRect();
      const scrolled = scrollY;
      fill(
        element,
        ...sheetContent(sheet, this.plays),
        ...likenessFolds(number, this.likenesses, playOf),
      );
      // What the reader is looking at must stay where it is.
      if (bottom < 0) scrollTo(scrollX, scrolled + element.getBoundingClientRect().height - height);
    };
    const later = [...this.places.values()].filter((other) => other.number > number);
    this.pile.insertBefore(element, later.sort((a, b) => a.number - b.number)[0]?.element ?? null);
    this.places.set(label, { number, element, build });
    if (this.sheets.push(sheet) <= SHEETS_AT_ONCE) build();
    whenNear(element, build);
  }

  /** @param {Sheet[]} chosen */
  showOnly(chosen) {
    const headings = [
      "",
      "Study",
      "Task",
      "Verdict",
      "Sound to move",
      "Why",
      "Anticipated",
      "Easy to mine",
    ];
    // An empty column would pass for a row of noes, though the question may not have been put.
    const width = this.sheets.some(({ study }) => study.indicators.easy_to_mine !== false) ? 8 : 7;
    const rows = chosen.map((sheet) => tourneyRow(sheet).slice(0, width));
    fill(this.summary, table(headings.slice(0, width), rows, "rlllrlll"));
    const labels = new Set(chosen.map(({ study }) => studyLabel(study)));
    for (const [label, { element }] of this.places) element.hidden = !labels.has(label);
  }
}

/** @param {CheckPage} page */
export function checkPage({ report, studies, plays, tourney, tolerance, likenesses = [] }) {
  const view = new TourneyView(plays, likenesses);
  const count = new Set(report.studies.map(({ number }) => number)).size;
  view.add(
    report.studies.flatMap((study, i) => (studies[i] ? [{ study, drawings: studies[i] }] : [])),
  );
  const judged = studies.map(({ play }) => play.pgn).join("");
  view.chooser.toolbar.append(button("Download all as PGN", () => downloadPgn("checked", judged)));
  // The browser looked for the address's sheet before there was one.
  requestAnimationFrame(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());
  return [
    masthead(
      `${tourney ? `${tourney}: ` : ""}${counted(count, "study", "studies")} checked`,
      view.tally,
      note(...explained(`Rules: ${report.rules}. Tolerated: ${toleranceText(tolerance)}.`)),
    ),
    ...report.errors.map((error) => caution(`Not read: ${error}`)),
    ...report.engine_faults.map((fault) => caution(`No opinion: ${fault}`)),
    view.chooser.toolbar,
    view.summary,
    studies.some((one) => one.caution) && caution(report.caution),
    html("p", { class: "hint" }, PLAYER_HINT),
    view.pile,
  ];
}
