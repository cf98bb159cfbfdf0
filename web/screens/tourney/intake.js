// Where entries come in: many files at once, or the text of a letter.
/** @import { TourneyFile } from "./tourney_file.js" */
import { button, fill, html, menu } from "../../frame/dom.js";
import { about, ask, complaint } from "../api.js";
import { LANGUAGES, controlRow, filesPicker, settings, uploadFields } from "../forms.js";

/** @param {string} usual */
export function languageMenu(usual) {
  const language = menu("Language of its moves", LANGUAGES);
  language.select.value = usual.toLowerCase();
  return language;
}

/**
 * @param {number} id Of the tourney.
 * @param {Blob} blob
 * @param {string} language
 * @param {{corrects?: number}} purpose
 */
export async function sendEntries(id, blob, language, purpose = {}) {
  const { name } = uploadFields(blob, about.most_study_file_bytes);
  return (await ask("POST tourneys/ID/entries", { id, name, language, ...purpose }, blob)).numbers;
}

export class Intake {
  letter = html("textarea", {
    class: "wide",
    rows: 2,
    placeholder: "Paste an e-mail or a PGN",
    "aria-label": "Text of new entries",
  });
  language = languageMenu(settings.values.language);
  messages = html("div", { "aria-live": "polite" });
  /** @type {(number: number) => void} Told of the first new entry. */
  onAdded = () => {};

  /**
   * @param {TourneyFile} file
   * @param {HTMLElement} screen Files may be dropped anywhere on it.
   */
  constructor(file, screen) {
    this.file = file;
    const addLetter = async () => {
      if (await this.add([new Blob([this.letter.value])])) this.letter.value = "";
    };
    const picker = filesPicker("Drop files here, or choose them", (files) => void this.add(files), {
      target: screen,
      isWide: true,
    });
    const controls = controlRow(
      this.letter,
      button("Add", () => void addLetter()),
      this.language.element,
    );
    this.element = html(
      "div",
      {},
      html("div", { class: "intake" }, picker, controls),
      this.messages,
    );
  }

  /**
   * One that is refused spoils no other.
   * @param {Blob[]} blobs
   */
  async add(blobs) {
    fill(this.messages);
    const numbers = [];
    for (const blob of blobs) {
      try {
        numbers.push(...(await sendEntries(this.file.id, blob, this.language.select.value)));
      } catch (error) {
        this.messages.append(complaint(error));
      }
    }
    const [first, last] = [numbers[0], numbers.at(-1)];
    if (first === undefined) return false;
    const words = first === last ? `entry ${first}` : `entries ${first} to ${last}`;
    this.messages.prepend(html("p", { class: "note" }, `Added ${words}.`));
    this.onAdded(first);
    await this.file.checkIfDue();
    return true;
  }
}
