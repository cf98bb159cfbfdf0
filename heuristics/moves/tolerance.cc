#include "heuristics/moves/tolerance.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "chess/notation/spelling.h"

namespace miner {
namespace {

constexpr std::array kToleranceWords = {"none",  "time-wasters", "promotion",   "move-order",
                                        "route", "minor-duals",  "second-keys", "duals"};

}  // namespace

bool Tolerance::Allows(Rival::Kind kind, bool is_key) const {
  const bool any_dual = duals && !is_key;
  const bool may_rejoin = second_keys || !is_key;
  switch (kind) {
    case Rival::Kind::kTimeWaster:
      return time_wasters || any_dual;
    case Rival::Kind::kPromotion:
      return promotion || any_dual;
    case Rival::Kind::kMoveOrder:
      return (move_order && may_rejoin) || any_dual;
    case Rival::Kind::kRoute:
      return (route && may_rejoin) || any_dual;
    case Rival::Kind::kUndecided:
    case Rival::Kind::kDual:
      return any_dual;
  }
  return false;
}

absl::StatusOr<Tolerance> ParseTolerance(std::string_view text) {
  Tolerance tolerance{false, false, false, false, false};
  const std::vector<std::string> words = absl::StrSplit(std::string(text), ',');
  for (std::string word : words) {
    absl::StripAsciiWhitespace(&word);
    const bool minor = word == "minor-duals" || word == "duals";
    if (word == "duals") tolerance.duals = true;
    if (word == "time-wasters" || word == "duals") tolerance.time_wasters = true;
    if (word == "promotion" || minor) tolerance.promotion = true;
    if (word == "move-order" || minor) tolerance.move_order = true;
    if (word == "route" || minor) tolerance.route = true;
    if (word == "second-keys") tolerance.second_keys = true;
    if (std::find(kToleranceWords.begin(), kToleranceWords.end(), word) == kToleranceWords.end()) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(word), " is not one of ", absl::StrJoin(kToleranceWords, ", ")));
    }
  }
  // By itself the word would mean nothing, so it stands for both kinds.
  if (tolerance.second_keys && !tolerance.move_order && !tolerance.route) {
    tolerance.move_order = tolerance.route = true;
  }
  return tolerance;
}

std::string ToleranceText(const Tolerance& tolerance) {
  if (tolerance.duals) return tolerance.second_keys ? "duals,second-keys" : "duals";
  std::vector<std::string> words;
  if (tolerance.time_wasters) words.emplace_back("time-wasters");
  if (tolerance.promotion && tolerance.move_order && tolerance.route) {
    words.emplace_back("minor-duals");
  } else {
    if (tolerance.promotion) words.emplace_back("promotion");
    if (tolerance.move_order) words.emplace_back("move-order");
    if (tolerance.route) words.emplace_back("route");
  }
  if (tolerance.second_keys) words.emplace_back("second-keys");
  return words.empty() ? "none" : absl::StrJoin(words, ",");
}

}  // namespace miner
