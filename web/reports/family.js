// The page of `miner family` and `miner report`.
/** @import { Candidate, FamilyPage, Idea } from "./types.js" */
/** @import { ChartMark } from "./charts.js" */
import { anticipationFolds } from "./anticipation.js";
import { commandFold } from "./command.js";
import { histogramChart } from "./charts.js";
import { fold, html, masthead, note, section } from "../frame/dom.js";
import { badge, explained } from "../frame/terms.js";
import { gallery } from "./gallery.js";
import { KING_MAP_HINT, kingMaps } from "./king_map.js";
import { playText } from "../board/notation.js";
import { PLAYER_HINT, Player, playerCard } from "../board/player.js";
import { attribution, capitalised, counted, separated } from "../frame/words.js";

/** @param {FamilyPage} page */
function funnel({ report, pool, fates, sound, novel }) {
  /** @type {[string, number, string][]} */
  const stages = [
    [
      "positions",
      report.positions,
      `${report.goal === "win" ? counted(report.draws, "draw") : counted(report.wins, "win")}, ${counted(report.losses, "loss", "losses")}${report.open > 0 ? `, ${separated(report.open)} open` : ""}`,
    ],
    [
      `${report.goal}s`,
      report.goal === "win" ? report.wins : report.draws,
      report.bounds ? "as far as they could be proved; all that is shown is exact" : "",
    ],
    ["pool", report.pool.positions, pool],
    ["sound", sound, fates.length > 0 ? `the pool has ${fates.join(", ")}` : ""],
    [
      "novel",
      novel,
      `none of the ${counted(report.studies_compared ?? 0, "study", "studies")} in the corpus anticipates them`,
    ],
  ];
  const rows = stages.map(([name, count, remark]) => {
    const width = (100 * Math.log1p(count)) / Math.log1p(Math.max(1, report.positions));
    const bar = html("span", { class: "stage", style: `width:${width}%` });
    // Here "sound" speaks only of the key.
    const label = html(
      "span",
      {},
      html("b", {}, separated(count)),
      ...(name === "sound" ? [" sound"] : explained(` ${name}`)),
    );
    return html("li", {}, bar, label, html("small", {}, remark));
  });
  return html("ol", { class: "funnel" }, ...rows);
}

/** @param {FamilyPage} page */
function familyHistogram({ report, ideas, known_studies: known }) {
  const candidates = report.goal === "win" ? ideas.flatMap((idea) => [idea, ...idea.variants]) : [];
  /** @type {(items: {dtz: number}[]) => number[]} */
  const depths = (items) => [...new Set(items.map(({ dtz }) => dtz))];
  /** @type {ChartMark[]} */
  const marks = [];
  for (const depth of depths(candidates)) {
    const count = candidates.filter(({ dtz }) => dtz === depth).length;
    marks.push({
      depth,
      style: "candidate",
      title: `DTZ ${depth}: ${counted(count, "candidate")}`,
    });
  }
  for (const depth of depths(known)) {
    const names = known.filter(({ dtz }) => dtz === depth).map(attribution);
    marks.push({ depth, style: "known", title: `DTZ ${depth}: ${names.join("; ")}` });
  }
  const legend = { candidate: "candidates", known: "known studies" };
  return histogramChart(report.dtz_histogram, "Wins by DTZ in plies, log scale", marks, legend);
}

/** @param {FamilyPage["known_studies"]} known */
function knownStudies(known) {
  const names = known.map(
    (study) =>
      `${attribution(study)} (DTZ ${study.dtz}${study.move > 1 ? ` at move ${study.move}` : ""})`,
  );
  const title = `${counted(known.length, "known study", "known studies")} in this family`;
  return known.length > 0 && fold(title, () => [note(names.join("; "))]);
}

/** @param {Candidate} candidate */
function measures(candidate) {
  return html("p", { class: "measures" }, ...explained(candidate.measures));
}

/** @param {Candidate} candidate */
function candidateBadges({ key, anticipations, themes }) {
  return html(
    "p",
    { class: "badges" },
    key === "cooked" && badge(key, "bad"),
    (key === "undecided" || key === "minor dual") && badge(`key: ${key}`, "doubt"),
    anticipations.length > 0 ? badge("anticipated", "doubt") : badge("novel", "good"),
    ...themes.map((theme) => badge(theme)),
  );
}

/** @type {Record<string, (candidate: Candidate) => boolean>} */
const CANDIDATE_FILTERS = {
  novel: ({ anticipations }) => anticipations.length === 0,
  anticipated: ({ anticipations }) => anticipations.length > 0,
  cooked: ({ key }) => key === "cooked",
};

/** @param {Candidate} candidate */
function candidateText({ rank, gbr, play, marked_line: line, themes, anticipations }) {
  const known = anticipations.map(({ text }) => `anticipated ${text}`);
  return [`#${rank}`, gbr, playText(play), line, ...themes, ...known].join(" ");
}

/**
 * @param {FamilyPage} page
 * @param {Idea} idea
 */
function variantsFold(page, { rank, variants, group_size: size, themes, group_themes: shared }) {
  const added = shared.filter((theme) => !themes.includes(theme)).join(", ");
  const known = variants.filter(({ anticipations }) => anticipations.length > 0).length;
  const remarks = [
    `${counted(size - 1, "variant")} of this idea`,
    added && `with ${added}`,
    variants.length < size - 1 && `the first ${variants.length} shown`,
    known > 0 && `${known} anticipated`,
  ];
  return fold(remarks.filter(Boolean).join(", "), () => [
    gallery({
      items: variants,
      card: (variant) =>
        playerCard(
          new Player(variant.play, `candidate-${variant.rank}`),
          `#${variant.rank}`,
          measures(variant),
          candidateBadges(variant),
          ...variant.anticipations.map(({ text }) => note(text)),
        ),
      text: candidateText,
      pgn: ({ play }) => play.pgn,
      orders: { rank: (a, b) => a.rank - b.rank },
      filters: CANDIDATE_FILTERS,
      name: `${page.report.material}-variants-of-${rank}`,
      layout: "tiles",
    }),
  ]);
}

/** @param {Idea} idea */
function ideaHeading(idea) {
  return [
    html("h3", {}, `#${idea.rank} ${idea.task} `, html("code", { title: "GBR code" }, idea.gbr)),
    measures(idea),
    candidateBadges(idea),
    ...(idea.point ? [html("p", { class: "point" }, ...explained(idea.point))] : []),
  ];
}

/** @param {Idea} idea */
function ideaText(idea) {
  return [
    ...ideaHeading(idea).map(({ textContent }) => textContent),
    ...idea.group_themes,
    ...[idea, ...idea.variants].map(candidateText),
  ].join(" ");
}

/**
 * @param {FamilyPage} page
 * @param {Idea} idea
 */
function ideaCard(page, idea) {
  const player = new Player(idea.play, `candidate-${idea.rank}`).layout(...ideaHeading(idea));
  return html(
    "article",
    { class: "card", "data-rank": idea.rank },
    html("div", { class: "idea" }, player, idea.king_maps && kingMaps(idea.fen, idea.king_maps)),
    ...anticipationFolds(idea.play, idea.anticipations, page.plays),
    idea.variants.length > 0 && variantsFold(page, idea),
  );
}

/** @param {FamilyPage} page */
function ideaGallery(page) {
  /** @type {Record<string, (idea: Idea) => boolean>} */
  const filters = {
    ...CANDIDATE_FILTERS,
    "with an anticipated variant": ({ variants }) =>
      variants.some(({ anticipations }) => anticipations.length > 0),
  };
  for (const theme of new Set(page.ideas.flatMap((idea) => idea.group_themes))) {
    filters[theme] = (idea) => idea.group_themes.includes(theme);
  }
  return gallery({
    items: page.ideas,
    card: (idea) => ideaCard(page, idea),
    text: ideaText,
    pgn: ({ play }) => play.pgn,
    orders: {
      rank: (a, b) => a.rank - b.rank,
      DTZ: (a, b) => b.dtz - a.dtz,
      "only moves": (a, b) => b.only_moves - a.only_moves,
      "unique moves": (a, b) => b.unique_moves - a.unique_moves,
      themes: (a, b) => b.themes.length - a.themes.length,
      variants: (a, b) => b.group_size - a.group_size,
    },
    filters,
    name: page.report.material,
    layout: "stack",
  });
}

/** @param {FamilyPage} page */
function whyEmpty({ report, fates }) {
  const { goal, pool, positions } = report;
  const reaching = goal === "win" ? report.wins : report.draws;
  if (positions === 0) return "The family has no legal position. Give the men more squares.";
  if (reaching === 0 && report.open === 0) {
    const remedy = goal === "win" ? "Ask for a draw, or change the men." : "Change the men.";
    return `None of the ${counted(positions, "position")} is a ${goal}. ${remedy}`;
  }
  if (pool.anticipated > 0)
    return `${counted(pool.anticipated, "find")} were hidden, since they are anticipated.`;
  const all = counted(reaching, goal);
  if (pool.positions === 0)
    return `Of the ${all}, none has the play that was asked for. Ask for less, or change the men.`;
  const fate = fates.length > 0 ? `: ${fates.join(", ")}` : "";
  const remedy = "Ask for less, or have more positions examined.";
  return `Of the ${all}, ${separated(pool.positions)} were examined, and none was kept${fate}. ${remedy}`;
}

/** @param {FamilyPage} page */
export function familyPage(page) {
  const { report, ideas, grouped } = page;
  const all = grouped ? report.pool.groups : report.pool.candidates;
  const heading =
    (ideas.length < all ? `The best ${separated(ideas.length)} of ` : "") +
    (grouped ? `${counted(all, "idea")} among ` : "") +
    counted(report.pool.candidates, "candidate");
  return [
    masthead(
      `${report.material}: ${capitalised(report.to_move)} to play and ${report.goal}`,
      note(...explained(`Rules: ${report.rules}. ${page.counting}`)),
      commandFold(report.command),
    ),
    html("section", { class: "pair" }, funnel(page), familyHistogram(page)),
    knownStudies(page.known_studies),
    ideas.length === 0
      ? section("No candidates", html("p", {}, ...explained(whyEmpty(page))))
      : section(
          heading,
          html("p", { class: "hint" }, `${PLAYER_HINT} ${KING_MAP_HINT}`),
          ideaGallery(page),
        ),
  ];
}
