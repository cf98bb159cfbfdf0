// Sound studies near the one on the board: cures, twins and introductions.
/** @import { Play } from "../reports/types.js" */
/** @import { Introductions } from "./fields.js" */
/** @import { Study } from "./types.js" */
import { badge, button, fill, html, note } from "../frame/dom.js";
import { Player, playerCard } from "../board/player.js";
import { Activity } from "./activity.js";
import { attempt } from "./api.js";
import { desk, readStudy } from "./desk.js";
import { Form, controlRow, settings } from "./forms.js";

export class FindsPanel {
  activity = new Activity();
  finds = html("div", { class: "finds" });
  /** @type {Form<{add: string, forcing: boolean}>} */
  wishes = new Form("introduction");
  controls = html(
    "div",
    {},
    controlRow(
      button("Cures and twins", () => void this.seek("neighbours", "One change away")),
      button("Introductions", () => void this.introduce()),
      this.wishes.text("add", "Adding", "such as wN"),
      this.wishes.flag("forcing", "Forcing play"),
    ),
    this.activity.element,
  );

  /** @param {() => {study: Study, opinions: boolean}} subject */
  constructor(subject) {
    this.subject = subject;
  }

  introduce() {
    const { add, forcing } = this.wishes.values;
    return this.seek("introductions", "Introductions", {
      add: add.match(/[^\s,]+/g) ?? [],
      forcing,
    });
  }

  /**
   * @param {"neighbours" | "introductions"} kind
   * @param {string} heading
   * @param {Introductions} wishes
   */
  async seek(kind, heading, wishes = {}) {
    const { study, opinions } = this.subject();
    fill(this.finds);
    const found = await this.activity.run(kind, {
      study,
      opinions,
      tolerate: settings.values.tolerate,
      ...wishes,
    });
    if (!found) return;
    const cards = found.finds.map(({ title, is_opinion: isOpinion, play }) =>
      playerCard(
        new Player(play),
        title,
        controlRow(
          button("Open on the board", () =>
            attempt(this.activity.messages, () => this.open(study, play)),
          ),
          isOpinion && badge("opinion", "opinion"),
        ),
      ),
    );
    fill(
      this.finds,
      html("h2", {}, heading),
      note("From ", html("code", {}, study.fen)),
      cards.length === 0 && html("p", {}, "None is sound."),
      found.left_out.length > 0 &&
        note(`Not tried, since the tables would cost too much: ${found.left_out.join(", ")}.`),
      html("div", { class: "tiles" }, ...cards),
    );
    this.finds.firstElementChild?.scrollIntoView({ block: "center" });
  }

  /**
   * A find is still its composer's.
   * @param {Study} origin
   * @param {Play} play
   */
  async open({ tags }, { pgn }) {
    const { study, warnings } = await readStudy(new Blob([pgn]));
    desk.open({ ...study, tags }, {}, warnings);
    scrollTo(0, 0);
  }
}
