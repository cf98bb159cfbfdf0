// Follows one job on the server at a time, with its progress, its warnings and a button that stops it.
/** @import { Jobs } from "./routes.js" */
import { button, fill, html, note } from "../frame/dom.js";
import { recall, remember } from "../frame/storage.js";
import { ask, complaint, warningsOf } from "./api.js";

/**
 * @template {keyof Jobs} Kind
 * @typedef {(news: Jobs[Kind]["news"][]) => void} Hearer
 */

/**
 * @template {keyof Jobs} Kind
 * @typedef {Promise<Jobs[Kind]["gives"] | undefined>} Ending Undefined if the job fails, is stopped, or gives way to another.
 */

/** @param {string} job */
export function stopJob(job) {
  // One that cannot be reached has ended anyway.
  ask("DELETE jobs/ID", { id: job }).catch(() => {});
}

/** These go on when nobody follows them, until they end or a user stops them. */
const LASTING_KINDS = [
  ...["family", "check", "compose", "neighbours", "introductions"],
  ...["import", "remove", "prune", "limit"],
];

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
  isLasting = false;
  /** @type {(warning: string) => boolean} True of one that has a better place. */
  isShownElsewhere = () => false;
  /** The job has got further, and has no news. */
  onProgress = () => {};

  /** @param {string} [name] With one, a reload can rejoin the job. */
  constructor(name) {
    this.key = name && `job.${name}`;
    addEventListener("pagehide", () => this.isLasting || this.abandon());
  }

  /** Hears no more of the job, and stops it unless it is a lasting one. */
  abandon() {
    if (this.job && !this.isLasting) stopJob(this.job);
    if (this.key) remember(this.key, null, "sessionStorage");
    this.job = undefined;
    this.turn += 1;
    this.running.hidden = true;
    fill(this.messages);
  }

  /**
   * Takes the place of the job before.
   * @template {keyof Jobs} Kind
   * @param {Kind} kind
   * @param {Jobs[Kind]["takes"]} fields
   * @param {Hearer<Kind>} [hear]
   * @param {Blob} [file]
   * @returns {Ending<Kind>}
   */
  run(kind, fields, hear, file) {
    this.abandon();
    this.isLasting = LASTING_KINDS.includes(kind) || ("exact" in fields && fields.exact === true);
    return this.follow(
      ask("POST jobs/ID", { ...fields, id: kind }, file).then(({ job }) => job),
      hear,
    );
  }

  /**
   * As `run`, for a job that has begun already, perhaps in another tab.
   * @template {keyof Jobs} Kind
   * @param {string} job
   * @param {Hearer<Kind>} [hear]
   * @returns {Ending<Kind>}
   */
  join(job, hear) {
    this.abandon();
    this.isLasting = true;
    return this.follow(job, hear);
  }

  /**
   * As `run`, for the job that this tab had before a reload.
   * @template {keyof Jobs} Kind
   * @param {Hearer<Kind>} [hear]
   * @returns {Ending<Kind>}
   */
  async rejoin(hear) {
    const job = this.key && String(recall(this.key, "sessionStorage") ?? "");
    const { turn } = this;
    const isKept = job && (await ask("GET jobs/ID", { id: job }).catch(() => false));
    return isKept && turn === this.turn ? this.join(job, hear) : undefined;
  }

  /**
   * @template {keyof Jobs} Kind
   * @param {string | Promise<string>} starting
   * @param {Hearer<Kind>} [hear]
   * @returns {Ending<Kind>}
   */
  async follow(starting, hear) {
    const { turn, isLasting } = this;
    this.showProgress("", 0);
    try {
      const job = await starting;
      if (turn !== this.turn) return void (isLasting || stopJob(job));
      this.job = job;
      if (this.key) remember(this.key, job, "sessionStorage");
      return await this.watch(job, turn, hear);
    } catch (error) {
      if (turn === this.turn) this.messages.append(complaint(error));
    } finally {
      if (turn === this.turn) [this.job, this.running.hidden] = [undefined, true];
    }
  }

  /**
   * @template {keyof Jobs} Kind
   * @param {string} id
   * @param {number} turn
   * @param {Hearer<Kind>} [hear]
   * @returns {Ending<Kind>}
   */
  async watch(id, turn, hear) {
    for (let heard = 0, fraction = 0; turn === this.turn;) {
      const now = await ask("GET jobs/ID", { id, heard }).catch(() => {
        throw new Error("This work was cut short, since miner stopped.");
      });
      if (turn !== this.turn) break;
      heard += now.news.length;
      const hasAdvanced = now.fraction !== fraction;
      fraction = now.fraction;
      this.showProgress(now.task, now.fraction);
      if (hasAdvanced && now.news.length === 0) this.onProgress();
      const warnings = now.warnings.filter((warning) => !this.isShownElsewhere(warning));
      fill(this.messages, ...warningsOf({ warnings }), now.state === "stopped" && note("Stopped."));
      if (now.news.length > 0) hear?.(/** @type {Jobs[Kind]["news"][]} */ (now.news));
      if (now.state === "failed") throw new Error(now.error);
      if (now.state !== "running")
        return /** @type {Jobs[Kind]["gives"] | undefined} */ (now.result);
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
