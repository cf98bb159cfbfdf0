// The search backwards that every introduction comes from. What it keeps is up to a test of moves.
#pragma once

#include <span>
#include <vector>

#include "miner/composing/introductions.h"

namespace miner {

class PreludeTest {
 public:
  virtual ~PreludeTest() = default;

  // What needs no tables to see.
  [[nodiscard]] virtual bool IsPromising(const Prelude& /*prelude*/) const { return true; }
  // For each, whether its first move may stand in a study. They come best first.
  virtual absl::StatusOr<std::vector<std::uint8_t>> FirstMovesHold(
      std::span<const Prelude> preludes) = 0;
  // How many lines are followed that begin with this side's move.
  [[nodiscard]] virtual std::size_t Width(Color mover) const = 0;
  // Gets the lines that begin with a move of White's, each time one move longer.
  virtual absl::Status KeepStudies(std::span<const Prelude> preludes) = 0;
};

// Why a search may have missed something.
struct SearchLimits {
  bool narrowed = false;
  bool goes_deeper = false;
};

// Goes on from each of `seeds` once it has reached their length, and tests those too that have a
// move. `known` has the position and the play from it, which no introduction may pass through.
absl::StatusOr<SearchLimits> SearchBackwards(const Introductions& known,
                                             const IntroductionsRequest& request,
                                             std::span<const Prelude> seeds, PreludeTest& test);

// The same from the position itself, for a test that adds its studies to `result`.
absl::Status AddIntroductions(const IntroductionsRequest& request, PreludeTest& test,
                              Introductions& result);

}  // namespace miner
