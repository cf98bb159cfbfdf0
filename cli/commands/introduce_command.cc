// miner introduce: play that leads into a position and makes a longer study of it.
#include "cli/choices/study_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "platform/status.h"
#include "reports/json/composing_json.h"
#include "reports/pgn/study_pgn.h"
#include "reports/text/composing_text.h"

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
    choice_.Declare(options);
    options.Number("--moves", moves_, "Put at most N White moves in front (default: 4)", 1, 50);
    options.Number("--width", width_, "Follow the best N lines at each move (default: 100)", 1,
                   100'000);
    const auto add_man = [this](const std::string& text) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(const Piece man, ParseAddedMan(text));
      add_.push_back(man);
      return absl::OkStatus();
    };
    options
        .Custom("--add", "MAN",
                "Add this man, such as wN, to be taken in the introduction; may be repeated",
                add_man)
        .Repeats();
    options.Flag(
        "--forcing", forcing_,
        "In each move a side checks, takes, promotes or offers a man; this needs no larger table");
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
    const FindIntroductionsRequest request{
        choice_.Get(context), moves_, width_, show, add_, forcing_};
    MINER_ASSIGN_OR_RETURN(const FoundIntroductions found, context.Run(request, choice_.budget()));
    return BothErrors(
        pgn_path.empty() ? absl::OkStatus() : WriteOutputFile(pgn_path, IntroductionsPgn(found)),
        found.engine.error);
  }

 private:
  StudyChoice choice_;
  std::vector<Piece> add_;
  bool forcing_ = false;
  std::optional<int> moves_;
  std::optional<std::size_t> width_;
};

}  // namespace

std::unique_ptr<Command> MakeIntroduceCommand() { return std::make_unique<IntroduceCommand>(); }

}  // namespace miner
