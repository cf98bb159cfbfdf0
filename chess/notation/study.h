// A game read as a study: who composed it, what it claims, and which lines are its solution.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "chess/play/game.h"

namespace miner {

// The result that a study claims, whoever is to move. kWin is White's win.
enum class Stipulation : std::uint8_t { kUnknown, kWin, kDraw, kBlackWins, kOtherTask };

// "unknown", "win", "draw", "black-wins" or "other".
[[nodiscard]] const char* StipulationName(Stipulation stipulation);
// Reads those names, results such as "1-0", "+" and "=", and phrases such as "White to play and
// win".
[[nodiscard]] Stipulation ParseStipulation(std::string_view text);
// As PGN's Result tag has it.
[[nodiscard]] const char* ResultOf(Stipulation stipulation);

// The first run of exactly four digits, wherever the date has it.
[[nodiscard]] std::optional<int> YearIn(std::string_view date);

// The tag that says who has the task where the result does not: "White" or "Black".
inline constexpr const char* kTaskOfTag = "TaskOf";
// In the comment of a move that the reader chose, since the text has "K~" or leaves the move out.
inline constexpr const char* kOpenMoveMark = "<any>";
[[nodiscard]] inline bool IsOpenMove(const Notes& notes) {
  return notes.comment.find(kOpenMoveMark) != std::string::npos;
}

struct StudyHeading {
  std::vector<std::string> composers;  // "Grigoriev, N".
  std::optional<int> year;
  std::string source;  // With any award.
  Stipulation stipulation = Stipulation::kUnknown;
  std::string task;                // The words of a kOtherTask.
  std::vector<std::string> flags;  // HHdb's: "c", "m", "v", "s", "AN", "U1" to "U5" and others.
  Color side = Color::kWhite;      // Who has the task.

  [[nodiscard]] bool IsFlaggedUnsound() const;
  // "Réti, Richard", "Kok, T & Rusz, Á", or nothing.
  [[nodiscard]] std::string ComposerText() const;
  // "Réti, Richard, 1921"; failing both parts, the source; failing that, nothing.
  [[nodiscard]] std::string Title() const;

  bool operator==(const StudyHeading&) const = default;
};

// The stipulation comes from the first that gives one: a first comment that sets the task, a
// Stipulation tag, HHdb's Black tag, the Result tag, a phrase in the first comment or in another
// tag, and last, in a game, the words that close its main line.
[[nodiscard]] StudyHeading HeadingOf(std::span<const Tag> tags,
                                     std::string_view first_comment = {});
[[nodiscard]] StudyHeading HeadingOf(const Game& game);

struct SolutionLine {
  std::vector<Game::Node> nodes;  // From the first move on.
  bool has_marked_end = false;    // The last of them carries <eg>.
};

// The game's own main line, as far as any <eg>.
[[nodiscard]] SolutionLine FirstSolutionLine(const Game& game);

// That line, then each variation marked <main>; none if the game has no moves.
[[nodiscard]] std::vector<SolutionLine> SolutionLines(const Game& game);

// The first moves of White's side lines that are marked `?` or `??`.
[[nodiscard]] std::vector<Game::Node> Tries(const Game& game);

}  // namespace miner
