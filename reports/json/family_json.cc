#include "reports/json/family_json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "absl/strings/str_join.h"
#include "chess/notation/fen.h"
#include "chess/notation/gbr.h"
#include "chess/notation/san.h"
#include "heuristics/scoring/solution_score.h"
#include "reports/json/anticipation_json.h"
#include "reports/json/statistics_json.h"
#include "reports/text/family_words.h"
#include "reports/text/point_words.h"
#include "workbench/requests/family_fields.h"
#include "workbench/requests/mining_fields.h"

namespace miner {
namespace {

Json PoolJson(const MiningResult& result) {
  return {{"positions", result.funnel.pool},
          {"min_dtz", NumberOrNull(result.cut.min_dtz)},
          {"min_run", NumberOrNull(result.cut.min_run)},
          {"sampled", result.cut.sampled},
          {"unreachable", result.funnel.unreachable},
          {"upset_by_rights", result.funnel.upset_by_rights},
          {"cooked", result.funnel.cooked},
          {"undecided", result.funnel.undecided},
          {"unproved", result.funnel.unproved},
          {"without_theme", result.funnel.without_theme},
          {"without_idea", result.funnel.without_idea},
          {"unwanted", result.funnel.unwanted},
          {"candidates", result.candidates.size()},
          {"groups", ListedIdeas(result, {}).size()}};
}

Json BoundsJson(const MiningResult& result) {
  if (!result.bounds) return {};
  const BoundsUse& use = *result.bounds;
  return {{"budget", CountOrNull(use.budget)},
          {"spent", use.spent},
          {"wins_without_depth", result.counts.WithoutDepth(Outcome::kWin)},
          {"open_for_pool", use.contenders},
          {"beyond_solver", use.is_beyond_solver},
          {"estimated_open_at_double_budget", CountOrNull(use.open_at_double_budget)},
          {"unseen_play", use.unseen_play ? Json(*use.unseen_play) : Json()},
          {"text", absl::StrJoin(OpenText(result), " ")}};
}

}  // namespace

Json CandidateJson(const Candidate& candidate) {
  const Position& position = candidate.position;
  Json json = {{"fen", ToFen(position)},
               {"gbr", ToGbrWithKings(position.board())},
               {"result", OutcomeName(candidate.value.outcome)},
               {"dtz", candidate.LacksDepth() ? Json() : Json(candidate.value.depth.count())},
               {"key", KeyName(candidate.line)},
               {"only_moves", candidate.line.only_moves},
               {"unique_moves", candidate.line.unique_moves},
               {"undecided", candidate.line.undecided},
               {"line", ToSanLine(position, candidate.Moves())},
               {"marked_line", MarkedLineText(position, candidate.line.moves)},
               {"themes", ThemeNames(candidate.themes)}};
  json["finale_fen"] = ToFen(candidate.Finale());
  json["main_lines"] = Json::array();
  if (!candidate.line.moves.empty()) json["main_lines"].push_back(json["line"]);
  for (const std::vector<LineMove>& other : candidate.line.others)
    json["main_lines"].push_back(ToSanLine(position, MovesOf(other)));
  if (const std::optional<Ending>& ending = candidate.ending) {
    json.update({{"ending", EndingName(ending->kind)},
                 {"finale", FinaleName(candidate)},
                 {"ends_clearly", ending->IsClear()},
                 {"black_cooperates", ending->is_cooperative},
                 {"black_gives_up", ending->is_cooperative || ending->concession},
                 {"point", PointText(candidate)}});
  }
  if (candidate.score) json["score"] = std::round(*candidate.score * 100) / 100;
  for (const Move& cook : candidate.cooks) json["cooks"].push_back(ToSan(position, cook));
  return json;
}

Json FamilyJson(const MiningResult& result, const Listing& listing, const Novelty& novelty) {
  const MiningRequest& request = result.request;
  Json json = {{"command", MiningCommand(request, result.rules)},
               {"material", request.family.material.Name()},
               {"to_move", SideName(request.family.to_move)},
               {"rules", RulesName(result.rules)},
               {"goal", GoalName(request.goal)},
               {"ranking", RankingName(request.ranking)},
               {"tolerance", ToleranceText(ToleranceOf(request))}};
  json.update(OutcomesJson(result.counts, result.rules));
  json["open"] = result.counts.open();
  json["matches"] = CountOrNull(result.matches);
  json["group_by"] = GroupingName(request.grouping);
  json["studies_compared"] = CountOrNull(novelty.compared);
  json["bounds"] = BoundsJson(result);
  json["dtz_histogram"] = HistogramJson(result.counts.Depths(Outcome::kWin));
  json["pool"] = PoolJson(result);
  json["pool"]["anticipated"] = novelty.hidden.value_or(0);
  Json candidates = Json::array();
  for (const Candidate& candidate : ListedCandidates(result, listing)) {
    Json entry = {{"rank", candidates.size() + 1},
                  {"group", candidate.group},
                  {"group_size", candidate.group_size}};
    entry.update(CandidateJson(candidate));
    if (const Precedents* const precedents = novelty.Of(candidates.size())) {
      entry.update(PrecedentsJson(*precedents));
    }
    candidates.push_back(std::move(entry));
  }
  json["candidates"] = std::move(candidates);
  return JsonDocument(std::move(json));
}

Json EstimateJson(const FamilyEstimate& estimate) {
  const Cost& cost = estimate.cost;
  return JsonDocument({{"family", FamilyArguments(estimate.family)},
                       {"positions", estimate.positions},
                       {"slices", cost.slices},
                       {"tiles", cost.tiles},
                       {"slices_to_solve", cost.slices_to_solve},
                       {"tiles_to_solve", cost.tiles_to_solve},
                       {"tiles_to_read", cost.tiles_to_read},
                       {"memory_bytes", cost.memory_bytes},
                       {"fits_in_memory", estimate.FitsInMemory()},
                       {"least_memory_bytes", cost.least_memory_bytes},
                       {"scratch_bytes", cost.scratch_bytes},
                       {"disk_bytes", cost.disk_bytes},
                       {"seconds", cost.seconds},
                       {"ranking_seconds", estimate.ranking_seconds},
                       {"by_bounds", estimate.by_bounds},
                       {"open_share", estimate.open_share},
                       {"caution", EstimateCaution(estimate)}});
}

}  // namespace miner
