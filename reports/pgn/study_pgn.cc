#include "reports/pgn/study_pgn.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "chess/notation/fen.h"
#include "chess/notation/gbr.h"
#include "chess/notation/pgn_writer.h"
#include "heuristics/study/task.h"
#include "reports/text/anticipation_text.h"
#include "reports/text/composition_text.h"
#include "reports/text/family_words.h"
#include "reports/text/numbers.h"
#include "reports/text/opinion_text.h"
#include "reports/text/opinion_words.h"
#include "reports/text/point_words.h"
#include "workbench/requests/mining_fields.h"

namespace miner {
namespace {

// `source` says how it was found, and `title` which find it is, such as "Candidate 3". The Black
// tag has the form that study collections use.
Game Headed(Game game, const Candidate& candidate, const std::string& source,
            const std::string& title) {
  const bool draw = candidate.value.outcome == Outcome::kDraw;
  const bool white = candidate.position.turn() == Color::kWhite;
  const char* win = white ? "1-0" : "0-1";
  game.SetTag("Event", source);
  game.SetTag("White", title);
  const std::string code = ToGbrWithKings(candidate.position.board());
  if (draw || white) game.SetTag("Black", absl::StrCat("(", draw ? "=" : "+", code, ")"));
  game.SetTag("Result", draw ? "1/2-1/2" : win);

  std::string heading = TaskText(candidate.position, draw ? Goal::kDraw : Goal::kWin) + ".";
  if (!draw && !candidate.LacksDepth())
    absl::StrAppend(&heading, " DTZ ", DepthText(candidate.value), ".");
  if (!candidate.themes.empty()) {
    absl::StrAppend(&heading, " Themes: ", absl::StrJoin(ThemeNames(candidate.themes), ", "), ".");
  }
  if (candidate.ending) absl::StrAppend(&heading, " ", PointText(candidate));
  game.notes(Game::kRoot).AddComment(heading);
  return game;
}

void AddOpinedStudies(const OpinedStudies& studies, Goal goal, const std::string& source,
                      std::vector<Game>& games) {
  for (const OpinedStudy& study : studies.sound) {
    Game game(study.position);
    game.SetTag("Event", source);
    game.SetTag("White", "Opinion: " + OpinedStudyName(study));
    SetTask(game, goal, Color::kWhite);
    game.notes(Game::kRoot)
        .AddComment(TaskText(study.position, goal) + ". " +
                    OpinionSourceText(studies.source.value()) + ": sound. This is not exact.");
    game.AddLine(Game::kRoot, study.line);
    games.push_back(std::move(game));
  }
}

std::string JoinedPgn(const std::vector<Game>& games) {
  std::string pgn;
  for (const Game& game : games) pgn += ToPgn(game);
  return pgn;
}

}  // namespace

std::string IdeaPgn(const FamilyReport& report, const WrittenIdea& idea) {
  const MiningResult& result = report.result;
  Game study = idea.study;
  for (const Anticipation& known : report.novelty.precedents.at(idea.candidate).anticipations) {
    study.notes(Game::kRoot).AddComment(AnticipationText(known) + ".");
  }
  return ToPgn(Headed(std::move(study), result.candidates[idea.candidate],
                      MiningCommand(result.request, result.rules),
                      absl::StrCat("Candidate ", idea.candidate + 1)));
}

std::string FamilyPgn(const FamilyReport& report) {
  std::string pgn;
  for (const WrittenIdea& idea : report.studies) pgn += IdeaPgn(report, idea);
  return pgn;
}

std::vector<Game> HeadedStudies(const FoundNeighbours& found) {
  const std::string source = "miner neighbours " + ToFen(found.neighbourhood.position);
  std::vector<Game> all;
  const auto add = [&](const std::vector<NearbyStudy>& list, const std::vector<Game>& games,
                       const char* kind) {
    for (std::size_t i = 0; i < games.size(); ++i) {
      all.push_back(Headed(games[i], list[i].study, source, kind + list[i].change.Name()));
    }
  };
  add(found.neighbourhood.same_idea, found.same_idea, "Version: ");
  add(found.neighbourhood.twins, found.twins, "Twin: ");
  AddOpinedStudies(found.opined, found.neighbourhood.goal, source, all);
  return all;
}

std::vector<Game> HeadedStudies(const FoundIntroductions& found) {
  const std::string source = "miner introduce " + ToFen(found.introductions.position);
  std::vector<Game> all;
  for (std::size_t i = 0; i < found.studies.size(); ++i) {
    all.push_back(Headed(found.studies[i], found.introductions.found[i].study, source,
                         absl::StrCat("Introduction ", i + 1)));
  }
  AddOpinedStudies(found.opined, found.introductions.goal, source, all);
  return all;
}

std::vector<Game> HeadedStudies(const Composition& composition) {
  std::vector<Game> all;
  for (const ComposedStudy& composed : composition.studies) {
    all.push_back(Headed(composed.game, composed.study, "miner compose",
                         absl::StrCat(composed.sketch.basis == Basis::kOpinion ? "Opinion: " : "",
                                      "Study ", all.size() + 1)));
    all.back().notes(Game::kRoot).AddComment(KnowledgeText(composed));
  }
  return all;
}

std::string CompositionPgn(const Composition& composition) {
  return JoinedPgn(HeadedStudies(composition));
}

std::string NeighboursPgn(const FoundNeighbours& found) { return JoinedPgn(HeadedStudies(found)); }

std::string IntroductionsPgn(const FoundIntroductions& found) {
  return JoinedPgn(HeadedStudies(found));
}

}  // namespace miner
