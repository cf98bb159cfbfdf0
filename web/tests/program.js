// Runs the built program in a scratch folder: one command, or the server.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";

delete process.env.SYZYGY_PATH;

const program = process.env.MINER_PROGRAM ?? assert.fail("MINER_PROGRAM must name the program");

export const folder = mkdtempSync(join(tmpdir(), "miner-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true, maxRetries: 5 }));

export const SAAVEDRA = "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1";
export const AWKWARD_NAME = `Réti "R." </script><!--<img src=x onerror=console.log(1)> /*SCRIPT*/`;

/**
 * @param {string} name Of the composer.
 * @param {string} fen
 * @param {string} moves
 */
export function studyPgn(name, fen, moves) {
  const tags = `[White "${name.replaceAll('"', '\\"')}"]\n[Result "1-0"]\n[FEN "${fen}"]`;
  return `${tags}\n\n${moves} 1-0\n\n`;
}

/**
 * @param {string[]} words
 * @returns {any} What the command prints with --json.
 */
export function miner(...words) {
  const options = { cwd: folder, maxBuffer: 1 << 28 };
  return JSON.parse(
    execFileSync(program, [...words, "--json", "--data-dir=data"], options).toString(),
  );
}

/** `miner serve`, on the data folder of `miner`. */
export class Served {
  address = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  process;

  /**
   * On the port that it had before, if it had one.
   * @param {string} [opener] A folder with a stand-in for xdg-open. Without it, nothing is opened.
   */
  async start(opener) {
    const port = this.address ? new URL(this.address).port : "0";
    const words = ["serve", "--port", port, "--effort", "5000", "--data-dir=data"];
    const started = spawn(program, opener ? words : [...words, "--no-open"], {
      cwd: folder,
      env: {
        ...process.env,
        TMPDIR: folder,
        ...(opener && { PATH: `${opener}:${process.env.PATH}` }),
      },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.process = started;
    const [line] = await Promise.race([once(started.stdout, "data"), once(started, "exit")]);
    this.address = String(line).trim();
    assert.match(this.address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
    return this;
  }

  /**
   * @param {string} line Such as "GET about".
   * @param {unknown} [body] Text is sent as it is.
   * @param {import("node:http").OutgoingHttpHeaders} headers
   * @returns {Promise<any>} The answer, with its `status`.
   */
  call = async (line, body, headers = {}) => {
    const [method, path = ""] = line.split(" ");
    const sent = request(new URL(path, `${this.address}v1/`), { method, headers, agent: false });
    sent.end(typeof body === "string" ? body : JSON.stringify(body));
    const [response] = await once(sent, "response");
    return { status: response.statusCode, .../** @type {object} */ (await json(response)) };
  };

  /** @param {string} job */
  ended = async (job) => {
    for (;;) {
      const now = await this.call(`GET jobs/${job}`);
      if (now.state !== "running") return now;
    }
  };

  /**
   * @param {NodeJS.Signals} signal
   * @returns {Promise<unknown[]>} The exit code, and the signal that ended it.
   */
  stop(signal = "SIGINT") {
    const running = this.process ?? assert.fail("it was not started");
    assert.deepEqual([running.exitCode, running.signalCode], [null, null], "it had ended already");
    running.kill(signal);
    return once(running, "exit");
  }

  async killAndStart() {
    await this.stop("SIGKILL");
    await this.start();
  }
}
