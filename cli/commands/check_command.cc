// miner check: whether studies are sound, anticipated, and easy to mine.
#include <set>

#include "absl/strings/str_join.h"
#include "cli/choices/engine_choice.h"
#include "cli/choices/online_choice.h"
#include "cli/choices/reading_choice.h"
#include "cli/choices/syzygy_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "platform/status.h"
#include "reports/json/check_json.h"
#include "reports/pages/check_page.h"
#include "reports/pgn/check_pgn.h"
#include "reports/text/check_text.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

class CheckCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "check",
            .summary = "Judge whether studies are sound, anticipated, and easy to mine",
            .example =
                "miner check \"8/8/1KP5/3r4/8/8/8/k7 w\"\n"
                "finds the solution of Saavedra's study, and weighs every other winning move.",
            .takes_rules = true};
  }

  void Declare(Options& options) override {
    options
        .Text("FILE|FEN", "", source_.text,
              "Studies as PGN, Olive, a table or FEN lines; or one position")
        .Required();
    DeclareJudging(options, judging_, budget_);
    engine_.Declare(options, EngineChoice::Default::kStockfish);
    options.Choice("detail", detail_,
                   {{"summary", CheckDetail::kSummary},
                    {"usual", CheckDetail::kUsual},
                    {"full", CheckDetail::kFull}},
                   "A line a study, the usual report, or every proof, strategy and family");
    options.HtmlFile(html_file_);
    options.OutputFile("pgn", pgn_file_, "Write the annotated studies to this file");
    DeclareReading(options, source_.reading);
    syzygy_.Declare(options);
    online_.Declare(options);
  }

  absl::Status Run(Context& context) override {
    MINER_RETURN_IF_ERROR(CheckDistinctOutputs({pgn_file_, html_file_}));
    judging_.strategies = detail_ == CheckDetail::kFull;
    CheckStudiesRequest request{
        source_,      judging_, context.rules(), syzygy_.Get(context), !html_file_.empty(),
        engine_.Get()};
    request.online = online_.Get(context);
    request.answered = [&](const CheckedEntry& study) {
      context.progress().Say(VerdictNews(study));
      if (!study.awaits_proof) told_.insert(study.Label());
      has_heard_engine_ = true;
      return absl::OkStatus();
    };
    request.proving = [&](const ComingProof& proof) {
      if (judging_.thorough) context.progress().Say(ComingProofText(proof));
      return absl::OkStatus();
    };
    const bool prints_text = !context.json() && pgn_file_ != "-" && html_file_ != "-";
    request.checked = [&](const CheckedEntry& study) {
      if (prints_text && detail_ != CheckDetail::kSummary) {
        context.Print(CheckedStudyText(study, judging_, context.rules(), detail_));
      } else if ((study.opinion || has_heard_engine_) && !told_.contains(study.Label())) {
        has_heard_engine_ = true;
        context.progress().Say(VerdictNews(study));
      }
      return absl::OkStatus();
    };
    MINER_ASSIGN_OR_RETURN(const CheckReport report, context.Run(request, budget_));
    absl::Status status;
    if (!report.studies.empty()) {
      status = context.Deliver({{pgn_file_, [&] { return CheckPgn(report); }},
                                {html_file_, [&] { return CheckHtml(report); }}},
                               [&] {
                                 return context.json() ? JsonText(CheckJson(report))
                                                       : CheckClosingText(report, detail_);
                               });
    }
    if (!report.errors.empty()) {
      status =
          BothErrors(status, absl::InvalidArgumentError(absl::StrJoin(report.errors, "\nminer: ")));
    }
    return BothErrors(status, report.engine.error);
  }

 private:
  StudySource source_;
  CheckRequest judging_;
  Budget budget_;
  CheckDetail detail_ = CheckDetail::kUsual;
  std::string pgn_file_;
  std::string html_file_;
  SyzygyChoice syzygy_;
  OnlineChoice online_;
  EngineChoice engine_;
  bool has_heard_engine_ = false;  // Then the wait is long enough for news.
  std::set<std::string> told_;     // The studies whose verdict has been in the news.
};

}  // namespace

std::unique_ptr<Command> MakeCheckCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace miner
