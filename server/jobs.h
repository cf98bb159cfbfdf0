// Work that outlasts a request. Each job has a thread of its own, and a page asks how it stands.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "reports/json/json.h"
#include "workbench/job.h"

namespace miner {

inline constexpr std::size_t kMostRunningJobs = 8;
inline constexpr std::size_t kMostEndedJobs = 32;  // Those without a subject are forgotten first.

// Passes on part of a result before the end, from any thread.
using News = std::function<absl::Status(Json)>;
using Work = std::function<absl::StatusOr<Json>(Job&, const News&)>;

// What the list of jobs says of one.
struct JobLabel {
  std::string kind;
  std::string title;
  // What a page needs in order to show it, for a job that is worth coming back to. Otherwise null.
  Json subject = {};
};

// Thread-safe.
class Jobs {
 public:
  Jobs();
  // Stops them all, and waits.
  ~Jobs();

  // Gives {"job": ID}. With too many running, it waits a second for one to end, and then refuses.
  absl::StatusOr<Json> Start(JobLabel label, Work work, Budget budget = {});

  // Those that run, and the ended ones that have a subject.
  Json List();

  // Waits a moment for the end, or for more news than the caller has `heard`.
  absl::StatusOr<Json> Watch(const std::string& id, std::size_t heard);

  absl::Status Stop(const std::string& id);
  void StopAll();

 private:
  class Record;

  absl::StatusOr<std::shared_ptr<Record>> Find(const std::string& id) const;

  std::mutex mutex_;  // Guards the records' contents too.
  std::condition_variable changed_;
  std::list<std::shared_ptr<Record>> records_;  // The last to have begun or ended comes last.
};

}  // namespace miner
