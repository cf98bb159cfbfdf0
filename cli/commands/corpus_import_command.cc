// miner corpus import: files of studies or zugzwangs into the corpus.
#include "absl/strings/str_cat.h"
#include "cli/choices/reading_choice.h"
#include "cli/commands/commands.h"
#include "platform/status.h"
#include "reports/json/corpus_json.h"
#include "reports/text/corpus_text.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

void SayMessages(Context& context, const char* label, const std::vector<std::string>& messages,
                 std::size_t count) {
  for (const std::string& message : messages) context.progress().Say(label + message);
  if (count == messages.size()) return;
  context.progress().Say(absl::StrCat(label, WithSeparators(count - messages.size()), " more"));
}

class CorpusImportCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "corpus import",
            .summary = "Add the studies or zugzwangs of PGN, Olive, EPD, FEN, TSV or CSV files",
            .example =
                "miner corpus import hhdb.pgn\n"
                "adds every study that is not there yet, and names those it cannot read."};
  }

  void Declare(Options& options) override {
    options.Texts("FILE", "", request_.paths, "The files; - is standard input").Required();
    DeclareReading(options, request_.reading);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const ImportReport report, context.Run(request_));
    SayMessages(context, "warning: ", report.warnings, report.warned);
    SayMessages(context, "rejected: ", report.rejections, report.rejected);
    context.Print(context.json() ? JsonText(ImportJson(report)) : ImportText(report));
    if (report.imported + report.duplicates == 0) {
      return absl::InvalidArgumentError("no study could be read");
    }
    if (report.rejected == 0) return absl::OkStatus();
    return absl::InvalidArgumentError("some entries were rejected; the others are in the corpus");
  }

 private:
  ImportRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeCorpusImportCommand() {
  return std::make_unique<CorpusImportCommand>();
}

}  // namespace miner
