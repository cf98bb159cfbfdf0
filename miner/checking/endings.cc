#include "miner/checking/endings.h"

#include <algorithm>

#include "chess/notation/study.h"
#include "chess/notation/study_reader.h"
#include "miner/composing/reach.h"
#include "platform/status.h"

namespace miner {

absl::StatusOr<std::vector<StudyEnding>> ReadEndings(Oracle& oracle,
                                                     const std::filesystem::path& path) {
  constexpr int kMostMen = 5;
  MINER_ASSIGN_OR_RETURN(StudyReader reader, StudyReader::Open(path.string()));
  std::vector<StudyEnding> endings;
  while (const std::optional<GameRecord> record = reader.Next()) {
    if (!record->game) continue;
    const Game& game = *record->game;
    const StudyHeading heading = HeadingOf(game);
    if (heading.stipulation != Stipulation::kWin && heading.stipulation != Stipulation::kDraw)
      continue;
    const std::vector<Move> moves = game.MovesOf(FirstSolutionLine(game).nodes);
    const std::vector<Position> positions = PositionsAlong(game.start(), moves);
    const auto start = std::ranges::find_if(positions, [](const Position& position) {
      return position.MenCount() <= kMostMen && position.turn() == Color::kWhite;
    });
    if (start == positions.end()) continue;
    const Goal goal = heading.stipulation == Stipulation::kWin ? Goal::kWin : Goal::kDraw;
    MINER_ASSIGN_OR_RETURN(const bool holds, HasResult(oracle, goal, *start));
    if (!holds) continue;
    endings.push_back({heading.Title(),
                       heading.year,
                       goal,
                       *start,
                       {moves.begin() + (start - positions.begin()), moves.end()},
                       start == positions.begin()});
  }
  MINER_RETURN_IF_ERROR(reader.status());
  return endings;
}

}  // namespace miner
