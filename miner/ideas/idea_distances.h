// The positions of a play graph that lead to an idea, each with its distance: the finales are
// marked, and the marks carried back through the line's pattern, a move at a time.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "miner/ideas/idea.h"
#include "miner/ideas/play_graph.h"

namespace miner {

class IdeaDistances {
 public:
  // The reached positions of a node at which a line may end. `seen` is the idea in the node's
  // orientation.
  using Ends =
      std::function<absl::StatusOr<Tile>(std::uint32_t node, Color to_move, const Idea& seen)>;

  // Without `ends` a line ends with the last move of its pattern.
  static absl::StatusOr<IdeaDistances> Follow(const PlayGraph& graph, const Idea& idea,
                                              const Ends& ends);

  // The same ends, reached by only moves alone.
  [[nodiscard]] absl::StatusOr<IdeaDistances> ByOnlyMoves() const;

  // Whether mirror images and rotations lead to the idea alike.
  [[nodiscard]] bool IsSymmetric() const { return views_.size() == 1; }

  // Divides the placements that lead to the idea by distance: twice White's moves, and one for a
  // first of Black's.
  void ForEachDistance(const PlacedTile& tile, Color to_move,
                       absl::FunctionRef<void(std::size_t, const Tile&)> visit) const;

  // A shortest line to the idea, with the most natural moves of Black's.
  [[nodiscard]] std::optional<std::vector<Move>> LineFrom(Position position) const;

 private:
  // For one orientation of the idea, and one count of the pattern's moves that have been played.
  struct Mark {
    NumberedTile distances = {};
    std::size_t view = 0;
    std::size_t played = 0;
    std::size_t latest = 0;  // The greatest distance,
    Tile newest = {};        // and the placements that have it.
  };

  IdeaDistances(const PlayGraph& graph, const Idea& idea, bool goes_on);

  [[nodiscard]] bool Waits(std::size_t played) const;
  [[nodiscard]] bool HasView(std::uint32_t node, std::size_t view) const;
  [[nodiscard]] const Mark* Find(std::uint32_t node, Color to_move, std::size_t view,
                                 std::size_t played) const;
  struct Key {
    std::size_t view;
    std::size_t played;
    std::size_t distance;
  };
  void Add(std::uint32_t node, Color to_move, Key key, Tile kings);
  absl::Status CarryBack();
  void Pull(std::uint32_t node, Color mover, std::size_t distance);
  [[nodiscard]] Tile Fitting(std::uint32_t node, std::size_t number, const MovePattern& pattern,
                             Tile targets) const;
  [[nodiscard]] std::optional<std::size_t> Distance(const Position& position,
                                                    std::size_t played) const;

  const PlayGraph* graph_;
  bool by_only_moves_ = false;
  bool goes_on_;                                  // After the pattern, to an end.
  std::vector<std::pair<Symmetry, Idea>> views_;  // The distinct images of the idea, itself first.
  std::array<std::size_t, kSymmetries.size()> view_of_{};
  ByColor<std::vector<std::vector<Mark>>> marks_;  // By node.
  ByColor<std::vector<std::uint8_t>>
      is_fresh_;  // Whether a node got marks at its side's last turn.
};

}  // namespace miner
