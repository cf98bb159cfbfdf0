// Reads the games of a PGN text one at a time. A bad game spoils no other.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "chess/notation/pgn_lexer.h"
#include "chess/play/game.h"

namespace miner {

// A game as a file has it, as far as it could be read.
struct GameRecord {
  std::string place;  // Where it begins, such as "study.pgn:14".
  std::vector<Tag> tags;
  std::optional<Setup> setup;  // Present if the FEN could be read, legal or not.
  std::optional<Game> game;    // Present if the start is legal, with the moves that can be played.
  absl::Status fault;          // The first one, beginning with its place.
  std::vector<std::string> warnings;    // Each begins with its place.
  std::vector<std::string> slips = {};  // Those warnings that tell of a side line cut short.
  std::string unplayed = {};            // The move text, if there is no game to hold it.
};

class PgnReader {
 public:
  static constexpr std::size_t kDeepestNesting = 200;
  static constexpr std::size_t kMostMoves = 100'000;  // In one game, variations included.
  static constexpr std::size_t kMostTags = 200;       // Besides the standard ones.

  explicit PgnReader(TextInput& input) : input_(input), lexer_(input) {}

  // Nothing at the end of the input, or once it fails: see TextInput::status.
  std::optional<GameRecord> Next();

 private:
  class GameScanner;

  TextInput& input_;
  PgnLexer lexer_;
  std::deque<PgnToken> ahead_;  // Read while looking for the end of the game before.
};

// A game from parts that another format holds: tags, among them FEN, and a solution as PGN's
// move text or as people type it. The solution may give Black the move where the FEN does not say,
// and may give the start a right to castle or to capture en passant.
[[nodiscard]] GameRecord AssembleGame(const std::string& place, std::vector<Tag> tags,
                                      std::string_view move_text,
                                      const ReadingOptions& options = {});

// The first game of a text that should be free of faults.
absl::StatusOr<Game> ParsePgn(std::string_view text);

}  // namespace miner
