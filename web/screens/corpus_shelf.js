// The corpus of known studies: its size, importing into it, and searching it.
/** @import { Ending } from "./activity.js" */
/** @import { Search } from "./fields.js" */
/** @import { Man } from "./men_board.js" */
import { entryGallery } from "../reports/collections.js";
import { button, caution, fill, html, note } from "../frame/dom.js";
import { bytesText, counted, separated } from "../frame/words.js";
import { Activity } from "./activity.js";
import { about } from "./api.js";
import { Form, controlRow, filePicker, uploadFields } from "./forms.js";
import { fenOf } from "./hand.js";
import { MenBoard } from "./men_board.js";

export class CorpusShelf {
  /** @type {Form<Search & {men: Man[]}>} */
  form = new Form("search");
  board = new MenBoard(this.form, "8/8/8/8/8/8/8/8");
  counting = new Activity();
  importing = new Activity("importing");
  searching = new Activity();
  size = html("p");
  imported = html("div", { class: "imported" });
  found = html("div", { class: "finds" });
  element = html(
    "div",
    {},
    this.size,
    this.counting.messages,
    filePicker(
      "Drop a collection here to import it, or choose one",
      (file) => this.take(file),
      this.imported,
    ),
    this.importing.element,
    this.imported,
    html("div", { class: "card player" }, this.board.element, this.searchFields()),
    this.found,
  );

  constructor() {
    void this.report(this.importing.rejoin());
  }

  async enter() {
    const corpus = await this.counting.run("corpus", {});
    if (!corpus) return;
    const zugzwangs = counted(corpus.half_point + corpus.full_point, "zugzwang");
    const builtIn = `All ${separated(corpus.built_in_zugzwangs)} reciprocal zugzwangs of up to six men come with miner.`;
    const file = corpus.file_bytes > 0 && `, in ${bytesText(corpus.file_bytes)}`;
    fill(
      this.size,
      `${counted(corpus.studies, "study", "studies")} and ${zugzwangs}`,
      file,
      ". ",
      builtIn,
    );
  }

  /** @param {File} file */
  async take(file) {
    if (this.importing.job) throw new Error("wait for the import that is running, or stop it");
    await this.report(
      this.importing.run(
        "import",
        uploadFields(file, about.most_collection_bytes),
        undefined,
        file,
      ),
    );
  }

  /** @param {Ending<"import">} work */
  async report(work) {
    const done = await work;
    if (!done) return;
    const counts = `Imported ${separated(done.imported)}; ${separated(done.duplicates)} known already; ${separated(done.rejected)} rejected.`;
    const remarks = [...done.rejections, ...done.warnings];
    fill(this.imported, html("p", {}, counts), ...remarks.map((remark) => caution(remark)));
    await this.enter();
  }

  searchFields() {
    const { form } = this;
    return html(
      "div",
      {},
      html("h3", {}, "Search"),
      note("Put men on the board to find the studies that have them there, among any others."),
      controlRow(
        form.flag("flip", "mirrored too", true),
        form.flag("flip_colors", "with colours reversed too"),
        form.flag("shift", "anywhere on the board"),
        form.flag("in_play", "in the play too", true),
        form.flag("zugzwangs", "zugzwangs instead of studies"),
      ),
      controlRow(
        form.text("composer", "Composer", "such as Réti"),
        form.text("years", "Years", "1900-1930"),
        form.text("material", "Material", "KPKR or 0300.10"),
      ),
      controlRow(button("Search", () => void this.search(), { class: "primary" })),
      this.searching.element,
    );
  }

  async search() {
    const { men, ...values } = this.form.values;
    fill(this.found);
    const page = await this.searching.run("search", {
      ...values,
      studies: !values.zugzwangs,
      pattern: fenOf(men),
    });
    if (!page) return;
    const { total, entries } = page.report;
    const cut = entries.length < total ? `; the first ${entries.length} are shown` : "";
    fill(
      this.found,
      html("h3", {}, `${counted(total, "entry", "entries")} found${cut}`),
      total > 0 && entryGallery(page),
    );
  }
}
