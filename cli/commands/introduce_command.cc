// miner introduce: play that leads into a position and makes a longer study of it.
#include "cli/choices/study_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "platform/status.h"
#include "reports/json/composing_json.h"
#include "reports/pgn/study_pgn.h"
#include "reports/text/composing_text.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

class IntroduceCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "introduce",
            .summary = "Search backwards for an introduction to a position",
            .example =
                "miner introduce \"Kf6 Pc6 - Kb6 Ph4\" --moves 2 --pgn studies.pgn\n"
                "finds the start of Réti's study of 1921, among others.",
            .takes_rules = true};
  }

  void Declare(Options& options) override {
    choice_.Declare(options, EngineChoice::Default::kStockfish);
    DeclareIntroductions(options, request_);
  }

  absl::Status Run(Context& context) override {
    const std::string& pgn_path = choice_.pgn_path();
    const auto show = [&](const PastTheTables<Introductions>& lists) {
      const std::size_t top = choice_.TopToPrint(context);
      if (pgn_path != "-")
        context.Print(context.json() ? JsonText(IntroductionsJson(lists, top))
                                     : IntroductionsText(lists, top, choice_.detail()));
      return absl::OkStatus();
    };
    request_.start = choice_.Get(context);
    request_.found = show;
    MINER_ASSIGN_OR_RETURN(const FoundIntroductions found, context.Run(request_, choice_.budget()));
    return BothErrors(
        pgn_path.empty() ? absl::OkStatus() : WriteOutputFile(pgn_path, IntroductionsPgn(found)),
        found.engine.error);
  }

 private:
  StudyChoice choice_;
  FindIntroductionsRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeIntroduceCommand() { return std::make_unique<IntroduceCommand>(); }

}  // namespace miner
