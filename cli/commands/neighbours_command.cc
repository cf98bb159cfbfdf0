// miner neighbours: cures and twins of a study, one small change away.
#include "cli/choices/study_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "platform/status.h"
#include "reports/json/composing_json.h"
#include "reports/pgn/study_pgn.h"
#include "reports/text/composing_text.h"

namespace miner {
namespace {

class NeighboursCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "neighbours",
            .summary = "Cure a cook or find a twin, by one small change of the position",
            .example =
                "miner neighbours \"Kg8 Pc6 - Ka6 Ph5\" --line \"Kg7 h4 Kf6 Kb6 Ke5\"\n"
                "lists the changes that make this cooked draw sound, and its twins.",
            .takes_rules = true};
  }

  void Declare(Options& options) override {
    choice_.Declare(options, EngineChoice::Default::kNone);
  }

  absl::Status Run(Context& context) override {
    const std::string& pgn_path = choice_.pgn_path();
    const auto show = [&](const PastTheTables<Neighbourhood>& lists) {
      const std::size_t top = choice_.TopToPrint(context);
      if (pgn_path != "-")
        context.Print(context.json() ? JsonText(NeighboursJson(lists, top))
                                     : NeighboursText(lists, top, choice_.detail()));
      return absl::OkStatus();
    };
    const FindNeighboursRequest request{choice_.Get(context), show};
    MINER_ASSIGN_OR_RETURN(const FoundNeighbours found, context.Run(request, choice_.budget()));
    return BothErrors(
        pgn_path.empty() ? absl::OkStatus() : WriteOutputFile(pgn_path, NeighboursPgn(found)),
        found.engine.error);
  }

 private:
  StudyChoice choice_;
};

}  // namespace

std::unique_ptr<Command> MakeNeighboursCommand() { return std::make_unique<NeighboursCommand>(); }

}  // namespace miner
