#include "reports/json/opinion_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "reports/text/opinion_words.h"

namespace miner {
namespace {

Json OpinionSourceJson(const OpinionSource& source) {
  return {{"engine", source.engine}, {"effort", source.effort}};
}

Json EngineFindingJson(const Opinion& opinion, const EngineFinding& finding) {
  const Game& game = opinion.game;
  const Position& position = game.position(finding.node);
  Json json = {{"kind", FindingKindName(finding.kind)},
               {"weight", FindingWeightName(finding.weight)},
               {"move", position.move_number()},
               {"after", ToSanLine(game.start(), game.MovesOf(game.PathTo(finding.node)))},
               {"line", ToSanLine(position, finding.line)},
               {"exact_end", finding.exact_end ? Json(OutcomeName(*finding.exact_end)) : Json()},
               {"is_try", finding.is_try},
               {"text", FindingText(opinion, finding)}};
  if (finding.kind == EngineFinding::Kind::kRival)
    json["alternative"] = RivalKindName(finding.rival);
  return json;
}

}  // namespace

Json OpinionJson(const Opinion& opinion) {
  Json json = {{"verdict", VerdictName(opinion.verdict)}, {"text", OpinionText(opinion)}};
  json.update(OpinionSourceJson(opinion.source));
  json["nodes"] = opinion.source.nodes;
  json["goal"] = GoalName(opinion.goal);
  json["proposed"] = ToSanLine(opinion.game.start(), opinion.proposed);
  json["claims"] = Json::array();
  for (const EngineFinding& finding : opinion.findings)
    json["claims"].push_back(EngineFindingJson(opinion, finding));
  return json;
}

Json OpinionJson(const PositionOpinion& opinion) {
  Json json = {{"result", OpinedResultName(opinion)}, {"text", OpinionText(opinion)}};
  json.update(OpinionSourceJson(opinion.source));
  json["line"] = ToSanLine(opinion.position, opinion.line);
  for (const Analysis& move : opinion.moves) {
    json["moves"].push_back({{"san", ToSan(opinion.position, move.line.front())},
                             {move.score.IsMate() ? "mate" : "centipawns", move.score.count},
                             {"line", ToSanLine(opinion.position, move.line)}});
  }
  return json;
}

Json OpinionJson(const OpinedStudies& studies, std::size_t top) {
  if (!studies.source) return nullptr;
  Json json = OpinionSourceJson(*studies.source);
  json["original"] = studies.original ? OpinionJson(*studies.original) : Json();
  json["screened"] = studies.screened;
  json["examined"] = studies.examined;
  json["sound"] = Json::array();
  for (const OpinedStudy& study :
       std::span(studies.sound).first(std::min(top, studies.sound.size()))) {
    Json entry =
        study.change ? Json{{"change", study.change->Name()}} : Json{{"plies", study.plies}};
    entry["fen"] = ToFen(study.position);
    entry["line"] = ToSanLine(study.position, study.line);
    json["sound"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace miner
