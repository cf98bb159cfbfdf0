#include "cli/metric_choice.h"

namespace miner {

void MetricChoice::Declare(Options& options, Offer offer) {
  std::vector<std::pair<std::string, Choice>> choices = {
      {"dtz", {Metric::kDtz}}, {"dtm", {Metric::kDtm}}, {"dtz50", {Metric::kDtz, true}}};
  std::string help =
      "Depth to a capture or pawn move (default), to mate, or under the 50-move rule";
  if (offer == Offer::kDepthsAndResult) {
    choices.emplace_back("result", Choice{Metric::kResult});
    help += "; or no depths";
  }
  options.Choice("--metric", choice_, choices, help);
}

absl::StatusOr<TablebaseOptions> MetricChoice::TablebaseOptionsOf(const Context& context) const {
  TablebaseOptions options = context.tablebase_options();
  if (!choice_.means_fifty_moves) return options;
  if (options.rules != Rules::kCodex && options.rules != Rules::kFiftyMove) {
    return absl::InvalidArgumentError(
        std::string("--metric dtz50 means --rules fifty-move, which contradicts --rules ") +
        RulesName(options.rules));
  }
  options.rules = Rules::kFiftyMove;
  return options;
}

}  // namespace miner
