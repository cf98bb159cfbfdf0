// Runs the built program, and opens its pages in headless Chromium.
/** @import { BrowserContextOptions, Locator } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

delete process.env.SYZYGY_PATH;

export const folder = mkdtempSync(join(tmpdir(), "miner-pages-"));

const browser = await chromium.launch({
  executablePath: process.env.MINER_CHROMIUM ?? "/usr/bin/chromium",
});

export async function cleanUp() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/**
 * @param {string[]} words
 * @returns {any} What the command prints with --json.
 */
export function miner(...words) {
  const program = process.env.MINER_PROGRAM ?? assert.fail("MINER_PROGRAM must name the program");
  const options = { cwd: folder, maxBuffer: 1 << 28 };
  return JSON.parse(
    execFileSync(program, [...words, "--json", "--data-dir=data"], options).toString(),
  );
}

/**
 * Opens a page for one test, which fails if the page logs an error or asks for any other file.
 * @param {string} name
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 * @param {BrowserContextOptions} options
 */
export async function withPage(name, use, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  page.setDefaultTimeout(60_000);
  const address = pathToFileURL(join(folder, name)).href;
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === address || faults.push(request.url()));
  try {
    await page.goto(address);
    assert.deepEqual(faults, []);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

/**
 * The FEN on the first board of a card.
 * @param {Locator} card
 */
export function shownFen(card) {
  return card.locator(".board-frame").first().getAttribute("data-fen");
}
