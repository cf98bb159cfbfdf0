// A board with a box of men and no rules, for a family or a pattern. The browser remembers it.
import { diagram, menOf } from "../board/board.js";
import { button, html } from "../frame/dom.js";
import { desk } from "./desk.js";
import { controlRow } from "./forms.js";
import { HAND_HINT, Hand, fenOf, rearranged } from "./hand.js";

/** @typedef {{letter: string, square: string, freedom?: string, marks?: string[]}} Man */

/** @typedef {{values: {men: Man[]}, set(name: "men", men: Man[]): void, reset(values: {men: Man[]}): void}} MenForm */

export class MenBoard {
  frame = html("div", {
    class: "board-frame",
    tabindex: 0,
    role: "group",
    "aria-label": HAND_HINT,
  });
  /** @type {() => Element[]} */
  underlay = () => [];
  /** @type {(square: string) => boolean} True if the touch is not for the hand. */
  onTouch = () => false;
  onReset = () => {};
  hand = new Hand(this.frame, {
    fen: () => fenOf(this.men),
    redraw: () => this.draw(),
    isSettingUp: () => true,
    put: (man, to) => this.setMen(rearranged(this.men, man, to)),
    touch: (square) => this.onTouch(square),
  });

  /**
   * @param {MenForm} form
   * @param {string} fen The men at first, and after "Start again".
   */
  constructor(form, fen) {
    this.form = form;
    form.values.men ??= menOf(fen);
    const choices = controlRow(
      button("Take the men of my study", () => this.setMen(menOf(desk.study.fen))),
      button("Start again", () => this.reset({ men: menOf(fen) })),
    );
    this.element = html("div", { class: "board-column" }, this.frame, this.hand.box, choices);
    this.draw();
  }

  /** @returns {Man[]} */
  get men() {
    return this.form.values.men;
  }

  /** @param {Man[]} men */
  setMen(men) {
    this.form.set("men", men);
    this.draw();
  }

  /** @param {{men: Man[]}} values Of the whole form, whose other controls get their usual ones. */
  reset(values) {
    this.onReset();
    this.hand.take(undefined);
    this.form.reset(values);
    this.draw();
  }

  draw() {
    const fen = fenOf(this.men);
    this.frame.replaceChildren(diagram(fen, [...this.underlay(), ...this.hand.marks()]));
    this.frame.dataset.fen = fen;
  }
}
