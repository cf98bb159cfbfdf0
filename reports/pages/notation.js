// A game's tree, and its moves written out as in a book.
/** @import { Play, PlayNode } from "./types.js" */
import { whiteMoves } from "./board.js";
import { html } from "./dom.js";

/**
 * @typedef {PlayNode & {index: number, up?: Step, children: Step[]}} Step
 */

/** What study collections write in comments, in words. */
const MARKERS = Object.entries({
  "<eg>": "end of the solution",
  "<main>": "main line",
  "<cook>": "cook",
  "<or>": "or",
  "<minor_dual>": "minor dual",
});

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

/** @param {string} comment */
function commentText(comment) {
  const said = MARKERS.filter(([marker]) => comment.includes(marker));
  const rest = said.reduce((text, [marker]) => text.replaceAll(marker, ""), comment).trim();
  const unsaid = said.map(([, words]) => words).filter((words) => !rest.startsWith(words));
  return [rest, ...unsaid].filter(Boolean).join("; ");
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
 * @param {Step} step
 * @param {boolean} numbered
 */
export function moveButton(step, numbered = true) {
  const attributes = { type: "button", class: "move", tabindex: -1, "data-step": step.index };
  return html("button", attributes, moveText(step, numbered));
}

/** @param {string | undefined} comment */
function commentSpan(comment) {
  return comment?.trim() ? [html("span", { class: "comment" }, commentText(comment)), " "] : [];
}

/**
 * @param {HTMLElement} target
 * @param {Step} first
 */
function writeLine(target, first) {
  let numbered = true;
  /** @type {Step | undefined} */
  let step = first;
  while (step) {
    const siblings = step.up?.children ?? [];
    const others = siblings[0] === step ? siblings.slice(1) : [];
    const move = moveButton(step, numbered || Boolean(step.before));
    move.classList.toggle(
      "rivalled",
      others.some((other) => other.aside),
    );
    target.append(...commentSpan(step.before), move, " ", ...commentSpan(step.comment));
    numbered = Boolean(step.comment?.trim());
    for (const other of others.filter(({ aside }) => !aside)) {
      const variation = html("span", { class: "variation" });
      writeLine(variation, other);
      variation.lastChild?.remove();
      target.append(variation, " ");
      numbered = true;
    }
    step = step.children[0];
  }
}

/** @param {Step} root */
export function notation(root) {
  const element = html("div", { class: "notation" }, ...commentSpan(root.comment));
  if (root.children[0]) writeLine(element, root.children[0]);
  return element;
}
