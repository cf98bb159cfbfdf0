// How Black chooses his moves in a solution, and with that, how closely White's are looked at.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "heuristics/lines/solution_steps.h"
#include "heuristics/moves/judge.h"

namespace miner {

enum class Defence : std::uint8_t {
  // The defences that show most: hard moves, a point, a finale. Black need not play optimally. It
  // is
  // quick enough for thousands of positions.
  kRichest,
  // The same for one study and one thread. Where White seems to have a choice, it takes a longer
  // look, with the line so far.
  kRichestInLine,
  // Against a win, of the defences that are best by DTZ, the one that demands the most unique moves
  // and then the most only moves. The counts of the first phase are exact.
  kLongest,
  // The same until the phase ends, which needs only results below the position's own slice.
  kLongestInPhase,
};

class DefencePolicy {
 public:
  using Step = SolutionSteps::Step;

  // What a reply leads to.
  struct Branch {
    Step step;         // Null if the line ends with the reply.
    double share = 1;  // Of the merit of all that follows.
    double point = 0;  // That the reply itself makes.
  };

  // How many of White's moves are followed up: first along the best lines, then in breadth.
  struct Growth {
    std::size_t in_depth;
    std::size_t in_breadth;
  };

  virtual ~DefencePolicy() = default;

  [[nodiscard]] virtual Growth growth() const = 0;

  // White's one good move, with the replies that are worth a look. Null if none is seen. `earlier`
  // holds the positions of the line so far.
  virtual absl::StatusOr<Step> At(const Position& position, std::span<const Position> earlier) = 0;
  // The same for a move that the caller has found sound.
  virtual absl::StatusOr<Step> Playing(const Position& position, const LineMove& move) = 0;
  // For where At sees no key.
  virtual absl::StatusOr<Ruling> ChooseKey(const Judge& judge, const Position& position,
                                           std::span<const Position> earlier) {
    return judge.ChooseKey(position, earlier);
  }

  // Nothing if the reply is no defence, or leaves White no such move. It is played in the last
  // position of `line`.
  virtual absl::StatusOr<std::optional<Branch>> Follow(std::span<const Position> line,
                                                       const Move& reply) = 0;

  // What a line earns by ending here.
  virtual absl::StatusOr<double> MeritOfEnding(const Position& start,
                                               std::span<const LineMove> line) = 0;
};

// Both remember what they have judged, since the lines of one family soon run together.
[[nodiscard]] std::unique_ptr<DefencePolicy> MakeRichestDefence(Oracle& oracle, Goal goal,
                                                                Tolerance tolerance,
                                                                std::optional<WorkBudget> in_line);
[[nodiscard]] std::unique_ptr<DefencePolicy> MakeLongestDefence(Oracle& oracle, Tolerance tolerance,
                                                                WorkBudget budget, bool in_phase);

// Whether White's last move only takes the man that Black has just put there.
[[nodiscard]] inline bool TakesGift(std::span<const LineMove> line) {
  if (line.size() < 2 || line.back().standing == Standing::kDefence) return false;
  const Move& reply = line[line.size() - 2].move;
  return !reply.IsCapture() && line.back().move.to == reply.to;
}

}  // namespace miner
