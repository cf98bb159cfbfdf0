// The page's types against the real server: its tables of fields, and its answer to each route and job.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { format } from "prettier";
import ts from "typescript";
import { SAAVEDRA, Served, folder, studyPgn } from "./program.js";

const server = await new Served().start();
after(() => server.stop());

const screens = fileURLToPath(new URL("../screens/", import.meta.url));

/** @type {typeof server.call} */
async function call(line, body) {
  const { status, ...answer } = await server.call(line, body);
  assert.equal(status, 200, line);
  return answer;
}

const TYPES_OF_KINDS = new Map([
  ["flag", "boolean"],
  ["list", "string[]"],
  ["number", "number | string"],
  ["text", "string"],
  ["text or flag", "string | boolean"],
]);

test("the types of the fields are those of the tables", async () => {
  /** @type {Record<string, {name: string, kind: string}[]>} */
  const tables = await call("GET fields");
  const interfaces = Object.entries(tables).map(([job, fields]) => {
    const members = fields.map(({ name, kind }) => `${name}?: ${TYPES_OF_KINDS.get(kind)};`);
    return `export interface ${job.charAt(0).toUpperCase()}${job.slice(1)} {${members.join("")}}`;
  });
  const heading =
    "// Made from the tables of workbench/requests/, by types_test.js with MINER_WRITE_TYPES=1.";
  const text = await format([heading, ...interfaces].join("\n\n"), { parser: "typescript" });
  if (process.env.MINER_WRITE_TYPES) writeFileSync(join(screens, "fields.d.ts"), text);
  assert.equal(readFileSync(join(screens, "fields.d.ts"), "utf8"), text);
});

/** @param {string[]} lines */
function typeErrorsOf(lines) {
  const file = join(folder, "answers.mts");
  const heading = [
    `import type { Jobs, Routes } from ${JSON.stringify(join(screens, "routes.js"))};`,
    "type Open<T> = { -readonly [Key in keyof T]: Open<T[Key]> };",
    "// An answer may have more than the page reads.",
    "declare function answer<const T>(json: T): Open<T>;",
  ];
  writeFileSync(file, [...heading, ...lines].join("\n"));
  const options = { strict: true, module: ts.ModuleKind.NodeNext, types: [], skipLibCheck: true };
  return ts
    .getPreEmitDiagnostics(ts.createProgram([file], options))
    .map(({ messageText }) =>
      ts.flattenDiagnosticMessageText(messageText, "\n").replace(/'.{200,}?'/g, "…"),
    );
}

test("every answer has the type that the page gives it", async () => {
  /** @type {Record<"Routes" | "Jobs", string[]>} */
  const given = { Routes: [], Jobs: [] };
  /** @type {(route: string, path?: string, body?: unknown) => ReturnType<typeof call>} */
  const ask = async (route, path = route, body = undefined) => {
    const gives = await call(path, body);
    given.Routes.push(`"${route}": answer(${JSON.stringify({ gives })}),`);
    return gives;
  };
  /** @type {(kind: string, body?: unknown) => Promise<string>} */
  const run = async (kind, body = {}) => {
    const { job } = await call(`POST jobs/${kind}`, body);
    const now = await server.ended(job);
    assert.equal(now.state, "done", kind);
    given.Jobs.push(`${kind}: answer(${JSON.stringify({ gives: now.result, news: now.news })}),`);
    return job;
  };

  const pgn = studyPgn(
    "Saavedra",
    SAAVEDRA,
    "1. c7 $1 Rd6+ 2. Kb5 {only} (2. Kc5 $2 Rd1) 2... Rd5+",
  );
  const { study } = await ask("POST read", undefined, pgn);
  await ask("GET about");
  await ask("POST moves", undefined, { fen: SAAVEDRA, text: "1.c7" });
  await ask("POST play", undefined, { study });
  await ask("POST studies", undefined, { study });
  await ask("POST tourneys", undefined, pgn);
  await run("position", { fen: SAAVEDRA });
  await ask("GET position", `GET position?fen=${encodeURIComponent(SAAVEDRA)}`);
  await run("verdict", { study });
  await run("placements", { study, man: "wK", from: "b6" });
  await run("neighbours", { study, budget: 1 });
  await run("introductions", { study, budget: 1, moves: 1, width: 2 });
  await run("compose", {
    study: { fen: "5k2/8/8/8/8/2P5/8/3K4 w" },
    rounds: 1,
    top: 1,
    men: "3",
    any_diagram: true,
  });
  await run("estimate", { material: "KPK" });
  await run("family", { material: "KPK", pool: 20, top: 2, budget: 100000 });
  await run("report", { run: 1 });
  await run("check", { tourney: 1, indicators: true });
  await ask("POST tourneys/new", undefined, { name: "Jubilee" });
  await ask("POST tourneys/ID", "POST tourneys/1", { entry: 1, distinction: "Prize" });
  await ask("POST tourneys/ID/entries", "POST tourneys/1/entries", "Ke1 Pe2 - Ke8");
  await ask("GET tourneys/ID", "GET tourneys/1");
  await ask("GET tourneys/ID/award", "GET tourneys/1/award");
  await ask("GET jobs");
  await run("import", pgn);
  await run("corpus");
  await run("search", { material: "KPKR", composer: "Saavedra" });
  await run("remove", { from: "the text" });
  await run("tables");
  await run("limit", { none: true });
  const job = await run("prune", { material: "KPK" });
  await ask("GET jobs/ID", `GET jobs/${job}`);
  await ask("DELETE jobs/ID", `DELETE jobs/${job}`);
  await ask("POST jobs/ID", "POST jobs/corpus");
  await ask("GET studies/ID", "GET studies/1");
  await ask("POST backup", undefined, (await ask("GET backup")).text);
  for (const shelf of ["studies", "tourneys", "runs"]) {
    await ask(`GET ${shelf}`);
    await ask(`DELETE ${shelf}/ID`, `DELETE ${shelf}/1`);
  }

  const errors = typeErrorsOf([
    'const routes: { [Route in keyof Routes]: Pick<Routes[Route], "gives"> } = {',
    ...given.Routes,
    '}, jobs: { [Kind in keyof Jobs]: { gives: Jobs[Kind]["gives"]; news: Jobs[Kind]["news"][] } } = {',
    ...given.Jobs,
    "};",
    'const wrong: Routes["GET backup"]["gives"] = answer({ text: 1, warnings: [] });',
  ]);
  assert.match(errors.pop() ?? "", /'text' are incompatible/);
  assert.deepEqual(errors, []);
});
