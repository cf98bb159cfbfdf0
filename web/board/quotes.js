// The moves that a sentence quotes, found in the study's tree, so that they can be clicked.
/** @import { Play } from "../reports/types.js" */
/** @import { Step } from "./notation.js" */
import { button } from "../frame/dom.js";
import { explained } from "../frame/terms.js";
import { beginsWith, moveText, pathTo, sansTo, stepsOf } from "./notation.js";

const SAN = "(?:[KQRBN][a-h]?[1-8]?x?[a-h][1-8]|(?:[a-h]x)?[a-h][1-8](?:=[QRBN])?|O-O(?:-O)?)[+#]?";
const NUMBER = "\\d+\\.(?:\\.\\.)?";
const MOVE = new RegExp(`(${NUMBER})?(${SAN})[!?]*`, "g");
const LINE = new RegExp(`\\b${NUMBER}${SAN}[!?]*(?: (?:${NUMBER})?${SAN}[!?]*)*`, "g");

/** @typedef {{at: number, words: string, step: Step, line: string[]}} Quote */

/**
 * @param {Step} first
 * @param {string[]} sans Of the moves after it.
 */
function stepsFrom(first, sans) {
  const steps = [first];
  for (const san of sans) {
    const next = steps.at(-1)?.children.find((child) => child.san === san);
    if (!next) break;
    steps.push(next);
  }
  return steps;
}

/**
 * One move may stand in several lines. The likeliest goes on as quoted, follows or rivals the move
 * that was quoted before it, is a fault, or is the composer's.
 * @param {Step[]} steps
 * @param {RegExpExecArray[]} moves
 * @param {Step | undefined} before
 */
function likeliestSteps(steps, moves, before) {
  const [, number, san] = moves[0] ?? [];
  const later = moves.slice(1).map((move) => move[2] ?? "");
  const choices = steps
    .filter((step) => step.san === san && moveText(step).startsWith(`${number}${san}`))
    .map((first) => {
      const line = stepsFrom(first, later);
      const nearness = [before?.up, before].indexOf(first.up) + 1;
      const isOwn = pathTo(first).every(({ found }) => !found);
      return { line, weight: 16 * line.length + 4 * nearness + (first.fault ? 2 : 0) + +isOwn };
    });
  return choices.sort((a, b) => b.weight - a.weight)[0]?.line ?? [];
}

/**
 * @param {Step[]} steps
 * @param {string} text
 */
function quotesIn(steps, text) {
  /** @type {Quote[]} */
  const quotes = [];
  for (const line of text.matchAll(LINE)) {
    const moves = [...line[0].matchAll(MOVE)];
    const found = likeliestSteps(steps, moves, quotes.at(-1)?.step);
    const sans = found.length > 0 ? sansTo(/** @type {Step} */ (found.at(-1))) : [];
    for (const [i, step] of found.entries()) {
      const move = /** @type {RegExpExecArray} */ (moves[i]);
      quotes.push({ at: line.index + move.index, words: move[0], step, line: sans });
    }
  }
  return quotes;
}

export class Quotes {
  /**
   * @param {Play} play
   * @param {string[]} texts All that is said of it. One may have more of a line than another.
   * @param {(line: string[], plies: number) => void} go Shows the line after so many of its moves.
   */
  constructor(play, texts, go) {
    this.steps = stepsOf(play);
    this.go = go;
    this.lines = texts.flatMap((text) => quotesIn(this.steps, text)).map(({ line }) => line);
  }

  /**
   * The first quoted line that goes on from these moves; or else just these.
   * @param {string[]} sans
   */
  sequelOf(sans, lines = this.lines) {
    return lines.find((line) => line.length > sans.length && beginsWith(line, sans)) ?? sans;
  }

  /**
   * The text with a button for each move, and its terms explained.
   * @param {string} text
   */
  linked(text) {
    const quotes = quotesIn(this.steps, text);
    const lines = [...quotes.map(({ line }) => line), ...this.lines];
    const seen = new Set();
    const parts = [];
    let done = 0;
    for (const { at, words, step, line } of quotes) {
      const go = () => this.go(this.sequelOf(line, lines), pathTo(step).length);
      parts.push(...explained(text.slice(done, at), seen), button(words, go, { class: "quote" }));
      done = at + words.length;
    }
    return [...parts, ...explained(text.slice(done), seen)];
  }
}
