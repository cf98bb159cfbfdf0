// Edits of a study's moves. Each gives a new study.
/** @import { Study, WrittenNode } from "./types.js" */
/** @import { Step } from "../board/notation.js" */
import { whiteMoves } from "../board/board.js";
import { pathTo } from "../board/notation.js";
import { LINE_MARKERS, MOVE_MARKS, hasMarker, withMarker } from "./markers.js";

/** @typedef {{node: WrittenNode, children: Branch[]}} Branch */

/** @type {(fen: string) => Study} */
export const newStudy = (fen) => ({ fen, goal: "win", tags: {}, nodes: [{}] });

/**
 * @param {Study} study
 * @returns {Branch[]} One for each node.
 */
function branchesOf({ nodes }) {
  /** @type {Branch[]} */
  const branches = nodes.map((node) => ({ node, children: [] }));
  for (const branch of branches) branches[branch.node.parent ?? -1]?.children.push(branch);
  return branches;
}

/**
 * @param {Study} study
 * @param {(at: (step: Step | undefined) => Branch) => void} change Given the branch of a step.
 * @returns {Study}
 */
function reshaped(study, change) {
  const branches = branchesOf(study);
  const at = (/** @type {Step | undefined} */ step) =>
    /** @type {Branch} */ (branches[step?.source ?? 0]);
  change(at);
  /** @type {WrittenNode[]} */
  const nodes = [];
  /** @type {[Branch, number | undefined][]} */
  const waiting = [[at(undefined), undefined]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [{ node, children }, parent] = next;
    const index = nodes.push({ ...node, parent }) - 1;
    for (const child of [...children].reverse()) waiting.push([child, index]);
  }
  return { ...study, nodes };
}

/** @param {{san?: string, squares?: string}} move */
function writtenMove({ san = "", squares }) {
  if (!squares) return "--";
  const role = san.startsWith("O") ? "K" : (/^[KQRBN]/.exec(san)?.[0] ?? "P");
  return role + squares + (/=([QRBN])/.exec(san)?.[1] ?? "");
}

/**
 * One of miner's moves as the composer's own, with its marks.
 * @param {Step} step
 * @param {import("./markers.js").Marker[]} markers Those that it keeps, if it has them.
 * @returns {WrittenNode}
 */
function adoptedNode(step, markers) {
  const zugzwang = whiteMoves(step.fen) ? 22 : 23;
  const numbers = new Map(Object.entries({ ...MOVE_MARKS, zz: zugzwang }));
  const nags = (step.mark ?? "").split(" ").flatMap((sign) => numbers.get(sign) ?? []);
  const comment = markers.filter((marker) => hasMarker(step, marker)).join(" ");
  return { move: writtenMove(step), nags, comment };
}

/**
 * @param {Branch} branch
 * @param {Branch[]} added
 * @param {Step | undefined} step The place of `branch` on the board.
 */
function graft(branch, added, step) {
  const grafted = added.map((shoot) => {
    const twin = branch.children.find(({ node }) => node.move === shoot.node.move);
    const place = step?.children.find((child) => writtenMove(child) === shoot.node.move);
    if (twin) graft(twin, shoot.children, place);
    return twin ?? shoot;
  });
  // Behind a move that cannot be played here, they would be left out too.
  const hasOwnMove = step?.children.some(({ source }) => source !== undefined);
  const all = hasOwnMove ? [...branch.children, ...grafted] : [...grafted, ...branch.children];
  branch.children = [...new Set(all)];
}

/**
 * Adds moves after a step. Any of miner's that lead to it become the composer's own.
 * @param {Study} study
 * @param {Step} step
 * @param {WrittenNode[]} nodes A tree, whose root stands for the step.
 */
export function withMoves(study, step, nodes) {
  const adopted = pathTo(step).filter(({ source }) => source === undefined);
  const last = adopted[0]?.up ?? step;
  let added = branchesOf({ ...study, nodes })[0]?.children ?? [];
  for (const move of adopted.reverse())
    added = [{ node: adoptedNode(move, ["<main>"]), children: added }];
  return reshaped(study, (at) => graft(at(last), added, last));
}

/**
 * Where the line through a step ends. Play that only proves miner's line is no part of it.
 * @param {Step} step
 */
export function endOfMinersLine(step) {
  let end = step;
  for (let next = end.children[0]; next; next = end.children[0]) {
    if (next.apart && end.source === undefined) break;
    end = next;
  }
  return end;
}

/**
 * Makes miner's line through a step the composer's own; and if it is a main line, all the others.
 * @param {Study} study
 * @param {Step} step
 */
export function withMinersLine(study, step) {
  const root = pathTo(step)[0]?.up ?? step;
  const steps = [root];
  for (const { children } of steps) steps.push(...children);
  const lineThrough = (/** @type {Step} */ one) => [root, ...pathTo(endOfMinersLine(one))];
  const main = steps
    .filter((one) => one === root || (one.source === undefined && hasMarker(one, "<main>")))
    .flatMap(lineThrough);
  const kept = new Set([...lineThrough(step), ...(main.includes(step) ? main : [])]);
  /** @type {(from: Step) => Branch[]} */
  const shootsOf = ({ children }) =>
    children
      .filter((child) => child.source === undefined && kept.has(child))
      .map((child) => ({ node: adoptedNode(child, LINE_MARKERS), children: shootsOf(child) }));
  return reshaped(study, (at) => {
    for (const own of kept) if (own.source !== undefined) graft(at(own), shootsOf(own), own);
  });
}

/**
 * @param {Study} study
 * @param {Step} step
 * @param {{san: string, squares: string}} move
 */
export function withMove(study, step, move) {
  return withMoves(study, step, [{}, { parent: 0, move: writtenMove(move) }]);
}

/**
 * @param {Study} study
 * @param {Step} step It goes, with all that follows.
 */
export function withoutMove(study, step) {
  return reshaped(study, (at) => {
    at(step.up).children = at(step.up).children.filter((child) => child !== at(step));
  });
}

/**
 * Makes the way to a step the first line. If it was a main line too, so is the one that it displaces.
 * @param {Study} study
 * @param {Step} step
 */
export function withSolutionThrough(study, step) {
  return reshaped(study, (at) => {
    /** @type {(branch: Branch | undefined) => boolean} */
    const isMain = (branch) =>
      branch !== undefined && (hasMarker(branch.node, "<main>") || isMain(branch.children[0]));
    for (const move of pathTo(step)) {
      const [first] = at(move.up).children;
      if (first && first !== at(move) && isMain(at(move)) && !isMain(first))
        first.node = withMarker(first.node, "<main>", true);
      at(move.up).children = [at(move), ...at(move.up).children.filter((one) => one !== at(move))];
    }
  });
}

/**
 * The study that begins at a step, with the first line from there.
 * @param {Study} study
 * @param {Step} step
 * @returns {Study}
 */
export function studyFrom(study, step) {
  /** @type {WrittenNode[]} */
  const nodes = [{}];
  for (let next = step.children[0]; next; next = next.children[0])
    nodes.push({ ...adoptedNode(next, ["<eg>"]), parent: nodes.length - 1 });
  return { ...study, fen: step.fen.replace(/\d+ \d+$/, "0 1"), nodes };
}

/**
 * @param {Study} study
 * @param {number} source
 * @param {WrittenNode} notes
 * @returns {Study}
 */
export function withNotes(study, source, notes) {
  return {
    ...study,
    nodes: study.nodes.map((node, i) => (i === source ? { ...node, ...notes } : node)),
  };
}

/**
 * All that a verdict depends on, so that typing a name or a comment starts no new one.
 * @param {Study} study
 */
export function substanceOf({ fen, goal, nodes }) {
  const moves = nodes.map(({ parent, move, nags, before, comment }) => [
    parent,
    move,
    nags,
    `${before} ${comment}`.match(/<[^<>]*>/g),
  ]);
  return JSON.stringify([fen, goal, moves]);
}
