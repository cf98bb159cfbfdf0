// A field of a tourney that saves itself.
import { html } from "../../frame/dom.js";

const PAUSE_IN_TYPING = 1500;

export class SavedField {
  /** What the server has, or has been sent. */
  saved = "";
  timer = 0;

  /**
   * @param {"input" | "textarea"} tag
   * @param {string} label
   * @param {(text: string) => unknown} save
   * @param {boolean} waits Whether half of the text is of no use, so that a pause saves nothing.
   */
  constructor(tag, label, save, waits = false) {
    this.element = html(tag, { placeholder: label, "aria-label": label });
    const send = () => {
      clearTimeout(this.timer);
      const text = this.element.value.trim();
      if (text !== this.saved) save((this.saved = text));
    };
    this.element.addEventListener("change", send);
    this.element.addEventListener("input", () => {
      clearTimeout(this.timer);
      if (!waits) this.timer = window.setTimeout(send, PAUSE_IN_TYPING);
    });
  }

  /** @param {string} text */
  show(text) {
    if (this.element !== document.activeElement) this.element.value = this.saved = text;
  }
}
