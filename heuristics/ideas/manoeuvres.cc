#include "heuristics/ideas/manoeuvres.h"

#include <algorithm>
#include <array>

#include "chess/motifs/mate_picture.h"

namespace miner {
namespace {

constexpr std::size_t kLongestManoeuvre = 10;  // In plies.

// `moves` holds the manoeuvre and its two repeats.
bool RepeatsShifted(std::span<const Move> moves) {
  const std::size_t period = moves.size() / 3;
  const int files = moves[period].to.file() - moves[0].to.file();
  const int ranks = moves[period].to.rank() - moves[0].to.rank();
  if (files == 0 && ranks == 0) return false;
  bool has_piece = false;
  for (std::size_t ply = 0; ply + period < moves.size(); ++ply) {
    const Move& move = moves[ply];
    const Move& again = moves[ply + period];
    if (again.role != move.role || move.to.Offset(files, ranks) != again.to) return false;
    has_piece = has_piece || (move.role != Role::kKing && move.role != Role::kPawn);
  }
  return has_piece || period > 2;
}

}  // namespace

std::optional<std::size_t> FindSwitchback(std::span<const Move> line) {
  std::array<Bitboard, 64> left_behind{};  // By the square on which the man now stands.
  for (std::size_t ply = 0; ply < line.size(); ply += 2) {
    const Move& move = line[ply];
    if (move.IsPass()) continue;
    const Bitboard trail = left_behind[move.from.index()].With(move.from);
    if (trail.Has(move.to)) return ply;
    left_behind[move.to.index()] = move.promotion ? Bitboard() : trail;
  }
  return std::nullopt;
}

std::optional<std::size_t> FindSystematicMovement(std::span<const Move> line) {
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    for (std::size_t period = 2; period <= kLongestManoeuvre && ply + 3 * period <= line.size();
         period += 2) {
      if (RepeatsShifted(line.subspan(ply, 3 * period))) return ply;
    }
  }
  return std::nullopt;
}

bool DiffersByOneMan(const Board& first, const Board& second) {
  Bitboard changed;
  for (const Color color : kColors) {
    for (const Role role : kRoles)
      changed |= first.Of(Piece{color, role}) ^ second.Of(Piece{color, role});
  }
  return changed.Any() && (changed & first.Occupied()).Count() == 1 &&
         (changed & second.Occupied()).Count() <= 1;
}

std::optional<std::size_t> FindActiveSelfBlock(const Position& end, std::span<const Move> line) {
  const Bitboard blocks = SelfBlocks(end);
  for (std::size_t ply = line.size(); ply-- > 0;) {
    if ((line.size() - ply) % 2 == 0 && blocks.Has(line[ply].to)) return ply;
  }
  return std::nullopt;
}

bool HasQueenEnding(const Position& start, std::span<const Move> line) {
  const auto has_both = [](const Position& position) {
    const Board& board = position.board();
    return board.Of(Piece{Color::kWhite, Role::kQueen}).Any() &&
           board.Of(Piece{Color::kBlack, Role::kQueen}).Any();
  };
  const auto is_queens = [](const Move& move) { return move.role == Role::kQueen; };
  return std::ranges::any_of(PositionsAlong(start, line), has_both) ||
         std::ranges::count_if(line, is_queens) >= 3;
}

}  // namespace miner
