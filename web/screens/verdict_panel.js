// The verdict on the study: exact where the tables reach, and else an opinion, with the cost of more.
/** @import { Quote } from "./routes.js" */
/** @import { Judgement, Study } from "./types.js" */
import { anticipationFolds } from "../reports/anticipation.js";
import { button, fill, html, note } from "../frame/dom.js";
import { explained } from "../frame/terms.js";
import {
  claimsFold,
  findingList,
  quotesOf,
  verdictParagraphs,
  verdictTone,
} from "../reports/sheet.js";
import { Activity } from "./activity.js";
import { desk } from "./desk.js";
import { settings } from "./forms.js";
import { substanceOf } from "./manuscript.js";

/** @param {Study} study */
function questionOf(study) {
  return substanceOf(study) + settings.values.tolerate + Boolean(settings.values.online);
}

export class VerdictPanel {
  activity = new Activity();
  summary = html("div", { "aria-live": "polite" });
  element = html("div", { class: "verdict-panel" }, this.summary, this.activity.element);
  details = html("div", { class: "findings" });
  /** @type {Judgement | undefined} */
  judgement;
  /** @type {Study | undefined} Whose names and comments the judgement has. */
  judged;
  /** @type {Quote | undefined} Only past the tables. */
  cost;
  question = "";
  /** @type {{study: Study, exact: boolean, ending: Promise<void>} | undefined} The last request. */
  asked;
  onJudged = () => {};

  /** @param {import("../board/player.js").Player} player It shows a move that is clicked. */
  constructor(player) {
    this.player = player;
  }

  /**
   * Forgets a verdict that is not this study's.
   * @param {Study} study
   */
  keepFor(study) {
    if (this.question === questionOf(study)) return;
    this.activity.abandon();
    this.question = "";
    this.judgement = this.cost = this.asked = undefined;
    this.draw(study);
  }

  /** @param {string} fault */
  refuse(fault) {
    this.element.className = "verdict-panel bad";
    fill(this.summary, html("p", { class: "verdict bad" }, `Illegal position: ${fault}.`));
  }

  /** @param {Study} study */
  async judge(study, exact = false) {
    if (this.question && !exact) return;
    this.asked = { study, exact, ending: this.follow(study, exact) };
    await this.asked.ending;
  }

  /**
   * @param {Study} study
   * @param {string} job It solves that study exactly. The verdict is then asked for as usual.
   */
  async join(study, job) {
    this.question = questionOf(study);
    const ending = this.activity.join(job);
    const { turn } = this.activity;
    const isSolved = await ending;
    if (turn !== this.activity.turn) return;
    this.question = "";
    await this.judge(study, Boolean(isSolved));
  }

  /**
   * Waits for the verdict. A name or a comment starts no new one, so this may have to ask again.
   * @param {Study} study
   */
  async sheetOf(study) {
    await this.asked?.ending;
    if (study === desk.study && this.asked?.study !== study) {
      this.question = "";
      await this.judge(study, this.asked?.exact && !this.cost);
    }
    await this.asked?.ending;
    if (study !== desk.study) throw new Error("the study has changed meanwhile; export it again");
    return this.asked?.study === this.judged ? this.judgement?.sheet : undefined;
  }

  /**
   * @param {Study} study
   * @param {boolean} exact
   */
  async follow(study, exact) {
    const { tolerate, online } = settings.values;
    this.question = questionOf(study);
    /** @param {Judgement | undefined} judgement */
    const take = (judgement) => {
      if (!judgement) return;
      [this.judgement, this.judged] = [judgement, study];
      this.draw(study);
      this.onJudged();
    };
    let cost = /** @type {VerdictPanel["cost"]} */ (undefined);
    const { question } = this;
    const judgement = await this.activity.run(
      "verdict",
      { study, tolerate, exact, online },
      (news) => {
        for (const item of news) {
          this.cost = cost = item.cost ?? cost;
          take(item.exact_part);
        }
      },
    );
    if (judgement) this.cost = cost;
    take(judgement);
    const wasCutShort = !judgement && question === this.question && !this.activity.job;
    if (wasCutShort) this.activity.messages.append(button("Check again", () => this.again(study)));
  }

  /** @param {Study} study */
  again(study) {
    this.question = "";
    void this.judge(study);
  }

  /** @param {Study} study */
  draw(study) {
    const { judgement, cost } = this;
    const tone = judgement ? verdictTone(judgement.sheet.study.verdict) : "";
    this.element.className = `verdict-panel ${tone}`;
    if (!judgement) {
      fill(this.summary, html("p", { class: "verdict note" }, "Checking…"));
      fill(this.details);
      return;
    }
    const { study: checked, drawings } = judgement.sheet;
    const quotes = quotesOf(judgement.sheet, this.player);
    const isOpen = checked.verdict === "undecided" || (checked.opinion && cost?.is_possible);
    fill(
      this.summary,
      ...verdictParagraphs(checked, quotes),
      checked.goal_is_guessed && note(drawings.task),
      cost &&
        isOpen &&
        note(
          cost.text,
          " ",
          (cost.is_possible || !this.asked?.exact) &&
            button(
              cost.is_possible ? "Solve it exactly" : "Try to prove it",
              () => void this.judge(study, true),
            ),
        ),
    );
    fill(
      this.details,
      findingList(checked, quotes),
      claimsFold(checked, quotes),
      ...anticipationFolds(drawings.play, checked.anticipations, judgement.plays),
      checked.anticipations.length === 0 &&
        note(...explained("Nothing in your corpus anticipates it.")),
    );
  }
}
