// TaskStatements of task_phrases.h: the places in which a game may give its task.
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "chess/notation/asides.h"
#include "chess/notation/part_labels.h"
#include "chess/notation/task_phrases.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

void AddStatement(const TaskPhrase& phrase, const char* source, std::string_view words,
                  std::vector<TaskStatement>& statements) {
  if (phrase.stipulation == Stipulation::kUnknown) return;
  statements.push_back({phrase.stipulation, source,
                        std::string(phrase.stipulation == Stipulation::kOtherTask ? words : ""),
                        phrase.side});
}

// In a title or a remark, "#264" is the number of a diagram.
TaskPhrase TaskInProse(std::string_view prose) {
  const TaskPhrase phrase = FindTask(prose);
  if (phrase.stipulation != Stipulation::kOtherTask) return phrase;
  return FindTask(absl::StrReplaceAll(ToAbsl(prose), {{"#", "no"}}));
}

// Where a task is announced as such, words that are not understood are another task.
void AddAnnounced(std::string_view words, const char* source,
                  std::vector<TaskStatement>& statements) {
  if (Trimmed(words, "?.-* ").empty()) return;
  TaskPhrase phrase = ParseTask(words);
  if (phrase.stipulation == Stipulation::kUnknown && phrase.to_move) return;
  if (phrase.stipulation == Stipulation::kUnknown) phrase = FindTask(words);
  if (phrase.stipulation != Stipulation::kUnknown)
    return AddStatement(phrase, source, words, statements);
  statements.push_back({Stipulation::kOtherTask, source, std::string(words), {}, false});
}

}  // namespace

std::string AboutTheDiagram(std::string_view text) {
  const std::string own = WithoutAsides(text);
  const std::size_t end = SecondPartIn(own);
  std::string_view first = Trimmed(std::string_view(own).substr(0, end));
  if (end == own.size()) return std::string(first);
  if (first.starts_with("a)") || first.starts_with("A)") || first.starts_with("I:"))
    first.remove_prefix(2);
  return absl::StrReplaceAll(ToAbsl(Trimmed(first, " ,;(")), {{"diagram", "."}, {"Diagram", "."}});
}

std::optional<std::size_t> EndOfHhdbCode(std::string_view black) {
  const std::size_t close = black.find(')');
  if (!black.starts_with('(') || close == std::string_view::npos || black.find('.') > close)
    return std::nullopt;
  return close;
}

std::vector<TaskStatement> TaskStatements(std::span<const Tag> tags, std::string_view comment) {
  std::vector<TaskStatement> statements;
  const std::string own = AboutTheDiagram(comment);
  const std::string_view first_comment = own;
  constexpr const char* kComment = "the first comment";
  constexpr std::string_view kLabel = "stipulation:";
  const std::size_t label = absl::AsciiStrToLower(ToAbsl(first_comment)).find(kLabel);
  if (label != std::string::npos) {
    const std::string_view rest = first_comment.substr(label + kLabel.size());
    AddAnnounced(Trimmed(rest.substr(0, rest.find_first_of(";.<"))), kComment, statements);
  } else if (ParseTask(first_comment).stipulation == Stipulation::kOtherTask) {
    AddStatement({Stipulation::kOtherTask}, kComment, first_comment, statements);
  }
  const bool is_comment_used = !statements.empty();
  AddAnnounced(AboutTheDiagram(TagValue(tags, "Stipulation")), "the Stipulation tag", statements);
  // A minus before HHdb's sign says that Black is to move.
  const std::string black = TagValue(tags, "Black");
  const bool has_code = EndOfHhdbCode(black).has_value();
  if (const std::size_t sign = black.find_first_of("+="); has_code && sign <= 2) {
    AddStatement({black[sign] == '+' ? Stipulation::kWin : Stipulation::kDraw}, "the Black tag", "",
                 statements);
  }
  const std::string result = TagValue(tags, "Result");
  AddStatement(ParseTask(result), "the result", result, statements);
  if (!is_comment_used)
    AddStatement(TaskInProse(first_comment), kComment, first_comment, statements);
  for (const Tag& tag : tags) {
    const std::string name = absl::AsciiStrToLower(tag.name);
    const auto is_among = [&](std::initializer_list<std::string_view> names) {
      return std::find(names.begin(), names.end(), name) != names.end();
    };
    if (is_among({"task", "stip", "goal", "aim"})) {
      AddStatement(FindTask(tag.value), "a tag", tag.value, statements);
    } else if (!has_code &&
               !is_among({"stipulation", "result", "fen", "date", "verdict", "twins"})) {
      // In a title "Draw" is a task, but elsewhere it may be anything.
      const TaskPhrase phrase = TaskInProse(tag.value);
      if (phrase.to_move || is_among({"white", "black", "event", "chaptername"}))
        AddStatement(phrase, "a tag", tag.value, statements);
    }
  }
  return statements;
}

std::vector<TaskStatement> TaskStatements(const Game& game) {
  std::vector<TaskStatement> statements =
      TaskStatements(game.tags(), game.notes(Game::kRoot).comment);
  const std::vector<Game::Node> line = FirstSolutionLine(game).nodes;
  if (line.empty()) return statements;
  const Notes& last = game.notes(line.back());
  const std::string words = absl::StrReplaceAll(AboutTheDiagram(last.comment), {{"<eg>", ""}});
  Stipulation closing = ParseTask(words).stipulation;
  if (absl::EqualsIgnoreCase(ToAbsl(Trimmed(words, " .!")), "stalemate"))
    closing = Stipulation::kDraw;
  constexpr Nag kEqual{10};
  constexpr Nag kWhiteWins{18};
  if (last.Has(kEqual)) closing = Stipulation::kDraw;
  if (last.Has(kWhiteWins)) closing = Stipulation::kWin;
  if (closing != Stipulation::kOtherTask)
    AddStatement({closing}, "the end of the main line", "", statements);
  return statements;
}

}  // namespace miner
