#include "chess/notation/part_labels.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "chess/notation/twin_changes.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

enum class PartStyle : std::uint8_t { kSmall, kCapital, kNumeral };

struct PartLabel {
  PartStyle style;
  std::size_t index;
  std::size_t begin, end;
};

// "B:" may be Black's men, so it counts only after "A:" or in front of a change; so does a bare
// "II".
std::optional<PartLabel> PartLabelAt(std::string_view text, std::size_t at, bool allows_colon) {
  if (at > 0 && !absl::StrContains(" \t\r\n+([;,", text[at - 1])) return std::nullopt;
  constexpr std::array<std::string_view, 8> kNumerals = {"I", "II", "III", "IV",
                                                         "V", "VI", "VII", "VIII"};
  const std::size_t size = text.substr(at, 5).find_first_of(":). ");
  if (size == std::string_view::npos) return std::nullopt;
  const std::string_view name = text.substr(at, size);
  const std::size_t end = at + size + 1;
  const char sign = text[end - 1];
  const auto is_before_change = [&] { return BeginsLikeTwinChange(text.substr(end, 20)); };
  if (const auto* const numeral = std::find(kNumerals.begin(), kNumerals.end(), name);
      numeral != kNumerals.end() && (sign == ':' || sign == ')' || is_before_change()))
    return {{PartStyle::kNumeral, static_cast<std::size_t>(numeral - kNumerals.begin()), at, end}};
  if (size != 1 || !absl::ascii_isalpha(name[0]) || sign == ' ' || sign == '.') return std::nullopt;
  const auto index = static_cast<std::size_t>(absl::ascii_tolower(name[0]) - 'a');
  if (sign == ':' && index > 0 && !allows_colon && !is_before_change()) return std::nullopt;
  return {{absl::ascii_isupper(name[0]) ? PartStyle::kCapital : PartStyle::kSmall, index, at, end}};
}

// Lines within a part may have labels too, so one style counts: small letters if there are such.
std::vector<PartLabel> PartLabelsIn(std::string_view text, std::size_t known) {
  std::array<std::vector<PartLabel>, 3> by_style;
  std::array<std::size_t, 3> seen = {known, known, known};
  bool allows_colon = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::optional<PartLabel> label = PartLabelAt(text, at, allows_colon);
    if (!label) continue;
    const auto style = static_cast<std::size_t>(label->style);
    if (label->index > seen[style]) continue;
    seen[style] = std::max(seen[style], label->index + 1);
    allows_colon = allows_colon || text[label->end - 1] == ':';
    by_style[style].push_back(*label);
  }
  for (const PartStyle style : {PartStyle::kSmall, PartStyle::kNumeral, PartStyle::kCapital}) {
    const std::vector<PartLabel>& labels = by_style[static_cast<std::size_t>(style)];
    if (std::any_of(labels.begin(), labels.end(), [](const auto& one) { return one.index > 0; }))
      return labels;
  }
  return {};
}

std::size_t FirstMoveIn(std::string_view text) {
  for (std::size_t at = text.find("1."); at != std::string_view::npos;
       at = text.find("1.", at + 1)) {
    if (at == 0 || !absl::ascii_isalnum(text[at - 1])) return at;
  }
  return text.size();
}

}  // namespace

std::vector<PartText> PartTexts(std::string_view text, std::size_t known) {
  if (text.find_first_of(":)I") == std::string_view::npos) return {};
  const std::vector<PartLabel> labels = PartLabelsIn(text, known);
  std::vector<PartText> parts;
  for (auto label = labels.begin(); label != labels.end(); ++label) {
    const std::size_t end = label + 1 == labels.end() ? text.size() : label[1].begin;
    std::string_view own = text.substr(label->end, end - label->end);
    if (end < text.size() && (own.ends_with('+') || own.ends_with('('))) own.remove_suffix(1);
    const std::size_t first_move = FirstMoveIn(own);
    parts.push_back({label->index, label->begin, label->begin > 0 && text[label->begin - 1] == '+',
                     std::string(Trimmed(own.substr(0, first_move), " \t\r\n,;:.")),
                     std::string(Trimmed(own.substr(first_move)))});
  }
  return parts;
}

std::size_t SecondPartIn(std::string_view text) {
  for (const PartText& part : PartTexts(text)) {
    if (part.index > 0) return part.label;
  }
  return text.size();
}

}  // namespace miner
