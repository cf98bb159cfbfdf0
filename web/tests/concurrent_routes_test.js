// Several clients at once. Under ThreadSanitizer a race ends the server, and so fails this.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SAAVEDRA, Served, studyPgn } from "./program.js";

test("jobs, saves and stops from several clients do not disturb each other", async (t) => {
  const server = await new Served().start();
  t.after(() => server.process?.kill("SIGKILL"));
  const { call, ended } = server;
  const study = { fen: "8/8/8/1P3k2/8/8/8/7K w - - 0 1", goal: "win" };
  const client = async () => {
    const mining = await call("POST jobs/family", { material: "KPK", pool: 10, top: 1 });
    const stopped = await call("POST jobs/family", { material: "KRNvKBN" });
    const saved = await call("POST studies", { study });
    await call("POST tourneys", studyPgn("Saavedra", SAAVEDRA, "1. c7"));
    await call(`GET position?fen=${encodeURIComponent(study.fen)}`);
    await call(`DELETE jobs/${stopped.job}`);
    assert.equal((await ended(stopped.job)).state, "stopped");
    const verdict = await ended((await call("POST jobs/verdict", { study })).job);
    const { page } = (await ended(mining.job)).result;
    return [saved.status, verdict.result.sheet.study.verdict, page.ideas[0].fen];
  };
  const answers = await Promise.all([client(), client(), client()]);
  assert.deepEqual(answers[0]?.slice(0, 2), [200, "sound"]);
  for (const answer of answers) assert.deepEqual(answer, answers[0]);
  assert.equal((await call("GET studies")).versions.length, 1, "one study was saved thrice");
  // ThreadSanitizer holds back SIGINT from a thread that waits on an atomic.
  await server.stop("SIGKILL");
});
