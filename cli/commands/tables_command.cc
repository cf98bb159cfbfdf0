// miner tables: lists, prunes and verifies the table store.
#include "chess/notation/gbr.h"
#include "cli/commands/commands.h"
#include "platform/status.h"
#include "reports/json/table_json.h"
#include "reports/text/table_text.h"

namespace miner {
namespace {

// What the commands of the group share: the choice of tables.
class TablesCommand : public Command {
 public:
  void Declare(Options& options) override {
    options
        .Custom("MATERIAL", "", "Only these materials, such as KRPKR",
                [this](const std::string& text) {
                  const absl::StatusOr<Material> material = ParseMaterial(text);
                  if (material.ok()) selection_.materials.push_back(*material);
                  return material.status();
                })
        .Repeats();
    std::vector<std::pair<std::string, Rules>> rules;
    rules.reserve(kAllRules.size());
    for (const Rules choice : kAllRules) rules.emplace_back(RulesName(choice), choice);
    options.Choice("rules", selection_.rules, rules, "Only the tables for these rules");
    options.Choice("metric", selection_.metric,
                   {{"result", Metric::kResult},
                    {"dtz", Metric::kDtz},
                    {"dtm", Metric::kDtm},
                    {"dtc", Metric::kDtc}},
                   "Only the tables that hold this");
  }

 protected:
  [[nodiscard]] const TableSelection& selection() const { return selection_; }

 private:
  TableSelection selection_;
};

class ListTablesCommand final : public TablesCommand {
 public:
  explicit ListTablesCommand(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] CommandHelp Help() const override {
    return {
        .name = name_,
        .summary = "List the stored tables and their sizes",
        .example = "miner " + name_ + " KRKN\nshows what the store holds of rook against knight."};
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const TableList list, context.Run(ListTablesRequest{selection()}));
    context.Print(context.json() ? JsonText(TablesJson(list)) : TablesText(list));
    return absl::OkStatus();
  }

 private:
  std::string name_;
};

class PruneTablesCommand final : public TablesCommand {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "tables prune",
            .summary = "Remove the chosen tables; with no choice, only damaged and redundant files",
            .example =
                "miner tables prune --metric dtm\n"
                "removes every DTM table. Whatever is needed later is solved again."};
  }

  void Declare(Options& options) override {
    TablesCommand::Declare(options);
    options.Flag("all", removes_all_, "Remove every table");
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const Pruned pruned,
                           context.Run(PruneTablesRequest{selection(), removes_all_}));
    context.Print(context.json() ? JsonText(PrunedJson(pruned)) : PrunedText(pruned));
    return absl::OkStatus();
  }

 private:
  bool removes_all_ = false;
};

class LimitTablesCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "tables limit",
            .summary = "Show how much disk the tables may take, or set that for all later commands",
            .example =
                "miner tables limit 50G\n"
                "allows 50 GiB. Past that, the tables that were unused for longest are dropped."};
  }

  void Declare(Options& options) override {
    options.Parsed("SIZE", "", request_.bytes, ParseStoreLimit, "Such as 500M or 50G, or none");
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const StoreState store, context.Run(request_));
    MINER_RETURN_IF_ERROR(store.limit.status());
    context.Print(context.json() ? JsonText(StoreJson(store)) : StoreText(store));
    return absl::OkStatus();
  }

 private:
  LimitStoreRequest request_;
};

class VerifyTablesCommand final : public TablesCommand {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "tables verify",
            .summary = "Check every file's checksums, and every value against its successors",
            .example =
                "miner tables verify KRKN\n"
                "checks each position of rook against knight with an independent move generator."};
  }

  void Declare(Options& options) override {
    TablesCommand::Declare(options);
    options.Number("sample", sample_, "Try only so many placements in each slice: much quicker", 1);
    options.Flag("by_tile", by_tile_,
                 "Check all placements of the kings at once, with the solver's own kernels: quick "
                 "enough for six men");
  }

  absl::Status Run(Context& context) override {
    if (by_tile_ && sample_)
      return absl::InvalidArgumentError(
          "--sample contradicts --by-tile, which checks every position");
    MINER_ASSIGN_OR_RETURN(
        const Verification verification,
        context.Run(VerifyTablesRequest{selection(), sample_,
                                        by_tile_ ? Checking::kByTile : Checking::kByPosition}));
    context.Print(context.json() ? JsonText(TableVerificationJson(verification))
                                 : TableVerificationText(verification));
    if (verification.wrong_values > 0) {
      return absl::DataLossError(
          "the store holds wrong values: empty it with `miner tables prune --all`");
    }
    return verification.IsClean() ? absl::OkStatus()
                                  : absl::DataLossError(
                                        "some files could not be used; damaged ones were removed "
                                        "and their tables solved again");
  }

 private:
  std::optional<std::uint64_t> sample_;
  bool by_tile_ = false;
};

}  // namespace

void AddTablesCommands(std::vector<std::unique_ptr<Command>>& commands) {
  for (const char* name : {"tables", "tables list"})
    commands.push_back(std::make_unique<ListTablesCommand>(name));
  commands.push_back(std::make_unique<PruneTablesCommand>());
  commands.push_back(std::make_unique<LimitTablesCommand>());
  commands.push_back(std::make_unique<VerifyTablesCommand>());
}

}  // namespace miner
