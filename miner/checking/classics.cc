#include "miner/checking/classics.h"

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/study.h"
#include "heuristics/study/soundness.h"
#include "miner/indicators/indicators.h"
#include "platform/status.h"

namespace miner {

absl::StatusOr<std::string> MeasureClassics(StudyReader& reader, const TablebaseOptions& tables,
                                            int most_men) {
  Tablebase tablebase(tables);
  IndicatorFinder finder(tablebase);
  std::string rows;
  while (const std::optional<GameRecord> record = reader.Next()) {
    MINER_RETURN_IF_ERROR(record->fault);
    const Game& game = *record->game;
    if (game.start().MenCount() > most_men || HeadingOf(game).stipulation != Stipulation::kWin) {
      continue;
    }
    SolvingBudget budget(tablebase, kDefaultSolvingBudget);
    MINER_ASSIGN_OR_RETURN(
        const StudyJudgement study,
        JudgeStudy(tablebase, game, {.goal = Goal::kWin, .remarks = false, .budget = &budget}));
    if (study.verdict != Verdict::kSound) continue;
    MINER_ASSIGN_OR_RETURN(const Indicators indicators,
                           finder.Find(study, budget, IndicatorDetail::kBrief));
    if (!indicators.IsEaseKnown()) continue;
    absl::StrAppend(&rows, indicators.FewestSurvivors()->number, "\t", ToFen(game.start()), "\n");
  }
  MINER_RETURN_IF_ERROR(reader.status());
  return rows;
}

}  // namespace miner
