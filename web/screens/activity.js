// One job on the server at a time, with its progress, its warnings and a button that stops it.
/** @import { JobState } from "./types.js" */
import { button, caution, fill, html, note } from "../frame/dom.js";
import { recall, remember } from "../frame/storage.js";
import { ask, complaint } from "./api.js";

/** @typedef {(news: any[]) => void} Hearer */

/** @param {string} job */
function stopJob(job) {
  // One that cannot be reached has ended anyway.
  ask("DELETE", `jobs/${job}`).catch(() => {});
}

export class Activity {
  bar = html("progress", { max: 1, "aria-label": "Progress" });
  task = html("span", { class: "note" });
  running = html(
    "div",
    { class: "running", hidden: "" },
    this.bar,
    button("Stop", () => this.job && stopJob(this.job)),
    this.task,
  );
  messages = html("div");
  element = html("div", { class: "activity" }, this.running, this.messages);
  /** @type {string | undefined} */
  job;
  /** Grows whenever what is under way ceases to matter. */
  turn = 0;

  /** @param {string} [name] With one, the job outlives the page, and a reload can rejoin it. */
  constructor(name) {
    this.key = name && `job.${name}`;
    if (!name) addEventListener("pagehide", () => this.abandon());
  }

  /** Stops the job, and hears no more of it. */
  abandon() {
    if (this.job) stopJob(this.job);
    if (this.key) remember(this.key, null, "sessionStorage");
    this.job = undefined;
    this.turn += 1;
    this.running.hidden = true;
    fill(this.messages);
  }

  /**
   * Takes the place of the job before.
   * @param {string} kind
   * @param {object} body
   * @param {Hearer} [hear]
   * @returns {Promise<any>} Undefined if it fails, is stopped, or gives way to another.
   */
  run(kind, body, hear) {
    this.abandon();
    return this.follow(
      ask("POST", `jobs/${kind}`, body).then(({ job }) => job),
      hear,
    );
  }

  /**
   * As `run`, for the job that this tab had before a reload.
   * @param {Hearer} [hear]
   */
  async rejoin(hear) {
    const job = this.key && recall(this.key, "sessionStorage");
    const { turn } = this;
    const isKept = job && (await ask("GET", `jobs/${job}`).catch(() => false));
    return isKept && turn === this.turn ? this.follow(job, hear) : undefined;
  }

  /**
   * @param {string | Promise<string>} starting
   * @param {Hearer} [hear]
   */
  async follow(starting, hear) {
    const { turn } = this;
    this.showProgress("", 0);
    try {
      const job = await starting;
      if (turn !== this.turn) return stopJob(job);
      this.job = job;
      if (this.key) remember(this.key, job, "sessionStorage");
      return await this.watch(turn, hear);
    } catch (error) {
      if (turn === this.turn) this.messages.append(complaint(error));
    } finally {
      if (turn === this.turn) [this.job, this.running.hidden] = [undefined, true];
    }
  }

  /**
   * @param {number} turn
   * @param {Hearer} [hear]
   * @returns {Promise<any>}
   */
  async watch(turn, hear) {
    for (let heard = 0; turn === this.turn;) {
      /** @type {JobState} */
      const now = await ask("GET", `jobs/${this.job}?heard=${heard}`);
      if (turn !== this.turn) break;
      heard += now.news.length;
      this.showProgress(now.task, now.fraction);
      const warnings = now.warnings.map((warning) => caution(warning));
      fill(this.messages, ...warnings, now.state === "stopped" && note("Stopped."));
      if (now.news.length > 0) hear?.(now.news);
      if (now.state === "failed") throw new Error(now.error);
      if (now.state !== "running") return now.result;
    }
  }

  /**
   * @param {string} task
   * @param {number} fraction
   */
  showProgress(task, fraction) {
    this.running.hidden = false;
    this.task.textContent = task;
    if (fraction > 0) this.bar.value = fraction;
    else this.bar.removeAttribute("value");
  }
}
