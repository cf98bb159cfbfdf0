#include "miner/ideas/needs.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "chess/play/legal_moves.h"
#include "miner/family/placements.h"
#include "miner/family/tile_queries.h"
#include "miner/ideas/sieve.h"
#include "solver/probing/tile_answer.h"
#include "solver/proofs/proved_so_far.h"
#include "solver/proofs/prover.h"
#include "solver/values/refusal.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

constexpr std::size_t kBytesPerDisputedPosition = 400;

// The game with some under-promotions denied to White. It differs from the two tables only where
// they differ from each other, which is seldom: so those positions are solved one by one.
// What bounds leave open counts for White.
class Dispute {
 public:
  Dispute(Oracle& codex, Oracle& queen_only, Goal goal, std::span<const Role> denied)
      : codex_(codex), queen_only_(queen_only), goal_(goal), denied_(denied) {}

  std::size_t Add(const Position& position) {
    const auto [entry, added] = numbers_.try_emplace(position, nodes_.size());
    if (added) nodes_.push_back({position});
    return entry->second;
  }

  // False if it takes more memory than that.
  absl::StatusOr<bool> Solve(std::uint64_t memory_bytes) {
    for (std::size_t number = 0; number < nodes_.size(); ++number) {
      if (nodes_.size() * kBytesPerDisputedPosition > memory_bytes) return false;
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
      const absl::StatusOr<bool> by_codex = Achieves(codex_, goal_, after);
      MINER_ASSIGN_OR_RETURN(const bool with_all, OrIfOutOfReach(by_codex, true));
      const bool may_differ = after.board().Of(Role::kPawn).Any() && by_codex.ok();
      MINER_ASSIGN_OR_RETURN(
          const bool with_queens,
          may_differ ? OrIfOutOfReach(Achieves(queen_only_, goal_, after), true) : with_all);
      if (with_all && !with_queens) {
        const std::size_t next = Add(after);
        nodes_[number].next.push_back(next);
      } else if (with_queens == is_white) {
        nodes_[number].has_way_out = true;
      }
    }
    return absl::OkStatus();
  }

  Oracle& codex_;
  Oracle& queen_only_;
  Goal goal_;
  std::span<const Role> denied_;
  std::vector<Node> nodes_;
  absl::flat_hash_map<Position, std::size_t> numbers_;
};

absl::Status KeepWhereItFails(PlaySource& source, Oracle& queen_only, const FamilyTiles& tiles,
                              Goal goal, std::span<const Role> roles,
                              std::vector<PlacedTile>& starts) {
  const Color to_move = tiles.family().to_move;
  const auto achieves = [goal](Outcome outcome) {
    return Achieves(goal, outcome, Rules::kQueenOnly);
  };
  MINER_RETURN_IF_ERROR(ForEachInParallel(starts.size(), [&](std::uint64_t i) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(const TileAnswer kept,
                           AskOfTile(queen_only, starts[i].men, to_move, achieves));
    starts[i].kings -= kept.possible;
    return absl::OkStatus();
  }));
  const auto is_empty = [](const PlacedTile& tile) { return !tile.kings.Any(); };
  std::erase_if(starts, is_empty);
  if (roles.size() == kPieceRoles.size() - 1) return absl::OkStatus();

  const auto for_white = [to_move](const Position& position) {
    return to_move == Color::kWhite ? position : SwapColors(position);
  };
  Dispute dispute(source.oracle(), queen_only, goal, roles);
  for (const PlacedTile& tile : starts) {
    for (const Position& position : PositionsOf(tile.men, tile.kings, to_move))
      dispute.Add(for_white(position));
  }
  MINER_ASSIGN_OR_RETURN(const bool fits, dispute.Solve(source.tablebase.options().memory_bytes));
  if (!fits)
    return FamilyTooLarge(tiles.family(),
                          "telling its under-promotions apart would not fit in ⟨memory⟩");
  const auto fails = [&](const Position& position) { return !dispute.Holds(for_white(position)); };
  for (PlacedTile& tile : starts) tile.kings = Sieve(tile.men, tile.kings, to_move, fails).value();
  std::erase_if(starts, is_empty);
  return absl::OkStatus();
}

}  // namespace

absl::Status KeepThoseThatNeed(PlaySource& source, const FamilyTiles& tiles, Goal goal,
                               std::span<const Role> roles, std::vector<PlacedTile>& starts) {
  TablebaseOptions options = source.tablebase.options();
  options.rules = Rules::kQueenOnly;
  options.syzygy = nullptr;
  Tablebase queen_only(options);
  if (!source.IsOnBounds()) {
    MINER_RETURN_IF_ERROR(tiles.Solve(queen_only, Metric::kResult));
    return KeepWhereItFails(source, queen_only, tiles, goal, roles, starts);
  }
  Prover prover(queen_only);
  const Color side = tiles.family().to_move;
  MINER_RETURN_IF_ERROR(prover.bounds().BeginStage(
      PurposeOf(tiles.family()).With(goal, CountPositions(starts)), source.budget_for_needs));
  MINER_RETURN_IF_ERROR(RefineTiles(prover.bounds(), starts, {&side, 1},
                                    {.winner = goal == Goal::kWin ? side : Opposite(side),
                                     .task = "solving with queens only"})
                            .status());
  source.spent_on_needs = prover.spent();
  ProvedSoFar proved(prover);
  MINER_RETURN_IF_ERROR(KeepWhereItFails(source, proved, tiles, goal, roles, starts));
  return prover.Save();
}

}  // namespace miner
