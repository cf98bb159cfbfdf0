#include "reports/json/board_json.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "reports/json/opinion_json.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

void AddValue(const Evaluation& evaluation, Json& json) {
  const Knowledge& known = evaluation.known;
  if (known.outcome()) json["result"] = OutcomeName(known.at_least);
  if (known.HasDepth() && known.outcome() != Outcome::kDraw) json["dtz"] = known.fewest.count();
}

}  // namespace

Json ExaminedPositionJson(const ExaminedPosition& examined) {
  const ProbedPosition& probed = examined.probed;
  Json json = {{"fen", ToFen(probed.position)}, {"zugzwang", examined.is_zugzwang}};
  AddValue(probed.evaluation, json);
  if (json.contains("dtz"))
    json["depth"] = DepthText(probed.evaluation.known.Exact(Metric::kDtz).value());
  Json::array_t moves(probed.moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Move& move = probed.moves[i].move;
    moves[i]["san"] = ToSan(probed.position, move);
    moves[i]["squares"] = move.from.Name() + move.to.Name();
    AddValue(probed.moves[i].evaluation, moves[i]);
  }
  json["moves"] = std::move(moves);
  if (!probed.remote.empty()) json["online"] = probed.remote;
  if (examined.opinion) json["opinion"] = OpinionJson(*examined.opinion);
  return json;
}

Json QuoteJson(const Quote& quote) {
  const Cost& cost = quote.cost;
  const std::string price = absl::StrCat(
      "An exact answer would take about ", DurationText(cost.seconds), ", ",
      BytesText(cost.memory_bytes), " of memory and ", BytesText(cost.disk_bytes), " of disk");
  return {
      {"is_possible", quote.obstacle.ok()},
      {"tiles", cost.Work()},
      {"seconds", cost.seconds},
      {"memory_bytes", cost.memory_bytes},
      {"disk_bytes", cost.disk_bytes},
      {"text", quote.obstacle.ok()
                   ? price + "."
                   : absl::StrCat("No table can hold the whole study: ", quote.obstacle.message(),
                                  ". A proof may do without, and takes up to some minutes.")}};
}

Json PlacementJson(const Placement& placement) {
  return {{"square", placement.square.Name()},
          {"verdict", VerdictName(placement.verdict)},
          {"keeps_solution", placement.keeps_solution}};
}

}  // namespace miner
