#include "solver/retrograde/listed_wins.h"

#include "solver/retrograde/listing.h"
#include "solver/retrograde/word_moves.h"

namespace miner {
namespace {

using Images = std::array<Bitboard, kSymmetries.size()>;

// By the symmetry's index. Transposing exchanges the two mirrors.
Images ImagesOf(Bitboard squares) {
  constexpr Symmetry kFiles = Symmetry::MirrorFiles();
  constexpr Symmetry kRanks = Symmetry::MirrorRanks();
  const Bitboard mirrored = kFiles(squares);
  const Bitboard transposed = Symmetry::Transpose()(squares);
  const Bitboard turned = kFiles(transposed);
  return {squares,    mirrored,           kRanks(squares), kRanks(mirrored),
          transposed, kRanks(transposed), turned,          kRanks(turned)};
}

// Nearly every origin is a miss of the cache. So those of a few losses are all fetched before any
// is looked at.
class OriginBatch {
 public:
  static constexpr std::size_t kLosses = 16;

  OriginBatch(Attack& attack, const SlotMovers& pieces) : attack_(attack), pieces_(pieces) {}

  void Run(std::span<const ListedWord> losses, DecidedWords& wins) {
    ListedWord* end = origins_.data();
    for (const ListedWord& lost : losses) end = AddKingSteps(lost, end);
    for (const SlotMover& piece : pieces_) {
      for (const ListedWord& lost : losses) end = AddMoves(piece, lost, end);
    }
    ListedWord* open_end = origins_.data();
    for (const ListedWord origin : std::span(origins_.data(), end)) {
      *open_end = origin;
      open_end += wins.Open(origin) != 0 ? 1 : 0;
    }
    for (const ListedWord& origin : std::span(origins_.data(), open_end)) wins.Decide(origin);
  }

 private:
  static constexpr std::size_t kMostMoves = 8 + 27 * kMostPieces;

  static ListedWord* Add(ListedWord origin, Tile* unwon, ListedWord* out) {
    __builtin_prefetch(&origin.In(unwon));
    *out = origin;
    return out + 1;
  }

  ListedWord* AddKingSteps(ListedWord lost, ListedWord* out) const {
    Tile* const unwon = attack_.unwon;
    if (attack_.attacker == Color::kBlack)
      return Add({lost.place, StepsTo(lost.kings()).bits()}, unwon, out);
    for (const Square from : KingAttacks(lost.white_king()))
      out = Add(ListedWord::At(lost.tile(), from, lost.kings()), unwon, out);
    return out;
  }

  ListedWord* AddMoves(const SlotMover& piece, ListedWord lost, ListedWord* out) const {
    Tile* const unwon = attack_.unwon;
    const PieceInFan mover = piece.In(attack_, lost);
    const Bitboard squares = Attacks(piece.piece, mover.from, mover.blocked) & ~mover.blocked;
    if (attack_.task.slice.AllPawns().Any()) {
      for (const Square to : squares) {
        out = Add(ListedWord::At(mover.fan->locations[to.index()].tile(), mover.white_king,
                                 lost.kings() & ~Between(mover.from, to)),
                  unwon, out);
      }
      return out;
    }
    const Images images = ImagesOf(ImagesOf(lost.kings())[mover.turn.index()]);
    for (const Square to : squares) {
      const PackedLocation location = mover.fan->locations[to.index()];
      const auto turned = [&](Square own) { return SlotMover::Turned(location.symmetry(), own); };
      const Bitboard path = Between(turned(mover.from), turned(to));
      out = Add(ListedWord::At(location.tile(), turned(mover.white_king),
                               images[location.symmetry().index()] & ~path),
                unwon, out);
    }
    return out;
  }

  Attack& attack_;
  const SlotMovers& pieces_;
  std::array<ListedWord, kLosses * kMostMoves> origins_;
};

}  // namespace

void FindWinsByList(Attack& attack, const Movers& attackers, WordList& losses, Plies ply) {
  const SlotMovers pieces = SlotMoversOf(attack.index, attackers);
  const auto add = [&](std::span<const ListedWord> wins) { AddWins(attack, wins); };
  ShareOutWords(attack, losses, [&](std::span<const ListedWord> part) {
    DecidedWords wins(attack, true, ply, add);
    OriginBatch batch(attack, pieces);
    for (std::size_t done = 0; done < part.size(); done += OriginBatch::kLosses)
      batch.Run(part.subspan(done, std::min(OriginBatch::kLosses, part.size() - done)), wins);
  });
  losses.Clear();
}

}  // namespace miner
