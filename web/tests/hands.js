// What a user does on the page of `miner serve`.
/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { downloaded } from "./browser.js";

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}

/**
 * @param {Page} page
 * @param {string[]} names Of a screen, and of its part.
 */
export async function visit(page, ...names) {
  for (const name of names) await page.getByRole("link", { name, exact: true }).click();
}

/**
 * Waits for a text to be in view.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export function see(page, text, within = "main") {
  return page.locator(within).getByText(text).and(page.locator(":visible")).first().waitFor();
}

/**
 * Waits for the board in view to show a position.
 * @param {Page} page
 * @param {string} fen Or its beginning.
 */
export function seeBoard(page, fen) {
  return page.locator(`.handled[data-fen^="${fen}"]:visible`).waitFor();
}

/**
 * @param {Page} page
 * @param {string} square It may be off the board, such as "j4".
 * @returns {Promise<[number, number]>}
 */
export async function centreOf(page, square) {
  const frame = page.locator(".handled:visible");
  await frame.scrollIntoViewIfNeeded();
  const box = await frame.evaluate((board) =>
    board.querySelector(".light")?.getBoundingClientRect().toJSON(),
  );
  assert.ok(box);
  const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1])];
  return [box.x + ((file + 0.5) * box.width) / 8, box.y + ((8.5 - rank) * box.height) / 8];
}

/**
 * @param {Page} page
 * @param {string} square
 */
export async function tap(page, square) {
  await page.mouse.click(...(await centreOf(page, square)));
}

/**
 * @param {Page} page
 * @param {string} from
 * @param {string} to
 * @param {() => Promise<void>} whileHeld
 */
export async function drag(page, from, to, whileHeld = async () => {}) {
  await page.mouse.move(...(await centreOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf(page, to)), { steps: 2 });
  await whileHeld();
  await page.mouse.up();
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  const box = page.getByLabel("Position or study");
  // Firefox's driver would type it, with Enter for each line break.
  await box.evaluate((area, value) => Object.assign(area, { value }), text);
  await box.press("Enter");
}

/**
 * @param {Page} page
 * @param {Record<string, string>} files By their names. Each character is one byte if `isBinary`.
 */
export async function dropFiles(page, files, isBinary = false) {
  const contents = Object.entries(files).map(([name, text]) => ({
    name,
    bytes: [...Buffer.from(text, isBinary ? "latin1" : "utf8")],
  }));
  await page.locator(".drop:visible").evaluate((target, dropped) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of dropped)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}

/**
 * @param {Page} page
 * @param {string | RegExp} summary
 */
export function unfold(page, summary) {
  return page.locator("summary:visible", { hasText: summary }).first().click();
}

/**
 * @param {Page} page
 * @param {string} label
 */
export function field(page, label) {
  return page.getByLabel(label, { exact: true }).and(page.locator(":visible")).first();
}

/** @param {Page} page */
export async function assertFits(page) {
  const widths = await page.evaluate(() => [document.documentElement.scrollWidth, innerWidth]);
  assert.ok(Number(widths[0]) <= Number(widths[1]), `the page is ${widths[0]} wide`);
}

/**
 * The moves of the exported PGN.
 * @param {Page} page
 */
export async function exportedMoves(page) {
  const pgn = (await downloaded(page, "PGN")).toString();
  return pgn
    .replace(/^\[.*$/gm, "")
    .replace(/\s+/g, " ")
    .trim();
}
