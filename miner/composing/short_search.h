// Proves positions that have a few men more than any table, by play into tables.
#pragma once

#include <algorithm>
#include <vector>

#include "solver/probing/prober.h"
#include "solver/values/slice.h"

namespace miner {

// As a prober it has just the tables that it may use, and refuses the rest. Only for rules with no
// lesser outcomes.
class ShortSearch final : public Prober {
 public:
  // Positions of at most `most_men`, and those of the `solved` slices, are left to the tables.
  ShortSearch(Prober& tables, int most_men, std::vector<Slice> solved = {})
      : tables_(tables), most_men_(most_men), solved_(std::move(solved)) {}

  [[nodiscard]] Rules rules() const override { return tables_.rules(); }
  absl::StatusOr<Value> Probe(const Position& position, Metric metric) override;
  [[nodiscard]] bool ReachesDepths(const Position& position) override {
    return !NeedsProof(position);
  }
  [[nodiscard]] bool UsesBounds() const override { return true; }
  [[nodiscard]] bool NeedsProof(const Position& position) override {
    return position.MenCount() > most_men_ &&
           std::ranges::count(solved_, Slice::Of(position.board())) == 0;
  }

  // Whether it is proved that no other move does for the mover what is at stake: win, if he is the
  // `winner`, or else keep the winner from winning. It looks at about `budget` positions.
  absl::StatusOr<bool> OthersFail(const Position& position, const Move& move, Color winner,
                                  std::size_t budget);

 private:
  Prober& tables_;
  int most_men_;
  std::vector<Slice> solved_;
};

}  // namespace miner
