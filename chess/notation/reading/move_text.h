// Plays the steps of a move text on a board, and so makes the tree of a game.
#pragma once

#include <span>
#include <string>

#include "chess/notation/reading/complaints.h"
#include "chess/notation/reading/steps.h"

namespace miner {

struct MoveText {
  std::span<const Step> steps;
  PgnLexer::Dialect dialect = PgnLexer::Dialect::kPgn;
  std::string first_move_hint = {};  // Ends the error, should the first move be wrong.
};

// Adds the moves that can be played to `game`, whose start may gain a right: see implied_rights.h.
// Gives the result that the text claims, or nothing.
std::string PlayMoveText(const MoveText& text, const ReadingOptions& options, Game& game,
                         Complaints& complaints);

}  // namespace miner
