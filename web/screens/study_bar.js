// Above the board: opening a study, undoing, and its heading and task.
/** @import { Study } from "./types.js" */
import { menOf, whiteMoves } from "../board/board.js";
import { button, html, isTypingIn, menu } from "../frame/dom.js";
import { attempt } from "./api.js";
import { desk } from "./desk.js";
import { controlRow, filePicker } from "./forms.js";
import { fenOf } from "./hand.js";
import { newStudy } from "./manuscript.js";

const KINGS_ALONE = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";

/**
 * @param {string} label
 * @param {(tags: Study["tags"]) => string} nameIn The tag that holds it.
 * @param {number} size
 */
function tagField(label, nameIn, size) {
  const input = html("input", {
    placeholder: label,
    "aria-label": label,
    size,
    style: `flex:${size} 1 3.5rem;min-width:0`,
  });
  input.addEventListener("input", () => {
    const { study } = desk;
    const name = nameIn(study.tags);
    // Other programs read the composer from White, which must not keep an earlier name.
    const isTwice = name === "Composer" && study.tags.White === study.tags.Composer;
    const names = isTwice ? [name, "White"] : [name];
    const typed = Object.fromEntries(names.map((one) => [one, input.value]));
    desk.edit({ ...study, tags: { ...study.tags, ...typed } }, label);
  });
  const update = () => {
    const { tags } = desk.study;
    // PGN writes question marks for what is unknown.
    const text = (tags[nameIn(tags)] ?? "").replace(/^[?.]+$|(\.\?\?)+$/, "");
    if (input.value !== text && desk.typedIn !== label) input.value = text;
  };
  return { input, update };
}

export class StudyBar {
  faults = html("div");
  undo = button("Undo", desk.undo, { title: "Ctrl+Z" });
  redo = button("Redo", desk.redo, { title: "Ctrl+Y" });
  fields = [
    tagField("Title", () => "Title", 15),
    tagField("Tags, between commas", () => "Keywords", 13),
    tagField("Composer", (tags) => ("Composer" in tags ? "Composer" : "White"), 12),
    tagField("Source", () => "Event", 12),
    tagField("Year", () => "Date", 3),
  ];
  turn = menu("To move", [
    ["w", "White"],
    ["b", "Black"],
  ]);
  goal = menu("White is to", [
    ["win", "win"],
    ["draw", "draw"],
    ["", "(not stated)"],
  ]);
  task = controlRow(this.turn.element, this.goal.element);
  heading = html(
    "div",
    { class: "heading" },
    controlRow(...this.fields.slice(0, 2).map(({ input }) => input)),
    controlRow(...this.fields.slice(2).map(({ input }) => input)),
  );
  onNew = () => {};

  /** @param {HTMLElement} screen Files may be dropped anywhere on it, and text pasted. */
  constructor(screen) {
    const paste = html("textarea", {
      class: "wide",
      rows: 1,
      placeholder: "Paste a FEN, a list of men, a link or a PGN",
      "aria-label": "Position or study",
    });
    /** @param {string} text */
    const open = (text) =>
      attempt(this.faults, async () => {
        paste.value = text;
        await desk.openFile(new Blob([text]));
        paste.value = "";
      });
    paste.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      open(paste.value);
    });
    addEventListener("paste", (event) => {
      const isForField = isTypingIn(event.target) && (event.target !== paste || paste.value !== "");
      if (screen.hidden || isForField) return;
      event.preventDefault();
      open(event.clipboardData?.getData("text") ?? "");
    });
    addEventListener("keydown", (event) => {
      // Text that is not yet part of the study has its own undoing.
      const isOutside =
        event.target instanceof Element && event.target.matches("form input, textarea");
      if (screen.hidden || !(event.ctrlKey || event.metaKey) || isOutside) return;
      const key = event.key.toLowerCase();
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      (key === "z" && !event.shiftKey ? desk.undo : desk.redo)();
    });
    this.turn.select.addEventListener("change", () =>
      desk.edit({ ...desk.study, fen: fenOf(menOf(desk.study.fen), this.turn.select.value) }),
    );
    this.goal.select.addEventListener("change", () => {
      const { value: goal } = this.goal.select;
      // Without a goal, the tags would set the task.
      /** @type {Study["tags"]} */
      const unstated = goal ? {} : { Result: "", Stipulation: "" };
      desk.edit({ ...desk.study, goal, tags: { ...desk.study.tags, ...unstated } });
    });
    const controls = controlRow(
      button("New", () => {
        desk.open(newStudy(KINGS_ALONE));
        this.onNew();
      }),
      paste,
      button("Open", () => open(paste.value)),
      filePicker("File…", (file) => desk.openFile(file), this.faults, screen),
      this.undo,
      this.redo,
      desk.state,
    );
    this.element = html("div", { class: "study-bar" }, controls, this.faults, desk.notices);
  }

  update() {
    this.undo.disabled = desk.past.length === 0;
    this.redo.disabled = desk.undone.length === 0;
    this.turn.select.value = whiteMoves(desk.study.fen) ? "w" : "b";
    this.goal.select.value = desk.study.goal;
    for (const field of this.fields) field.update();
  }
}
