// Mine, Judge and Library, each with a kill of the server in the middle.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { cleanUp, downloaded, withPage } from "./browser.js";
import { dropFile, press, see, seeBoard, tap, visit } from "./hands.js";
import { AWKWARD_NAME, SAAVEDRA, Served, folder, miner, studyPgn } from "./program.js";

const server = await new Served().start();

after(async () => {
  await cleanUp();
  await server.stop();
});

test("a family built on the board is the command's, and its finds open on the board", () =>
  withPage(`${server.address}#mine`, async (page) => {
    await page.getByLabel("Pawns", { exact: true }).selectOption("same");
    await page.getByLabel("White king e1").selectOption("marks");
    for (const square of ["d3", "c3", "h1", "h1"]) await tap(page, square);
    await press(page, "Tap the squares, then here");
    await page.getByRole("checkbox", { name: "zugzwang" }).check();
    await see(page, /--theme zugzwang/, ".command");
    const command = `${await page.locator(".command").textContent()}`;
    assert.match(command, /--material KPvKP --pawns-files d --fix wK=(?=.*e1)(?!.*h1)/);
    const mined = miner(...command.split(" ").slice(1));
    await see(page, `${mined.positions.toLocaleString("en-US")} positions`, ".cost");
    await press(page, "Mine");
    const best = page.locator(`.finds .board-frame[data-fen="${mined.candidates[0].fen}"]`).first();
    await best.waitFor();

    await server.killAndStart();
    await page.goto(`${server.address}#mine`);
    await see(page, command, ".command");
    await visit(page, "Library", "Runs");
    await press(page, "Open");
    await best.waitFor();
    await press(page, "Open on the board");
    await seeBoard(page, mined.candidates[0].fen);
    await see(page, /^Sound/);
  }));

test("a finale asked for on the page is the command's", () =>
  withPage(`${server.address}#mine`, async (page) => {
    await page
      .getByRole("group", { name: "The idea" })
      .getByLabel("White is to")
      .selectOption("draw");
    await page.getByLabel("It ends in").selectOption("stalemate");
    await page.getByLabel("Most moves").fill("4");
    await see(page, "--ends 'stalemate' --max-moves 4", ".command");
    const command = `${await page.locator(".command").textContent()}`;
    const mined = miner(...command.replaceAll("'", "").split(" ").slice(1));
    assert.equal(mined.candidates[0].ending, "stalemate");
    await press(page, "Mine");
    await page
      .locator(`.finds .board-frame[data-fen="${mined.candidates[0].fen}"]`)
      .first()
      .waitFor();

    await page.getByLabel("It has the moves").fill("Kz9");
    await see(page, /Kz9/, ".caution.bad");
  }));

test("a long run outlives a reload, and stops when it is told to", () =>
  withPage(`${server.address}#mine`, async (page) => {
    for (const [man = "", square = ""] of [
      ["White rook", "d2"],
      ["Black knight", "d7"],
      ["White knight", "a1"],
      ["Black bishop", "a8"],
    ]) {
      await press(page, man);
      await tap(page, square);
    }
    await see(page, /--material KRNvKBN/, ".command");
    await see(page, /Its tables need/);
    await press(page, "Mine");
    await page.locator(".running:visible progress[value]").waitFor();
    await page.reload();
    await press(page, "Stop");
    await see(page, "Stopped.");
    await press(page, "Black king");
    await tap(page, "e1");
    await page.locator(".caution.bad:visible").waitFor();
  }));

test("a dropped tourney is judged, filtered and downloaded", () =>
  withPage(`${server.address}#judge`, async (page) => {
    const entries = [
      studyPgn(AWKWARD_NAME, SAAVEDRA, "1.c7 Rd6+ 2.Kb5"),
      studyPgn("Cook", "8/8/8/8/8/k7/6P1/7K w - - 0 1", "1.g4"),
      studyPgn("Bust", "k7/8/8/8/8/8/P7/K7 w - - 0 1", "1.a4"),
    ].join("");
    const verdicts = async () => {
      await see(page, "Download the report");
      await page.getByLabel("Sort by").and(page.locator(":visible")).selectOption("number");
      return page.locator(".tourney .badge").allTextContents();
    };
    await dropFile(page, "letter.txt", "Dear judge");
    await see(page, /letter\.txt/, ".caution.bad");
    await dropFile(page, "award.pgn", entries);
    assert.deepEqual(await verdicts(), ["sound", "cooked", "bust"]);
    await page.reload();
    assert.deepEqual(await verdicts(), ["sound", "cooked", "bust"]);

    await server.killAndStart();
    await page.goto(`${server.address}#judge`);
    await press(page, "Check");
    assert.deepEqual(await verdicts(), ["sound", "cooked", "bust"]);
    await page.getByLabel("Show").and(page.locator(":visible")).selectOption("bust");
    assert.deepEqual(await page.locator(".sheet:visible h2").allTextContents(), ["3. Bust"]);
    await page.getByRole("link", { name: "Bust" }).click();
    await see(page, "3. Bust");

    const pgn = (await downloaded(page, "Download the annotated PGN")).toString();
    assert.deepEqual(pgn.match(/(?<=\[Verdict ")\w+/g), ["sound", "cooked", "bust"]);
    writeFileSync(join(folder, "report.html"), await downloaded(page, "Download the report"));
    await withPage("report.html", (report) => see(report, "3 studies checked"));
    await press(page, "Remove");
    await page.locator(".kept table").waitFor({ state: "detached" });
  }));

test("the judge's copy has no names, whenever they were to be left out", () =>
  withPage(`${server.address}#judge`, async (page) => {
    const names = /Doe|Roe|Secretville|doe-and/;
    const entry = studyPgn("Doe", SAAVEDRA, "{By Doe} 1.c7 {as Roe found} Rd6+ 2.Kb5");
    await dropFile(page, "doe-and-others.pgn", `[Event "Secretville"]\n${entry}`);
    assert.match(`${await downloaded(page, "Download the annotated PGN")}`, names);
    const checkCopies = async () => {
      for (const form of ["PGN", "a report"]) {
        const download = page.waitForEvent("download");
        const copy = `${await downloaded(page, `Download the judge's copy as ${form}`)}`;
        assert.match((await download).suggestedFilename(), /^judges-copy-anonymous\./);
        assert.match(copy, /Rd6\+/);
        assert.doesNotMatch(copy, names);
      }
    };
    await checkCopies();
    await see(page, /Doe/, ".sheets");

    await page.getByLabel("leave out names").check();
    for (const step of [async () => {}, () => page.reload()]) {
      await step();
      await checkCopies();
      assert.equal(await page.getByText("Download the annotated PGN").count(), 0);
      assert.doesNotMatch(`${await page.locator(".sheets").textContent()}`, names);
    }
  }));

test("the corpus takes a dropped file and is searched by a pattern; tables are removed", () =>
  withPage(`${server.address}#library/corpus`, async (page) => {
    const fen = "8/8/8/8/8/k6N/6P1/7K w - - 0 1";
    await dropFile(page, "mine.pgn", studyPgn(AWKWARD_NAME, fen, "1.g4"));
    await see(page, /^Imported 1;/);

    await server.killAndStart();
    await page.goto(`${server.address}#library/corpus`);
    for (const [man = "", square = ""] of [
      ["White knight", "a3"],
      ["White pawn", "b2"],
    ]) {
      await press(page, man);
      await tap(page, square);
    }
    await press(page, "Search");
    await see(page, "1 entry found");
    await see(page, AWKWARD_NAME);
    await page.getByLabel("mirrored too").uncheck();
    await press(page, "Search");
    await see(page, "0 entries found");
    await page.getByLabel("zugzwangs instead of studies").check();
    await press(page, "Search");
    await see(page, "496 entries found");

    miner("solve", "KRK");
    await visit(page, "Tables");
    const row = page.getByRole("row").filter({ hasText: /^KRvK\d/ });
    await row.getByRole("button").click();
    await row.waitFor({ state: "detached" });
    /** @type {{material: string}[]} */
    const tables = miner("tables", "list").tables;
    assert.ok(tables.length > 0 && tables.every(({ material }) => material !== "KRvK"));
  }));
