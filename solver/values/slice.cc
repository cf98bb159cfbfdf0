#include "solver/values/slice.h"

#include "absl/strings/str_cat.h"

namespace miner {
namespace {

// Adds the missing pawns in ascending order of square, White's first, so that no set comes twice.
void PlacePawns(const Slice& slice, Bitboard allowed, std::vector<Slice>& slices) {
  for (const Color color : kColors) {
    const int missing =
        slice.material.Count(Piece{color, Role::kPawn}) - slice.pawns[color].Count();
    if (missing == 0) continue;
    for (const Square square : allowed & ~slice.AllPawns() & ~Bitboard::BackRanks()) {
      Slice next = slice;
      next.pawns[color] |= Bitboard::Of(square);
      allowed = allowed.Without(square);
      PlacePawns(next, missing == 1 ? Bitboard::All() : allowed, slices);
    }
    return;
  }
  slices.push_back(slice);
}

}  // namespace

Slice Slice::Of(const Board& board) {
  return {
      Material::Of(board),
      {{board.Of(Piece{Color::kWhite, Role::kPawn}), board.Of(Piece{Color::kBlack, Role::kPawn})}}};
}

bool Slice::IsWellFormed() const {
  for (const Color color : kColors) {
    if (pawns[color].Count() != material.Count(Piece{color, Role::kPawn}) ||
        (pawns[color] & (Bitboard::BackRanks() | pawns[Opposite(color)])).Any()) {
      return false;
    }
  }
  return true;
}

std::string Slice::Name() const {
  std::string name = material.Name();
  for (const Color color : kColors) {
    for (const Square square : pawns[color]) {
      absl::StrAppend(&name, color == Color::kWhite ? " P" : " p", square.Name());
    }
  }
  return name;
}

std::vector<Slice> SlicesOf(const Material& material) {
  std::vector<Slice> slices;
  PlacePawns({material, {}}, Bitboard::All(), slices);
  return slices;
}

}  // namespace miner
