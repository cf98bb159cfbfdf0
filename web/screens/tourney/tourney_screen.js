// One tourney: its name and settings, how far it is checked, and its entries, award and notes.
/** @import { Checked } from "../routes.js" */
import {
  button,
  download,
  downloadPgn,
  fill,
  fillAnew,
  html,
  menu,
  note,
} from "../../frame/dom.js";
import { explained } from "../../frame/terms.js";
import { TOLERANCES, counted } from "../../frame/words.js";
import { Activity } from "../activity.js";
import { controlRow } from "../forms.js";
import { AwardPane } from "./award_pane.js";
import { EntryList, hasFault } from "./entry_list.js";
import { EntryPane } from "./entry_pane.js";
import { Intake } from "./intake.js";
import { NotesPane } from "./notes_pane.js";
import { SavedField } from "./saved_field.js";
import { TourneyFile, entryName, isJudged, needsCheck } from "./tourney_file.js";

/**
 * @param {string} words
 * @param {(isOn: boolean) => unknown} change
 */
function checkbox(words, change) {
  const input = html("input", { type: "checkbox" });
  input.addEventListener("change", () => change(input.checked));
  return { input, element: html("label", {}, input, html("span", {}, ...explained(words))) };
}

export class TourneyScreen {
  element = html("div", { class: "tourney-screen" });
  tolerance = menu("Tolerate", TOLERANCES);
  progress = html("p", { class: "progress", "aria-live": "polite" });
  checks = html("span", { class: "row" });
  reports = html("div", { class: "reports" });
  reporting = new Activity();
  part = "";

  /** @param {number} id */
  constructor(id) {
    const file = (this.file = new TourneyFile(id));
    this.name = new SavedField(
      "input",
      "Name of the tourney",
      (name) => name && file.amend({ name }),
    );
    this.name.element.classList.add("tourney-name", "wide");
    this.encoding = new SavedField(
      "input",
      "Encoding",
      (encoding) => file.amend({ encoding }),
      true,
    );
    this.encoding.element.placeholder = "such as cp1251";
    this.tolerance.select.addEventListener("change", () =>
      file.amend({ tolerate: this.tolerance.select.value }),
    );
    this.indicators = checkbox("ask whether each is easy to mine (slower)", (indicators) =>
      file.amend({ indicators }),
    );
    this.hiding = checkbox("hide names and comments", (isOn) => file.hideNames(isOn));
    this.reporting.isShownElsewhere = (warning) => warning.includes("read with warnings");
    this.intake = new Intake(file, this.element);
    const [list, pane] = [new EntryList(file), new EntryPane(file)];
    this.intake.onAdded = (number) => (list.chosen = number);
    list.onChoose = () => {
      pane.draw(list.chosen);
      if (pane.element.offsetTop > list.element.offsetTop + 99) pane.element.scrollIntoView();
    };
    const entries = {
      element: html(
        "div",
        {},
        this.intake.element,
        html("div", { class: "entries" }, list.element, pane.element),
        this.reports,
        this.reporting.element,
      ),
      draw: () => {
        list.element.hidden = !file.tourney?.entries.length;
        list.draw();
        pane.draw(list.chosen);
      },
    };
    this.parts = [
      { part: "", words: "Entries", pane: entries },
      { part: "award", words: "Award", pane: new AwardPane(file) },
      { part: "notes", words: "Notes to composers", pane: new NotesPane(file) },
    ].map((one) => ({ ...one, link: html("a", { href: `#judge/${id}/${one.part}` }, one.words) }));
    this.element.append(
      controlRow(this.name.element, html("a", { href: "#judge" }, "All tourneys")),
      html(
        "div",
        { class: "row tourney-settings" },
        this.tolerance.element,
        html("label", {}, "Encoding", this.encoding.element),
        this.indicators.element,
        this.hiding.element,
      ),
      html(
        "div",
        { class: "tourney-state" },
        controlRow(this.progress, this.checks),
        file.checking.element,
      ),
      file.faults,
      file.warnings,
      html("nav", {}, ...this.parts.map(({ link }) => link)),
      ...this.parts.map(({ pane: { element } }) => element),
    );
    file.onChange = () => this.draw();
  }

  /** @param {string} part */
  enter(part) {
    this.part = this.parts.some((one) => one.part === part) ? part : "";
    this.draw();
    void this.file.refresh();
  }

  draw() {
    const { tourney, anonymize } = this.file;
    this.name.show(tourney?.name ?? "");
    this.hiding.input.checked = anonymize;
    if (tourney) {
      this.encoding.show(tourney.encoding);
      this.tolerance.select.value = tourney.tolerate;
      this.indicators.input.checked = tourney.indicators;
    }
    this.drawProgress();
    for (const { part, link, pane } of this.parts) {
      pane.element.hidden = part !== this.part || !tourney;
      link.ariaCurrent = part === this.part ? "page" : null;
      if (part === this.part) pane.draw();
    }
  }

  drawProgress() {
    const { file } = this;
    const { entries = [], likenesses } = file.tourney ?? {};
    const judged = entries.filter(isJudged);
    const due = judged.filter(needsCheck);
    const tallies = Object.entries({
      stale: due.filter(({ verdict }) => verdict),
      faulted: judged.filter((entry) => !needsCheck(entry) && hasFault(file, entry)),
      "cannot be read": entries.filter(({ readable, withdrawn }) => !readable && !withdrawn),
      withdrawn: entries.filter(({ withdrawn }) => withdrawn),
    }).flatMap(([words, { length }]) => (length > 0 ? [`${length} ${words}`] : []));
    const done = `${judged.length - due.length} of ${counted(judged.length, "entry", "entries")} checked`;
    fill(
      this.progress,
      html("b", {}, entries.length > 0 ? done : file.tourney && "No entries yet"),
      ...explained(tallies.map((tally) => ` · ${tally}`).join("")),
      file.isChecking && due[0] && ` · now ${entryName(due[0])}`,
    );
    const isWhole = due.length === 0 && Boolean(likenesses);
    const isIdle = !file.isChecking && judged.length > 0;
    const words =
      due.length > 0 ? `Check ${counted(due.length, "entry", "entries")}` : "Compare the entries";
    fillAnew(this.checks, [isIdle, isWhole, words], () => [
      isIdle && !isWhole && button(words, () => file.check(), { class: "primary" }),
      isIdle && isWhole && button("Check all again", () => file.check(true)),
    ]);
    fillAnew(this.reports, [isIdle && isWhole, file.anonymize], () =>
      isIdle && isWhole ? [!file.anonymize && this.downloads(false), this.downloads(true)] : [],
    );
  }

  /** @param {boolean} anonymize Such files come only from a check that was itself anonymous. */
  downloads(anonymize) {
    const name = anonymize ? "judges-copy-anonymous" : "checked-with-names";
    /** @type {(words: string, save: (checked: Checked) => void) => HTMLElement} */
    const choice = (words, save) =>
      button(words, async () => {
        const checked = await this.reporting.run("check", { tourney: this.file.id, anonymize });
        if (checked) save(checked);
      });
    return controlRow(
      choice(
        anonymize ? "Download the judge's copy as PGN" : "Download the annotated PGN",
        ({ pgn }) => downloadPgn(name, pgn),
      ),
      choice(
        anonymize ? "Download the judge's copy as a report" : "Download the report",
        (checked) => download(`${name}.html`, checked.html, "text/html"),
      ),
      note(
        anonymize
          ? "These have no names, sources or comments."
          : "These have the composers' names.",
      ),
    );
  }
}
