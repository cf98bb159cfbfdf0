// The reports' player, with a hand: it sets up the desk's study, plays moves, or takes them back.
/** @import { Play } from "../reports/types.js" */
/** @import { Held } from "./hand.js" */
/** @import { LegalMove, Study } from "./types.js" */
import { changeTints, menOf, squareDot, whiteMoves } from "../board/board.js";
import { button, fill, fold, html, note } from "../frame/dom.js";
import { sansTo, stepAlong } from "../board/notation.js";
import { Player, barePlay } from "../board/player.js";
import { ask, attempt } from "./api.js";
import { desk } from "./desk.js";
import { origins } from "./finds_panel.js";
import { HAND_HINT, Hand, fenOf, rearranged } from "./hand.js";
import { withMinersLine, withMove, withMoves } from "./manuscript.js";
import { MoveList } from "./move_list.js";
import { MoveTools } from "./move_tools.js";
import { PlacementMap } from "./placement_map.js";
import { PromotionChoice } from "./promotion.js";
import { TakeBack } from "./take_back.js";
import { readTypedMoves, whyRefused } from "./typed_moves.js";

/** @typedef {"Set up" | "Play" | "Take back"} Mode */

export class LivePlayer {
  player = new Player(barePlay(desk.study.fen));
  moves = new MoveList((move) => this.play(move));
  tools = new MoveTools();
  map = new PlacementMap(() => this.player.drawBoard());
  hand = new Hand(this.player.frame, {
    fen: () => (this.mode === "Play" ? this.player.current : desk.study).fen,
    redraw: () => this.player.drawBoard(),
    isSettingUp: () => this.mode === "Set up",
    put: (man, to) => void attempt(this.faults, () => this.put(man, to)),
    hold: (man) => {
      this.map.show(this.studyWithGoal(), this.mode === "Set up" ? man : undefined);
      void this.moves.stored.then(() => this.hand.held && this.player.drawBoard());
    },
  });
  promotion = new PromotionChoice(this.player.frame);
  takeBack = new TakeBack();
  faults = html("div", { class: "refusal" });
  typed = html("input", {
    class: "wide",
    placeholder: "Type moves, such as 1.c7 Rd6+",
    "aria-label": "Moves",
  });
  /** @type {Mode} */
  mode = "Set up";
  isLegal = true;
  /** @type {string[]} The moves to the position that is wanted, which outlast each new tree. */
  path = [];
  /** The study whose tree is shown. Its steps mean nothing in any other. */
  shown = desk.study;

  /** @param {() => Study} studyWithGoal */
  constructor(studyWithGoal) {
    this.studyWithGoal = studyWithGoal;
    const { player, hand } = this;
    const hint = fold("How to set up", () => [note(HAND_HINT)]);
    /** @type {[Mode, HTMLElement][]} */
    const kits = [
      ["Set up", html("div", {}, hand.box, this.map.element, hint)],
      ["Play", this.typedMoves()],
      ["Take back", this.takeBack.element],
    ];
    this.modes = kits.map(([mode, kit]) => ({
      mode,
      kit,
      choice: button(mode, () => this.enter(mode)),
    }));
    const stage = html("div", { class: "board-stage" });
    player.frame.replaceWith(stage);
    stage.append(player.frame, this.promotion.element, this.faults);
    stage.before(html("div", { class: "modes" }, ...this.modes.map(({ choice }) => choice)));
    player.tools.before(html("div", { class: "kits" }, ...kits.map(([, kit]) => kit)));
    this.faults.addEventListener("click", () => fill(this.faults));
    player.underlay = () => [
      ...this.changes(),
      ...this.map.marks(),
      ...hand.marks(),
      ...this.dots(),
    ];
    player.onShow = () => {
      const path = sansTo(player.current);
      if (String(path) !== String(this.path)) {
        this.promotion.close();
        fill(this.faults);
      }
      this.path = path;
      if (player.current.up) this.enter("Play");
      this.tools.show(player.current);
      this.moves.show(this.isLegal ? player.current : undefined);
    };
    this.enter("Set up");
  }

  /** @param {Mode} mode */
  enter(mode) {
    if (mode !== this.mode) {
      this.hand.take(undefined);
      this.promotion.close();
      fill(this.faults);
    }
    this.mode = mode;
    for (const { mode: own, choice, kit } of this.modes) {
      choice.setAttribute("aria-pressed", String(own === mode));
      // It keeps its room, so that nothing moves when a step changes the mode.
      kit.style.visibility = own === mode ? "" : "hidden";
    }
    if (mode !== "Play" && this.player.current.up) this.player.show(this.player.root);
  }

  /** For another study. */
  clear() {
    [this.path, this.player.line, this.typed.value] = [[], [], ""];
    this.hand.take(undefined);
    this.promotion.close();
    fill(this.faults);
  }

  /**
   * @param {Study} study
   * @param {Play} play
   * @param {boolean} isLegal
   */
  load(study, play, isLegal) {
    [this.shown, this.isLegal] = [study, isLegal];
    this.player.show(stepAlong(this.player.load(play), this.path));
  }

  changes() {
    const origin = origins.get(this.shown);
    return origin && !this.player.current.up ? changeTints(origin, this.shown.fen) : [];
  }

  /** Where the man in the hand may go. */
  dots() {
    const [{ held }, { look }] = [this.hand, this.moves];
    if (this.mode !== "Play" || !held?.from || !look) return [];
    const own = look.moves.filter(({ squares }) => squares.slice(0, 2) === held.from);
    const targets = new Set(own.map(({ squares }) => squares.slice(2)));
    return [...targets].map((square) => squareDot(square, Boolean(this.hand.manOn(square))));
  }

  /**
   * @param {Held} man
   * @param {string | undefined} to
   */
  async put(man, to) {
    if (this.mode === "Play") return this.move(man, to);
    const [asked, study] = [desk.study, this.studyWithGoal()];
    if (this.mode === "Set up") {
      const men = rearranged(menOf(study.fen), man, to);
      return desk.edit({ ...study, fen: fenOf(men, whiteMoves(study.fen) ? "w" : "b") });
    }
    const lacksLine = study.nodes.length === 1 && this.shown === asked;
    const finale = lacksLine ? withMinersLine(study, this.player.root) : study;
    const longer = await this.takeBack.studyBefore(finale, man, to);
    if (asked === desk.study) desk.edit(longer);
  }

  /**
   * @param {Held} man
   * @param {string | undefined} to
   */
  async move(man, to) {
    if (!this.isLegal) throw new Error("The position is illegal. Mend it in Set up first.");
    const { fen } = this.player.current;
    const look = await this.moves.stored;
    if (!look || fen !== this.player.current.fen) return;
    const moves = look.moves.filter(({ squares }) => squares === `${man.from}${to}`);
    if (!moves[0]) throw new Error(await whyRefused(fen, man, to));
    if (moves.length === 1) this.play(moves[0]);
    else this.promotion.offer(moves, (move) => this.play(move));
  }

  /** @param {LegalMove} move */
  play(move) {
    const { current } = this.player;
    const known = current.children.find(({ san }) => san === move.san);
    if (known?.source !== undefined) return this.player.show(known);
    const { shown, path } = this;
    if (shown !== desk.study) return;
    attempt(this.faults, async () => {
      // A move that the board could not show must not be saved.
      await ask("GET about", {});
      if (shown !== desk.study) return;
      this.path = [...path, move.san];
      desk.edit(withMove(shown, current, move));
    });
  }

  typedMoves() {
    const form = html("form", { class: "row" }, this.typed, html("button", {}, "Add"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      attempt(this.faults, async () => {
        const { shown } = this;
        const { from, nodes, line } = await readTypedMoves(this.player, this.typed.value);
        if (shown !== desk.study)
          throw new Error("the study has changed meanwhile; add them again");
        [this.path, this.typed.value] = [line, ""];
        desk.edit(withMoves(shown, from, nodes));
      });
    });
    return html(
      "div",
      {},
      form,
      note("A number says where they begin. Without one, they follow the board."),
    );
  }
}
