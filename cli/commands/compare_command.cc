// miner compare: what a change of the rules does to a material.
#include "cli/choices/family_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "platform/status.h"
#include "reports/json/statistics_json.h"
#include "reports/pages/list_pages.h"
#include "reports/text/statistics_text.h"

namespace miner {
namespace {

class CompareCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "compare",
            .summary = "Show which results and depths of a material change under other rules",
            .example =
                "miner compare KPK --rules stalemate-wins\n"
                "counts the draws that become wins, and the wins that get shorter.",
            .takes_rules = true};
  }

  void Declare(Options& options) override {
    family_.Declare(options);
    options.Choice("metric", metric_, {{"dtz", Metric::kDtz}, {"dtm", Metric::kDtm}},
                   "The depth to compare (default: dtm, but dtz under the 50-move rule)");
    DeclareCounting(options, request_.counting);
    options.Number("examples", request_.examples,
                   "How many of the most extreme positions to list (default: 3)", 0, 10000);
    options.HtmlFile(html_path_);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(request_.family, family_.Get(context));
    if (context.rules() == Rules::kCodex) {
      return absl::InvalidArgumentError(
          "--rules must name the rules to compare with the Codex, such as stalemate-wins");
    }
    request_.metric =
        metric_.value_or(context.rules() == Rules::kFiftyMove ? Metric::kDtz : Metric::kDtm);
    const auto show = [&](const Comparison& comparison) {
      if (html_path_ != "-")
        context.Print(context.json() ? JsonText(ComparisonJson(comparison))
                                     : ComparisonText(comparison));
      return absl::OkStatus();
    };
    MINER_ASSIGN_OR_RETURN(
        const auto result,
        context.Run(CompareRequest{request_, context.rules(), !html_path_.empty(), show}));
    if (html_path_.empty()) return absl::OkStatus();
    return WriteOutputFile(html_path_, ComparisonHtml(result));
  }

 private:
  std::string html_path_;
  FamilyChoice family_;
  StatisticsRequest request_;
  std::optional<Metric> metric_;
};

}  // namespace

std::unique_ptr<Command> MakeCompareCommand() { return std::make_unique<CompareCommand>(); }

}  // namespace miner
