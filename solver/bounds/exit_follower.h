// Follows a doubt's positions through the zeroing moves that would settle it: the prover's that are
// likely to work, and his opponent's that are likely to fail, unless that is proved.
#pragma once

#include <optional>
#include <vector>

#include "solver/bounds/claim_exits.h"
#include "solver/bounds/doubts.h"

namespace miner {

// As ClaimReader, it belongs to one thread and reports to `status`.
class ExitFollower {
 public:
  // For each doubt that was raised below, a measure of how much leads to it.
  using Parts = std::vector<std::pair<Doubt*, std::uint64_t>>;

  ExitFollower(BoundStore& store, const Doubt& doubt, std::span<const LinkedExit> exits,
               DoubtStack& below, absl::Status& status);

  void Follow(const Board& men, Color mover, const Tile& reached);
  void AddParts(Parts& parts) const;

 private:
  // A slice that positions are carried into.
  struct Target {
    SeenSlice seen;
    Doubt* doubt = nullptr;
    std::uint64_t part = 0;
    bool takes_positions = false;
    bool is_large = false;
    Colourings colourings = {};  // Those that the doubt has been told of.
  };
  // A capture by the prover in a slice that has no table.
  struct Retort {
    Exit exit;
    ClaimReader likely;
    Target target;
  };
  // What lies beyond one exit.
  struct BeyondExit {
    Target child;
    std::vector<Target> after_en_passant = {};
    std::vector<Retort> retorts = {};
  };
  struct Pursuit {
    Claim claim;
    ClaimExits proved;
    std::vector<std::optional<BeyondExit>> beyond_exits;  // By exit.
  };

  void Follow(Pursuit& pursuit, const Board& men, Color mover, const Tile& reached);
  [[nodiscard]] BeyondExit LookBeyond(const LinkedExit& link, Claim claim) const;
  void Carry(BeyondExit& beyond, Claim claim, const ExitMove& move, const Tile& origins);
  void Raise(Target& target, Claim claim, const Board& men, Color to_move, const Tile& kings,
             std::uint64_t part);

  BoundStore& store_;
  Material material_;
  bool is_large_;
  std::span<const LinkedExit> exits_;
  DoubtStack& below_;
  absl::Status& status_;
  ClaimExits likely_;
  std::vector<Pursuit> pursuits_;  // A doubt about depths pursues both bounds.
};

}  // namespace miner
