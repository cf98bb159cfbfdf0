// The study on the board, with its history. Every change goes to the library at once.
/** @import { Study, Version } from "./types.js" */
import { caution, fill, html } from "../frame/dom.js";
import { recall, remember } from "../frame/storage.js";
import { Unheard, about, ask, complaint, warningsOf } from "./api.js";
import { uploadFields } from "./forms.js";
import { newStudy } from "./manuscript.js";

/** @typedef {{key: string, id?: number, version?: number}} Folder A study's place in the library. */
/** @typedef {{study: Study, folder: Folder}} Draft */

const PAUSE_IN_TYPING = 700;
const PAUSE_BEFORE_RETRY = 2000;
const FIRST_POSITION = "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1";

const unsavedDrafts = () => /** @type {Record<string, Draft>} */ (recall("unsaved") ?? {});

/**
 * Until the server has a draft the browser keeps it, for the next page on this port.
 * @param {string} key
 * @param {Draft | undefined} draft
 * @returns {boolean} Whether the browser agreed.
 */
function keepUnsaved(key, draft) {
  return remember("unsaved", { ...unsavedDrafts(), [key]: draft });
}

/** @param {Draft} draft */
function saveDraft({ study, folder: { id, version } }) {
  return ask("POST studies", { study, id, version });
}

/**
 * @param {Study} study
 * @param {number} original The id of the study that was changed elsewhere.
 * @returns {Study}
 */
function markedAsCopy(study, original) {
  return { ...study, tags: { ...study.tags, CopyOf: String(original) } };
}

/**
 * miner's own finds have a name such as "Candidate 35" where PGN has the composer.
 * @param {Study} study
 * @returns {Study}
 */
function withoutFindAsComposer(study) {
  const { White: name = "", Event: command = "", Result = "" } = study.tags;
  if (!/^miner (family|neighbours|introduce|compose)\b/.test(command)) return study;
  const material = /--material (\w+)/.exec(command)?.[1];
  const title = [material, name.replace("Candidate", "find")].filter(Boolean).join(", ");
  return { ...study, tags: { Title: title, Result } };
}

/**
 * @param {Blob} file Or pasted text.
 */
export async function readStudy(file) {
  return ask("POST read", uploadFields(file, about.most_study_file_bytes), file);
}

class Desk {
  /** @type {Draft} */
  now = { study: newStudy(FIRST_POSITION), folder: { key: crypto.randomUUID() } };
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  undone = [];
  /** @type {Map<Folder, Study>} */
  unsaved = new Map();
  /** Whether the browser has them too. */
  areUnsavedKept = true;
  /** @type {Promise<void> | undefined} */
  saving;
  timer = 0;
  /** The field whose typing made the last change. */
  typedIn = "";
  state = html("span", { class: "note saving", "aria-live": "polite" });
  notices = html("div");
  onChange = () => {};
  onSaveState = () => {};

  get study() {
    return this.now.study;
  }

  /** Takes up this tab's study, or else the one that was last saved. */
  async resume() {
    let id = Number(recall("study", "sessionStorage"));
    for (const [key, draft] of Object.entries(unsavedDrafts())) {
      const saved = await saveDraft(draft).catch((error) => this.notices.append(complaint(error)));
      if (!saved) continue;
      const original = draft.folder.id;
      if (original && original !== saved.id)
        await saveDraft({ study: markedAsCopy(draft.study, original), folder: { key, ...saved } });
      keepUnsaved(key, undefined);
      if (key === recall("folder", "sessionStorage")) id = saved.id;
    }
    const own = id && (await ask("GET studies/ID", { id }).catch(() => undefined));
    const answer = own || (await ask("GET studies", {}));
    const latest = answer.versions[0];
    if (latest?.study) this.show({ study: latest.study, folder: this.folderOf(latest) }, false);
    this.notices.append(...warningsOf(answer));
  }

  /** @param {Partial<Version>} name */
  folderOf({ id, version }) {
    const open = [this.now, ...this.past, ...this.undone].map(({ folder }) => folder);
    const known = open.find((folder) => id && folder.id === id && folder.version === version);
    return known ?? { key: crypto.randomUUID(), id, version };
  }

  /**
   * @param {Study} study
   * @param {Partial<Version>} latest Of the same study in the library. Without it, it is a new one.
   * @param {string[]} warnings
   */
  open(study, latest = {}, warnings = []) {
    this.change({ study, folder: this.folderOf(latest) });
    fill(this.notices, ...warningsOf({ warnings }));
    location.hash = "board";
  }

  /** @param {Study} study That of a job. It is opened unless its diagram is on the board. */
  bringUp(study) {
    if (study.fen !== this.study.fen) this.open(study);
    location.hash = "board";
  }

  /** @param {Blob} file */
  async openFile(file) {
    const { study, warnings } = await readStudy(file);
    this.open(withoutFindAsComposer(study), {}, warnings);
  }

  /**
   * @param {Study} study
   * @param {string} field Changes typed in one field are undone together.
   */
  edit(study, field = "") {
    this.change({ study, folder: this.now.folder }, field);
  }

  /** @param {Draft} draft */
  change(draft, field = "") {
    if (!field || field !== this.typedIn) this.past.push(this.now);
    this.undone = [];
    this.typedIn = field;
    this.show(draft, true);
  }

  /**
   * @param {Draft[]} from
   * @param {Draft[]} to
   */
  retrace(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.now);
    this.typedIn = "";
    this.show(draft, draft.folder === this.now.folder);
  }

  undo = () => this.retrace(this.past, this.undone);
  redo = () => this.retrace(this.undone, this.past);

  /**
   * @param {Draft} draft
   * @param {boolean} saves
   */
  show(draft, saves) {
    if (draft.folder !== this.now.folder) fill(this.notices);
    this.now = draft;
    if (saves) {
      this.unsaved.set(draft.folder, draft.study);
      this.areUnsavedKept = keepUnsaved(draft.folder.key, draft);
      this.saveAfter(this.typedIn ? PAUSE_IN_TYPING : 0);
    }
    this.noteState();
    this.onChange();
  }

  noteState() {
    const { key, id } = this.now.folder;
    remember("study", id ?? null, "sessionStorage");
    remember("folder", key, "sessionStorage");
    this.state.textContent = this.unsaved.size > 0 ? "Not saved yet" : id ? "Saved" : "";
    this.onSaveState();
  }

  /** @param {number} milliseconds */
  saveAfter(milliseconds) {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.saveAll(), milliseconds);
  }

  /** Ends when all is saved, or cannot be. */
  saveAll() {
    return (this.saving ??= this.saveEach().finally(() => (this.saving = undefined)));
  }

  async saveEach() {
    try {
      while (this.unsaved.size > 0) {
        for (const [folder, study] of this.unsaved) await this.save({ study, folder });
      }
    } catch (error) {
      if (error instanceof Unheard) this.saveAfter(PAUSE_BEFORE_RETRY);
      else fill(this.notices, complaint(error));
    }
  }

  /** @param {Draft} draft */
  async save({ study, folder }) {
    const answer = await saveDraft({ study, folder });
    const { id, version } = answer;
    if (answer.warnings.length > 0) fill(this.notices, ...warningsOf(answer));
    if (folder.id && folder.id !== id) {
      const words = "This study was changed or removed elsewhere, so yours is saved as a copy.";
      fill(this.notices, caution(words));
      const copy = markedAsCopy(this.unsaved.get(folder) ?? study, folder.id);
      this.unsaved.set(folder, copy);
      if (folder === this.now.folder) this.show({ study: copy, folder }, false);
    }
    Object.assign(folder, { id, version });
    const newer = this.unsaved.get(folder);
    if (newer === study) this.unsaved.delete(folder);
    keepUnsaved(folder.key, newer && newer !== study ? { study: newer, folder } : undefined);
    this.noteState();
  }
}

export const desk = new Desk();
