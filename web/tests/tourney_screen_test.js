// A director and a judge run a tourney on the page.
/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PHONE, cleanUp, downloaded, shownFen, withPage } from "./browser.js";
import { assertFits, dropFiles, field, press, see, unfold, visit } from "./hands.js";
import { AWKWARD_NAME, SAAVEDRA, Served, folder, studyPgn } from "./program.js";

const server = await new Served().start();

after(async () => {
  await cleanUp();
  await server.stop();
});

const COOKED = "8/8/8/8/8/k7/6P1/7K w - - 0 1";
const LETTER = "Dear director,\n\nJane Doe, original\nWhite: Kd1, Pc3\nBlack: Kf8\nWin\n1.Kc2\n";

/** @param {Page} page */
function rows(page) {
  return page.$$eval(".entry-row", (all) =>
    all.map((row) => [...row.querySelectorAll(".badge")].map((one) => one.textContent).join(", ")),
  );
}

/**
 * @param {Page} page
 * @param {number} number
 */
function choose(page, number) {
  return page.locator(`.entry-row[data-entry="${number}"] button`).click();
}

/** @param {Page} page */
function seeAllChecked(page) {
  return page.getByRole("button", { name: "Check all again" }).waitFor();
}

test("entries arrive, are corrected and withdrawn, and their verdicts outlast a restart", () =>
  withPage(`${server.address}#judge`, async (page) => {
    await field(page, "Name of a new tourney").fill("Jubilee & 100% <b>");
    await page.keyboard.press("Enter");
    await see(page, "No entries yet");
    await dropFiles(page, {
      "first.pgn":
        studyPgn(AWKWARD_NAME, SAAVEDRA, "1.c7 Rd6+ 2.Kb5") + studyPgn("Cook", COOKED, "1.g4"),
      "letter.txt": "Dear judge",
      "slip.pgn": studyPgn("Slip", "8/8/9/8 w", "1.a4"),
      "wrong.pgn": studyPgn("Wrong", SAAVEDRA, "1.c7 Rd6+ 2.Kc5 Rd5+ 3.Kxd5"),
    });
    await see(page, /letter\.txt/, ".caution.bad");
    await see(page, "Added entries 1 to 4.");
    await field(page, "Text of new entries").fill(LETTER);
    await press(page, "Add");
    await see(page, "4 of 4 entries checked");
    await seeAllChecked(page);
    await see(page, "Jane Doe", ".entry-rows");
    const verdicts = await rows(page);
    assert.deepEqual(
      verdicts.map((badges) => badges.split(",")[0]),
      ["sound", "cooked", "cannot be read", "wrong-line", "sound"],
    );

    await server.killAndStart();
    await page.goto(`${server.address}#judge`);
    await visit(page, "Jubilee & 100% <b>");
    await seeAllChecked(page);
    assert.deepEqual(await rows(page), verdicts);
    assert.deepEqual((await server.call("GET jobs")).jobs, []);
    await field(page, "Show").selectOption("faulted");
    assert.deepEqual(await page.locator(".entry-row button").allTextContents(), [
      "2 Cook",
      "3 Slip",
      "4 Wrong",
    ]);

    // The composer goes on with 2...Rd5+, and the refutation with another move.
    await choose(page, 4);
    await see(page, "The same diagram as entry 1");
    const sheet = page.locator(".entries .sheet");
    assert.equal((await sheet.innerText()).split("2.Kc5 is a mistake").length, 2);
    const refutation = sheet.locator(".verdict .quote");
    await refutation.getByText("2.Kc5").click();
    await page.keyboard.press("ArrowRight");
    const reply = `${await refutation.getByText(/^2\.\.\./).textContent()}`;
    assert.notEqual(reply, "2...Rd5+");
    assert.equal(await sheet.locator(".status").first().textContent(), reply);
    await page.keyboard.press("ArrowLeft");
    assert.match(`${await shownFen(sheet)}`, /^8\/2P5\/3r4\/2K5\//);

    await visit(page, "Notes to composers");
    const notes = `${await downloaded(page, "Download all")}`;
    assert.match(notes, /^Dear Cook,[^]*also wins[^]*Dear Slip,[^]*could not read[^]*Dear Wrong,/);
    assert.doesNotMatch(notes, /Jane/);

    await visit(page, "Entries");
    await choose(page, 3);
    const editor = field(page, "Corrected entry");
    await editor.fill((await editor.inputValue()).replace("8/8/9/8 w", "k7/8/8/8/8/8/P7/K7 w"));
    await press(page, "Save the correction");
    await see(page, /^Bust/, ".entries .sheet");
    await unfold(page, "History: 2 versions");
    await see(page, /8\/8\/9\/8/, ".entry-version");
    await choose(page, 2);
    await press(page, "Withdraw");
    await see(page, "1 withdrawn");
    await seeAllChecked(page);

    await field(page, "Show").selectOption("all");
    await field(page, "Tolerate").selectOption("none");
    await see(page, "0 of 4 entries checked");
    await choose(page, 1);
    await see(
      page,
      /stale: what is tolerated has changed.*tolerating time-wasters and minor duals/,
    );
    await press(page, "Check 4 entries");
    await seeAllChecked(page);
    const pgn = `${await downloaded(page, "Download the annotated PGN")}`;
    assert.deepEqual(pgn.match(/(?<=\[White ")\w/g), ["R", "S", "W", "J"]);
    writeFileSync(join(folder, "report.html"), await downloaded(page, "Download the report"));
    await withPage("report.html", async (report) => {
      await see(report, "Jubilee & 100% <b>: 4 studies checked");
      await see(report, "Tolerated: nothing.");
      await see(report, "5. Jane Doe");
      await see(report, "The same diagram as entry 4");
    });
  }));

test("on a phone the judge orders the entries, and exports the award", () =>
  withPage(
    `${server.address}#judge/1/award`,
    async (page) => {
      const row = (/** @type {number} */ entry) =>
        page.locator(`.award-row[data-entry="${entry}"]`);
      await field(page, "Judge").fill("J. Udge");
      await row(1).getByLabel("Distinction").fill("2nd Prize");
      await row(5).getByLabel("Distinction").fill("1st Prize");
      await row(5).getByLabel("The judge's comment").fill("Costs $5 {or} \\input{x}");
      await row(5).getByLabel("Place").fill("1");
      await page.keyboard.press("Enter");
      await page.locator('.award-row[data-entry="5"]:first-child').waitFor();
      await page.reload();
      const pgn = `${await downloaded(page, "PGN")}`;
      assert.deepEqual(pgn.match(/(?<=\[Event ")[^,]+/g), ["1st Prize", "2nd Prize"]);
      assert.match(pgn, /\[Judge "J\. Udge"\][^]*The judge: Costs \$5/);
      const latex = `${await downloaded(page, "LaTeX")}`;
      assert.ok(latex.includes("Jubilee \\& 100\\% \\textless{}b"));
      assert.ok(latex.includes("\\study{1st Prize}{Jane Doe}{5k2/8/8/8/8/2P5/8/3K4 w"));
      assert.ok(latex.includes("Costs \\$5 \\{or\\} \\textbackslash{}input\\{x\\}"));
      await assertFits(page);
      await press(page, "Page to print");
      await see(page, AWKWARD_NAME, "dialog");
      assert.deepEqual(await page.locator("dialog h3").allTextContents(), [
        "1st Prize",
        "2nd Prize",
      ]);
      await press(page, "Close");
      await visit(page, "Entries");
      await choose(page, 1);
      await assertFits(page);
    },
    PHONE,
  ));

test("an unfinished check says how far it is, in any tab, and its anticipations have their moves", () =>
  withPage(`${server.address}#judge`, async (page) => {
    const slow = studyPgn("Slow", "8/8/8/3bn3/8/k7/8/1RN4K w - - 0 1", "");
    await dropFiles(page, { "a.pgn": studyPgn("Quick", SAAVEDRA, "1.c7 Rd6+ 2.Kb5") + slow });
    await see(page, /^1 of 2 entries checked.*now entry 2, Slow/);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await page.close();
    await see(other, /now entry 2, Slow/);
    await unfold(other, /Known study/);
    await see(other, /c8=R/, "details .pair > :last-child");
    await dropFiles(other, { "b.pgn": studyPgn("Late", COOKED, "1.g4") });
    await see(other, /^1 of 3 entries checked.*now entry 2, Slow/);
    await press(other, "Stop");
    await other.getByRole("button", { name: "Check 2 entries" }).waitFor();
  }));

test("the judge's copy has no names, and another encoding makes a verdict stale", async () => {
  const names = /Doe|Roe|Secretville|doe-and/;
  const entry = studyPgn("Doe", SAAVEDRA, "{By Doe} 1.c7 {as Roe found} Rd6+ 2.Kb5");
  const file = `[Event "Secretville"]\n${entry}${studyPgn("Roe", "8/9 w", "")}`;
  const { id } = await server.call("POST tourneys?name=doe-and-others.pgn", file);
  await withPage(`${server.address}#judge/${id}`, async (page) => {
    await dropFiles(page, { "k.pgn": studyPgn("\xCA\xEE\xF2", COOKED, "1.g4") }, true);
    await seeAllChecked(page);
    await field(page, "Encoding").fill("cp1251");
    await page.keyboard.press("Enter");
    await see(page, "3 Кот");
    await press(page, "Check 1 entry");
    assert.match(`${await downloaded(page, "Download the annotated PGN")}`, names);
    const checkCopies = async () => {
      for (const form of ["PGN", "a report"]) {
        const copy = `${await downloaded(page, `Download the judge's copy as ${form}`)}`;
        assert.match(copy, /Rd6\+/);
        assert.doesNotMatch(copy, names);
      }
    };
    await checkCopies();
    await page.getByLabel("hide names").check();
    for (const step of [async () => {}, () => page.reload()]) {
      await step();
      await checkCopies();
      assert.equal(await page.getByText("Download the annotated PGN").count(), 0);
      assert.doesNotMatch(`${await page.locator(".tourney-screen").textContent()}`, names);
    }
    await visit(page, "All tourneys");
    await press(page, "Remove");
    await page.getByRole("link", { name: /doe-and/ }).waitFor({ state: "detached" });
  });
});
