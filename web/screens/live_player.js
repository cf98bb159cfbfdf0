// The reports' player, with a hand: it sets up the desk's study, or plays moves into it.
/** @import { Play } from "../reports/types.js" */
/** @import { Held } from "./hand.js" */
/** @import { LegalMove } from "./types.js" */
import { menOf, whiteMoves } from "../board/board.js";
import { button, fill, fold, html, note } from "../frame/dom.js";
import { pathTo } from "../board/notation.js";
import { Player, barePlay } from "../board/player.js";
import { ask, attempt } from "./api.js";
import { desk } from "./desk.js";
import { controlRow, settings } from "./forms.js";
import { HAND_HINT, Hand, fenOf, rearranged } from "./hand.js";
import { withMove, withMoves } from "./manuscript.js";
import { MoveList } from "./move_list.js";
import { MoveTools } from "./move_tools.js";
import { PlacementMap } from "./placement_map.js";

export class LivePlayer {
  player = new Player(barePlay(desk.study.fen));
  moves = new MoveList((move) => this.play(move));
  tools = new MoveTools();
  map = new PlacementMap(() => this.player.drawBoard());
  hand = new Hand(this.player.frame, {
    fen: () => (this.isSettingUp ? desk.study : this.player.current).fen,
    redraw: () => this.player.drawBoard(),
    isSettingUp: () => this.isSettingUp,
    put: (man, to) => (this.isSettingUp ? this.place(man, to) : void this.move(man, to)),
    hold: (man) => this.map.show(this.studyWithGoal(), this.isSettingUp ? man : undefined),
  });
  modes = [button("Set up", () => this.setUp(true)), button("Play", () => this.setUp(false))];
  promotions = controlRow();
  faults = html("div");
  isSettingUp = true;
  isLegal = true;
  /** @type {string[]} The moves to the position that is wanted, which outlast each new tree. */
  path = [];
  /** The study whose tree is shown. Its steps mean nothing in any other. */
  shown = desk.study;

  /** @param {() => import("./types.js").Study} studyWithGoal */
  constructor(studyWithGoal) {
    this.studyWithGoal = studyWithGoal;
    const { player, hand } = this;
    const hint = fold("How to set up", () => [note(HAND_HINT)]);
    this.setUpTools = html("div", {}, hand.box, this.map.element, hint);
    this.playTools = html("div", {}, this.promotions, this.typedMoves(), this.faults);
    player.column.prepend(html("div", { class: "modes" }, ...this.modes));
    player.tools.before(this.setUpTools, this.playTools);
    player.underlay = () => [...this.map.marks(), ...hand.marks()];
    player.onShow = () => {
      this.path = pathTo(player.current).map(({ san = "" }) => san);
      if (player.current.up) this.setUp(false);
      fill(this.promotions);
      this.tools.show(player.current);
      this.moves.show(this.isLegal ? player.current : undefined);
    };
    this.setUp(true);
  }

  /** @param {boolean} isSettingUp */
  setUp(isSettingUp) {
    if (isSettingUp !== this.isSettingUp) this.hand.take(undefined);
    this.isSettingUp = isSettingUp;
    this.modes.forEach((mode, i) =>
      mode.setAttribute("aria-pressed", String(isSettingUp === (i === 0))),
    );
    [this.setUpTools.hidden, this.playTools.hidden] = [!isSettingUp, isSettingUp];
    if (isSettingUp && this.player.current.up) this.player.show(this.player.root);
  }

  /**
   * @param {import("./types.js").Study} study
   * @param {Play} play
   * @param {boolean} isLegal
   */
  load(study, play, isLegal) {
    [this.shown, this.isLegal] = [study, isLegal];
    const { path } = this;
    let step = this.player.load(play);
    for (const san of path) {
      const next = step.children.find((child) => child.san === san);
      if (!next) break;
      step = next;
    }
    this.player.show(step);
  }

  /**
   * @param {Held} man
   * @param {string | undefined} to
   */
  place(man, to) {
    const { study } = desk;
    const men = rearranged(menOf(study.fen), man, to);
    desk.edit({ ...study, fen: fenOf(men, whiteMoves(study.fen) ? "w" : "b") });
  }

  /**
   * @param {Held} man
   * @param {string | undefined} to
   */
  async move({ from }, to) {
    const { fen } = this.player.current;
    const look = await this.moves.stored;
    if (!look || fen !== this.player.current.fen) return;
    const moves = look.moves.filter(({ squares }) => squares === `${from}${to}`);
    if (moves.length === 1 && moves[0]) return this.play(moves[0]);
    moves.sort(
      (a, b) =>
        "QRBN".indexOf(/=(.)/.exec(a.san)?.[1] ?? "") -
        "QRBN".indexOf(/=(.)/.exec(b.san)?.[1] ?? ""),
    );
    fill(this.promotions, ...moves.map((move) => button(move.san, () => this.play(move))));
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
    const input = html("input", {
      class: "wide",
      placeholder: "Type moves, such as 1.c7 Rd6+",
      "aria-label": "Moves",
    });
    const form = html("form", { class: "row" }, input, html("button", {}, "Add"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      attempt(this.faults, async () => {
        const [{ current }, { shown }] = [this.player, this];
        const typed = { fen: current.fen, text: input.value, language: settings.values.language };
        const { study } = await ask("POST moves", typed);
        const { nodes } = await ask("POST play", { study });
        if (shown !== desk.study)
          throw new Error("the study has changed meanwhile; add them again");
        const line = pathTo(current).map(({ san = "" }) => san);
        for (let at = 0; (at = nodes.findIndex(({ parent }) => parent === at)) > 0;)
          line.push(nodes[at]?.san ?? "");
        [this.path, input.value] = [line, ""];
        desk.edit(withMoves(shown, current, study.nodes));
      });
    });
    return form;
  }
}
