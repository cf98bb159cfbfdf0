#include "reports/json/statistics_json.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_replace.h"
#include "chess/notation/fen.h"
#include "reports/text/numbers.h"
#include "reports/text/statistics_text.h"
#include "workbench/requests/family_fields.h"

namespace miner {
namespace {

std::string FieldName(const std::string& words) { return absl::StrReplaceAll(words, {{" ", "_"}}); }

const char* SideField(Color color) {
  return color == Color::kWhite ? "white_to_move" : "black_to_move";
}

bool RulesHave(Rules rules, Outcome outcome) {
  return HasLesserOutcomes(rules) ||
         (outcome != Outcome::kLesserWin && outcome != Outcome::kLesserLoss);
}

Json StatisticsRequestJson(const StatisticsRequest& request, Rules rules, const char* metric) {
  return {{"material", request.family.material.Name()},
          {"family", FamilyArguments(request.family)},
          {"rules", RulesName(rules)},
          {"metric", metric},
          {"count", ConventionName(request.counting.convention)},
          {"label_like_men", request.counting.label_like_men},
          {"reachable", request.counting.reachable_plies},
          {"counting", CountingText(request.family, request.counting)}};
}

Json SideStatisticsJson(const Statistics& statistics, const SideStatistics& side) {
  Json json = OutcomesJson(side.counts, statistics.rules);
  for (const Outcome outcome : ValueCounts::kOutcomes) {
    if (outcome == Outcome::kDraw || !RulesHave(statistics.rules, outcome)) continue;
    json[FieldName(OutcomeName(outcome, statistics.rules)) + "_plies"] =
        HistogramJson(side.counts.Depths(outcome));
  }
  json["deepest"] = Json::array();
  for (auto entry = side.deepest.rbegin(); entry != side.deepest.rend(); ++entry) {
    const int plies = side.counts.Depths(entry->first).rbegin()->first;
    for (const Position& position : entry->second) {
      json["deepest"].push_back({{"fen", ToFen(position)},
                                 {"result", OutcomeName(entry->first, statistics.rules)},
                                 {"plies", plies},
                                 {"depth", DepthText({entry->first, Plies(plies)})}});
    }
  }
  if (statistics.request.counting.reachable_plies == 0) return json;
  std::uint64_t total = 0;
  Json reasons = Json::object();
  for (const auto& [reason, count] : side.unreachable) {
    reasons[FieldName(ReachabilityName(reason))] = count;
    total += count;
  }
  json["unreachable"] = total;
  json["unreachable_reasons"] = reasons;
  return json;
}

Json ChangeProfileJson(const ChangeProfile& profile) {
  Json extremes = Json::array();
  for (const ChangedPosition& changed : profile.extremes) {
    extremes.push_back({{"fen", ToFen(changed.position)},
                        {"plies_before", changed.before.depth.count()},
                        {"plies_after", changed.after.depth.count()}});
  }
  return {{"positions", Total(profile.plies)},
          {"plies", HistogramJson(profile.plies)},
          {"extremes", extremes}};
}

Json TransitionsJson(const std::vector<Transition>& transitions, Rules rules) {
  std::uint64_t positions = 0;
  std::uint64_t changed = 0;
  std::uint64_t draws_to_wins = 0;
  Json list = Json::array();
  for (const Transition& transition : transitions) {
    Json json = {{"before", OutcomeName(transition.before)},
                 {"after", OutcomeName(transition.after, rules)},
                 {"positions", transition.positions}};
    positions += transition.positions;
    if (transition.before != transition.after) {
      changed += transition.positions;
      json["depth"] = ChangeProfileJson(transition.depth);
    } else if (transition.before != Outcome::kDraw) {
      json["shorter"] = ChangeProfileJson(transition.shorter);
      json["longer"] = ChangeProfileJson(transition.longer);
    }
    if (transition.before == Outcome::kDraw && transition.after > Outcome::kDraw) {
      draws_to_wins += transition.positions;
    }
    list.push_back(std::move(json));
  }
  return {{"positions", positions},
          {"changed_results", changed},
          {"draws_to_wins", draws_to_wins},
          {"transitions", list}};
}

}  // namespace

Json OutcomesJson(const ValueCounts& counts, Rules rules) {
  Json json = {{"positions", counts.Positions()}};
  for (const Outcome outcome : ValueCounts::kOutcomes) {
    if (RulesHave(rules, outcome))
      json[FieldName(OutcomesName(outcome, rules))] = counts.Count(outcome);
  }
  return json;
}

Json StatisticsJson(const Statistics& statistics) {
  const Metric metric = statistics.request.metric;
  const bool dtz50 = metric == Metric::kDtz && statistics.rules == Rules::kFiftyMove;
  Json json = StatisticsRequestJson(statistics.request, statistics.rules,
                                    dtz50 ? "dtz50" : MetricName(metric));
  for (const Color color : kColors) {
    json[SideField(color)] = SideStatisticsJson(statistics, statistics.to_move[color]);
  }
  return JsonDocument(std::move(json));
}

Json ComparisonJson(const Comparison& comparison) {
  Json json = StatisticsRequestJson(comparison.request, comparison.rules,
                                    MetricName(comparison.request.metric));
  for (const Color color : kColors) {
    json[SideField(color)] = TransitionsJson(comparison.to_move[color], comparison.rules);
  }
  return JsonDocument(std::move(json));
}

Json ReferenceCheckJson(const ReferenceCheck& check) {
  Json endings = Json::array();
  for (const EndingCheck& ending : check.endings) {
    endings.push_back({{"material", ending.material.Name()},
                       {"figures", ending.figures},
                       {"differences", ending.differences}});
  }
  return JsonDocument({{"differences", check.Differences()},
                       {"endings_left_out", check.endings_left_out},
                       {"endings", endings}});
}

}  // namespace miner
