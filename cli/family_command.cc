// miner family: from a family of positions to a ranked list of study candidates.
#include "absl/strings/str_cat.h"
#include "chess/status.h"
#include "cli/commands.h"
#include "cli/family_choice.h"
#include "cli/family_novelty.h"
#include "cli/output_file.h"
#include "miner/mining.h"
#include "miner/studies.h"
#include "reports/anticipation_text.h"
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
    options.Flag("--novel", novel_, "Hide the candidates that a known study anticipates");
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
    MINER_ASSIGN_OR_RETURN(Corpus corpus, Corpus::OpenForReading(context.data_dir()));
    const auto show_early = [&context](const MiningResult& part) {
      context.progress().Say(EarlyResultText(part));
    };
    MINER_ASSIGN_OR_RETURN(
        MiningResult result,
        MineFamily(tablebase, request_, {memory_bytes, &context.progress(), show_early}));
    MINER_ASSIGN_OR_RETURN(const Novelty novelty, FindNovelty(context, corpus, tablebase, result));
    if (context.json() && result.counts.Positions() == 0) {
      context.progress().Say("The family is empty: no legal position meets the constraints.");
    }
    if (pgn_path_ != "-" && csv_path_ != "-") {
      context.Print(context.json() ? FamilyJson(result, listing_, novelty)
                                   : FamilyText(result, listing_, novelty));
    }
    if (!csv_path_.empty()) {
      MINER_RETURN_IF_ERROR(WriteOutputFile(csv_path_, FamilyCsv(result, listing_, novelty)));
    }
    return pgn_path_.empty() ? absl::OkStatus() : WritePgn(context, tablebase, result, novelty);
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

  // Applies --novel, and compares the candidates that some output will list.
  absl::StatusOr<Novelty> FindNovelty(Context& context, Corpus& corpus, Prober& prober,
                                      MiningResult& result) const {
    std::optional<std::size_t> hidden;
    if (novel_) {
      MINER_ASSIGN_OR_RETURN(hidden, DropAnticipated(corpus, result, context.progress()));
    }
    Listing shown = listing_;
    if (pgn_path_.empty() && !shown.top) shown.top = kIdeasShownUnasked;
    std::vector<std::size_t> indices = ListedIdeas(result, shown);
    if (context.json() || !csv_path_.empty()) {
      const std::size_t rows = ListedCandidates(result, listing_).size();
      std::erase_if(indices, [rows](std::size_t index) { return index < rows; });
      for (std::size_t index = 0; index < rows; ++index) indices.push_back(index);
    }
    MINER_ASSIGN_OR_RETURN(Novelty novelty,
                           CompareWithCorpus(corpus, &prober, result, indices, context.progress()));
    novelty.hidden = hidden;
    return novelty;
  }

  absl::Status WritePgn(Context& context, Prober& prober, const MiningResult& result,
                        const Novelty& novelty) const {
    const std::vector<std::size_t> ideas = ListedIdeas(result, listing_);
    std::vector<Candidate> candidates;
    candidates.reserve(ideas.size());
    for (const std::size_t index : ideas) candidates.push_back(result.candidates[index]);
    MINER_ASSIGN_OR_RETURN(std::vector<Game> games,
                           ComposeStudies(prober, request_.goal, candidates, &context.progress()));
    std::string pgn;
    for (std::size_t i = 0; i < games.size(); ++i) {
      for (const Anticipation& known : novelty.precedents.at(ideas[i]).anticipations) {
        games[i].notes(Game::kRoot).AddComment(AnticipationText(known) + ".");
      }
      pgn += StudyPgn(games[i], candidates[i], MiningCommand(request_, result.rules),
                      absl::StrCat("Candidate ", ideas[i] + 1));
    }
    return WriteOutputFile(pgn_path_, pgn);
  }

  FamilyChoice family_;
  MiningRequest request_;
  std::optional<Ranking> ranking_;
  Listing listing_;
  bool novel_ = false;
  bool ungrouped_ = false;
  bool estimate_ = false;
  std::string pgn_path_;
  std::string csv_path_;
};

}  // namespace

std::unique_ptr<Command> MakeFamilyCommand() { return std::make_unique<FamilyCommand>(); }

}  // namespace miner
