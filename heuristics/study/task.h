// What a study asks, and of which side.
#pragma once

#include <optional>

#include "chess/notation/study.h"
#include "heuristics/moves/goal.h"

namespace miner {

struct Task {
  std::optional<Goal> goal = std::nullopt;  // Otherwise a win if the side has one, else a draw.
  Color side = Color::kWhite;
};

// A goal that is given is White's, whatever the study says.
[[nodiscard]] inline Task TaskOf(const StudyHeading& heading,
                                 std::optional<Goal> given = std::nullopt) {
  if (given) return {given};
  switch (heading.stipulation) {
    case Stipulation::kWin:
    case Stipulation::kBlackWins:
      return {Goal::kWin, heading.side};
    case Stipulation::kDraw:
      return {Goal::kDraw, heading.side};
    default:
      return {std::nullopt, heading.side};
  }
}

// Writes it into the tags.
inline void SetTask(Game& game, Goal goal, Color side) {
  const Stipulation win = side == Color::kWhite ? Stipulation::kWin : Stipulation::kBlackWins;
  game.SetTag("Result", ResultOf(goal == Goal::kWin ? win : Stipulation::kDraw));
  if (side == Color::kBlack || !game.TagValue(kTaskOfTag).empty())
    game.SetTag(kTaskOfTag, ColorName(side));
}

}  // namespace miner
