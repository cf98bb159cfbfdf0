// All the play from some starts in which White makes lone moves, and Black any that do not throw a
// draw away. It does not follow a double step beside an enemy pawn, nor castling. On bounds it ends
// where the result is open.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "miner/family/tile_sample.h"
#include "miner/ideas/lone_moves.h"
#include "solver/tiles/kept_memory.h"

namespace miner {

class PlayGraph {
 public:
  struct Options {
    Goal goal = Goal::kWin;
    bool allows_time_wasters = true;
    std::uint64_t memory_bytes = 0;  // More is refused; but on bounds, play stops short.
    Progress* progress = nullptr;
  };

  PlayGraph(const PlaySource& source, const Options& options)
      : source_(source),
        options_(options),
        graph_(oracle().rules()),
        lone_moves_(source, graph_, options.goal, options.allows_time_wasters) {}

  // Once. White is to move in the starts. After it, all else is thread-safe.
  absl::Status Explore(std::span<const PlacedTile> starts);

  [[nodiscard]] Oracle& oracle() const { return source_.oracle(); }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const TileGraph& tiles() const { return graph_; }
  [[nodiscard]] const Board& men(std::uint32_t node) const { return graph_.nodes()[node].men; }

  // The nodes in which play comes to some position with this side to move, and those positions.
  [[nodiscard]] std::span<const std::uint32_t> Nodes(Color to_move) const {
    return nodes_[to_move];
  }
  [[nodiscard]] const Tile& Reached(std::uint32_t node, Color to_move) const {
    return *places_[node].reached[to_move];
  }
  // Those of them from which it goes on.
  [[nodiscard]] Tile Open(std::uint32_t node, Color to_move) const;
  // The most placements of the men that can be followed in so much memory.
  [[nodiscard]] static std::size_t NodesFitting(std::uint64_t memory_bytes);
  // Of the positions with White to move that play comes to, the fraction at which it ends because
  // their result is open or the memory is full.
  [[nodiscard]] double UnseenShare() const;

  // Whether some lone moves may have rivals, and where those of a node that has moves have none.
  [[nodiscard]] bool HasRivals() const { return lone_moves_.AllowRivals(); }
  [[nodiscard]] const Tile& WithOnlyMove(std::uint32_t node) const {
    return places_[node].lone->only;
  }

  [[nodiscard]] std::size_t MoveCount(std::uint32_t node, Color mover) const;
  // The reached positions from which play goes by this move into `targets`, seen from this node.
  [[nodiscard]] Tile Sources(std::uint32_t node, Color mover, std::size_t number,
                             const Tile& targets) const;

  // The moves by which play goes on from a position that it reaches.
  [[nodiscard]] std::vector<Move> MovesFrom(const Position& position) const;

 private:
  struct Place {
    ByColor<std::unique_ptr<Tile>> reached;
    ByColor<std::unique_ptr<Tile>> arriving;  // Not yet looked at; some may be illegal.
    std::unique_ptr<LoneMoves::Found> lone;
    std::unique_ptr<Tile> open;  // Come to with White to move, but not proved.
  };

  void Arrive(TileGraph::Link link, Color to_move, const Tile& kings);
  absl::Status Wave(std::vector<std::uint32_t> nodes, Color mover);
  absl::Status Advance(std::uint32_t node, Color mover);

  const PlaySource& source_;
  Options options_;
  TileGraph graph_;
  LoneMoves lone_moves_;
  std::deque<Place> places_;
  ByColor<std::vector<std::uint32_t>> nodes_;
  std::size_t expanded_ = 0;
  // The nodes with arrivals, by the phases that are left: the earliest comes last.
  std::map<int, ByColor<std::vector<std::uint32_t>>> waiting_;
  std::mutex waiting_mutex_;
  std::array<std::mutex, 256> locks_;
  KeptMemory memory_;
};

}  // namespace miner
