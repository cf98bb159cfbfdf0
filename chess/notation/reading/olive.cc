#include "chess/notation/reading/olive.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "chess/notation/reading/complaints.h"
#include "chess/notation/reading/problem.h"
#include "chess/notation/reading/record_builder.h"
#include "chess/notation/reading/yaml_document.h"
#include "chess/notation/spelling.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

bool IsMarkerLine(std::string_view line, std::string_view marker) {
  return line.starts_with(marker) &&
         (line.size() == marker.size() || absl::ascii_isspace(line[marker.size()]));
}

// "OliveSourceId" for "source-id".
std::string TagNameOfPath(std::string_view path) {
  std::string name = "Olive";
  bool begins_word = true;
  for (const char letter : path) {
    const bool is_kept = absl::ascii_isalnum(letter);
    if (is_kept) name += begins_word ? absl::ascii_toupper(letter) : letter;
    begins_word = !is_kept;
  }
  return name;
}

// Each field is taken out as it is used, and those that are left become tags.
class OliveEntry {
 public:
  OliveEntry(std::vector<YamlText> texts, std::string place, ReadingOptions options)
      : texts_(std::move(texts)), place_(std::move(place)), options_(std::move(options)) {}

  GameRecord Record() {
    Problem problem{place_};
    TakeMen(problem);
    TakeTwins(problem);
    problem.stipulation = Take("stipulation");
    problem.options = Take("options");
    problem.remarks = Take("comments");
    // YACPDB puts quotes around a solution even where YAML needs none.
    problem.solution = Trimmed(Take("solution"), "\" \t\r\n");
    problem.tags = TakeHeading();
    AddRemainingFields(problem.tags);
    return RecordOf(std::move(problem), options_);
  }

 private:
  std::vector<std::string> TakeAll(std::string_view path) {
    std::vector<std::string> found;
    std::erase_if(texts_, [&](const YamlText& field) {
      if (field.path == path) found.push_back(field.text);
      return field.path == path;
    });
    return found;
  }

  std::string Take(std::string_view path) { return absl::StrJoin(TakeAll(path), "; "); }

  void TakeMen(Problem& problem) {
    if (const std::string men = Take("algebraic/neutral"); !men.empty())
      problem.Refuse(absl::StrCat("algebraic/neutral: ", Quoted(men), " is not orthodox chess"));
    for (const Color color : kColors) {
      for (const std::string& man : TakeAll("algebraic/" + absl::AsciiStrToLower(ColorName(color))))
        problem.AddMen(color, man);
    }
    if (problem.men.Occupied().Empty()) problem.Refuse("the entry has no men under \"algebraic\"");
  }

  // A change for a) makes the diagram a zero position.
  void TakeTwins(Problem& problem) {
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      const std::string change = Take(std::string("twins/") + letter);
      if (letter == 'a') problem.is_zero_position = !change.empty();
      if (!change.empty()) problem.twins.push_back(change);
    }
    for (const std::string& change : TakeAll("twins")) problem.twins.push_back(change);
  }

  std::string TakeDate(const std::string& path) {
    std::string date = Take(path);
    if (date.empty()) date = Take(path + "/year");
    for (const char* const field : {"/month", "/day"}) {
      const std::string part = Take(path + field);
      if (!part.empty()) absl::StrAppend(&date, part.size() == 1 ? "-0" : "-", part);
    }
    return date;
  }

  // Older files have texts for the source and the date, and newer ones have fields.
  std::vector<Tag> TakeHeading() {
    std::vector<Tag> tags;
    if (const std::string names = Take("authors"); !names.empty()) tags.push_back({"White", names});
    std::vector<std::string> source;
    for (const char* const path : {"distinction", "award/distinction", "source", "source/name"}) {
      if (std::string part = Take(path); !part.empty()) source.push_back(std::move(part));
    }
    if (!source.empty()) tags.push_back({"Event", absl::StrJoin(source, ", ")});
    std::string date = TakeDate("source/date");
    if (date.empty()) date = TakeDate("date");
    if (!date.empty()) tags.push_back(DateTag(date));
    return tags;
  }

  void AddRemainingFields(std::vector<Tag>& tags) {
    while (!texts_.empty() && tags.size() <= 2 * PgnReader::kMostTags) {
      const std::string path = texts_.front().path;
      tags.push_back({TagNameOfPath(path), Take(path)});
    }
  }

  std::vector<YamlText> texts_;
  std::string place_;
  ReadingOptions options_;
};

// The lines up to the next marker; past the limit on size, only enough of them to exceed it.
std::string ReadDocument(TextInput& input) {
  std::string text;
  for (std::string line; input.ReadLine(line) && !IsMarkerLine(line, "...");) {
    if (IsMarkerLine(line, "---") && !text.empty()) {
      input.UnreadLine(std::move(line));
      break;
    }
    if (text.size() <= YamlDocument::kMostBytes) absl::StrAppend(&text, line, "\n");
  }
  return text;
}

bool HasMoreLines(TextInput& input) {
  std::string line;
  if (!input.ReadLine(line)) return false;
  input.UnreadLine(std::move(line));
  return true;
}

}  // namespace

bool IsOliveLine(std::string_view line, std::string_view previous) {
  const std::size_t key_end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz-");
  const bool has_key = key_end > 0 && key_end < line.size() && line[key_end] == ':';
  const bool is_in_braces =
      Trimmed(line, "- ").starts_with('{') && absl::StrContains(ToAbsl(line), "algebraic");
  return is_in_braces || line.starts_with("algebraic:") || line.starts_with("authors:") ||
         (has_key && IsMarkerLine(previous, "---"));
}

std::optional<GameRecord> ReadOliveEntry(TextInput& input) {
  while (HasMoreLines(input)) {
    const std::size_t first_line = input.line_number() + 1;
    YamlDocument document = ParseYaml(ReadDocument(input));
    if (!input.status().ok()) break;
    if (!document.fault.empty()) {
      GameRecord record{input.Place(first_line), {}, {}, {}, {}, {}};
      Complaints(record, &input).Fail(document.fault, first_line + document.fault_line);
      return record;
    }
    if (document.texts.empty()) continue;
    return OliveEntry(std::move(document.texts), input.Place(first_line), input.options()).Record();
  }
  return std::nullopt;
}

}  // namespace miner
