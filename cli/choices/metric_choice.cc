#include "cli/choices/metric_choice.h"

namespace miner {

void MetricChoice::Declare(Options& options, Offer offer) {
  std::vector<std::pair<std::string, Choice>> choices = {
      {"dtz", {Metric::kDtz}}, {"dtm", {Metric::kDtm}}, {"dtz50", {Metric::kDtz, true}}};
  std::string help =
      "Depth to a capture or pawn move (default), to mate, or under the 50-move rule";
  if (offer == Offer::kDepthsAndResult) {
    choices.emplace_back("dtc", Choice{Metric::kDtc});
    choices.emplace_back("result", Choice{Metric::kResult});
    help += "; to a capture or promotion; or no depths";
  }
  options.Choice("metric", choice_, choices, help);
}

absl::StatusOr<Rules> MetricChoice::RulesOf(const Context& context) const {
  const Rules rules = context.rules();
  if (!choice_.means_fifty_moves) return rules;
  if (rules == Rules::kCodex || rules == Rules::kFiftyMove) return Rules::kFiftyMove;
  return absl::InvalidArgumentError(
      std::string("--metric dtz50 means --rules fifty-move, which contradicts --rules ") +
      RulesName(rules));
}

}  // namespace miner
