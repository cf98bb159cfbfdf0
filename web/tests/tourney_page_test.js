// The report of a large tourney.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { cleanUp, shownFen, withPage } from "./browser.js";
import { folder, miner, studyPgn } from "./program.js";

const DUALLED = "8/8/7k/8/8/2P4K/8/8 w - - 0 1";
const KINDS = [
  studyPgn("Dual", DUALLED, "1.Kh4 Kg6 2.Kg4 Kh6 3.Kf5 {<cook>} Kg7 4.Ke6! {<eg>}"),
  studyPgn("Sound", "8/8/7k/8/7K/2P5/8/8 b - - 0 1", "1...Kg6 2.Kg4 Kf6 3.Kf4"),
  studyPgn("Bust", "k7/8/8/8/8/8/P7/K7 w - - 0 1", ""),
  `[White "Guess"]\n[FEN "${DUALLED}"]\n\n1.Kh4 *\n\n`,
];
const COUNT = 208;

writeFileSync(join(folder, "many.pgn"), KINDS.join("").repeat(COUNT / KINDS.length));
miner("check", "many.pgn", "--indicators=none", "--html", "many.html");

after(cleanUp);

test("each link of the summary brings its own sheet to the top, and it stays there", () =>
  withPage("many.html", async (page) => {
    for (const number of [150, 13, COUNT, 77]) {
      await page.locator(`.tourney a[href="#study-${number}"]`).click();
      const sheet = page.locator(`#study-${number}`);
      await page.locator(`#study-${number - 1} h2`).waitFor();
      assert.match(`${await sheet.locator("h2").textContent()}`, new RegExp(`^${number}\\. `));
      assert.ok(Math.abs((await sheet.boundingBox())?.y ?? Infinity) < 40, `sheet ${number}`);
    }
    assert.ok((await page.locator(".sheet h2").count()) < COUNT / 2);
  }));

test("the summary filters, sorts and searches", () =>
  withPage("many.html", async (page) => {
    const count = () => page.locator(".count").textContent();
    await page.getByLabel("Show").selectOption("dualled");
    assert.equal(await count(), `52 of ${COUNT}`);
    await page.getByLabel("Show").selectOption("all");
    await page.getByLabel("Sort by").selectOption("composer");
    assert.equal(await page.locator(".tourney a").first().textContent(), "Bust");
    await page.getByLabel("Search").fill("4.Ke6!");
    assert.equal(await count(), `52 of ${COUNT}`);
  }));

test("a sheet opens at its fault, plays a refutation, and says what is guessed", () =>
  withPage("many.html", async (page) => {
    const [dual, bust] = [page.locator("#study-1"), page.locator("#study-3")];
    assert.match(`${await dual.locator(".move.fault[aria-current]").textContent()}`, /^3\.Kf5/);
    assert.doesNotMatch(`${await dual.locator(".notation").textContent()}`, /[<>]|cook/);
    const start = await shownFen(bust);
    await bust.getByLabel("End").click();
    assert.notEqual(await shownFen(bust), start);
    await page.locator("#study-2").getByText("Black to play, White to win").waitFor();
    await page
      .locator("#study-4")
      .getByText(/assumed/)
      .first()
      .waitFor();
  }));
