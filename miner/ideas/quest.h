// One search of a play graph: for a finale and a line, for an echo, or for a theme.
#pragma once

#include <functional>
#include <vector>

#include "heuristics/scoring/themes.h"
#include "miner/ideas/trail.h"

namespace miner {

using IdeaLines = std::vector<std::vector<Move>>;

// The graph must outlive it. Thread-safe.
class Quest {
 public:
  static absl::StatusOr<Quest> ForIdea(const PlayGraph& graph, const Idea& idea);
  // These two test only a sample of a large graph where tiles cannot tell: they just draw a pool.
  static absl::StatusOr<Quest> ForEcho(const PlayGraph& graph, const Idea& idea);
  // Nothing for a theme that no one place in a line shows.
  static absl::StatusOr<std::optional<Quest>> ForTheme(const PlayGraph& graph, Theme theme);

  [[nodiscard]] absl::StatusOr<Quest> ByOnlyMoves() const;

  [[nodiscard]] const Trail& trail() const { return trail_; }
  // Whether a start that is itself an end of the trail has play to show.
  [[nodiscard]] bool HasSequel() const { return sequel_ != nullptr; }

  // The line from a start to the idea; for an echo, two. None if it cannot be traced.
  [[nodiscard]] absl::StatusOr<IdeaLines> LinesFrom(const Position& start) const;

 private:
  // The play that follows an end of the trail.
  using Sequel = std::function<absl::StatusOr<IdeaLines>(const Position&)>;

  Quest(Trail trail, Sequel sequel) : trail_(std::move(trail)), sequel_(std::move(sequel)) {}
  static absl::StatusOr<Quest> Of(const PlayGraph& graph, const Idea& idea, const Trail::Ends& ends,
                                  Sequel sequel = nullptr);
  // Its ends are the positions, among those that `likely` gives, that have a sequel.
  static absl::StatusOr<Quest> BySequel(const PlayGraph& graph, const Idea& idea, Color to_move,
                                        const std::function<Tile(std::uint32_t)>& likely,
                                        const Sequel& sequel);

  Trail trail_;
  Sequel sequel_;
};

}  // namespace miner
