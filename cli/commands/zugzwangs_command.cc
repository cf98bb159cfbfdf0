// miner zugzwangs: every reciprocal zugzwang of a family, or of all small materials.
#include "absl/strings/str_cat.h"
#include "cli/choices/family_choice.h"
#include "cli/choices/slurm_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "miner/mining/atlas.h"
#include "platform/status.h"
#include "reports/json/zugzwang_json.h"
#include "reports/pages/list_pages.h"
#include "reports/pgn/zugzwang_pgn.h"
#include "reports/text/zugzwang_text.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

class ZugzwangsCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "zugzwangs",
            .summary = "Find all reciprocal zugzwangs of a material, and keep them in the corpus",
            .example =
                "miner zugzwangs --material KPKP --pgn kpkp.pgn\n"
                "finds the 106 half-point and 15 full-point zugzwangs of pawn against pawn.",
            .takes_rules = true};
  }

  void Declare(Options& options) override {
    family_.Declare(options);
    options.Number("up_to", up_to_, "Every material of up to N men, instead of one", 3,
                   kMostAtlasMen);
    options.Choice(
        "depth", depths_, {{"dtm", Metric::kDtm}, {"dtc", Metric::kDtc}, {"none", Metric::kResult}},
        "Depths to mate (default), to a capture or promotion, or none: they take most of the time");
    options.Flag("no_dtm", no_dtm_, "The same as --depth none");
    options.Choice("rank", ranks_by_solution_, {{"squares", false}, {"solution", true}},
                   "The order: by squares (default), or by the best study that leads into each "
                   "with a thematic try");
    options.Number(
        "budget", budget_,
        absl::StrCat(
            "Stop solving after N tiles, and list those that are proved (default: none, but ",
            kDefaultFamilyBudget, " for a family too large to solve in full)"),
        1);
    options.Flag("no_store", no_store_, "Do not add them to the corpus");
    options.Number(
        "top", top_,
        "Show only the first N (default: ten in the terminal, 1000 in a page, all in JSON)");
    options.HtmlFile(html_path_);
    options.OutputFile("pgn", pgn_path_, "Write them all, in the form of John Beasley's files");
    options.Flag("estimate", only_estimates_, "Say what it would take, and solve nothing");
    slurm_.Declare(options);
  }

  absl::Status Run(Context& context) override {
    MINER_RETURN_IF_ERROR(CheckDistinctOutputs({pgn_path_, html_path_}));
    MINER_ASSIGN_OR_RETURN(ZugzwangsRequest request, Request(context));
    MINER_ASSIGN_OR_RETURN(const bool is_for_slurm, slurm_.IsChosen());
    if (budget_ && (is_for_slurm || only_estimates_))
      return absl::InvalidArgumentError("--budget goes with neither --slurm nor --estimate");
    if (is_for_slurm) return slurm_.Submit(context, request, only_estimates_);
    if (!only_estimates_) return Search(context, std::move(request));
    MINER_ASSIGN_OR_RETURN(const ZugzwangsEstimate estimate,
                           context.Run(EstimateZugzwangsRequest{request}));
    context.Print(context.json() ? JsonText(ZugzwangsEstimateJson(estimate))
                                 : ZugzwangsEstimateText(estimate));
    return absl::OkStatus();
  }

 private:
  static constexpr std::size_t kShownUnasked = 10;
  static constexpr double kSecondsWorthAWord = 5;

  absl::Status Search(Context& context, ZugzwangsRequest request) const {
    if (request.rules == Rules::kCodex &&
        request.up_to.value_or(request.family.material.MenCount()) == kMostAtlasMen) {
      context.progress().Say(absl::StrCat(
          "This solves the tables. The list that comes with miner needs none: miner corpus search "
          "--zugzwangs",
          request.up_to ? "" : " --material " + request.family.material.Name()));
    }
    absl::Status status;
    request.found = [&](const ZugzwangList& list) {
      if (!pgn_path_.empty()) status = WriteOutputFile(pgn_path_, ZugzwangsPgn(list));
      return absl::OkStatus();
    };
    bool is_at_depths = false;
    request.quoted = [&](const DepthsQuote& quote) {
      is_at_depths = true;
      if (quote.seconds > kSecondsWorthAWord) context.progress().Say(Preview(quote));
      return absl::OkStatus();
    };
    const absl::StatusOr<FoundZugzwangs> searched = context.Run(request);
    if (is_at_depths && IsOutOfReach(searched.status()))
      context.progress().Say("--no-dtm finds the zugzwangs without their depths.");
    MINER_RETURN_IF_ERROR(searched.status());
    const FoundZugzwangs& found = *searched;
    const auto view = [&] { return pgn_path_ == "-" ? "" : View(context, found); };
    status = BothErrors(
        status, context.Deliver({{html_path_, [&] { return ZugzwangsHtml(found); }}}, view));
    const std::string loss = absl::StrCat(
        "none of these zugzwangs was added to the corpus (--no-store only lists them): ",
        found.not_kept.message());
    return BothErrors(status, Reworded(found.not_kept, loss));
  }

  [[nodiscard]] std::string Preview(const DepthsQuote& quote) const {
    return absl::StrCat(
        ZugzwangsText(quote.list, std::min(top_.value_or(kShownUnasked), kShownUnasked),
                      std::nullopt),
        DepthsQuoteText(quote), " Ctrl-C loses no table; --depth none leaves them out",
        quote.depths == Metric::kDtm ? ", and --depth dtc costs less." : ".");
  }

  [[nodiscard]] std::string View(const Context& context, const FoundZugzwangs& found) const {
    const ZugzwangList& list = found.list;
    return context.json()
               ? JsonText(ZugzwangsJson(list, top_.value_or(list.zugzwangs.size()), found.stored))
               : ZugzwangsText(list, top_.value_or(kShownUnasked), found.stored);
  }

  [[nodiscard]] absl::StatusOr<ZugzwangsRequest> Request(Context& context) const {
    if (no_dtm_ && depths_ == Metric::kDtm)
      return absl::InvalidArgumentError("--no-dtm contradicts --depth dtm");
    ZugzwangsRequest request{
        .up_to = up_to_,
        .rules = context.rules(),
        .depths = depths_.value_or(no_dtm_ ? Metric::kResult : Metric::kDtm),
        .keep = !no_store_,
        .played_out = html_path_.empty() ? 0 : top_.value_or(kCardsShownUnasked)};
    request.ranks_by_solution = ranks_by_solution_;
    request.budget = budget_;
    if (budget_ && (up_to_ || ranks_by_solution_))
      return absl::InvalidArgumentError("--budget goes with neither --up-to nor --rank solution");
    if (up_to_ && ranks_by_solution_)
      return absl::InvalidArgumentError("--rank solution takes one material, not --up-to");
    if (!up_to_) {
      MINER_ASSIGN_OR_RETURN(request.family, family_.Get(context));
    } else if (family_.HasMaterial() || family_.HasConstraints()) {
      return absl::InvalidArgumentError("--up-to takes no material and no constraint");
    }
    return request;
  }

  FamilyChoice family_;
  std::optional<int> up_to_;
  std::optional<std::uint64_t> budget_;
  SlurmChoice slurm_;
  std::optional<Metric> depths_;
  bool only_estimates_ = false;
  bool no_dtm_ = false;
  bool no_store_ = false;
  bool ranks_by_solution_ = false;
  std::optional<std::size_t> top_;
  std::string pgn_path_;
  std::string html_path_;
};

}  // namespace

std::unique_ptr<Command> MakeZugzwangsCommand() { return std::make_unique<ZugzwangsCommand>(); }

}  // namespace miner
