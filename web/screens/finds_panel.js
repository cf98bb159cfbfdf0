// Sound studies that are made from the one on the board: composed ones, cures, twins, introductions.
/** @import { Ending, Hearer } from "./activity.js" */
/** @import { Step } from "../board/notation.js" */
/** @import { Compose } from "./fields.js" */
/** @import { Finds } from "./routes.js" */
/** @import { JobSummary, Study } from "./types.js" */
import { changeTints, menText } from "../board/board.js";
import { Player, playerCard } from "../board/player.js";
import { button, fill, fillAnew, html, note } from "../frame/dom.js";
import { badge, explained } from "../frame/terms.js";
import { Activity } from "./activity.js";
import { attempt } from "./api.js";
import { desk, readStudy } from "./desk.js";
import { Form, controlRow, settings } from "./forms.js";
import { jobList } from "./job_list.js";
import { studyFrom } from "./manuscript.js";
import { takeBacksOf } from "./take_back.js";

/** @typedef {"compose" | "neighbours" | "introductions"} Search */

/** @type {Record<string, string>} */
const HEADINGS = {
  compose: "Composed studies",
  neighbours: "One change away",
  introductions: "Introductions",
};

/** @type {WeakMap<Study, string>} For a cure or a twin, the diagram that it was made from. */
export const origins = new WeakMap();

/** @typedef {Form<Compose & {add: string, forcing: boolean}>} Wishes */

/** @param {Wishes} form */
function wishesFold(form) {
  return html(
    "details",
    {},
    html("summary", {}, "Wishes"),
    controlRow(
      form.text("add", "Adding", "such as wN"),
      form.flag("any_diagram", "allow any diagram, as with a check or a key that takes"),
    ),
    controlRow(
      html("span", { class: "note" }, "Compose"),
      form.menu(
        "minutes",
        "Search for",
        ["3", "1", "10", "60"].map((time) => [time, `${time} min`]),
      ),
      form.text("men", "Men", "8-12"),
      form.text("moves", "New moves", "1-6"),
      form.menu("sacrifice", "Sacrifice", [
        ["", "if it comes"],
        ["white", "by White"],
        ["both", "by both sides"],
      ]),
      form.flag("quiet_key", "a quiet key"),
      form.flag("logical_try", "a logical try"),
    ),
    controlRow(
      html("span", { class: "note" }, "Introductions"),
      form.flag("forcing", "Forcing play"),
    ),
  );
}

export class FindsPanel {
  activity = new Activity();
  faults = html("div");
  heading = html("div");
  cards = html("div");
  finds = html(
    "div",
    { class: "finds" },
    this.heading,
    this.activity.element,
    this.faults,
    this.cards,
  );
  /** @type {Wishes} */
  wishes = new Form("introduction");
  controls = html(
    "div",
    { class: "composing" },
    controlRow(
      button("Compose", () => this.compose(this.subject().study), {
        class: "primary",
        title: "Work backwards from this study, adding moves and men",
      }),
      button("Cures and twins", () => this.seekNear("neighbours", {})),
      button("Introductions", () => {
        const { forcing, any_diagram } = this.wishes.values;
        this.seekNear("introductions", { add: this.addedMen(), forcing, any_diagram });
      }),
    ),
    wishesFold(this.wishes),
  );
  /** @type {object | undefined} That of the study whose finds these are. */
  folder;
  /** @type {Map<string, HTMLElement>} So that news does not reset a card that is being played. */
  built = new Map();

  /** @param {() => {study: Study, opinions: boolean}} subject */
  constructor(subject) {
    this.subject = subject;
    for (const kind of Object.keys(HEADINGS)) jobList.openers[kind] = (job) => this.join(job);
  }

  /** They come back with their study, as after Undo. */
  update() {
    this.finds.hidden = this.folder !== desk.now.folder;
  }

  addedMen() {
    return this.wishes.values.add.match(/[^\s,]+/g) ?? [];
  }

  /** @param {Study} study Moves that were taken back by hand are made first, and cured if need be. */
  compose(study) {
    const { finale, moves: dictated } = takeBacksOf(study);
    const { minutes, men, moves, sacrifice, quiet_key, logical_try, any_diagram } =
      this.wishes.values;
    const request = {
      ...{ minutes, men, moves, sacrifice, quiet_key, logical_try, any_diagram },
      study: { ...finale, tags: study.tags },
      use: this.addedMen(),
      take_back: dictated,
      tolerate: settings.values.tolerate,
    };
    void this.show("compose", study, (hear) => this.activity.run("compose", request, hear));
  }

  /**
   * @param {"neighbours" | "introductions"} kind
   * @param {import("./fields.js").Introductions} wishes
   */
  seekNear(kind, wishes) {
    const request = { ...this.subject(), tolerate: settings.values.tolerate, ...wishes };
    // Most introductions add men, and soon leave the tables.
    request.opinions ||= kind === "introductions";
    void this.show(kind, request.study, () => this.activity.run(kind, request));
  }

  /** @param {JobSummary} job */
  join({ job, kind, subject }) {
    const study = subject?.study;
    if (!study) return;
    desk.bringUp(study);
    void this.show(kind, study, (hear) => this.activity.join(job, hear));
  }

  /**
   * @param {string} kind
   * @param {Study} study
   * @param {(hear: Hearer<"compose">) => Ending<Search>} follow
   */
  async show(kind, study, follow) {
    this.folder = desk.now.folder;
    this.built.clear();
    this.update();
    fill(this.faults);
    fill(this.heading, html("h2", {}, HEADINGS[kind]), note(`From ${menText(study.fen)}.`));
    /** @type {(found: Finds | undefined, isLast: boolean) => void} */
    const draw = (found, isLast) =>
      fillAnew(this.cards, [found, isLast], () =>
        found ? this.list(kind, study, found, isLast) : [],
      );
    draw(undefined, false);
    const reveal = () => this.finds.scrollIntoView({ block: "nearest", behavior: "smooth" });
    // After the change of screen, if there is one.
    setTimeout(reveal, 50);
    const found = await follow((news) => draw(news.at(-1), false));
    if (!found) return;
    draw(found, true);
    if (kind !== "compose") reveal();
  }

  /**
   * @param {string} kind
   * @param {Study} study
   * @param {Finds} found
   * @param {boolean} isLast
   */
  list(kind, study, { finds, left_out: leftOut, why_none: whyNone }, isLast) {
    const cards = finds.map((find) => {
      const key = JSON.stringify([find.title, find.knowledge, find.play.pgn]);
      const card = this.built.get(key) ?? this.card(kind, study, find);
      this.built.set(key, card);
      return card;
    });
    return [
      !isLast && note("The best so far. They have not had the last tests."),
      isLast && finds.length === 0 && html("p", {}, whyNone ?? "None is sound."),
      leftOut.length > 0 &&
        note(`Not tried, since the tables would cost too much: ${leftOut.join(", ")}.`),
      html("div", { class: "tiles" }, ...cards),
    ];
  }

  /**
   * @param {string} kind
   * @param {Study} origin
   * @param {Finds["finds"][number]} find
   */
  card(kind, origin, { title, is_opinion: isOpinion, play, point, knowledge }) {
    const player = new Player(play);
    if (kind === "neighbours") {
      player.underlay = () => (player.current.up ? [] : changeTints(origin.fen, player.root.fen));
      player.drawBoard();
    }
    /** @type {(words: string, act: (study: Study) => void, hint?: string) => HTMLElement} */
    const choice = (words, act, hint = "") => {
      const open = async () => {
        const { study } = await readStudy(new Blob([play.pgn]));
        // A find is still its composer's.
        act({ ...study, tags: origin.tags });
      };
      return button(words, () => attempt(this.faults, open), { title: hint });
    };
    return playerCard(
      player,
      title,
      point && html("p", { class: "point" }, ...explained(point)),
      knowledge && note(...explained(knowledge)),
      controlRow(
        choice("Open on the board", (study) => {
          if (kind === "neighbours") origins.set(study, origin.fen);
          desk.open(study);
          scrollTo(0, 0);
        }),
        kind === "compose" &&
          choice(
            "Keep from here",
            (study) => this.keep(study, player.current),
            "Keep the play from the position on this board, and compose what comes before it",
          ),
        isOpinion && badge("opinion", "opinion"),
      ),
    );
  }

  /**
   * @param {Study} study
   * @param {Step} step
   */
  keep(study, step) {
    const kept = studyFrom(study, step);
    desk.open(kept);
    this.compose(kept);
  }
}
