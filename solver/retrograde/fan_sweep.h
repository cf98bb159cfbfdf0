// A sweep asks, fan by fan, which placements have a quiet move of one kind of man into a plane. It
// works only where sets of words say that something may be found.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "solver/tiles/fans.h"

namespace miner {

// For each tile a set of White king squares, that is, of words.
using WordSets = std::vector<std::uint64_t>;

// For a set that another thread may be reading for its own fan.
inline void SetShared(std::uint64_t& set, Bitboard words) {
  std::atomic_ref(set).store(words.bits(), std::memory_order_relaxed);
}

// A side's kinds of men, a sweep for each. The king moves with the first, whose fans do not
// overlap.
[[nodiscard]] absl::InlinedVector<Piece, kMostPieces + 1> SweptMen(const Material& material,
                                                                   Color color);

// The fans of those men.
using Movers = absl::InlinedVector<const FanSet*, kMostPieces + 1>;

// Both sides' movers in one material.
class SliceFans {
 public:
  SliceFans() = default;
  SliceFans(const SliceFans&) = delete;
  SliceFans& operator=(const SliceFans&) = delete;

  // Does nothing if it was built for such an index last.
  absl::Status Build(const TileIndex& index, bool threaded, const Progress* progress);
  [[nodiscard]] const ByColor<Movers>& movers() const { return movers_; }

 private:
  std::optional<std::pair<Material, Colourings>> built_for_;
  ByColor<std::vector<FanSet>> fans_;
  ByColor<Movers> movers_;
};

struct Sweep {
  const FanSet& set;
  bool with_king;
  Bitboard pawns;
  bool threaded;
  const Progress* progress = nullptr;  // A stop leaves the sweep unfinished.
};

// Which side of the question is the smaller, and so decides where to look.
enum class Lead : std::uint8_t {
  kTargets,  // Only the rows that hold their words mean anything. Tiles out of reach are passed
             // over.
  kAsked,    // The targets are a whole plane, and every asked tile is visited.
};

struct SweptPlanes {
  Lead lead;
  const Tile* targets;
  WordSets& target_words;  // Those that are not empty.
  WordSets& asked;
  const Tile* visited;  // What the visits will read; it is fetched ahead.
};

// Calls `visit(tile, origins, words)`. The origins are placements, legal or not, with a move into
// the targets; and of the asked words, only `words` can have any, and they lack none.
using OriginVisit = absl::FunctionRef<void(std::size_t, const Tile&, Bitboard)>;
void VisitOrigins(const Sweep& sweep, const SweptPlanes& planes, OriginVisit visit);

// Adds to `marks` the words that may have a move into one of `changed`.
void MarkOrigins(const Sweep& sweep, WordSets& changed, WordSets& marks);

}  // namespace miner
