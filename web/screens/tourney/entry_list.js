// The entries of a tourney, a row each, to sort, filter and choose from.
/** @import { TourneyFile } from "./tourney_file.js" */
/** @import { Entry } from "./types.js" */
import { playText } from "../../board/notation.js";
import { fill, html } from "../../frame/dom.js";
import { badge } from "../../frame/terms.js";
import { tourneyFilters } from "../../reports/check.js";
import { chooser } from "../../reports/chooser.js";
import { isFaulted, opinionBadge, verdictBadge } from "../../reports/sheet.js";
import { needsCheck } from "./tourney_file.js";

/**
 * Exactly or by opinion, or in that it cannot be read.
 * @param {TourneyFile} file
 * @param {Entry} entry
 */
export function hasFault(file, entry) {
  const isUnsound = file.sheetsOf(entry).some(({ study }) => isFaulted(study));
  return !entry.withdrawn && (!entry.readable || isUnsound);
}

/**
 * @param {TourneyFile} file
 * @param {Entry} entry
 */
function isLikeAnother({ tourney }, { number }) {
  return Boolean(tourney?.likenesses?.some(({ entry }) => entry === number));
}

/**
 * @param {TourneyFile} file
 * @param {Entry} entry
 */
export function entryBadges(file, entry) {
  if (entry.withdrawn) return [badge("withdrawn")];
  const sheets = file.sheetsOf(entry);
  const isStale = Boolean(entry.verdict?.stale.length);
  const verdicts = sheets.flatMap(({ study: { part, verdict, opinion } }) => [
    verdictBadge(verdict, part ? `${part}) ${verdict}` : verdict),
    ...(opinion ? [opinionBadge(opinion.verdict)] : []),
  ]);
  for (const one of verdicts) one.classList.toggle("stale", isStale);
  return [
    isStale && badge("stale", "doubt"),
    ...verdicts,
    entry.readable ? !entry.verdict && badge("not checked") : badge("cannot be read", "bad"),
    sheets.some(({ study }) => study.anticipations.length > 0) && badge("anticipated", "doubt"),
    isLikeAnother(file, entry) && badge("like another entry", "doubt"),
    Boolean(entry.versions.at(-1)?.warnings.length) && badge("read with a warning", "doubt"),
    entry.corrections > 0 && badge("corrected"),
  ];
}

export class EntryList {
  /** @type {Entry[]} */
  entries = [];
  rows = html("div", { class: "entry-rows" });
  chosen = 1;
  onChoose = () => {};

  /** @param {TourneyFile} file */
  constructor(file) {
    this.file = file;
    const sheetsOf = (/** @type {Entry} */ entry) => (entry.withdrawn ? [] : file.sheetsOf(entry));
    const attention = (/** @type {Entry} */ entry) =>
      Math.min(entry.readable ? 99 : -1, ...sheetsOf(entry).map((one) => one.drawings.attention));
    const byVerdict = Object.entries(tourneyFilters()).map(([name, keeps]) => [
      name,
      (/** @type {Entry} */ entry) => sheetsOf(entry).some(keeps),
    ]);
    this.chooser = chooser(
      {
        items: this.entries,
        text: (entry) =>
          [
            entry.number,
            entry.composer,
            ...sheetsOf(entry).flatMap(({ study, drawings }) => [
              study.text,
              playText(drawings.play),
            ]),
          ].join(" "),
        orders: {
          number: (a, b) => a.number - b.number,
          attention: (a, b) => attention(a) - attention(b),
          composer: (a, b) => a.composer.localeCompare(b.composer),
        },
        filters: {
          faulted: (entry) => hasFault(file, entry),
          ...Object.fromEntries(byVerdict),
          anticipated: (entry) => sheetsOf(entry).some(({ study }) => study.anticipations[0]),
          "like another entry": (entry) => isLikeAnother(file, entry),
          "easy to mine": (entry) =>
            sheetsOf(entry).some(({ study }) => study.indicators.easy_to_mine),
          "to be checked": needsCheck,
          withdrawn: ({ withdrawn }) => withdrawn,
        },
      },
      (entries) => fill(this.rows, ...entries.map((entry) => this.row(entry))),
    );
    this.element = html("div", { class: "entry-list" }, this.chooser.toolbar, this.rows);
  }

  draw() {
    this.entries.splice(0, Infinity, ...(this.file.tourney?.entries ?? []));
    this.chooser.choose();
  }

  /** @param {Entry} entry */
  row(entry) {
    const { number, composer, withdrawn } = entry;
    const row = html(
      "div",
      { class: withdrawn ? "entry-row withdrawn" : "entry-row", "data-entry": number },
      html(
        "button",
        { type: "button" },
        html("b", {}, `${number}`),
        " ",
        composer || html("small", {}, entry.versions[0]?.file ?? "name hidden"),
      ),
      html("div", { class: "badges" }, ...entryBadges(this.file, entry)),
    );
    if (number === this.chosen) row.setAttribute("aria-current", "true");
    row.addEventListener("click", () => {
      this.rows.querySelector("[aria-current]")?.removeAttribute("aria-current");
      row.setAttribute("aria-current", "true");
      this.chosen = number;
      this.onChoose();
    });
    return row;
  }
}
