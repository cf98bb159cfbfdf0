// miner corpus stats: what the corpus holds.
#include "cli/commands/commands.h"
#include "platform/status.h"
#include "reports/json/corpus_json.h"
#include "reports/text/corpus_text.h"

namespace miner {
namespace {

class CorpusStatsCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "corpus stats",
            .summary = "Count the entries by kind, size, origin and verdict",
            .example = "miner corpus stats\nalso says where the corpus is kept."};
  }

  void Declare(Options& /*options*/) override {}

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const CorpusSummary summary, context.Run(CorpusStatsRequest()));
    context.Print(context.json() ? JsonText(CorpusSummaryJson(summary))
                                 : CorpusSummaryText(summary));
    return absl::OkStatus();
  }
};

}  // namespace

std::unique_ptr<Command> MakeCorpusStatsCommand() { return std::make_unique<CorpusStatsCommand>(); }

}  // namespace miner
