// One tourney as the server has it, kept up to date while it is changed and checked.
/** @import { Ending } from "../activity.js" */
/** @import { JobSummary } from "../types.js" */
/** @import { Amendment, Entry, FullSheet, Tourney } from "./types.js" */
import { fill, html } from "../../frame/dom.js";
import { recall, remember } from "../../frame/storage.js";
import { Activity } from "../activity.js";
import { ask, attempt, complaint, warningsOf } from "../api.js";
import { settings } from "../forms.js";

/** @param {Entry} entry */
export function isJudged({ withdrawn, readable }) {
  return readable && !withdrawn;
}

/** @param {Entry} entry */
export function needsCheck(entry) {
  return isJudged(entry) && entry.verdict?.stale.length !== 0;
}

/** @param {Entry} entry */
export function entryName({ number, composer }) {
  return composer ? `entry ${number}, ${composer}` : `entry ${number}`;
}

export class TourneyFile {
  /** @type {Tourney | undefined} */
  tourney;
  checking = new Activity();
  isChecking = false;
  faults = html("div");
  warnings = html("div");
  onChange = () => {};
  /** @type {Map<string, FullSheet[]>} By the digest of their verdict. */
  sheets = new Map();
  /** The latest verdict among those. */
  known = 0;
  /** @type {Promise<unknown>} Changes and readings take turns, so that none overtakes another. */
  turns = Promise.resolve();
  /** @type {Promise<unknown> | undefined} A reading that has yet to begin. */
  waiting;
  /** @type {Set<string>} The checks that this has heard of. */
  checks = new Set();

  /** @param {number} id */
  constructor(id) {
    this.id = id;
    this.anonymize = recall(`anonymous.${id}`) === true;
    this.checking.isShownElsewhere = (warning) =>
      this.tourney?.entries.some(({ versions }) => versions.at(-1)?.warnings.includes(warning)) ??
      false;
  }

  /** @param {Entry | undefined} entry */
  sheetsOf(entry) {
    return this.sheets.get(entry?.verdict?.digest ?? "") ?? [];
  }

  refresh() {
    const read = () => {
      this.waiting = undefined;
      return this.read(this.known).catch((error) => fill(this.warnings, complaint(error)));
    };
    return (this.waiting ??= this.turns = this.turns.then(read));
  }

  /**
   * @param {number} known
   * @returns {Promise<void>}
   */
  async read(known) {
    const { id, anonymize } = this;
    const tourney = await ask("GET tourneys/ID", { id, anonymize, known });
    if (anonymize !== this.anonymize) return;
    for (const { verdict } of tourney.entries) {
      if (!verdict) continue;
      if (verdict.sheets) this.sheets.set(verdict.digest, verdict.sheets);
      if (!this.sheets.has(verdict.digest)) return this.read(0);
      this.known = Math.max(this.known, verdict.serial);
    }
    this.tourney = tourney;
    fill(this.warnings, ...warningsOf(tourney));
    this.onChange();
  }

  /** @param {Amendment} amendment */
  async amend(amendment) {
    const send = () => ask("POST tourneys/ID", { id: this.id, ...amendment });
    this.turns = this.turns.then(() => attempt(this.faults, send));
    this.waiting = undefined;
    await this.refresh();
  }

  /** @param {boolean} anonymize */
  async hideNames(anonymize) {
    remember(`anonymous.${this.id}`, anonymize || null);
    this.checking.abandon();
    [this.anonymize, this.isChecking, this.tourney] = [anonymize, false, undefined];
    this.checks.clear();
    this.onChange();
    await this.checkIfDue();
  }

  /** A check that runs takes up new entries by itself, unless it was just ending. */
  async checkIfDue() {
    this.isCheckWanted = true;
    await this.refresh();
    this.noticeChecks((await ask("GET jobs", {})).jobs);
    if (this.isChecking) return;
    this.isCheckWanted = false;
    const { entries = [], likenesses } = this.tourney ?? {};
    if (entries.some(needsCheck) || (entries.length > 0 && !likenesses)) this.check();
  }

  check(again = false) {
    const { online } = settings.values;
    const request = { tourney: this.id, anonymize: this.anonymize, again, online };
    void this.follow(this.checking.run("check", request, () => void this.refresh()));
  }

  /** @param {JobSummary[]} jobs */
  noticeChecks(jobs) {
    for (const { job, state, subject } of jobs) {
      if (subject?.tourney !== this.id || subject.anonymize !== this.anonymize) continue;
      if (this.isChecking || this.checks.has(job)) continue;
      this.checks.add(job);
      if (state !== "running") void this.refresh();
      else void this.follow(this.checking.join(job, () => void this.refresh()));
    }
  }

  /** @param {Ending<"check">} ending */
  async follow(ending) {
    const { turn } = this.checking;
    // An opinion that awaits its proof is stored, but is no news.
    this.checking.onProgress = () => void this.refresh();
    this.isChecking = true;
    this.onChange();
    const checked = await ending;
    await this.refresh();
    if (turn !== this.checking.turn) return;
    this.isChecking = false;
    this.onChange();
    if (checked && this.isCheckWanted) await attempt(this.faults, () => this.checkIfDue());
  }
}
