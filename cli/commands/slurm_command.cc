// miner slurm: watch and cancel what --slurm has submitted; and what its jobs run.
#include "cli/commands/commands.h"
#include "platform/files/draft.h"
#include "platform/status.h"
#include "reports/json/json.h"
#include "reports/json/slurm_json.h"
#include "reports/text/numbers.h"
#include "reports/text/slurm_text.h"

namespace miner {
namespace {

constexpr const char* kSubmissionHelp = "The submission's number (default: the latest)";

class SlurmStatusCommand final : public Command {
 public:
  explicit SlurmStatusCommand(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] CommandHelp Help() const override {
    return {.name = name_,
            .summary = "Show the progress and the failures of work on a cluster",
            .example = "miner " + name_ + "\nsays how far the latest submission has got."};
  }

  void Declare(Options& options) override {
    options.Number("SUBMISSION", number_, kSubmissionHelp, 1);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const SubmissionStatus status,
                           context.Run(SubmissionStatusRequest{number_}));
    context.Print(context.json() ? JsonText(SubmissionStatusJson(status))
                                 : SubmissionStatusText(status));
    return absl::OkStatus();
  }

 private:
  std::string name_;
  std::optional<int> number_;
};

class SlurmCancelCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "slurm cancel",
            .summary = "Cancel the jobs of a submission",
            .example = "miner slurm cancel\nends the latest submission. What it has solved stays."};
  }

  void Declare(Options& options) override {
    options.Number("SUBMISSION", number_, kSubmissionHelp, 1);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(const std::size_t jobs, context.Run(CancelSubmissionRequest{number_}));
    context.Print(context.json() ? JsonText(CountJson("cancelled", jobs))
                                 : "Cancelled " + Counted(jobs, "job") + ".\n");
    return absl::OkStatus();
  }

 private:
  std::optional<int> number_;
};

class SlurmTaskCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {
        .name = "slurm task",
        .summary = "Do one task of a submission, as its jobs do",
        .example = "miner slurm task 1 0\ndoes the first task of submission 1 on this machine."};
  }

  void Declare(Options& options) override {
    options.Number("SUBMISSION", request_.number, "The submission's number", 1).Required();
    options.Number("TASK", request_.task, "The task's number, from 0").Required();
  }

  absl::Status Run(Context& context) override {
    JoinBatch();
    MINER_ASSIGN_OR_RETURN(const std::uint64_t solved, context.Run(request_));
    context.Print(context.json() ? JsonText(CountJson("solved_slices", solved))
                                 : "Solved " + Counted(solved, "slice") + ".\n");
    return absl::OkStatus();
  }

 private:
  ClusterTaskRequest request_{};
};

class SlurmTidyCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "slurm tidy",
            .summary = "Remove what killed tasks have left, as the last job does",
            .example =
                "miner slurm tidy 1\nmust wait until no task runs. It fails if any is not done."};
  }

  void Declare(Options& options) override {
    options.Number("SUBMISSION", request_.number, "The submission's number", 1).Required();
  }

  absl::Status Run(Context& context) override { return context.Run(request_); }

 private:
  TidyUpRequest request_{};
};

}  // namespace

void AddSlurmCommands(std::vector<std::unique_ptr<Command>>& commands) {
  for (const char* name : {"slurm", "slurm status"})
    commands.push_back(std::make_unique<SlurmStatusCommand>(name));
  commands.push_back(std::make_unique<SlurmCancelCommand>());
  commands.push_back(std::make_unique<SlurmTaskCommand>());
  commands.push_back(std::make_unique<SlurmTidyCommand>());
}

}  // namespace miner
