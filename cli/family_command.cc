// miner family: from a family of positions to a ranked list of study candidates.
#include "absl/strings/str_cat.h"
#include "chess/status.h"
#include "cli/commands.h"
#include "cli/family_choice.h"
#include "cli/output_file.h"
#include "miner/mining.h"
#include "miner/studies.h"
#include "reports/family_data.h"
#include "reports/family_text.h"
#include "reports/study_pgn.h"

namespace miner {
namespace {

class FamilyCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "family",
            .summary = "Mine a family of positions for study candidates",
            .example =
                "miner family --material KPPKPP --pawns-files bd --pgn finds.pgn\n"
                "ranks the deepest wins with facing pawns on the b- and d-files.",
            .takes_rules = true};
  }

  void Declare(Options& options) override {
    family_.Declare(options);
    family_.DeclareSideToMove(options);
    DeclareSearch(options);
    options.Number("--top", listing_.top,
                   "List only the best N (default: ten in the terminal, all in other formats)");
    options.Flag("--no-group", ungrouped_, "List candidates that share a line one by one");
    options.OutputFile("--pgn", pgn_path_, "Write the studies, with tries and side lines");
    options.OutputFile("--csv", csv_path_, "Write a row for each candidate");
    options.Flag("--estimate", estimate_, "Only say what the solving would cost");
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(request_.family, family_.Get());
    request_.ranking =
        ranking_.value_or(request_.goal == Goal::kDraw ? Ranking::kSolution : Ranking::kOnlyMoves);
    listing_.grouped = !ungrouped_;
    MINER_RETURN_IF_ERROR(CheckMiningRequest(request_));
    Tablebase tablebase(context.tablebase_options());
    const std::uint64_t memory_bytes = context.tablebase_options().memory_bytes;
    if (estimate_) {
      MINER_ASSIGN_OR_RETURN(const FamilyEstimate estimate,
                             EstimateFamily(tablebase, request_.family, memory_bytes));
      context.Print(context.json() ? EstimateJson(estimate) : EstimateText(estimate));
      return absl::OkStatus();
    }
    const auto show_early = [&context](const MiningResult& part) {
      context.progress().Say(EarlyResultText(part));
    };
    MINER_ASSIGN_OR_RETURN(
        const MiningResult result,
        MineFamily(tablebase, request_, {memory_bytes, &context.progress(), show_early}));
    if (context.json() && result.counts.Positions() == 0) {
      context.progress().Say("The family is empty: no legal position meets the constraints.");
    }
    if (pgn_path_ != "-" && csv_path_ != "-") {
      context.Print(context.json() ? FamilyJson(result, listing_) : FamilyText(result, listing_));
    }
    if (!csv_path_.empty()) {
      MINER_RETURN_IF_ERROR(WriteOutputFile(csv_path_, FamilyCsv(result, listing_)));
    }
    return pgn_path_.empty() ? absl::OkStatus() : WritePgn(context, tablebase, result);
  }

 private:
  void DeclareSearch(Options& options) {
    options.Choice("--goal", request_.goal, {{"win", Goal::kWin}, {"draw", Goal::kDraw}},
                   "What the side to move is to do (default: win)");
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
    options.Flag("--keep-cooked", request_.keep_cooked, "Keep positions with a second solution");
    options.Flag("--keep-unreachable", request_.keep_unreachable,
                 "Keep positions that cannot arise in a game");
    const auto add_themes = [this](const std::string& text) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(const std::vector<Theme> themes, ParseThemes(text));
      request_.themes.insert(request_.themes.end(), themes.begin(), themes.end());
      return absl::OkStatus();
    };
    options
        .Custom("--theme", "THEME",
                "Keep candidates that show all of: zugzwang, thematic-try, under-promotion, "
                "stalemate, switchback, sacrifice; may be repeated",
                add_themes)
        .Repeats();
  }

  absl::Status WritePgn(Context& context, Prober& prober, const MiningResult& result) const {
    const std::vector<std::size_t> ideas = ListedIdeas(result, listing_);
    std::vector<Candidate> candidates;
    candidates.reserve(ideas.size());
    for (const std::size_t index : ideas) candidates.push_back(result.candidates[index]);
    MINER_ASSIGN_OR_RETURN(const std::vector<Game> games,
                           ComposeStudies(prober, request_.goal, candidates, &context.progress()));
    std::string pgn;
    for (std::size_t i = 0; i < games.size(); ++i) {
      pgn += StudyPgn(games[i], candidates[i], MiningCommand(request_, result.rules),
                      absl::StrCat("Candidate ", ideas[i] + 1));
    }
    return WriteOutputFile(pgn_path_, pgn);
  }

  FamilyChoice family_;
  MiningRequest request_;
  std::optional<Ranking> ranking_;
  Listing listing_;
  bool ungrouped_ = false;
  bool estimate_ = false;
  std::string pgn_path_;
  std::string csv_path_;
};

}  // namespace

std::unique_ptr<Command> MakeFamilyCommand() { return std::make_unique<FamilyCommand>(); }

}  // namespace miner
