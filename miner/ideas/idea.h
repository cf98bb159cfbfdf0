// An idea as it is searched for. White is the side that is to show it.
#pragma once

#include <optional>
#include <vector>

#include "chess/motifs/mate_picture.h"
#include "chess/play/symmetry.h"
#include "heuristics/ideas/ending.h"
#include "heuristics/ideas/line_pattern.h"
#include "miner/ideas/idea_request.h"

namespace miner {

// All that it says must hold of one position.
struct FinalePattern {
  std::optional<Ending::Kind> kind = std::nullopt;
  MatePicture picture = {};                 // These two are about a mate or a stalemate,
  Bitboard king_squares = Bitboard::All();  // and the king that suffers it.
  std::vector<Board> boards = {};           // Sorted. If there are any, the men of one stand there.
  bool is_whole = false;                    // And no others.
  std::optional<Color> turn = std::nullopt;

  bool operator==(const FinalePattern&) const = default;
};

// The moves of the line, then any play, then the finale.
struct Idea {
  std::vector<MovePattern> line = {};
  std::optional<FinalePattern> finale = std::nullopt;

  [[nodiscard]] Idea Turned(Symmetry symmetry) const;

  bool operator==(const Idea&) const = default;
};

// For a family with Black to move, the colours are exchanged. An error names the option.
absl::StatusOr<Idea> ParseIdea(const IdeaRequest& request, Goal goal, Color to_move);

// A draw if only a draw can end so.
[[nodiscard]] Goal DefaultGoal(const IdeaRequest& request);

// The pieces that "under-promotion" or "under-promotion=R,N" names.
absl::StatusOr<std::vector<Role>> ParseNeeds(const std::string& text);

}  // namespace miner
