// Moves that are typed. A number in front of them says where they begin.
/** @import { Step } from "../board/notation.js" */
/** @import { Player } from "../board/player.js" */
import { whiteMoves } from "../board/board.js";
import { pathTo, sansTo } from "../board/notation.js";
import { ask } from "./api.js";
import { settings } from "./forms.js";

/**
 * On the line through the move on the board.
 * @param {Player} player
 * @param {string} text
 */
function placeOfNumber({ root, current }, text) {
  const [, number, dots = ""] = /^\s*(\d+)\s*([.…][.…\s]*)/.exec(text) ?? [];
  if (!number) return current;
  const isWhites = dots.trim() === ".";
  const line = [root, ...pathTo(current)];
  for (let next = current.children[0]; next; next = next.children[0]) line.push(next);
  const numbered = line.filter(({ fen }) => fen.split(" ")[5] === number);
  // Where Black begins, his first move is often written "1.Kb2".
  const place =
    numbered.find(({ fen }) => whiteMoves(fen) === isWhites) ??
    numbered.find((step) => step === root && isWhites);
  if (place) return place;
  throw new Error(`This line has no ${isWhites ? "White" : "Black"} move ${number} yet.`);
}

/**
 * @param {Player} player
 * @param {string} text
 * @returns {Promise<{from: Step, nodes: import("./types.js").WrittenNode[], line: string[]}>}
 */
export async function readTypedMoves(player, text) {
  const from = placeOfNumber(player, text);
  const typed = { fen: from.fen, text, language: settings.values.language };
  const { study } = await ask("POST moves", typed);
  if (whiteMoves(study.fen) !== whiteMoves(from.fen))
    throw new Error(`${whiteMoves(from.fen) ? "White" : "Black"} is to move here.`);
  const { nodes } = await ask("POST play", { study });
  const line = sansTo(from);
  for (let at = 0; (at = nodes.findIndex(({ parent }) => parent === at)) > 0;)
    line.push(nodes[at]?.san ?? "");
  return { from, nodes: study.nodes, line };
}

/**
 * Why a man cannot go where he was dragged.
 * @param {string} fen
 * @param {import("./hand.js").Held} man
 * @param {string | undefined} to
 */
export async function whyRefused(fen, { letter, from }, to) {
  const side = whiteMoves(fen) ? "White" : "Black";
  if (!to) return "A man leaves the board only in Set up.";
  if (letter < "a" !== whiteMoves(fen)) return `${side} is to move here.`;
  const text = `${letter.toUpperCase().replace("P", "")}${from}-${to}`;
  return ask("POST moves", { fen, text, language: "english" }).then(
    () => `${text} is illegal.`,
    (error) => `${String(error.message).replace(/^the moves[^ ]* /, "")}.`,
  );
}
