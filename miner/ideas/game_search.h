// Finds an idea in a study of any size, from its moves alone.
#pragma once

#include <optional>
#include <vector>

#include "chess/play/game.h"
#include "heuristics/scoring/themes.h"
#include "miner/ideas/idea.h"

namespace miner {

// Thread-safe.
class GameSearch {
 public:
  // With `in_play`, side lines count as main lines do. An error names the field.
  static absl::StatusOr<GameSearch> For(const IdeaRequest& request, std::vector<Theme> themes,
                                        bool in_play);

  // If the game has the idea and every theme: the position that shows one of them.
  [[nodiscard]] std::optional<Game::Node> Find(const Game& game) const;

 private:
  GameSearch(Idea idea, std::vector<Theme> themes, bool in_play)
      : idea_(std::move(idea)), themes_(std::move(themes)), in_play_(in_play) {}

  Idea idea_;
  std::vector<Theme> themes_;
  bool in_play_;
};

}  // namespace miner
