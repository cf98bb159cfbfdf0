#include "workbench/consultation.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "platform/memory/machine.h"
#include "platform/status.h"
#include "platform/threads/threads.h"
#include "solver/syzygy/catalogue.h"

namespace miner {
namespace {

constexpr std::size_t kMostEngineFaults = 3;

// An engine looks only in the very folders that it is given.
std::string SyzygyPathOf(const SyzygyFolders& syzygy, Job& job) {
  std::vector<std::string> names;
  for (const std::filesystem::path& folder : FoldersWithSyzygyFiles(syzygy.paths)) {
    std::string name = folder.string();
    if (name.find(kPathListSeparator) == std::string::npos) {
      names.push_back(std::move(name));
    } else {
      job.Warn("an engine cannot read the Syzygy files in " + name + ", since that name has a \"" +
               kPathListSeparator + "\"");
    }
  }
  return absl::StrJoin(names, std::string(1, kPathListSeparator));
}

EngineSetup SetupOf(const EngineRequest& request, Job& job, Rules rules,
                    const SyzygyFolders& syzygy) {
  EngineSetup setup{.program = request.program.value_or(""),
                    .defaults = {{"Threads", "1"}, {"Hash", "16"}, {"OwnBook", "false"}},
                    .options = request.options,
                    .patience = request.patience,
                    .is_stopped = [&job] { return job.IsStopped(); },
                    .advice_if_late = request.advice_if_late};
  if (!request.program || rules != Rules::kCodex) return setup;
  const std::string folders = SyzygyPathOf(syzygy, job);
  if (folders.empty()) return setup;
  setup.defaults.push_back({"SyzygyPath", folders});
  setup.defaults.push_back({"Syzygy50MoveRule", "false"});
  return setup;
}

}  // namespace

Consultation::Consultation(EngineRequest request, const Resources& resources, Job& job, Rules rules,
                           const SyzygyFolders& syzygy)
    : request_(std::move(request)),
      job_(job),
      setup_(SetupOf(request_, job, rules, syzygy)),
      cache_(resources.data_dir(), PatienceOf(job)) {
  if (!request_.program) return;
  if (rules != Rules::kCodex && rules != Rules::kFiftyMove) {
    obstacle_ = absl::InvalidArgumentError(
        absl::StrCat("an engine has no opinion under the rules ", RulesName(rules)));
  } else if (!FindProgram(setup_.program)) {
    obstacle_ = absl::InvalidArgumentError(
        absl::StrCat("the engine ", setup_.program.string(),
                     " was not found, so there is no opinion past the tables"));
  }
  has_engine_ = obstacle_.ok();
  if (!has_engine_ && request_.is_required) NoteFault(obstacle_, /*is_final=*/true);
}

void Consultation::NoteFault(const absl::Status& fault, bool is_final) {
  const std::scoped_lock lock(mutex_);
  if (has_given_up_) return;
  faults_.push_back(fault);
  if (!is_final && faults_.size() == kMostEngineFaults) {
    faults_.back() = Reworded(fault, absl::StrCat(fault.message(), "; it is asked no more"));
  }
  has_given_up_ = is_final || faults_.size() == kMostEngineFaults;
  if (!request_.is_required) job_.Warn(std::string(faults_.back().message()));
}

std::string Consultation::Name() const {
  std::string name = setup_.program.string();
  for (const EngineOption& option : setup_.options)
    absl::StrAppend(&name, " ", option.name, "=", option.value);
  return name;
}

EngineFaults Consultation::faults() const {
  EngineFaults faults;
  for (const absl::Status& fault : faults_) faults.messages.emplace_back(fault.message());
  if (request_.is_required && !faults_.empty()) {
    faults.error = {faults_.front().code(), absl::StrJoin(faults.messages, "\nminer: ")};
  }
  return faults;
}

absl::Status Consultation::ThreadEngine::Inquire(Tablebase& tablebase, std::uint64_t tiles,
                                                 const std::string& subject,
                                                 absl::FunctionRef<absl::Status(Inquiry&)> work) {
  Consultation& all = consultation_;
  if (!all.obstacle_.ok()) all.NoteFault(all.obstacle_, /*is_final=*/true);
  if (!all.has_engine_ || all.has_given_up_) return absl::OkStatus();
  if (!analyst_) {
    auto started = StartAnalyst(all.setup_, all.cache_, all.request_.effort);
    if (absl::IsCancelled(started.status())) return started.status();
    if (!started.ok()) {
      all.NoteFault(started.status(), /*is_final=*/true);
      return absl::OkStatus();
    }
    analyst_ = *std::move(started);
  }
  Inquiry inquiry(*analyst_, tablebase, tiles, all.request_.effort);
  absl::Status status = work(inquiry);
  if (!IsEngineFault(status)) return status;
  analyst_.reset();
  all.NoteFault(Reworded(status, absl::StrCat(subject, ": ", status.message())),
                /*is_final=*/false);
  return absl::OkStatus();
}

absl::Status Consultation::SideBySide(
    std::size_t count, std::string_view task,
    absl::FunctionRef<absl::Status(std::size_t, ThreadEngine&)> step) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  FirstError error;
  while (engines_.size() < ThreadCount()) engines_.emplace_back(*this, engines_.size());
  const auto take_steps = [&](std::size_t number) {
    ThreadEngine& engine = engines_[number];
    for (std::size_t index = next++; index < count && !error.HasFailed(); index = next++) {
      error.Note(task.empty() ? CheckNotStopped(&job_) : job_.Step(task, done, count));
      if (error.HasFailed()) return;
      // Apart, so that a thread which waits inside a step never takes another engine.
      RunTasks(1, WhileWaiting::kOwnTasks,
               [&](std::size_t /*only*/) { error.Note(step(index, engine)); });
      ++done;
    }
  };
  RunTasks(std::min(count, has_engine_ ? ThreadCount() : 1), WhileWaiting::kAnyTask, take_steps);
  return error.status();
}

absl::Status Consultation::Consult(std::size_t count, Tablebase& tablebase, std::uint64_t tiles,
                                   std::string_view task, Step step) {
  return SideBySide(count, task, [&](std::size_t index, ThreadEngine& engine) {
    return engine.Inquire(tablebase, tiles, std::string(task.empty() ? "screening" : task),
                          [&](Inquiry& inquiry) { return step(index, inquiry); });
  });
}

}  // namespace miner
