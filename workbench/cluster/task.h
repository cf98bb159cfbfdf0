// A task is what one job on a cluster does, with no word to any other: they share only the data
// folder.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/tablebase.h"

namespace miner {

struct TaskAction {
  enum class Kind : std::uint8_t { kSolve, kSearch, kDrop };

  Kind kind;
  Material material;
  Metric metric = Metric::kResult;            // Of the table, or of the zugzwangs' depths.
  std::vector<ByColor<Bitboard>> pawns = {};  // Of each slice to solve.

  [[nodiscard]] std::vector<Slice> Slices() const;
  bool operator==(const TaskAction&) const = default;
};

struct ClusterTask {
  std::vector<TaskAction> actions = {};  // In order.
  double seconds = 0;                    // Of one thread, roughly.
  std::uint64_t least_memory_bytes = 0;

  // Takes on the other's work after its own.
  void Append(ClusterTask other);
};

// Tasks that may run at once, when those of all earlier rounds have ended.
using TaskRound = std::vector<ClusterTask>;

// Does what is not yet done of it. Gives the number of slices that it solved.
absl::StatusOr<std::uint64_t> RunTask(const TablebaseOptions& tables,
                                      std::span<const TaskAction> actions);

}  // namespace miner
