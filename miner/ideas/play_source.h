// Where a search by idea gets its results: from whole tables, or from bounds as they stand.
#pragma once

#include "solver/tablebase.h"

namespace miner {

struct PlaySource {
  Tablebase& tablebase;
  Oracle* proved = nullptr;  // Null for whole tables. It must settle nothing.
  // On bounds, the tiles that the game without under-promotions may take, and those that it has.
  std::uint64_t budget_for_needs = 0;
  std::uint64_t spent_on_needs = 0;

  [[nodiscard]] bool IsOnBounds() const { return proved != nullptr; }
  [[nodiscard]] Oracle& oracle() const { return IsOnBounds() ? *proved : tablebase; }
};

}  // namespace miner
