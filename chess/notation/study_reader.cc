#include "chess/notation/study_reader.h"

#include <filesystem>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "chess/notation/fen_fields.h"
#include "chess/notation/reading/olive.h"
#include "chess/notation/reading/other_formats.h"
#include "chess/notation/reading/popeye.h"
#include "chess/notation/reading/position_lines.h"
#include "chess/notation/reading/typed_entries.h"
#include "chess/notation/spelling.h"
#include "platform/status.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

enum class FileKind { kPgn, kOlive, kPopeye, kEntries, kPositions };

// Looks past a title for the lines that tell the kind.
class KindFinder {
 public:
  explicit KindFinder(const TextInput& input) : input_(input) {}

  void Read(std::string_view line, std::string_view previous) {
    const std::string_view text = Trimmed(line);
    if (text.empty() || text.starts_with('#')) return;
    const EntryLine kind = KindOfLine(text, input_.options());
    if (has_position_) return ReadAfterPosition(kind);
    if (IsOliveLine(line, previous)) {
      kind_ = FileKind::kOlive;
    } else if (IsPopeyeLine(text)) {
      kind_ = FileKind::kPopeye;
    } else if (text.starts_with('[') || (text.starts_with("1.") && kind == EntryLine::kSolution)) {
      kind_ = FileKind::kPgn;
    } else if (GameRecord record = PositionLines().RecordOf("", text, input_.options());
               record.setup && kind != EntryLine::kOneSide) {
      has_position_ = true;
      // Whoever writes to a pipe may be waiting for the answer.
      if (input_.name() == "standard input" && other_lines_ == 0) kind_ = FileKind::kPositions;
    } else if (kind == EntryLine::kOneSide ||
               (kind == EntryLine::kPosition && !BeginsWithPlacement(text))) {
      kind_ = FileKind::kEntries;
    } else {
      has_bad_fen_ = has_bad_fen_ || BeginsWithPlacement(text);
      if (other_lines_++ == 0)
        first_fault_ = std::string(absl::StripPrefix(record.fault.message(), ": "));
    }
  }

  [[nodiscard]] bool HasPosition() const { return has_position_; }
  [[nodiscard]] bool IsSettled() const { return kind_.has_value(); }

  [[nodiscard]] std::optional<FileKind> kind() const {
    if (kind_ || has_position_ || has_bad_fen_) return kind_.value_or(FileKind::kPositions);
    if (absl::EndsWithIgnoreCase(input_.name(), ".pgn")) return FileKind::kPgn;
    if (absl::EndsWithIgnoreCase(input_.name(), ".olv")) return FileKind::kOlive;
    return other_lines_ > 1 ? std::nullopt : std::optional(FileKind::kPositions);
  }

  [[nodiscard]] const std::string& first_fault() const { return first_fault_; }

 private:
  void ReadAfterPosition(EntryLine kind) {
    if (kind == EntryLine::kSolution || kind == EntryLine::kTask) kind_ = FileKind::kEntries;
    if (kind == EntryLine::kPosition) kind_ = FileKind::kPositions;
  }

  const TextInput& input_;
  std::optional<FileKind> kind_;
  bool has_position_ = false;
  bool has_bad_fen_ = false;
  int other_lines_ = 0;
  std::string first_fault_;
};

}  // namespace

absl::StatusOr<StudyReader> StudyReader::Open(const std::string& path,
                                              const ReadingOptions& options) {
  MINER_ASSIGN_OR_RETURN(TextInput input, TextInput::Open(path, options));
  return StudyReader(std::move(input));
}

absl::StatusOr<StudyReader> StudyReader::OpenFileOrPosition(const std::string& argument,
                                                            const ReadingOptions& options) {
  std::error_code ignored;
  if (argument == "-" || std::filesystem::exists(argument, ignored)) return Open(argument, options);
  const GameRecord record = PositionLines().RecordOf("the position", Trimmed(argument), options);
  ReadingOptions typed = options;
  typed.encoding.clear();
  if (record.setup) return StudyReader(TextInput::FromBytes(argument, "argument", typed));
  const bool looks_like_file =
      !absl::StrContains(argument, "://") && (std::filesystem::path(argument).has_extension() ||
                                              argument.find_first_of(" /") == std::string::npos);
  if (looks_like_file) return Open(argument, options);
  return record.fault;
}

StudyReader::StudyReader(TextInput input) : input_(std::make_unique<TextInput>(std::move(input))) {}

StudyReader::StudyReader(const std::string& name, const Game& game)
    : StudyReader(TextInput::FromBytes("", name)) {
  read_ = [left = std::optional(
               GameRecord{name, game.tags(), game.start().setup(), game, {}, {}})]() mutable {
    return std::exchange(left, std::nullopt);
  };
}

StudyReader::StudyReader(std::vector<GameRecord> records, const ReadingOptions& options)
    : StudyReader(TextInput::FromBytes("", "the studies", options)) {
  read_ = [left = std::move(records), next = std::size_t{0}]() mutable {
    return next < left.size() ? std::optional(std::move(left[next++])) : std::nullopt;
  };
}

StudyReader::ReadRecord StudyReader::ReaderOfTable(StudyTable table,
                                                   const std::vector<std::string>& title) {
  for (std::size_t i = 0; i < title.size(); ++i) {
    const std::string_view text = Trimmed(title[i], " \t,;|\"");
    if (text.empty() || text.starts_with('#') || text.starts_with("sep=")) continue;
    first_warnings_.push_back(absl::StrCat(input_->Place(i + 1), ": ", Quoted(text),
                                           " stands above the header, and is skipped"));
  }
  return [&input = *input_, table = std::move(table)]() mutable { return table.ReadRow(input); };
}

StudyReader::ReadRecord StudyReader::Refuse(const std::string& what) {
  refusal_ = absl::InvalidArgumentError(absl::StrCat(input_->name(), " is ", what));
  return [] { return std::nullopt; };
}

StudyReader::ReadRecord StudyReader::FindKind() {
  constexpr std::size_t kLongestTitle = 100;
  TextInput& input = *input_;
  std::vector<std::string> lines;
  KindFinder finder(input);
  std::string start;  // Enough to tell another format.
  std::string line;
  while ((!finder.IsSettled() || Trimmed(start) == "[") && lines.size() < kLongestTitle &&
         input.ReadLine(line)) {
    start += line.substr(0, kLongestTitle);
    std::optional<StudyTable> table =
        finder.HasPosition() ? std::nullopt : StudyTable::FromHeader(line);
    if (table && OtherFormatByStart(start).empty()) return ReaderOfTable(*std::move(table), lines);
    if (!finder.IsSettled()) finder.Read(line, lines.empty() ? "" : lines.back());
    lines.push_back(line);
  }
  const std::optional<FileKind> kind = finder.kind();
  if (!input.status().ok()) start += line;
  // Documents and spreadsheets are packed archives too, so there the name says more.
  const bool is_known = finder.IsSettled() || finder.HasPosition();
  std::string other = is_known ? "" : OtherFormatByName(input.name());
  if (other.empty() && kind != FileKind::kOlive) other = OtherFormatByStart(start);
  if (!other.empty()) return Refuse(other);
  if (!kind && input.status().ok()) {
    return Refuse(absl::StrCat(
        "in no form that miner reads: PGN, Olive, Popeye, a table with a fen column, or positions. "
        "Its first line is ",
        finder.first_fault()));
  }
  for (; !lines.empty(); lines.pop_back()) input.UnreadLine(std::move(lines.back()));
  if (!kind) return [] { return std::nullopt; };
  if (kind == FileKind::kPgn)
    return [reader = PgnReader(input)]() mutable { return reader.Next(); };
  if (kind == FileKind::kOlive) return [&input] { return ReadOliveEntry(input); };
  if (kind == FileKind::kPopeye) return [&input] { return ReadPopeyeProblem(input); };
  if (kind == FileKind::kEntries) return [&input] { return ReadTypedEntry(input); };
  return [&input, reader = PositionLines()]() mutable { return reader.Next(input); };
}

std::optional<GameRecord> StudyReader::Next() {
  if (!read_) read_ = FindKind();
  std::optional<GameRecord> record = read_();
  if (!record) return record;
  has_records_ = true;
  if (std::optional<std::string> warning = input_->TakeWarning())
    first_warnings_.push_back(*std::move(warning));
  record->warnings.insert(record->warnings.begin(), first_warnings_.begin(), first_warnings_.end());
  first_warnings_.clear();
  return record;
}

absl::Status StudyReader::status() const {
  if (!refusal_.ok()) return refusal_;
  if (!input_->status().ok() || has_records_) return input_->status();
  return absl::InvalidArgumentError(absl::StrCat(input_->name(), " holds no study or position"));
}

}  // namespace miner
