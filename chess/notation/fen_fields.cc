#include "chess/notation/fen_fields.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/board/square.h"
#include "chess/notation/spelling.h"
#include "chess/notation/text_input.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

constexpr std::size_t kLongestPosition = 65536;

bool IsLink(std::string_view text) {
  const std::string_view host = text.substr(0, text.find('/'));
  return host == "http:" || host == "https:" ||
         (host.size() < text.size() && host.find_first_of(kBlanks) == std::string_view::npos &&
          (host.starts_with("www.") || host.ends_with(".org") || host.ends_with(".com") ||
           host.ends_with(".info")));
}

// As Lichess names them in a path.
bool LinksToVariant(std::string_view link) {
  constexpr std::array kVariants = {"/antichess/",   "/atomic/",    "/chess960/",
                                    "/crazyhouse/",  "/horde/",     "/kingofthehill/",
                                    "/racingkings/", "/threecheck/"};
  const std::string lower = absl::AsciiStrToLower(ToAbsl(link));
  return std::any_of(kVariants.begin(), kVariants.end(),
                     [&](const char* variant) { return absl::StrContains(lower, variant); });
}

std::string PercentDecoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '%' && i + 2 < text.size() && absl::ascii_isxdigit(text[i + 1]) &&
        absl::ascii_isxdigit(text[i + 2])) {
      decoded += absl::HexStringToBytes(ToAbsl(text.substr(i + 1, 2)));
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return ToUtf8(std::move(decoded));
}

// Sites put a FEN at the end of the path or in a parameter, with _ or + for a space.
std::optional<std::string> FenInLink(std::string_view link) {
  for (const absl::string_view field : absl::StrSplit(ToAbsl(link), absl::ByAnyChar("?&=#"))) {
    const std::string text =
        absl::StrReplaceAll(PercentDecoded(ToStd(field)), {{"_", " "}, {"+", " "}});
    const std::string_view path = Trimmed(std::string_view(text).substr(0, text.find(' ')), "/");
    const std::vector<absl::string_view> parts = absl::StrSplit(ToAbsl(path), '/');
    if (parts.size() < 8) continue;
    return text.substr(static_cast<std::size_t>(parts[parts.size() - 8].data() - text.data()));
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<std::string> BarePosition(std::string_view text) {
  if (text.size() > kLongestPosition) {
    return absl::InvalidArgumentError(
        absl::StrCat("a position may take at most ", kLongestPosition, " characters"));
  }
  std::string plain = PlainSigns(text);
  std::string_view line = Trimmed(plain);
  if (line.starts_with('"')) line = Trimmed(Trimmed(line, "\""));
  if (line.starts_with("<http")) line = Trimmed(line, "<>");
  if (line.empty()) return absl::InvalidArgumentError("the position is empty");
  if (IsLink(line)) {
    if (LinksToVariant(line))
      return absl::InvalidArgumentError("the link " + Quoted(line) + " is not to orthodox chess");
    if (std::optional<std::string> fen = FenInLink(line)) return *std::move(fen);
    return absl::InvalidArgumentError(
        absl::StrCat("the link ", Quoted(line), " holds no FEN, and links are not followed"));
  }
  if (line.find(' ') != std::string_view::npos) return std::string(line);
  return absl::StrReplaceAll(ToAbsl(line), {{"_", " "}});
}

bool BeginsWithPlacement(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(kBlanks));
  return !IsLink(word) && std::count(word.begin(), word.end(), '/') >= 2;
}

FenFields SplitFen(std::string_view text) {
  FenFields fields{};
  fields.rest = Trimmed(text);
  const auto take = [&rest = fields.rest](auto fits) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n;"));
    if (word.empty() || !fits(word)) return std::string_view();
    rest = Trimmed(rest.substr(word.size()));
    return word;
  };
  const auto made_of = [](std::string_view letters) {
    return [letters](std::string_view word) {
      return word.find_first_not_of(letters) == std::string_view::npos;
    };
  };
  fields.board = take([](std::string_view) { return true; });
  fields.turn = take([&](std::string_view w) { return w.size() == 1 && made_of("wbWB")(w); });
  if (fields.turn.empty()) return fields;
  fields.castling = take(made_of("KQkq-"));
  fields.en_passant = take([](std::string_view w) { return w == "-" || Square::Parse(w); });
  fields.clock = take(made_of("0123456789"));
  fields.number = take(made_of("0123456789"));
  return fields;
}

bool AreEpdOperations(std::string_view rest) {
  constexpr std::array<std::string_view, 9> kOpcodes = {"bm ", "am ", "id ",   "c0 ",  "dm ",
                                                        "pv ", "ce ", "hmvc ", "fmvn "};
  return rest.find(';') != std::string_view::npos ||
         std::any_of(kOpcodes.begin(), kOpcodes.end(),
                     [&](std::string_view opcode) { return rest.starts_with(opcode); });
}

}  // namespace miner
