// miner corpus verify: the entries' positions and results against the tables.
#include "absl/strings/str_cat.h"
#include "cli/choices/search_choice.h"
#include "cli/commands/commands.h"
#include "platform/status.h"
#include "reports/json/corpus_json.h"
#include "reports/text/corpus_text.h"
#include "solver/planning/solving_budget.h"

namespace miner {
namespace {

class CorpusVerifyCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "corpus verify",
            .summary = "Flag entries whose position is illegal or whose result is wrong",
            .example =
                "miner corpus verify --men 4\n"
                "checks the entries of four men, and keeps each verdict for later searches."};
  }

  void Declare(Options& options) override {
    options.Number("budget", budget_.tiles,
                   absl::StrCat("The tiles that one entry may need (default: ",
                                kDefaultSolvingBudget, ", enough for five men)"));
    search_.Declare(options);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const SearchQuery query, search_.Get(context));
    MINER_ASSIGN_OR_RETURN(const CorpusVerification verification,
                           context.Run(VerifyCorpusRequest{query}, budget_));
    context.Print(context.json() ? JsonText(CorpusVerificationJson(verification))
                                 : CorpusVerificationText(verification));
    const absl::Status& cause = verification.not_kept;
    return Reworded(cause,
                    absl::StrCat("the verdicts were not kept in the corpus: ", cause.message()));
  }

 private:
  SearchChoice search_;
  Budget budget_;
};

}  // namespace

std::unique_ptr<Command> MakeCorpusVerifyCommand() {
  return std::make_unique<CorpusVerifyCommand>();
}

}  // namespace miner
