#include "reports/json/check_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "miner/indicators/base_rate.h"
#include "reports/json/anticipation_json.h"
#include "reports/json/opinion_json.h"
#include "reports/text/check_words.h"
#include "reports/text/mining_words.h"
#include "reports/text/strategy_text.h"
#include "workbench/requests/family_fields.h"

namespace miner {
namespace {

// Results are White's, whoever has the task.
void AddWhitesValue(Json& json, const Position& position, std::optional<Outcome> outcome,
                    std::optional<Value> value, Rules rules) {
  json["result"] = outcome ? Json(OutcomeName(ForWhite(position, *outcome), rules)) : Json();
  json["dtz"] = value ? Json(value->depth.count()) : Json();
}

Json StrategyJson(const Position& start, const Strategy& strategy) {
  const std::vector<Position> before = PositionsBeforeSteps(start, strategy);
  Json steps = Json::array();
  for (std::size_t i = 0; i < strategy.size(); ++i) {
    const StrategyStep& step = strategy[i];
    const Position asked = before[i].After(step.move);
    steps.push_back({{"after", step.parent ? Json(*step.parent) : Json()},
                     {"san", ToSan(before[i], step.move)},
                     {"fen", ToFen(asked)},
                     {"reply", step.reply ? Json(ToSan(asked, *step.reply)) : Json()},
                     {"back_in_line", step.is_back}});
  }
  return steps;
}

Json JudgedMoveJson(const JudgedMove& move, Rules rules) {
  Json json = {{"number", move.before.move_number()},     {"side", SideName(move.before.turn())},
               {"san", ToSan(move.before, move.move)},    {"part", PartName(move.part)},
               {"standing", StandingName(move.standing)}, {"faulted", move.faulted}};
  AddWhitesValue(json, move.before, move.outcome, move.value, rules);
  json["alternatives"] = Json::array();
  for (const Rival& rival : move.rivals) {
    json["alternatives"].push_back({{"san", ToSan(move.before, rival.move)},
                                    {"kind", RivalKindName(rival.kind)},
                                    {"faulted", rival.is_fault && move.faulted},
                                    {"proof", ToSanLine(move.before, rival.proof)}});
    if (!rival.is_proved) json["alternatives"].back()["result_is_open"] = true;
    if (!rival.strategy.empty())
      json["alternatives"].back()["strategy"] = StrategyJson(move.before, rival.strategy);
    if (rival.longest_proof.empty()) continue;
    json["alternatives"].back()["longest_proof"] = ToSanLine(move.before, rival.longest_proof);
  }
  return json;
}

Json FindingJson(const StudyJudgement& judgement, const Finding& finding) {
  const Game& game = judgement.game;
  Json json = {{"kind", FindingKindName(finding.kind)},
               {"after", ToSanLine(game.start(), game.MovesOf(game.PathTo(finding.node)))},
               {"line", ToSanLine(game.position(finding.node), finding.line)},
               {"text", FindingText(judgement, finding)}};
  if (finding.tiles > 0)
    json[finding.kind == Finding::Kind::kBoundsOpen ? "spent" : "budget"] = finding.tiles;
  if (finding.bytes > 0) json["memory_bytes"] = finding.bytes;
  if (!finding.longest_line.empty()) {
    json["longest_line"] = ToSanLine(game.position(finding.node), finding.longest_line);
  }
  for (const Move& move : finding.choices) {
    json["choices"].push_back(ToSan(game.position(finding.node).AfterLine(finding.line), move));
  }
  for (const Game::Node node : finding.repeats) {
    json["also_after"].push_back(ToSanLine(game.start(), game.MovesOf(game.PathTo(node))));
  }
  return json;
}

Json FamilyPlaceJson(const FamilyPlace& place) {
  Json json = {{"scope", FamilyScopeName(place.scope)},
               {"family", FamilyArguments(place.family)},
               {"command", CommandOf(place)},
               {"counted", place.counted}};
  if (!place.counted) return json;
  Json estimated = Json::array();
  for (const auto& [name, count] :
       {std::pair("positions", place.positions), std::pair("rank", place.rank),
        std::pair("at_least_as_deep", place.at_least_as_deep),
        std::pair("uncooked", place.uncooked), std::pair("survivors", place.survivors)}) {
    json[name] = count.number;
    if (count.estimated) estimated.push_back(name);
  }
  json["estimated"] = estimated;
  return json;
}

Json MinedPositionJson(const MinedPosition& mined) {
  Json json = {{"move", mined.position.move_number()},
               {"fen", ToFen(mined.position)},
               {"dtz", mined.dtz.count()}};
  if (mined.places.empty()) return json;
  json["cooked"] = mined.cooked;
  json["unique_moves"] = mined.unique_moves;
  for (const FamilyPlace& place : mined.places) json["families"].push_back(FamilyPlaceJson(place));
  return json;
}

Json IndicatorsJson(const CheckedEntry& study, bool is_asked) {
  const Indicators& indicators = study.indicators;
  // Where no family was even looked for, as in a draw, there is nothing to be unsure of.
  const bool is_unknown = !indicators.IsEasyToMine() && !indicators.IsEaseKnown() && is_asked &&
                          study.judgement && study.judgement->goal == Goal::kWin;
  Json json = {{"easy_to_mine", is_unknown ? Json() : Json(indicators.IsEasyToMine())},
               {"longest_quiet_run", indicators.longest_quiet_run.count()},
               {"enters_reach_at_move", nullptr},
               {"covers_whole_study", indicators.enters_reach == Game::kRoot},
               {"easy_by_depth", indicators.ease == Ease::kEasy},
               {"to_look_at", CountOrNull(indicators.FewestToLookAt())},
               {"text", indicators.HasPlace() ? MiningText(study) : ""},
               {"searches", Json::array()},
               {"easiest", nullptr},
               {"positions", Json::array()}};
  if (study.judgement && indicators.enters_reach) {
    json["enters_reach_at_move"] =
        study.judgement->game.position(*indicators.enters_reach).move_number();
  }
  for (const MinedPosition& mined : indicators.positions) {
    json["positions"].push_back(MinedPositionJson(mined));
  }
  for (const SearchPlace& place : indicators.searches) {
    const Position& position = study.judgement.value().game.position(place.node);
    json["searches"].push_back({{"search", SearchName(place.search)},
                                {"command", CommandOf(place)},
                                {"fen", ToFen(position)},
                                {"move", position.move_number()},
                                {"listed", place.listed},
                                {"place", CountOrNull(place.idea)},
                                {"to_look_at", CountOrNull(place.to_look_at)},
                                {"text", SearchText(*study.judgement, place)}});
  }
  if (!indicators.easiest) return json;
  const MinedPosition& mined = indicators.positions[indicators.easiest->position];
  const FamilyPlace& place = mined.places[indicators.easiest->place];
  Json& easiest = json["easiest"] = MinedPositionJson(mined);
  easiest.erase("families");
  easiest.update(FamilyPlaceJson(place));
  const BaseRate rate = BaseRateFor(place.survivors.number);
  easiest["base_rate"] = {{"classics", rate.classics}, {"as_easy", rate.as_easy}};
  easiest["text"] = MiningText(study);
  return json;
}

void AddJudgement(Json& json, const StudyJudgement& judgement) {
  json["goal"] = GoalName(judgement.goal);
  if (const std::optional<int> sound = judgement.SoundToMove()) json["sound_to_move"] = *sound;
  json["goal_is_guessed"] = judgement.goal_is_guessed;
  AddWhitesValue(json, judgement.game.start(), judgement.outcome, judgement.value, judgement.rules);
  if (const std::optional<Knowledge>& known = judgement.enclosure) {
    const bool white_begins = judgement.game.start().turn() == Color::kWhite;
    json["bounds"] = KnowledgeJson(white_begins ? *known : known->Reversed());
  }
  for (const JudgedLine& line : judgement.lines) {
    Json moves = Json::array();
    for (const JudgedMove& move : line.moves)
      moves.push_back(JudgedMoveJson(move, judgement.rules));
    json["lines"].push_back({{"moves", std::move(moves)}});
  }
  for (const Finding& finding : judgement.findings) {
    json["findings"].push_back(FindingJson(judgement, finding));
  }
}

}  // namespace

Json CheckedStudyJson(const CheckRequest& request, const CheckedEntry& study) {
  Json json = {{"number", study.number},
               {"part", nullptr},
               {"twin", nullptr},
               {"place", study.record.place},
               {"composers", study.heading.composers},
               {"year", study.heading.year ? Json(*study.heading.year) : Json()},
               {"source", study.heading.source},
               {"fen", ToFen(study.setup)},
               {"verdict", VerdictName(study.verdict)},
               {"sound_to_move", nullptr},
               {"text", VerdictText(study)},
               {"opinion", study.opinion ? OpinionJson(*study.opinion) : Json()},
               {"fault", study.fault.empty() ? Json() : Json(study.fault)},
               {"side", SideName(study.judgement ? study.judgement->side : study.heading.side)},
               {"goal", nullptr},
               {"goal_is_guessed", false},
               {"result", nullptr},
               {"dtz", nullptr},
               {"bounds", nullptr},
               {"online", study.remote.empty() ? Json() : Json(study.remote)},
               {"lines", Json::array()},
               {"findings", Json::array()}};
  if (study.judgement) AddJudgement(json, *study.judgement);
  for (const std::string& note : ReadingNotes(study)) {
    json["findings"].push_back(
        {{"kind", "reading"}, {"after", Json::array()}, {"line", Json::array()}, {"text", note}});
  }
  if (const std::optional<CheckedStudy::Part>& part = study.part) {
    json["part"] = std::string(1, part->letter);
    json["twin"] = {{"change", part->change}, {"verdict", VerdictName(part->worst_verdict)}};
  }
  json["indicators"] = IndicatorsJson(study, request.indicators != IndicatorDetail::kNone);
  json["anticipations"] = Json::array();
  for (const Anticipation& anticipation : study.anticipations) {
    json["anticipations"].push_back(AnticipationJson(anticipation));
  }
  return json;
}

Json CheckJson(const CheckReport& report) {
  Json verdicts = Json::object();
  for (const Verdict verdict : kAllVerdicts) {
    verdicts[VerdictName(verdict)] =
        std::count_if(report.studies.begin(), report.studies.end(),
                      [&](const CheckedEntry& study) { return study.verdict == verdict; });
  }
  Json opinions = Json::object();
  for (const Opinion::Verdict verdict : Opinion::kVerdicts) {
    opinions[VerdictName(verdict)] =
        std::count_if(report.studies.begin(), report.studies.end(), [&](const CheckedEntry& study) {
          return study.opinion && study.opinion->verdict == verdict;
        });
  }
  Json attention = Json::array();
  std::set<int> listed;
  for (const std::size_t index : report.ByAttention()) {
    const int number = report.studies[index].number;
    if (listed.insert(number).second) attention.push_back(number);
  }
  Json studies = Json::array();
  for (const CheckedEntry& study : report.studies)
    studies.push_back(CheckedStudyJson(report.request, study));
  return JsonDocument({{"rules", RulesName(report.rules)},
                       {"budget", report.request.budget},
                       {"verdicts", verdicts},
                       {"opinions", opinions},
                       {"by_attention", attention},
                       {"studies", std::move(studies)},
                       {"errors", report.errors},
                       {"engine_faults", report.engine.messages},
                       {"caution", MiningCaution(report.request.anonymize)}});
}

}  // namespace miner
