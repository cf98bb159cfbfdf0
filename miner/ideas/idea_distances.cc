#include "miner/ideas/idea_distances.h"

#include <algorithm>
#include <tuple>

#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"
#include "miner/ideas/sieve.h"
#include "platform/status.h"
#include "solver/work/parallel.h"

namespace miner {

IdeaDistances::IdeaDistances(const PlayGraph& graph, const Idea& idea, bool goes_on)
    : graph_(&graph), goes_on_(goes_on) {
  for (const Symmetry symmetry : kSymmetries) {
    Idea turned = idea.Turned(symmetry);
    const auto known = std::ranges::find(views_, turned, &std::pair<Symmetry, Idea>::second);
    view_of_[symmetry.index()] = static_cast<std::size_t>(known - views_.begin());
    if (known == views_.end()) views_.emplace_back(symmetry, std::move(turned));
  }
  for (const Color color : kColors) {
    marks_[color].resize(graph.tiles().nodes().size());
    is_fresh_[color].resize(graph.tiles().nodes().size());
  }
}

// Whether any move may be played without a step in the pattern.
bool IdeaDistances::Waits(std::size_t played) const {
  const std::vector<MovePattern>& line = views_.front().second.line;
  return played == line.size() ? goes_on_ : line[played].follows_gap;
}

bool IdeaDistances::HasView(std::uint32_t node, std::size_t view) const {
  return std::ranges::any_of(SymmetriesOf(graph_->men(node)),
                             [&](Symmetry symmetry) { return view_of_[symmetry.index()] == view; });
}

const IdeaDistances::Mark* IdeaDistances::Find(std::uint32_t node, Color to_move, std::size_t view,
                                               std::size_t played) const {
  for (const Mark& mark : marks_[to_move][node]) {
    if (mark.view == view && mark.played == played) return &mark;
  }
  return nullptr;
}

void IdeaDistances::Add(std::uint32_t node, Color to_move, Key key, Tile kings) {
  if (by_only_moves_ && to_move == Color::kWhite && key.distance > 0)
    kings &= graph_->WithOnlyMove(node);
  if (!kings.Any()) return;
  std::vector<Mark>& marks = marks_[to_move][node];
  const Mark* const known = Find(node, to_move, key.view, key.played);
  if (known != nullptr) kings -= known->distances.all();
  if (!kings.Any()) return;
  Mark& mark = known != nullptr ? marks[static_cast<std::size_t>(known - marks.data())]
                                : marks.emplace_back(Mark{.view = key.view, .played = key.played});
  mark.distances.Add(kings, key.distance);
  mark.newest =
      std::exchange(mark.latest, key.distance) == key.distance ? mark.newest | kings : kings;
  is_fresh_[to_move][node] = 1;
}

Tile IdeaDistances::Fitting(std::uint32_t node, std::size_t number, const MovePattern& pattern,
                            Tile targets) const {
  const TileMove move(graph_->tiles(), node, pattern.mover, number);
  const Move outline = move.Outline();
  // A king cannot be given up.
  if (!pattern.AllowsMan(outline) || (pattern.sacrifices && outline.role == Role::kKing))
    return Tile{};
  targets &= move.Landings(pattern.to);
  const Board after = move.MenAfter();
  if (pattern.checks) targets -= LegalKings(after, pattern.mover);
  if (pattern.sacrifices && after.Attackers(outline.to, Opposite(pattern.mover)).Empty()) {
    ByColor<Bitboard> kings = {{Bitboard::All(), Bitboard::All()}};
    kings[Opposite(pattern.mover)] = KingAttacks(outline.to);
    targets &= Tile::WithKingsOn(kings[Color::kWhite], kings[Color::kBlack]);
  }
  const Tile sources = graph_->Sources(node, pattern.mover, number, targets);
  if (!pattern.sacrifices && !pattern.mates) return sources;
  const auto fits = [&](const Position& position) {
    if (outline.role != Role::kKing) return pattern.Matches(position, outline);
    return std::ranges::any_of(LegalMoves(position), [&](const Move& step) {
      return move.Is(step) && pattern.Matches(position, step);
    });
  };
  return Sieve(graph_->men(node), sources, pattern.mover, fits).value();
}

void IdeaDistances::Pull(std::uint32_t node, Color mover, std::size_t distance) {
  const Color other = Opposite(mover);
  const std::vector<TileGraph::Edge>& edges = graph_->tiles().nodes()[node].edges[mover];
  const std::size_t moves = graph_->MoveCount(node, mover);
  for (std::size_t number = 0; number < moves; ++number) {
    const std::uint32_t target = number < edges.size() ? edges[number].target.node : node;
    if (is_fresh_[other][target] == 0) continue;
    if (by_only_moves_ && mover == Color::kWhite && !graph_->WithOnlyMove(node).Any()) return;
    const TileMove move(graph_->tiles(), node, mover, number);
    for (const Mark& mark : marks_[other][target]) {
      // A line that ends with White's move has its end at distance 0, and that move at 2.
      const bool takes_ends = distance == 2;
      if (mark.latest != distance - 1 && !takes_ends) continue;
      const std::size_t view =
          view_of_[views_[mark.view].first.Then(move.target().symmetry.Inverse()).index()];
      if (!HasView(node, view)) continue;
      const Tile targets = move.Seen(takes_ends ? mark.distances.all() : mark.newest);
      if (Waits(mark.played))
        Add(node, mover, {view, mark.played, distance},
            graph_->Sources(node, mover, number, targets));
      if (mark.played == 0) continue;
      const MovePattern& pattern = views_[view].second.line[mark.played - 1];
      if (pattern.mover == mover)
        Add(node, mover, {view, mark.played - 1, distance},
            Fitting(node, number, pattern, targets));
    }
  }
}

absl::StatusOr<IdeaDistances> IdeaDistances::Follow(const PlayGraph& graph, const Idea& idea,
                                                    const Ends& ends) {
  IdeaDistances distances(graph, idea, ends != nullptr);
  Progress* const progress = graph.options().progress;
  for (const Color to_move : kColors) {
    if (!ends && idea.line.back().mover == to_move) continue;
    const std::span<const std::uint32_t> nodes = graph.Nodes(to_move);
    const auto mark = [&](std::uint64_t i) -> absl::Status {
      for (std::size_t view = 0; view < distances.views_.size(); ++view) {
        if (!distances.HasView(nodes[i], view)) continue;
        MINER_ASSIGN_OR_RETURN(const Tile kings,
                               ends ? ends(nodes[i], to_move, distances.views_[view].second)
                                    : absl::StatusOr<Tile>(graph.Reached(nodes[i], to_move)));
        distances.Add(nodes[i], to_move, {view, idea.line.size(), 0}, kings);
      }
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(ForEachInParallel(nodes.size(), mark, progress, "marking finales"));
  }
  MINER_RETURN_IF_ERROR(distances.CarryBack());
  return distances;
}

absl::StatusOr<IdeaDistances> IdeaDistances::ByOnlyMoves() const {
  IdeaDistances distances(*graph_, views_.front().second, goes_on_);
  distances.by_only_moves_ = true;
  for (const Color to_move : kColors) {
    const std::span<const std::uint32_t> nodes = graph_->Nodes(to_move);
    MINER_RETURN_IF_ERROR(ForEachInParallel(nodes.size(), [&](std::uint64_t i) {
      for (const Mark& mark : marks_[to_move][nodes[i]])
        distances.Add(nodes[i], to_move, {mark.view, mark.played, 0}, mark.distances.With(0));
      return absl::OkStatus();
    }));
  }
  MINER_RETURN_IF_ERROR(distances.CarryBack());
  return distances;
}

absl::Status IdeaDistances::CarryBack() {
  for (std::size_t distance = 1;; ++distance) {
    const Color mover = distance % 2 == 1 ? Color::kBlack : Color::kWhite;
    std::vector<std::uint8_t>& is_fresh = is_fresh_[mover];
    if (distance > 1) std::ranges::fill(is_fresh, 0);
    const std::span<const std::uint32_t> nodes = graph_->Nodes(mover);
    MINER_RETURN_IF_ERROR(ForEachInParallel(nodes.size(), [&](std::uint64_t i) {
      Pull(nodes[i], mover, distance);
      return absl::OkStatus();
    }));
    MINER_RETURN_IF_ERROR(CheckNotStopped(graph_->options().progress));
    if (std::ranges::count(is_fresh, 1) == 0) return absl::OkStatus();
  }
}

void IdeaDistances::ForEachDistance(const PlacedTile& tile, Color to_move,
                                    absl::FunctionRef<void(std::size_t, const Tile&)> visit) const {
  const std::optional<TileGraph::Link> link = graph_->tiles().Lookup(tile.men);
  const Mark* const mark =
      link ? Find(link->node, to_move, view_of_[link->symmetry.index()], 0) : nullptr;
  if (!link || mark == nullptr) return;
  mark->distances.ForEachNumber(Transformed(tile.kings, link->symmetry),
                                [&](std::size_t distance, const Tile& kings) {
                                  visit(distance, Transformed(kings, link->symmetry.Inverse()));
                                });
}

std::optional<std::size_t> IdeaDistances::Distance(const Position& position,
                                                   std::size_t played) const {
  const Board& board = position.board();
  const std::optional<TileGraph::Link> link = graph_->tiles().Lookup(board.WithoutKings());
  if (!link) return std::nullopt;
  const Symmetry turn = link->symmetry;
  const Mark* const mark = Find(link->node, position.turn(), view_of_[turn.index()], played);
  if (mark == nullptr) return std::nullopt;
  return mark->distances.At(turn(board.King(Color::kWhite)), turn(board.King(Color::kBlack)));
}

std::optional<std::vector<Move>> IdeaDistances::LineFrom(Position position) const {
  const std::vector<MovePattern>& pattern = views_.front().second.line;
  std::vector<Move> line;
  std::size_t played = 0;
  for (std::optional<std::size_t> distance = Distance(position, 0); distance != 0;) {
    if (!distance) return std::nullopt;
    // The distance that is left, the move's lack of appeal, the move, and the count after it.
    std::vector<std::tuple<std::size_t, double, Move, std::size_t>> ways;
    for (const Move& move : graph_->MovesFrom(position)) {
      const auto offer = [&](std::size_t count) {
        const std::optional<std::size_t> left = Distance(position.After(move), count);
        if (left && left < distance) ways.emplace_back(*left, -Appeal(position, move), move, count);
      };
      if (Waits(played)) offer(played);
      if (played < pattern.size() && pattern[played].Matches(position, move)) offer(played + 1);
    }
    if (ways.empty()) return std::nullopt;
    std::tie(distance, std::ignore, line.emplace_back(), played) = std::ranges::min(ways);
    position = position.After(line.back());
  }
  return line;
}

}  // namespace miner
