// Work as a file that the composer keeps: the whole library, or what could not be saved.
import { button, download, fill, html, note } from "../frame/dom.js";
import { counted } from "../frame/words.js";
import { about, ask, attempt, warningsOf } from "./api.js";
import { desk } from "./desk.js";
import { controlRow, filePicker, uploadFields } from "./forms.js";

/**
 * @param {string} name
 * @param {string} text
 */
function downloadBackup(name, text) {
  download(`${name}-${new Date().toISOString().slice(0, 10)}.jsonl`, text, "application/jsonl");
}

/**
 * @param {HTMLElement} screen A backup may be dropped anywhere on it.
 * @param {() => Promise<void>} refresh
 */
export function backupControls(screen, refresh) {
  const messages = html("div", { "aria-live": "polite" });
  const backUp = async () => {
    await desk.saveAll();
    if (desk.unsaved.size > 0) throw new Error("the last change on the board cannot be saved");
    downloadBackup("miner-backup", (await ask("GET backup", {})).text);
  };
  /** @param {File} file */
  const putBack = async (file) => {
    const answer = await ask("POST backup", uploadFields(file, about.most_collection_bytes), file);
    await refresh();
    const studies = counted(answer.studies, "study", "studies");
    const known = answer.already_there > 0 ? ` Here already: ${answer.already_there}.` : "";
    const words = `Put back ${studies} and ${counted(answer.tourneys, "tourney")}.${known}`;
    fill(messages, html("p", {}, words), ...warningsOf(answer));
  };
  const controls = controlRow(
    button("Download a backup", () => attempt(messages, backUp)),
    filePicker("Put a backup back…", putBack, messages, screen),
    note("A backup holds every version of every study, and your tourneys."),
  );
  return html("div", {}, controls, messages);
}

function downloadUnsaved() {
  const versions = [...desk.unsaved.values()].map((study, i) => ({ id: i + 1, version: 1, study }));
  const lines = [{ miner_backup: 1, lines: versions.length }, ...versions];
  downloadBackup("miner-unsaved", lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
}

/** For the time that the server does not answer. A browser keeps each port's data apart. */
export function unsavedWorkNotice() {
  const words = html("span");
  const rescue = button("Download unsaved work", downloadUnsaved);
  desk.onSaveState = () => {
    const keeping = desk.areUnsavedKept
      ? `This browser passes them on only if the new address begins with ${location.host}. Otherwise download them`
      : "This browser cannot keep them. Download them";
    rescue.hidden = desk.unsaved.size === 0;
    words.textContent = rescue.hidden
      ? "All your changes were saved."
      : `Your last changes are not saved. ${keeping} now, and put the file back under Library. `;
  };
  desk.onSaveState();
  return html("div", {}, words, rescue);
}
