// A diagram, with White at the bottom as studies are printed.
import { svg } from "../frame/dom.js";

const SQUARE = 100;
const FILES = "abcdefgh";

/** @param {number} index From 0 for a1 to 63 for h8. */
export function squareName(index) {
  return `${FILES[index % 8]}${Math.floor(index / 8) + 1}`;
}

/** @param {string} square */
export function cornerOf(square) {
  return { x: FILES.indexOf(square.charAt(0)) * SQUARE, y: (8 - Number(square[1])) * SQUARE };
}

/**
 * @param {string} square
 * @param {string} style
 */
export function squareTint(square, style) {
  return svg("rect", { ...cornerOf(square), width: SQUARE, height: SQUARE, class: style });
}

/**
 * Marks a square that a man can go to: a dot, or a ring around the man that he would take.
 * @param {string} square
 * @param {boolean} isOccupied
 */
export function squareDot(square, isOccupied) {
  const { x, y } = cornerOf(square);
  const size = isOccupied ? 90 : 28;
  const inset = (SQUARE - size) / 2;
  const place = { x: x + inset, y: y + inset, width: size, height: size, rx: size / 2 };
  return svg("rect", { ...place, class: isOccupied ? "dot ring" : "dot", "data-square": square });
}

/**
 * Tints the squares on which two diagrams differ.
 * @param {string} before
 * @param {string} after
 */
export function changeTints(before, after) {
  const [old = [], now = []] = [before, after].map((fen) =>
    menOf(fen).map(({ letter, square }) => letter + square),
  );
  const arrived = now.filter((man) => !old.includes(man)).map((man) => man.slice(1));
  const left = old.filter((man) => !now.includes(man)).map((man) => man.slice(1));
  return [
    ...arrived.map((square) => squareTint(square, "changed")),
    ...left.filter((one) => !arrived.includes(one)).map((one) => squareTint(one, "changed left")),
  ];
}

/** @param {string} fen */
export function menOf(fen) {
  const ranks = fen.replace(/ .*/, "").replace(/\d/g, (run) => ".".repeat(Number(run)));
  return [...ranks.split("/").reverse().join("")]
    .map((letter, index) => ({ letter, square: squareName(index), white: letter < "a" }))
    .filter(({ letter }) => letter !== ".");
}

/** @param {string} fen */
export function whiteMoves(fen) {
  return fen.split(" ")[1] === "w";
}

/**
 * Such as "White: Kh8 Pc6. Black: Ka6 Ph5".
 * @param {string} fen
 */
export function menText(fen) {
  const order = "KQRBNP";
  /** @param {boolean} white */
  const side = (white) =>
    menOf(fen)
      .filter((man) => man.white === white)
      .map((man) => man.letter.toUpperCase() + man.square)
      .sort((a, b) => order.indexOf(a.charAt(0)) - order.indexOf(b.charAt(0)))
      .join(" ");
  return `White: ${side(true)}. Black: ${side(false)}`;
}

/** @param {boolean} isFlipped */
function coordinates(isFlipped) {
  return (isFlipped ? [...FILES].reverse() : [...FILES]).flatMap((file, i) => [
    svg("text", { x: (i + 0.5) * SQUARE, y: 8 * SQUARE + 31, class: "coordinate" }, file),
    svg(
      "text",
      { x: -19, y: (7.6 - i) * SQUARE, class: "coordinate" },
      String(isFlipped ? 8 - i : i + 1),
    ),
  ]);
}

/**
 * @param {string} square
 * @param {string} text
 */
export function squareLabel(square, text) {
  const { x, y } = cornerOf(square);
  return svg("text", { x: x + 50, y: y + 64, class: "depth" }, text);
}

/**
 * @param {string} letter As in a FEN.
 * @param {{x?: number, y?: number}} corner
 */
export function manShape(letter, corner = {}) {
  const style = letter < "a" ? "man white" : "man black";
  return svg("use", { href: `#man-${letter.toLowerCase()}`, class: style, ...corner });
}

/**
 * The square under a point of the window, if there is one.
 * @param {Element} frame It holds a diagram.
 * @param {{clientX: number, clientY: number}} point
 */
export function squareUnder(frame, { clientX, clientY }) {
  const box = frame.querySelector(".light")?.getBoundingClientRect();
  if (!box) return undefined;
  const file = Math.floor((8 * (clientX - box.left)) / box.width);
  const rank = Math.floor((8 * (box.bottom - clientY)) / box.height);
  if (![file, rank].every((at) => at >= 0 && at < 8)) return undefined;
  return squareName(isFlippedIn(frame) ? 63 - (8 * rank + file) : 8 * rank + file);
}

/** @param {Element} frame */
export function isFlippedIn(frame) {
  return frame.querySelector(".flipped") !== null;
}

/**
 * Moves a shape to the opposite square, and keeps it upright.
 * @param {Element} shape
 */
function turnAbout(shape) {
  for (const axis of ["x", "y"]) {
    const at = Number(shape.getAttribute(axis));
    shape.setAttribute(axis, String((7 - Math.floor(at / SQUARE)) * SQUARE + (at % SQUARE)));
  }
}

/**
 * @param {string} fen
 * @param {Element[]} underlay Drawn on the squares, below the men.
 * @param {boolean} isFlipped With Black at the bottom.
 */
export function diagram(fen, underlay = [], isFlipped = false) {
  const men = menOf(fen).map(({ letter, square }) => manShape(letter, cornerOf(square)));
  if (isFlipped) [...underlay, ...men].forEach(turnAbout);
  const style = isFlipped ? "board flipped" : "board";
  const whole = { width: 8 * SQUARE, height: 8 * SQUARE };
  return svg(
    "svg",
    { viewBox: "-38 -4 842 842", class: style, role: "img", "aria-label": menText(fen) },
    svg("rect", { ...whole, class: "light" }),
    svg("use", { href: "#dark-squares", class: "dark" }),
    ...underlay,
    svg("rect", { ...whole, class: "frame" }),
    ...coordinates(isFlipped),
    ...men,
  );
}
