#include "reports/json/zugzwang_json.h"

#include <nlohmann/json.hpp>

#include "chess/notation/fen.h"
#include "chess/notation/piece_list.h"
#include "reports/json/family_json.h"
#include "reports/text/zugzwang_text.h"

namespace miner {

Json ZugzwangJson(const Zugzwang& zugzwang) {
  const Board& board = zugzwang.position.board();
  // The loser is to move, so each of the winner's moves is two plies.
  const auto dtm = [&](Color to_move) {
    const std::optional<int> moves = zugzwang.depth[to_move];
    return moves && zugzwang.metric == "DTM" ? Json(2 * *moves) : Json();
  };
  Json json = {{"fen", ToFen(zugzwang.position)},
               {"material", Material::Of(board).Name()},
               {"men", ToPieceList(board)},
               {"full_point", zugzwang.full_point},
               {"dtm_black_to_move", dtm(Color::kBlack)},
               {"dtm_white_to_move", dtm(Color::kWhite)},
               {"description", zugzwang.Description()}};
  // Either side may convert, so the moves do not tell the plies.
  if (zugzwang.metric == "DTC") {
    json["dtc_moves_black_to_move"] = NumberOrNull(zugzwang.depth[Color::kBlack]);
    json["dtc_moves_white_to_move"] = NumberOrNull(zugzwang.depth[Color::kWhite]);
  }
  return json;
}

Json ZugzwangsJson(const ZugzwangList& list, std::size_t top, std::optional<std::size_t> stored) {
  Json json = {{"rules", RulesName(list.rules)},
               {"half_point", list.Total().half_point},
               {"full_point", list.Total().full_point},
               {"stored", stored.value_or(0)},
               {"materials", Json::array()},
               {"positions", Json::array()}};
  if (list.bounds)
    json["bounds"] = {{"budget", list.bounds->budget},
                      {"open", list.bounds->open},
                      {"text", OpenZugzwangsText(list)}};
  for (const ZugzwangCount& count : list.counts) {
    json["materials"].push_back({{"material", count.material.Name()},
                                 {"half_point", count.half_point},
                                 {"full_point", count.full_point}});
  }
  for (const Zugzwang& zugzwang : FirstZugzwangs(list, top)) {
    const std::size_t place = json["positions"].size();
    json["positions"].push_back(ZugzwangJson(zugzwang));
    if (place < list.studies.size())
      json["positions"].back()["study"] = CandidateJson(list.studies[place]);
  }
  return JsonDocument(std::move(json));
}

Json ZugzwangsEstimateJson(const ZugzwangsEstimate& estimate) {
  const auto json_of = [](const ZugzwangsEstimate::Part& part) {
    return Json{{"seconds", part.seconds},
                {"peak_disk_bytes", part.peak_disk_bytes},
                {"memory_bytes", part.memory_bytes}};
  };
  return JsonDocument({{"materials", estimate.materials},
                       {"materials_left", estimate.materials_left},
                       {"list", json_of(estimate.list)},
                       {"depths", estimate.depths ? json_of(*estimate.depths) : Json()}});
}

}  // namespace miner
