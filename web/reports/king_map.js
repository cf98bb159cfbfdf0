// The result with one king moved to each other square.
/** @import { KingMap } from "./types.js" */
import { diagram, menOf, squareLabel, squareName, squareTint } from "../board/board.js";
import { html } from "../frame/dom.js";

/** By outcome, from a loss to a win. */
const TONES = ["loss", "lesser", "draw", "lesser", "win"];

/**
 * @param {string} fen
 * @param {KingMap} map
 * @param {string} king "K" or "k".
 */
function kingDiagram(fen, map, king) {
  const home = menOf(fen).find(({ letter }) => letter === king)?.square;
  const deepest = Math.max(...map.map((value) => (value?.[0] === 2 ? value[1] : 0)));
  const underlay = map.flatMap((value, index) => {
    const square = squareName(index);
    if (!value) return [squareTint(square, "cell illegal")];
    const [outcome, dtz] = value;
    const tint = squareTint(
      square,
      `cell ${TONES[outcome + 2]} ${2 * dtz < deepest ? "shallow" : ""}`,
    );
    if (square === home) return [tint];
    const label = outcome === 0 ? "=" : `${outcome < 0 ? "−" : ""}${dtz}`;
    return [tint, squareLabel(square, label)];
  });
  const caption = `${king === "K" ? "White" : "Black"} king elsewhere`;
  return html("figure", {}, diagram(fen, underlay), html("figcaption", {}, caption));
}

export const KING_MAP_HINT =
  "The small boards move one king to each other square, and give the result for the side to move: " +
  "green wins and red loses, with the DTZ in plies; = is a draw.";

/**
 * @param {string} fen
 * @param {{white: KingMap, black: KingMap}} maps
 */
export function kingMaps(fen, { white, black }) {
  return html(
    "div",
    { class: "king-maps" },
    kingDiagram(fen, white, "K"),
    kingDiagram(fen, black, "k"),
  );
}
