// A command line, kept out of the way of those who use none.
import { fold, html } from "../frame/dom.js";

/** @param {string[]} commands */
export function commandFold(...commands) {
  return fold("For the command line", () =>
    commands.map((command) => html("p", {}, html("code", { class: "command" }, command))),
  );
}
