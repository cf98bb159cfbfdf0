// Fields whose values the browser remembers, places to drop a file, and the settings of all screens.
/** @import { Child } from "../frame/dom.js" */
import { button, html, menu } from "../frame/dom.js";
import { recall, remember } from "../frame/storage.js";
import { bytesText } from "../frame/words.js";
import { attempt, fieldLabels } from "./api.js";

/** @param {Child[]} children */
export function controlRow(...children) {
  return html("div", { class: "row" }, ...children);
}

/** @template {object} Values Each is there once its control is made. */
export class Form {
  onChange = () => {};

  /** @param {string} name */
  constructor(name) {
    this.key = `form.${name}`;
    this.values = /** @type {Values} */ (recall(this.key) ?? {});
  }

  /**
   * @param {keyof Values & string} name
   * @param {unknown} value
   */
  set(name, value) {
    Object.assign(this.values, { [name]: value });
    remember(this.key, this.values);
    this.onChange();
  }

  /**
   * @param {keyof Values & string} name
   * @param {string} label
   * @param {string | boolean} value
   */
  begin(name, label, value) {
    Object.assign(this.values, { [name]: value });
    fieldLabels.set(name, label);
  }

  /**
   * @param {keyof Values & string} name
   * @param {string} label
   * @param {[string, string][]} choices The first is the default.
   */
  menu(name, label, choices) {
    const { select, element } = menu(label, choices);
    if (choices.some(([value]) => value === this.values[name]))
      select.value = String(this.values[name]);
    this.begin(name, label, select.value);
    select.addEventListener("change", () => this.set(name, select.value));
    return element;
  }

  /**
   * @param {keyof Values & string} name
   * @param {string} label
   * @param {string} placeholder
   */
  text(name, label, placeholder) {
    const input = html("input", { placeholder, size: Math.max(6, placeholder.length) });
    input.value = String(this.values[name] ?? "");
    this.begin(name, label, input.value);
    input.addEventListener("input", () => this.set(name, input.value.trim()));
    return html("label", {}, label, input);
  }

  /**
   * @param {keyof Values & string} name
   * @param {string} label
   */
  flag(name, label, usually = false) {
    const input = html("input", { type: "checkbox" });
    input.checked = Boolean(this.values[name] ?? usually);
    this.begin(name, label, input.checked);
    input.addEventListener("change", () => this.set(name, input.checked));
    return html("label", {}, input, label);
  }
}

/** @type {[string, string][]} */
export const TOLERANCES = [
  ["time-wasters,minor-duals", "time-wasters and minor duals"],
  ["time-wasters", "time-wasters only"],
  ["none", "nothing"],
  ["duals", "all duals after the key"],
  ["time-wasters,minor-duals,second-keys", "minor duals, even at the key"],
];

/** @type {Form<{tolerate: string, language: string, encoding: string}>} */
export const settings = new Form("settings");

export function settingsFold() {
  const languages = ["English", "Dutch", "French", "German", "Italian", "Russian", "Spanish"];
  return html(
    "details",
    { class: "settings" },
    html("summary", {}, "Settings"),
    controlRow(
      settings.menu("tolerate", "Tolerate", TOLERANCES),
      settings.menu(
        "language",
        "Language of the moves",
        languages.map((name) => [name.toLowerCase(), name]),
      ),
      settings.text("encoding", "Encoding of files", "such as cp1251"),
    ),
  );
}

/**
 * The fields that go with a file.
 * @param {Blob} file Pasted text has no name, and is always UTF-8.
 * @param {number} mostBytes
 */
export function uploadFields(file, mostBytes) {
  const { language, encoding } = settings.values;
  const name = file instanceof File ? file.name : "";
  if (file.size > mostBytes) {
    throw new Error(`${name || "the text"} is larger than ${bytesText(mostBytes)}`);
  }
  return { name, language, encoding: name && encoding };
}

/**
 * @param {HTMLElement} element
 * @param {(files: File[]) => void} take
 */
export function acceptDrops(element, take) {
  element.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  element.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    take(files);
  });
}

/**
 * A button that asks for a file, which may also be dropped on it or on `target`.
 * @param {string} words
 * @param {(file: File) => Promise<unknown>} take
 * @param {Element} faults Where a failure is shown.
 * @param {HTMLElement} [target]
 */
export function filePicker(words, take, faults, target) {
  const input = html("input", { type: "file" });
  const element = html("label", { class: target ? "picker" : "picker drop" }, words, input);
  /** @param {File[]} files */
  const takeOne = ([file, ...others]) =>
    attempt(faults, async () => {
      if (others.length > 0) throw new Error("drop one file at a time");
      if (file) await take(file);
    });
  input.addEventListener("change", () => {
    takeOne([...(input.files ?? [])]);
    input.value = "";
  });
  acceptDrops(target ?? element, takeOne);
  return element;
}

/**
 * @param {string} what
 * @param {Element} faults
 * @param {() => Promise<unknown>} remove
 */
export function removeButton(what, faults, remove, words = "Remove") {
  return button(words, () => confirm(`Remove ${what}?`) && attempt(faults, remove));
}
