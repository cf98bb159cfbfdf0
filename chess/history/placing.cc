// JudgePlacing of reachability.h. Each test counts the least that a game must have spent.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "chess/history/reachability.h"
#include "chess/play/symmetry.h"

namespace miner {
namespace {

constexpr int kPawnsInASet = 8;
constexpr int kMenBesideKing = 15;

Bitboard UnmovedPawns(const Board& board) {
  return (board.Of(Piece{Color::kWhite, Role::kPawn}) & Bitboard::Rank(1)) |
         (board.Of(Piece{Color::kBlack, Role::kPawn}) & Bitboard::Rank(6));
}

// All squares on which the bishop can ever have stood.
Bitboard BishopsRange(Square bishop, Bitboard walls) {
  Bitboard range;
  for (Bitboard grown = Bitboard::Of(bishop); grown != range;) {
    range = grown;
    const std::uint64_t sideways =
        (range & ~Bitboard::File(7)).bits() << 1 | (range & ~Bitboard::File(0)).bits() >> 1;
    grown |= Bitboard(sideways << 8 | sideways >> 8) & ~walls;
  }
  return range;
}

// Nothing if a bishop can be neither one of the first two nor a promoted pawn.
std::optional<int> LeastPromotions(const Board& board, Color color) {
  const auto beyond = [&](Role role, int in_a_set) {
    const Bitboard men = board.Of(Piece{color, role});
    return men.Several() ? std::max(men.Count() - in_a_set, 0) : 0;
  };
  int promoted = beyond(Role::kQueen, 1) + beyond(Role::kRook, 2) + beyond(Role::kKnight, 2);
  const int first_rank = RelativeRank(color, 0);
  Bitboard homes = Bitboard::Of(Square::At(2, first_rank)).With(Square::At(5, first_rank));
  for (const Square bishop : board.Of(Piece{color, Role::kBishop})) {
    const Bitboard range = BishopsRange(bishop, UnmovedPawns(board));
    if ((range & homes).Any()) {
      homes &= ~range;
    } else if ((range & Bitboard::Rank(RelativeRank(color, 7))).Any()) {
      ++promoted;
    } else {
      return std::nullopt;
    }
  }
  return promoted;
}

// Each pawn comes from a file of its own, and gains a rank with every capture.
bool CanPawnsArrive(Bitboard pawns, Color color, int captures) {
  if (std::popcount(FilesOf(pawns)) == pawns.Count()) return true;
  constexpr int kNever = 100;
  std::array<int, 256> least{};  // By the set of files from which the first so many pawns come.
  std::fill(least.begin() + 1, least.end(), kNever);
  std::array<Square, kPawnsInASet> squares{};
  int count = 0;
  for (const Square pawn : pawns) squares[static_cast<std::size_t>(count++)] = pawn;
  for (unsigned files = 0; files < least.size(); ++files) {
    if (least[files] > captures) continue;
    const int placed = std::popcount(files);
    if (placed == count) return true;
    const Square pawn = squares[static_cast<std::size_t>(placed)];
    for (int file = 0; file < 8; ++file) {
      const unsigned more = files | 1U << file;
      const int distance = std::abs(file - pawn.file());
      if (more != files && distance < RelativeRank(color, pawn.rank()))
        least[more] = std::min(least[more], least[files] + distance);
    }
  }
  return false;
}

}  // namespace

Reachability JudgePlacing(const Board& board) {
  for (const Color color : kColors) {
    const Bitboard pawns = board.Of(Piece{color, Role::kPawn});
    const std::optional<int> promoted = LeastPromotions(board, color);
    if (!promoted) return Reachability::kShutInBishop;
    if (*promoted + pawns.Count() > kPawnsInASet) return Reachability::kTooManyPromotions;
    const int missing =
        kMenBesideKing - (board.Of(Opposite(color)) & ~board.Of(Role::kKing)).Count();
    if (pawns.Several() && !CanPawnsArrive(pawns, color, missing))
      return Reachability::kImpossiblePawns;
  }
  return Reachability::kReachable;
}

}  // namespace miner
