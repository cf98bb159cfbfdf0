#include "workbench/tourneys/entry_file.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "chess/notation/study.h"
#include "workbench/library/kept_verdict.h"

namespace miner {
namespace {

bool IsUnicode(const std::string& bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  return bytes.find('\0') == std::string::npos && ToUtf8(bytes) == bytes;
}

std::size_t FirstLineOf(const GameRecord& record) {
  std::size_t line = 0;
  return absl::SimpleAtoi(record.place.substr(record.place.rfind(':') + 1), &line) ? line : 0;
}

void AddFaultyTexts(TextInput input, std::vector<EntryVersion>& entries) {
  std::size_t at = 0;
  for (std::string line; !entries.empty() && input.ReadLine(line);) {
    while (at + 1 < entries.size() && FirstLineOf(entries[at + 1].record) <= input.line_number())
      ++at;
    if (!entries[at].record.fault.ok()) absl::StrAppend(&entries[at].faulty_text, line, "\n");
  }
}

}  // namespace

bool EntryVersion::IsIllegal() const {
  return record.setup && !Position::FromSetup(*record.setup).ok();
}

StudyHeading EntryVersion::Heading() const {
  return record.game ? HeadingOf(*record.game) : HeadingOf(record.tags);
}

EntryFile ReadEntryFile(const StudySource& source) {
  const std::string& bytes = source.contents.value();
  ReadingOptions reading{.encoding = IsUnicode(bytes) ? "" : source.reading.encoding,
                         .language = source.reading.language,
                         .encoding_setting = "the tourney's Encoding setting",
                         .language_setting = "the Language setting"};
  const std::string identity = Digest({bytes});
  StudyReader reader(TextInput::FromBytes(bytes, source.text, reading));
  EntryFile file;
  while (std::optional<GameRecord> record = reader.Next()) {
    file.entries.push_back({.file = source.text,
                            .reading = reading,
                            .record = *std::move(record),
                            .identity = absl::StrCat(identity, ".", file.entries.size())});
  }
  file.status = reader.status();
  AddFaultyTexts(TextInput::FromBytes(bytes, source.text, reading), file.entries);
  return file;
}

}  // namespace miner
