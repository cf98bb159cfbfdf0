#include "corpus/precedents/motifs.h"

#include <algorithm>
#include <limits>

#include "chess/motifs/mate_picture.h"
#include "chess/notation/study.h"
#include "chess/play/symmetry.h"

namespace miner {
namespace {

constexpr int kLeastMenOfFinale = 5;
constexpr int kLeastMenOfMechanism = 3;

std::uint64_t StepCode(Square from, Square to) {
  const int code = (to.file() - from.file() + 8) * 16 + to.rank() - from.rank() + 8;
  return static_cast<std::uint64_t>(code);
}

std::uint64_t RoleCode(std::optional<Role> role) {
  return role ? static_cast<std::uint64_t>(*role) + 1 : 0;
}

// Pawns must keep their direction, so with them only the two mirrors count.
template <typename Code>
PositionKey LeastCode(bool has_pawns, Code code) {
  std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
  for (const Symmetry symmetry : std::span(kSymmetries).first(has_pawns ? 4 : 8))
    least = std::min(least, code(symmetry));
  return static_cast<PositionKey>(Scrambled(least));
}

}  // namespace

std::optional<PositionKey> FinaleKey(const Position& position) {
  if (!IsFinale(position)) return std::nullopt;
  const Board& board = position.board();
  const Bitboard men = MenTakingPart(position);
  if (men.Count() < kLeastMenOfFinale) return std::nullopt;
  const Square king = board.King(position.turn());
  return LeastCode((men & board.Of(Role::kPawn)).Any(), [&](Symmetry symmetry) {
    std::uint64_t sum = 0;
    for (const Square square : men.Without(king)) {
      const Piece man = board.At(square).value();
      sum += Scrambled(StepCode(symmetry(king), symmetry(square)) << 8 | RoleCode(man.role) << 1 |
                       (man.color == position.turn() ? 1U : 0U));
    }
    for (const Square square : KingAttacks(king))
      sum += Scrambled(StepCode(symmetry(king), symmetry(square)) << 8);
    return sum;
  });
}

std::optional<PositionKey> MechanismKey(std::span<const Position> positions,
                                        std::span<const Move> line) {
  if (line.size() < kPliesOfMotif) return std::nullopt;
  line = line.first(kPliesOfMotif);
  Bitboard arrived;
  int men = 0;
  bool has_offer = false;
  bool has_check = false;
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    if (line[ply].IsPass()) return std::nullopt;
    men += arrived.Has(line[ply].from) ? 0 : 1;
    arrived = arrived.With(line[ply].to);
    has_offer =
        has_offer || (ply > 0 && line[ply].to == line[ply - 1].to && !line[ply - 1].IsZeroing());
    has_check = has_check || positions[ply + 1].InCheck();
  }
  if (men < kLeastMenOfMechanism || !has_offer || !has_check) return std::nullopt;
  return LeastCode(std::ranges::count(line, Role::kPawn, &Move::role) > 0, [&](Symmetry symmetry) {
    const Square origin = symmetry(line[0].to);
    std::uint64_t code = 0;
    for (std::size_t ply = 0; ply < line.size(); ++ply) {
      const Move& move = line[ply];
      code = Scrambled(code ^ StepCode(origin, symmetry(move.to)) << 16 ^
                       RoleCode(move.role) << 12 ^ RoleCode(move.captured) << 8 ^
                       RoleCode(move.promotion) << 4 ^ (positions[ply + 1].InCheck() ? 1U : 0U));
    }
    return code;
  });
}

std::vector<Motif> MotifsOf(const Game& game) {
  std::vector<Motif> motifs;
  for (const SolutionLine& line : SolutionLines(game)) {
    const std::vector<Move> moves = game.MovesOf(line.nodes);
    const std::vector<Position> positions = PositionsAlong(game.start(), moves);
    for (std::size_t ply = 0; ply + kPliesOfMotif <= moves.size(); ++ply) {
      if (const auto key =
              MechanismKey(std::span(positions).subspan(ply), std::span(moves).subspan(ply)))
        motifs.push_back({*key, game.parent(line.nodes[ply])});
    }
  }
  for (std::size_t i = 1; i < game.NodeCount(); ++i) {
    const Game::Node node = Game::NodeAt(i);
    if (!game.children(node).empty()) continue;
    if (const auto key = FinaleKey(game.position(node))) motifs.push_back({*key, node});
  }
  return motifs;
}

}  // namespace miner
