// miner probe: the value of a position, of each of its moves, and best play from it.
#include <utility>

#include "absl/strings/str_cat.h"
#include "cli/choices/engine_choice.h"
#include "cli/choices/limit_choice.h"
#include "cli/choices/online_choice.h"
#include "cli/choices/reading_choice.h"
#include "cli/choices/syzygy_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "platform/status.h"
#include "reports/json/probe_json.h"
#include "reports/pgn/opinion_pgn.h"
#include "reports/pgn/probe_pgn.h"
#include "reports/text/numbers.h"
#include "reports/text/opinion_text.h"
#include "reports/text/probe_text.h"

namespace miner {
namespace {

class ProbeCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {
        .name = "probe",
        .summary = "Show a position's value, every move's, and best play",
        .example =
            "miner probe \"8/2p5/6K1/8/8/5k2/P7/8 w\" --dtm\n"
            "shows that only 1.Kf5 wins Grigoriev's study of 1932, and how long the mate takes.",
        .takes_rules = true};
  }

  void Declare(Options& options) override {
    options
        .Text("FEN|FILE", "", request_.source.text,
              "A position; or a file of FEN or EPD lines, - for standard input")
        .Required();
    options.Flag("dtm", request_.with_dtm, "Give the depth to mate too, and choose the line by it");
    options.OutputFile("pgn", pgn_file_, "Write the best play as PGN");
    options.Number(
        "budget", budget_.tiles,
        absl::StrCat("The tiles that bounds may take, for a position past the tables (default: ",
                     kDefaultSolvingBudget, ")"));
    DeclareNoLimit(options, budget_);
    engine_.Declare(options, EngineChoice::Default::kStockfish);
    DeclareReading(options, request_.source.reading);
    syzygy_.Declare(options);
    online_.Declare(options);
  }

  absl::Status Run(Context& context) override {
    request_.rules = context.rules();
    request_.syzygy = syzygy_.Get(context);
    request_.engine = engine_.Get();
    request_.online = online_.Get(context);
    request_.answered = [&](const ProbedPosition& probed) {
      Show(context, probed, answers_, ProbeText, ProbePgn);
      return absl::OkStatus();
    };
    request_.opined = [&](const PositionOpinion& opinion) {
      Show(context, opinion, opinions_, PositionOpinionText, PositionOpinionPgn);
      return absl::OkStatus();
    };
    request_.inexact = [&](const absl::Status& cause) {
      context.progress().Warn("no exact DTZ: " + context.Explained(cause));
      return absl::OkStatus();
    };
    request_.rejected = [&](const RejectedPosition& rejected) {
      faults_.push_back(absl::StrCat(rejected.place, rejected.place.empty() ? "" : ": ",
                                     context.Explained(rejected.cause)));
      context.progress().Warn(faults_.back());
      return absl::OkStatus();
    };
    MINER_ASSIGN_OR_RETURN(const ProbeSummary summary, context.Run(request_, budget_));
    absl::Status status = pgn_.empty() ? absl::OkStatus() : WriteOutputFile(pgn_file_, pgn_);
    if (context.json() && summary.is_file) {
      context.Print(JsonText(ProbeListJson(answers_, faults_, opinions_)));
    } else if (context.json()) {
      const PositionOpinion* opinion = opinions_.empty() ? nullptr : &opinions_.front();
      for (const ProbedPosition& answer : answers_)
        context.Print(JsonText(ProbeJson(answer, opinion)));
      if (opinion != nullptr && answers_.empty()) context.Print(JsonText(ProbeJson(*opinion)));
    }
    if (!summary.refusal.ok()) {
      status = BothErrors(status, {summary.refusal.code(), context.Explained(summary.refusal)});
    }
    if (summary.rejected > 0) {
      status = BothErrors(status, absl::InvalidArgumentError(Counted(summary.rejected, "position") +
                                                             " could not be answered"));
    }
    return BothErrors(status, summary.engine.error);
  }

 private:
  template <typename Answer, typename View>
  void Show(Context& context, const Answer& answer, std::vector<Answer>& kept, View text,
            View pgn) {
    if (!pgn_file_.empty()) pgn_ += pgn(answer);
    if (context.json()) {
      kept.push_back(answer);
    } else if (pgn_file_ != "-") {
      context.Print((std::exchange(has_printed_, true) ? "\n" : "") + text(answer));
    }
  }

  ProbeRequest request_;
  Budget budget_;
  std::string pgn_file_;
  SyzygyChoice syzygy_;
  OnlineChoice online_;
  EngineChoice engine_;

  std::vector<ProbedPosition> answers_;

  std::vector<PositionOpinion> opinions_;
  std::vector<std::string> faults_;
  std::string pgn_;
  bool has_printed_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeProbeCommand() { return std::make_unique<ProbeCommand>(); }

}  // namespace miner
