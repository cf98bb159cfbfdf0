/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PHONE, cleanUp, downloaded, isFirefox, withPage } from "./browser.js";
import {
  assertFits,
  centreOf,
  drag,
  exportedMoves,
  field,
  paste,
  press,
  see,
  seeBoard,
  tap,
  unfold,
  visit,
} from "./hands.js";
import { AWKWARD_NAME, SAAVEDRA, Served, folder, miner, studyPgn } from "./program.js";

const RETI = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1";

const server = await new Served().start();

after(async () => {
  await cleanUp();
  await server.stop();
});

/**
 * @param {Page} page
 * @param {string} text
 */
async function typeMoves(page, text) {
  await page.getByLabel("Moves", { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("a held man shows the verdict of each square, as check gives it", () =>
  withPage(server.address, async (page) => {
    await paste(page, "Kg8 Pc6 - Ka6 Ph5");
    await seeBoard(page, "6K1/8/k1P5/7p/8/8/8/8 w");
    await page.getByLabel("White is to").first().selectOption("draw");
    await see(page, /^Cooked/);
    /** @type {[string, string][]} */
    let shown = [];
    await drag(page, "g8", "h8", async () => {
      await page.locator("rect.place").nth(63).waitFor({ state: "attached" });
      shown = await page.$$eval("rect.place", (tints) =>
        tints.map(
          (tint) => /** @type {[string, string]} */ ([tint.dataset.square, tint.classList[1]]),
        ),
      );
    });
    await seeBoard(page, RETI);
    await see(page, /^Sound/);
    await page.getByText(/Known study: Réti/).click();
    await page.locator(".findings .move").nth(2).click();
    assert.equal(await page.locator(".handled:visible").getAttribute("data-fen"), RETI);

    const legal = shown.filter(
      ([square, verdict]) => verdict !== "illegal" && square !== "c6" && square !== "h5",
    );
    writeFileSync(
      join(folder, "kings.fen"),
      legal.map(([square]) => `K${square} Pc6 - Ka6 Ph5\n`).join(""),
    );
    /** @type {{verdict: string}[]} */
    const checked = miner("check", "kings.fen", "--goal", "draw", "--indicators=none").studies;
    assert.deepEqual(
      legal.map(([, verdict]) => verdict),
      checked.map(({ verdict }) => verdict),
    );
    assert.ok(new Set(legal.map(([, verdict]) => verdict)).size >= 3);

    await page.keyboard.press("Control+z");
    await see(page, /^Cooked/);
    await press(page, "Redo");
    await seeBoard(page, RETI);
  }));

test("a solution is played, marked, rearranged and exported", () =>
  withPage(server.address, async (page) => {
    await paste(page, `https://lichess.org/analysis/${SAAVEDRA.replaceAll(" ", "_")}`);
    await seeBoard(page, SAAVEDRA);
    await page.getByLabel("White is to").first().selectOption("win");
    await see(page, /^Sound/);
    await press(page, "Play");
    await drag(page, "c6", "c7");
    await seeBoard(page, "8/2P5/1K6/3r4/8/8/8/k7 b");
    await press(page, "!");
    await page.locator('.marks [aria-pressed="true"]').waitFor();
    await tap(page, "d5");
    await tap(page, "d6");
    await seeBoard(page, "8/2P5/1K1r4/8/8/8/8/k7 w");
    await page.locator('.moves .win [data-san="Kb5"]').waitFor();
    await page.locator('.moves .draw [data-san="Kc5"]').click();
    await see(page, /^Wrong line/i, ".verdict-panel");
    await press(page, "?");
    await page.locator(".notation").getByRole("button", { name: "2.Kc5?" }).waitFor();
    await page.locator(".notation").getByRole("button", { name: "Rd6+" }).first().click();
    await typeMoves(page, "2.Kb5 Rd5+ 3.Kb4 Rd4+ 4.Kb3 Rd3+ 5.Kc2 Rd4");
    await seeBoard(page, "8/2P5/8/8/3r4/8/2K5/k7 w");
    await drag(page, "c7", "c8");
    await press(page, "c8=R");
    await seeBoard(page, "2R5/");
    await press(page, "Make it the solution");
    await see(page, /^Sound/);
    await page.getByLabel("Comment", { exact: true }).fill("not a queen");
    const moves =
      "1. c7 $1 Rd6+ 2. Kb5 (2. Kc5 $2) 2... Rd5+ 3. Kb4 Rd4+ 4. Kb3 Rd3+ 5. Kc2 Rd4 6. c8=R {not a queen} 1-0";
    assert.equal(await exportedMoves(page), moves);

    // The moves wait while a man stands elsewhere.
    await press(page, "Set up");
    await drag(page, "d5", "j5");
    await see(page, /moves of yours cannot be played/);
    await page.getByRole("button", { name: "Black rook" }).click();
    await tap(page, "d5");
    await seeBoard(page, SAAVEDRA);
    assert.equal(await exportedMoves(page), moves);

    await page.locator(".notation").getByRole("button", { name: "2.Kc5?" }).click();
    await press(page, "A main line too");
    await see(page, /^Wrong line/i, ".verdict-panel");
    await press(page, "Delete from here");
    await see(page, /^Sound/);
    assert.doesNotMatch(await exportedMoves(page), /Kc5/);
  }));

test("castling and en passant are played by hand", () =>
  withPage(server.address, async (page) => {
    await paste(page, "r3k3/3p4/p7/4P3/8/8/8/4K2R w Kq - 0 1");
    await seeBoard(page, "r3k3/3p4");
    await press(page, "Play");
    for (const [from = "", to = "", fen = ""] of [
      ["e1", "g1", "r3k3/3p4/p7/4P3/8/8/8/5RK1 b"],
      ["d7", "d5", "r3k3/8/p7/3pP3/"],
      ["e5", "d6", "r3k3/8/p2P4/8/"],
      ["e8", "c8", "2kr4/8/p2P4/8/"],
    ]) {
      await drag(page, from, to);
      await seeBoard(page, fen);
    }
    assert.match(await exportedMoves(page), /^1\. O-O d5 2\. exd6 O-O-O/);
  }));

test("a reciprocal zugzwang is named, on the board and in the solution", () =>
  withPage(server.address, async (page) => {
    await paste(page, "Ke5 Pe4 - Ke7");
    await see(page, "reciprocal zugzwang", ".moves");
    await paste(page, studyPgn("N. N.", "8/4k3/8/8/3KP3/8/8/8 w - - 0 1", "1.Ke5"));
    await see(page, /1\.Ke5 sets a reciprocal zugzwang/, ".findings");
  }));

test("an introduction adds the man that is asked for, and never a king", () =>
  withPage(server.address, async (page) => {
    await paste(page, studyPgn("N. N.", "5k2/8/8/8/8/2P5/8/3K4 w - - 0 1", "1.Kc2"));
    await seeBoard(page, "5k2/");
    await unfold(page, "Wishes");
    await page.getByLabel("allow any diagram").check();
    await page.getByLabel("Adding").first().fill("bK");
    await press(page, "Introductions");
    await see(page, /a king cannot be added/);
    await page.getByLabel("Adding").first().fill("bN");
    await page.getByLabel("Forcing play").first().check();
    await press(page, "Introductions");
    const first = page.locator(".finds:visible .board-frame").first();
    assert.match(`${await first.getAttribute("data-fen")}`, /n.* w/);
  }));

test("cures and introductions open on the board, under the composer's name", () =>
  withPage(server.address, async (page) => {
    await paste(page, studyPgn(AWKWARD_NAME, "8/4k3/8/8/8/2P5/2K5/8 w - - 0 1", "1.Kb3"));
    await seeBoard(page, "8/4k3/");
    for (const search of ["Cures and twins", "Introductions"]) {
      await press(page, search);
      await page
        .locator(".finds h2:visible", {
          hasText: search === "Introductions" ? search : "One change",
        })
        .waitFor();
      const fen = await page
        .locator(".finds:visible .board-frame")
        .first()
        .getAttribute("data-fen");
      const marks = page.locator(".finds:visible .changed");
      assert.equal((await marks.count()) > 0, search !== "Introductions");
      await press(page, "Open on the board");
      await seeBoard(page, `${fen}`);
      await page.locator(".finds:visible").waitFor({ state: "detached" });
      await see(page, /^Sound/);
      assert.equal(await page.getByLabel("Composer").first().inputValue(), AWKWARD_NAME);
      await press(page, "Undo");
      await seeBoard(page, "8/4k3/8/8/8/2P5/2K5/8");
    }
    assert.equal(await page.locator("img").count(), 0);
  }));

test("past the tables there is a labelled opinion, and the cost of an exact answer", () =>
  withPage(server.address, async (page) => {
    await paste(page, studyPgn("N. N.", "r1b1k3/8/8/8/8/8/8/RNB1KQ2 w - - 0 1", "1.Qb5+"));
    await see(page, /^No table can hold the whole study/);
    await see(page, /Opinion of Stockfish/, ".verdict-panel .opinion");
    await page.locator(".moves p.opinion").waitFor();
    assert.equal(await page.locator(".moves :is(.win, .draw, .loss)").count(), 0);
    await paste(page, "Kh1 Qd1 Rb1 - Kh8 Qd8 Rb8");
    await see(page, /^An exact answer would take/);
    await press(page, "Solve it exactly");
    await unfold(page, "Jobs: 1 running");
    await paste(page, "Kh1 Qd1 Rf1 Ba1 Pb2 - Kh8 Qd8 Rb8 Ra8 Nc6");
    await see(page, /^Illegal\. The position cannot arise/);
    assert.doesNotMatch(await page.locator(".verdict-panel").innerText(), /exact/);
    await press(page, "Show");
    await seeBoard(page, "1r1q3k/");
    await press(page, "Stop");
    await see(page, /^An exact answer would take/);
  }));

test("a study that no table holds is proved on request", () =>
  withPage(server.address, async (page) => {
    await paste(page, "r6k/6pp/7N/3Q4/8/8/q1r5/6K1 w - - 0 1");
    await see(page, /^Undecided/);
    await press(page, "Try to prove it");
    await see(page, /^Bust/);
  }));

test("bad text, an illegal position and an illegal move are named, and lose nothing", () =>
  withPage(server.address, async (page) => {
    await paste(page, RETI);
    await seeBoard(page, RETI);
    await paste(page, "8/8/9/8 w");
    await page.locator(".caution.bad:visible").waitFor();
    await seeBoard(page, RETI);
    await drag(page, "h8", "a7");
    await see(page, /^Illegal position: .*kings/);
    await press(page, "Undo");
    await seeBoard(page, RETI);
    await press(page, "Play");
    await typeMoves(page, "1.Kg7 h4 2.Kc1");
    await see(page, /2\.Kc1 is illegal/);
    assert.equal(await page.getByLabel("Moves", { exact: true }).inputValue(), "1.Kg7 h4 2.Kc1");
  }));

test("a study is set up by keyboard, and exported as pictures and an entry sheet", () =>
  withPage(server.address, async (page) => {
    await press(page, "Play");
    await press(page, "New");
    await seeBoard(page, "4k3/8/8/8/8/8/8/4K3");
    await page.locator(".handled:visible").focus();
    for (const key of [
      "P",
      "ArrowUp",
      "n",
      "Delete",
      "ArrowUp",
      "K",
      "Enter",
      "ArrowLeft",
      "Enter",
    ]) {
      await page.keyboard.press(key, { delay: 20 });
    }
    await seeBoard(page, "4k3/8/3K4/8/4P3/8/8/8 w");
    await page.getByLabel("Composer").first().fill(AWKWARD_NAME);
    await page.getByRole("button", { name: /^Keep miner's line/ }).click();
    await page.locator(".notation > .move:not(.found)").first().waitFor();

    const picture = (await downloaded(page, "SVG")).toString();
    assert.match(picture, /^<svg xmlns=.*White: Kd6 Pe4/);
    assert.doesNotMatch(picture, /<use|class=|var\(/);
    const png = await downloaded(page, "PNG");
    assert.deepEqual([png.toString("ascii", 1, 4), png.readUInt32BE(16)], ["PNG", 1263]);
    await press(page, "Entry sheet");
    assert.equal(await page.locator(".entry h1").textContent(), AWKWARD_NAME);
    assert.equal(
      await page.locator(".entry figcaption").textContent(),
      "White to play and win2 + 1",
    );
    assert.match(`${await page.locator(".entry .notation").textContent()}`, /^1\./);
  }));

test("on a tablet a finger drags a man, and the page fits", { skip: isFirefox }, () =>
  withPage(
    server.address,
    async (page) => {
      await paste(page, RETI);
      await seeBoard(page, RETI);
      const screen = await page.context().newCDPSession(page);
      for (const [type, square] of /** @type {const} */ ([
        ["touchStart", "h8"],
        ["touchMove", "g8"],
        ["touchMove", "f7"],
      ])) {
        const [x, y] = await centreOf(page, square);
        await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
      }
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await seeBoard(page, "8/5K2/k1P5/7p/");
      for (const name of ["Board", "Mine", "Judge", "Library"]) {
        await visit(page, name);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 768);
      }
    },
    { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
  ),
);

test("a reload, a kill and a second tab lose nothing", () =>
  withPage(server.address, async (page) => {
    await paste(page, studyPgn("Survivor", "8/8/8/8/8/1k6/6P1/6K1 w - - 0 1", ""));
    await seeBoard(page, "8/8/8/8/8/1k6/6P1/6K1");
    await drag(page, "g1", "h1");
    await seeBoard(page, "8/8/8/8/8/1k6/6P1/7K");
    await page.reload();
    await seeBoard(page, "8/8/8/8/8/1k6/6P1/7K");

    await server.stop("SIGKILL");
    await drag(page, "b3", "a3");
    await see(page, /miner does not answer at this address/);
    await see(page, "Not saved yet");
    await server.start();
    const reloaded = await page.context().newPage();
    await reloaded.goto(`${page.url().split("#")[0]}#library`);
    await see(reloaded, "miner has a new address");

    // Once one tab has the new address, the older ones follow.
    const other = await page.context().newPage();
    await other.goto(server.address);
    await seeBoard(other, "8/8/8/8/8/k7/6P1/7K");
    await see(reloaded, "Download a backup");
    await see(page, /^Saved$/);
    assert.ok(page.url().startsWith(server.address));
    await drag(other, "a3", "a4");
    await seeBoard(other, "8/8/8/8/k7/8/6P1/7K");
    await see(other, /^Saved$/);
    await page.bringToFront();
    await drag(page, "a3", "a2");
    await see(page, /yours is saved as a copy/);
    await visit(page, "Library");
    await page.locator(".studies").getByLabel("Search").fill("Survivor");
    const fens = (/** @type {string} */ part) =>
      page.$$eval(`${part} .board-frame`, (frames) =>
        frames.map(({ dataset }) => dataset.fen?.split(" ")[0]),
      );
    assert.deepEqual(await fens(".studies"), ["8/8/8/8/8/8/k5P1/7K", "8/8/8/8/k7/8/6P1/7K"]);

    await see(page, /^copy of Study/, ".studies .card:first-child");

    await press(page, "4 versions");
    await see(page, "Version 1");
    assert.equal((await fens(".versions")).at(-1), "8/8/8/8/8/1k6/6P1/6K1");
    await page
      .locator(".versions")
      .getByRole("button", { name: "Open on the board" })
      .last()
      .click();
    await seeBoard(page, "8/8/8/8/8/1k6/6P1/6K1");
  }));

test("the board flips, dots the legal moves, says why it refuses one, and stays still", () =>
  withPage(server.address, async (page) => {
    await paste(page, studyPgn("Doe", SAAVEDRA, "1.c7 Rd6+ 2.Kb5 (2.Kc5? Rd1) Rd5+"));
    await see(page, /^Sound/);
    const places = () =>
      page.$$eval(".studio :is(.handled, .controls, .notation, .composing), footer", (parts) => {
        scrollTo(0, 0);
        return parts.map((part) => Math.round(part.getBoundingClientRect().top));
      });
    const before = await places();
    for (let ply = 0; ply < 4; ++ply) {
      await press(page, "Forward");
      await page.locator(".moves .result:visible").waitFor();
      assert.deepEqual(await places(), before);
    }
    await typeMoves(page, "2.Kb7 Rd7");
    await seeBoard(page, "8/1KPr4/8/");
    await typeMoves(page, "9.Ka8");
    await see(page, "This line has no White move 9 yet.");

    await press(page, "Start");
    await drag(page, "b6", "b5", async () => {
      await page.locator(".dot").first().waitFor();
      const dotted = await page.$$eval(".dot", (dots) => dots.map(({ dataset }) => dataset.square));
      assert.deepEqual(dotted.sort(), ["a6", "a7", "b7", "c7"]);
    });
    await see(page, /illegal.*attacked/, ".refusal");
    await drag(page, "d5", "d1");
    await see(page, "White is to move here.");
    await press(page, "Flip the board");
    await drag(page, "f3", "f2");
    await seeBoard(page, "8/2P5/1K6/3r4/");
    await drag(page, "a1", "a2");
    await drag(page, "g3", "g4");
    await see(page, "Black is to move here.");
    await paste(page, RETI);
    await seeBoard(page, RETI);
    assert.equal(await page.locator(".caution.bad:visible").count(), 0);
  }));

test("on a phone the verdict is in view with the board, and an assumed task stays", () =>
  withPage(
    server.address,
    async (page) => {
      await paste(page, "Kd1 Pc3 - Kf8");
      await see(page, /assumed/, ".verdict-panel");
      await drag(page, "f8", "c5");
      await see(page, /^Bust/, ".verdict-panel");
      assert.equal(await field(page, "White is to").inputValue(), "win");
      for (const part of [".verdict-panel", ".studio .handled"]) {
        const box = await page.locator(part).boundingBox();
        assert.ok(box && box.y >= 0 && box.y + box.height <= PHONE.viewport.height, part);
      }
      await assertFits(page);
    },
    PHONE,
  ));

test("moves are taken back by dragging, and composing goes on from them and from a kept step", () =>
  withPage(server.address, async (page) => {
    await paste(page, "8/4k3/8/8/8/2P5/2K5/8 w - - 0 1");
    await see(page, /^Sound/);
    await press(page, "Take back");
    await drag(page, "c2", "d1");
    await see(page, /Black made the last move/);
    await drag(page, "e7", "h8");
    await see(page, "Kh8-e7 is no legal move.");
    await drag(page, "e7", "f8");
    await seeBoard(page, "5k2/8/8/8/8/2P5/2K5/8 b");
    assert.match(await exportedMoves(page), /^1\.\.\. Ke7 2\. Kb3/);

    // A search by the clock would take minutes.
    await page.evaluate(() => {
      const send = fetch;
      window.fetch = (path, request) => {
        if (path !== "v1/jobs/compose") return send(path, request);
        const asked = JSON.parse(String(request?.body));
        document.body.dataset.takenBack = asked.take_back;
        return send(path, { ...request, body: JSON.stringify({ ...asked, rounds: 2, top: 2 }) });
      };
    });
    await unfold(page, "Wishes");
    await field(page, "Men").fill("3");
    await press(page, "Compose");
    assert.equal(await page.locator("body").getAttribute("data-taken-back"), "Kf8-e7");
    const card = page.locator(".finds:visible .card").first();
    await see(page, /all of it is exact/, ".finds");
    await page.locator(".finds .running").waitFor({ state: "hidden" });
    await card.getByRole("button", { name: "1...Ke7", exact: true }).first().click();
    await press(page, "Keep from here");
    await seeBoard(page, "8/4k3/8/8/8/2P5/2K5/8 w - - 0 1");
    await see(page, "From White: Kc2 Pc3. Black: Ke7.");
    await see(page, /in front/, ".finds");
  }));
