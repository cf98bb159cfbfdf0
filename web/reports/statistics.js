// The pages of `miner stats` and `miner compare`.
/** @import { ChangeProfile, ComparisonPage, Histogram, Play, SideComparison } from "./types.js" */
/** @import { SideStatistics, StatisticsPage, Transition } from "./types.js" */
import { commandFold } from "./command.js";
import { histogramChart } from "./charts.js";
import { html, masthead, note, section, table } from "../frame/dom.js";
import { Player, barePlay, playerCard } from "../board/player.js";
import { capitalised, separated, share } from "../frame/words.js";

/** Best first. A report has those that its rules know. */
const OUTCOMES = ["win", "cursed_win", "half_win", "draw", "half_loss", "blessed_loss", "loss"];

/**
 * @param {Record<string, Play>} plays
 * @param {string} fen
 * @param {string} title
 */
function exampleCard(plays, fen, title) {
  return playerCard(new Player(plays[fen] ?? barePlay(fen), "position"), title);
}

/**
 * @template Side
 * @param {string} title
 * @param {{family: string, counting: string, white_to_move: Side, black_to_move: Side}} report
 * @param {(side: Side) => (Node | false)[]} describe
 */
function bothSides(title, report, describe) {
  return [
    masthead(
      title,
      report.family.lastIndexOf("--") > 0 && note("Only a family of this material is counted."),
      note(report.counting),
      commandFold(report.family),
    ),
    section("White to move", ...describe(report.white_to_move)),
    section("Black to move", ...describe(report.black_to_move)),
  ];
}

/**
 * @param {StatisticsPage} page
 * @param {SideStatistics} side
 */
function sideStatistics({ report, plays }, side) {
  const metric = report.metric.toUpperCase();
  const rows = [];
  const charts = [];
  for (const outcome of OUTCOMES) {
    const plural = outcome + (outcome.endsWith("s") ? "es" : "s");
    const count = side[plural];
    if (typeof count !== "number") continue;
    const name = capitalised(plural.replace("_", " "));
    rows.push([name, separated(count), share(count, side.positions)]);
    const depths = /** @type {Histogram | undefined} */ (side[`${outcome}_plies`]);
    if (depths && Object.keys(depths).length > 1)
      charts.push(histogramChart(depths, `${name} by ${metric} in plies, log scale`));
  }
  rows.push(["All", separated(side.positions), ""]);
  if (side.unreachable !== undefined)
    rows.push(["Unreachable, left out", separated(side.unreachable), ""]);
  const examples = side.deepest.map(({ fen, result, depth }) =>
    exampleCard(plays, fen, `Deepest ${result}: ${metric} ${depth}`),
  );
  return [
    html("div", { class: "pair" }, table(["Result", "Positions", "Share"], rows, "lrr"), ...charts),
    html("div", { class: "tiles" }, ...examples),
  ];
}

/** @param {StatisticsPage} page */
export function statisticsPage(page) {
  const { material, metric, rules } = page.report;
  const title = `${material} by ${metric.toUpperCase()}, rules: ${rules}`;
  return bothSides(title, page.report, (side) => sideStatistics(page, side));
}

/**
 * @param {ComparisonPage} page
 * @param {Transition} transition
 */
function transitionDetails({ report, plays }, { before, after, depth, shorter, longer }) {
  /** @type {[ChangeProfile | undefined, string, string][]} */
  const profiles = [
    [depth, `From ${before} to ${after}`, "depth"],
    [shorter, `The ${before} gets shorter`, "change"],
    [longer, `The ${before} gets longer`, "change"],
  ];
  /** @type {(result: string, plies: number) => string} */
  const value = (result, plies) => (result === "draw" ? result : `${result} in ${plies}`);
  return profiles.flatMap(([profile, title, measure]) => {
    if (!profile?.positions) return [];
    const examples = profile.extremes.map((example) => {
      const change = `${value(before, example.plies_before)} → ${value(after, example.plies_after)}`;
      return exampleCard(plays, example.fen, `${capitalised(change)} (plies)`);
    });
    const caption = `Positions by ${measure} in plies of ${report.metric.toUpperCase()}, log scale`;
    return [
      html("h3", {}, `${title}: ${separated(profile.positions)}`),
      html("div", { class: "pair" }, histogramChart(profile.plies, caption)),
      html("div", { class: "tiles" }, ...examples),
    ];
  });
}

/**
 * @param {ComparisonPage} page
 * @param {SideComparison} side
 */
function sideComparison(page, { positions, changed_results: changed, transitions }) {
  const rows = transitions.map((transition) => [
    transition.before,
    transition.after,
    separated(transition.positions),
    share(transition.positions, positions),
    transition.shorter && separated(transition.shorter.positions),
    transition.longer && separated(transition.longer.positions),
  ]);
  const headings = ["Codex", page.report.rules, "Positions", "Share", "Shorter", "Longer"];
  return [
    html("p", {}, `${separated(changed)} of ${separated(positions)} results change.`),
    table(headings, rows, "llrrrr"),
    ...transitions.flatMap((transition) => transitionDetails(page, transition)),
  ];
}

/** @param {ComparisonPage} page */
export function comparisonPage(page) {
  const title = `${page.report.material}: the Codex against ${page.report.rules}`;
  return bothSides(title, page.report, (side) => sideComparison(page, side));
}
