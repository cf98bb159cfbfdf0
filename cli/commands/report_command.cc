// miner report: a saved run in any format, compared afresh with the corpus.
#include "cli/commands/commands.h"
#include "cli/output/family_output.h"
#include "platform/status.h"

namespace miner {
namespace {

class ReportCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "report",
            .summary = "Show a saved run again, in any format, without solving",
            .example =
                "miner report last --novel --html finds.html\n"
                "writes a page of the latest run, less what today's corpus anticipates."};
  }

  void Declare(Options& options) override {
    options.Text("RUN", "", request_.run, "The run's number, or last").Required();
    output_.Declare(options);
    options.Flag("all", request_.ignores_own_selection,
                 "Ignore the --novel, --top and --no-group of the run itself");
    options.Flag("solve", request_.may_solve,
                 "Solve any table that tries and side lines need, instead of leaving them out");
  }

  absl::Status Run(Context& context) override {
    request_.selection = output_.selection();
    MINER_ASSIGN_OR_RETURN(request_.parts, output_.Parts(context));
    MINER_ASSIGN_OR_RETURN(const FamilyReport report, context.Run(request_));
    return output_.Write(context, report);
  }

 private:
  ReportRequest request_;
  FamilyOutput output_;
};

}  // namespace

std::unique_ptr<Command> MakeReportCommand() { return std::make_unique<ReportCommand>(); }

}  // namespace miner
