// The composer's own studies, and the earlier versions of each.
/** @import { Version } from "./types.js" */
import { button, caution, fill, html, note } from "../frame/dom.js";
import { gallery } from "../reports/gallery.js";
import { playText } from "../board/notation.js";
import { Player, barePlay, playerCard } from "../board/player.js";
import { counted, timeText } from "../frame/words.js";
import { ask, attempt, warningsOf } from "./api.js";
import { backupControls } from "./backup.js";
import { desk } from "./desk.js";
import { controlRow, removeButton } from "./forms.js";

const VERSIONS_AT_ONCE = 12;

const titleOf = (/** @type {Version} */ { id, play }) => play?.title || `Study ${id}`;

export class MyStudies {
  faults = html("div");
  cards = html("div", { class: "studies" });
  history = html("div", { class: "versions" });
  element = html("div");

  constructor() {
    const backup = backupControls(this.element, () => this.list());
    this.element.append(backup, this.faults, this.history, this.cards);
  }

  enter() {
    fill(this.history);
    attempt(this.faults, () => this.list());
  }

  async list() {
    await desk.saveAll();
    const answer = await ask("GET studies", {});
    const { versions } = answer;
    fill(this.faults, ...warningsOf(answer));
    if (versions.length === 0)
      return fill(this.cards, note("What you do on the board is saved here."));
    const cards = gallery({
      items: versions,
      card: (latest) => this.studyCard(latest),
      text: (latest) =>
        [titleOf(latest), latest.study?.tags.Event, latest.play && playText(latest.play)].join(" "),
      pgn: ({ whole_pgn }) => whole_pgn ?? "",
      orders: { "last saved": () => 0, composer: (a, b) => titleOf(a).localeCompare(titleOf(b)) },
      filters: {
        wins: ({ study }) => study?.goal === "win",
        draws: ({ study }) => study?.goal === "draw",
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
   * @param {HTMLElement[]} buttons
   */
  versionCard({ saved, study, play, whole_pgn = "", damage }, latest, title, ...buttons) {
    return playerCard(
      new Player(play ? { ...play, pgn: whole_pgn } : barePlay("8/8/8/8/8/8/8/8 w")),
      title,
      note(`Saved ${timeText(saved)}`),
      damage && caution(`It cannot be read: ${damage}`),
      controlRow(study && button("Open on the board", () => desk.open(study, latest)), ...buttons),
    );
  }

  /** @param {Version} latest */
  studyCard(latest) {
    const { id, version } = latest;
    const remove = () => ask("DELETE studies/ID", { id }).then(() => this.enter());
    const showHistory = () => {
      const tiles = html("div", { class: "tiles" });
      fill(this.history, html("h3", {}, `Versions of ${titleOf(latest)}`), tiles);
      this.addVersions(tiles, latest, version + 1);
      this.history.scrollIntoView();
    };
    return this.versionCard(
      latest,
      latest,
      titleOf(latest),
      button(counted(version, "version"), showHistory),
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
