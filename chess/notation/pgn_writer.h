// Games in PGN's export format, as other chess programs read it.
#pragma once

#include <string>

#include "chess/play/game.h"

namespace miner {

// The seven standard tags with "?" for those missing, the others in ASCII order, the moves in lines
// of at most 79 bytes, and an empty line, so that games can be joined. Any text is safe in a tag or
// a comment: white space becomes single spaces, and a comment's braces become parentheses.
[[nodiscard]] std::string ToPgn(const Game& game);
// The same with another start, which may be illegal if the game has no moves.
[[nodiscard]] std::string ToPgn(const Game& game, const Setup& start);

// The moves alone, for a person to read: one line such as "1.Kg7! h4 (1...Kb6 2.Kf6) 2.Kf6".
[[nodiscard]] std::string ToMoveText(const Game& game);

}  // namespace miner
