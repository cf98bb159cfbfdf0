// miner stats: the results, depths and deepest positions of a material.
#include "chess/status.h"
#include "cli/commands.h"
#include "cli/family_choice.h"
#include "cli/metric_choice.h"
#include "reports/statistics_json.h"
#include "reports/statistics_text.h"

namespace miner {
namespace {

class StatsCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "stats",
            .summary = "Count the results and depths of a material, for each side to move",
            .example =
                "miner stats KBBK --bishops opposite --metric dtm --count full\n"
                "counts the mates in 1 to 19 moves with two bishops.",
            .takes_rules = true};
  }

  void Declare(Options& options) override {
    family_.Declare(options);
    metric_.Declare(options, MetricChoice::Offer::kDepths);
    DeclareCounting(options, request_.counting);
    options.Number("--examples", request_.examples,
                   "How many of the deepest positions to list (default: 3)", 0, 10000);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(request_.family, family_.Get());
    request_.metric = metric_.metric();
    MINER_ASSIGN_OR_RETURN(const TablebaseOptions options, metric_.TablebaseOptionsOf(context));
    Tablebase tablebase(options);
    MINER_ASSIGN_OR_RETURN(const Statistics statistics,
                           GatherStatistics(tablebase, request_, &context.progress()));
    context.Print(context.json() ? StatisticsJson(statistics) : StatisticsText(statistics));
    return absl::OkStatus();
  }

 private:
  FamilyChoice family_;
  StatisticsRequest request_;
  MetricChoice metric_;
};

}  // namespace

std::unique_ptr<Command> MakeStatsCommand() { return std::make_unique<StatsCommand>(); }

}  // namespace miner
