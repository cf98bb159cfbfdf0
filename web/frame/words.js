// Numbers, sizes and times. Whatever the terminal says too comes from the program, in its words.

/** @param {number} count */
export function separated(count) {
  return count.toLocaleString("en-US");
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${separated(count)} ${count === 1 ? one : many}`;
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function share(part, whole) {
  if (part === 0) return "0%";
  const percent = (100 * part) / whole;
  if (percent < 0.01) return "<0.01%";
  return part < whole && percent > 99.99 ? ">99.99%" : `${percent.toFixed(2)}%`;
}

/** @param {number} bytes */
export function bytesText(bytes) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return power === 0
    ? `${bytes} B`
    : `${(bytes / 1024 ** power).toFixed(1)} ${"KMGT"[power - 1]}iB`;
}

/** @param {string} utc In ISO 8601. */
export function timeText(utc) {
  return new Date(utc).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {{title: string}} study */
export function attribution({ title }) {
  return title || "Composer unknown";
}

/**
 * Text as a search compares it: without case or accents.
 * @param {string} text
 */
export function searchForm(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @type {[string, string][]} What can be tolerated, each with its words. The first is usual. */
export const TOLERANCES = [
  ["time-wasters,minor-duals", "time-wasters and minor duals"],
  ["time-wasters", "time-wasters only"],
  ["none", "nothing"],
  ["duals", "all duals after the key"],
  ["time-wasters,minor-duals,second-keys", "minor duals, even at the key"],
];

/** @param {string} list */
export function toleranceText(list) {
  return new Map(TOLERANCES).get(list) ?? list.replaceAll(",", ", ");
}
