// The pages of `miner zugzwangs` and `miner corpus search`.
/** @import { Entry, SearchPage, ZugzwangsPage } from "./types.js" */
import { html, masthead, note, section, table } from "../frame/dom.js";
import { badge } from "../frame/terms.js";
import { gallery } from "./gallery.js";
import { playText } from "../board/notation.js";
import { PLAYER_HINT, Player, barePlay, playerCard } from "../board/player.js";
import { attribution, counted, separated } from "../frame/words.js";

/**
 * @param {number} shown
 * @param {number} all
 */
function shownHeading(shown, all) {
  return shown < all ? `The first ${separated(shown)}` : "Diagrams";
}

/** @param {ZugzwangsPage} page */
export function zugzwangsPage({ report, plays }) {
  const all = report.half_point + report.full_point;
  const rows = report.materials.map((row) => [
    row.material,
    separated(row.half_point),
    separated(row.full_point),
  ]);
  /** @param {string} fen */
  const playOf = (fen) => plays[fen] ?? barePlay(fen);
  const cards = gallery({
    items: report.positions,
    card: ({ fen, men, full_point: full, description }) =>
      playerCard(
        new Player(playOf(fen), "zugzwang"),
        men,
        note(badge(full ? "full point" : "half point", full ? "doubt" : "")),
        note(description),
      ),
    text: ({ fen, material, men, full_point: full, description }) =>
      [material, men, full ? "full point" : "half point", description, playText(playOf(fen))].join(
        " ",
      ),
    pgn: ({ fen }) => playOf(fen).pgn,
    orders: {
      material: () => 0,
      "depth to mate": (a, b) => (b.dtm_black_to_move ?? 0) - (a.dtm_black_to_move ?? 0),
    },
    filters: { "half point": (item) => !item.full_point, "full point": (item) => item.full_point },
    name: "zugzwangs",
    layout: "tiles",
  });
  return [
    masthead(
      counted(all, "reciprocal zugzwang"),
      note(
        `Black to move loses; White to move cannot win. Rules: ${report.rules}. `,
        "Mirror images, rotations and colour reversals count once. ",
        "DTM is in moves here, with Black to move (BTM) or White (WTM).",
      ),
    ),
    table(["Material", "Half point", "Full point"], rows, "lrr"),
    all > 0 &&
      section(
        shownHeading(report.positions.length, all),
        html("p", { class: "hint" }, PLAYER_HINT),
        cards,
      ),
  ];
}

/** @param {Entry} entry */
function entryTitle(entry) {
  return entry.kind === "study" ? attribution(entry) : `Zugzwang in ${entry.material}`;
}

/** @param {SearchPage} page */
export function entryGallery({ report: { entries }, plays }) {
  /** @param {Entry} entry */
  const playOf = ({ id, match }) => plays[id] ?? barePlay(match.fen);
  /** @param {Entry} entry */
  const details = ({ id, gbr, stipulation, source, description }) =>
    [`No. ${id}`, gbr, stipulation, source, description].filter(Boolean).join(" · ");
  return gallery({
    items: entries,
    card: (entry) =>
      playerCard(
        new Player(playOf(entry), `corpus-${entry.id}`).seek(entry.match.fen),
        entryTitle(entry),
        note(details(entry)),
      ),
    text: (entry) =>
      [entryTitle(entry), entry.material, details(entry), playText(playOf(entry))].join(" "),
    pgn: (entry) => playOf(entry).pgn,
    orders: {
      number: (a, b) => a.id - b.id,
      year: (a, b) => (a.year ?? 9999) - (b.year ?? 9999),
      composer: (a, b) => entryTitle(a).localeCompare(entryTitle(b)),
      "GBR code": (a, b) => a.gbr.localeCompare(b.gbr),
    },
    filters: {
      wins: ({ stipulation }) => stipulation === "win",
      draws: ({ stipulation }) => stipulation === "draw",
      zugzwangs: ({ kind }) => kind === "zugzwang",
    },
    name: "corpus",
    layout: "tiles",
  });
}

/** @param {SearchPage} page */
export function searchPage(page) {
  const { total, entries } = page.report;
  return [
    masthead(`${counted(total, "entry", "entries")} found in the corpus`),
    total > 0 &&
      section(
        shownHeading(entries.length, total),
        html("p", { class: "hint" }, PLAYER_HINT),
        entryGallery(page),
      ),
  ];
}
