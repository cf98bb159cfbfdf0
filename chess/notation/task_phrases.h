// The task of a study, wherever and however a file gives it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "chess/notation/study.h"

namespace miner {

struct TaskPhrase {
  Stipulation stipulation = Stipulation::kUnknown;
  std::optional<Color> to_move = {};
  std::optional<Color> side = {};  // Whose aim it is, if the words say so.
};

// A text that is nothing but a task: "1-0", "+ Black to move", "White to play and win", "#3".
[[nodiscard]] TaskPhrase ParseTask(std::string_view text);

// The first task in some prose: a phrase like "White to play and win" anywhere, or failing that a
// sentence that is nothing but a task.
[[nodiscard]] TaskPhrase FindTask(std::string_view prose);

// A text without what it says of a twin's other parts, or of moves that were not read.
[[nodiscard]] std::string AboutTheDiagram(std::string_view text);

// Whether such phrases use the word, in any language.
[[nodiscard]] bool IsTaskWord(std::string_view word);
// "White", "Noirs" and the like.
[[nodiscard]] std::optional<Color> ColorNamed(std::string_view word);

struct TaskStatement {
  Stipulation stipulation;
  const char* source;      // Such as "the Result tag".
  std::string words = {};  // Of a kOtherTask.
  std::optional<Color> side = {};
  bool is_understood = true;
};

// All that give a task, the most trusted first. The comment is the game's first.
[[nodiscard]] std::vector<TaskStatement> TaskStatements(std::span<const Tag> tags,
                                                        std::string_view comment);
// With what closes the main line, such as "and wins", last.
[[nodiscard]] std::vector<TaskStatement> TaskStatements(const Game& game);

// Where the flags begin in HHdb's Black tag, such as "(+0016.32d4g7) (c) U2".
[[nodiscard]] std::optional<std::size_t> EndOfHhdbCode(std::string_view black);

}  // namespace miner
