// A diagram that can be played through, by mouse, touch or keyboard.
/** @import { Play } from "./types.js" */
/** @import { Step } from "./notation.js" */
/** @import { Child } from "./dom.js" */
import { diagram, squareTint, whiteMoves } from "./board.js";
import { button, downloadPgn, html } from "./dom.js";
import { moveButton, moveText, notation, stepsOf } from "./notation.js";

export const PLAYER_HINT =
  "Click a move, or a board and then the arrow keys: ← and → play, ↑ and ↓ choose among tries, " +
  "side lines and time-wasters. A dotted move has time-wasters or duals, listed under the board.";

/** @param {Step} step */
function lineEnd(step) {
  let end = step;
  while (end.children[0]) end = end.children[0];
  return end;
}

/**
 * @param {Step} step
 * @param {number} offset
 */
function sibling(step, offset) {
  const all = step.up?.children ?? [];
  return all.length > 1 ? all.at((all.indexOf(step) + offset) % all.length) : undefined;
}

/**
 * The moves that rival this one, by their kind.
 * @param {Step} step
 */
function asidesAt(step) {
  const rivals = step.up?.children.filter(({ aside }) => aside) ?? [];
  return [...new Set(rivals.map(({ aside }) => aside))].map((kind) => {
    const moves = rivals.filter(({ aside }) => aside === kind).map((rival) => moveButton(rival));
    return html("div", {}, `${kind}${moves.length > 1 ? "s" : ""}: `, ...moves);
  });
}

/**
 * @param {string} fen
 * @param {HTMLElement} status Says what happened.
 */
async function copyFen(fen, status) {
  try {
    await navigator.clipboard.writeText(fen);
    status.textContent = "FEN copied";
  } catch {
    status.replaceChildren(html("code", {}, fen));
    getSelection()?.selectAllChildren(status);
  }
}

export class Player {
  /**
   * @param {Play} play
   * @param {string} name Of the PGN file.
   */
  constructor(play, name) {
    this.steps = stepsOf(play);
    this.root = /** @type {Step} */ (this.steps[0]);
    this.current = this.root;
    this.frame = html("div", {
      class: "board-frame",
      tabindex: 0,
      role: "group",
      "aria-label": "Board: the arrow keys play through the moves",
    });
    this.status = html("div", { class: "status", "aria-live": "polite" });
    this.asides = html("div", { class: "asides" });
    this.lichess = html("a", { target: "_blank", rel: "noopener noreferrer" }, "Lichess");
    this.notation = notation(this.root);
    const tools = html(
      "div",
      { class: "tools" },
      button("Copy FEN", () => void copyFen(this.current.fen, this.status)),
      play.pgn && button("PGN", () => downloadPgn(name, play.pgn), { title: "Download as PGN" }),
      this.lichess,
      this.notation.querySelector(".variation") &&
        button("Side lines", () => this.notation.classList.toggle("main-only"), {
          title: "Hide or show tries and side lines",
        }),
    );
    this.column = html("div", { class: "board-column" }, this.frame, this.controls());
    this.column.append(tools, this.asides);
    this.show(this.root);
  }

  /** @returns {Record<string, () => Step | undefined>} */
  keys() {
    return {
      Home: () => this.root,
      ArrowLeft: () => this.current.up,
      ArrowRight: () => this.current.children[0],
      End: () => lineEnd(this.current),
      ArrowUp: () => sibling(this.current, -1),
      ArrowDown: () => sibling(this.current, 1),
    };
  }

  controls() {
    /** @type {(sign: string, label: string, key: string) => HTMLElement} */
    const control = (sign, label, key) =>
      button(sign, () => this.show(this.keys()[key]?.()), { "aria-label": label, tabindex: -1 });
    return html(
      "div",
      { class: "controls" },
      control("«", "Start", "Home"),
      control("‹", "Back", "ArrowLeft"),
      this.status,
      control("›", "Forward", "ArrowRight"),
      control("»", "End", "End"),
    );
  }

  /** @param {Step | undefined} step */
  show(step) {
    if (!step) return;
    this.current = step;
    const moved = step.squares?.match(/../g) ?? [];
    const tints = moved.map((square) => squareTint(square, "moved"));
    this.frame.replaceChildren(diagram(step.fen, tints));
    this.frame.dataset.fen = step.fen;
    const side = whiteMoves(step.fen) ? "White" : "Black";
    this.status.textContent = step.up ? moveText(step) : `${side} to move`;
    this.asides.replaceChildren(...asidesAt(step));
    this.lichess.href = `https://lichess.org/analysis/standard/${step.fen.replaceAll(" ", "_")}`;
    this.notation.querySelector("[aria-current]")?.removeAttribute("aria-current");
    for (const part of [this.notation, this.asides]) {
      part.querySelector(`[data-step="${step.index}"]`)?.setAttribute("aria-current", "true");
    }
    this.keepMoveInView();
  }

  /** Scrolls the notation alone, so that the board stays where it is. */
  keepMoveInView() {
    const move = this.notation.querySelector("[aria-current]");
    if (!(move instanceof HTMLElement)) return;
    const { scrollTop, clientHeight } = this.notation;
    if (
      move.offsetTop < scrollTop ||
      move.offsetTop + move.offsetHeight > scrollTop + clientHeight
    ) {
      this.notation.scrollTop = move.offsetTop - clientHeight / 2;
    }
  }

  /**
   * Goes to the first place where the men stand as in `fen`, with the same side to move.
   * @param {string} fen
   */
  seek(fen) {
    const start = `${fen.split(" ", 2).join(" ")} `;
    this.show(this.steps.find((step) => step.fen.startsWith(start)));
    return this;
  }

  /**
   * The board, and beside it `heading` and the moves. Call it once.
   * @param {Child[]} heading
   */
  layout(...heading) {
    const text = html("div", { class: "text-column" }, ...heading, this.notation);
    const element = html("div", { class: "player" }, this.column, text);
    element.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement) || !target.dataset.step) return;
      this.show(this.steps[Number(target.dataset.step)]);
      this.frame.focus({ preventScroll: true });
    });
    element.addEventListener("keydown", (event) => {
      const destination = this.keys()[event.key];
      if (!destination || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.show(destination());
    });
    return element;
  }
}

/**
 * A small card with a playable diagram.
 * @param {Player} player
 * @param {string} title
 * @param {Child[]} children
 */
export function playerCard(player, title, ...children) {
  return html(
    "article",
    { class: "card small" },
    player.layout(html("h3", {}, title), ...children),
  );
}

/**
 * A position for which the page has no moves.
 * @param {string} fen
 * @returns {Play}
 */
export function barePlay(fen) {
  return { nodes: [{ fen }], pgn: `[SetUp "1"]\n[FEN "${fen}"]\n\n*\n` };
}
