#include "miner/ideas/needs.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "chess/play/legal_moves.h"
#include "miner/family/placements.h"
#include "miner/ideas/sieve.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

constexpr std::size_t kBytesPerDisputedPosition = 400;

// The game with some under-promotions denied to White. It differs from the two tables only where
// they differ from each other, which is seldom: so those positions are solved one by one.
class Dispute {
 public:
  Dispute(Tablebase& codex, Tablebase& queen_only, Goal goal, std::span<const Role> denied)
      : codex_(codex), queen_only_(queen_only), goal_(goal), denied_(denied) {}

  std::size_t Add(const Position& position) {
    const auto [entry, added] = numbers_.try_emplace(position, nodes_.size());
    if (added) nodes_.push_back({position});
    return entry->second;
  }

  // False if it takes more memory than the tables may.
  absl::StatusOr<bool> Solve() {
    for (std::size_t number = 0; number < nodes_.size(); ++number) {
      if (nodes_.size() * kBytesPerDisputedPosition > codex_.options().memory_bytes) return false;
      MINER_RETURN_IF_ERROR(Expand(number));
    }
    // Endless play is a draw: so a win must be shown, and a draw refuted.
    for (bool changed = true; std::exchange(changed, false);) {
      for (auto node = nodes_.rbegin(); node != nodes_.rend(); ++node) {
        const bool is_white = node->position.turn() == Color::kWhite;
        const auto suits_mover = [&](std::size_t next) { return Holds(nodes_[next]) == is_white; };
        const bool holds =
            (node->has_way_out || std::ranges::any_of(node->next, suits_mover)) == is_white;
        changed = changed || holds != Holds(*node);
        node->holds = holds;
      }
    }
    return true;
  }

  [[nodiscard]] bool Holds(const Position& position) const {
    return Holds(nodes_[numbers_.at(position)]);
  }

 private:
  struct Node {
    Position position;
    std::vector<std::size_t> next = {};
    bool has_way_out = false;  // To a position on which the tables agree in the mover's favour.
    std::optional<bool> holds = std::nullopt;
  };

  [[nodiscard]] bool Holds(const Node& node) const {
    return node.holds.value_or(goal_ == Goal::kDraw);
  }

  absl::Status Expand(std::size_t number) {
    const Position position = nodes_[number].position;
    const bool is_white = position.turn() == Color::kWhite;
    for (const Move& move : LegalMoves(position, is_white ? Rules::kCodex : Rules::kQueenOnly)) {
      if (std::ranges::count(denied_, move.promotion.value_or(Role::kPawn)) > 0) continue;
      const Position after = position.After(move);
      MINER_ASSIGN_OR_RETURN(const bool with_all, Achieves(codex_, goal_, after));
      MINER_ASSIGN_OR_RETURN(
          const bool with_queens,
          Achieves(after.board().Of(Role::kPawn).Any() ? queen_only_ : codex_, goal_, after));
      if (with_all && !with_queens) {
        const std::size_t next = Add(after);
        nodes_[number].next.push_back(next);
      } else if (with_queens == is_white) {
        nodes_[number].has_way_out = true;
      }
    }
    return absl::OkStatus();
  }

  Tablebase& codex_;
  Tablebase& queen_only_;
  Goal goal_;
  std::span<const Role> denied_;
  std::vector<Node> nodes_;
  absl::flat_hash_map<Position, std::size_t> numbers_;
};

}  // namespace

absl::Status KeepThoseThatNeed(Tablebase& codex, const FamilyTiles& tiles, Goal goal,
                               std::span<const Role> roles, std::vector<PlacedTile>& starts) {
  TablebaseOptions options = codex.options();
  options.rules = Rules::kQueenOnly;
  options.syzygy = nullptr;
  Tablebase queen_only(options);
  const Color to_move = tiles.family().to_move;
  MINER_RETURN_IF_ERROR(tiles.Solve(queen_only, Metric::kResult));
  MINER_RETURN_IF_ERROR(ForEachInParallel(starts.size(), [&](std::uint64_t i) {
    return queen_only.VisitTile(starts[i].men, to_move, Metric::kResult,
                                [&](Value value, const Tile& part) {
                                  if (Achieves(goal, value.outcome, Rules::kQueenOnly))
                                    starts[i].kings -= part;
                                });
  }));
  const auto is_empty = [](const PlacedTile& tile) { return !tile.kings.Any(); };
  std::erase_if(starts, is_empty);
  if (roles.size() == kPieceRoles.size() - 1) return absl::OkStatus();

  const auto for_white = [to_move](const Position& position) {
    return to_move == Color::kWhite ? position : SwapColors(position);
  };
  Dispute dispute(codex, queen_only, goal, roles);
  for (const PlacedTile& tile : starts) {
    for (const Position& position : PositionsOf(tile.men, tile.kings, to_move))
      dispute.Add(for_white(position));
  }
  MINER_ASSIGN_OR_RETURN(const bool fits, dispute.Solve());
  if (!fits)
    return FamilyTooLarge(tiles.family(),
                          "telling its under-promotions apart would not fit in ⟨memory⟩");
  const auto fails = [&](const Position& position) { return !dispute.Holds(for_white(position)); };
  for (PlacedTile& tile : starts) tile.kings = Sieve(tile.men, tile.kings, to_move, fails).value();
  std::erase_if(starts, is_empty);
  return absl::OkStatus();
}

}  // namespace miner
