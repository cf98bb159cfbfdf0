#include "heuristics/study/study_judgement.h"

#include <algorithm>

#include "heuristics/lines/viewpoint.h"

namespace miner {

std::optional<int> StudyJudgement::SoundToMove() const {
  if (verdict <= Verdict::kBust) return std::nullopt;
  std::optional<int> longest;
  std::optional<int> first_doubt;
  for (const JudgedLine& line : lines) {
    const bool is_authors =
        std::any_of(line.moves.begin(), line.moves.end(), [&](const auto& move) {
          return IsSolvers(move) && move.part == JudgedMove::Part::kSolution;
        });
    std::optional<int> reached;
    for (const JudgedMove& move : line.moves) {
      if (is_authors && move.part != JudgedMove::Part::kSolution) break;
      const bool is_unchecked = IsSolvers(move) && move.standing == Standing::kUnchecked;
      if (move.faulted || move.is_open || is_unchecked || move.standing == Standing::kFutile) {
        if (!reached) return std::nullopt;
        first_doubt = std::min(first_doubt.value_or(*reached), *reached);
        break;
      }
      if (IsSolvers(move)) reached = move.before.move_number();
    }
    longest = std::max(longest, reached);
  }
  return first_doubt ? first_doubt : longest;
}

void StudyJudgement::Turn(const Viewpoint& viewpoint) {
  game = viewpoint(game);
  if (viewpoint.swaps_colors()) side = Opposite(side);
  for (JudgedLine& line : lines) {
    viewpoint.Turn(line.moves);
    for (JudgedMove& move : line.moves) {
      // Swapping the colours may change its number.
      move.before = game.position(game.parent(move.node));
      for (Rival& rival : move.rivals) {
        rival.move = viewpoint(rival.move);
        rival.proof = viewpoint(rival.proof);
        rival.longest_proof = viewpoint(rival.longest_proof);
        for (StrategyStep& step : rival.strategy) {
          step.move = viewpoint(step.move);
          if (step.reply) step.reply = viewpoint(*step.reply);
        }
      }
    }
  }
  for (Finding& finding : findings) {
    finding.line = viewpoint(finding.line);
    finding.longest_line = viewpoint(finding.longest_line);
    finding.choices = viewpoint(finding.choices);
    if (finding.better) finding.better->move = viewpoint(finding.better->move);
  }
}

StudyJudgement AsWhitesTask(StudyJudgement judgement) {
  if (judgement.side == Color::kBlack) judgement.Turn(Viewpoint::OfSide(Color::kBlack));
  return judgement;
}

}  // namespace miner
