#include "chess/notation/reading/typed_entries.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "chess/notation/fen.h"
#include "chess/notation/fen_fields.h"
#include "chess/notation/reading/complaints.h"
#include "chess/notation/reading/position_lines.h"
#include "chess/notation/reading/record_builder.h"
#include "chess/notation/spelling.h"
#include "chess/notation/task_phrases.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

constexpr std::size_t kMostEntryLines = 2000;

// A reply quotes the letter that it answers.
std::string Unquoted(std::string_view line) {
  const std::string plain = SingleSpaced(std::string(line));
  return plain.substr(std::min(plain.find_first_not_of("> "), plain.size()));
}

// What follows "Label:", if the line begins with one of these.
std::optional<std::string_view> AfterLabel(std::string_view line,
                                           std::initializer_list<std::string_view> labels) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string label = absl::AsciiStrToLower(ToAbsl(Trimmed(line.substr(0, colon))));
  if (std::find(labels.begin(), labels.end(), label) == labels.end()) return std::nullopt;
  return Trimmed(line.substr(colon + 1));
}

std::string_view PositionIn(std::string_view line) {
  return AfterLabel(line, {"fen", "position", "diagram", "stellung"}).value_or(line);
}

std::optional<std::string_view> AnnouncedTask(std::string_view line) {
  return AfterLabel(line, {"stipulation", "task", "forderung"});
}

bool BeginsSolution(std::string_view line) {
  if (AfterLabel(line, {"solution", "lösung"}) || absl::EqualsIgnoreCase(ToAbsl(line), "solution"))
    return true;
  if (line.starts_with("a)") || line.starts_with("I:")) line = Trimmed(line.substr(2));
  if (!line.starts_with("1.") && !line.starts_with("1…")) return false;
  const std::string_view moves = Trimmed(line.substr(1), ". -");
  const std::string_view first = moves.substr(0, moves.find(' '));
  return (NamesASquare(first) || first.find('-') == 1 || first.ends_with("…")) &&
         !BeginsWithPlacement(first);
}

struct TypedLine {
  std::string text;
  EntryLine kind;
};
using TypedLines = std::vector<TypedLine>;

bool HoldsMen(const TypedLine& line) {
  return line.kind == EntryLine::kOneSide || line.kind == EntryLine::kPosition;
}

// Up to a position, or the end.
TypedLines ReadToPosition(TextInput& input) {
  TypedLines lines;
  for (std::string text; input.ReadLine(text);) {
    TypedLine line{Unquoted(text), KindOfLine(text, input.options())};
    if (HoldsMen(line)) {
      input.UnreadLine(std::move(text));
      break;
    }
    if (lines.size() <= kMostEntryLines) lines.push_back(std::move(line));
  }
  return lines;
}

bool HasMore(TextInput& input) {
  std::string line;
  if (!input.ReadLine(line)) return false;
  input.UnreadLine(std::move(line));
  return true;
}

std::string ReadPosition(TextInput& input) {
  std::string position;
  for (std::string text; input.ReadLine(text);) {
    const EntryLine kind = KindOfLine(text, input.options());
    if (kind == EntryLine::kBlank) continue;
    if (!position.empty() && kind != EntryLine::kOneSide) {
      input.UnreadLine(std::move(text));
      break;
    }
    const bool is_whole = kind == EntryLine::kPosition || !position.empty();
    absl::StrAppend(&position, position.empty() ? "" : " ", ToAbsl(PositionIn(Unquoted(text))));
    if (is_whole) break;
  }
  return position;
}

// The last paragraph in front of the next position is its heading, as far as it holds no move.
std::size_t NextHeadingIn(const TypedLines& lines) {
  std::size_t start = lines.size();
  while (start > 0 && lines[start - 1].kind == EntryLine::kBlank) --start;
  const std::size_t end = start;
  while (start > 0 && lines[start - 1].kind != EntryLine::kBlank &&
         !NamesASquare(lines[start - 1].text))
    --start;
  while (start < end && lines[start].kind == EntryLine::kTask) ++start;
  return start;
}

// "Jane Doe" of "3. Jane Doe (France), original", or "Doe, Jane". Empty if it looks like no name.
std::string_view NameAtStart(std::string_view line) {
  constexpr std::size_t kMostWords = 8;
  if (line.ends_with(',') || line.ends_with(':') || line.ends_with('!')) return {};
  line.remove_prefix(std::min(line.find_first_not_of("0123456789.) "), line.size()));
  std::size_t end = line.find_first_of(",(0123456789");
  if (end < line.find(' ') && line[end] == ',' && line.find('.') > end)
    end = line.find_first_of(",(0123456789", end + 1);
  const std::string_view name = Trimmed(line.substr(0, std::min(end, line.find(" - "))));
  const std::vector<absl::string_view> words = absl::StrSplit(ToAbsl(name), ' ', absl::SkipEmpty());
  const auto fits = [](absl::string_view word) {
    return !absl::ascii_islower(word.front()) ||
           absl::StrContains(" and van von de der den del di ", absl::StrCat(" ", word, " "));
  };
  const bool is_name = words.size() <= kMostWords && !absl::StrContains(ToAbsl(name), ':') &&
                       !name.starts_with("Dear ") && std::all_of(words.begin(), words.end(), fits);
  return is_name ? name : std::string_view();
}

class TypedEntry {
 public:
  void ReadHeading(const TypedLines& lines) {
    // The name stands in the paragraph above the position.
    const std::size_t title = NextHeadingIn(lines);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::string_view name = i == title ? NameAtStart(lines[i].text) : "";
      if (name.empty() || lines[i].kind != EntryLine::kProse) {
        ReadRemark(lines[i]);
        continue;
      }
      composer_ = name;
      source_ = Trimmed(name.data() + name.size(), " ,-.");
    }
  }

  void ReadBody(std::span<const TypedLine> lines) {
    bool is_in_solution = false;
    for (const TypedLine& line : lines) {
      const bool holds_moves = NamesASquare(line.text);
      is_in_solution =
          line.kind == EntryLine::kSolution ||
          (is_in_solution ? line.kind != EntryLine::kBlank : holds_moves && !solution_.empty());
      if (!is_in_solution) {
        ReadRemark(line);
      } else if (holds_moves || line.kind == EntryLine::kTask || line.text.size() < 4 ||
                 absl::ascii_isdigit(line.text.front()) || line.text.ends_with(':')) {
        absl::StrAppend(&solution_, line.text, "\n");
      } else {
        solution_ += AsMoveTextComment(line.text);
      }
    }
  }

  GameRecord Record(const std::string& place, std::string_view position,
                    const ReadingOptions& options) {
    if (const std::string_view closing = TakeClosingTask(position); !closing.empty())
      task_ = closing;
    std::vector<Tag> tags = {{"FEN", std::string(position)}};
    AddTaskTags(task_, tags);
    if (!composer_.empty()) tags.push_back({"White", composer_});
    if (!source_.empty()) tags.push_back({"Event", source_});
    if (YearIn(source_)) tags.push_back(DateTag(source_));
    return AssembleGame(place, std::move(tags), AsMoveTextComment(remarks_) + solution_, options);
  }

 private:
  void ReadRemark(const TypedLine& line) {
    const std::string& text = line.text;
    if (const auto name =
            AfterLabel(text, {"author", "authors", "composer", "composers", "name"})) {
      composer_ = *name;
    } else if (const auto source = AfterLabel(text, {"source", "quelle"})) {
      source_ = *source;
    } else if (line.kind == EntryLine::kTask && solution_.empty()) {
      absl::StrAppend(&task_, task_.empty() ? "" : ", ",
                      ToAbsl(AnnouncedTask(text).value_or(text)));
    } else if (!text.empty()) {
      absl::StrAppend(&remarks_, remarks_.empty() ? "" : "; ", text);
    }
  }

  std::string composer_, source_, task_, remarks_, solution_;
};

}  // namespace

EntryLine KindOfLine(std::string_view line, const ReadingOptions& options) {
  const std::string plain = Unquoted(line);
  line = plain;
  if (line.empty()) return EntryLine::kBlank;
  if (BeginsSolution(line)) return EntryLine::kSolution;
  const TaskPhrase phrase = ParseTask(line);
  if (AnnouncedTask(line) || phrase.stipulation != Stipulation::kUnknown || phrase.to_move)
    return EntryLine::kTask;
  std::string_view position = PositionIn(line);
  TakeClosingTask(position);
  constexpr std::ptrdiff_t kFewestSlashes = 6;
  if (BeginsWithPlacement(position) && std::ranges::count(position, '/') >= kFewestSlashes)
    return EntryLine::kPosition;
  const absl::StatusOr<Setup> setup = ParseSetup(position, nullptr, options.language);
  const std::size_t colon = position.find(':');
  // A list with a mistake in it must not pass for a remark.
  if (!setup.ok() && ColorNamed(position.substr(0, colon)) &&
      NamesASquare(position.substr(colon + 1, 5)))
    return position.rfind(':') == colon ? EntryLine::kOneSide : EntryLine::kPosition;
  if (!setup.ok() || setup->board.Of(Role::kKing).Empty()) return EntryLine::kProse;
  const Board& board = setup->board;
  if (board.Of(Color::kWhite).Any() && board.Of(Color::kBlack).Any()) return EntryLine::kPosition;
  const bool names_side = ColorNamed(position.substr(0, position.find_first_of(": "))) ||
                          position.starts_with("wK") || position.starts_with("bK") ||
                          position.starts_with("sK");
  return names_side ? EntryLine::kOneSide : EntryLine::kProse;
}

std::optional<GameRecord> ReadTypedEntry(TextInput& input) {
  const TypedLines heading = ReadToPosition(input);
  const std::string place = input.Place(input.line_number() + 1);
  const std::string position = ReadPosition(input);
  if (position.empty()) return std::nullopt;
  TypedLines body = ReadToPosition(input);
  if (!input.status().ok()) return std::nullopt;
  const bool is_too_long = body.size() > kMostEntryLines;
  if (HasMore(input) && !is_too_long) {
    for (const std::size_t own = NextHeadingIn(body); body.size() > own; body.pop_back())
      input.UnreadLine(std::move(body.back().text));
  }
  TypedEntry entry;
  entry.ReadHeading(heading);
  entry.ReadBody(body);
  GameRecord record = entry.Record(place, position, input.options());
  if (is_too_long)
    Complaints(record).Fail(absl::StrCat("an entry may have at most ", kMostEntryLines, " lines"));
  return record;
}

}  // namespace miner
