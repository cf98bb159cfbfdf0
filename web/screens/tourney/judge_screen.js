// Judge: the list of tourneys, or the one that the address names.
import { fill, html, note, table } from "../../frame/dom.js";
import { remember } from "../../frame/storage.js";
import { timeText } from "../../frame/words.js";
import { ask, attempt, connection, warningsOf } from "../api.js";
import { controlRow, filesPicker, removeButton, settings } from "../forms.js";
import { jobList } from "../job_list.js";
import { TourneyScreen } from "./tourney_screen.js";

export class JudgeScreen {
  faults = html("div");
  kept = html("div", { class: "kept" });
  name = html("input", {
    class: "wide",
    placeholder: "Name of a new tourney",
    "aria-label": "Name of a new tourney",
  });
  founding = html(
    "form",
    { class: "row" },
    this.name,
    html("button", { class: "primary" }, "Begin"),
  );
  hall = html(
    "div",
    {},
    html(
      "p",
      { class: "lead" },
      "A tourney keeps its entries, their verdicts and the award, for as long as you need them.",
    ),
    this.founding,
    filesPicker(
      "Or drop its first entries here",
      (files) => attempt(this.faults, () => this.begin(files)),
      {},
    ),
    this.faults,
    this.kept,
  );
  element = html("div", { class: "live" });
  /** @type {TourneyScreen | undefined} */
  open;

  constructor() {
    this.founding.addEventListener("submit", (event) => {
      event.preventDefault();
      attempt(this.faults, () => this.begin([]));
    });
    jobList.openers.check = ({ subject }) => (location.hash = `judge/${subject?.tourney}`);
    jobList.listeners.push((jobs) => this.open?.file.noticeChecks(jobs));
    const refresh = () => !this.element.hidden && this.open?.file.refresh();
    connection.addEventListener("return", refresh);
    // Another tab may have changed it.
    addEventListener("focus", refresh);
  }

  enter() {
    const [, id = "", part = ""] = location.hash.split("/");
    if (!/^\d+$/.test(id)) {
      fill(this.element, this.hall);
      return void attempt(this.faults, () => this.list());
    }
    const screen = this.screenOf(Number(id));
    if (!screen.element.isConnected) fill(this.element, screen.element);
    screen.enter(part);
  }

  /** @param {number} id */
  screenOf(id) {
    if (this.open?.file.id === id) return this.open;
    this.open?.file.checking.abandon();
    return (this.open = new TourneyScreen(id));
  }

  async list() {
    const answer = await ask("GET tourneys", {});
    const rows = answer.tourneys.map(({ id, changed, name }) => [
      html("a", { href: `#judge/${id}` }, name),
      timeText(changed),
      controlRow(
        removeButton(`${name}, with all its entries and its award`, this.faults, async () => {
          await ask("DELETE tourneys/ID", { id });
          remember(`anonymous.${id}`, null);
          await this.list();
        }),
      ),
    ]);
    fill(
      this.kept,
      ...warningsOf(answer),
      rows.length > 0
        ? table(["Tourney", "Last changed", ""], rows, "lll")
        : note("You have none yet."),
    );
  }

  /** @param {File[]} files */
  async begin(files) {
    const today = new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
    const name = this.name.value.trim() || `Tourney of ${today}`;
    const { id } = await ask("POST tourneys/new", { name });
    const { file, intake } = this.screenOf(id);
    const { tolerate, encoding } = settings.values;
    await file.amend({ tolerate, encoding });
    [this.name.value, location.hash] = ["", `judge/${id}`];
    await intake.add(files);
  }
}
