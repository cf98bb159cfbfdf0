// miner compose: from a finale to whole studies.
#include "cli/choices/engine_choice.h"
#include "cli/choices/limit_choice.h"
#include "cli/choices/reading_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "platform/status.h"
#include "reports/json/composing_json.h"
#include "reports/pgn/study_pgn.h"
#include "reports/text/composition_text.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

class ComposeCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "compose",
            .summary = "Work backwards from a finale to whole studies, adding moves and men",
            .example =
                "miner compose \"Kf6 Pc6 - Kb6 Ph4\" --men 5-6 --moves 2 --rounds 6 --engine none\n"
                "puts two moves and a man in front of the end of Réti's study.",
            .takes_rules = true};
  }

  void Declare(Options& options) override {
    options.Text("FEN", "", request_.start.source.text,
                 "A position, or a file whose first study is taken");
    options.Text("from_run", "RUN", request_.run,
                 "Start from the ten best ideas of a saved run: its number, or last");
    DeclareComposing(options, request_.start, budget_);
    DeclareWishes(options, request_);
    DeclareNoLimit(options, budget_);
    engine_.Declare(options, EngineChoice::Default::kStockfish);
    options.OutputFile("pgn", pgn_path_, "Write the studies, with tries and side lines");
    DeclareReading(options, request_.start.source.reading);
  }

  absl::Status Run(Context& context) override {
    if (request_.start.source.text.empty() == !request_.run)
      return absl::InvalidArgumentError("give either a position or --from-run");
    request_.start.engine = engine_.Get();
    request_.start.rules = context.rules();
    request_.so_far = [&context](const Composition& so_far) {
      context.progress().Say(BestSoFarText(so_far));
      return absl::OkStatus();
    };
    MINER_ASSIGN_OR_RETURN(const Composed composed, context.Run(request_, budget_));
    const Composition& composition = composed.composition;
    const auto view = [&] {
      return context.json() ? JsonText(CompositionJson(composition)) : CompositionText(composition);
    };
    return BothErrors(
        context.Deliver({{pgn_path_, [&] { return CompositionPgn(composition); }}}, view),
        composed.engine.error);
  }

 private:
  ComposeRequest request_;
  Budget budget_;
  EngineChoice engine_;
  std::string pgn_path_;
};

}  // namespace

std::unique_ptr<Command> MakeComposeCommand() { return std::make_unique<ComposeCommand>(); }

}  // namespace miner
