// The words of the Universal Chess Interface, both ways.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analyst.h"

namespace miner {

// Such as "e2e4 e7e8q"; castling is the king's move.
[[nodiscard]] std::string ToUci(std::span<const Move> moves);

// As many of the moves as are legal, one after another.
[[nodiscard]] std::vector<Move> ParseUciLine(Position position, std::string_view moves);

// The lines "position" and "go".
[[nodiscard]] std::string UciCommands(const EngineQuestion& question);

// What a search came to, before it is checked against the position.
struct UciAnswer {
  Score score;
  std::string moves;
  // The search was cut off just as its first move proved much worse than it had seemed. The score
  // then bounds that move alone.
  bool spoils_first_move = false;

  bool operator==(const UciAnswer&) const = default;
};

// Whether the first score is better for the side to move.
[[nodiscard]] bool IsBetter(Score a, Score b);

// Gathers the answer from what an engine prints. Unknown words are passed over, as the protocol
// asks.
class UciAnswerReader {
 public:
  // True once the search has ended.
  bool Read(std::string_view line);

  // Nothing if no score was given.
  [[nodiscard]] std::optional<UciAnswer> answer() const;

 private:
  void ReadInfo(std::span<const std::string_view> words);

  std::optional<Score> score_;
  std::string moves_;
  bool spoils_first_move_ = false;
};

}  // namespace miner
