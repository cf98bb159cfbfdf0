#include "chess/notation/pgn_words.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

struct Sign {
  std::string_view text;
  std::uint8_t nag;
};

// Longer signs come before those that they end with.
constexpr auto kSigns = std::to_array<Sign>(
    {{"!!", 3},   {"??", 4},   {"!?", 5},   {"?!", 6},  {"!", 1},   {"?", 2},    {"+/-", 16},
     {"-/+", 17}, {"+/=", 14}, {"=/+", 15}, {"+-", 18}, {"-+", 19}, {"+=", 14},  {"=+", 15},
     {"=/∞", 44}, {"=∞", 44},  {"=", 10},   {"±", 16},  {"∓", 17},  {"⩲", 14},   {"⩱", 15},
     {"∞", 13},   {"□", 7},    {"⨀", 22},   {"⊙", 22},  {"ʘ", 22},  {"‼", 3},    {"⁇", 4},
     {"⁉", 5},    {"⁈", 6},    {"⟳", 32},   {"↑", 36},  {"→", 40},  {"⯹", 44}, {"⇆", 132},
     {"⇄", 132},  {"⨁", 138},  {"⊕", 138},  {"∆", 140}, {"Δ", 140}, {"∇", 141},  {"⌓", 142},
     {"❗", 1},    {"❓", 2},    {"○", 26}});

std::string_view AsResult(std::string_view word) {
  if (word == "*") return "*";
  const auto is_half = [](std::string_view score) {
    return score == "1/2" || score == "0.5" || score == ".5" || score == "=";
  };
  if (word == "1/2") return "1/2-1/2";
  const std::size_t dash = word.find_first_of("-:");
  if (dash == std::string_view::npos) return "";
  const std::string_view white = word.substr(0, dash);
  const std::string_view black = word.substr(dash + 1);
  if (white == "1" && black == "0") return "1-0";
  if (white == "0" && black == "1") return "0-1";
  return is_half(white) && is_half(black) ? "1/2-1/2" : "";
}

void TakeMoveNumber(PgnWord& parts) {
  std::string_view& word = parts.move;
  std::size_t digits = 0;
  while (digits < word.size() && absl::ascii_isdigit(word[digits])) ++digits;
  if (digits < word.size() && word[digits] == '-') return;  // Castling with zeros.
  constexpr std::size_t kMostDigits = 7;
  if (int number = 0; digits > 0 && digits <= kMostDigits &&
                      absl::SimpleAtoi(ToAbsl(word.substr(0, digits)), &number)) {
    parts.number = number;
  }
  word.remove_prefix(digits);
  parts.dots = static_cast<int>(std::min(word.find_first_not_of('.'), word.size()));
  word.remove_prefix(static_cast<std::size_t>(parts.dots));
  while (word.ends_with('.')) word.remove_suffix(1);
}

bool TakeSign(PgnWord& parts) {
  if (parts.move.empty() || absl::ascii_isalnum(parts.move.back())) return false;
  for (const Sign& sign : kSigns) {
    if (parts.move.back() != sign.text.back() || !parts.move.ends_with(sign.text)) continue;
    parts.move.remove_suffix(sign.text.size());
    parts.nags.insert(parts.nags.begin(), Nag{sign.nag});
    return true;
  }
  return false;
}

}  // namespace

PgnWord SplitPgnWord(std::string_view word) {
  PgnWord parts;
  // Most words are a bare move, or a move's number.
  if (word.empty() || (absl::ascii_isalpha(word.front()) && absl::ascii_isdigit(word.back()))) {
    parts.move = word;
    return parts;
  }
  if (word.back() != '.') parts.result = AsResult(word);
  if (!parts.result.empty()) return parts;
  if (word.starts_with('$')) {
    const std::size_t end = std::min(word.find_first_not_of("0123456789", 1), word.size());
    unsigned number = 0;
    if (end == word.size() && absl::SimpleAtoi(ToAbsl(word.substr(1)), &number)) {
      // Some programs number signs of their own beyond the standard's range.
      if (number <= 255) parts.nags.push_back(static_cast<Nag>(number));
      return parts;
    }
  }
  if (word == "N") {
    parts.nags.push_back(Nag{146});  // A novelty.
    return parts;
  }
  parts.move = word;
  TakeMoveNumber(parts);
  if (parts.move.empty()) return parts;
  while (TakeSign(parts)) {
  }
  const std::string_view bare = Trimmed(parts.move, "+#.");
  if (bare.empty() || bare == "e.p" || bare == "ep" || bare == "ch") parts.move = {};
  return parts;
}

}  // namespace miner
