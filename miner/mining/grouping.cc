// Which candidates are one idea. Each has signs, and those that share a sign are alike.
#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"
#include "chess/board/material.h"
#include "chess/board/shift.h"
#include "chess/motifs/mate_picture.h"
#include "chess/play/legal_moves.h"
#include "chess/play/symmetry.h"
#include "heuristics/moves/meeting.h"
#include "miner/mining/candidate.h"

namespace miner {
namespace {

using Sign = std::size_t;  // A hash.

constexpr std::size_t kPliesOfMechanism = 5;

// The same for all mirror images, rotations and shifts of a board.
Board ShapeOf(const Board& board) {
  std::optional<Board> least;
  for (const Symmetry symmetry : SymmetriesOf(board)) {
    const Board image = symmetry(board);
    const Shift home{-Bitboard(FilesOf(image.Occupied())).First().file(),
                     -image.Occupied().First().rank()};
    const Board shape = Shifted(image, home).value();
    if (!least || shape < *least) least = shape;
  }
  return least.value();
}

// Two for each position: itself, and its shape with that of the position a move later.
std::vector<Sign> SignsOfLine(std::span<const Position> line) {
  std::vector<Board> shapes;
  for (const Position& position : line) shapes.push_back(ShapeOf(position.board()));
  std::vector<Sign> signs;
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    const Position& position = line[ply];
    signs.push_back(absl::HashOf(UprightBoard(position), position.turn()));
    signs.push_back(
        absl::HashOf(shapes[ply], shapes[std::min(ply + 2, line.size() - 1)], position.turn()));
  }
  return signs;
}

// None for moves that change nothing for good.
void AddSignOfSquares(std::span<const Move> moves, std::vector<Sign>& signs) {
  if (std::ranges::none_of(moves, &Move::IsZeroing)) return;
  const Symmetry turn = moves.front().to.file() < 4 ? Symmetry() : Symmetry::MirrorFiles();
  Sign sign = 0;
  for (const Move& move : moves)
    sign = absl::HashOf(sign, move.role, turn(move.to).index(), move.captured);
  signs.push_back(sign);
}

std::vector<Sign> SignsOfFinale(std::span<const Position> line, std::span<const Move> moves) {
  const Position& last = line.back();
  std::vector<Sign> signs = {absl::HashOf(ShapeOf(last.board()))};
  // A king without a move makes the picture of a mate, of a stalemate, and of a desperado's play.
  for (const Color king : kColors) {
    const Net net = NetAround(last.board(), king);
    if (std::ranges::count(net, 0) <= (net[net.size() / 2] == 0 ? 1 : 0))
      signs.push_back(absl::HashOf(net, king));
  }
  // A desperado is one idea, wherever it is taken in the end.
  if (const std::size_t plies = moves.size();
      IsStalemate(last) && plies % 2 == 0 && plies >= 4 && line[plies - 1].InCheck() &&
      line[plies - 3].InCheck() && moves[plies - 2].from == moves[plies - 4].to)
    signs.push_back(absl::HashOf(moves[plies - 2].role));
  if (IsFinale(last)) return signs;
  // Else the mechanism: which men move, check, take and promote at the end.
  Sign mechanism = absl::HashOf(Material::Of(last.board()).Name());
  bool has_piece = false;
  for (std::size_t ply = moves.size() - std::min(moves.size(), kPliesOfMechanism);
       ply < moves.size(); ++ply) {
    const Move& move = moves[ply];
    has_piece = has_piece || (move.role != Role::kKing && move.role != Role::kPawn);
    mechanism =
        absl::HashOf(mechanism, move.role, move.captured, move.promotion, line[ply + 1].InCheck());
  }
  if (has_piece) {
    signs.push_back(mechanism);
  } else if (moves.size() >= 3) {
    // Kings and pawns always move alike, so their squares tell.
    AddSignOfSquares(moves.first(3), signs);
    AddSignOfSquares(moves.last(std::min(moves.size(), kPliesOfMechanism)), signs);
    AddSignOfSquares(std::array{moves[moves.size() - 3], moves.back()}, signs);
  } else {
    AddSignOfSquares(moves, signs);
  }
  return signs;
}

}  // namespace

void GroupCandidates(std::span<Candidate> candidates, Grouping grouping) {
  absl::flat_hash_map<Sign, std::size_t> group_of;
  std::vector<std::size_t> sizes;
  for (Candidate& candidate : candidates) {
    const std::vector<Move> moves = candidate.Moves();
    const std::vector<Position> line = PositionsAlong(candidate.position, moves);
    std::vector<Sign> signs = SignsOfLine(line);
    std::size_t telling = (line.size() + 1) / 2 * 2;  // The first so many find it a group.
    if (const std::optional<Position> zugzwang = candidate.Zugzwang();
        zugzwang && grouping == Grouping::kZugzwang) {
      signs = {SignsOfLine({&*zugzwang, 1}).front()};
      telling = 1;
    } else if (grouping == Grouping::kFinale && !moves.empty()) {
      const std::vector<Sign> finale = SignsOfFinale(line, moves);
      signs.insert(signs.begin(), finale.begin(), finale.end());
      telling += finale.size();
    }
    candidate.group = sizes.size() + 1;
    for (const Sign sign : std::span(signs).first(telling)) {
      const auto known = group_of.find(sign);
      if (known != group_of.end()) candidate.group = std::min(candidate.group, known->second);
    }
    sizes.resize(std::max(sizes.size(), candidate.group));
    ++sizes[candidate.group - 1];
    for (const Sign sign : signs) group_of.try_emplace(sign, candidate.group);
  }
  for (Candidate& candidate : candidates) candidate.group_size = sizes[candidate.group - 1];
}

}  // namespace miner
