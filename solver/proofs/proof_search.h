// Proves positions that have a few men more than any table, by play into tables.
#pragma once

#include <cstddef>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "solver/oracle.h"
#include "solver/values/slice.h"

namespace miner {

inline constexpr int kMostMenOfSearchTables = 5;

// Where a search may end.
struct SearchLeaves {
  int most_men = kMostMenOfSearchTables;
  std::set<Slice> slices = {};  // These too are left to the tables.
  Oracle* others = nullptr;     // It is asked what it knows of the rest.
};

// As an oracle it has just its leaves and what it has proved, and settles nothing unasked. Only for
// rules with no lesser outcomes. Thread-safe, but for Prove.
class ProofSearch final : public Oracle {
 public:
  ProofSearch(Oracle& tables, SearchLeaves leaves) : tables_(tables), leaves_(std::move(leaves)) {}

  [[nodiscard]] Rules rules() const override { return tables_.rules(); }
  [[nodiscard]] Source SourceOf(const Position& position) override;
  absl::StatusOr<Knowledge> Look(const Position& position, Metric metric) override;
  absl::StatusOr<Value> Probe(const Position& position, Metric metric) override;
  absl::StatusOr<bool> Gets(const Position& position, Color side, Outcome least) override;
  absl::Status ForEach(std::uint64_t count, Step step, Progress* progress,
                       std::string_view task) override {
    return tables_.ForEach(count, step, progress, task);
  }

  // What Prove has found.
  [[nodiscard]] Knowledge Recall(const Position& position) const;

  // These two look at about `budget` positions. This seeks whether `winner` wins, and gives the
  // number that it took.
  absl::StatusOr<std::size_t> Prove(const Position& position, Color winner, std::size_t budget);

  // Whether it is proved that no other move does for the mover what is at stake: win, if he is the
  // `winner`, or else keep the winner from winning.
  absl::StatusOr<bool> OthersFail(const Position& position, const Move& move, Color winner,
                                  std::size_t budget);

 private:
  class Tree;

  [[nodiscard]] bool IsLeaf(const Position& position) const;

  Oracle& tables_;
  SearchLeaves leaves_;
  absl::flat_hash_map<Position, Knowledge> proved_;
};

}  // namespace miner
