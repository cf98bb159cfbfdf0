// miner corpus show: entries in full.
#include "cli/choices/entry_ids.h"
#include "cli/commands/commands.h"
#include "platform/status.h"
#include "reports/json/corpus_json.h"
#include "reports/text/corpus_text.h"

namespace miner {
namespace {

class CorpusShowCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "corpus show",
            .summary = "Show entries with their diagrams and all their play",
            .example = "miner corpus show 2\nshows the second entry, Réti's study of 1921."};
  }

  void Declare(Options& options) override {
    DeclareEntryIds(options, request_.ids).Required();
    DeclareAddingDepths(options, request_.adds_depths);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const std::vector<Entry> entries, context.Run(request_));
    EntriesJson json;
    EntriesText text;
    EntriesView& view = context.json() ? static_cast<EntriesView&>(json) : text;
    context.Print(view.Begin(entries.size()));
    for (const Entry& entry : entries) context.Print(view.Add({entry, Game::kRoot}));
    context.Print(view.End());
    return absl::OkStatus();
  }

 private:
  ShowEntriesRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeCorpusShowCommand() { return std::make_unique<CorpusShowCommand>(); }

}  // namespace miner
