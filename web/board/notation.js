// A game's tree, and its moves written out as in a book.
/** @import { Play, PlayNode } from "../reports/types.js" */
import { menText, whiteMoves } from "./board.js";
import { html } from "../frame/dom.js";
import { explained } from "../frame/terms.js";

/**
 * @typedef {PlayNode & {index: number, up?: Step, children: Step[]}} Step
 */

/** What study collections write in comments. Initials may follow the name: <cook TW>. */
const MARKER = /<\s*(main|eg|cook|or|minor[_ ]?dual)\b([^<>]*)>/gi;

/** @param {Play} play */
export function stepsOf(play) {
  /** @type {Step[]} */
  const steps = [];
  for (const node of play.nodes) {
    const up = node.parent === undefined ? undefined : steps[node.parent];
    const step = { ...node, index: steps.length, up, children: [] };
    up?.children.push(step);
    steps.push(step);
  }
  return steps;
}

/**
 * The moves that lead to a step, and itself.
 * @param {Step} step
 */
export function pathTo(step) {
  const path = [];
  for (let at = step; at.up; at = at.up) path.push(at);
  return path.reverse();
}

/**
 * The way to a step, in a form that means the same in another tree of the study.
 * @param {Step} step
 */
export function sansTo(step) {
  return pathTo(step).map(({ san = "" }) => san);
}

/**
 * @param {string[]} line
 * @param {string[]} start
 */
export function beginsWith(line, start) {
  return start.every((san, i) => line[i] === san);
}

/**
 * As far along these moves as the tree goes.
 * @param {Step} root
 * @param {string[]} sans
 */
export function stepAlong(root, sans) {
  let step = root;
  for (const san of sans) {
    const next = step.children.find((child) => child.san === san);
    if (!next) break;
    step = next;
  }
  return step;
}

/**
 * Collections mark every kind of fault as a cook.
 * @param {Step} step
 */
function faultName(step) {
  if (step.up && whiteMoves(step.fen)) return "refutation";
  return pathTo(step).length > 2 ? "dual" : "cook";
}

/**
 * @param {Step} step
 * @param {string} comment
 */
function commentText(step, comment) {
  const rest = comment.replace(MARKER, "").trim();
  const marked = [...comment.matchAll(MARKER)].flatMap(([, name = "", initials = ""]) => {
    const names = { main: "main line", eg: "end of the solution", or: "or", cook: faultName(step) };
    const words = new Map(Object.entries(names)).get(name.toLowerCase()) ?? "minor dual";
    const finder = initials.trim() && `, found by ${initials.trim()}`;
    return rest.startsWith(words) && !finder ? [] : [words + finder];
  });
  return [rest, ...marked].filter(Boolean).join("; ");
}

/**
 * Such as "4.Kb3!", "4...Rd3+" or "Rd3+".
 * @param {Step} step
 * @param {boolean} numbered Whether a move of Black's has its number too.
 */
export function moveText(step, numbered = true) {
  const before = step.up?.fen ?? "";
  const dots = whiteMoves(before) ? "." : "...";
  const number = numbered || whiteMoves(before) ? before.split(" ")[5] + dots : "";
  return `${number}${step.san === "--" ? "pass" : step.san}${step.mark ?? ""}`;
}

/**
 * The men, moves and comments, for a search to look through.
 * @param {Play} play
 */
export function playText(play) {
  const texts = stepsOf(play).flatMap((step) => [
    step.up ? moveText(step) : `${step.fen} ${menText(step.fen)}`,
    commentText(step, [step.before, step.comment, step.lead, step.remark].join(" ")),
  ]);
  return texts.join(" ");
}

/**
 * @param {Step} step
 * @param {boolean} numbered
 */
export function moveButton(step, numbered = true) {
  const style = ["move", step.found && "found", step.fault && `fault ${step.fault}`];
  const attributes = { type: "button", class: style.filter(Boolean).join(" "), tabindex: -1 };
  return html("button", { ...attributes, "data-step": step.index }, moveText(step, numbered));
}

/**
 * The author's words, and apart from them miner's.
 * @param {Step} step
 * @param {string | undefined} comment
 * @param {string | undefined} remark
 */
function wordsBeside(step, comment, remark) {
  /** @type {(style: string, text: string) => (Node | string)[]} */
  const partsOf = (style, text) =>
    style === "remark" ? explained(commentText(step, text)) : [commentText(step, text)];
  return Object.entries({ comment, remark }).flatMap(([style, text]) =>
    text?.trim() ? [html("span", { class: style }, ...partsOf(style, text)), " "] : [],
  );
}

/**
 * @param {Element} target
 * @param {Step[]} branches
 */
function writeVariations(target, branches) {
  for (const branch of branches.filter(({ aside }) => !aside)) {
    const variation = html("span", { class: "variation" });
    writeLine(variation, branch, []);
    variation.lastChild?.remove();
    target.append(variation, " ");
  }
}

/**
 * The move that goes on with a line, and the others.
 * @param {Step} step
 * @returns {[Step | undefined, Step[]]}
 */
function sequelOf({ children }) {
  return children[0]?.apart ? [undefined, children] : [children[0], children.slice(1)];
}

/**
 * @param {Element} target
 * @param {Step | undefined} first
 * @param {Step[]} rivals Of the first move.
 */
function writeLine(target, first, rivals) {
  let numbered = true;
  let [step, others] = [first, rivals];
  while (step) {
    const before = wordsBeside(step, step.before, step.lead);
    const after = wordsBeside(step, step.comment, step.remark);
    const move = moveButton(step, numbered || before.length > 0);
    if (others.some(({ aside }) => aside)) move.classList.add("rivalled");
    target.append(...before, move, " ", ...after);
    writeVariations(target, others);
    numbered = after.length > 0 || others.some(({ aside }) => !aside);
    [step, others] = sequelOf(step);
  }
  writeVariations(target, others);
}

/**
 * @param {Element} target
 * @param {Step} root
 */
export function writeNotation(target, root) {
  target.replaceChildren(...wordsBeside(root, root.comment, root.remark));
  writeLine(target, ...sequelOf(root));
}
