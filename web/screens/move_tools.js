// What can be done to the move on the board: marks, a comment, its place in the tree.
/** @import { Step } from "../board/notation.js" */
/** @import { WrittenNode } from "./types.js" */
import { button, fill, html } from "../frame/dom.js";
import { moveText, pathTo } from "../board/notation.js";
import { desk } from "./desk.js";
import { controlRow } from "./forms.js";
import {
  endOfMinersLine,
  withMinersLine,
  withNotes,
  withSolutionThrough,
  withoutMove,
} from "./manuscript.js";
import { MOVE_MARKS, hasMarker, withMarker, withWords, wordsOfComment } from "./markers.js";

/**
 * @param {string} words
 * @param {boolean} isOn
 * @param {() => void} act
 */
function toggleButton(words, isOn, act) {
  return button(words, act, { "aria-pressed": String(isOn) });
}

/**
 * @param {Step} step
 * @param {number} source
 */
function noteButtons(step, source) {
  const written = () => desk.study.nodes[source] ?? {};
  const write = (/** @type {WrittenNode} */ notes) =>
    desk.edit(withNotes(desk.study, source, notes));
  const marks = Object.entries(MOVE_MARKS).map(([sign, nag]) => {
    const { nags = [] } = written();
    const others = nags.filter((other) => !Object.values(MOVE_MARKS).includes(other));
    const isOn = nags.includes(nag);
    return toggleButton(sign, isOn, () => write({ nags: isOn ? others : [nag, ...others] }));
  });
  /** @type {(words: string, marker: import("./markers.js").Marker) => HTMLElement} */
  const markerButton = (words, marker) => {
    const isOn = hasMarker(written(), marker);
    return toggleButton(words, isOn, () => write(withMarker(written(), marker, !isOn)));
  };
  const isSideLine = pathTo(step).some((move) => move.up?.children[0] !== move);
  return [
    html("span", { class: "marks" }, ...marks),
    isSideLine &&
      button("Make it the solution", () => desk.edit(withSolutionThrough(desk.study, step))),
    isSideLine && markerButton("A main line too", "<main>"),
    markerButton("Solution ends here", "<eg>"),
    button("Delete from here", () => desk.edit(withoutMove(desk.study, step))),
  ];
}

export class MoveTools {
  buttons = controlRow();
  comment = html("input", { class: "wide", "aria-label": "Comment" });
  element = html("div", { class: "move-tools" }, this.buttons, controlRow(this.comment));
  /** @type {number | undefined} */
  source;

  constructor() {
    this.comment.addEventListener("input", () => {
      if (this.source === undefined) return;
      const notes = withWords(desk.study.nodes[this.source] ?? {}, this.comment.value);
      desk.edit(withNotes(desk.study, this.source, notes), `comment ${this.source}`);
    });
  }

  /** @param {Step} step */
  show(step) {
    const { source } = step;
    const end = endOfMinersLine(step);
    const focused = [...this.buttons.querySelectorAll("button")].findIndex((one) =>
      one.matches(":focus"),
    );
    fill(
      this.buttons,
      ...(step.up && source !== undefined ? noteButtons(step, source) : []),
      end.source === undefined &&
        button(`Keep miner's line, to ${moveText(end)}`, () =>
          desk.edit(withMinersLine(desk.study, step)),
        ),
    );
    this.buttons.querySelectorAll("button")[focused]?.focus();
    const isTyping = source === this.source && desk.typedIn === `comment ${source}`;
    this.source = source;
    this.comment.hidden = source === undefined;
    this.comment.placeholder = step.up
      ? `Comment after ${moveText(step)}`
      : "Comment before the first move";
    if (!isTyping) this.comment.value = wordsOfComment(desk.study.nodes[source ?? -1] ?? {});
  }
}
