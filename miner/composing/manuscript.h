// A study as it stands while it is being composed: its position may be illegal, and its moves may
// have been written for another. Nothing is lost when a man is moved, and moved back.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/play/game.h"
#include "heuristics/moves/goal.h"

namespace miner {

struct Manuscript {
  struct Node {
    std::size_t parent = 0;
    Move move = Move::Pass();  // Only its man, squares and promotion count.
    Notes notes = {};
  };

  Setup setup = {};
  std::optional<Goal> goal = std::nullopt;  // White's. It overrules the tags.
  std::vector<Tag> tags = {};
  // The start, then the moves. A parent comes before its children, and a line's move before the
  // others in its position.
  std::vector<Node> nodes = {{}};
};

[[nodiscard]] Manuscript ManuscriptOf(const Game& game);

struct PlayedManuscript {
  Game game;                         // From the position as the Codex reads it.
  std::vector<std::size_t> sources;  // For each node of the game, that of the manuscript.
  bool has_whole_line = true;        // Whether the main line could be played to its end.
};

// A move is played by the man that it names or else by another of its kind. Where none can, it is
// left out, with its sequel and its variations. An illegal position is an error.
absl::StatusOr<PlayedManuscript> Play(const Manuscript& manuscript);

}  // namespace miner
