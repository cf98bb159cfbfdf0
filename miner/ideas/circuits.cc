#include "miner/ideas/circuits.h"

#include <algorithm>
#include <atomic>

#include "heuristics/ideas/ending.h"
#include "platform/status.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

constexpr int kPositionsForRound = 3000;

}  // namespace

bool Circuits::Narrow(std::uint32_t node, Color mover) {
  std::unique_ptr<Tile>& own = held_[mover][node];
  Tile kept{};
  for (std::size_t number = 0; number < graph_->MoveCount(node, mover) && kept != *own; ++number) {
    const TileMove move(graph_->tiles(), node, mover, number);
    const std::unique_ptr<Tile>& next = held_[Opposite(mover)][move.target().node];
    if (next && !move.Outline().IsZeroing())
      kept |= graph_->Sources(node, mover, number, move.Seen(*next)) & *own;
  }
  if (kept == *own) return false;
  *own = kept;
  if (!kept.Any()) own.reset();
  return true;
}

absl::StatusOr<Circuits> Circuits::Find(const PlayGraph& graph) {
  Circuits circuits(graph);
  ByColor<std::vector<std::uint32_t>> alive;
  for (const Color color : kColors) {
    circuits.held_[color].resize(graph.tiles().nodes().size());
    for (const std::uint32_t node : graph.Nodes(color)) {
      const Tile open = graph.Open(node, color);
      if (MaterialLead(graph.men(node)) >= 0 || !open.Any()) continue;
      circuits.held_[color][node] = std::make_unique<Tile>(open);
      alive[color].push_back(node);
    }
  }
  for (std::atomic<bool> changed = true; changed.exchange(false);) {
    for (const Color mover : kColors) {
      MINER_RETURN_IF_ERROR(ForEachInParallel(alive[mover].size(), [&](std::uint64_t i) {
        if (circuits.Narrow(alive[mover][i], mover)) changed.store(true, std::memory_order_relaxed);
        return absl::OkStatus();
      }));
      std::erase_if(alive[mover], [&](std::uint32_t node) { return !circuits.held_[mover][node]; });
    }
    MINER_RETURN_IF_ERROR(CheckNotStopped(graph.options().progress));
  }
  return circuits;
}

bool Circuits::Holds(const Position& position) const {
  const Board& board = position.board();
  const std::optional<TileGraph::Link> link = graph_->tiles().Lookup(board.WithoutKings());
  return link && At(link->node, position.turn())
                     .Has(link->symmetry(board.King(Color::kWhite)),
                          link->symmetry(board.King(Color::kBlack)));
}

bool Circuits::Closes(std::vector<Position>& path, std::vector<Move>& line, std::size_t plies,
                      int& budget) const {
  if (std::ranges::count(path, path.back()) > 1) return true;
  if (line.size() == plies || --budget < 0) return false;
  const Position position = path.back();
  for (const Move& move : graph_->MovesFrom(position)) {
    if (move.IsZeroing() || !Holds(position.After(move))) continue;
    path.push_back(position.After(move));
    line.push_back(move);
    if (Closes(path, line, plies, budget)) return true;
    path.pop_back();
    line.pop_back();
  }
  return false;
}

std::vector<Move> Circuits::RoundFrom(const Position& start) const {
  std::vector<Position> path = {start};
  std::vector<Move> line;
  int budget = kPositionsForRound;
  for (std::size_t plies = 4; budget > 0 && !Closes(path, line, plies, budget);) plies += 2;
  return line;
}

}  // namespace miner
