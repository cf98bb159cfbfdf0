// Mine: a family built on a board, what it would cost, and its finds.
/** @import { Ending } from "./activity.js" */
/** @import { MiningForm } from "./mining_options.js" */
import { menOf } from "../board/board.js";
import { button, caution, fill, html, note } from "../frame/dom.js";
import { familyPage } from "../reports/family.js";
import { meaningOf } from "../frame/terms.js";
import { bytesText, counted } from "../frame/words.js";
import { Activity } from "./activity.js";
import { FamilyMen, facingFiles, familyFields } from "./family_men.js";
import { Form, controlRow } from "./forms.js";
import { IDEAS, NEEDS, THEMES, goalOfIdea, ideaFields } from "./ideas.js";
import { jobList } from "./job_list.js";
import { EXAMPLES, miningOptions } from "./mining_options.js";

const PAUSE_BEFORE_ESTIMATE = 150;

export class MineScreen {
  /** @type {MiningForm} */
  form = new Form("mining");
  men = new FamilyMen(this.form);
  estimating = new Activity();
  mining = new Activity("mining");
  meaning = note();
  question = html("p", { class: "question" });
  cost = html("div", { class: "cost", "aria-live": "polite" });
  command = html("code", { class: "command" });
  more = html("summary");
  finds = html("div", { class: "finds" });
  element = html(
    "div",
    { class: "live" },
    html(
      "p",
      { class: "lead" },
      "Put some men on the board. miner tries every position that they can take, and shows those that make a study.",
    ),
    controlRow(
      html("span", { class: "note" }, "Start from"),
      ...EXAMPLES.map(({ words, fen, idea }) => {
        const values = { men: menOf(fen), idea };
        return button(words, () => this.men.board.reset(values), { class: "example" });
      }),
    ),
    html(
      "div",
      { class: "card player" },
      this.men.board.element,
      html(
        "div",
        {},
        html("h3", {}, "Where the men may stand"),
        this.men.list,
        html("h3", {}, "What to look for"),
        controlRow(this.form.menu("idea", "Idea", [...IDEAS, ...NEEDS])),
        this.meaning,
        this.question,
        this.cost,
        this.estimating.messages,
        controlRow(
          button("Mine", () => void this.show(this.mining.run("family", this.request())), {
            class: "primary",
          }),
        ),
        this.mining.element,
        html("details", {}, this.more, ...miningOptions(this.form)),
        html("details", {}, html("summary", {}, "For the command line"), this.command),
      ),
    ),
    this.finds,
  );
  timer = 0;

  constructor() {
    this.form.onChange = () => this.enter();
    this.men.board.onReset = () => {
      [this.men.isMarking, this.men.chosen] = [false, ""];
      fill(this.finds);
    };
    jobList.openers.family = ({ job }) => {
      location.hash = "mine";
      void this.show(this.mining.join(job));
    };
    void this.show(this.mining.rejoin());
  }

  enter() {
    this.men.drawList();
    this.describe();
    this.estimating.abandon();
    fill(this.cost, html("p", { class: "note" }, "Counting…"));
    fill(this.command);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.estimate(), PAUSE_BEFORE_ESTIMATE);
  }

  /** Says what is taken from the diagram and the idea, and whether the fold hides a choice. */
  describe() {
    const { values, controls } = this.form;
    const files = values.pawns === "" ? [...facingFiles(values.men)] : [];
    fill(this.meaning, meaningOf(values.idea.replace(/.*:/, "")));
    fill(
      this.question,
      html("b", {}, `White to play and ${this.request().goal}.`),
      ...files.map((file) => ` The pawns on the ${file}-file face each other.`),
    );
    const given = new Map(Object.entries(values));
    const made = [...controls].filter(
      ([name, { usual }]) => name !== "idea" && given.get(name) !== usual,
    );
    this.more.textContent = made.length > 0 ? `More choices (${made.length} made)` : "More choices";
  }

  request() {
    const { men, pawns, idea, goal, ...values } = this.form.values;
    const options = Object.entries(values).filter(
      ([name]) => !THEMES.some((theme) => theme === name),
    );
    const asked = ideaFields(idea);
    const themes = new Set([...(asked.themes ?? []), ...THEMES.filter((theme) => values[theme])]);
    return {
      ...familyFields(men, pawns),
      ...Object.fromEntries(options),
      ...asked,
      themes: [...themes],
      goal: goal || goalOfIdea(idea),
    };
  }

  async estimate() {
    const running = this.estimating.run("estimate", this.request(), ([news]) =>
      fill(this.command, news?.command),
    );
    const { turn } = this.estimating;
    const cost = await running;
    if (turn !== this.estimating.turn) return;
    if (!cost) return fill(this.cost);
    const tables =
      cost.tiles_to_solve > 0
        ? `Its tables need ${bytesText(cost.memory_bytes)} of memory and ${bytesText(cost.disk_bytes)} of disk.`
        : "Its tables are stored.";
    fill(
      this.cost,
      html(
        "p",
        {},
        html("b", {}, counted(cost.positions, "position")),
        `. Time, roughly: ${cost.time}. ${tables}`,
      ),
      cost.positions === 0 &&
        caution("No legal position meets all that you ask. Give the men more squares."),
      cost.caution && caution(cost.caution),
    );
  }

  /** @param {number} run */
  openRun(run) {
    location.hash = "mine";
    void this.show(this.mining.run("report", { run }));
  }

  /** @param {Ending<"family">} work */
  async show(work) {
    fill(this.finds);
    const result = await work;
    if (!result) return;
    const { title } = document;
    fill(this.finds, ...familyPage(result.page));
    document.title = title;
    if (!this.element.hidden) this.finds.scrollIntoView();
  }
}
