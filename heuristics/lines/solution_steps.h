// White's one good move in a position, found with no regard to the line that led there, so that it
// can be remembered and shared by thousands of solutions.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "heuristics/ideas/ending.h"
#include "heuristics/lines/main_line.h"
#include "heuristics/lines/position_memory.h"
#include "heuristics/moves/goal.h"
#include "heuristics/scoring/tries.h"

namespace miner {

struct SolutionStep {
  LineMove move;
  std::vector<Move> replies = {};  // Those of Black's after which the solution may go on.
  bool is_undecided = false;       // A test of the play after it ran out of budget.
  // The rest is for taste, as far as that needs no proof.
  double merit = 0;             // See MoveMerit.
  double surprise = 0;          // See Surprise.
  std::vector<Try> tries = {};  // The most plausible of those with few refutations.
  bool is_forced = false;
  bool sets_zugzwang = false;
  bool has_stalemate_motive = false;
  Ending::Kind end = Ending::Kind::kOpen;  // Of a line that stops here, whatever came before.
  Plies depth = {};                        // The DTZ that is left of a win.
};

// Thread-safe. No answer depends on the order of the calls.
class SolutionSteps {
 public:
  using Step = std::shared_ptr<const SolutionStep>;

  // For one study, no proof is spent on taste.
  SolutionSteps(Oracle& oracle, Goal goal, Tolerance tolerance = {}, bool is_for_one_study = false)
      : oracle_(oracle), goal_(goal), tolerance_(tolerance), is_for_one_study_(is_for_one_study) {}

  // Null unless the judge finds a move unique with little work, which says nothing of the others. A
  // move with one dual is let through, for the judge to test with its line, where that looks minor:
  // another promotion, or a move whose play meets the main move's within two moves. So is the only
  // mate in one.
  absl::StatusOr<Step> At(const Position& position);

  // A longer look, for one study: see SeekMinorDuals.
  absl::StatusOr<Step> WithMinorDuals(const Position& position, std::span<const Position> earlier);

  // The step that plays `move`, which the caller has found unique.
  absl::StatusOr<Step> Playing(const Position& position, const LineMove& move);

  // One study's proofs are for its verdict.
  [[nodiscard]] bool IsSpared(const Position& position) const {
    return is_for_one_study_ && oracle_.SourceOf(position) == Source::kProofs;
  }

 private:
  // The move that may be unique, and at most one other that works and is no time-waster.
  struct Choice {
    LineMove move;
    std::optional<Move> dual = std::nullopt;
  };

  // A reply, and the positions that Black can reach after White's best answer.
  struct Route {
    Move reply;
    Position asked;
    std::vector<Position> ends;
  };

  // Those that work, the quickest win first; but none if they are too many for one to be unique.
  absl::StatusOr<std::vector<RankedMove>> FewMovesAt(const Position& position);
  absl::StatusOr<std::optional<Choice>> ChoiceAt(const Position& position);
  absl::StatusOr<std::optional<Choice>> QuickestWin(const Position& position,
                                                    std::span<const RankedMove> wins);
  absl::StatusOr<Step> MateWithRivals(const Position& position);
  absl::StatusOr<Step> ThroughDuals(const Position& position, const Choice& choice);
  absl::StatusOr<Step> Narrowed(const Position& position, const LineMove& move,
                                std::vector<Move> replies);
  absl::StatusOr<std::vector<Route>> RoutesFrom(const Position& position);
  absl::StatusOr<bool> AreForcedToMeet(const Route& route, const Route& other);

  Oracle& oracle_;
  Goal goal_;
  Tolerance tolerance_;
  bool is_for_one_study_;
  PositionMemory<std::vector<RankedMove>> few_moves_;
  PositionMemory<std::optional<Choice>> quickest_wins_;
  PositionMemory<Step> steps_;
};

}  // namespace miner
