// A diagram that can be played through, by mouse, touch or keyboard.
/** @import { Play } from "../reports/types.js" */
/** @import { Step } from "./notation.js" */
/** @import { Child } from "../frame/dom.js" */
import { diagram, squareTint, whiteMoves } from "./board.js";
import { button, downloadPgn, fill, html, isTypingIn } from "../frame/dom.js";
import { explained } from "../frame/terms.js";
import {
  beginsWith,
  moveButton,
  moveText,
  sansTo,
  stepAlong,
  stepsOf,
  writeNotation,
} from "./notation.js";

export const PLAYER_HINT =
  "Click a move, or a board and then the arrow keys: ← and → play, ↑ and ↓ choose among tries, " +
  "side lines and time-wasters. A dotted move has time-wasters or duals, listed below the moves.";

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
   * Set by a page that has a live board.
   * @type {((pgn: string) => void) | undefined}
   */
  static openOnBoard;

  /** @type {() => Element[]} Drawn on the squares. */
  underlay = () => [];
  onShow = () => {};

  frame = html("div", {
    class: "board-frame",
    tabindex: 0,
    role: "group",
    "aria-label": "Board: the arrow keys play through the moves",
  });
  status = html("div", { class: "status", "aria-live": "polite" });
  asides = html("div", { class: "asides" });
  tools = html("div", { class: "tools" });
  lichess = html("a", { target: "_blank", rel: "noopener noreferrer" }, "Lichess");
  notation = html("div", { class: "notation" });
  column = html("div", { class: "board-column" }, this.frame, this.controls(), this.tools);
  /** @type {Step[]} */
  steps = [];
  /** @type {string[]} The moves that Forward follows, for as long as the board is on them. */
  line = [];
  isFlipped = false;

  /**
   * @param {Play} play
   * @param {string} [name] Of the PGN file. Without it, the page has its own ways to take the game.
   */
  constructor(play, name) {
    this.name = name;
    this.current = this.load(play);
    this.show(this.steps[play.opens_at ?? 0]);
  }

  get root() {
    return /** @type {Step} */ (this.steps[0]);
  }

  /**
   * Takes another game, and gives its start. A step of it must be shown next.
   * @param {Play} play
   */
  load(play) {
    const { name } = this;
    const { pgn } = play;
    this.steps = stepsOf(play);
    writeNotation(this.notation, this.root);
    fill(
      this.tools,
      name &&
        pgn &&
        Player.openOnBoard &&
        button("Open on the board", () => Player.openOnBoard?.(pgn)),
      button("Copy FEN", () => void copyFen(this.current.fen, this.status)),
      name && pgn && button("PGN", () => downloadPgn(name, pgn), { title: "Download as PGN" }),
      this.lichess,
      this.notation.querySelector(".variation") &&
        button("Side lines", () => this.notation.classList.toggle("main-only"), {
          title: "Hide or show tries and side lines",
        }),
    );
    return this.root;
  }

  /** @returns {Record<string, () => Step | undefined>} */
  keys() {
    return {
      Home: () => {
        this.line = [];
        return this.root;
      },
      ArrowLeft: () => this.current.up,
      ArrowRight: () => stepAlong(this.current, this.ahead().slice(0, 1)),
      End: () => lineEnd(stepAlong(this.current, this.ahead())),
      ArrowUp: () => sibling(this.current, -1),
      ArrowDown: () => sibling(this.current, 1),
    };
  }

  /** The rest of the line that is followed; or else the next move of the tree. */
  ahead() {
    const rest = this.line.slice(sansTo(this.current).length);
    const { children } = this.current;
    return children.some(({ san }) => san === rest[0]) ? rest : [children[0]?.san ?? ""];
  }

  /**
   * @param {string[]} line
   * @param {number} plies Of those, how many are played now.
   */
  follow(line, plies) {
    this.line = line;
    this.show(stepAlong(this.root, line.slice(0, plies)));
    this.frame.focus({ preventScroll: true });
  }

  flip() {
    this.isFlipped = !this.isFlipped;
    this.drawBoard();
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
      button("⇅", () => this.flip(), {
        class: "flip",
        "aria-label": "Flip the board",
        title: "Flip the board",
      }),
    );
  }

  drawBoard() {
    const { fen, squares, fault } = this.current;
    const moved = squares?.match(/../g) ?? [];
    const tints = moved.map((square) => squareTint(square, fault ? "moved fault" : "moved"));
    this.frame.replaceChildren(diagram(fen, [...tints, ...this.underlay()], this.isFlipped));
    this.frame.dataset.fen = fen;
  }

  /**
   * @param {Step | undefined} step
   * @param {boolean} scrolls Not for a move that was touched, which must stay under the finger.
   */
  show(step, scrolls = true) {
    if (!step) return;
    this.current = step;
    if (!beginsWith(this.line, sansTo(step))) this.line = sansTo(step);
    this.drawBoard();
    const side = whiteMoves(step.fen) ? "White" : "Black";
    this.status.textContent = step.up ? moveText(step) : `${side} to move`;
    fill(
      this.asides,
      ...asidesAt(step),
      step.standing &&
        step.standing !== step.remark &&
        html("div", {}, `${moveText(step)}: `, ...explained(step.standing)),
    );
    this.lichess.href = `https://lichess.org/analysis/standard/${step.fen.replaceAll(" ", "_")}`;
    this.notation.querySelector("[aria-current]")?.removeAttribute("aria-current");
    for (const part of [this.notation, this.asides]) {
      part.querySelector(`[data-step="${step.index}"]`)?.setAttribute("aria-current", "true");
    }
    if (scrolls) this.keepMoveInView();
    this.onShow();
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

  /** The sign of a notation that is cut, which also uncuts it. */
  restButton() {
    const rest = button("⋯ Show all the moves", () => this.notation.classList.add("whole"), {
      class: "rest",
      hidden: "",
    });
    const update = () =>
      (rest.hidden = this.notation.scrollHeight <= this.notation.clientHeight + 2);
    new ResizeObserver(() => {
      requestAnimationFrame(update);
      this.keepMoveInView();
    }).observe(this.notation);
    return rest;
  }

  /**
   * The board, and beside it `heading` and the moves. Call it once.
   * @param {Child[]} heading
   */
  layout(...heading) {
    const text = html(
      "div",
      { class: "text-column" },
      ...heading,
      this.notation,
      this.restButton(),
      this.asides,
    );
    const element = html("div", { class: "player" }, this.column, text);
    element.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement) || !target.dataset.step) return;
      // The text beside the board may hold other players.
      if (target.closest(".player") !== element) return;
      const step = this.steps[Number(target.dataset.step)];
      // The move on the board may be a fault, whose refutation is to follow.
      if (step !== this.current) this.line = [];
      this.show(step, false);
      this.frame.focus({ preventScroll: true });
    });
    element.addEventListener("keydown", (event) => {
      const destination = this.keys()[event.key];
      if (!destination || event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.defaultPrevented || isTypingIn(event.target)) return;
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
