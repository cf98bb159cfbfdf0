// miner runs: list, show and remove the runs that miner family has saved.
#include "cli/commands/commands.h"
#include "platform/status.h"
#include "reports/json/json.h"
#include "reports/json/run_json.h"
#include "reports/text/numbers.h"
#include "reports/text/run_text.h"

namespace miner {
namespace {

class RunsListCommand final : public Command {
 public:
  explicit RunsListCommand(CommandHelp help) : help_(std::move(help)) {}

  [[nodiscard]] CommandHelp Help() const override { return help_; }

  void Declare(Options& /*options*/) override {}

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const std::vector<RunSummary> runs, context.Run(ListRunsRequest()));
    context.Print(context.json() ? JsonText(RunsJson(runs)) : RunsText(runs));
    return absl::OkStatus();
  }

 private:
  CommandHelp help_;
};

class RunsShowCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {
        .name = "runs show",
        .summary = "Show a saved run's options, version and counts",
        .example = "miner runs show last\nshows how the latest run was made, and its best find."};
  }

  void Declare(Options& options) override {
    options.Text("RUN", "", name_, "The run's number, or last").Required();
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const SavedRun run, context.Run(ShowRunRequest{name_}));
    context.Print(context.json() ? JsonText(RunJson(run.summary, run.result))
                                 : RunText(run.summary, run.result));
    return absl::OkStatus();
  }

 private:
  std::string name_;
};

class RunsRemoveCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "runs remove",
            .summary = "Remove saved runs",
            .example = "miner runs remove last\nremoves the latest run; its tables stay."};
  }

  void Declare(Options& options) override {
    options.Texts("RUN", "", names_, "Each run's number, or last");
    options.Flag("all", all_, "Every run");
  }

  absl::Status Run(Context& context) override {
    if (names_.empty() != all_) return absl::InvalidArgumentError("give runs by number, or --all");
    MINER_ASSIGN_OR_RETURN(const std::size_t removed, context.Run(RemoveRunsRequest{names_, all_}));
    context.Print(context.json() ? JsonText(CountJson("removed", removed))
                                 : "Removed " + Counted(removed, "run") + ".\n");
    return absl::OkStatus();
  }

 private:
  std::vector<std::string> names_;
  bool all_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeRunsCommand() {
  return std::make_unique<RunsListCommand>(
      CommandHelp{.name = "runs",
                  .summary = "List, show and remove the saved runs of family",
                  .example = "miner runs\nlists them, each with its number and its command."});
}

std::unique_ptr<Command> MakeRunsListCommand() {
  return std::make_unique<RunsListCommand>(
      CommandHelp{.name = "runs list",
                  .summary = "List the saved runs, a line each",
                  .example = "miner runs list --json\nlists them for a script."});
}

std::unique_ptr<Command> MakeRunsShowCommand() { return std::make_unique<RunsShowCommand>(); }

std::unique_ptr<Command> MakeRunsRemoveCommand() { return std::make_unique<RunsRemoveCommand>(); }

}  // namespace miner
