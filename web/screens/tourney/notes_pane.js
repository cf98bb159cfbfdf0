// For each faulty entry, a note that the director can send to its composer.
/** @import { JudgedMove } from "../../reports/types.js" */
/** @import { TourneyFile } from "./tourney_file.js" */
/** @import { Entry, FullSheet } from "./types.js" */
import { menText } from "../../board/board.js";
import { button, caution, download, fill, fillAnew, html, note } from "../../frame/dom.js";
import { capitalised, counted, toleranceText } from "../../frame/words.js";
import { isFault, isFaulted } from "../../reports/sheet.js";
import { attempt } from "../api.js";
import { controlRow } from "../forms.js";
import { hasFault } from "./entry_list.js";
import { entryName, needsCheck } from "./tourney_file.js";

const MOST_LINES = 3;

/**
 * @param {JudgedMove} move
 * @param {string[]} sans They begin in its place.
 */
function numberedLine({ number, side }, sans) {
  const words = sans.map((san, i) => {
    const ply = i + (side === "white" ? 0 : 1);
    if (ply % 2 === 0) return `${number + ply / 2}.${san}`;
    return i === 0 ? `${number}...${san}` : san;
  });
  return words.join(" ");
}

/** @param {FullSheet} sheet */
function faultParagraph({ study, drawings }) {
  const { part, fen, verdict, text, opinion } = study;
  const proofs = study.lines
    .flatMap(({ moves }) => moves)
    .flatMap((move) =>
      move.alternatives
        .filter(({ faulted }) => faulted)
        .map(({ san, proof }) => numberedLine(move, proof.length > 0 ? proof : [san])),
    );
  const exact = [text, ...[...new Set(proofs)].slice(0, MOST_LINES).map((line) => `  ${line}`)];
  const opined = [
    "A chess engine doubts it. That is an opinion, not a proof, so please look for yourself.",
    opinion?.text,
    ...(opinion?.claims ?? []).slice(0, MOST_LINES).map((claim) => `  ${claim.text}`),
  ];
  const heading = `${part ? `Part ${part}) ` : ""}${menText(fen)}. ${drawings.task}`.trim();
  return [heading, "", ...(isFault(verdict) ? exact : opined)].join("\n");
}

/**
 * @param {TourneyFile} file
 * @param {Entry} entry
 */
function noteText(file, entry) {
  const faulty = file.sheetsOf(entry).filter(({ study }) => isFaulted(study));
  const tolerated =
    entry.verdict && `The check tolerates ${toleranceText(entry.verdict.tolerate)}. `;
  return [
    `Dear ${entry.composer.replace(/^([^,&]+), ([^,&]+)$/, "$2 $1") || "composer"},`,
    `Thank you for your study for ${file.tourney?.name}. It is entry ${entry.number}. ` +
      (entry.readable ? "Our computer check has a question about it." : "We could not read it."),
    ...(entry.readable ? faulty.map(faultParagraph) : [`${entry.versions.at(-1)?.fault}.`]),
    `${tolerated ?? ""}You are welcome to send a correction.`,
  ].join("\n\n");
}

export class NotesPane {
  heading = html("div");
  list = html("div", { class: "stack" });
  element = html("div", {}, this.heading, this.list);
  /** @type {Map<string, HTMLElement>} By their first text, so that the director's edits stay. */
  cards = new Map();

  /** @param {TourneyFile} file */
  constructor(file) {
    this.file = file;
  }

  draw() {
    const { file } = this;
    const { entries = [] } = file.tourney ?? {};
    const faulty = file.anonymize
      ? []
      : entries.filter((entry) => hasFault(file, entry) && !needsCheck(entry));
    const open = entries.filter(needsCheck).length;
    const downloadAll = () => {
      const texts = [...this.list.querySelectorAll("textarea")].map(({ value }) => value);
      download("notes-to-composers.txt", `${texts.join("\n\n----------\n\n")}\n`, "text/plain");
    };
    fill(
      this.heading,
      file.anonymize
        ? note("The notes have the composers' names. Show them to see the notes.")
        : controlRow(
            note(
              faulty.length > 0
                ? "Edit a note if you like, and copy it into an e-mail."
                : "No entry is known to be faulty.",
            ),
            faulty.length > 0 && button("Download all", downloadAll),
          ),
      open > 0 && caution(`${counted(open, "entry has", "entries have")} yet to be checked.`),
    );
    const notes = faulty.map((entry) => ({ entry, text: noteText(file, entry) }));
    fillAnew(
      this.list,
      notes.map(({ text }) => text),
      () => notes.map(({ entry, text }) => this.card(entry, text)),
    );
  }

  /**
   * @param {Entry} entry
   * @param {string} text
   */
  card(entry, text) {
    const known = this.cards.get(text);
    if (known) return known;
    const name = entryName(entry);
    const editor = html(
      "textarea",
      { class: "wide", rows: text.split("\n").length + 2, "aria-label": `Note on ${name}` },
      text,
    );
    const state = html("span", { class: "note" });
    const copy = () =>
      navigator.clipboard.writeText(editor.value).then(() => fill(state, "Copied"));
    const card = html(
      "div",
      { class: "card" },
      controlRow(
        html("b", {}, capitalised(name)),
        button("Copy", () => attempt(state, copy)),
        state,
      ),
      controlRow(editor),
    );
    this.cards.set(text, card);
    return card;
  }
}
