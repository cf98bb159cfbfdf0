// Tables hold no castling rights. Play keeps a right for only a small part of chess, which is
// searched position by position until every line has led into the tables.
#pragma once

#include <atomic>
#include <mutex>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "solver/probing/move_values.h"
#include "solver/work/progress.h"

namespace miner {

// The most positions with a castling right that one question may involve.
inline constexpr std::size_t kMostCastlingPositions = 1'000'000;

using SearchedValues = absl::flat_hash_map<std::pair<Position, Metric>, Value>;

// Thread-safe. Remembers its latest search, whose positions are those asked about next.
class CastlingSearch {
 public:
  // `tables` is asked only about positions without castling rights.
  absl::StatusOr<Value> Probe(Oracle& tables, const Position& position, Metric metric,
                              const Progress* progress = nullptr);

  // The memory that the values of earlier searches take.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  std::atomic<std::size_t> bytes_ = 0;
  std::mutex mutex_;
  SearchedValues values_;
};

}  // namespace miner
