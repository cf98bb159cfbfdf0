// Fields whose values the browser remembers, places to drop a file, and the settings of all screens.
/** @import { Child } from "../frame/dom.js" */
import { button, html, menu, note } from "../frame/dom.js";
import { recall, remember } from "../frame/storage.js";
import { explained } from "../frame/terms.js";
import { TOLERANCES, bytesText } from "../frame/words.js";
import { attempt, fieldLabels } from "./api.js";

/** @param {Child[]} children */
export function controlRow(...children) {
  return html("div", { class: "row" }, ...children);
}

/** @template {object} Values Each is there once its control is made. */
export class Form {
  onChange = () => {};
  /** @type {Map<string, {usual: string | boolean, show: (value: unknown) => void}>} */
  controls = new Map();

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
   * @param {string | boolean} usual
   * @param {(value: unknown) => void} show
   */
  begin(name, label, usual, show) {
    Object.assign(this.values, { [name]: this.values[name] ?? usual });
    show(this.values[name]);
    this.controls.set(name, { usual, show });
    fieldLabels.set(name, label);
  }

  /** @param {Partial<Values>} values All the other controls get their usual ones. */
  reset(values) {
    const given = new Map(Object.entries(values));
    for (const [name, { usual, show }] of this.controls) {
      if (!given.has(name)) given.set(name, usual);
      show(given.get(name));
    }
    Object.assign(this.values, Object.fromEntries(given));
    remember(this.key, this.values);
    this.onChange();
  }

  /**
   * @param {keyof Values & string} name
   * @param {string} label
   * @param {[string, string][]} choices The first is the default.
   */
  menu(name, label, choices) {
    const { select, element } = menu(label, choices);
    if (!choices.some(([value]) => value === this.values[name]))
      Object.assign(this.values, { [name]: select.value });
    this.begin(name, label, select.value, (value) => (select.value = String(value)));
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
    this.begin(name, label, "", (value) => (input.value = String(value)));
    input.addEventListener("input", () => this.set(name, input.value.trim()));
    return html("label", {}, html("span", {}, ...explained(label)), input);
  }

  /**
   * @param {keyof Values & string} name
   * @param {string} label
   */
  flag(name, label, usually = false) {
    const input = html("input", { type: "checkbox" });
    this.begin(name, label, usually, (value) => (input.checked = Boolean(value)));
    input.addEventListener("change", () => this.set(name, input.checked));
    return html("label", {}, input, html("span", {}, ...explained(label)));
  }
}

/** @type {[string, string][]} */
export const LANGUAGES = [
  "English",
  "Dutch",
  "French",
  "German",
  "Italian",
  "Russian",
  "Spanish",
].map((name) => [name.toLowerCase(), name]);

/** @type {Form<{tolerate: string, language: string, encoding: string, online: boolean}>} */
export const settings = new Form("settings");

export function settingsFold() {
  return html(
    "details",
    { class: "settings" },
    html("summary", {}, "Settings"),
    controlRow(
      settings.menu("tolerate", "Tolerate", TOLERANCES),
      settings.menu("language", "Language of the moves", LANGUAGES),
      settings.text("encoding", "Encoding of files", "such as cp1251"),
      note("A new tourney begins with these, and then has its own."),
    ),
    controlRow(
      settings.flag("online", "Ask the online tablebase"),
      note(
        "This shows your positions of up to eight men to Lichess, though they may be unpublished. ",
        "If miner was started with a tablebase server, that one is always asked instead.",
      ),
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
 * A button that asks for files, which may also be dropped on it or on `target`.
 * @param {string} words
 * @param {(files: File[]) => void} take
 * @param {{target?: HTMLElement, isWide?: boolean, takesMany?: boolean}} form
 */
export function filesPicker(words, take, { target, isWide = !target, takesMany = true }) {
  const input = html("input", { type: "file" });
  input.multiple = takesMany;
  const element = html("label", { class: isWide ? "picker drop" : "picker" }, words, input);
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = "";
  });
  acceptDrops(target ?? element, take);
  return element;
}

/**
 * The same for one file.
 * @param {string} words
 * @param {(file: File) => Promise<unknown>} take
 * @param {Element} faults Where a failure is shown.
 * @param {HTMLElement} [target]
 */
export function filePicker(words, take, faults, target) {
  /** @param {File[]} files */
  const takeOne = ([file, ...others]) =>
    attempt(faults, async () => {
      if (others.length > 0) throw new Error("drop one file at a time");
      if (file) await take(file);
    });
  return filesPicker(words, takeOne, { target, takesMany: false });
}

/**
 * @param {string} what
 * @param {Element} faults
 * @param {() => Promise<unknown>} remove
 */
export function removeButton(what, faults, remove, words = "Remove") {
  return button(words, () => confirm(`Remove ${what}?`) && attempt(faults, remove));
}
