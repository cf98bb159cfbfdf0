// What a slice's zeroing moves achieve, as far as one claim is proved in the slices below.
#pragma once

#include <vector>

#include "solver/bounds/claim_reader.h"

namespace miner {

// A zeroing move, with the slices that it and any capture en passant in reply lead to.
struct LinkedExit {
  Exit exit;
  SeenSlice child;
  std::span<const SeenSlice> after_en_passant;
};

// White's, then Black's, each in the order of ExitsOf.
[[nodiscard]] std::vector<LinkedExit> LinkExits(BoundStore& store, KnownSlice& known);

// As ClaimReader, it belongs to one thread and reports to `status`.
class ClaimExits {
 public:
  ClaimExits(BoundStore& store, std::span<const LinkedExit> exits, Claim claim,
             absl::Status& status);

  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] bool is_exact() const { return is_exact_; }

  // Adds the placements from which the mover gets his way by this move of the numbered exit.
  void AddOrigins(Tile& origins, std::size_t number, const ExitMove& move);
  // Those from which he does by any exit. Illegal ones may be among them.
  void Sum(const Board& men, Color mover, Tile& origins);

 private:
  struct Child {
    ClaimReader after;
    std::vector<ClaimReader> after_en_passant;
  };

  std::span<const LinkedExit> exits_;
  Rules rules_;
  std::vector<Child> children_;
  std::uint64_t version_ = 0;
  bool is_exact_ = true;
};

}  // namespace miner
