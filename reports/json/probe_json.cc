#include "reports/json/probe_json.h"

#include <nlohmann/json.hpp>

#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "reports/json/json.h"
#include "reports/json/opinion_json.h"
#include "reports/text/probe_text.h"

namespace miner {
namespace {

void AddDepthsJson(const Depths& depths, const ProbedPosition& probed, Json& object) {
  const auto plies = [](Value value) {
    return value.outcome == Outcome::kDraw ? Json() : Json(value.depth.count());
  };
  object["result"] = OutcomeName(OrdinaryResult(depths.dtz.outcome));
  object["outcome"] = OutcomeName(depths.dtz.outcome, probed.rules);
  object["dtz"] = probed.has_exact_depths ? plies(depths.dtz) : Json();
  if (!probed.has_exact_depths) {
    object["syzygy_dtz"] = depths.rounded_dtz ? Json(depths.rounded_dtz->number()) : Json();
  }
  if (depths.dtm) object["dtm"] = plies(*depths.dtm);
}

Json ProbedMoveJson(const Position& position, const ProbedMove& move,
                    const ProbedPosition& probed) {
  Json object = {{"san", ToSan(position, move.move)}};
  AddDepthsJson(move.depths, probed, object);
  object["only_move"] = move.is_only_move;
  object["uniquely_optimal"] = move.is_uniquely_optimal;
  return object;
}

Json ProbedPositionJson(const ProbedPosition& probed) {
  Json object = {{"fen", ToFen(probed.position)}, {"rules", RulesName(probed.rules)}};
  AddDepthsJson(probed.depths, probed, object);
  object["exact_depths"] = probed.has_exact_depths;
  object["line_is_cut"] = probed.line_is_cut;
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

void AddEnclosureJson(const Enclosure& known, Json& object) {
  const std::optional<Value> value = known.Exact(Metric::kDtz);
  object["result"] = object["outcome"] =
      known.outcome() ? Json(OutcomeName(known.at_least)) : Json();
  object["dtz"] = value && value->outcome != Outcome::kDraw ? Json(value->depth.count()) : Json();
  object["bounds"] = EnclosureJson(known);
}

Json ProvedPositionJson(const ProvedPosition& proved) {
  Json object = {{"fen", ToFen(proved.position)}, {"rules", RulesName(proved.rules)}};
  AddEnclosureJson(proved.enclosure, object);
  object.update({{"exact_depths", false},
                 {"line_is_cut", true},
                 {"spent", proved.spent},
                 {"moves", Json::array()},
                 {"line", Json::array()}});
  for (const EnclosedMove& move : proved.moves) {
    Json entry = {{"san", ToSan(proved.position, move.move)}};
    AddEnclosureJson(move.enclosure, entry);
    entry.update({{"only_move", move.is_only_move}, {"uniquely_optimal", move.is_only_move}});
    object["moves"].push_back(std::move(entry));
  }
  return object;
}

Json OpinedPositionJson(const PositionOpinion& opinion) {
  return {{"fen", ToFen(opinion.position)}, {"result", nullptr}, {"opinion", OpinionJson(opinion)}};
}

}  // namespace

Json ProbeJson(const PositionOpinion& opinion) { return JsonDocument(OpinedPositionJson(opinion)); }

Json ProbeJson(const ProbedPosition& probed) { return JsonDocument(ProbedPositionJson(probed)); }

Json ProbeJson(const ProvedPosition& proved, const PositionOpinion* opinion) {
  Json object = ProvedPositionJson(proved);
  if (opinion != nullptr) object["opinion"] = OpinionJson(*opinion);
  return JsonDocument(std::move(object));
}

Json ProbeListJson(std::span<const ProbedPosition> positions, std::span<const std::string> faults,
                   std::span<const PositionOpinion> opinions,
                   std::span<const ProvedPosition> proofs) {
  Json list = Json::array();
  for (const ProbedPosition& probed : positions) list.push_back(ProbedPositionJson(probed));
  Json opined = Json::array();
  for (const PositionOpinion& opinion : opinions) opined.push_back(OpinedPositionJson(opinion));
  Json bounded = Json::array();
  for (const ProvedPosition& proved : proofs) bounded.push_back(ProvedPositionJson(proved));
  return JsonDocument({{"positions", list},
                       {"by_bounds", bounded},
                       {"rejected", std::vector(faults.begin(), faults.end())},
                       {"opinions", opined}});
}

}  // namespace miner
