#include "chess/notation/reading/other_formats.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

struct OtherFormat {
  const char* extensions;
  const char* starts;  // In lower case, without white space, and parted by bars.
  const char* name;
  const char* way_out;
};

constexpr const char* kSaveAsText = "save it as plain text, or copy the studies into a PGN file";

constexpr auto kOtherFormats = std::to_array<OtherFormat>({
    {"cbh cbg cba cbp cbt cbc cbs cbe cbj cbv cbz cbf cbi cbone 2cbh 2cbg", "",
     "a ChessBase database", "in ChessBase, select the games and export them as PGN"},
    {"si3 si4 si5 sg3 sg4 sg5 sn3 sn4 sn5", "scid.s", "a Scid database",
     "in Scid, export the games as PGN"},
    {"json jsonl ndjson", "[{|[[|[\"", "JSON",
     "give the studies as PGN, or as a table with a fen column"},
    {"xlsx xls ods numbers", "", "a spreadsheet", "save it as CSV, with a column named fen"},
    {"docx doc odt rtf pages", "{\\rtf", "a word processor's document", kSaveAsText},
    {"pdf", "%pdf-", "a PDF document", "copy the studies into a PGN or text file"},
    {"html htm xml", "<!doctype|<html|<?xml", "a web page or XML", kSaveAsText},
    {"zip 7z rar gz bz2 xz zst tar", "pk\x03\x04|rar!|bzh9", "a packed archive",
     "unpack it, and give the file inside"},
    {"png jpg jpeg gif bmp", "gif8", "a picture", "type the position as a FEN or a list of men"},
    {"sqlite db lcdb", "sqliteformat", "another program's database", "export the studies as PGN"},
    {"", "anfangproblem|debutprobleme", "Popeye's input in German or French",
     "use its English commands and letters"},
});

std::string Advice(const OtherFormat& format) {
  return absl::StrCat(format.name, ", which miner does not read; ", format.way_out);
}

// An object, and not a PGN comment that begins with a quotation.
bool BeginsJsonObject(std::string_view squeezed) {
  const std::size_t quote = squeezed.find('"', 2);
  return squeezed.starts_with("{\"") && quote != std::string_view::npos &&
         squeezed.substr(quote).starts_with("\":");
}

}  // namespace

std::string OtherFormatByStart(std::string_view start) {
  constexpr std::size_t kLongestStart = 200;
  std::string squeezed;
  for (const char letter : start.substr(0, kLongestStart)) {
    if (!absl::ascii_isspace(letter)) squeezed += absl::ascii_tolower(letter);
  }
  if (BeginsJsonObject(squeezed)) return OtherFormatByName(".json");
  for (const OtherFormat& format : kOtherFormats) {
    for (const absl::string_view known : absl::StrSplit(format.starts, '|', absl::SkipEmpty())) {
      if (absl::StartsWith(squeezed, known)) return Advice(format);
    }
  }
  return "";
}

std::string OtherFormatByName(std::string_view name) {
  for (const OtherFormat& format : kOtherFormats) {
    for (const absl::string_view known :
         absl::StrSplit(format.extensions, ' ', absl::SkipEmpty())) {
      if (absl::EndsWithIgnoreCase(ToAbsl(name), absl::StrCat(".", known))) return Advice(format);
    }
  }
  return "";
}

}  // namespace miner
