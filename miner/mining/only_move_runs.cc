#include "miner/mining/only_move_runs.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "miner/family/placements.h"
#include "miner/family/tile_sample.h"
#include "platform/status.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

// A node's planes and edges, and its share of the unexpanded nodes and the family's own tiles.
constexpr std::uint64_t kBytesPerRunNode = 5120;
// Those of any one node, expanded or not.
constexpr std::uint64_t kBytesPerGraphNode = 2560;
// For the program itself and a few blocks of the tables.
constexpr std::uint64_t kBytesBesideGraph = std::uint64_t{24} << 20;
constexpr std::size_t kLeastLaterNodes = 20'000;

// One tile for each node of a graph, with a flag that spares reading the empty ones.
class Plane {
 public:
  explicit Plane(std::size_t nodes) : tiles_(nodes), filled_(nodes) {}

  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
  [[nodiscard]] bool Any(std::size_t node) const { return filled_[node] != 0; }
  [[nodiscard]] const Tile& operator[](std::size_t node) const { return tiles_[node]; }
  [[nodiscard]] Tile Through(TileGraph::Link link) const {
    if (link.symmetry.IsIdentity()) return tiles_[link.node];
    return Transformed(tiles_[link.node], link.symmetry.Inverse());
  }
  void Set(std::size_t node, const Tile& tile) {
    tiles_[node] = tile;
    filled_[node] = tile.Any() ? 1 : 0;
  }

 private:
  std::vector<Tile> tiles_;
  std::vector<std::uint8_t> filled_;
};

// The placements from which the move of a man other than the king leads into `plane`.
Tile ManMovesInto(const Plane& plane, const TileGraph::Edge& edge) {
  return AvoidingSquares(plane.Through(edge.target), Between(edge.from, edge.to));
}

// White is the side that must find the moves. At level k, `demands_` holds the White-to-move
// positions with a run of at least k, and `threats_` those from which Black can move into one.
class RunFinder {
 public:
  RunFinder(const TileGraph& graph, Oracle& oracle, Outcome outcome)
      : nodes_(graph.nodes()),
        groups_(graph.LatestPhasesFirst()),
        oracle_(&oracle),
        outcome_(outcome),
        demands_(nodes_.size()),
        threats_(nodes_.size()) {}

  // Level 0: every only move, and every position that one may lead to.
  absl::Status Start(Progress* progress) {
    std::vector<bool> entered(nodes_.size());
    for (const TileGraph::Node& node : nodes_) {
      for (const TileGraph::Edge& edge : node.edges[Color::kWhite])
        entered[edge.target.node] = true;
    }
    const auto fill_threats = [&](std::uint64_t node) -> absl::Status {
      if (!entered[node] && !nodes_[node].expanded) return absl::OkStatus();
      MINER_ASSIGN_OR_RETURN(const Tile kept, WithOutcome(node, Color::kBlack));
      threats_.Set(node, kept);
      return absl::OkStatus();
    };
    const auto fill_demands = [&](std::uint64_t node) -> absl::Status {
      if (!nodes_[node].expanded) return absl::OkStatus();
      MINER_ASSIGN_OR_RETURN(const Tile kept, WithOutcome(node, Color::kWhite));
      demands_.Set(node, kept & WithOneGoodMove(node));
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(
        ForEachInParallel(nodes_.size(), fill_threats, progress, "reading results"));
    MINER_RETURN_IF_ERROR(
        ForEachInParallel(nodes_.size(), fill_demands, progress, "finding only moves"));
    return absl::OkStatus();
  }

  // At level 0: the positions whose only move is no capture.
  [[nodiscard]] Tile QuietKeys(std::size_t node) const {
    Tile sources = KingSteps(threats_[node], Color::kWhite);
    for (const TileGraph::Edge& edge : nodes_[node].edges[Color::kWhite]) {
      if (!nodes_[node].men.Occupied().Has(edge.to)) sources |= ManMovesInto(threats_, edge);
    }
    return sources & demands_[node];
  }

  // Later phases are already at the new level when a group is reached, and its own threats still at
  // the old one: so a zeroing move adds nothing to a run, and a quiet move one. False if no change.
  bool NextLevel() {
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (!nodes_[node].expanded && threats_.Any(node)) threats_.Set(node, Tile{});
    }
    std::atomic<bool> changed = false;
    for (const std::vector<std::uint32_t>& group : groups_) {
      for (const Color mover : kColors) {
        Plane& own = mover == Color::kWhite ? demands_ : threats_;
        const Plane& next = mover == Color::kWhite ? threats_ : demands_;
        ForEachInParallel(group.size(), [&](std::uint64_t i) {
          const std::size_t node = group[i];
          if (!own.Any(node)) return absl::OkStatus();
          const Tile kept = own[node] & MovesInto(next, node, mover);
          if (kept != own[node]) changed.store(true, std::memory_order_relaxed);
          own.Set(node, kept);
          return absl::OkStatus();
        }).IgnoreError();
      }
    }
    return changed;
  }

  [[nodiscard]] const Plane& demands() const { return demands_; }

 private:
  absl::StatusOr<Tile> WithOutcome(std::size_t node, Color to_move) const {
    const Outcome wanted = to_move == Color::kWhite ? outcome_ : Reversed(outcome_);
    Tile kings{};
    const auto add = [&](const Knowledge& known, const Tile& part) {
      if (known.outcome() == wanted) kings |= part;
    };
    MINER_RETURN_IF_ERROR(oracle_->LookAtTile(nodes_[node].men, to_move, Metric::kResult, add));
    return kings;
  }

  // The placements of `plane` that the king of `mover` may step into, its captures included.
  [[nodiscard]] Tile KingTargets(const Plane& plane, std::size_t node, Color mover) const {
    Tile targets = plane[node];
    for (const TileGraph::Edge& edge : nodes_[node].edges[mover]) {
      if (!edge.IsKingCapture() || !plane.Any(edge.target.node)) continue;
      ByColor<Bitboard> kings = {{Bitboard::All(), Bitboard::All()}};
      kings[mover] = Bitboard::Of(edge.to);
      targets |= plane.Through(edge.target) &
                 Tile::WithKingsOn(kings[Color::kWhite], kings[Color::kBlack]);
    }
    return targets;
  }

  [[nodiscard]] Tile MovesInto(const Plane& plane, std::size_t node, Color mover) const {
    Tile sources = KingSteps(KingTargets(plane, node, mover), mover);
    for (const TileGraph::Edge& edge : nodes_[node].edges[mover]) {
      if (!edge.IsKingCapture() && plane.Any(edge.target.node))
        sources |= ManMovesInto(plane, edge);
    }
    return sources;
  }

  [[nodiscard]] Tile WithOneGoodMove(std::size_t node) const {
    Tile one{};
    Tile several{};
    const Tile targets = KingTargets(threats_, node, Color::kWhite);
    for (const Square from : Bitboard::All()) {
      for (const Square to : KingAttacks(from)) {
        several.Add(from, one.BlackKings(from) & targets.BlackKings(to));
        one.Add(from, targets.BlackKings(to));
      }
    }
    const std::vector<TileGraph::Edge>& edges = nodes_[node].edges[Color::kWhite];
    Tile sources{};
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (edges[i].IsKingCapture()) continue;
      sources |= ManMovesInto(threats_, edges[i]);
      const bool another_promotion_follows = i + 1 < edges.size() &&
                                             edges[i + 1].from == edges[i].from &&
                                             edges[i + 1].to == edges[i].to;
      if (another_promotion_follows) continue;
      several |= one & sources;
      one |= sources;
      sources = Tile{};
    }
    return one - several;
  }

  std::span<const TileGraph::Node> nodes_;
  std::vector<std::vector<std::uint32_t>> groups_;
  Oracle* oracle_;
  Outcome outcome_;
  Plane demands_;
  Plane threats_;
};

// The family's positions whose runs have not yet ended.
class Runners {
 public:
  // A stop leaves some out.
  Runners(const FamilyTiles& tiles, TileGraph& graph, Progress* progress)
      : to_move_(tiles.family().to_move) {
    std::mutex mutex;
    tiles
        .Visit(
            [&](const Board& men, const Tile& kings) {
              const std::scoped_lock lock(mutex);
              tiles_.push_back({kings, men});
              return absl::OkStatus();
            },
            progress, "listing positions")
        .IgnoreError();
    SortTiles(tiles_);
    for (const PlacedTile& tile : tiles_) {
      links_.push_back(graph.AddStart(Swapped() ? SwapColors(tile.men) : tile.men));
    }
  }

  // Keeps the positions that `kept` gives for their node, and gives up the others.
  std::vector<PlacedTile> Keep(absl::FunctionRef<Tile(std::size_t)> kept) {
    std::vector<PlacedTile> ended;
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
      if (!tiles_[i].kings.Any()) continue;
      const Tile demanded = Transformed(kept(links_[i].node), links_[i].symmetry.Inverse());
      const Tile gone = tiles_[i].kings - (Swapped() ? SwapColors(demanded) : demanded);
      if (gone.Any()) ended.push_back({gone, tiles_[i].men});
      tiles_[i].kings -= gone;
    }
    return ended;
  }

  [[nodiscard]] std::span<const PlacedTile> tiles() const { return tiles_; }

 private:
  [[nodiscard]] bool Swapped() const { return to_move_ == Color::kBlack; }

  Color to_move_;
  std::vector<PlacedTile> tiles_;
  std::vector<TileGraph::Link> links_;
};

}  // namespace

bool OnlyMoveRuns::HasOnlyMove(const Position& position) const {
  const Board& board = position.board();
  const std::optional<TileGraph::Link> link = graph.Lookup(board.WithoutKings());
  return link && only_moves[link->node].Has(link->symmetry(board.King(Color::kWhite)),
                                            link->symmetry(board.King(Color::kBlack)));
}

absl::StatusOr<OnlyMoveRuns> FindOnlyMoveRuns(
    const FamilyTiles& tiles, Oracle& oracle, Outcome outcome,
    absl::FunctionRef<std::uint64_t(std::size_t run)> sample_size, std::uint64_t memory_bytes,
    Progress* progress) {
  const std::uint64_t room = memory_bytes - std::min(memory_bytes, kBytesBesideGraph);
  TileGraph graph(oracle.rules(), progress);
  Runners runners(tiles, graph, progress);
  if (!graph.ExpandFirstPhase(room / kBytesPerRunNode)) {
    return FamilyTooLarge(tiles.family(), "ranking whole solutions would not fit in ⟨memory⟩");
  }
  graph.ExpandLaterPhases(std::max(kLeastLaterNodes, graph.nodes().size() / 4),
                          room / kBytesPerGraphNode);
  MINER_RETURN_IF_ERROR(CheckNotStopped(progress));
  if (progress != nullptr && graph.nodes().size() >= room / kBytesPerGraphNode) {
    progress->Warn(
        "for want of memory, the pool is chosen with a shorter look past captures and pawn moves");
  }
  auto kept = std::make_unique<KeptMemory>();
  kept->Add(graph.nodes().size() * kBytesPerGraphNode);

  RunFinder finder(graph, oracle, outcome);
  MINER_RETURN_IF_ERROR(finder.Start(progress));
  runners.Keep([&finder](std::size_t node) { return finder.QuietKeys(node); });
  const auto demands = [&finder](std::size_t node) { return finder.demands()[node]; };
  std::vector<Tile> only_moves = finder.demands().tiles();
  std::vector<RunLevel> levels;
  const auto level_of = [&](std::span<const PlacedTile> positions) {
    return RunLevel{CountPositions(positions),
                    SamplePositions(positions, tiles.family().to_move, sample_size(levels.size()))};
  };
  while (levels.size() < kLongestRun && CountPositions(runners.tiles()) > 0 && finder.NextLevel()) {
    levels.push_back(level_of(runners.Keep(demands)));
    if (progress != nullptr) {
      progress->Advance("following only moves", static_cast<double>(levels.size()) / kLongestRun);
    }
  }
  levels.resize(kLongestRun);
  levels.push_back(level_of(runners.tiles()));
  return OnlyMoveRuns{std::move(levels), std::move(graph), std::move(only_moves), std::move(kept)};
}

}  // namespace miner
