#include "chess/notation/reading/position_lines.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/notation/fen.h"
#include "chess/notation/fen_fields.h"
#include "chess/notation/reading/complaints.h"
#include "chess/notation/reading/record_builder.h"
#include "chess/notation/spelling.h"
#include "chess/notation/task_phrases.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

// Undoes a word processor's work on the fields, and spares the dashes of a quoted name.
std::string WithoutTypography(std::string_view written) {
  std::string line = absl::StrReplaceAll(ToAbsl(written), {{"\u00A0", " "}});
  if (!absl::StrContains(line, '"'))
    absl::StrReplaceAll({{"“", "\""}, {"”", "\""}, {"„", "\""}}, &line);
  const std::size_t quote = std::min(line.find('"'), line.size());
  return PlainSigns(line.substr(0, quote)) + line.substr(quote);
}

// Engines' test suites give the length of a mate as the best move: "#13", or "#-2" for a loss.
std::string TakeMateLength(std::vector<std::string>& best) {
  int moves = 0;
  const auto length = std::find_if(best.begin(), best.end(), [&](const std::string& word) {
    return word.starts_with('#') && absl::SimpleAtoi(word.substr(1), &moves);
  });
  if (length == best.end()) return "";
  const std::string count(Trimmed(*length, "#+-"));
  best.erase(length);
  return (moves < 0 ? "Mated in " : "Mate in ") + count;
}

// Each is taken out as it is used.
class Operations {
 public:
  // Leaves the position, with its counters.
  explicit Operations(std::string& line) : operands_(EpdOperations(line)) {
    if (operands_.empty() || !AreEpdOperations(SplitFen(line).rest)) {
      operands_.clear();
      return;
    }
    line.resize(static_cast<std::size_t>(SplitFen(line).rest.data() - line.data()));
    for (const char* const counter : {"hmvc", "fmvn"}) {
      const std::string operand = Take(counter);
      if (!operand.empty()) absl::StrAppend(&line, counter, " ", operand, "; ");
    }
  }

  std::string Take(const std::string& opcode) {
    auto taken = operands_.extract(opcode);
    return taken ? std::move(taken.mapped()) : "";
  }

  [[nodiscard]] const std::map<std::string, std::string>& rest() const { return operands_; }

 private:
  std::map<std::string, std::string> operands_;
};

bool IsTrainingLine(std::string_view line) {
  const std::size_t bar = line.find('|');
  return bar < line.find_first_of("\";") && BeginsWithPlacement(line.substr(0, bar));
}

// The text may have HTML's tags.
std::string WithoutHtml(absl::string_view text) {
  std::string plain = absl::StrReplaceAll(text, {{"<br>", "; "}, {"<br/>", "; "}, {"<BR>", "; "}});
  for (const char* const tag : {"b", "i", "u", "p", "center"})
    absl::StrReplaceAll({{absl::StrCat("<", tag, ">"), ""}, {absl::StrCat("</", tag, ">"), ""}},
                        &plain);
  return plain;
}

// Lucas Chess has "FEN|text|moves|the game they come from". The task is for the side to move.
GameRecord RecordOfTraining(const std::string& place, std::string_view line,
                            const ReadingOptions& options) {
  std::vector<std::string> fields = absl::StrSplit(ToAbsl(line), absl::MaxSplits('|', 3));
  fields.resize(4);
  const std::string text = WithoutHtml(fields[1]);
  std::vector<Tag> tags = {{"FEN", fields[0]}};
  if (const TaskPhrase task = FindTask(text); SplitFen(fields[0]).turn == "b" && !task.side) {
    tags.push_back({kTaskOfTag, "Black"});
    if (task.stipulation == Stipulation::kWin && !absl::StrContains(fields[2], "1-0"))
      tags.push_back({"Stipulation", "Black wins"});
  }
  GameRecord record =
      AssembleGame(place, std::move(tags), AsMoveTextComment(text) + fields[2], options);
  if (!fields[3].empty()) Complaints(record).Warn("what follows the solution's bar is not used");
  return record;
}

void TakeHeading(Operations& operations, std::vector<Tag>& tags) {
  if (const std::string id = operations.Take("id"); !id.empty()) tags.push_back({"Event", id});
  if (const std::string name = operations.Take("composer"); !name.empty())
    tags.push_back({"White", name});
  if (const std::string year = operations.Take("year"); !year.empty())
    tags.push_back(DateTag(year));
}

}  // namespace

std::string_view TakeClosingTask(std::string_view& line) {
  constexpr int kMostWords = 8;
  std::size_t cut = line.size();
  std::size_t blank = line.size();
  for (int words = 0; words < kMostWords && blank > 0; ++words) {
    blank = line.find_last_of(kBlanks, blank - 1);
    if (blank == std::string_view::npos) break;
    const TaskPhrase phrase = ParseTask(line.substr(blank));
    if (phrase.stipulation != Stipulation::kUnknown || phrase.to_move) cut = blank;
  }
  const std::string_view task = Trimmed(line.substr(cut));
  line = Trimmed(line.substr(0, cut));
  return task;
}

GameRecord PositionLines::RecordOf(const std::string& place, std::string_view written,
                                   const ReadingOptions& options) {
  if (IsTrainingLine(written)) return RecordOfTraining(place, written, options);
  const std::string plain = WithoutTypography(written);
  std::string_view line = Trimmed(plain);
  const std::string_view closing_task = TakeClosingTask(line);
  std::string position(line);
  Operations operations(position);
  std::vector<Tag> tags;
  std::string comment;
  std::vector<std::string> tasks = {std::string(closing_task), operations.Take("stipulation")};
  if (const std::string moves = operations.Take("dm"); !moves.empty())
    tasks.push_back("Mate in " + moves);
  std::vector<std::string> best =
      absl::StrSplit(operations.Take("bm"), absl::ByAnyChar(" ,"), absl::SkipEmpty());
  if (const std::string mate = TakeMateLength(best); !mate.empty()) tasks.push_back(mate);
  for (char digit = '0'; digit <= '9'; ++digit) {
    const std::string text = operations.Take({'c', digit});
    if (digit == '9' && ParseStipulation(text) != Stipulation::kUnknown) {
      tasks.push_back(text);
    } else if (!text.empty()) {
      absl::StrAppend(&comment, comment.empty() ? "" : "; ", text);
    }
  }
  for (const std::string& task : tasks) AddTaskTags(task, tags);
  if (TagValue(tags, "Result").empty())
    tags.push_back({"Result", tags.empty() ? ResultOf(FindTask(comment).stipulation) : "*"});
  TakeHeading(operations, tags);
  tags.push_back({"FEN", position});
  // A best move is a task for the side that plays it.
  const bool names_side = std::any_of(tasks.begin(), tasks.end(), [](const std::string& task) {
    return ParseTask(task).side.has_value();
  });
  if (!best.empty() && !names_side && !FindTask(comment).side && SplitFen(position).turn == "b")
    tags.push_back({kTaskOfTag, "Black"});
  std::string moves = operations.Take("pv");
  const std::string keys = absl::StrJoin(best, " or ");
  if (moves.empty()) moves = keys;
  const bool uses_keys = moves.starts_with(keys);
  if (!uses_keys) absl::StrAppend(&comment, comment.empty() ? "" : "; ", "best: ", keys);

  GameRecord record =
      AssembleGame(place, std::move(tags), AsMoveTextComment(comment) + moves, options);
  Complaints complaints(record);
  if (!uses_keys) {
    complaints.Warn(absl::StrCat("bm ", Quoted(keys), " is not used: pv is the solution"));
  } else if (best.size() > 1) {
    complaints.Warn(absl::StrCat("bm names several moves: ", Quoted(best.front()),
                                 " is taken as the key, and any other as an alternative"));
  }
  for (const auto& [opcode, operand] : operations.rest()) {
    constexpr std::size_t kMostRemembered = 1000;
    if (unused_opcodes_.contains(opcode)) continue;
    if (unused_opcodes_.size() < kMostRemembered) unused_opcodes_.insert(opcode);
    complaints.Warn(absl::StrCat("the operation ", Quoted(opcode), " is not used, here or below"));
  }
  return record;
}

std::optional<GameRecord> PositionLines::Next(TextInput& input) {
  std::string unused_task;
  for (std::string line; input.ReadLine(line);) {
    const std::string_view text = Trimmed(line);
    if (text.empty()) continue;
    if (!text.starts_with('#')) {
      GameRecord record = RecordOf(input.Place(), text, input.options());
      if (!unused_task.empty()) record.warnings.push_back(std::move(unused_task));
      return record;
    }
    if (FindTask(text.substr(1)).stipulation == Stipulation::kUnknown) continue;
    unused_task = absl::StrCat(input.Place(), ": the remark ", Quoted(text),
                               " sets no task; put win or draw after each position");
  }
  return std::nullopt;
}

}  // namespace miner
