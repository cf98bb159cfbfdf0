// Opens the program's pages in headless Chromium, or in the Firefox that MINER_FIREFOX names.
/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import playwright, { chromium } from "playwright-core";
import { folder } from "./program.js";

export const isFirefox = Boolean(process.env.MINER_FIREFOX);
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: !isFirefox };

// Playwright's usual Firefox is a patched one. This driver takes any, such as Debian's.
const firefox = /** @type {typeof chromium} */ (Reflect.get(playwright, "_bidiFirefox"));
const browser = await (isFirefox
  ? firefox.launch({ executablePath: process.env.MINER_FIREFOX })
  : chromium.launch({ executablePath: process.env.MINER_CHROMIUM ?? "/usr/bin/chromium" }));

export function cleanUp() {
  return browser.close();
}

/**
 * Opens a page for one test, which fails if a page logs an error or asks for any other file.
 * @param {string} name Of a report; or a server's address, where a refusal is no error.
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} options
 */
export async function withPage(name, use, options = {}) {
  const isServed = name.startsWith("http:");
  const context = await browser.newContext({ offline: !isServed, ...options });
  context.setDefaultTimeout(Number(process.env.MINER_PATIENCE ?? 90_000));
  const address = isServed ? name : pathToFileURL(join(folder, name)).href;
  const own = isServed ? `${new URL(name).origin}/` : address;
  /** @type {string[]} */
  const faults = [];
  context.on("console", (message) => {
    const text = message.text();
    if (!(isServed && text.startsWith("Failed to load resource"))) faults.push(text);
  });
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("request", (request) => request.url().startsWith(own) || faults.push(request.url()));
  context.on("dialog", (dialog) => void dialog.accept());
  try {
    const page = await context.newPage();
    await page.goto(address);
    assert.deepEqual(faults, []);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/**
 * The FEN on the first board of a card.
 * @param {Locator} card
 */
export function shownFen(card) {
  return card.locator(".board-frame").first().getAttribute("data-fen");
}

/**
 * @param {Page} page
 * @param {string} name Of the button.
 */
export async function downloaded(page, name) {
  const click = () => page.getByRole("button", { name, exact: true }).first().click();
  if (isFirefox) {
    // Its driver tells of no downloads, so the file is taken from the page.
    await page.evaluate(() => {
      const file = new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob), "#")));
      HTMLAnchorElement.prototype.click = () => {};
      Reflect.set(window, "nextFile", file);
    });
    await click();
    const read = async () => [
      ...new Uint8Array(await (await Reflect.get(window, "nextFile")).arrayBuffer()),
    ];
    return Buffer.from(await page.evaluate(read));
  }
  const download = page.waitForEvent("download");
  await click();
  return readFileSync(await (await download).path());
}
