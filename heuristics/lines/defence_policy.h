// How Black chooses his moves in a solution, and with that, how closely White's are looked at.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "heuristics/lines/solution_steps.h"
#include "heuristics/moves/judge.h"
#include "heuristics/taste/taste.h"

namespace miner {

enum class Defence : std::uint8_t {
  // The defences that a composer would print: see TasteInLines. Black need not play optimally. It
  // is quick enough for thousands of positions.
  kRichest,
  // The same for one study and one thread. Where White seems to have a choice, it takes a longer
  // look for time-wasters and minor duals, with the line so far.
  kRichestInLine,
  // Against a win, of the defences that are best by DTZ, the one that demands the most unique moves
  // and then the most only moves. The counts of the first phase are exact.
  kLongest,
  // The same until the phase ends, which needs only results below the position's own slice.
  kLongestInPhase,
};

struct Weighed {
  double merit = 0;
  Traits traits = {};  // That give it, if a model does.
};

struct WeighedLine {
  std::vector<Move> moves;
  Traits traits;
};

class DefencePolicy {
 public:
  using Step = SolutionSteps::Step;

  struct Branch {
    Move reply;
    Step step;  // Null if the line ends with the reply.
    Weighed weighed;
  };
  struct End {
    Weighed weighed = {};
    bool is_open = true;  // The result still takes work.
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

  // Those of the replies that are defences, and leave White such a move or end the play. `line`
  // leads to the last of `positions`, in which they are played, and `steps` are its White moves.
  virtual absl::StatusOr<std::vector<Branch>> Follow(std::span<const Position> positions,
                                                     std::span<const LineMove> line,
                                                     std::span<const SolutionStep* const> steps,
                                                     std::span<const Move> replies) = 0;
  // What `line` earns by ending. `last` is its last step, unless it ends on a move of Black's.
  virtual absl::StatusOr<End> EndOf(const Position& start, std::span<const LineMove> line,
                                    const SolutionStep* last) = 0;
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
