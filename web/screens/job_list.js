// All the jobs of the workbench, whichever tab began them.
/** @import { JobSummary } from "./types.js" */
import { button, fillAnew, html, note } from "../frame/dom.js";
import { stopJob } from "./activity.js";
import { ask } from "./api.js";

const PAUSE_BETWEEN_LOOKS = 1000;
/** A quicker job would only flicker in the list. */
const LEAST_SECONDS = 2;
const MOST_ENDED = 6;

class JobList {
  /** @type {Record<string, (job: JobSummary) => void>} How to show a job of each kind. */
  openers = {};
  /** @type {((jobs: JobSummary[]) => void)[]} */
  listeners = [];
  heading = html("summary", {}, "Jobs");
  rows = html("div", { class: "card" });
  element = html("details", { class: "jobs" }, this.heading, this.rows);

  start() {
    this.element.addEventListener("toggle", () => void this.look());
    addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Node && !this.element.contains(target)) this.element.open = false;
    });
    const goOn = () => void this.look().then(() => setTimeout(goOn, PAUSE_BETWEEN_LOOKS));
    goOn();
  }

  async look() {
    // The banner says so, if miner does not answer.
    const { jobs } = await ask("GET jobs", {}).catch(() => ({ jobs: [] }));
    this.draw(jobs);
    for (const listener of this.listeners) listener(jobs);
  }

  /** @param {JobSummary[]} jobs */
  draw(jobs) {
    const running = jobs.filter(
      ({ state, subject, seconds }) => state === "running" && (subject || seconds > LEAST_SECONDS),
    );
    const ended = jobs.filter(({ state }) => state !== "running").reverse();
    const shown = [...running, ...ended.slice(0, MOST_ENDED)];
    this.heading.textContent = running.length > 0 ? `Jobs: ${running.length} running` : "Jobs";
    this.element.classList.toggle("busy", running.length > 0);
    fillAnew(
      this.rows,
      shown.map(({ job, state }) => [job, state]),
      () => [
        ...shown.map((job) => this.row(job)),
        running.length === 0 && note("Nothing is running."),
      ],
    );
    for (const [i, { fraction, task }] of running.entries()) {
      const row = this.rows.children[i];
      row?.querySelector("small")?.replaceChildren(task);
      if (fraction > 0) row?.querySelector("progress")?.setAttribute("value", String(fraction));
    }
  }

  /** @param {JobSummary} job */
  row(job) {
    const open = job.subject && this.openers[job.kind];
    const show = () => {
      this.element.open = false;
      open?.(job);
    };
    const isRunning = job.state === "running";
    return html(
      "div",
      { class: "job" },
      html("div", {}, html("b", {}, job.title), html("small", {}, job.state)),
      isRunning && html("progress", { max: 1, "aria-label": "Progress" }),
      open && button("Show", show),
      isRunning && button("Stop", () => stopJob(job.job)),
    );
  }
}

export const jobList = new JobList();
