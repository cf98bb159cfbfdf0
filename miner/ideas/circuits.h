// Positional draws: where Black has more material, and can keep White on quiet lone moves for ever.
#pragma once

#include <memory>
#include <vector>

#include "miner/ideas/play_graph.h"

namespace miner {

class Circuits {
 public:
  static absl::StatusOr<Circuits> Find(const PlayGraph& graph);

  [[nodiscard]] Tile At(std::uint32_t node, Color to_move) const {
    return held_[to_move][node] ? *held_[to_move][node] : Tile{};
  }

  // From a position that they hold, a shortest line that ends in a repetition. Empty if a short
  // search finds none.
  [[nodiscard]] std::vector<Move> RoundFrom(const Position& start) const;

 private:
  explicit Circuits(const PlayGraph& graph) : graph_(&graph) {}

  // Whether it dropped some positions.
  bool Narrow(std::uint32_t node, Color mover);
  [[nodiscard]] bool Holds(const Position& position) const;
  bool Closes(std::vector<Position>& path, std::vector<Move>& line, std::size_t plies,
              int& budget) const;

  const PlayGraph* graph_;
  ByColor<std::vector<std::unique_ptr<Tile>>> held_;  // By node. None is empty.
};

}  // namespace miner
