// The choice of a promotion, on the file where the pawn arrives.
/** @import { LegalMove } from "./types.js" */
import { cornerOf, isFlippedIn } from "../board/board.js";
import { button, fill, html } from "../frame/dom.js";
import { manIcon } from "./hand.js";

export class PromotionChoice {
  element = html("div", { class: "promotion", role: "group", "aria-label": "Promotion" });

  /** @param {Element} frame It holds the diagram, which this covers. */
  constructor(frame) {
    this.frame = frame;
    this.element.addEventListener("click", () => this.close());
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
    this.close();
  }

  close() {
    this.element.hidden = true;
  }

  /**
   * @param {LegalMove[]} moves Of one pawn to one square.
   * @param {(move: LegalMove) => void} play
   */
  offer(moves, play) {
    const { x, y } = cornerOf(moves[0]?.squares.slice(2) ?? "");
    const isFlipped = isFlippedIn(this.frame);
    const [isWhite, column] = [y === 0, isFlipped ? 8 - x / 100 : x / 100 + 1];
    const choices = [..."QNRB"].map((letter, i) => {
      const move = moves.find(({ san }) => san.includes(`=${letter}`));
      if (!move) return undefined;
      const style = `grid-area:${isWhite === isFlipped ? 8 - i : i + 1}/${column}`;
      const choice = button("", () => play(move), { "aria-label": move.san, style });
      choice.append(manIcon(isWhite ? letter : letter.toLowerCase()));
      return choice;
    });
    fill(this.element, ...choices);
    this.element.hidden = false;
    choices[0]?.focus({ preventScroll: true });
  }
}
