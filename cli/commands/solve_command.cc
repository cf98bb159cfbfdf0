// miner solve: builds tables ahead of time.
#include "cli/choices/family_choice.h"
#include "cli/choices/metric_choice.h"
#include "cli/choices/slurm_choice.h"
#include "cli/commands/commands.h"
#include "platform/status.h"
#include "reports/json/family_json.h"
#include "reports/json/table_json.h"
#include "reports/text/family_text.h"
#include "reports/text/table_text.h"

namespace miner {
namespace {

class SolveCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "solve",
            .summary = "Build the tables of a material ahead of time",
            .example =
                "miner solve KRPKR --metric dtm\n"
                "stores the depth to mate of rook and pawn against rook, and of all it leads to.",
            .takes_rules = true};
  }

  void Declare(Options& options) override {
    family_.Declare(options);
    metric_.Declare(options, MetricChoice::Offer::kDepthsAndResult);
    options.Flag("estimate", only_estimates_, "Say what it would take, and solve nothing");
    slurm_.Declare(options);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const Family family, family_.Get(context));
    MINER_ASSIGN_OR_RETURN(const Rules rules, metric_.RulesOf(context));
    const SolveRequest request{family, metric_.metric(), rules};
    MINER_ASSIGN_OR_RETURN(const bool is_for_slurm, slurm_.IsChosen());
    if (is_for_slurm) return slurm_.Submit(context, request, only_estimates_);
    if (only_estimates_) {
      MINER_ASSIGN_OR_RETURN(const FamilyEstimate estimate,
                             context.Run(EstimateSolvingRequest{request}));
      context.Print(context.json() ? JsonText(EstimateJson(estimate)) : EstimateText(estimate));
    } else {
      MINER_ASSIGN_OR_RETURN(const SolveSummary summary, context.Run(request));
      context.Print(context.json() ? JsonText(SolveJson(summary)) : SolveText(summary));
    }
    return absl::OkStatus();
  }

 private:
  FamilyChoice family_;
  MetricChoice metric_;
  SlurmChoice slurm_;
  bool only_estimates_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeSolveCommand() { return std::make_unique<SolveCommand>(); }

}  // namespace miner
