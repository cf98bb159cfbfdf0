// One phase solved a position at a time, straight from the definitions of the metrics.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "solver/probing/move_values.h"
#include "tests/plain/plain_index.h"

namespace miner {

// Positions that end the game with one result. Their reflections do not.
struct Declared {
  std::vector<Position> positions = {};
  Outcome for_white = Outcome::kDraw;
};

class PlainPhase {
 public:
  // Solves every position with the material, pawns and castling rights of `sample`, in any metric
  // with depths. `below` gives the rules, and the values where a move changes one of the three.
  static absl::StatusOr<std::unique_ptr<PlainPhase>> Solve(const Position& sample, Metric metric,
                                                           Oracle& below, Declared declared = {});

  // Both need a position of this phase, which may have an en-passant right.
  [[nodiscard]] absl::StatusOr<Value> ValueOf(const Position& position) const;
  [[nodiscard]] absl::StatusOr<Value> ValueOf(const Position& position, const Move& move) const;

 private:
  // Until it is settled, an entry holds the best that the position is sure to get, or else a draw.
  struct Entry {
    Outcome outcome = Outcome::kDraw;
    bool settled = false;
    std::int16_t depth = 0;

    [[nodiscard]] Value value() const { return {outcome, Plies(depth)}; }
  };

  PlainPhase(const Position& sample, Metric metric, Oracle& below, Declared declared);

  absl::Status SettleAll();
  absl::Status Settle(std::size_t number);
  void Propose(std::size_t number, Value value);

  [[nodiscard]] std::optional<Value> DeclaredValue(const Position& position) const;
  [[nodiscard]] static bool Leaves(const Position& position, const Move& move);
  [[nodiscard]] bool CanAvoidLoss(const Position& position) const;
  [[nodiscard]] Value OnePlyEarlier(Value after, bool zeroing) const;
  [[nodiscard]] absl::StatusOr<Value> BestMove(const Position& position, bool exits_only) const;
  [[nodiscard]] std::vector<Position> Predecessors(const Position& position) const;

  Metric metric_;
  Oracle& below_;
  Rules rules_;
  Declared declared_;
  PlainIndex index_;
  std::vector<Entry> entries_;
  // Proposed positions in the order of settling: full outcomes before lesser, then by depth.
  std::map<std::pair<bool, Plies>, std::vector<std::uint32_t>> agenda_;
};

}  // namespace miner
