// The award: the judge puts the entries in order, and gives them distinctions and comments.
/** @import { TourneyFile } from "./tourney_file.js" */
/** @import { Award, Entry } from "./types.js" */
import { diagram } from "../../board/board.js";
import {
  button,
  caution,
  download,
  downloadPgn,
  fill,
  fillAnew,
  html,
  note,
} from "../../frame/dom.js";
import { capitalised } from "../../frame/words.js";
import { ask, attempt } from "../api.js";
import { controlRow } from "../forms.js";
import { printedDiagram, printedSolution, showPaper } from "../paper.js";
import { entryBadges, hasFault } from "./entry_list.js";
import { SavedField } from "./saved_field.js";
import { entryName, needsCheck } from "./tourney_file.js";

const DISTINCTIONS = ["Prize", "Honourable Mention", "Commendation"].flatMap((kind) =>
  ["1st ", "2nd ", "3rd ", "4th ", "Special ", ""].map((rank) => rank + kind),
);

class AwardRow {
  picture = html("div");
  title = html("b");
  badges = html("div", { class: "badges" });
  place = html("input", { type: "number", min: 1, "aria-label": "Place" });
  shownPlace = 0;

  /**
   * @param {TourneyFile} file
   * @param {number} entry
   * @param {(place: number) => void} moveTo From 1.
   */
  constructor(file, entry, moveTo) {
    this.distinction = new SavedField("input", "Distinction", (distinction) =>
      file.amend({ entry, distinction }),
    );
    this.distinction.element.setAttribute("list", "distinctions");
    this.comment = new SavedField("textarea", "The judge's comment", (comment) =>
      file.amend({ entry, comment }),
    );
    this.comment.element.classList.add("wide");
    this.place.addEventListener(
      "change",
      () => this.place.value && moveTo(Number(this.place.value)),
    );
    const moves = controlRow(
      html("label", {}, "Place", this.place),
      button("↑", () => moveTo(this.shownPlace - 1), { "aria-label": "Move up" }),
      button("↓", () => moveTo(this.shownPlace + 1), { "aria-label": "Move down" }),
      this.distinction.element,
    );
    const text = html(
      "div",
      {},
      controlRow(this.title, this.badges),
      moves,
      controlRow(this.comment.element),
    );
    this.element = html(
      "div",
      { class: "card award-row", "data-entry": entry },
      this.picture,
      text,
    );
  }

  /**
   * @param {TourneyFile} file
   * @param {Entry} entry
   * @param {number} place
   */
  draw(file, entry, place) {
    const fen = entry.versions.at(-1)?.fen ?? file.sheetsOf(entry)[0]?.study.fen;
    fillAnew(this.picture, fen, () => [fen && diagram(fen)]);
    this.title.textContent = capitalised(entryName(entry));
    fill(this.badges, ...entryBadges(file, entry));
    // A number that is being typed must stay.
    if (place !== this.shownPlace || !this.place.matches(":focus"))
      this.place.value = String(place);
    this.shownPlace = place;
    this.distinction.show(entry.distinction);
    this.comment.show(entry.comment);
  }
}

export class AwardPane {
  /** @type {Map<number, AwardRow>} */
  rows = new Map();
  list = html("div", { class: "stack" });
  doubts = html("div");
  faults = html("div");
  exports = controlRow(
    html("span", { class: "note" }, "Export the award"),
    this.exporter("PGN", ({ pgn }) => downloadPgn("award", pgn)),
    this.exporter("Page to print", (award) => this.showPage(award)),
    this.exporter("LaTeX", ({ latex }) => download("award.tex", latex, "application/x-tex")),
  );
  hidden = note("The award has the composers' names. Show them to export it.");

  /** @param {TourneyFile} file */
  constructor(file) {
    this.file = file;
    this.judge = new SavedField("input", "Judge", (judge) => file.amend({ judge }));
    this.preface = new SavedField("textarea", "Preface", (preface) => file.amend({ preface }));
    this.preface.element.classList.add("wide");
    this.element = html(
      "div",
      {},
      note("Put the entries in your order. Those that you give a distinction make the award."),
      controlRow(this.judge.element, this.preface.element),
      this.exports,
      this.hidden,
      this.faults,
      this.list,
      // Below the rows, so that none moves under the judge's hand.
      this.doubts,
      html(
        "datalist",
        { id: "distinctions" },
        ...DISTINCTIONS.map((value) => html("option", { value })),
      ),
    );
  }

  standing() {
    const { order = [], entries = [] } = this.file.tourney ?? {};
    return order.flatMap((number) => entries[number - 1] ?? []).filter((one) => !one.withdrawn);
  }

  draw() {
    const { file } = this;
    const standing = this.standing();
    this.judge.show(file.tourney?.judge ?? "");
    this.preface.show(file.tourney?.preface ?? "");
    [this.exports.hidden, this.hidden.hidden] = [file.anonymize, !file.anonymize];
    const elements = standing.map((entry, i) => {
      const { number } = entry;
      const row =
        this.rows.get(number) ?? new AwardRow(file, number, (place) => this.move(number, place));
      this.rows.set(number, row);
      row.draw(file, entry, i + 1);
      return row.element;
    });
    const focused = document.activeElement;
    fillAnew(
      this.list,
      standing.map(({ number }) => number),
      () => elements,
    );
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus();
    const doubts = standing.map((entry) => {
      const doubt = needsCheck(entry) ? "is not checked" : hasFault(file, entry) && "is faulted";
      return (
        entry.distinction &&
        doubt &&
        caution(`Entry ${entry.number} is in the award, but ${doubt}.`)
      );
    });
    fill(this.doubts, ...doubts);
  }

  /**
   * @param {number} number
   * @param {number} place
   */
  move(number, place) {
    const order = this.standing()
      .map((entry) => entry.number)
      .filter((other) => other !== number);
    order.splice(Math.max(0, place - 1), 0, number);
    void this.file.amend({ order });
  }

  /**
   * @param {string} words
   * @param {(award: Award) => void} give
   */
  exporter(words, give) {
    const act = async () => {
      await this.file.turns;
      const award = await ask("GET tourneys/ID/award", { id: this.file.id });
      const lacking = award.left_out.map((number) =>
        caution(`Entry ${number} is left out, since it cannot be read to its end.`),
      );
      fill(this.faults, ...lacking, ...[...this.doubts.children].map((one) => one.cloneNode(true)));
      if (award.studies.length > 0) give(award);
      else if (lacking.length === 0) throw new Error("Give an entry a distinction first.");
    };
    return button(words, () => attempt(this.faults, act));
  }

  /** @param {Award} award */
  showPage({ studies }) {
    const { name, judge, preface } = this.file.tourney ?? {};
    const prose = (/** @type {string | undefined} */ text) =>
      text && html("p", { class: "prose" }, text);
    const parts = studies.map(({ distinction, composer, task, comment, play }) =>
      html(
        "section",
        { class: "awarded" },
        html(
          "div",
          {},
          html("h3", {}, distinction),
          html("p", {}, composer),
          printedDiagram(play.nodes[0]?.fen ?? "", task),
        ),
        html("div", {}, printedSolution(play), prose(comment)),
      ),
    );
    showPaper(
      "Award",
      html("h1", {}, name),
      judge && html("p", {}, `Judge: ${judge}`),
      prose(preface),
      ...parts,
    );
  }
}
