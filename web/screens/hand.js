// Moves men on a board: by dragging, by two taps, or by the keyboard.
import {
  cornerOf,
  isFlippedIn,
  manShape,
  menOf,
  squareName,
  squareTint,
  squareUnder,
} from "../board/board.js";
import { button, html, svg } from "../frame/dom.js";

/** @typedef {{letter: string, from?: string}} Held A man from the box comes from no square. */

/**
 * @typedef {object} Table What a hand works on.
 * @property {() => string} fen
 * @property {() => void} redraw
 * @property {() => boolean} isSettingUp Otherwise the arrow keys belong to a player.
 * @property {(man: Held, to: string | undefined) => void} put Off the board if there is no square.
 * @property {(man: Held | undefined) => void} [hold] Told of each change.
 * @property {(square: string) => boolean} [touch] True if that is all that the touch means.
 */

export const HAND_HINT =
  "Drag a man, or tap him and then a square; off the board he is removed. By keyboard: " +
  "the arrows choose a square, Enter lifts and puts down, K Q R B N P place a White man, " +
  "small letters a Black one, and Delete removes.";

const ROLES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @param {string} letter As in a FEN. */
export function manName(letter) {
  const role = new Map(Object.entries(ROLES)).get(letter.toLowerCase());
  return `${letter < "a" ? "White" : "Black"} ${role}`;
}

/** @param {string} letter */
export function manIcon(letter, style = "icon") {
  return svg(
    "svg",
    { viewBox: "0 0 100 100", class: style, "aria-hidden": "true" },
    manShape(letter),
  );
}

export class Hand {
  /** @type {Held | undefined} */
  held;
  cursor = "e4";
  usesKeys = false;
  spoken = html("span", { class: "spoken", "aria-live": "polite" });
  removal = button("Remove", () => this.putDown(undefined), { disabled: "" });

  /**
   * @param {HTMLElement} frame It holds the diagram.
   * @param {Table} table
   */
  constructor(frame, table) {
    this.frame = frame;
    this.table = table;
    const men = [..."KQRBNPkqrbnp"].map((letter) => this.boxButton(letter));
    this.box = html("div", { class: "box" }, ...men, this.removal, this.spoken);
    frame.classList.add("handled");
    frame.addEventListener("pointerdown", (event) => this.press(event));
    frame.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || !this.type(event.key)) return;
      event.preventDefault();
      this.usesKeys = true;
      this.spoken.textContent = this.cursor;
      table.redraw();
    });
  }

  /** @param {string} letter */
  boxButton(letter) {
    const name = manName(letter);
    const element = button("", () => {}, { "aria-label": name, title: name, "data-man": letter });
    element.append(manIcon(letter));
    element.addEventListener("pointerdown", (event) => this.drag({ letter }, event));
    element.addEventListener("click", ({ detail }) => {
      if (detail > 0) return;
      // Pressed by the keyboard, which goes on to choose a square.
      this.usesKeys = true;
      this.take({ letter });
      this.frame.focus();
    });
    return element;
  }

  /** @param {Held | undefined} man */
  take(man) {
    if (!man && !this.held) return;
    this.held = man;
    this.removal.disabled = !man?.from;
    for (const element of this.box.querySelectorAll("[data-man]")) {
      const isHeld = !man?.from && element.getAttribute("data-man") === man?.letter;
      element.setAttribute("aria-pressed", String(isHeld));
    }
    this.table.hold?.(man);
    this.table.redraw();
  }

  /** @param {string | undefined} square */
  putDown(square) {
    const man = this.held;
    this.take(undefined);
    if (man && man.from !== square) this.table.put(man, square);
  }

  /** @param {string} square */
  manOn(square) {
    const man = menOf(this.table.fen()).find((one) => one.square === square);
    return man && { letter: man.letter, from: square };
  }

  /**
   * The man whom a touch of the square would lift. Any other meaning of it is carried out.
   * @param {string} square
   */
  touch(square) {
    const man = this.manOn(square);
    if (!this.held) return this.table.touch?.(square) ? undefined : man;
    const isFriend = man && man.letter < "a" === this.held.letter < "a";
    if (isFriend && !this.table.isSettingUp() && man.from !== this.held.from) return man;
    if (man && man.from === this.held.from) return man;
    this.putDown(square);
    return undefined;
  }

  /** @param {PointerEvent} event */
  press(event) {
    const square = squareUnder(this.frame, event);
    if (!square || event.button !== 0) return;
    [this.cursor, this.usesKeys] = [square, false];
    const man = this.touch(square);
    if (man) this.drag(man, event);
  }

  /**
   * A man who is not dragged anywhere stays in the hand, unless he was there already.
   * @param {Held} man
   * @param {PointerEvent} start
   */
  drag(man, start) {
    const wasHeld = this.held?.letter === man.letter && this.held.from === man.from;
    if (!wasHeld) this.take(man);
    const size = this.frame.clientWidth / 8;
    const ghost = manIcon(man.letter, "ghost");
    const over = new AbortController();
    const { signal } = over;
    signal.addEventListener("abort", () => ghost.remove());
    /** @param {PointerEvent} event */
    const follow = ({ clientX: x, clientY: y }) => {
      if (Math.hypot(x - start.clientX, y - start.clientY) > size / 4) document.body.append(ghost);
      ghost.style.cssText = `width:${size}px;left:${x - size / 2}px;top:${y - size / 2}px`;
    };
    /** @param {PointerEvent} event */
    const release = (event) => {
      const square = squareUnder(this.frame, event);
      if (ghost.isConnected && square !== man.from) this.putDown(square);
      else if (wasHeld) this.take(undefined);
      over.abort();
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", () => over.abort(), { signal });
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it meant something.
   */
  type(key) {
    if (key === "Escape") this.take(undefined);
    if (!this.table.isSettingUp()) return false;
    const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
    const [across, up = 0] = new Map(Object.entries(steps)).get(key) ?? [];
    if (across !== undefined) {
      const { x, y } = cornerOf(this.cursor);
      const way = isFlippedIn(this.frame) ? -1 : 1;
      const within = (/** @type {number} */ at) => Math.min(7, Math.max(0, at));
      this.cursor = squareName(8 * within(7 - y / 100 + way * up) + within(x / 100 + way * across));
    } else if (key === "Enter" || key === " ") {
      const man = this.touch(this.cursor);
      if (man) this.take(man.from === this.held?.from ? undefined : man);
    } else if (key === "Delete" || key === "Backspace") {
      this.held ??= this.manOn(this.cursor);
      this.putDown(undefined);
    } else if (/^[kqrbnp]$/i.test(key)) {
      this.held = { letter: key };
      this.putDown(this.cursor);
    } else {
      return false;
    }
    return true;
  }

  /** To be drawn on the squares. */
  marks() {
    const showsCursor = this.usesKeys && this.table.isSettingUp();
    return [
      ...(this.held?.from ? [squareTint(this.held.from, "lifted")] : []),
      ...(showsCursor ? [squareTint(this.cursor, "cursor")] : []),
    ];
  }
}

/**
 * The men after one has been put down. A side has one king, so a new one replaces the old.
 * @template {{letter: string, square: string}} Man
 * @param {Man[]} men
 * @param {Held} held
 * @param {string | undefined} to
 * @returns {(Man | {letter: string, square: string})[]}
 */
export function rearranged(men, { letter, from }, to) {
  const isKing = letter.toLowerCase() === "k";
  const moved = men.find((man) => (from ? man.square === from : isKing && man.letter === letter));
  const others = men.filter((man) => man !== moved && man.square !== to);
  return to ? [...others, { ...moved, letter, square: to }] : others;
}

/**
 * @param {{letter: string, square: string}[]} men
 * @param {string} turn "w" or "b".
 */
export function fenOf(men, turn = "w") {
  const letters = new Map(men.map(({ letter, square }) => [square, letter]));
  const cells = Array.from({ length: 64 }, (_, index) => letters.get(squareName(index)) ?? ".");
  const ranks = cells.join("").match(/.{8}/g)?.reverse() ?? [];
  return `${ranks.join("/").replace(/\.+/g, (run) => String(run.length))} ${turn} - - 0 1`;
}
