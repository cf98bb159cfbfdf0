// The corpus of known studies: its size, importing into it, and searching it.
/** @import { Ending } from "./activity.js" */
/** @import { Search } from "./fields.js" */
/** @import { Man } from "./men_board.js" */
import { entryGallery } from "../reports/collections.js";
import { caution, fill, html, note, table } from "../frame/dom.js";
import { bytesText, counted, separated } from "../frame/words.js";
import { Activity } from "./activity.js";
import { about } from "./api.js";
import { Form, controlRow, filePicker, removeButton, uploadFields } from "./forms.js";
import { fenOf } from "./hand.js";
import { IDEAS, ideaFields } from "./ideas.js";
import { jobList } from "./job_list.js";
import { MenBoard } from "./men_board.js";

export class CorpusShelf {
  /** @type {Form<Omit<Search, "men"> & {men: Man[], kind: string, idea: string}>} */
  form = new Form("corpus");
  board = new MenBoard(this.form, "8/8/8/8/8/8/8/8");
  counting = new Activity();
  importing = new Activity("importing");
  searching = new Activity();
  removing = new Activity();
  size = html("p");
  collections = html("div", { class: "collections" });
  count = html("output", { class: "found-count" });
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
    html("details", {}, html("summary", {}, "Your collections"), this.collections),
    this.removing.element,
    html("div", { class: "card player" }, this.board.element, this.searchFields()),
    this.found,
  );

  constructor() {
    jobList.openers.import = ({ job }) => {
      location.hash = "library/corpus";
      void this.report(this.importing.join(job));
    };
    this.board.onReset = () => [this.count, this.found].forEach((part) => fill(part));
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
    const rows = Object.entries(corpus.by_origin).map(([from, entries]) => {
      const name = from === "starter" ? "The classics that come with miner" : from;
      const remove = () => this.removing.run("remove", { from }).then(() => this.enter());
      const what = `${counted(entries, "entry", "entries")} from the corpus: ${name}`;
      return [name, separated(entries), removeButton(what, this.removing.messages, remove)];
    });
    fill(this.collections, table(["Collection", "Entries", ""], rows, "lrl"));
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
    const fields = html(
      "form",
      {},
      html("h3", {}, "Search"),
      note("Put men on the board to find the studies that have them there, among any others."),
      controlRow(
        form.flag("flip", "mirrored too", true),
        form.flag("flip_colors", "with colours reversed too"),
        form.flag("shift", "anywhere on the board"),
        form.flag("in_play", "in the play too", true),
      ),
      controlRow(
        form.menu("kind", "Look for", [
          ["studies", "studies"],
          ["zugzwangs", "all zugzwangs"],
          ["half_point", "half-point zugzwangs"],
          ["full_point", "full-point zugzwangs"],
        ]),
        form.menu("idea", "Idea", IDEAS),
        form.text("line", "It has the moves", "K@corner ... R+sac"),
      ),
      controlRow(
        form.text("composer", "Composer", "such as Réti"),
        form.text("years", "Years", "1900-1930"),
        form.text("material", "Material", "KPKR or 0300.10"),
      ),
      controlRow(html("button", { class: "primary" }, "Search"), this.count),
      this.searching.element,
    );
    fields.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.search();
    });
    return fields;
  }

  async search() {
    const { men, kind, idea, line, ...values } = this.form.values;
    fill(this.found);
    fill(this.count);
    const page = await this.searching.run("search", {
      ...values,
      ...(kind === "studies" && { ...ideaFields(idea), line }),
      [kind]: true,
      pattern: fenOf(men),
    });
    if (!page) return;
    const { total, entries } = page.report;
    const cut = entries.length < total ? `; the first ${entries.length} are shown` : "";
    fill(this.count, `${counted(total, "entry", "entries")} found${cut}`);
    fill(this.found, total > 0 && entryGallery(page));
    this.count.scrollIntoView({ block: "nearest" });
  }
}
