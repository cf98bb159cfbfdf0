// A composer's work leaves the page whole, and comes back whole.
/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { cleanUp, downloaded, withPage } from "./browser.js";
import { drag, exportedMoves, paste, press, see, seeBoard, visit } from "./hands.js";
import { SAAVEDRA, Served, folder, miner, studyPgn } from "./program.js";

const RETI = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1";
const TWO_LINES = "8/8/8/8/4PkP1/8/8/5K2 w - - 0 1";

const server = await new Served().start();

after(async () => {
  await cleanUp();
  await server.stop();
});

/** @param {Page} page */
async function startWithEmptyLibrary(page) {
  await server.stop();
  for (const name of ["library.sqlite", "library-backups"])
    rmSync(join(folder, "data", name), { recursive: true, force: true });
  await page.goto(`${(await server.start()).address}#library`);
  await see(page, "What you do on the board is saved here.");
}

/**
 * @param {Page} page
 * @param {Buffer} buffer
 */
function putBack(page, buffer) {
  const file = { name: "backup", mimeType: "text/plain", buffer };
  return page.getByLabel("Put a backup back").setInputFiles(file);
}

test("a backup holds illegal positions, hidden moves and old versions, and comes back", () =>
  withPage(server.address, async (page) => {
    await paste(page, studyPgn("Doe", RETI, "1.Kg7! {two aims} h4 (1...Kb6 {the other} 2.Kf6)"));
    await seeBoard(page, RETI);
    await drag(page, "h8", "a7");
    await see(page, /^Illegal position/);
    await see(page, /^Saved$/);
    await paste(page, studyPgn("Roe", SAAVEDRA, "1.c7 Rd6+! {a hidden check}"));
    await seeBoard(page, SAAVEDRA);
    await drag(page, "d5", "j5");
    await see(page, /cannot be played/);
    await visit(page, "Library");
    const pgn = await downloaded(page, "Download these as PGN");
    const words = `${pgn}`.replace(/\s+/g, " ");
    assert.match(words, /Roe.* 1\.\.\.Rd5-d6! \(a hidden check\)\} 1\. c7 1-0/);
    assert.match(words, /Doe.*FEN "8\/K7\/k1P5.*1\.Kh8-g7! \(two aims\).*Ka6-b6 \(the other\)/);
    const backup = await downloaded(page, "Download a backup");
    await putBack(page, pgn);
    await see(page, "Put back 0 studies and 0 tourneys. Here already: 2.");

    await startWithEmptyLibrary(page);
    await putBack(page, backup);
    await see(page, "Put back 2 studies");
    assert.equal(`${await downloaded(page, "Download a backup")}`, `${backup}`);
    assert.equal(await page.getByRole("button", { name: "2 versions" }).count(), 2);
    await page.getByRole("button", { name: "Open on the board" }).last().click();
    await drag(page, "a7", "h8");
    await seeBoard(page, RETI);
    assert.match(await exportedMoves(page), /^1\. Kg7 \$1 \{two aims\} 1\.\.\. h4 \(.*the other/);
  }));

test("a damaged library is mended, and the page says so", async () => {
  const file = join(folder, "data", "library.sqlite");
  writeFileSync(file, readFileSync(file).fill(0, 3 * 4096, 4 * 4096));
  await withPage(server.address, async (page) => {
    await seeBoard(page, RETI);
    await see(page, /found damaged .* nothing was lost/);
    await visit(page, "Library");
    await see(page, "2 of 2");
    await see(page, /found damaged/);
  });
});

test("miner's solution is exported under what was typed, even before the verdict", () =>
  withPage(server.address, async (page) => {
    await paste(page, studyPgn("Roe", SAAVEDRA, ""));
    await seeBoard(page, SAAVEDRA);
    await see(page, /^Sound/);
    await page.getByLabel("Composer").first().fill("Doe");
    await page.getByLabel("Source").first().fill("Our club");
    await page.getByLabel("Comment", { exact: true }).fill("For my father.");
    const pgn = `${await downloaded(page, "PGN")}`;
    assert.match(pgn, /\[Event "Our club"\][^]*\[White "Doe"\][^]*\{For my father\.[^]*c8=R/);
    assert.doesNotMatch(pgn, /Roe/);

    /** @type {(value?: unknown) => void} */
    let release = () => {};
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/jobs/verdict", (route) => released.then(() => route.continue()));
    await paste(page, "Kd1 Pc3 - Kf8");
    await seeBoard(page, "5k2/");
    const early = exportedMoves(page);
    await see(page, "Waiting for miner's solution");
    release();
    assert.match(await early, /1\. Kc2/);

    await paste(page, studyPgn("Doe", "k7/8/8/8/8/8/8/K7 w - - 0 1", ""));
    await seeBoard(page, "k7/");
    await exportedMoves(page);
    await see(page, "Exported without a solution");
  }));

test("miner's line is kept with its marks and main lines, which outlast a comment", () =>
  withPage(server.address, async (page) => {
    await paste(page, TWO_LINES);
    await seeBoard(page, TWO_LINES);
    await see(page, /^Sound/);
    await page.getByRole("button", { name: /^Keep miner's line/ }).click();
    await page.locator(".notation > .move:not(.found)").first().waitFor();
    const kept = await exportedMoves(page);
    assert.match(kept, /^1\. Kf2 \$1 /);
    const [, fork = ""] = /\(\d+\.\.\. (\S+) \{<main>\}/.exec(kept) ?? assert.fail(kept);

    await page
      .locator(".notation .variation > .move:not(.found)", { hasText: fork })
      .first()
      .click();
    await page.getByLabel("Comment", { exact: true }).fill("");
    await page.keyboard.type("the other way", { delay: 20 });
    assert.equal(await exportedMoves(page), kept.replace("{<main>}", "{the other way <main>}"));
    await press(page, "Make it the solution");
    assert.match(await exportedMoves(page), /\{the other way <main>\} \(\S+ \S+ \{<main>\}/);
  }));

test("while the server is down the board shows what is kept, and that can be taken along", () =>
  withPage(server.address, async (page) => {
    await paste(page, studyPgn("Doe", SAAVEDRA, "1.c7 {kept}"));
    await seeBoard(page, SAAVEDRA);
    await page.locator('.moves [data-san="Kb7"]').waitFor();
    await see(page, /^Saved$/);
    await server.stop("SIGKILL");
    await press(page, "Play");
    await drag(page, "b6", "b7");
    await see(page, "All your changes were saved.");
    await press(page, "Set up");
    await drag(page, "a1", "h1");
    await seeBoard(page, "8/8/1KP5/3r4/8/8/8/7k");
    await drag(page, "h1", "h2");
    await seeBoard(page, "8/8/1KP5/3r4/8/8/7k/8");
    await see(page, `only if the new address begins with ${new URL(server.address).host}`);
    const unsaved = await downloaded(page, "Download unsaved work");

    await server.start();
    // A new browser has as little as one on another port.
    await withPage(`${server.address}#library`, async (other) => {
      await putBack(other, unsaved);
      await see(other, "Put back 1 study");
      await press(other, "Open on the board");
      await seeBoard(other, "8/8/1KP5/3r4/8/8/7k/8");
      assert.equal(await exportedMoves(other), "1. c7 {kept} 1-0");
    });
  }));

test("other programs' cookies do not keep the page from working", () =>
  withPage(server.address, async (page) => {
    const cookie = { value: "x".repeat(4000), url: new URL(server.address).origin };
    await page.context().addCookies([..."abcdefghij"].map((name) => ({ ...cookie, name })));
    assert.equal((await page.reload())?.status(), 200);
    await paste(page, SAAVEDRA);
    await seeBoard(page, SAAVEDRA);
    await see(page, /^Sound/);
  }));

test("the store's limit is set on the page, and holds for the command line too", () =>
  withPage(`${server.address}#library/tables`, async (page) => {
    for (const [choice, limit] of /** @type {const} */ ([
      [String(50 * 1024 ** 3), 50 * 1024 ** 3],
      ["none", null],
    ])) {
      await page.getByLabel("Limit").selectOption(choice);
      const listed = page.waitForResponse("**/jobs/tables");
      await press(page, "Set the limit");
      await listed;
      assert.equal(miner("tables", "limit").limit, limit);
      await page.reload();
      assert.equal(await page.getByLabel("Limit").inputValue(), choice);
    }
  }));
