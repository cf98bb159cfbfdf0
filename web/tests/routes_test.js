// The server as any HTTP client meets it.
import assert from "node:assert/strict";

import {
  copyFileSync,
  existsSync,
  readFileSync,
  readdirSync,
  statSync,
  writeFileSync,
} from "node:fs";

import { connect } from "node:net";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { SAAVEDRA, Served, folder, miner, studyPgn } from "./program.js";

const server = await new Served().start();
process.on("exit", () => server.process?.kill("SIGKILL"));

const { call, ended } = server;

test("only a caller with the secret, our host and our origin is answered", async () => {
  const { host, port, origin } = new URL(server.address);
  assert.equal((await call("GET about", undefined, { origin })).status, 200);
  assert.equal((await call("GET about", undefined, { host: `localhost:${port}` })).status, 200);
  for (const headers of [
    { host: `other.example:${port}` },
    { origin: "http://other.example" },
    { origin: "null" },
    { origin: `https://${host}` },
  ]) {
    const study = { fen: SAAVEDRA };
    assert.equal((await call("POST studies", { study }, headers)).status, 403);
  }
  for (const path of ["/", "/v1/about", `/${"0".repeat(32)}/v1/about`]) {
    assert.equal((await call(`GET ${path}`)).status, 403);
  }
  assert.deepEqual((await call("GET studies")).versions, []);
});

test("the browser gets the secret from a private file, not from its command line", async () => {
  const script = '#!/bin/sh\nprintf %s "$*" > opened.new && mv opened.new opened\n';
  writeFileSync(join(folder, "xdg-open"), script, { mode: 0o755 });
  const second = await new Served().start(folder);
  try {
    for (let tries = 0; tries < 600 && !existsSync(join(folder, "opened")); ++tries)
      await setTimeout(50);
    const page = readFileSync(join(folder, "opened"), "utf8");
    assert.ok(readFileSync(page, "utf8").includes(second.address));
    assert.equal(statSync(dirname(page)).mode & 0o077, 0);
    assert.notEqual(new URL(second.address).pathname, new URL(server.address).pathname);
  } finally {
    await second.stop();
  }
});

test("bad requests are refused with their cause", async () => {
  const study = { fen: SAAVEDRA };
  /** @type {[string, unknown, number, RegExp][]} */
  const rows = [
    ["GET nothing", undefined, 404, /no such route/],
    ["GET studies/77", undefined, 404, /study 77/],
    ["GET position?fen=8/8", undefined, 400, /neither a FEN/],
    ["POST play", "{", 400, /JSON cannot be read/],
    ["POST play", "[".repeat(100_000), 400, /nested more than 8/],
    ["POST play", " ".repeat(3 << 20), 413, /at most 2\.0 MiB/],
    ["POST read", " ".repeat(17 << 20), 413, /at most 16\.0 MiB/],
    [
      "POST play",
      { study: { ...study, nodes: [{}, { parent: 1, move: "Pc6c7" }] } },
      400,
      /node 1: parent/,
    ],
    [
      "POST play",
      { study: { ...study, nodes: [{}, { parent: 0, move: "c7" }] } },
      400,
      /not like Kb6b5/,
    ],
    ["POST play", { study: { ...study, nodes: Array(5002).fill({}) } }, 400, /at most 5000 moves/],
    ["POST jobs/verdict", { study, engine: "stockfish" }, 400, /no field .engine/],
    ["POST jobs/family", { material: "KPK", pool: -1 }, 400, /pool: must be at least 1/],
    [
      "POST jobs/family",
      { material: "KPK", goal: "draw", min_dtz: 3 },
      400,
      /^`min_dtz` contradicts `goal` draw/,
    ],
    ["POST jobs/family", { material: "KPK", fixes: ["wR=a1"] }, 400, /^`fixes` wR=a1: KPvK has no/],
    ["POST jobs/family", { material: "KXK" }, 400, /^material: /],
  ];
  for (const [line, body, status, cause] of rows) {
    const answer = await call(line, body);
    assert.equal(answer.status, status, line);
    assert.match(answer.error, cause);
  }
});

test("a Range is ignored, a POST without a length is empty, and huge cookies are named", async () => {
  const whole = await call("GET about");
  for (const range of ["bytes=0-9", "bytes=0-1,4-5", "bytes=999999-"]) {
    assert.deepEqual(await call("GET about", undefined, { range }), whole);
  }
  const page = await fetch(server.address, { headers: { range: "bytes=0-9" } });
  assert.equal(await page.text(), await (await fetch(server.address)).text());

  const { host, port, pathname } = new URL(server.address);
  const socket = connect(Number(port), "127.0.0.1");
  socket.write(`POST ${pathname}v1/jobs/corpus HTTP/1.1\r\nHost: ${host}\r\n`);
  socket.write("Connection: close\r\n\r\n");
  assert.match(await text(socket), /^HTTP\/1\.1 200 [^]*\{"job":/);

  const cookie = `other=${"x".repeat(9000)}`;
  assert.match((await call("GET about", undefined, { cookie })).error, /cookies.*8 KiB/);
  assert.equal((await call("GET /", undefined, { host, cookie })).status, 400);
  assert.equal(
    (await call(`GET ${pathname}`, undefined, { host: "other.example", cookie })).status,
    400,
  );
});

test("the name of a file is only text", async () => {
  miner("check", SAAVEDRA, "--pgn", "own.pgn", "--indicators=none");
  const path = join(folder, "own.pgn");
  for (const [line, body] of [
    ["POST read", path],
    [`POST read?name=${path}`, ""],
    [`POST tourneys?name=${path}`, ""],
  ]) {
    assert.equal((await call(`${line}`, body)).status, 400, line);
  }
});

test("a study keeps its marks, comments and variations on the way through the board", async () => {
  const pgn = studyPgn(
    "Saavedra",
    SAAVEDRA,
    "{Start} 1. c7 $1 Rd6+ 2. Kb5 $3 {only} ({Or} 2. Kc5 $2 Rd1) 2... Rd5+",
  );
  const { study } = await call("POST read", pgn);
  const played = await call("POST play", { study });
  const movesOf = (/** @type {string} */ whole) =>
    whole.slice(whole.indexOf("{")).replace(/\s+/g, " ").trim();
  assert.equal(movesOf(played.pgn), movesOf(pgn));
});

test("the verdict of a twin is that of the diagram on the board, and names a worse part", async () => {
  const fen = "7K/5p2/8/4k3/2P5/8/8/8 w - - 0 1";
  /** @param {string} comment */
  const judged = async (comment) => {
    const study = { fen, goal: "win", nodes: [{ comment }] };
    return (await ended((await call("POST jobs/verdict", { study })).job)).result.sheet.study;
  };
  assert.equal((await judged("a) wKh8 to d7; b) wKh8 to e7")).fen, fen);
  assert.match((await judged("b) add wPa1")).text, /^Bust.*part b\): illegal/);
});

test("a position has the values that probe gives, once its tables are stored", async () => {
  const fen = "8/8/8/3k4/8/8/1R6/1K4n1 w - - 0 1";
  const look = () => call(`GET position?fen=${encodeURIComponent(fen)}`);
  assert.equal((await look()).result, undefined);
  assert.equal((await ended((await call("POST jobs/position", { fen })).job)).state, "done");
  /** @type {(answer: {moves: Record<string, unknown>[]}) => unknown[]} */
  const values = ({ moves }) => moves.map(({ san, result, dtz }) => [san, result, dtz ?? null]);
  assert.deepEqual(values(await look()), values(miner("probe", fen)));
});

test("a library of the first version opens whole", async () => {
  copyFileSync(
    new URL("library-1.sqlite", import.meta.url),
    join(folder, "data", "library.sqlite"),
  );
  /** @type {{versions: {play: {pgn: string, title: string}}[]}} */
  const { versions } = await call("GET studies/1?most=9");
  assert.deepEqual(
    versions.map(({ play }) => play.title),
    ["Réti, 1921", "Réti"],
  );
  assert.match(`${versions[0]?.play.pgn}`, /1\. Kg7 \$1 \{two aims\} \(1\. c7 \$2\) 1\.\.\. h4/);
  const { news } = await ended((await call("POST jobs/check", { tourney: 1 })).job);
  assert.deepEqual([news[0].study.composers, news[0].study.verdict], [["Réti"], "sound"]);
});

test("a backup that is faulty is refused whole, with its place", async () => {
  const { text: backup } = await call("GET backup");
  const lines = backup.trimEnd().split("\n");
  await call("DELETE studies/1");
  /** @type {[string, RegExp][]} */
  const rows = [
    [lines.slice(0, -1).join("\n"), /^b:3: the backup is cut short; nothing was put back/],
    [backup.slice(0, -30), /^b:4: the JSON cannot be read/],
    [backup.replace('"miner_backup":2', '"miner_backup":3'), /^b:1: .* newer miner/],
    [backup.replace(/\{"tourney".*/, '{"amendment":"{}"}'), /^b:4: an amendment must follow/],
    [backup.replace('"version":2', '"version":1'), /^b:3: version: /],
    [backup.replace(/"saved":"\d/, '"saved":"x'), /^b:2: saved: /],
    ["Dear judge", /^b/],
  ];
  for (const [body, cause] of rows) {
    const { status, error } = await call("POST backup?name=b", body);
    assert.equal(status, 400);
    assert.match(error, cause);
  }
  assert.deepEqual((await call("GET studies")).versions, []);
  const resaved = `\uFEFF${backup.replaceAll("\n", "\r\n")}`;
  assert.equal((await call("POST backup", resaved)).studies, 1);
  assert.equal((await call("GET backup")).text, backup.replaceAll('"id":1,', '"id":2,'));
  const files = readdirSync(join(folder, "data"), { recursive: true }).map(String);
  const databases = files.filter((name) => name.endsWith(".sqlite"));
  assert.ok(databases.some((name) => name.startsWith("library-backups")));
  for (const name of databases) assert.equal(statSync(join(folder, "data", name)).mode & 0o77, 0);
});

test("a tourney of the first version takes entries and an award, which a backup keeps", async () => {
  assert.deepEqual((await call("POST tourneys/1/entries", "Ke1 Pe2 - Ke8")).numbers, [2]);
  assert.equal((await call("POST tourneys/1", { entry: 1, distinction: "Prize" })).status, 200);
  await call("POST tourneys/new", { name: "Empty" });
  for (const [body, status] of [
    [{ entry: 3, withdrawn: true }, 404],
    [{ comment: "whose?" }, 400],
    [{ name: "" }, 400],
    [{ order: ["1"] }, 400],
    [{ encoding: "none such" }, 400],
  ]) {
    assert.equal((await call("POST tourneys/1", body)).status, status);
  }
  const { text: backup } = await call("GET backup");
  const award = await call("GET tourneys/1/award");
  assert.equal(award.studies[0].composer, "Réti");
  for (const id of [1, 2]) await call(`DELETE tourneys/${id}`);
  const huge = backup.replace('\\"entry\\":2', '\\"entry\\":2000000000');
  assert.match((await call("POST backup", huge)).error, /numbered from 1 to 100000/);
  assert.equal((await call("POST backup", backup)).tourneys, 2);
  assert.deepEqual(await call("GET tourneys/3/award"), award);
});

test("the ninth job is refused, stopped jobs make room, and Ctrl-C leaves no draft", async () => {
  const start = () => call("POST jobs/family", { material: "KRNvKBN" });
  const jobs = [];
  while (jobs.length < 8) jobs.push((await start()).job);
  assert.equal((await start()).status, 429);
  for (const job of jobs) await call(`DELETE jobs/${job}`);
  for (const job of jobs) assert.equal((await ended(job)).state, "stopped");
  assert.equal((await start()).status, 200);
  await server.stop();
  const files = readdirSync(join(folder, "data"), { recursive: true });
  assert.deepEqual(
    files.filter((name) => String(name).endsWith(".part")),
    [],
  );
});
