// What the two halves of a ply share when they go word by word: where a piece's moves lead, and how
// a word is decided.
#pragma once

#include <array>
#include <atomic>

#include "solver/kernels/fan_moves.h"
#include "solver/retrograde/attack.h"

namespace miner {

// A piece of one word, as it stands in its fan.
struct PieceInFan {
  const Fan* fan;
  Symmetry turn;  // From the tile's orientation to the fan's.
  Square from;
  Square white_king;
  Bitboard blocked;  // By the White king and all the other men.

  // The word that a move leads to, with these placements of the fan's orientation.
  [[nodiscard]] ListedWord WordAt(Square to, Bitboard kings) const {
    const PackedLocation location = fan->locations[to.index()];
    const Symmetry symmetry = location.symmetry();
    if (symmetry.IsIdentity()) return ListedWord::At(location.tile(), white_king, kings);
    return ListedWord::At(location.tile(), symmetry(white_king), symmetry(kings));
  }
  // What a plane holds there, in the fan's orientation.
  [[nodiscard]] Bitboard Read(const Tile* plane, Square to) const {
    const PackedLocation location = fan->locations[to.index()];
    const Symmetry symmetry = location.symmetry();
    if (symmetry.IsIdentity()) return plane[location.tile()].BlackKings(white_king);
    return symmetry.Inverse()(plane[location.tile()].BlackKings(symmetry(white_king)));
  }
};

// One piece of a side. Like pieces have one each.
struct SlotMover {
  Piece piece;
  std::size_t slot;
  const FanSet* set;

  [[nodiscard]] PieceInFan In(const Attack& attack, ListedWord word) const {
    const PackedLocation location = attack.index.LocateWithout(*set->others, word.tile(), slot);
    const Symmetry turn = location.symmetry();
    const Fan& fan = set->fans[location.tile()];
    const Square king = Turned(turn, word.white_king());
    return {&fan, turn, Turned(turn, attack.index.SquareOf(word.tile(), slot)), king,
            (set->others->Occupied(location.tile()) | attack.task.slice.AllPawns()).With(king)};
  }

  // Without a branch, which could not be foreseen.
  [[nodiscard]] static Square Turned(Symmetry symmetry, Square square) {
    static constexpr auto kImages = [] {
      std::array<std::array<Square, 64>, kSymmetries.size()> images = {};
      for (const Symmetry each : kSymmetries) {
        for (const Square own : Bitboard::All()) images[each.index()][own.index()] = each(own);
      }
      return images;
    }();
    return kImages[symmetry.index()][square.index()];
  }
};
using SlotMovers = absl::InlinedVector<SlotMover, kMostPieces>;

[[nodiscard]] inline SlotMovers SlotMoversOf(const TileIndex& index, const Movers& movers) {
  SlotMovers pieces;
  for (const FanSet* set : movers) {
    for (std::size_t slot = 0; slot < index.pieces().size(); ++slot) {
      if (index.pieces()[slot] == set->mover) pieces.push_back({set->mover, slot, set});
    }
  }
  return pieces;
}

// One thread's finds of a ply. Each is taken out of a plane, logged, and in time passed on.
class DecidedWords {
 public:
  using Sink = absl::FunctionRef<void(std::span<const ListedWord>)>;

  DecidedWords(Attack& attack, bool are_wins, Plies ply, Sink sink)
      : attack_(attack),
        plane_(are_wins ? attack.unwon : attack.pending),
        are_wins_(are_wins),
        ply_(ply),
        sink_(sink) {}
  DecidedWords(const DecidedWords&) = delete;
  DecidedWords& operator=(const DecidedWords&) = delete;
  ~DecidedWords() { PassOn(); }

  // Those of these placements that the plane has now. Other threads may be taking some out.
  [[nodiscard]] std::uint64_t Open(ListedWord word) const {
    return std::atomic_ref(word.In(plane_)).load(std::memory_order_relaxed) & word.black_kings;
  }

  // A tile that is its own image holds a position more than once.
  void Decide(ListedWord word) {
    Take(word);
    if (attack_.task.slice.AllPawns().Any()) return;
    attack_.index.ForEachOwnSymmetry(word.tile(), [&](Symmetry symmetry) {
      Take(ListedWord::At(word.tile(), symmetry(word.white_king()), symmetry(word.kings())));
    });
  }

 private:
  void Take(ListedWord word) {
    std::uint64_t& held = word.In(plane_);
    if (attack_.task.threaded) {
      word.black_kings &=
          std::atomic_ref(held).fetch_and(~word.black_kings, std::memory_order_relaxed);
    } else {
      word.black_kings &= std::exchange(held, held & ~word.black_kings);
    }
    words_[count_] = word;
    count_ += word.black_kings != 0 ? 1 : 0;
    if (count_ == words_.size()) PassOn();
  }

  void PassOn() {
    const std::span words = std::span(words_).first(std::exchange(count_, 0));
    if (words.empty()) return;
    sink_(words);
    if (attack_.task.metric == Metric::kResult) return;
    const Color to_move = are_wins_ ? attack_.attacker : attack_.defender();
    for (const ListedWord& word : words) {
      const tbb::spin_mutex::scoped_lock lock = attack_.Lock(word.tile(), attack_.log.IsShared());
      attack_.log.Add(word, to_move, are_wins_, ply_);
    }
  }

  Attack& attack_;
  Tile* plane_;
  bool are_wins_;
  Plies ply_;
  Sink sink_;
  std::array<ListedWord, 256> words_;
  std::size_t count_ = 0;
};

}  // namespace miner
