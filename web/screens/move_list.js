// Every legal move of a position, with its exact value, or else with an engine's opinion.
/** @import { Step } from "../board/notation.js" */
/** @import { LegalMove, Look } from "./types.js" */
import { whiteMoves } from "../board/board.js";
import { button, fill, html, note } from "../frame/dom.js";
import { badge, explained } from "../frame/terms.js";
import { Activity } from "./activity.js";
import { ask, complaint } from "./api.js";
import { settings } from "./forms.js";

/** Playing quickly through a line starts no work for each position on the way. */
const PAUSE_BEFORE_EXAMINING = 250;

/** @param {Look} look */
function resultLine({ fen, result, depth, zugzwang, moves, opinion }) {
  const sides = whiteMoves(fen) ? ["White", "Black"] : ["Black", "White"];
  const winner = sides[result === "win" ? 0 : 1];
  const exact = result === "draw" ? "Draw" : `${winner} wins`;
  const over = result === "draw" ? "The game is drawn" : `${winner} has mated`;
  const mark = zugzwang && badge("reciprocal zugzwang", "open");
  if (!result)
    return html(
      "p",
      { class: opinion ? "opinion" : "note" },
      opinion?.text ?? "No exact result yet.",
      " ",
      mark,
    );
  return html(
    "p",
    { class: "result" },
    html("b", {}, moves.length > 0 ? exact : over),
    `, ${sides[0]} to move`,
    ...explained(moves.length > 0 && depth ? `. DTZ ${depth}` : ""),
    " ",
    mark,
  );
}

/**
 * @param {Look} look
 * @param {LegalMove} move
 */
function moveFigure({ opinion }, { san, dtz }) {
  const { mate, centipawns } = opinion?.moves?.find((move) => move.san === san) ?? {};
  if (mate !== undefined) return `#${mate}`;
  if (centipawns !== undefined) return (centipawns > 0 ? "+" : "") + (centipawns / 100).toFixed(1);
  return dtz === undefined ? "" : String(dtz);
}

export class MoveList {
  activity = new Activity();
  content = html("div");
  element = html("div", { class: "moves" }, this.content, this.activity.element);
  /** @type {Promise<Look | undefined>} Of the position last asked for, as far as it is stored. */
  stored = Promise.resolve(undefined);
  /** @type {Look | undefined} */
  look;
  /** @type {Step | undefined} */
  step;
  timer = 0;

  /** @param {(move: LegalMove) => void} play */
  constructor(play) {
    this.play = play;
  }

  /** @param {Step | undefined} step None for an illegal position. */
  show(step) {
    const isSame = step?.fen === this.step?.fen;
    this.step = step;
    if (isSame) this.draw();
    else this.refresh();
  }

  /** Asks again, as after tables were solved. */
  refresh() {
    clearTimeout(this.timer);
    this.activity.abandon();
    const fen = this.step?.fen;
    this.look = undefined;
    this.draw();
    /** @type {Promise<Look | undefined>} */
    const stored = fen ? ask("GET position", { fen }) : Promise.resolve(undefined);
    this.stored = stored.catch((error) => void fill(this.content, complaint(error)));
    const asked = this.stored;
    void asked.then((look) => {
      if (!look || asked !== this.stored) return;
      this.take(look);
      if (look.result && look.moves.every((move) => move.result)) return;
      const request = { fen: look.fen, online: settings.values.online };
      const examine = async () => this.take(await this.activity.run("position", request));
      this.timer = window.setTimeout(examine, PAUSE_BEFORE_EXAMINING);
    });
  }

  /** @param {Look | undefined} look */
  take(look) {
    this.look = look ?? this.look;
    this.draw();
  }

  draw() {
    const { look, step } = this;
    // Until the answer comes, the last one holds the place but cannot be read or pressed.
    this.content.style.visibility = look ? "" : "hidden";
    if (!step) fill(this.content);
    if (!look || !step) return;
    const hadFocus = this.element.contains(document.activeElement);
    const headings = { win: "Wins", draw: "Draws", loss: "Loses", "": "Moves" };
    const groups = Object.entries(headings).map(([result, heading]) => {
      const moves = look.moves.filter((move) => (move.result ?? "") === result);
      const rank = (/** @type {LegalMove} */ { san }) =>
        [...(look.opinion?.moves ?? []), { san }].findIndex((move) => move.san === san);
      moves.sort((a, b) => rank(a) - rank(b));
      const chips = html("dd", {}, ...moves.map((move) => this.chip(look, move)));
      return moves.length > 0 && html("div", { class: result }, html("dt", {}, heading), chips);
    });
    const standings = [...new Set(step.children.map(({ standing }) => standing))].map((words) => {
      const sans = step.children.filter(({ standing }) => standing === words).map(({ san }) => san);
      return words && note(html("b", {}, sans.join(", ")), ": ", ...explained(words));
    });
    fill(
      this.content,
      resultLine(look),
      html("dl", {}, ...groups),
      ...standings,
      look.online && note(`Results are from the online tablebase at ${look.online}.`),
      look.opinion && note("The figures are the engine's opinion, for the side to move."),
    );
    if (hadFocus) this.content.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * @param {Look} look
   * @param {LegalMove} move
   */
  chip(look, move) {
    const element = button(move.san, () => this.play(move), { "data-san": move.san });
    const [style, title] = look.opinion ? ["opinion", "Opinion"] : ["", "DTZ in plies"];
    element.append(" ", html("small", { class: style, title }, moveFigure(look, move)));
    return element;
  }
}
