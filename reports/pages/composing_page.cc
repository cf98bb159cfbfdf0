#include "reports/pages/composing_page.h"

#include <nlohmann/json.hpp>

#include "chess/notation/pgn_writer.h"
#include "heuristics/study/task.h"
#include "reports/pages/page.h"
#include "reports/pgn/study_pgn.h"
#include "reports/text/composition_text.h"
#include "reports/text/point_words.h"

namespace miner {
namespace {

template <typename Found>
Json FindsJsonOf(const Found& found, const std::vector<MissingTable>& missing) {
  Json json = {{"finds", Json::array()}, {"left_out", Json::array()}};
  const std::vector<Game> games = HeadedStudies(found);
  for (std::size_t i = 0; i < games.size(); ++i) {
    json["finds"].push_back({{"title", games[i].TagValue("White")},
                             {"is_opinion", i + found.opined.sound.size() >= games.size()},
                             {"play", PlayJson(games[i], ToPgn(games[i]))}});
  }
  for (const MissingTable& table : missing) json["left_out"].push_back(table.material.Name());
  return json;
}

}  // namespace

Json FindsJson(const FoundNeighbours& found) {
  return FindsJsonOf(found, found.neighbourhood.missing);
}

Json FindsJson(const FoundIntroductions& found) {
  Json json = FindsJsonOf(found, found.introductions.missing);
  if (json["finds"].empty())
    json["why_none"] = SetbackText(found.introductions.setback, /*can_try_longer=*/false);
  return json;
}

Json FindsJson(const Composition& composition) {
  Json json = {{"finds", Json::array()}, {"left_out", Json::array()}};
  for (const ComposedStudy& composed : composition.studies) {
    Game game = composed.game;
    SetTask(game, composition.goal, Color::kWhite);
    json["finds"].push_back({{"title", AdditionsText(composed)},
                             {"is_opinion", composed.sketch.basis == Basis::kOpinion},
                             {"point", composed.study.ending ? PointText(composed.study) : ""},
                             {"knowledge", KnowledgeText(composed)},
                             {"play", PlayJson(game, ToPgn(game))}});
  }
  if (composition.studies.empty())
    json["why_none"] = SetbackText(composition.setback, /*can_try_longer=*/true);
  return json;
}

}  // namespace miner
