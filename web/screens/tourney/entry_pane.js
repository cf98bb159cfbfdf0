// One entry: its verdict, and what the director can do with it.
/** @import { TourneyFile } from "./tourney_file.js" */
/** @import { Entry } from "./types.js" */
import { diagram } from "../../board/board.js";
import { button, caution, fillAnew, fold, html, note } from "../../frame/dom.js";
import { explained } from "../../frame/terms.js";
import { capitalised, timeText, toleranceText } from "../../frame/words.js";
import { likenessFolds } from "../../reports/anticipation.js";
import { sheetContent } from "../../reports/sheet.js";
import { attempt } from "../api.js";
import { controlRow, filePicker } from "../forms.js";
import { languageMenu, sendEntries } from "./intake.js";
import { SavedField } from "./saved_field.js";
import { entryName } from "./tourney_file.js";

/** @type {Record<string, string>} */
const CHANGES = {
  tolerance: "what is tolerated has changed",
  reading: "its text reads differently, by the encoding or the composer's name",
  corpus: "the corpus has changed",
  indicators: "the question whether it is easy to mine has changed",
  version: "miner has a new version",
  engine: "the engine has changed",
  proof: "a proof is still to be tried",
};

/** @param {NonNullable<Entry["verdict"]>} verdict */
function groundsOf({ made, tolerate, stale }) {
  const changes = stale.map((name) => CHANGES[name] ?? "it was checked with other limits");
  const words = `Checked ${timeText(made)}, tolerating ${toleranceText(tolerate)}.`;
  return stale.length > 0
    ? caution(...explained(`This verdict is stale: ${changes.join("; ")}. ${words}`))
    : note(...explained(words));
}

/** @param {Entry} entry */
function historyFold({ versions }) {
  return fold(`History: ${versions.length} versions`, () =>
    versions
      .map(({ saved, file, fen, text }, i) =>
        html(
          "div",
          { class: "entry-version" },
          fen ? diagram(fen) : html("div"),
          html(
            "div",
            {},
            html("b", {}, `Version ${i + 1}`),
            note(`${timeText(saved)}, from ${file}`),
            html("pre", {}, text),
          ),
        ),
      )
      .reverse(),
  );
}

export class EntryPane {
  verdict = html("div");
  likenesses = html("div");
  handling = html("div", { class: "handling" });
  element = html("article", { class: "card sheet" }, this.verdict, this.likenesses, this.handling);

  /** @param {TourneyFile} file */
  constructor(file) {
    this.file = file;
  }

  /** @param {number} number */
  draw(number) {
    const { file } = this;
    const { entries = [], likenesses } = file.tourney ?? {};
    const entry = entries[number - 1];
    this.element.hidden = !entry;
    if (!entry) return;
    const { verdict, composer, withdrawn, versions } = entry;
    const sent = [number, composer, withdrawn, versions];
    fillAnew(this.verdict, [sent, verdict?.digest, verdict?.made, verdict?.stale], () =>
      this.verdictOf(entry),
    );
    const playOf = (/** @type {number} */ one) => file.sheetsOf(entries[one - 1])[0]?.drawings.play;
    const others = likenesses?.filter((one) => one.entry === number) ?? [];
    const known = others.map(({ id }) => [entries[id - 1]?.verdict?.digest, verdict?.digest]);
    fillAnew(this.likenesses, [others, known], () => likenessFolds(number, others, playOf));
    fillAnew(this.handling, sent, () => this.handlingOf(entry));
  }

  /** @param {Entry} entry */
  verdictOf(entry) {
    const sheets = this.file.sheetsOf(entry);
    const { fault, fen, warnings = [] } = entry.versions.at(-1) ?? {};
    const remarks = [
      entry.withdrawn &&
        caution("This entry is withdrawn. It is left out of reports and the award."),
      ...warnings.map((warning) => caution(warning)),
    ];
    if (entry.verdict && sheets.length > 0) {
      const caveat = sheets.find(({ drawings }) => drawings.caution)?.drawings.caution;
      const parts = sheets.map((sheet) => html("div", {}, ...sheetContent(sheet, sheet.plays)));
      return [groundsOf(entry.verdict), ...remarks, ...parts, caveat && caution(caveat)];
    }
    const reason = fault ?? "show the names to see why";
    return [
      html("h2", {}, capitalised(entryName(entry))),
      ...remarks,
      entry.readable
        ? note("It has not been checked yet.")
        : html("p", { class: "verdict bad" }, `It cannot be read: ${reason}.`),
      fen && html("div", { class: "waiting" }, diagram(fen)),
    ];
  }

  /** @param {Entry} entry */
  handlingOf(entry) {
    const { file } = this;
    const { number, withdrawn } = entry;
    /** @param {import("./types.js").Amendment} amendment */
    const amend = (amendment) =>
      file.amend({ entry: number, ...amendment }).then(() => file.checkIfDue());
    const composer = new SavedField("input", "Composer", (name) => amend({ composer: name }), true);
    composer.show(entry.composer);
    return [
      controlRow(
        !file.anonymize && html("label", {}, "Composer", composer.element),
        button(
          withdrawn ? "Take it back in" : "Withdraw",
          () => void amend({ withdrawn: !withdrawn }),
        ),
      ),
      !file.anonymize && this.correctionFold(entry),
      entry.versions.length > 1 && historyFold(entry),
    ];
  }

  /** @param {Entry} entry */
  correctionFold({ number, readable, versions }) {
    const { text = "", language: written = "English" } = versions.at(-1) ?? {};
    const [faults, language] = [html("div"), languageMenu(written)];
    const editor = html(
      "textarea",
      { class: "wide", rows: 10, "aria-label": "Corrected entry" },
      text,
    );
    /** @param {Blob} blob */
    const correct = async (blob) => {
      await sendEntries(this.file.id, blob, language.select.value, { corrects: number });
      await this.file.checkIfDue();
    };
    const element = html("details", {}, html("summary", {}, "Correct it"));
    element.open = !readable;
    element.append(
      note(
        "Mend this text, or paste the composer's new one. The entry keeps its number and its history.",
      ),
      controlRow(editor),
      controlRow(
        button("Save the correction", () =>
          attempt(faults, () => correct(new Blob([editor.value]))),
        ),
        filePicker("Correct it from a file…", correct, faults, element),
        language.element,
      ),
      faults,
    );
    return element;
  }
}
