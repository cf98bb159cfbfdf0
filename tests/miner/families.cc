#include "tests/miner/families.h"

#include <algorithm>
#include <set>
#include <span>

#include "chess/play/symmetry.h"
#include "miner/family/family_options.h"
#include "tests/support/literals.h"
#include "tests/support/unwrap.h"

namespace miner {
namespace {

void PlaceEveryWay(std::span<const Fix> men, const Board& board, std::set<Board>& boards) {
  if (men.empty()) {
    boards.insert(board);
    return;
  }
  for (const Square square : men.front().squares & ~board.Occupied()) {
    Board more = board;
    more.Put(men.front().piece, square);
    PlaceEveryWay(men.subspan(1), more, boards);
  }
}

}  // namespace

Family FamilyOf(const std::string& material, const std::string& pawn_files,
                const std::vector<std::string>& fixes) {
  Family family{.material = MaterialNamed(material)};
  if (!pawn_files.empty()) family.pawn_files = Unwrap(ParsePawnFiles(pawn_files));
  for (const std::string& fix : fixes) family.fixes.push_back(Unwrap(ParseFix(fix)));
  return family;
}

std::vector<Position> AllMembers(const Family& family) {
  std::vector<Fix> men = family.fixes;
  for (const Color color : kColors) {
    for (const Role role : kRoles) {
      const Piece piece{color, role};
      const auto is_like = [piece](const Fix& fix) { return fix.piece == piece; };
      while (std::count_if(men.begin(), men.end(), is_like) < family.material.Count(piece)) {
        men.push_back({piece, Bitboard::All()});
      }
    }
  }
  std::set<Board> boards;
  PlaceEveryWay(men, Board(), boards);
  std::vector<Position> members;
  for (const Board& board : boards) {
    if ((board.Of(Role::kPawn) & Bitboard::BackRanks()).Any()) continue;
    const std::optional<Position> position = Position::FromBoard(board, family.to_move);
    if (position && Contains(family, *position)) members.push_back(*position);
  }
  return members;
}

Board ClassOf(const Position& position) {
  Board least = position.board();
  for (const Symmetry symmetry : SymmetriesOf(position)) {
    least = std::min(least, symmetry(position.board()));
  }
  return least;
}

}  // namespace miner
