// A slip is a move that is illegal or cannot be read. It ends its line, whose rest is kept as
// words. In a main line it is the study's fault, and in a side line no more than a note.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "chess/notation/reading/steps.h"

namespace miner {

struct Slip {
  std::string message;
  std::size_t line = 0;
  Game::Node parent = Game::kRoot;   // The position in which the move was to be played.
  bool is_aside = false;             // The move began a variation in parentheses.
  std::span<const Step> steps = {};  // From that move on, as far as its line goes.
  std::string before = {};           // The comment in front of it.
};

// The steps of the line that `rest` is in: to the end of its parentheses or of the game. Typed
// lines without parentheses also end at a label, or at a number out of turn; `ply` is that of the
// first.
[[nodiscard]] std::span<const Step> RestOfLine(std::span<const Step> rest,
                                               std::optional<int> ply = std::nullopt);

// The steps as a move text again, shortened if they are very many.
[[nodiscard]] std::string StepsText(std::span<const Step> steps);

// For each slip of the finished game, whether it cuts a main line short or keeps one from being
// read.
[[nodiscard]] std::vector<bool> AreInMainLines(const Game& game, std::span<const Slip> slips);

// Adds the slip's steps to the comment of its position.
void KeepAsComment(const Slip& slip, Game& game);

}  // namespace miner
