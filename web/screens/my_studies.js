// The composer's own studies, and the earlier versions of each.
/** @import { Version } from "./types.js" */
import { button, caution, fill, html, note } from "../frame/dom.js";
import { badge } from "../frame/terms.js";
import { whiteMoves } from "../board/board.js";
import { isFault, opinionBadge, verdictBadge } from "../reports/sheet.js";
import { gallery } from "../reports/gallery.js";
import { playText } from "../board/notation.js";
import { Player, barePlay, playerCard } from "../board/player.js";
import { counted, timeText } from "../frame/words.js";
import { Activity } from "./activity.js";
import { ask, attempt, warningsOf } from "./api.js";
import { backupControls } from "./backup.js";
import { desk } from "./desk.js";
import { controlRow, removeButton, settings } from "./forms.js";

const VERSIONS_AT_ONCE = 12;

const titleOf = (/** @type {Version} */ { id, study }) => study?.tags.Title || `Study ${id}`;

/** @param {Version} version */
function keywordsOf({ study }) {
  const words = (study?.tags.Keywords ?? "").split(",").map((word) => word.trim());
  return [...new Set(words.filter(Boolean))];
}

/** @param {Version} version */
function taskOf({ study, verdict }) {
  if (verdict?.task || !study?.goal) return verdict?.task ?? "No task is stated";
  return `${whiteMoves(study.fen) ? "White to play and" : "Black to play, White to"} ${study.goal}`;
}

/**
 * @param {Version} version
 * @param {Version[]} all
 */
function cardBadges(version, all) {
  const { study, play, verdict } = version;
  const copied = Number(study?.tags.CopyOf);
  const original = all.find(({ id }) => id === copied);
  return [
    play?.fault && verdictBadge("illegal"),
    verdict && verdictBadge(verdict.verdict),
    verdict?.opinion && opinionBadge(verdict.opinion),
    original && badge(`copy of ${titleOf(original)}, from two tabs`, "doubt copy"),
    ...keywordsOf(version).map((word) => html("span", { class: "badge" }, word)),
  ];
}

export class MyStudies {
  faults = html("div");
  cards = html("div", { class: "studies" });
  history = html("div", { class: "versions" });
  element = html("div");
  judging = new Activity();
  /** @type {Version[]} */
  versions = [];
  /** @type {Promise<unknown>} The cards that lack a verdict get one in turn. */
  turns = Promise.resolve();

  constructor() {
    const backup = backupControls(this.element, () => this.list());
    this.element.append(backup, this.faults, this.history, this.cards);
    addEventListener("hashchange", () => this.judging.abandon());
  }

  enter() {
    fill(this.history);
    attempt(this.faults, () => this.list());
  }

  async list() {
    await desk.saveAll();
    const answer = await ask("GET studies", { tolerate: settings.values.tolerate });
    const { versions } = answer;
    this.versions = versions;
    fill(this.faults, ...warningsOf(answer));
    if (versions.length === 0)
      return fill(this.cards, note("What you do on the board is saved here."));
    const cards = gallery({
      items: versions,
      card: (latest) => this.studyCard(latest),
      text: (latest) =>
        [
          titleOf(latest),
          ...Object.values(latest.study?.tags ?? {}),
          latest.play && playText(latest.play),
        ].join(" "),
      pgn: ({ whole_pgn }) => whole_pgn ?? "",
      orders: {
        "last saved": () => 0,
        title: (a, b) => titleOf(a).localeCompare(titleOf(b), "en", { numeric: true }),
        composer: (a, b) => (a.play?.title ?? "").localeCompare(b.play?.title ?? ""),
      },
      filters: {
        wins: ({ study }) => study?.goal === "win",
        draws: ({ study }) => study?.goal === "draw",
        sound: ({ verdict }) => verdict?.verdict === "sound",
        faulted: ({ verdict }) => isFault(verdict?.verdict) || isFault(verdict?.opinion ?? ""),
        ...Object.fromEntries(
          versions
            .flatMap(keywordsOf)
            .map((word) => [
              `tag: ${word}`,
              (/** @type {Version} */ one) => keywordsOf(one).includes(word),
            ]),
        ),
      },
      name: "my-studies",
      layout: "tiles",
    });
    fill(this.cards, cards);
  }

  /**
   * @param {Version} shown
   * @param {Version} latest To which an opened version is added, so that none is lost.
   * @param {string} title
   * @param {HTMLElement} [facts]
   * @param {(HTMLElement | false)[]} buttons
   */
  versionCard({ saved, study, play, whole_pgn = "", damage }, latest, title, facts, ...buttons) {
    return playerCard(
      new Player(play ? { ...play, pgn: whole_pgn } : barePlay("8/8/8/8/8/8/8/8 w")),
      title,
      facts,
      note([play?.title, `saved ${timeText(saved)}`].filter(Boolean).join(" · ")),
      damage && caution(`It cannot be read: ${damage}`),
      controlRow(study && button("Open on the board", () => desk.open(study, latest)), ...buttons),
    );
  }

  /**
   * @param {Version} latest
   * @param {HTMLElement} facts Once they are out of sight, the verdict is not worth the work.
   */
  async judge(latest, facts) {
    const { study, play, verdict } = latest;
    if (!study || play?.fault || verdict || !facts.offsetParent) return;
    const request = { study, tolerate: settings.values.tolerate, exact: false };
    const sheet = (await this.judging.run("verdict", request))?.sheet;
    if (!sheet) return;
    const opinion = sheet.study.opinion?.verdict ?? null;
    latest.verdict = { verdict: sheet.study.verdict, opinion, task: sheet.drawings.task };
  }

  /** @param {Version} latest */
  studyCard(latest) {
    const { id, version } = latest;
    const remove = () => ask("DELETE studies/ID", { id }).then(() => this.enter());
    const unmark = async () => {
      if (!latest.study) return;
      const study = { ...latest.study, tags: { ...latest.study.tags, CopyOf: "" } };
      if (desk.now.folder.id === id && desk.now.folder.version === version) desk.edit(study);
      else await ask("POST studies", { study, id, version });
      await this.list();
    };
    const showHistory = () => {
      const tiles = html("div", { class: "tiles" });
      fill(this.history, html("h3", {}, `Versions of ${titleOf(latest)}`), tiles);
      this.addVersions(tiles, latest, version + 1);
      this.history.scrollIntoView();
    };
    const facts = html("div");
    const drawFacts = () =>
      fill(
        facts,
        html("p", {}, taskOf(latest)),
        html("p", { class: "badges" }, ...cardBadges(latest, this.versions)),
      );
    drawFacts();
    this.turns = this.turns.then(() => this.judge(latest, facts)).then(drawFacts);
    return this.versionCard(
      latest,
      latest,
      titleOf(latest),
      facts,
      button(counted(version, "version"), showHistory),
      Boolean(latest.study?.tags.CopyOf) && button("Unmark", () => attempt(this.faults, unmark)),
      removeButton(`${titleOf(latest)}, with all its versions`, this.faults, remove),
    );
  }

  /**
   * @param {HTMLElement} tiles
   * @param {Version} latest
   * @param {number} below
   */
  addVersions(tiles, latest, below) {
    attempt(this.faults, async () => {
      const { versions } = await ask("GET studies/ID", {
        id: latest.id,
        below,
        most: VERSIONS_AT_ONCE,
      });
      tiles.append(
        ...versions.map((one) => this.versionCard(one, latest, `Version ${one.version}`)),
      );
      const last = versions.at(-1)?.version ?? 1;
      if (last === 1) return;
      const more = button("Earlier versions", () => {
        more.remove();
        this.addVersions(tiles, latest, last);
      });
      tiles.after(more);
    });
  }
}
