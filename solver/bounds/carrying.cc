#include "solver/bounds/carrying.h"

#include <cmath>
#include <mutex>

#include "platform/status.h"
#include "solver/bounds/exit_follower.h"
#include "solver/bounds/pass.h"
#include "solver/kernels/tile_sets.h"
#include "solver/tiles/for_blocks.h"

namespace miner {
namespace {

// A set of placements in each tile, with the words that are not empty.
struct Spread {
  Tile* tiles = nullptr;
  WordSets words = {};
};

// Of one part of the slice.
class Carrier {
 public:
  Carrier(ThreadSpace& space, Doubt& doubt, DoubtStack& below, Colourings part,
          ExitFollower::Parts& parts)
      : space_(space),
        doubt_(doubt),
        below_(below),
        index_(space.IndexOf(slice_.material, part)),
        parts_(parts) {}

  absl::Status Run() {
    if (floods_) {
      MINER_RETURN_IF_ERROR(space_.workspace.Prepare(
          index_.size(), {space_.store.rules(), Metric::kResult, Color::kWhite}));
      std::size_t plane = 0;
      for (const Color color : kColors) {
        for (Spread* spread : {&unreached_[color], &newest_[color]})
          *spread = {space_.workspace.AnyPlane(plane++), WordSets(index_.size())};
        is_reached_[color].resize(index_.size());
      }
      MINER_RETURN_IF_ERROR(ForRanges(&Carrier::ReadOpen));
      MINER_RETURN_IF_ERROR(Flood());
    }
    return ForRanges(&Carrier::FollowExits);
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
    is_reached_[to_move][tile] = 1;
    return true;
  }

  // A quiet move can be taken back, so the origins of a set are also where it leads.
  absl::Status Flood() {
    ByColor<bool> has_news;
    doubt_.ForEachTile([&](std::size_t of_whole, Color to_move, const Tile& kings) {
      const std::optional<std::size_t> tile = index_.FromWhole(of_whole);
      if (tile)
        has_news[to_move] |=
            Reach(to_move, *tile, kings, Bitboard(unreached_[to_move].words[*tile]));
    });
    MINER_RETURN_IF_ERROR(space_.fans.Build(index_, space_.threaded, &space_.stop));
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
    DoubtReader reader(space_.store, slice_, {doubt_.known, {}}, doubt_, status);
    for (std::size_t tile = first; tile < end; ++tile) {
      for (const Color mover : kColors) {
        if (floods_ && is_reached_[mover][tile] == 0) continue;
        const std::optional<Board> men = index_.Men(tile, slice_);
        if (!men) continue;
        Tile reached = reader.Open(*men, mover);
        if (floods_ && unreached_[mover].words[tile] != 0) reached -= unreached_[mover].tiles[tile];
        if (reached.Any()) follower.Follow(*men, mover, reached);
      }
    }
    const std::lock_guard lock(mutex_);
    follower.AddParts(parts_);
    return status;
  }

  ThreadSpace& space_;
  Doubt& doubt_;
  DoubtStack& below_;
  const Slice& slice_ = doubt_.known->slice();
  const TileIndex& index_;
  const std::vector<LinkedExit> exits_ = LinkExits(space_.store, *doubt_.known);
  // Otherwise all open positions count as reached. Without pawns nothing below is dear, and the
  // tiles have symmetries to allow for.
  const bool floods_ = slice_.material.HasPawns() && !doubt_.IsEverywhere();
  std::mutex mutex_;
  ExitFollower::Parts& parts_;

  // By the side to move. A tile whose set of words is empty holds rubbish.
  ByColor<Spread> unreached_;
  ByColor<Spread> newest_;
  ByColor<std::vector<std::uint8_t>> is_reached_;  // By tile.
};

void ShareOutWeight(const Doubt& doubt, const ExitFollower::Parts& parts) {
  std::uint64_t all = 0;
  for (const auto& [raised, part] : parts) all += part;
  for (const auto& [raised, part] : parts) {
    raised->weight += static_cast<std::uint64_t>(std::ceil(
        static_cast<double>(doubt.weight) * static_cast<double>(part) / static_cast<double>(all)));
  }
}

}  // namespace

absl::Status Carry(ThreadSpace& space, Doubt& doubt, DoubtStack& below) {
  ExitFollower::Parts parts;
  for (const Colourings part : PartsOfPass(space.store, *doubt.known))
    MINER_RETURN_IF_ERROR(Carrier(space, doubt, below, part, parts).Run());
  ShareOutWeight(doubt, parts);
  return absl::OkStatus();
}

}  // namespace miner
