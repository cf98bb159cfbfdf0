// Reads what is proved of one claim in one slice, from whatever there is: an exact table, the
// claim's own, a stronger claim's, or nothing but a look at the prover's captures.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/bounds/bound_store.h"
#include "solver/bounds/purpose.h"
#include "solver/tiles/exits.h"
#include "solver/tiles/slice_reader.h"

namespace miner {

// Belongs to one thread, and sees the tables that there were when it was made. All that it takes
// and gives is in the orientation of `seen`. After an error in `status`, every answer is void.
class ClaimReader {
 public:
  // Whether to look ahead where there is no table: always, never, or with just one side to move.
  enum class Look : std::uint8_t { kAhead, kTablesOnly, kForWhite, kForBlack };
  [[nodiscard]] static constexpr Look LookFor(Color to_move) {
    return to_move == Color::kWhite ? Look::kForWhite : Look::kForBlack;
  }

  ClaimReader(BoundStore& store, const Slice& slice, SeenSlice seen, Claim claim,
              absl::Status& status, Look look = Look::kAhead, Metric metric = Metric::kResult);

  // Changes whenever more is proved.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] bool is_exact() const { return is_exact_; }
  [[nodiscard]] bool has_table() const { return source_.has_value(); }

  // The legal placements in which the side that has just moved gets its way. If that is the prover,
  // they are proved; if not, they are all that the prover has failed to prove.
  [[nodiscard]] Tile Gained(const Board& men, Color to_move);
  [[nodiscard]] bool IsGained(const Position& position);
  // Adds the placements from which `move` leads into those.
  void AddOrigins(Tile& origins, const ExitMove& move);

  // Of the attacker's wins, and only from a table with depths.
  void ReadDepths(const Board& men, Color to_move, DepthPlanes& depths);
  [[nodiscard]] Plies DepthAt(const Position& position);

 private:
  class Source final : public BlockSource {
   public:
    Source(BoundStore& store, KnownSlice& known, const BoundTable* table)
        : store_(&store), known_(&known), table_(table) {}
    absl::StatusOr<std::shared_ptr<const Block>> Load(const BlockId& id) override {
      return store_->Load(*known_, table_, id);
    }
    [[nodiscard]] const Slice& slice() const { return known_->slice(); }
    [[nodiscard]] std::size_t BlocksToHold() const;

   private:
    BoundStore* store_;
    KnownSlice* known_;
    const BoundTable* table_;
  };
  // Made at the first read, since many readers are asked only for their version.
  struct Reading {
    Source source;
    std::optional<SliceReader> reader = std::nullopt;
  };

  void ListCaptures(BoundStore& store, const Slice& slice, Claim asked);
  [[nodiscard]] bool LooksAhead(Color to_move) const {
    return to_move == claim_.prover && !captures_.empty();
  }
  std::optional<StoredTile> Find(const Board& men);

  Orientation orientation_;
  Claim claim_;  // For a guess without a table, the bound that it believes.
  Metric metric_;
  Color attacker_;  // In the table that is read.
  absl::Status* status_;
  std::uint64_t version_ = 0;
  bool is_exact_ = false;
  std::optional<Source> source_;
  std::unique_ptr<Reading> reading_;
  std::vector<Exit> captures_;
  std::vector<ClaimReader> after_captures_;
};

}  // namespace miner
