// miner reference: our counts against a file of published statistics.
#include "chess/notation/gbr.h"
#include "cli/choices/reading_choice.h"
#include "cli/commands/commands.h"
#include "platform/status.h"
#include "reports/json/statistics_json.h"
#include "reports/text/statistics_text.h"

namespace miner {
namespace {

class ReferenceCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "reference",
            .summary = "Check the tables, count for count, against a file of published statistics",
            .example =
                "miner reference full-board.tsv KPKP KRKN\n"
                "compares two endings with the file, and fails if any figure differs."};
  }

  void Declare(Options& options) override {
    options.Text("FILE", "", request_.path, "Results and depths by material and side to move")
        .Required();
    const auto add = [this](const std::string& text) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(const Material material, ParseMaterial(text));
      request_.materials.push_back(material);
      return absl::OkStatus();
    };
    options.Custom("MATERIAL", "", "The endings to check (default: all of up to five men)", add)
        .Repeats();
    DeclareEncodingOption(options, request_.reading);
  }

  absl::Status Run(Context& context) override {
    request_.checked = [&context](const EndingCheck& ending) {
      if (!context.json()) context.Print(EndingCheckText(ending));
    };
    MINER_ASSIGN_OR_RETURN(const ReferenceCheck check, context.Run(request_));
    context.Print(context.json() ? JsonText(ReferenceCheckJson(check))
                                 : ReferenceSummaryText(check));
    return check.Differences() == 0
               ? absl::OkStatus()
               : absl::DataLossError("our figures differ from " + request_.path);
  }

 private:
  ReferenceRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeReferenceCommand() { return std::make_unique<ReferenceCommand>(); }

}  // namespace miner
