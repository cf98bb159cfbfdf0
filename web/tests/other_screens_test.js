// Mine and Library, each with a kill of the server in the middle.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, cleanUp, withPage } from "./browser.js";
import {
  assertFits,
  drag,
  dropFiles,
  field,
  paste,
  press,
  see,
  seeBoard,
  tap,
  unfold,
  visit,
} from "./hands.js";
import { AWKWARD_NAME, SAAVEDRA, Served, miner, studyPgn } from "./program.js";

const server = await new Served().start();

after(async () => {
  await cleanUp();
  await server.stop();
});

test("a family built on the board is the command's, and its finds open on the board", () =>
  withPage(`${server.address}#mine`, async (page) => {
    await see(page, "The pawns on the d-file face each other.");
    await unfold(page, "For the command line");
    await page.getByLabel("White king e1").selectOption("marks");
    for (const square of ["d3", "c3", "h1", "h1"]) await tap(page, square);
    await press(page, "Tap the squares, then here");
    await field(page, "Idea").selectOption("themes:zugzwang");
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
    await unfold(page, "For the command line");
    await see(page, command, ".command");
    await visit(page, "Library", "Runs");
    await press(page, "Open");
    await best.waitFor();
    await press(page, "Open on the board");
    await seeBoard(page, mined.candidates[0].fen);
    await see(page, /^Sound/);
    assert.equal(await field(page, "Composer").inputValue(), "");
    assert.equal(await field(page, "Title").inputValue(), "KPvKP, find 1");
  }));

test("a finale asked for on the page is the command's", () =>
  withPage(`${server.address}#mine`, async (page) => {
    await field(page, "Idea").selectOption("ends:stalemate");
    await see(page, "White to play and draw.");
    for (const summary of ["More choices", "For the command line"]) await unfold(page, summary);
    await page.getByLabel("Most moves").fill("8");
    await see(page, "--ends 'stalemate' --max-moves 8", ".command");
    const command = `${await page.locator(".command").textContent()}`;
    const mined = miner(...command.replaceAll("'", "").split(" ").slice(1));
    assert.equal(mined.candidates[0].ending, "stalemate");
    await press(page, "Mine");
    await page
      .locator(`.finds .board-frame[data-fen="${mined.candidates[0].fen}"]`)
      .first()
      .waitFor();

    await field(page, "It has the moves").fill("Kz9");
    await see(page, /Kz9/, ".caution.bad");

    await field(page, "It has the moves").fill("Q*");
    await field(page, "Most moves").fill("1");
    await press(page, "Mine");
    await see(page, /^Of the [\d,]+ draws, .*Ask for less/, ".finds");

    await page.getByLabel("White king e1").selectOption("marks");
    await press(page, "Start again");
    await see(page, /--pawns-files d$/, ".command");
    await drag(page, "d2", "c2");
    await see(page, /--pawns-files c:d$/, ".command");
  }));

test("on a phone an example is mined, its terms explain themselves, and variants are filtered", () =>
  withPage(
    `${server.address}#mine`,
    async (page) => {
      await press(page, "A duel of kings");
      await press(page, "Mine");
      await page.locator(".finds .badge .term", { hasText: "zugzwang" }).first().click();
      await see(page, /would do better if he could pass/, "body > .tip");
      await assertFits(page);
      assert.doesNotMatch(await page.locator("main").innerText(), /--\w|\btiles?\b|min_dtz/);
      await field(page, "Show").selectOption("with an anticipated variant");
      await unfold(page, /variants of this idea.* anticipated/);
      const variants = page.locator("details .gallery");
      await variants.getByLabel("Show").selectOption("anticipated");
      const shown = await variants.locator(".card").count();
      assert.ok(shown > 0);
      assert.equal(await variants.locator(".badge", { hasText: "anticipated" }).count(), shown);
    },
    PHONE,
  ));

test("a long run outlives a reload, a saved run and its tab, and is stopped from another", () =>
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
    await see(page, /Its tables need/);
    await press(page, "Mine");
    await page.locator(".running:visible progress[value]").waitFor();
    await page.reload();
    await page.locator(".running:visible").waitFor();
    await visit(page, "Library", "Runs");
    await press(page, "Open");
    await page.locator(".finds .board-frame").first().waitFor();
    const first = page;
    page = await page.context().newPage();
    await first.close();
    await page.goto(server.address);
    await unfold(page, "Jobs: 1 running");
    const job = page.locator(".job", { hasText: "Mining KRNvKBN" });
    await job.getByRole("button", { name: "Show" }).click();
    await page.locator(".running:visible").waitFor();
    await unfold(page, "Jobs");
    await job.getByRole("button", { name: "Stop" }).click();
    await see(page, "Stopped.");
    await unfold(page, "Jobs");
    await press(page, "Black king");
    await tap(page, "e1");
    await page.locator(".caution.bad:visible").waitFor();
  }));

test("the corpus takes a dropped file and is searched by a pattern; tables are removed", () =>
  withPage(`${server.address}#library/corpus`, async (page) => {
    const fen = "8/8/8/8/8/k6N/6P1/7K w - - 0 1";
    await dropFiles(page, { "mine.pgn": studyPgn(AWKWARD_NAME, fen, "1.g4") });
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
    await field(page, "Look for").selectOption("zugzwangs");
    await press(page, "Search");
    await see(page, "496 entries found");

    await press(page, "Start again");
    await field(page, "Idea").selectOption("themes:under-promotion");
    await field(page, "Composer").press("Enter");
    const { total } = miner(
      "corpus",
      "search",
      "--studies",
      "--in-play",
      "--theme=under-promotion",
    );
    assert.ok(total > 1);
    await see(page, `${total} entries found`, ".found-count");

    await unfold(page, "Your collections");
    const collection = page.getByRole("row").filter({ hasText: "mine.pgn" });
    await collection.getByRole("button").click();
    await collection.waitFor({ state: "detached" });
    assert.deepEqual(Object.keys(miner("corpus", "stats").by_origin), ["starter"]);

    miner("solve", "KRK");
    await visit(page, "Tables");
    const row = page.getByRole("row").filter({ hasText: /^KRvK\d/ });
    await row.getByRole("button").click();
    await row.waitFor({ state: "detached" });
    /** @type {{material: string}[]} */
    const tables = miner("tables", "list").tables;
    assert.ok(tables.length > 0 && tables.every(({ material }) => material !== "KRvK"));
  }));

test("a study's card has its title, tags, task and verdict, and they can be filtered", () =>
  withPage(server.address, async (page) => {
    for (const [title = "", tags = "", fen = ""] of [
      ["The rook", "classic, to send", SAAVEDRA],
      ["The corner", "sketch", "k7/8/8/8/8/8/P7/K7 w - - 0 1"],
    ]) {
      await paste(page, studyPgn("Doe", fen, ""));
      await seeBoard(page, fen);
      await field(page, "Title").fill(title);
      await field(page, "Tags, between commas").fill(tags);
    }
    await visit(page, "Library");
    await see(page, /^bust$/, ".studies");
    await see(page, /^sound$/, '.studies .card:has-text("The rook")');
    await page.reload();
    await field(page, "Show").selectOption("tag: to send");
    const card = page.locator(".studies .card");
    assert.match(await card.innerText(), /The rook\s+White to play and win\s+sound\s+classic/);
  }));
