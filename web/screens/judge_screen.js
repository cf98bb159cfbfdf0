// Judge: a tourney's file, kept in the library, and its verdicts as they arrive.
/** @import { Ending, Hearer } from "./activity.js" */
/** @import { Checked } from "./routes.js" */
import { TourneyView } from "../reports/check.js";
import { button, caution, download, downloadPgn, fill, html, note, table } from "../frame/dom.js";
import { recall, remember } from "../frame/storage.js";
import { timeText } from "../frame/words.js";
import { Activity } from "./activity.js";
import { about, ask, attempt, warningsOf } from "./api.js";
import { Form, controlRow, filePicker, removeButton, settings, uploadFields } from "./forms.js";

/** @typedef {{tourney: number, anonymize: boolean}} Asked And the other fields of the job. */

const DOWNLOADS = {
  pgn: (/** @type {string} */ name, /** @type {Checked} */ { pgn }) => downloadPgn(name, pgn),
  report: (/** @type {string} */ name, /** @type {Checked} */ checked) =>
    download(`${name}.html`, checked.html, "text/html"),
};

export class JudgeScreen {
  /** @type {Form<{anonymize: boolean, indicators: boolean}>} */
  form = new Form("judge");
  checking = new Activity("checking");
  copying = new Activity();
  /** The check that is shown, which outlasts a reload as its job does. */
  asked = /** @type {Asked | null} */ (recall("checked", "sessionStorage"));
  faults = html("div");
  kept = html("div", { class: "kept" });
  verdicts = html("div");
  element = html(
    "div",
    { class: "live" },
    filePicker("Drop a tourney's file here, or choose one", (file) => this.keep(file), this.faults),
    controlRow(
      this.form.flag("indicators", "ask whether each is easy to mine (slower)"),
      this.form.flag("anonymize", "leave out names and comments"),
    ),
    this.faults,
    this.kept,
    this.checking.element,
    this.verdicts,
  );

  constructor() {
    // Another tab may have asked for no names.
    if (this.asked?.anonymize !== this.form.values.anonymize) this.asked = null;
    if (this.asked) void this.show((hear) => this.checking.rejoin(hear));
    this.form.onChange = () => {
      if (this.asked && this.asked.anonymize !== this.form.values.anonymize)
        this.check(this.asked.tourney);
    };
  }

  enter() {
    attempt(this.faults, () => this.list());
  }

  async list() {
    const answer = await ask("GET tourneys", {});
    const rows = answer.tourneys.map(({ id, saved, name }) => [
      name,
      timeText(saved),
      controlRow(
        button("Check", () => this.check(id)),
        removeButton(name, this.faults, () =>
          ask("DELETE tourneys/ID", { id }).then(() => this.list()),
        ),
      ),
    ]);
    fill(
      this.kept,
      ...warningsOf(answer),
      rows.length > 0 && table(["Tourney", "Brought", ""], rows, "lll"),
    );
  }

  /** @param {File} file */
  async keep(file) {
    const { id } = await ask(
      "POST tourneys",
      uploadFields(file, about.most_study_file_bytes),
      file,
    );
    this.check(id);
    await this.list();
  }

  /** @param {number} tourney */
  check(tourney) {
    const { anonymize, indicators } = this.form.values;
    const request = { anonymize, indicators, tourney, tolerate: settings.values.tolerate };
    this.asked = request;
    remember("checked", request, "sessionStorage");
    void this.show((hear) => this.checking.run("check", request, hear));
  }

  /** @param {(hear: Hearer<"check">) => Ending<"check">} follow */
  async show(follow) {
    const { asked } = this;
    this.copying.abandon();
    const view = new TourneyView({});
    const ending = html("div");
    const whole = html(
      "section",
      { hidden: "" },
      view.tally,
      ending,
      view.chooser.toolbar,
      view.summary,
      view.pile,
    );
    fill(this.verdicts, whole);
    const checked = await follow((sheets) => {
      whole.hidden = false;
      view.add(sheets);
    });
    if (!checked && whole.hidden && this.asked === asked) this.asked = null;
    if (!checked || !asked) return;
    whole.hidden = false;
    Object.assign(view.plays, checked.plays);
    fill(
      ending,
      ...checked.errors.map((error) => caution(`Not read: ${error}`)),
      !asked.anonymize &&
        controlRow(
          button("Download the annotated PGN", () => DOWNLOADS.pgn("checked-with-names", checked)),
          button("Download the report", () => DOWNLOADS.report("checked-with-names", checked)),
          note("These have the composers' names."),
        ),
      this.judgesCopy(asked, asked.anonymize ? checked : undefined),
      this.copying.element,
    );
  }

  /**
   * Its files come only from a check that was itself anonymous, whatever the screen shows.
   * @param {Asked} asked
   * @param {Checked | undefined} anonymous
   */
  judgesCopy(asked, anonymous) {
    /** @type {(words: string, save: (name: string, checked: Checked) => void) => HTMLElement} */
    const choice = (words, save) =>
      button(words, async () => {
        anonymous ??= await this.copying.run("check", { ...asked, anonymize: true });
        if (anonymous) save("judges-copy-anonymous", anonymous);
      });
    return controlRow(
      choice("Download the judge's copy as PGN", DOWNLOADS.pgn),
      choice("Download the judge's copy as a report", DOWNLOADS.report),
      note("These have no names, sources or comments."),
    );
  }
}
