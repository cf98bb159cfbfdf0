// One search of a play graph: for a finale and a line, for an echo, or for a theme.
#pragma once

#include <functional>
#include <vector>

#include "heuristics/scoring/themes.h"
#include "miner/ideas/idea_distances.h"

namespace miner {

using IdeaLines = std::vector<std::vector<Move>>;

// The graph must outlive it. Thread-safe.
class IdeaSearch {
 public:
  static absl::StatusOr<IdeaSearch> ForIdea(const PlayGraph& graph, const Idea& idea);
  // These two test only a sample of a large graph where tiles cannot tell: they just draw a pool.
  static absl::StatusOr<IdeaSearch> ForEcho(const PlayGraph& graph, const Idea& idea);
  static absl::StatusOr<IdeaSearch> ForTheme(const PlayGraph& graph, Theme theme);

  [[nodiscard]] absl::StatusOr<IdeaSearch> ByOnlyMoves() const;

  [[nodiscard]] const IdeaDistances& distances() const { return distances_; }
  // Whether a start that is itself an end, at distance 0, has play to show.
  [[nodiscard]] bool HasSequel() const { return sequel_ != nullptr; }

  // The line from a start to the idea; for an echo, two. None if it cannot be traced.
  [[nodiscard]] absl::StatusOr<IdeaLines> LinesFrom(const Position& start) const;

 private:
  // The play that follows such an end.
  using Sequel = std::function<absl::StatusOr<IdeaLines>(const Position&)>;

  IdeaSearch(IdeaDistances distances, Sequel sequel)
      : distances_(std::move(distances)), sequel_(std::move(sequel)) {}
  static absl::StatusOr<IdeaSearch> Of(const PlayGraph& graph, const Idea& idea,
                                       const IdeaDistances::Ends& ends, Sequel sequel = nullptr);
  // Its ends are the positions, among those that `likely` gives, that have a sequel.
  static absl::StatusOr<IdeaSearch> BySequel(const PlayGraph& graph, const Idea& idea,
                                             Color to_move,
                                             const std::function<Tile(std::uint32_t)>& likely,
                                             const Sequel& sequel);

  IdeaDistances distances_;
  Sequel sequel_;
};

}  // namespace miner
