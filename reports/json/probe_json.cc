#include "reports/json/probe_json.h"

#include <nlohmann/json.hpp>

#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "reports/json/json.h"
#include "reports/json/opinion_json.h"
#include "reports/text/probe_text.h"

namespace miner {
namespace {

void AddEvaluationJson(const Evaluation& evaluation, const ProbedPosition& probed, Json& object) {
  const auto plies = [](std::optional<Value> value) {
    return value && value->outcome != Outcome::kDraw ? Json(value->depth.count()) : Json();
  };
  const std::optional<Outcome> outcome = evaluation.known.outcome();
  object["result"] = outcome ? Json(OutcomeName(OrdinaryResult(*outcome))) : Json();
  object["outcome"] = outcome ? Json(OutcomeName(*outcome, probed.rules)) : Json();
  object["dtz"] = plies(evaluation.known.Exact(Metric::kDtz));
  if (probed.source == Source::kSyzygy)
    object["syzygy_dtz"] = evaluation.rounded_dtz ? Json(evaluation.rounded_dtz->number()) : Json();
  if (probed.source == Source::kProofs) object["bounds"] = KnowledgeJson(evaluation.known);
  if (evaluation.dtm) object["dtm"] = plies(evaluation.dtm);
}

Json ProbedMoveJson(const Position& position, const ProbedMove& move,
                    const ProbedPosition& probed) {
  Json object = {{"san", ToSan(position, move.move)}};
  AddEvaluationJson(move.evaluation, probed, object);
  object["only_move"] = move.is_only_move;
  object["uniquely_optimal"] = move.is_uniquely_optimal;
  return object;
}

Json ProbedPositionJson(const ProbedPosition& probed) {
  Json object = {{"fen", ToFen(probed.position)}, {"rules", RulesName(probed.rules)}};
  AddEvaluationJson(probed.evaluation, probed, object);
  object["exact_depths"] = probed.source == Source::kTables;
  object["line_is_cut"] = probed.line_is_cut;
  if (probed.source == Source::kProofs) object["spent"] = probed.spent;
  if (!probed.remote.empty()) object["online"] = probed.remote;
  object["moves"] = Json::array();
  object["line"] = Json::array();
  for (const ProbedMove& move : probed.moves) {
    object["moves"].push_back(ProbedMoveJson(probed.position, move, probed));
  }
  Position position = probed.position;
  for (const ProbedMove& move : probed.line) {
    object["line"].push_back(ProbedMoveJson(position, move, probed));
    position = position.After(move.move);
  }
  return object;
}

Json OpinedPositionJson(const PositionOpinion& opinion) {
  return {{"fen", ToFen(opinion.position)}, {"result", nullptr}, {"opinion", OpinionJson(opinion)}};
}

}  // namespace

Json ProbeJson(const PositionOpinion& opinion) { return JsonDocument(OpinedPositionJson(opinion)); }

Json ProbeJson(const ProbedPosition& probed, const PositionOpinion* opinion) {
  Json object = ProbedPositionJson(probed);
  if (opinion != nullptr) object["opinion"] = OpinionJson(*opinion);
  return JsonDocument(std::move(object));
}

Json ProbeListJson(std::span<const ProbedPosition> positions, std::span<const std::string> faults,
                   std::span<const PositionOpinion> opinions) {
  Json list = Json::array();
  Json bounded = Json::array();
  for (const ProbedPosition& probed : positions)
    (probed.source == Source::kProofs ? bounded : list).push_back(ProbedPositionJson(probed));
  Json opined = Json::array();
  for (const PositionOpinion& opinion : opinions) opined.push_back(OpinedPositionJson(opinion));

  return JsonDocument({{"positions", list},
                       {"by_bounds", bounded},
                       {"rejected", std::vector(faults.begin(), faults.end())},
                       {"opinions", opined}});
}

}  // namespace miner
