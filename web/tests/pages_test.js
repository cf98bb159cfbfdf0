/** @import { Page } from "playwright-core" */
/** @import { Candidate } from "../reports/types.js" */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { cleanUp, shownFen, withPage } from "./browser.js";
import { AWKWARD_NAME, SAAVEDRA, folder, miner, studyPgn } from "./program.js";

/** @type {{positions: number, candidates: (Candidate & {group: number})[]}} */
const family = miner("family", "KPKP", "--pool", "300", "--html", "family.html");
const best = family.candidates[0] ?? assert.fail("no candidate");

/** @param {Page} page */
function shownRanks(page) {
  return page.$$eval(".stack > .card", (cards) => cards.map((card) => Number(card.dataset.rank)));
}

after(cleanUp);

test("a family's page has the counts and the best candidate of --json", () =>
  withPage("family.html", async (page) => {
    const counts = await page.locator(".funnel b").allTextContents();
    assert.equal(counts[0], family.positions.toLocaleString("en-US"));
    assert.equal(counts[3], family.candidates.length.toLocaleString("en-US"));
    assert.equal(await shownFen(page.locator(".card")), best.fen);
    assert.ok((await page.locator("path.candidate").count()) > 0);
  }));

test("a king map has the value that probe gives", () =>
  withPage("family.html", async (page) => {
    const data = JSON.parse((await page.locator("#data").textContent()) ?? "");
    /** @type {([number, number] | null)[]} */
    const map = data.ideas[0].king_maps.white;
    const ranks = best.fen.replace(/ .*/, "").replace(/\d/g, (run) => "1".repeat(Number(run)));
    const others = [...ranks.replace("K", "1").split("/").reverse().join("")];
    const fens = map.flatMap((value, square) => {
      const men = others.map((man, index) => (index === square ? "K" : man)).join("");
      const rows = men.match(/.{8}/g)?.reverse().join("/") ?? "";
      return value ? [`${rows.replace(/1+/g, (run) => String(run.length))} w`] : [];
    });
    assert.ok(fens.length > 40);
    writeFileSync(join(folder, "kings.fen"), fens.join("\n"));
    /** @type {{result: string, dtz: number | null}[]} */
    const answers = miner("probe", "kings.fen").positions;
    const probed = answers.map(({ result, dtz }) => [result, dtz ?? 0]);
    const names = ["loss", "", "draw", "", "win"];
    assert.deepEqual(
      map.flatMap((value) => (value ? [[names[value[0] + 2], value[1]]] : [])),
      probed,
    );
  }));

test("cards sort, filter and answer a search", () =>
  withPage("family.html", async (page) => {
    const candidates = async () =>
      (await shownRanks(page)).map((rank) => family.candidates[rank - 1]);
    await page.getByLabel("Sort by").selectOption("DTZ");
    const depths = (await candidates()).map((candidate) => candidate?.dtz ?? 0);
    assert.deepEqual(
      depths,
      [...depths].sort((a, b) => b - a),
    );
    assert.ok(new Set(depths).size > 1);
    await page.getByLabel("Show").selectOption("zugzwang");
    const themed = family.candidates.filter(({ themes }) => themes.includes("zugzwang"));
    const ideas = new Set(themed.map(({ group }) => group));
    assert.match(
      (await page.locator(".count").textContent()) ?? "",
      new RegExp(`^${ideas.size} of`),
    );
    assert.ok((await candidates()).every((one) => ideas.has(one?.group ?? 0)));
    await page.getByLabel("Show").selectOption("all");
    await page.getByLabel("Search").fill(best.fen);
    assert.deepEqual(await shownRanks(page), [1]);
    const move = await page.locator(".notation > .move").nth(4).textContent();
    await page.getByLabel("Search").fill(`${move}`);
    assert.ok((await shownRanks(page)).includes(1));
  }));

test("a page of over 1,000 candidates builds only the cards in view, and all for printing", () => {
  // Real cards, repeated: composing so many studies would take most of the tests' time.
  const source = readFileSync(join(folder, "family.html"), "utf8");
  const json = source.match(/^ *\{"counting".*$/m)?.[0] ?? assert.fail("no data");
  const data = JSON.parse(json);
  data.ideas = Array.from({ length: 1001 }, (_, i) => ({
    ...data.ideas[i % data.ideas.length],
    rank: i + 1,
    gbr: `code-${i % 25}.`,
  }));
  const embedded = JSON.stringify(data).replaceAll("<", "\\u003c");
  writeFileSync(
    join(folder, "big.html"),
    source.replace(json, () => embedded),
  );
  return withPage("big.html", async (page) => {
    assert.equal(await page.locator(".count").textContent(), "1,001 of 1,001");
    const first = (await shownRanks(page)).length;
    assert.ok(first < 30);
    await page.locator(".more").scrollIntoViewIfNeeded();
    await page.locator(".stack > .card").nth(first).waitFor();
    await page.getByLabel("Search").fill("code-7.");
    assert.equal(await page.locator(".count").textContent(), "40 of 1,001");
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.equal((await shownRanks(page)).length, 40);
  });
});

test("a study plays by mouse and keyboard, into its variations", () => {
  const moves =
    "1.c7 Rd6+ 2.Kb5 (2.Kc5? Rd1) Rd5+ 3.Kb4 Rd4+ 4.Kb3 Rd3+ 5.Kc2 Rd4 6.c8=R Ra4 7.Kb3";
  writeFileSync(join(folder, "study.pgn"), studyPgn("Saavedra", SAAVEDRA, moves));
  miner("check", "study.pgn", "--html", "study.html");
  return withPage(
    "study.html",
    async (page) => {
      const sheet = page.locator(".sheet");
      const status = sheet.locator(".status").first();
      await sheet.locator(".notation > .move").first().click();
      assert.equal(await shownFen(sheet), "8/2P5/1K6/3r4/8/8/8/k7 b - - 0 1");
      for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "ArrowRight"]) {
        await page.keyboard.press(key);
      }
      assert.equal(await shownFen(sheet), "8/2P5/8/2K5/8/8/8/k2r4 w - - 3 3");
      await page.keyboard.press("Home");
      assert.equal(await shownFen(sheet), SAAVEDRA);
      await sheet.getByRole("button", { name: "6.c8=R" }).first().click();
      assert.match((await status.textContent()) ?? "", /^6\.c8=R/);

      const fen = await shownFen(sheet);
      await sheet.getByRole("button", { name: "Copy FEN" }).click();
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), fen);
      const link = await sheet.getByRole("link", { name: "Lichess" }).getAttribute("href");
      assert.ok(link?.endsWith(`/analysis/standard/${fen?.replaceAll(" ", "_")}`));
      const download = page.waitForEvent("download");
      await sheet.getByRole("button", { name: "PGN" }).click();
      assert.match(readFileSync(await (await download).path(), "utf8"), /\[Verdict "sound"\]/);

      assert.equal(await sheet.locator(".chart").count(), 2);
      await sheet.locator("summary").first().click();
      await sheet.locator("details .board").nth(1).waitFor();
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  );
});

test("time-wasters show at their move, and can be played", () =>
  withPage("family.html", async (page) => {
    const card = page.locator(".card", { has: page.locator(".rivalled") }).first();
    await card.locator(".rivalled").first().click();
    const before = await shownFen(card);
    assert.match((await card.locator(".asides").textContent()) ?? "", /^time-waster/);
    await card.locator(".asides .move").first().click();
    assert.notEqual(await shownFen(card), before);
  }));

test("a composer's name and comments stay text, and --anonymize leaves them out", async () => {
  const pgn = studyPgn(AWKWARD_NAME, "8/8/8/1k6/8/8/4P3/4K3 w - - 0 1", `{${AWKWARD_NAME}} 1.Kf2`);
  writeFileSync(join(folder, "awkward.pgn"), pgn);
  miner("corpus", "import", "awkward.pgn");
  miner("check", "awkward.pgn", "--html", "awkward.html");
  miner("corpus", "search", "--material", "KPK", "--html", "search.html");
  for (const name of ["awkward.html", "search.html"]) {
    await withPage(name, async (page) => {
      const headings = await page.locator(".card :is(h2, h3)").allTextContents();
      assert.ok(headings.some((text) => text.includes(AWKWARD_NAME)));
      assert.equal(await page.locator("img").count(), 0);
    });
  }
  miner("check", "awkward.pgn", "--anonymize", "--html", "nameless.html");
  assert.doesNotMatch(readFileSync(join(folder, "nameless.html"), "utf8"), /Réti|awkward/);
});

test("an illegal position, a bust and an empty family have their pages", async () => {
  const fens = ["8/8/8/8/8/8/8/Kk6 w - - 0 1", "k7/8/8/8/8/8/P7/K7 w - - 0 1"];
  writeFileSync(join(folder, "bad.pgn"), fens.map((fen) => studyPgn("N. N.", fen, "")).join(""));
  miner("check", "bad.pgn", "--html", "bad.html");
  await withPage("bad.html", async (page) => {
    assert.deepEqual(await page.locator("table .badge").allTextContents(), ["illegal", "bust"]);
  });
  miner("family", "KPK", "--fix", "wK=a1", "--fix", "bK=a2", "--html", "empty.html");
  await withPage("empty.html", (page) => page.getByText("No candidates").waitFor());
});

test("a tourney's table says how far each study is sound, and what is unknown", () => {
  const studies = [
    ["8/8/7k/8/8/2P4K/8/8 w - - 0 1", "1.Kh4 Kg6 2.Kg4 Kh6 3.Kf5"],
    ["8/8/7k/8/7K/2P5/8/8 b - - 0 1", "1...Kg6 2.Kg4 Kf6 3.Kf4"],
    ["r1b1k3/8/8/8/8/8/8/RNB1KQ2 w - - 0 1", "1.Qb5+"],
  ];
  const pgn = studies.map(([fen = "", moves = ""]) => studyPgn("N. N.", fen, moves));
  writeFileSync(join(folder, "tourney.pgn"), pgn.join(""));
  miner("check", "tourney.pgn", "--effort", "5000", "--html", "tourney.html");
  return withPage("tourney.html", async (page) => {
    /** @param {string} heading */
    const column = async (heading) => {
      const index = (await page.locator(".tourney th").allTextContents()).indexOf(heading);
      return page.locator(`.tourney td:nth-child(${index + 1})`).allTextContents();
    };
    const rows = await column("");
    /** @param {string} heading */
    const byStudy = async (heading) => {
      const cells = await column(heading);
      return ["1", "2", "3"].map((number) => cells[rows.indexOf(number)]);
    };
    assert.deepEqual(await byStudy("Sound to move"), ["2", "3", ""]);
    assert.deepEqual(await byStudy("Easy to mine"), ["yes", "yes", "unknown"]);
    assert.equal(rows.at(-1), "2", "the sound one needs the least attention");
    assert.equal((await byStudy("Verdict"))[2], "undecidedopinion: cooked");
    await page.locator("#study-3 p.opinion").getByText("Opinion of Stockfish").waitFor();
    await page.locator("#study-2").getByText("Black to play, White to win").waitFor();
    await page.locator("#study-3").getByText("easy to mine is unknown").waitFor();
  });
});

for (const [command, heading] of Object.entries({
  "stats KRK --metric dtm": "Deepest win: DTM 31 plies (16 moves)",
  "compare KPK --rules stalemate-wins": "From draw to win",
  "zugzwangs KPK --no-store": "80 reciprocal zugzwangs",
})) {
  test(`${command} has a page with playable diagrams`, () => {
    miner(...command.split(" "), "--html", "other.html");
    return withPage("other.html", async (page) => {
      await page.getByText(heading).first().waitFor();
      const card = page.locator(".card").first();
      const start = await shownFen(card);
      await card.getByLabel("End").click();
      assert.notEqual(await shownFen(card), start);
    });
  });
}

test("a page fits a phone, and follows the dark theme but for print, and keeps a choice of theme", () =>
  withPage(
    "family.html",
    async (page) => {
      const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      assert.equal(await paper(), "rgb(25, 26, 28)");
      await page.emulateMedia({ media: "print" });
      assert.equal(await paper(), "rgb(255, 255, 255)");
      await page.emulateMedia({ media: "screen" });
      await page.getByRole("button", { name: "Light / dark" }).click();
      await page.reload();
      assert.equal(await paper(), "rgb(247, 244, 238)");
      const move = page.locator(".notation > .move").nth(2);
      await move.scrollIntoViewIfNeeded();
      const before = await move.boundingBox();
      await move.click();
      assert.deepEqual(await move.boundingBox(), before);
      assert.ok(before && before.height >= 40);
    },
    { viewport: { width: 360, height: 700 }, colorScheme: "dark" },
  ));
