// A prober for what lies past the exact tables. It refines the bounds until they meet, within a
// budget, and otherwise refuses: so whatever it does answer is exact.
#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "solver/bounds/bounds.h"

namespace miner {

// Thread-safe. But what the budget reaches depends on the order of the questions, so results repeat
// only if one thread asks. It has results and DTZ, and does not go where anybody may castle.
class BoundedProber final : public Prober {
 public:
  // Positions whose exact tables are stored, or in Syzygy files, are left to the tablebase. Until
  // its bounds are given a budget, it solves nothing.
  explicit BoundedProber(Tablebase& tablebase) : tablebase_(tablebase), bounds_(tablebase) {}

  // Not for use while another thread probes.
  [[nodiscard]] Bounds& bounds() { return bounds_; }

  // One question may take this part of what is left of the budget.
  void AllowOnePartIn(std::uint64_t parts) { parts_ = parts; }
  [[nodiscard]] std::uint64_t parts() const { return parts_; }

  [[nodiscard]] Rules rules() const override { return tablebase_.rules(); }
  absl::StatusOr<Value> Probe(const Position& position, Metric metric) override;
  absl::StatusOr<bool> Wins(const Position& position, Color winner) override;
  [[nodiscard]] bool ReadsResult(const Position& position) const override {
    return tablebase_.ReadsResult(position);
  }
  // Whether the DTZ of the position is proved, and that of every move which keeps its result.
  [[nodiscard]] bool ReachesDepths(const Position& position) override;
  [[nodiscard]] bool UsesBounds() const override { return true; }
  [[nodiscard]] bool NeedsProof(const Position& position) override;

  // What is known so far, under kResult or kDtz. Refines nothing.
  absl::StatusOr<Enclosure> Enclose(const Position& position, Metric metric);

  // Takes the positions as one question, which is much cheaper than each in turn. Without a winner,
  // it is about both sides' wins.
  absl::StatusOr<Refined> Prove(std::span<const Position> positions, std::optional<Color> winner,
                                Metric metric = Metric::kResult, std::string_view task = {});

 private:
  // Refines, unless that has failed before, until `is_enough` holds.
  absl::StatusOr<Enclosure> Settle(const Position& position, std::optional<Color> winner,
                                   Metric metric,
                                   absl::FunctionRef<bool(const Enclosure&)> is_enough);
  absl::StatusOr<Enclosure> EncloseWithEnPassant(const Position& position, Metric metric);

  Tablebase& tablebase_;
  Bounds bounds_;
  std::uint64_t parts_ = 3;
  std::recursive_mutex mutex_;
  absl::flat_hash_map<std::tuple<Position, std::optional<Color>, Metric>, Refined> failures_;
};

}  // namespace miner
