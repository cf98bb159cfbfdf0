#include "reports/text/numbers.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace miner {

std::string WithSeparators(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string Counted(std::uint64_t number, std::string_view singular, std::string_view plural) {
  std::string text = WithSeparators(number) + " ";
  if (number == 1) return text.append(singular);
  return plural.empty() ? text.append(singular).append("s") : text.append(plural);
}

std::string PercentText(std::uint64_t part, std::uint64_t whole) {
  if (part == 0 || whole == 0) return "0%";
  if (part == whole) return "100%";
  const double percent = 100.0 * static_cast<double>(part) / static_cast<double>(whole);
  if (percent < 0.1) return "<0.1%";
  if (percent > 99.9 && part < whole) return ">99.9%";
  return absl::StrFormat("%.1f%%", percent);
}

std::string DurationText(double seconds) {
  constexpr double kMinute = 60;
  constexpr double kHour = 60 * kMinute;
  constexpr double kDay = 24 * kHour;
  if (seconds < 1) return "under a second";
  if (seconds < 2 * kMinute) return absl::StrFormat("%.0f s", seconds);
  if (seconds < 2 * kHour) return absl::StrFormat("%.0f min", seconds / kMinute);
  if (seconds < 2 * kDay) return absl::StrFormat("%.1f h", seconds / kHour);
  return absl::StrFormat("%.0f days", seconds / kDay);
}

std::string MetricLabel(Metric metric, Rules rules) {
  if (metric == Metric::kResult) return "result";
  if (metric == Metric::kDtm) return "DTM";
  if (metric == Metric::kDtc) return "DTC";
  return rules == Rules::kFiftyMove ? "DTZ50" : "DTZ";
}

std::string DepthText(Value value) {
  return absl::StrCat(Counted(static_cast<std::uint64_t>(value.depth.count()), "ply", "plies"),
                      " (", Counted(static_cast<std::uint64_t>(value.Moves()), "move"), ")");
}

std::string ValueText(Value value, Metric metric, Rules rules) {
  const char* outcome = OutcomeName(value.outcome, rules);
  if (value.outcome == Outcome::kDraw || metric == Metric::kResult) return outcome;
  return absl::StrCat(outcome, ", ", MetricLabel(metric, rules), " ", DepthText(value));
}

std::string KnowledgeText(const Knowledge& enclosure, std::string_view article) {
  if (enclosure.outcome()) return std::string(article) + OutcomeName(enclosure.at_least);
  if (enclosure.at_least == Outcome::kDraw) return "at least a draw";
  return enclosure.at_most == Outcome::kDraw ? "at most a draw" : "open";
}

}  // namespace miner
