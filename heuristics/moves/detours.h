// The test for duals in a win: whether White still wins with the forbidden positions drawn.
//
// The search runs forwards and takes every position as drawn until it is shown to be won (the local
// fixed-point algorithm of Liu and Smolka). White tries every winning move, quickest first. Black
// sticks to one reply until that is shown to lose. A position is won as it stands once optimal play
// from it cannot meet a forbidden one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <queue>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "heuristics/moves/junctions.h"
#include "solver/values/slice.h"

namespace miner {

class Detours {
 public:
  Detours(Oracle& oracle, const ForbiddenPositions& forbidden)
      : oracle_(oracle), forbidden_(forbidden) {}

  // For a state that White wins. Nothing if the meter runs out. After an error the search has
  // lost track, and must not be asked again.
  absl::StatusOr<std::optional<bool>> MustReturn(const RouteState& state, Meter& meter);

  // In the play of a rival that has been settled: the move that wins or holds, or else the one that
  // comes nearest to it. Each leads on to a forbidden position, or to where optimal play can take
  // over.
  [[nodiscard]] std::optional<Move> ChoiceAt(const RouteState& state) const;

 private:
  using NodeId = std::uint32_t;
  static constexpr NodeId kNone = ~NodeId{0};

  // What the forbidden positions mean for the positions of one slice.
  struct Phase {
    bool leads_to_forbidden = false;  // In a later slice.
    bool has_depths = false;
    std::vector<std::pair<const Position*, Plies>> forbidden = {};  // Its own, with their DTZ.
    int lateness = 0;  // Every capture and pawn move raises it.

    [[nodiscard]] bool IsClear() const { return !leads_to_forbidden && forbidden.empty(); }
  };
  // A move to a position that is won for White, but may not be so without the forbidden ones.
  struct Option {
    Move move;
    const Phase* phase;
    int rank;  // The lower is tried first.
    NodeId node = kNone;
  };
  // Its options are options_[first, end), and those before `next` have been tried.
  struct Node {
    RouteState state;
    const Phase* phase;
    bool is_won = false;
    std::optional<Move> choice = std::nullopt;
    std::uint32_t round = 0;  // The last in which it was found to matter.
    NodeId first_waiter = kNone;
    std::size_t first = 0;
    std::size_t next = 0;
    std::size_t end = 0;
  };
  // A node whose `move` leads to the node that it waits for.
  struct Waiter {
    NodeId node;
    Move move;
    NodeId next;
  };
  // A node of White's, with the rank of its next option.
  struct Attempt {
    int rank;
    NodeId node;

    bool operator<(const Attempt& other) const {
      return rank != other.rank ? rank > other.rank : node < other.node;
    }
  };

  absl::StatusOr<const Phase*> PhaseOf(const Position& position);
  // Nothing if the position after the move is won as it stands. `before` may be null.
  absl::StatusOr<std::optional<Option>> OptionOf(const Move& move, const Position& after,
                                                 const Phase* before);
  [[nodiscard]] bool IsWon(const RouteState& state) const;

  absl::StatusOr<NodeId> Enter(const RouteState& state, const Phase* phase);
  absl::Status ListWins(NodeId node);
  absl::Status ListReplies(NodeId node);
  void SortOptions(NodeId node, std::size_t first);
  // Whether the node's next option leads to a won one; if not, the node waits for that.
  absl::StatusOr<bool> TryNextOption(NodeId node);
  absl::Status TryNextWin(NodeId node);
  absl::Status ChooseReply(NodeId node);
  void MarkWon(NodeId node);
  absl::Status SpreadWins();
  void BeginRound(NodeId node);
  void Revive(NodeId node);

  Oracle& oracle_;
  const ForbiddenPositions& forbidden_;
  absl::node_hash_map<Slice, Phase> phases_;
  std::vector<Node> nodes_;
  absl::flat_hash_map<RouteState, NodeId> ids_;
  std::vector<Option> options_;
  std::vector<Waiter> waiters_;
  std::vector<NodeId> newly_won_;
  std::priority_queue<Attempt> attempts_;  // Of the nodes that matter in this round.
  std::uint32_t round_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace miner
