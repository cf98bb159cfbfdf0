// The engines of one job: which to start, their shared cache, and what has gone wrong with them.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/uci_analyst.h"
#include "heuristics/opinions/engine_pool.h"
#include "workbench/engine_request.h"
#include "workbench/resources.h"

namespace miner {

class Consultation final : public EnginePool {
 public:
  // One thread's engine, started when it is first needed.
  class ThreadEngine {
   public:
    ThreadEngine(Consultation& consultation, std::size_t number)
        : consultation_(consultation), number_(number) {}

    // Below ThreadCount.
    [[nodiscard]] std::size_t number() const { return number_; }

    // A fault of the engine ends `work`, and is noted as one about `subject`; it is no error here.
    absl::Status Inquire(Tablebase& tablebase, std::uint64_t tiles, const std::string& subject,
                         absl::FunctionRef<absl::Status(Inquiry&)> work);

   private:
    Consultation& consultation_;
    std::size_t number_;
    std::unique_ptr<Analyst> analyst_;
  };

  Consultation(EngineRequest request, const Resources& resources, Job& job, Rules rules,
               const SyzygyFolders& syzygy = {});

  // Whether an engine is asked for, is there, and knows the rules.
  [[nodiscard]] bool HasEngine() const { return has_engine_; }

  // Steps begin in their order, on as many threads as the job has; without an engine, on one.
  absl::Status SideBySide(std::size_t count, std::string_view task,
                          absl::FunctionRef<absl::Status(std::size_t, ThreadEngine&)> step);

  absl::Status Consult(std::size_t count, Tablebase& tablebase, std::uint64_t tiles,
                       std::string_view task, Step step) override;

  [[nodiscard]] std::string Name() const override;

  // Once the work is over.
  [[nodiscard]] EngineFaults faults() const;

  // For work that a refusal has ended although an engine should have stepped in: says why it did
  // not.
  template <typename T>
  absl::StatusOr<T> Blame(absl::StatusOr<T> result) const {
    const absl::Status fault = faults().error;
    return IsOutOfReach(result.status()) && !fault.ok() ? fault : result;
  }

 private:
  void NoteFault(const absl::Status& fault, bool is_final);

  EngineRequest request_;
  Job& job_;
  EngineSetup setup_;
  AnswerCache cache_;
  absl::Status obstacle_;  // Why the engine cannot even be tried.
  bool has_engine_ = false;
  std::atomic<bool> has_given_up_ = false;
  std::mutex mutex_;
  std::vector<absl::Status> faults_;
  std::deque<ThreadEngine> engines_;  // They take long to start, so they last as long as the job.
};

}  // namespace miner
