// Mine: a family built on a board, what it would cost, and its finds.
/** @import { Ending } from "./activity.js" */
/** @import { Family } from "./fields.js" */
/** @import { Man } from "./men_board.js" */
import { button, caution, fill, html } from "../frame/dom.js";
import { familyPage } from "../reports/family.js";
import { bytesText, counted } from "../frame/words.js";
import { Activity } from "./activity.js";
import { FamilyMen, familyFields } from "./family_men.js";
import { Form, TOLERANCES, controlRow } from "./forms.js";

const THEMES = /** @type {const} */ ([
  "zugzwang",
  "thematic-try",
  "under-promotion",
  "stalemate",
  "switchback",
  "sacrifice",
  "foreplan",
  "systematic-movement",
]);
const FINALES = [
  ...["mate", "stalemate"].flatMap((end) => [
    end,
    ...["model", "ideal", "mirror", "pin"].map((kind) => `${kind}-${end}`),
  ]),
  "domination",
  "positional-draw",
];
const PAUSE_BEFORE_ESTIMATE = 150;

/** @typedef {Form<Family & {men: Man[], pawns: string, finale: string} & Record<(typeof THEMES)[number], boolean>>} MiningForm */

/** @param {MiningForm} form */
function miningOptions(form) {
  /** @type {(heading: string, ...fields: HTMLElement[]) => HTMLElement} */
  const group = (heading, ...fields) =>
    html("fieldset", {}, html("legend", {}, heading), controlRow(...fields));
  return [
    group(
      "The family",
      form.menu("pawns", "Pawns", [
        ["", "in any order"],
        ["same", "facing each other"],
        ["different", "on different files"],
      ]),
      form.menu("bishops", "Bishops", [
        ["", "on any colours"],
        ["opposite", "on opposite colours"],
        ["same", "on one colour"],
      ]),
      form.flag("no_passed_pawns", "no passed pawns"),
      form.flag("no_blocked_pawns", "no blocked pawns"),
      form.flag("no_check", "no check"),
    ),
    group(
      "The idea",
      form.menu("goal", "White is to", [
        ["win", "win"],
        ["draw", "draw"],
      ]),
      form.menu("finale", "It ends in", [
        ["", "anything"],
        ...FINALES.map((kind) => /** @type {[string, string]} */ ([kind, kind.replace("-", " ")])),
      ]),
      form.menu("needs", "It needs", [
        ["", "nothing special"],
        ["under-promotion", "any minor promotion"],
        ["under-promotion=R", "a promotion to a rook"],
        ["under-promotion=B", "a promotion to a bishop"],
        ["under-promotion=N", "a promotion to a knight"],
      ]),
      form.text("line", "It has the moves", "K@corner ... R+sac"),
      ...THEMES.map((theme) => form.flag(theme, theme.replace("c-", "c "))),
      form.flag("echo", "echo"),
    ),
    group(
      "The finds",
      form.menu("rank", "Rank by", [
        ["", "the usual"],
        ["only-moves", "only moves"],
        ["dtz", "depth"],
        ["solution", "the whole solution"],
      ]),
      form.menu("tolerate", "Tolerate", [["", "the usual"], ...TOLERANCES]),
      form.text("pool", "Positions to examine", "1000"),
      form.text("min_dtz", "Least DTZ", "plies"),
      form.text("max_moves", "Most moves", "any"),
      form.flag("ends_clearly", "with a clear end"),
      form.flag("no_queen_ending", "no queen ending"),
      form.flag("keep_cooked", "keep cooked ones"),
      form.flag("novel", "hide anticipated ones"),
    ),
  ];
}

export class MineScreen {
  /** @type {MiningForm} */
  form = new Form("family");
  men = new FamilyMen(this.form);
  estimating = new Activity();
  mining = new Activity("mining");
  cost = html("div", { class: "cost", "aria-live": "polite" });
  command = html("code", { class: "command" });
  finds = html("div", { class: "finds" });
  element = html(
    "div",
    { class: "live" },
    html(
      "div",
      { class: "card player" },
      this.men.board.element,
      html(
        "div",
        {},
        this.men.list,
        ...miningOptions(this.form),
        this.cost,
        this.estimating.messages,
        html("p", {}, this.command),
        controlRow(
          button("Mine", () => void this.show(this.mining.run("family", this.request())), {
            class: "primary",
          }),
        ),
        this.mining.element,
      ),
    ),
    this.finds,
  );
  timer = 0;

  constructor() {
    this.form.onChange = () => this.enter();
    void this.show(this.mining.rejoin());
  }

  enter() {
    this.men.drawList();
    this.estimating.abandon();
    fill(this.cost, html("p", { class: "note" }, "Counting…"));
    fill(this.command);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.estimate(), PAUSE_BEFORE_ESTIMATE);
  }

  request() {
    const { men, pawns, finale, ...values } = this.form.values;
    const options = Object.entries(values).filter(
      ([name]) => !THEMES.some((theme) => theme === name),
    );
    const themes = THEMES.filter((theme) => values[theme]);
    const ends = finale ? [finale] : [];
    return { ...familyFields(men, pawns), ...Object.fromEntries(options), themes, ends };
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
      !cost.fits_in_memory &&
        caution("That is more memory than miner may use. Keep the pawns to fewer squares."),
    );
  }

  /** @param {number} run */
  openRun(run) {
    location.hash = "mine";
    void this.show(this.mining.run("report", { run }));
  }

  /** @param {Ending<"family">} work */
  async show(work) {
    const result = await work;
    if (!result) return;
    const { title } = document;
    fill(this.finds, ...familyPage(result.page));
    document.title = title;
    if (!this.element.hidden) this.finds.scrollIntoView();
  }
}
