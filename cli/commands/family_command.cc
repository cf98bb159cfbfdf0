// miner family: from a family of positions to a ranked list of study candidates.
#include "absl/strings/str_cat.h"
#include "cli/choices/family_choice.h"
#include "cli/choices/syzygy_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/family_output.h"
#include "platform/status.h"
#include "reports/json/family_json.h"
#include "reports/text/family_text.h"
#include "workbench/requests/mining_fields.h"

namespace miner {
namespace {

class FamilyCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "family",
            .summary = "Mine a family of positions for study candidates",
            .example =
                "miner family --material KPPKPP --pawns-files bd --html finds.html\n"
                "ranks the deepest wins with facing pawns on the b- and d-files.",
            .takes_rules = true};
  }

  void Declare(Options& options) override {
    family_.Declare(options);
    family_.DeclareSideToMove(options);
    mining_.Declare(options);
    output_.Declare(options);
    options.Flag("no_save", no_save_, "Do not keep the run for miner report");
    options.Flag("estimate", estimate_, "Only say what the solving would cost");
    syzygy_.Declare(options);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const Family family, family_.Get(context));
    const MiningRequest mining = mining_.Get(family);
    MINER_ASSIGN_OR_RETURN(const ReportParts parts, output_.Parts(context));
    const SyzygyFolders syzygy = syzygy_.Get(context);
    if (estimate_) {
      MINER_ASSIGN_OR_RETURN(const FamilyEstimate estimate,
                             context.Run(EstimateFamilyRequest{mining, context.rules(), syzygy}));
      context.Print(context.json() ? JsonText(EstimateJson(estimate)) : EstimateText(estimate));
      return absl::OkStatus();
    }
    const auto show_early = [&context](const MiningResult& part) {
      context.progress().Say(EarlyResultText(part));
    };
    const FamilyRequest request{.mining = mining,
                                .rules = context.rules(),
                                .syzygy = syzygy,
                                .selection = output_.selection(),
                                .parts = parts,
                                .save = !no_save_,
                                .early_result = show_early};
    MINER_ASSIGN_OR_RETURN(const MinedFamily mined, context.Run(request));
    absl::Status shown = mined.report.ok() ? Show(context, *mined.report) : mined.report.status();
    if (mined.saved) TellOfSaving(context, *mined.saved);
    return shown;
  }

 private:
  absl::Status Show(Context& context, const FamilyReport& report) const {
    if (context.json() && report.result.counts.Positions() == 0) {
      context.progress().Say("The family is empty: no legal position meets the constraints.");
    }
    return output_.Write(context, report);
  }

  static void TellOfSaving(Context& context, const absl::StatusOr<RunId>& saved) {
    if (!saved.ok()) {
      context.progress().Warn("the run is not saved: " + context.Explained(saved.status()));
    } else if (!context.json()) {
      const auto number = static_cast<std::int64_t>(*saved);
      context.progress().Say(
          absl::StrCat("Saved as run ", number, ": miner report ", number, " shows it again."));
    }
  }

  FamilyChoice family_;
  MiningForm mining_;
  FamilyOutput output_;
  SyzygyChoice syzygy_;
  bool no_save_ = false;
  bool estimate_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeFamilyCommand() { return std::make_unique<FamilyCommand>(); }

}  // namespace miner
