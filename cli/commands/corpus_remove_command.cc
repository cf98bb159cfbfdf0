// miner corpus remove: entries out of the corpus.
#include "chess/notation/spelling.h"
#include "cli/choices/entry_ids.h"
#include "cli/commands/commands.h"
#include "platform/status.h"
#include "reports/json/json.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

class CorpusRemoveCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "corpus remove",
            .summary = "Remove entries by number, by the file they came from, or all",
            .example =
                "miner corpus remove --from starter\n"
                "removes the studies that the corpus began with."};
  }

  void Declare(Options& options) override {
    DeclareEntryIds(options, ids_);
    options.Text("from", "ORIGIN", query_.origin,
                 "All from the file of this name, or from starter or zugzwangs");
    options.Flag("all", all_, "Every entry");
  }

  absl::Status Run(Context& context) override {
    if ((ids_.empty() ? 0 : 1) + (query_.origin.empty() ? 0 : 1) + (all_ ? 1 : 0) != 1) {
      return absl::InvalidArgumentError(
          "give entry numbers, --from or --all, and only one of these");
    }
    MINER_ASSIGN_OR_RETURN(
        const std::size_t removed,
        context.Run(ids_.empty() ? RemoveEntriesRequest{query_} : RemoveEntriesRequest{ids_}));
    if (removed == 0 && !all_) {
      return absl::InvalidArgumentError("--from: no entry comes from " + Quoted(query_.origin) +
                                        "; `miner corpus stats` lists the origins");
    }
    context.Print(context.json() ? JsonText(CountJson("removed", removed))
                                 : "Removed " + Counted(removed, "entry", "entries") + ".\n");
    return absl::OkStatus();
  }

 private:
  std::vector<EntryId> ids_;
  SearchQuery query_;
  bool all_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeCorpusRemoveCommand() {
  return std::make_unique<CorpusRemoveCommand>();
}

}  // namespace miner
