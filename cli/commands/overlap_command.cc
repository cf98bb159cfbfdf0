// miner overlap: how many known studies are among a family's deepest wins, against chance.
#include "cli/choices/family_choice.h"
#include "cli/commands/commands.h"
#include "platform/status.h"
#include "reports/json/overlap_json.h"
#include "reports/text/overlap_text.h"

namespace miner {
namespace {

class OverlapCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "overlap",
            .summary = "Count the known studies among a family's deepest wins, against chance",
            .example =
                "miner overlap KPKP --pawns-files different --top 3000\n"
                "ranks the studies of the corpus that pass through this family.",
            .takes_rules = true};
  }

  void Declare(Options& options) override {
    family_.Declare(options);
    options.Number("top", request_.top,
                   "How many of the deepest wins count as the top (default: 1000)", 1);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(request_.family, family_.Get(context));
    request_.rules = context.rules();
    MINER_ASSIGN_OR_RETURN(const Overlap overlap, context.Run(request_));
    context.Print(context.json() ? JsonText(OverlapJson(overlap)) : OverlapText(overlap));
    return absl::OkStatus();
  }

 private:
  FamilyChoice family_;
  OverlapRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeOverlapCommand() { return std::make_unique<OverlapCommand>(); }

}  // namespace miner
