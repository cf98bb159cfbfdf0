// miner family: from a family of positions to a ranked list of study candidates.
#include "absl/strings/str_cat.h"
#include "cli/choices/family_choice.h"
#include "cli/choices/idea_choice.h"
#include "cli/choices/judging_choice.h"
#include "cli/choices/syzygy_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/family_output.h"
#include "miner/ideas/idea.h"
#include "platform/status.h"
#include "reports/json/family_json.h"
#include "reports/text/family_text.h"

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
    DeclareSearch(options);
    DeclareIdea(options, request_);
    output_.Declare(options);
    options.Flag("--no-save", no_save_, "Do not keep the run for miner report");
    options.Flag("--estimate", estimate_, "Only say what the solving would cost");
    syzygy_.Declare(options);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(request_.family, family_.Get(context));
    request_.goal = goal_.value_or(DefaultGoal(request_.idea));
    request_.ranking = ranking_.value_or(DefaultRanking(request_));
    MINER_ASSIGN_OR_RETURN(const ReportParts parts, output_.Parts(context));
    const SyzygyFolders syzygy = syzygy_.Get(context);
    if (estimate_) {
      MINER_ASSIGN_OR_RETURN(const FamilyEstimate estimate,
                             context.Run(EstimateFamilyRequest{request_, context.rules(), syzygy}));
      context.Print(context.json() ? JsonText(EstimateJson(estimate)) : EstimateText(estimate));
      return absl::OkStatus();
    }
    const auto show_early = [&context](const MiningResult& part) {
      context.progress().Say(EarlyResultText(part));
    };
    const FamilyRequest request{.mining = request_,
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
  void DeclareSearch(Options& options) {
    options.Choice("--goal", goal_, {{"win", Goal::kWin}, {"draw", Goal::kDraw}},
                   "What the side to move is to do (default: win, unless --ends is of a draw)");
    options.Choice("--rank", ranking_,
                   {{"only-moves", Ranking::kOnlyMoves},
                    {"dtz", Ranking::kDtz},
                    {"solution", Ranking::kSolution}},
                   "What counts first: only moves in the first phase (default), DTZ, or the whole "
                   "solution across captures and pawn moves");
    options.Number("--min-dtz", request_.min_dtz, "Examine all wins of at least N plies");
    options.Number("--pool", request_.pool,
                   absl::StrCat("Examine about N positions (default: ", kDefaultPool, ")"), 1,
                   kLargestPool);
    options.Number(
        "--budget", request_.budget,
        absl::StrCat(
            "Stop solving after N tiles, and count what is left as open (default: none, but ",
            kDefaultFamilyBudget, " for a family too large to solve in full)"));
    options.Flag("--keep-cooked", request_.keep_cooked, "Keep positions with a second solution");
    options.Flag("--keep-unreachable", request_.keep_unreachable,
                 "Keep positions that cannot arise in a game");
    DeclareTolerance(options, request_.tolerance,
                     "time-wasters; for whole solutions, minor-duals too");
    const auto add_themes = [this](const std::string& text) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(const std::vector<Theme> themes, ParseThemes(text));
      request_.themes.insert(request_.themes.end(), themes.begin(), themes.end());
      return absl::OkStatus();
    };
    options
        .Custom("--theme", "THEME",
                "Find candidates that show all of: zugzwang, thematic-try, under-promotion, "
                "stalemate, switchback, sacrifice, foreplan, systematic-movement, echo; may be "
                "repeated",
                add_themes)
        .Repeats();
  }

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
  MiningRequest request_;
  std::optional<Goal> goal_;
  std::optional<Ranking> ranking_;
  FamilyOutput output_;
  SyzygyChoice syzygy_;
  bool no_save_ = false;
  bool estimate_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeFamilyCommand() { return std::make_unique<FamilyCommand>(); }

}  // namespace miner
