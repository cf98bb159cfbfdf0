// miner compare: what a change of the rules does to a material.
#include "chess/status.h"
#include "cli/commands.h"
#include "cli/family_choice.h"
#include "miner/comparison.h"
#include "reports/statistics_json.h"
#include "reports/statistics_text.h"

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
    options.Choice("--metric", metric_, {{"dtz", Metric::kDtz}, {"dtm", Metric::kDtm}},
                   "The depth to compare (default: dtm, but dtz under the 50-move rule)");
    DeclareCounting(options, request_.counting);
    options.Number("--examples", request_.examples,
                   "How many of the most extreme positions to list (default: 3)", 0, 10000);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(request_.family, family_.Get());
    if (context.rules() == Rules::kCodex) {
      return absl::InvalidArgumentError(
          "--rules must name the rules to compare with the Codex, such as stalemate-wins");
    }
    request_.metric =
        metric_.value_or(context.rules() == Rules::kFiftyMove ? Metric::kDtz : Metric::kDtm);
    TablebaseOptions options = context.tablebase_options();
    options.memory_bytes /= 2;
    Tablebase variant(options);
    options.rules = Rules::kCodex;
    Tablebase codex(options);
    MINER_ASSIGN_OR_RETURN(const Comparison comparison,
                           CompareRules(codex, variant, request_, &context.progress()));
    context.Print(context.json() ? ComparisonJson(comparison) : ComparisonText(comparison));
    return absl::OkStatus();
  }

 private:
  FamilyChoice family_;
  StatisticsRequest request_;
  std::optional<Metric> metric_;
};

}  // namespace

std::unique_ptr<Command> MakeCompareCommand() { return std::make_unique<CompareCommand>(); }

}  // namespace miner
