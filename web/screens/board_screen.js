// The Board: whatever is on the desk is played out, judged and shown.
/** @import { Played, Study } from "./types.js" */
import { button, caution, downloadPgn, fill, html, note } from "../frame/dom.js";
import { counted } from "../frame/words.js";
import { Unheard, ask, attempt, complaint, connection } from "./api.js";
import { desk } from "./desk.js";
import { showEntrySheet } from "./entry_sheet.js";
import { FindsPanel } from "./finds_panel.js";
import { controlRow, settings } from "./forms.js";
import { jobList } from "./job_list.js";
import { LivePlayer } from "./live_player.js";
import { substanceOf } from "./manuscript.js";
import { mergedPlay } from "./merged_play.js";
import { downloadPng, downloadSvg } from "./pictures.js";
import { StudyBar } from "./study_bar.js";
import { VerdictPanel } from "./verdict_panel.js";

export class BoardScreen {
  element = html("div", { class: "live" });
  bar = new StudyBar(this.element);
  live = new LivePlayer(() => this.studyWithGoal());
  verdict = new VerdictPanel(this.live.player);
  finds = new FindsPanel(() => ({
    study: this.studyWithGoal(),
    opinions: Boolean(this.verdict.cost),
  }));
  unplayed = html("div");
  exportRemarks = html("div");
  /** @type {Played | undefined} The tree of `live.shown`. */
  own;
  folder = desk.now.folder;

  constructor() {
    const { bar, verdict, live } = this;
    const player = live.player.layout(bar.task);
    player.classList.add("studio");
    player.prepend(verdict.element);
    // What changes with each step has a box of one size, so that nothing around it moves.
    player.lastElementChild?.append(
      this.unplayed,
      html("div", { class: "at-move" }, live.tools.element, live.moves.element),
      verdict.details,
      this.finds.controls,
      bar.heading,
      this.exports(),
    );
    this.element.append(bar.element, html("div", { class: "card" }, player), this.finds.finds);
    bar.onNew = () => live.enter("Set up");
    connection.addEventListener("return", () => {
      if (!verdict.judgement) verdict.question = "";
      void this.update();
    });
    jobList.openers.verdict = ({ job, subject }) => {
      if (!subject?.study) return;
      desk.bringUp(subject.study);
      if (substanceOf(subject.study) === substanceOf(desk.study)) verdict.join(desk.study, job);
    };
    verdict.onJudged = () => {
      this.draw(live.shown);
      const isSolved = !verdict.cost || verdict.judgement?.sheet.study.result;
      if (live.moves.look && !live.moves.look.result && isSolved) live.moves.refresh();
    };
    desk.onChange = settings.onChange = () => void this.update();
  }

  enter() {
    if (!this.own) void this.update();
  }

  /**
   * A task that is left to be guessed would be guessed anew for each square and each find.
   * @returns {Study}
   */
  studyWithGoal() {
    const judged = this.verdict.judgement?.sheet.study;
    const guess = judged?.side === "white" ? (judged.opinion?.goal ?? judged.goal) : "";
    return desk.study.goal || !guess ? desk.study : { ...desk.study, goal: guess };
  }

  async update() {
    const { study, folder } = desk.now;
    this.bar.update();
    this.verdict.keepFor(study);
    this.finds.update();
    if (folder !== this.folder) {
      this.live.clear();
      fill(this.bar.faults);
    }
    fill(this.exportRemarks);
    this.folder = folder;
    // The buttons know the nodes of the tree that is shown.
    this.live.tools.buttons.inert = true;
    try {
      const own = await ask("POST play", { study });
      if (study !== desk.study) return;
      this.own = own;
      this.live.tools.buttons.inert = false;
      this.draw(study);
      if (own.fault) this.verdict.refuse(own.fault);
      else await this.verdict.judge(study);
    } catch (error) {
      if (study !== desk.study) return;
      fill(this.verdict.summary, complaint(error));
      this.drawUnplayed(study, error instanceof Unheard);
    }
  }

  /**
   * Only the server plays moves, but the board must always show the position that is saved.
   * @param {Study} study
   * @param {boolean} isUnheard
   */
  drawUnplayed(study, isUnheard) {
    const { live } = this;
    const treeOf = (/** @type {Study} */ { fen, nodes }) =>
      JSON.stringify([fen, nodes.map(({ parent, move }) => [parent, move])]);
    if (treeOf(study) === treeOf(live.shown)) return;
    this.own = undefined;
    live.load(study, { nodes: [{ fen: study.fen, source: 0 }], pgn: "" }, false);
    const words = `Your moves are kept, and will be shown ${isUnheard ? "when miner answers" : "once this fault is mended"}.`;
    fill(this.unplayed, study.nodes.length > 1 && note(words));
  }

  /** @param {Study} study */
  draw(study) {
    const { own } = this;
    if (!own || study !== desk.study) return;
    this.live.load(study, mergedPlay(own, this.verdict.judgement?.sheet.drawings.play), !own.fault);
    const missing = study.nodes.length - own.nodes.length;
    const words = `${counted(missing, "move")} of yours cannot be played from this position, and will return with the men.`;
    fill(this.unplayed, missing > 0 && note(words));
  }

  /**
   * The study with its solution: the composer's, or with no moves of his, miner's.
   * @param {Element} remarks Told of what is missing.
   */
  async solution(remarks) {
    const { study } = desk;
    const own = await ask("POST play", { study });
    if (own.fault) throw new Error(`the position is illegal: ${own.fault}`);
    if (own.nodes.length === 1) fill(remarks, note("Waiting for miner's solution…"));
    const found = own.nodes.length === 1 && (await this.verdict.sheetOf(study))?.drawings.play;
    const play = found || own;
    const hidden = study.nodes.length - own.nodes.length;
    fill(
      remarks,
      play.nodes.length === 1 && caution("Exported without a solution: miner has found none."),
      hidden > 0 &&
        caution(`Exported without the ${counted(hidden, "move")} that cannot be played.`),
    );
    return play;
  }

  exports() {
    const faults = this.exportRemarks;
    /** @type {(words: string, act: () => unknown) => HTMLElement} */
    const choice = (words, act) => button(words, () => attempt(faults, async () => act()));
    const row = controlRow(
      html("span", { class: "note" }, "Export"),
      choice("PGN", async () => downloadPgn("study", (await this.solution(faults)).pgn)),
      choice("SVG", () => downloadSvg(desk.study.fen)),
      choice("PNG", () => downloadPng(desk.study.fen)),
      choice("Entry sheet", async () => {
        const play = await this.solution(faults);
        showEntrySheet(desk.study, play, this.verdict.judgement?.sheet);
      }),
    );
    return html("div", { class: "exports" }, row, faults);
  }
}
