// Which rivals of a move still leave a study sound.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "heuristics/moves/rivals.h"

namespace miner {

struct Tolerance {
  bool time_wasters = true;
  bool promotion = true;
  bool move_order = true;
  bool route = true;
  bool duals = false;        // Never a cook.
  bool second_keys = false;  // Another order or route is forgiven at the first move too.

  // Time-wasters, and no dual however minor.
  [[nodiscard]] static constexpr Tolerance Strict() { return {true, false, false, false, false}; }

  [[nodiscard]] constexpr Tolerance WithoutDuals() const {
    return {time_wasters, false, false, false, false};
  }

  [[nodiscard]] bool Allows(Rival::Kind kind, bool is_key) const;
  [[nodiscard]] bool AllowsSomeMinorDual() const { return promotion || move_order || route; }

  bool operator==(const Tolerance&) const = default;
};

// "none", or a list such as
// "time-wasters,promotion,move-order,route,minor-duals,second-keys,duals".
absl::StatusOr<Tolerance> ParseTolerance(std::string_view text);
// The shortest list that ParseTolerance reads as `tolerance`.
[[nodiscard]] std::string ToleranceText(const Tolerance& tolerance);

}  // namespace miner
