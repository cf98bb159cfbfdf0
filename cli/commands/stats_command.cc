// miner stats: the results, depths and deepest positions of a material.
#include "cli/choices/family_choice.h"
#include "cli/choices/metric_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "platform/status.h"
#include "reports/json/statistics_json.h"
#include "reports/pages/list_pages.h"
#include "reports/text/statistics_text.h"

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
    options.Number("examples", request_.examples,
                   "How many of the deepest positions to list (default: 3)", 0, 10000);
    options.HtmlFile(html_path_);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(request_.family, family_.Get(context));
    request_.metric = metric_.metric();
    MINER_ASSIGN_OR_RETURN(const Rules rules, metric_.RulesOf(context));
    const auto show = [&](const Statistics& statistics) {
      if (html_path_ != "-")
        context.Print(context.json() ? JsonText(StatisticsJson(statistics))
                                     : StatisticsText(statistics));
      return absl::OkStatus();
    };
    MINER_ASSIGN_OR_RETURN(const auto result,
                           context.Run(StatsRequest{request_, rules, !html_path_.empty(), show}));
    if (html_path_.empty()) return absl::OkStatus();
    return WriteOutputFile(html_path_, StatisticsHtml(result));
  }

 private:
  std::string html_path_;
  FamilyChoice family_;
  StatisticsRequest request_;
  MetricChoice metric_;
};

}  // namespace

std::unique_ptr<Command> MakeStatsCommand() { return std::make_unique<StatsCommand>(); }

}  // namespace miner
