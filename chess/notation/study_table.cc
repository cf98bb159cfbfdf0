#include "chess/notation/study_table.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/notation/fen.h"
#include "chess/notation/reading/complaints.h"
#include "chess/notation/reading/record_builder.h"
#include "chess/notation/spelling.h"
#include "chess/notation/study.h"
#include "chess/notation/task_phrases.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

constexpr std::size_t kMostColumns = 1000;
constexpr std::string_view kSolutionColumn = "(moves)";
constexpr std::string_view kSideColumn = "(side)";
constexpr std::string_view kCommentColumn = "(comment)";

std::string PlainTitle(const std::string& title) {
  return absl::StrReplaceAll(
      absl::AsciiStrToLower(title),
      {{" ", ""}, {"_", ""}, {"-", ""}, {".", ""}, {":", ""}, {"(s)", ""}, {"*", ""}});
}

std::string_view TagOfColumn(const std::string& title) {
  constexpr auto kColumns = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"fen position epd startfen startposition", "FEN"},
      {"composer composers author authors autor auteur", "White"},
      {"year date jahr", "Date"},
      {"source event publication quelle", "Event"},
      {"stipulation stip task goal aim forderung", "Stipulation"},
      {"result", "Result"},
      {"solution mainline line moves lösung", kSolutionColumn},
      {"side tomove sidetomove turn", kSideColumn},
      {"comment comments note notes remark remarks", kCommentColumn},
      {"collection foundin", "Collection"},
  });
  const std::string plain = PlainTitle(title);
  for (const auto& [spellings, tag] : kColumns) {
    for (const absl::string_view spelling : absl::StrSplit(ToAbsl(spellings), ' ')) {
      if (plain == spelling) return tag;
    }
  }
  return {};
}

// Nothing if a quoted cell is still open at the end.
std::optional<std::vector<std::string>> SplitCells(std::string_view row, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::string_view rest = row.substr(i + 1);
    if (!quoted && row[i] == separator) {
      cells.emplace_back();
    } else if (row[i] != '"' || (!quoted && !Trimmed(cells.back()).empty())) {
      cells.back() += row[i];
    } else if (quoted && rest.starts_with('"')) {
      cells.back() += row[++i];
    } else {
      quoted = !quoted;
    }
  }
  if (quoted) return std::nullopt;
  for (std::string& cell : cells) cell = SingleSpaced(std::move(cell));
  return cells;
}

// Spreadsheets keep "+" and "=" from being formulas with an apostrophe.
std::string WithoutFormulaGuard(std::string cell) {
  if (cell.size() > 1 && cell[0] == '\'' && absl::StrContains("=+-@", cell[1])) cell.erase(0, 1);
  return cell;
}

// The column's side to move goes into a position that names none.
absl::Status ApplySide(const std::string& cell, std::string& position) {
  if (cell.empty()) return absl::OkStatus();
  std::optional<Color> side = ParseTask(cell).to_move;
  for (const Color color : kColors) {
    if (absl::StartsWithIgnoreCase(ColorName(color), cell)) side = color;
  }
  if (!side)
    return absl::InvalidArgumentError("the side to move must be w or b, not " + Quoted(cell));
  if (!NamesSideToMove(position)) position += side == Color::kWhite ? " w" : " b";
  const absl::StatusOr<Setup> setup = ParseSetup(position);
  if (!setup.ok() || setup->turn == side) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the row has ", ColorName(*side), " to move, but its FEN does not"));
}

std::string ResultForMover(const std::string& outcome, const std::string& position) {
  const absl::StatusOr<Setup> setup = ParseSetup(position);
  if (!setup.ok() || (outcome != "win" && outcome != "loss")) return outcome;
  return (outcome == "win") == (setup->turn == Color::kWhite) ? "1-0" : "0-1";
}

}  // namespace

std::optional<StudyTable> StudyTable::FromHeader(std::string_view line) {
  const std::string lower = absl::AsciiStrToLower(ToAbsl(line));
  if (!absl::StrContains(lower, "fen") && !absl::StrContains(lower, "position") &&
      !absl::StrContains(lower, "epd"))
    return std::nullopt;
  for (const char separator : {'\t', ';', ',', '|'}) {
    const std::optional<std::vector<std::string>> titles = SplitCells(line, separator);
    if (!titles || titles->size() > kMostColumns) continue;
    StudyTable table;
    table.separator_ = titles->size() > 1 ? separator : '\t';
    std::vector<std::string>& names = table.tag_names_;
    for (const std::string& title : *titles) {
      const std::string_view name = TagOfColumn(title);
      const bool is_repeated = std::find(names.begin(), names.end(), name) != names.end();
      names.emplace_back(is_repeated ? "" : name);
      if (names.back().empty() && !title.empty()) table.unused_titles_.push_back(Quoted(title));
      table.is_untitled_.push_back(title.empty());
      if (PlainTitle(title) == "dtz") table.has_depths_ = true;
    }
    if (std::find(names.begin(), names.end(), "FEN") != names.end()) return table;
  }
  return std::nullopt;
}

std::vector<std::string> StudyTable::ReadCells(const std::string& line, TextInput& input) const {
  constexpr std::size_t kMostLinesInRow = 50;
  std::string row = line;
  std::vector<std::string> further;
  for (std::string more;; row += " " + more) {
    if (auto cells = SplitCells(row, separator_)) return *std::move(cells);
    if (further.size() == kMostLinesInRow || !input.ReadLine(more)) break;
    further.push_back(more);
  }
  // The quote was part of the text after all.
  for (; !further.empty(); further.pop_back()) input.UnreadLine(std::move(further.back()));
  return absl::StrSplit(line, separator_);
}

// A row too may begin with #, as its number or its task.
bool StudyTable::IsRemark(const std::string& line) const {
  if (!line.starts_with('#')) return false;
  const std::vector<std::string> cells =
      SplitCells(line, separator_).value_or(std::vector<std::string>());
  const auto column = static_cast<std::size_t>(
      std::find(tag_names_.begin(), tag_names_.end(), "FEN") - tag_names_.begin());
  const bool is_row = line.size() > 1 && absl::ascii_isdigit(line[1]);
  return !is_row || column == 0 || column >= cells.size();
}

GameRecord StudyTable::RecordOf(const std::string& place, std::vector<std::string> cells,
                                const ReadingOptions& options) const {
  const std::size_t count = cells.size();
  cells.resize(tag_names_.size());
  std::map<std::string_view, std::string> row;
  for (std::size_t i = 0; i < cells.size(); ++i)
    row[tag_names_[i]] = WithoutFormulaGuard(std::move(cells[i]));
  const absl::Status side = ApplySide(row[kSideColumn], row["FEN"]);
  if (has_depths_) row["Result"] = ResultForMover(row["Result"], row["FEN"]);
  std::vector<Tag> tags = {{"FEN", row["FEN"]}};
  for (const char* const name : {"White", "Event", "Collection"}) {
    if (!row[name].empty()) tags.push_back({name, row[name]});
  }
  if (!row["Date"].empty()) tags.push_back(DateTag(row["Date"]));
  if (row["Stipulation"].empty() && ParseStipulation(row["Result"]) != Stipulation::kUnknown) {
    std::swap(row["Stipulation"], row["Result"]);
  }
  if (!row["Result"].empty()) tags.push_back({"Result", row["Result"]});
  AddTaskTags(row["Stipulation"], tags);
  // The label keeps a remark such as "Mate in 5" from setting the task.
  const std::string& remark = row[kCommentColumn];
  const std::string comment = AsMoveTextComment(remark.empty() ? "" : "Note: " + remark);
  GameRecord record = AssembleGame(place, std::move(tags), comment + row[kSolutionColumn], options);
  if (!side.ok())
    record.fault = absl::InvalidArgumentError(absl::StrCat(place, ": ", side.message()));
  if (count > tag_names_.size()) {
    record.fault = absl::InvalidArgumentError(
        absl::StrCat(place, ": the row has ", count, " cells but the header ", tag_names_.size()));
  }
  return record;
}

std::optional<GameRecord> StudyTable::ReadRow(TextInput& input) {
  for (std::string line; input.ReadLine(line);) {
    if (IsRemark(line)) continue;
    if (std::optional<StudyTable> next = FromHeader(line)) {
      *this = *std::move(next);
      continue;
    }
    const std::string place = input.Place();
    std::vector<std::string> cells = ReadCells(line, input);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (cells.empty()) continue;
    for (std::size_t i = 0; i < std::min(cells.size(), is_untitled_.size()); ++i) {
      if (!is_untitled_[i] || cells[i].empty()) continue;
      is_untitled_[i] = false;
      unused_titles_.push_back(absl::StrCat("number ", i + 1));
    }
    GameRecord record = RecordOf(place, std::move(cells), input.options());
    if (!unused_titles_.empty()) {
      const bool is_one = unused_titles_.size() == 1;
      Complaints(record).Warn(absl::StrCat(is_one ? "the column " : "the columns ",
                                           absl::StrJoin(std::exchange(unused_titles_, {}), ", "),
                                           is_one ? " is" : " are", " not used"));
    }
    return record;
  }
  return std::nullopt;
}

std::optional<GameRecord> StudyTable::ReadRow(TextInput& input) const {
  return StudyTable(*this).ReadRow(input);
}

}  // namespace miner
