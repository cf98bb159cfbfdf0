// miner corpus export: entries as PGN.
#include <ostream>

#include "chess/notation/pgn_writer.h"
#include "cli/choices/search_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/entries_output.h"
#include "cli/output/output_file.h"
#include "platform/status.h"
#include "reports/json/corpus_json.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

class CorpusExportCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "corpus export",
            .summary = "Write entries as PGN, with all their tags, lines and notes",
            .example =
                "miner corpus export --composer troitzky --pgn troitzky.pgn\n"
                "writes Troitzky's studies to a file."};
  }

  void Declare(Options& options) override {
    options.OutputFile("pgn", path_, "The file to write (default: standard output)");
    search_.Declare(options);
  }

  absl::Status Run(Context& context) override {
    SearchRequest request;
    MINER_ASSIGN_OR_RETURN(request.query, search_.Get(context));
    if (path_ == "-" && context.json()) {
      EntriesJson view;
      return PrintEntries(context, request, view);
    }
    SearchCount count;
    MINER_RETURN_IF_ERROR(WriteOutputFile(path_, [&](std::ostream& out) -> absl::Status {
      request.found = [&out](const FoundEntry& found) {
        out << ToPgn(found.entry.game);
        return absl::OkStatus();
      };
      MINER_ASSIGN_OR_RETURN(count, context.Run(request));
      return absl::OkStatus();
    }));
    if (path_ == "-") return absl::OkStatus();
    context.Print(context.json() ? JsonText(CountJson("exported", count.shown))
                                 : "Exported " + Counted(count.shown, "entry", "entries") + ".\n");
    return absl::OkStatus();
  }

 private:
  std::string path_ = "-";
  SearchChoice search_;
};

}  // namespace

std::unique_ptr<Command> MakeCorpusExportCommand() {
  return std::make_unique<CorpusExportCommand>();
}

}  // namespace miner
