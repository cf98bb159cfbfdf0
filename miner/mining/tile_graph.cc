#include "miner/mining/tile_graph.h"

#include <algorithm>
#include <utility>

#include "chess/play/move_targets.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

// The orientation in which a placement is stored, and the symmetry that gives it.
std::pair<Board, Symmetry> LeastImage(const Board& men) {
  std::pair least(men, Symmetry());
  for (const Symmetry symmetry : SymmetriesOf(men).subspan(1)) {
    // Boards are ordered by White's squares first.
    if (symmetry(men.Of(Color::kWhite)) > least.first.Of(Color::kWhite)) continue;
    if (const Board image = symmetry(men); image < least.first) least = {image, symmetry};
  }
  return least;
}

}  // namespace

int TileGraph::PhasesLeft(const Board& men) {
  int phases = men.Occupied().Count();
  for (const Color color : kColors) {
    for (const Square pawn : men.Of(Piece{color, Role::kPawn})) {
      phases += 7 - RelativeRank(color, pawn.rank());
    }
  }
  return phases;
}

std::optional<TileGraph::Link> TileGraph::Lookup(const Board& men) const {
  const auto [least, turn] = LeastImage(men);
  const auto found = numbers_.find(least);
  return found == numbers_.end() ? std::nullopt : std::optional(Link{found->second, turn});
}

TileGraph::Link TileGraph::Find(const Board& men, Distance distance) {
  const auto [least, turn] = LeastImage(men);
  const auto [entry, added] = numbers_.try_emplace(least, nodes_.size());
  if (added) {
    nodes_.push_back({least});
    const bool is_elementary = !men.Occupied().Several() && has_larger_start_;
    if (!is_elementary) queues_[distance].push_back(entry->second);
  }
  return {entry->second, turn};
}

std::vector<TileGraph::Edge> TileGraph::EdgesOf(const Board& men, Color mover, Linker link) const {
  std::vector<Edge> edges;
  const auto add = [&](Square from, Square to, std::optional<Role> arrives, Distance reach) {
    Board after = men;
    after.Clear(Bitboard::Of(from).With(to));
    if (arrives) after.Put({mover, *arrives}, to);
    edges.push_back({link(after, reach), from, to});
  };
  for (const Square victim : men.Of(Opposite(mover)))
    add(victim, victim, std::nullopt, kLaterPhase);
  for (const Square from : men.Of(mover)) {
    const Piece piece = men.At(from).value();
    for (const Square to : MoveTargets(men, from)) {
      const bool pawn = piece.role == Role::kPawn;
      if (!pawn || !Bitboard::BackRanks().Has(to)) {
        add(from, to, piece.role, pawn || men.Occupied().Has(to) ? kLaterPhase : kSamePhase);
        continue;
      }
      for (const Role role : PromotionsUnder(rules_)) {
        add(from, to, role, role == Role::kQueen ? kQueening : kUnderPromotion);
      }
    }
  }
  edges.shrink_to_fit();
  return edges;
}

std::size_t TileGraph::ExpandUpTo(Distance farthest, std::size_t most, std::size_t most_in_all) {
  std::size_t expanded = 0;
  for (std::size_t distance = 0; distance <= farthest; ++distance) {
    for (std::size_t& head = queue_heads_[distance];
         head < queues_[distance].size() && expanded < most; ++head, ++expanded) {
      if (nodes_.size() >= most_in_all || !CheckNotStopped(progress_).ok()) return expanded;
      const std::uint32_t number = queues_[distance][head];
      Node node{.men = nodes_[number].men, .expanded = true};
      const auto link = [&](const Board& after, Distance reach) {
        return Find(after, std::max(static_cast<Distance>(distance), reach));
      };
      for (const Color color : kColors) node.edges[color] = EdgesOf(node.men, color, link);
      nodes_[number] = std::move(node);
    }
  }
  return expanded;
}

// Threads only look nodes up. Those that are new are added afterwards, in a fixed order.
void TileGraph::Expand(std::span<const std::uint32_t> numbers) {
  constexpr std::size_t kBatch = 512;
  constexpr std::uint32_t kNew = UINT32_MAX;
  while (!numbers.empty()) {
    const std::span<const std::uint32_t> batch = numbers.first(std::min(kBatch, numbers.size()));
    numbers = numbers.subspan(batch.size());
    std::vector<std::vector<Board>> lacking(batch.size());
    ForEachInParallel(batch.size(), [&](std::uint64_t i) {
      Node& node = nodes_[batch[i]];
      if (std::exchange(node.expanded, true)) return absl::OkStatus();
      const auto link = [&](const Board& after, Distance /*distance*/) {
        const std::optional<Link> known = Lookup(after);
        if (!known) lacking[i].push_back(after);
        return known.value_or(Link{kNew, {}});
      };
      for (const Color color : kColors) node.edges[color] = EdgesOf(node.men, color, link);
      return absl::OkStatus();
    }).IgnoreError();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      std::vector<Link> links;
      for (const Board& men : lacking[i]) links.push_back(Find(men, kLaterPhase));
      auto next = links.begin();
      for (const Color color : kColors) {
        for (Edge& edge : nodes_[batch[i]].edges[color]) {
          if (edge.target.node == kNew) edge.target = *next++;
        }
      }
    }
  }
}

bool TileGraph::ExpandFirstPhase(std::size_t most) {
  return ExpandUpTo(kSamePhase, most + 1, SIZE_MAX) <= most;
}

void TileGraph::ExpandLaterPhases(std::size_t most, std::size_t most_in_all) {
  ExpandUpTo(kUnderPromotion, most, most_in_all);
}

std::vector<std::vector<std::uint32_t>> TileGraph::LatestPhasesFirst() const {
  std::vector<std::vector<std::uint32_t>> groups;
  for (std::uint32_t number = 0; number < nodes_.size(); ++number) {
    if (!nodes_[number].expanded) continue;
    const auto phases = static_cast<std::size_t>(PhasesLeft(nodes_[number].men));
    groups.resize(std::max(groups.size(), phases + 1));
    groups[phases].push_back(number);
  }
  return groups;
}

}  // namespace miner
