#include "solver/bounds/carrying.h"

#include <cmath>
#include <mutex>

#include "platform/status.h"
#include "solver/bounds/exit_follower.h"
#include "solver/kernels/tile_sets.h"
#include "solver/tiles/for_blocks.h"

namespace miner {
namespace {

// A set of placements in each tile, with the words that are not empty.
struct Spread {
  Tile* tiles = nullptr;
  WordSets words = {};
};

class Carrier {
 public:
  Carrier(ThreadSpace& space, Doubt& doubt, DoubtStack& below)
      : space_(space), doubt_(doubt), below_(below) {
    space.workspace.Prepare(index_.size(), space.store.rules(), Metric::kResult);
    for (const Color color : kColors) {
      const auto spread = [&](Tile* tiles) { return Spread{tiles, WordSets(index_.size())}; };
      unreached_[color] = spread(space.workspace.Results(Plane::Unwon(color, Grade::kFull)));
      open_[color] = spread(space.workspace.Results(Plane::Lost(color, Grade::kFull)));
      newest_[color] = spread(space.workspace.Pending(color));
    }
  }

  absl::Status Run() {
    MINER_RETURN_IF_ERROR(ForRanges(&Carrier::ReadOpen));
    // Without pawns nothing below is dear, and the tiles have symmetries to allow for.
    if (slice_.material.HasPawns()) MINER_RETURN_IF_ERROR(Flood());
    MINER_RETURN_IF_ERROR(ForRanges(&Carrier::FollowExits));
    ShareOutWeight();
    return absl::OkStatus();
  }

 private:
  absl::Status ForRanges(absl::Status (Carrier::*work)(std::size_t, std::size_t)) {
    return TryBlocks(
        BlockCount(index_.size()), space_.threaded, [&](std::size_t first, std::size_t last) {
          MINER_RETURN_IF_ERROR(CheckNotStopped(&space_.stop));
          return (this->*work)(first * kBlockTiles, EndOfBlock(last - 1, index_.size()));
        });
  }

  absl::Status ReadOpen(std::size_t first, std::size_t end) {
    absl::Status status;
    DoubtReader reader(space_.store, slice_, {doubt_.known, {}}, doubt_, status);
    for (std::size_t tile = first; tile < end; ++tile) {
      const std::optional<Board> men = index_.Men(tile, slice_);
      for (const Color color : kColors) {
        const Tile open = men ? reader.Open(*men, color) : kEmptyTile;
        const Bitboard words = open.WhiteKings();
        if (words.Empty()) continue;
        open_[color].tiles[tile] = open;
        open_[color].words[tile] = words.bits();
        if (!slice_.material.HasPawns()) continue;
        unreached_[color].tiles[tile] = open;
        unreached_[color].words[tile] = words.bits();
      }
    }
    return status;
  }

  bool Reach(Color to_move, std::size_t tile, const Tile& kings, Bitboard words) {
    Spread& unreached = unreached_[to_move];
    Spread& newest = newest_[to_move];
    Tile taken{};
    const TakenWords found = TakeOut(unreached.tiles[tile], kings, words, taken);
    if (found.taken.Empty()) return false;
    SetShared(unreached.words[tile], Bitboard(unreached.words[tile]) & ~found.emptied);
    newest.tiles[tile] = newest.words[tile] == 0 ? taken : taken | newest.tiles[tile];
    newest.words[tile] |= found.taken.bits();
    return true;
  }

  // A quiet move can be taken back, so the origins of a set are also where it leads.
  absl::Status Flood() {
    ByColor<bool> has_news;
    doubt_.ForEachTile([&](std::size_t tile, Color to_move, const Tile& kings) {
      has_news[to_move] |= Reach(to_move, tile, kings, Bitboard(unreached_[to_move].words[tile]));
    });
    MINER_RETURN_IF_ERROR(space_.fans.Build(slice_.material, space_.threaded, &space_.stop));
    for (Color mover = Color::kWhite; has_news != ByColor<bool>(); mover = Opposite(mover)) {
      if (!std::exchange(has_news[mover], false)) continue;
      const Color other = Opposite(mover);
      std::atomic<bool> found = false;
      const auto reach = [&](std::size_t tile, const Tile& kings, Bitboard words) {
        if (Reach(other, tile, kings, words)) found.store(true, std::memory_order_relaxed);
      };
      const Movers& movers = space_.fans.movers()[mover];
      for (const FanSet* set : movers) {
        VisitOrigins({*set, set == movers.front(), slice_.AllPawns(),
                      space_.threaded && !set->overlap, &space_.stop},
                     {Lead::kTargets, newest_[mover].tiles, newest_[mover].words,
                      unreached_[other].words, unreached_[other].tiles},
                     reach);
      }
      std::fill(newest_[mover].words.begin(), newest_[mover].words.end(), 0);
      has_news[other] |= found;
      MINER_RETURN_IF_ERROR(CheckNotStopped(&space_.stop));
    }
    return absl::OkStatus();
  }

  absl::Status FollowExits(std::size_t first, std::size_t end) {
    absl::Status status;
    ExitFollower follower(space_.store, doubt_, exits_, below_, status);
    for (std::size_t tile = first; tile < end; ++tile) {
      for (const Color mover : kColors) {
        if (open_[mover].words[tile] == 0) continue;
        Tile reached = open_[mover].tiles[tile];
        if (unreached_[mover].words[tile] != 0) reached -= unreached_[mover].tiles[tile];
        if (reached.Any()) follower.Follow(index_.Men(tile, slice_).value(), mover, reached);
      }
    }
    const std::lock_guard lock(mutex_);
    follower.AddParts(parts_);
    return status;
  }

  void ShareOutWeight() {
    std::uint64_t all = 0;
    for (const auto& [raised, part] : parts_) all += part;
    for (const auto& [raised, part] : parts_) {
      raised->weight += static_cast<std::uint64_t>(
          std::ceil(static_cast<double>(doubt_.weight) * static_cast<double>(part) /
                    static_cast<double>(all)));
    }
  }

  ThreadSpace& space_;
  Doubt& doubt_;
  DoubtStack& below_;
  const Slice& slice_ = doubt_.known->slice();
  const TileIndex& index_ = TileIndex::For(slice_.material);
  const std::vector<LinkedExit> exits_ = LinkExits(space_.store, *doubt_.known);
  std::mutex mutex_;
  ExitFollower::Parts parts_;
  // By the side to move. A tile whose set of words is empty holds rubbish.
  ByColor<Spread> open_;
  ByColor<Spread> unreached_;
  ByColor<Spread> newest_;
};

}  // namespace

absl::Status Carry(ThreadSpace& space, Doubt& doubt, DoubtStack& below) {
  return Carrier(space, doubt, below).Run();
}

}  // namespace miner
