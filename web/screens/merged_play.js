// The composer's moves, with what miner has found added to them.
/** @import { Play, PlayNode } from "../reports/types.js" */

/**
 * The composer's words and marks are always those of `own`, which may be newer than the verdict.
 * @param {Play} own
 * @param {Play | undefined} judged
 * @returns {Play}
 */
export function mergedPlay(own, judged) {
  const nodes = own.nodes.map((node) => ({ ...node }));
  const key = (/** @type {PlayNode} */ { parent, san }) => `${parent} ${san}`;
  const places = new Map(nodes.map((node, index) => [key(node), index]));
  /** @type {number[]} For each node of `judged`. */
  const counterparts = [];
  for (const node of judged?.nodes ?? []) {
    const moved = { ...node, parent: counterparts[node.parent ?? -1] };
    const index = places.get(key(moved)) ?? nodes.push({ ...moved, found: true }) - 1;
    const { lead, remark, standing, fault } = node;
    Object.assign(nodes[index] ?? {}, { lead, remark, standing, fault });
    counterparts.push(index);
  }
  return { nodes, pgn: own.pgn };
}
