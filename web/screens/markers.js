// What a move's notes say besides words: its mark, and the markers that have buttons of their own.
/** @import { WrittenNode } from "./types.js" */

/** Each with its number in PGN. A move has one at most. */
export const MOVE_MARKS = { "!": 1, "!!": 3, "!?": 5, "?!": 6, "?": 2, "??": 4 };

/** @typedef {"<main>" | "<eg>"} Marker */

/** @type {Marker[]} */
export const LINE_MARKERS = ["<main>", "<eg>"];

/**
 * A file's lines may wrap inside a marker.
 * @param {Marker} marker
 */
function markerPattern(marker) {
  return new RegExp(` ?${[...marker].join("\\s*")}`, "gi");
}

/**
 * @param {WrittenNode} notes
 * @param {Marker} marker
 */
export function hasMarker({ before = "", comment = "" }, marker) {
  return markerPattern(marker).test(`${before} ${comment}`);
}

/**
 * @param {WrittenNode} notes
 * @param {Marker} marker
 * @param {boolean} isOn
 * @returns {WrittenNode}
 */
export function withMarker(notes, marker, isOn) {
  if (hasMarker(notes, marker) === isOn) return notes;
  if (isOn) return { ...notes, comment: `${notes.comment ?? ""} ${marker}`.trim() };
  const without = (text = "") => text.replace(markerPattern(marker), "").trim();
  return { ...notes, before: without(notes.before), comment: without(notes.comment) };
}

/** @param {WrittenNode} notes */
export function wordsOfComment(notes) {
  return (
    LINE_MARKERS.reduce((rest, marker) => withMarker(rest, marker, false), notes).comment ?? ""
  );
}

/**
 * The markers stay as they are.
 * @param {WrittenNode} notes
 * @param {string} comment
 * @returns {WrittenNode}
 */
export function withWords(notes, comment) {
  const markers = LINE_MARKERS.filter((marker) => hasMarker(notes, marker));
  /** @type {WrittenNode} */
  const worded = { ...notes, comment };
  return markers.reduce((more, marker) => withMarker(more, marker, true), worded);
}
