// Library: the composer's studies, saved runs, the corpus and the table store, one at a time.
/** @import { Jobs } from "./routes.js" */
/** @import { Screen } from "./types.js" */
import { button, caution, fill, html, menu, note, table } from "../frame/dom.js";
import { bytesText, counted, separated, timeText } from "../frame/words.js";
import { commandFold } from "../reports/command.js";
import { Activity } from "./activity.js";
import { ask, attempt } from "./api.js";
import { CorpusShelf } from "./corpus_shelf.js";
import { controlRow, removeButton } from "./forms.js";
import { ideaName } from "./ideas.js";
import { MyStudies } from "./my_studies.js";

/** @param {string} command */
function runText(command) {
  const [material] = /(?<=--material )\w+/.exec(command) ?? [];
  const ideas = [...command.matchAll(/--(?:ends|theme|needs) '?([a-z-]+)/g)];
  const task = command.includes("--goal draw") ? "draws" : "wins";
  return [material, task, ...ideas.map(([, name = ""]) => ideaName(name))].join(", ");
}

/**
 * @param {(run: number) => void} open
 * @returns {Screen}
 */
function savedRuns(open) {
  const [faults, list] = [html("div"), html("div")];
  async function load() {
    const { runs } = await ask("GET runs", {});
    const rows = runs.map(({ id, created, command, candidates }) => [
      String(id),
      timeText(created),
      html("div", {}, runText(command), commandFold(command)),
      separated(candidates),
      controlRow(
        button("Open", () => open(id)),
        removeButton(`run ${id}`, faults, () => ask("DELETE runs/ID", { id }).then(load)),
      ),
    ]);
    const headings = ["Run", "Made", "Family", "Candidates", ""];
    fill(
      list,
      rows.length > 0
        ? table(headings, rows.reverse(), "rllrl")
        : note("Each family that you mine is saved here."),
    );
  }
  return { element: html("div", {}, faults, list), enter: () => attempt(faults, load) };
}

/**
 * @param {number | null} limit In bytes, if there is one.
 * @param {(request: Jobs["limit"]["takes"]) => void} set
 */
function limitControls(limit, set) {
  const usual = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1024].map((size) => size * 1024 ** 3);
  const sizes = [...new Set([...usual, limit ?? 1024 ** 3])].sort((a, b) => a - b);
  /** @type {[string, string][]} */
  const choices = sizes.map((bytes) => [String(bytes), bytesText(bytes)]);
  const { select, element } = menu("Limit", [...choices, ["none", "none"]]);
  select.value = String(limit ?? "none");
  /** @returns {Jobs["limit"]["takes"]} */
  const request = () =>
    select.value === "none" ? { none: true } : { bytes: Number(select.value) };
  return controlRow(
    element,
    button("Set the limit", () => set(request())),
  );
}

/** @returns {Screen} */
function tableStore() {
  const [listing, pruning] = [new Activity(), new Activity()];
  const list = html("div");
  /** @type {(what: string, request: Jobs["prune"]["takes"], words?: string) => HTMLElement} */
  const prune = (what, request, words) =>
    removeButton(what, pruning.messages, () => pruning.run("prune", request).then(enter), words);
  async function enter() {
    const store = await listing.run("tables", {});
    if (!store) return;
    /** @type {Map<string, number>} Under all rules and metrics, which are removed together. */
    const sizes = new Map();
    for (const { material, bytes } of store.tables)
      sizes.set(material, bytes + (sizes.get(material) ?? 0));
    const rows = [...sizes]
      .sort(([, a], [, b]) => b - a)
      .map(([material, bytes]) => [
        material,
        bytesText(bytes),
        prune(`the tables of ${material}`, { material }),
      ]);
    const { limit, kept_bytes: kept, droppable_bytes: droppable } = store.store;
    const damaged = store.damaged_files.length;
    fill(
      list,
      html(
        "p",
        {},
        html("b", {}, bytesText(kept + droppable)),
        " of tables, in ",
        html("code", {}, store.data_dir),
      ),
      limitControls(limit, (request) => pruning.run("limit", request).then(enter)),
      note(
        "Past the limit, the tables that were unused for longest are dropped. ",
        "A table that is dropped or removed is solved again when it is needed. ",
        kept > 1024 ** 2 &&
          `${bytesText(kept)} are never dropped: they were solved ahead of time, or by an earlier release.`,
      ),
      damaged > 0 &&
        caution(`${counted(damaged, "file")} cannot be read, and will be solved again.`),
      (rows.length > 0 || droppable > 0) && prune("all the tables", { all: true }, "Remove all"),
      rows.length > 0 && table(["Material", "Size", ""], rows, "lrl"),
    );
  }
  return { element: html("div", {}, listing.element, pruning.element, list), enter };
}

/**
 * @param {(run: number) => void} openRun
 * @returns {Record<string, Screen>}
 */
export function libraryShelves(openRun) {
  return {
    "My studies": new MyStudies(),
    Runs: savedRuns(openRun),
    Corpus: new CorpusShelf(),
    Tables: tableStore(),
  };
}
