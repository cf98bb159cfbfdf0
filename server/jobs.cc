#include "server/jobs.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "platform/files/file.h"
#include "platform/memory/pages.h"
#include "platform/status.h"
#include "reports/text/numbers.h"
#include "server/fields.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr std::chrono::milliseconds kLongestWatch{250};
constexpr std::chrono::seconds kLongestWaitForTurn{1};
constexpr std::size_t kMostJobWarnings = 100;

absl::StatusOr<Json> Attempt(const Work& work, Job& job, const News& news) {
  try {
    return work(job, news);
  } catch (const std::exception& error) {
    return absl::InternalError(error.what());
  }
}

// A page has no budgets, so it is told the time.
std::string FailureText(const absl::Status& failure) {
  const std::optional<Refusal> refusal = RefusalOf(failure);
  if (!refusal || refusal->cause != Refusal::Cause::kOverBudget || refusal->needed == 0)
    return ServersWords(std::string(failure.message()));
  return absl::StrCat("the tables for this would take too long",
                      refusal->seconds > 0 ? ": about " + DurationText(refusal->seconds) : "");
}

}  // namespace

class Jobs::Record final : public Progress {
 public:
  Record(Jobs& jobs, JobLabel label) : jobs_(jobs), label_(std::move(label)) {}

  void Advance(std::string_view task, double fraction) override {
    const std::unique_lock lock(jobs_.mutex_, std::try_to_lock);
    if (!lock) return;  // It will be told again soon.
    task_ = task;
    fraction_ = std::isnan(fraction) ? 0 : std::clamp(fraction, 0.0, 1.0);
  }

  void Warn(std::string_view warning) override {
    const std::string message = ServersWords(warning);
    const std::scoped_lock lock(jobs_.mutex_);
    if (std::find(warnings_.begin(), warnings_.end(), message) != warnings_.end()) return;
    if (warnings_.size() < kMostJobWarnings) {
      warnings_.emplace_back(message);
    } else if (warnings_.size() == kMostJobWarnings) {
      warnings_.emplace_back("further warnings are left out");
    }
  }

  void Begin(Work work, Budget budget) {
    thread_ = std::jthread([this, work = std::move(work), budget](std::stop_token stop) {
      Job job(std::move(stop), this, budget);
      End(Attempt(work, job, [this](Json item) { return Add(std::move(item)); }));
      ReturnFreedMemory();
    });
  }

  // These need the lock.
  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] bool HasEnded() const { return result_.has_value(); }
  [[nodiscard]] bool HasMoreThan(std::size_t heard) const {
    return HasEnded() || news_.size() > heard;
  }
  [[nodiscard]] bool HasSubject() const { return !label_.subject.is_null(); }
  void Stop() { thread_.request_stop(); }

  [[nodiscard]] const char* StateName() const {
    if (!result_) return "running";
    if (result_->ok()) return "done";
    return absl::IsCancelled(result_->status()) ? "stopped" : "failed";
  }

  [[nodiscard]] Json Summary() const {
    const auto end = result_ ? ended_ : std::chrono::steady_clock::now();
    return {{"job", id_},
            {"kind", label_.kind},
            {"title", label_.title},
            {"subject", label_.subject},
            {"state", StateName()},
            {"task", task_},
            {"fraction", fraction_},
            {"seconds", std::chrono::duration<double>(end - begun_).count()}};
  }

  [[nodiscard]] Json State(std::size_t heard) const {
    const auto unheard = news_.begin() + static_cast<std::ptrdiff_t>(std::min(heard, news_.size()));
    Json state = {{"state", StateName()},
                  {"task", task_},
                  {"fraction", fraction_},
                  {"warnings", warnings_},
                  {"news", Json::array_t(unheard, news_.end())}};
    if (!result_) return state;
    if (result_->ok()) {
      state["result"] = **result_;
    } else {
      state["error"] = FailureText(result_->status());
    }
    return state;
  }

 private:
  absl::Status Add(Json item) {
    const std::scoped_lock lock(jobs_.mutex_);
    news_.push_back(std::move(item));
    jobs_.changed_.notify_all();
    return absl::OkStatus();
  }

  void End(absl::StatusOr<Json> result) {
    const std::scoped_lock lock(jobs_.mutex_);
    result_ = std::move(result);
    ended_ = std::chrono::steady_clock::now();
    auto& all = jobs_.records_;
    const auto place =
        std::find_if(all.begin(), all.end(), [this](const auto& one) { return one.get() == this; });
    if (place != all.end()) all.splice(all.end(), all, place);
    jobs_.changed_.notify_all();
  }

  Jobs& jobs_;
  JobLabel label_;
  std::chrono::steady_clock::time_point begun_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point ended_;
  std::string id_ = UniqueName();  // So that none is mistaken for one from before a restart.
  std::string task_;
  double fraction_ = 0;
  std::vector<std::string> warnings_;
  Json::array_t news_;
  std::optional<absl::StatusOr<Json>> result_;
  std::jthread thread_;
};

Jobs::Jobs() = default;

Jobs::~Jobs() {
  StopAll();
  std::unique_lock lock(mutex_);
  const auto records = std::exchange(records_, {});
  lock.unlock();
}

absl::StatusOr<Json> Jobs::Start(JobLabel label, Work work, Budget budget) {
  const auto has_ended = [](const std::shared_ptr<Record>& record) { return record->HasEnded(); };
  const auto ended = [&] {
    return static_cast<std::size_t>(std::count_if(records_.begin(), records_.end(), has_ended));
  };
  std::unique_lock lock(mutex_);
  if (!changed_.wait_for(lock, kLongestWaitForTurn,
                         [&] { return records_.size() - ended() < kMostRunningJobs; })) {
    return absl::ResourceExhaustedError(
        absl::StrCat(kMostRunningJobs, " jobs are running already; stop one, or wait for it"));
  }
  while (ended() > kMostEndedJobs) {
    const auto slight = std::ranges::find_if(
        records_, [](const auto& one) { return one->HasEnded() && !one->HasSubject(); });
    // The last to have ended may not have been heard yet.
    const auto later = std::count_if(slight, records_.end(), has_ended);
    const bool is_old = static_cast<std::size_t>(later) > kMostRunningJobs;
    records_.erase(is_old ? slight : std::ranges::find_if(records_, has_ended));
  }
  const auto record = std::make_shared<Record>(*this, std::move(label));
  record->Begin(std::move(work), budget);
  records_.push_back(record);
  return Json{{"job", record->id()}};
}

Json Jobs::List() {
  const std::scoped_lock lock(mutex_);
  Json list = Json::array();
  for (const std::shared_ptr<Record>& record : records_) {
    if (!record->HasEnded() || record->HasSubject()) list.push_back(record->Summary());
  }
  return {{"jobs", std::move(list)}};
}

absl::StatusOr<std::shared_ptr<Jobs::Record>> Jobs::Find(const std::string& id) const {
  for (const std::shared_ptr<Record>& record : records_) {
    if (record->id() == id) return record;
  }
  return absl::NotFoundError("there is no job " + id);
}

absl::StatusOr<Json> Jobs::Watch(const std::string& id, std::size_t heard) {
  std::unique_lock lock(mutex_);
  MINER_ASSIGN_OR_RETURN(const std::shared_ptr<Record> record, Find(id));
  changed_.wait_for(lock, kLongestWatch, [&] { return record->HasMoreThan(heard); });
  return record->State(heard);
}

absl::Status Jobs::Stop(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  MINER_ASSIGN_OR_RETURN(const std::shared_ptr<Record> record, Find(id));
  record->Stop();
  return absl::OkStatus();
}

void Jobs::StopAll() {
  const std::scoped_lock lock(mutex_);
  for (const std::shared_ptr<Record>& record : records_) record->Stop();
}

}  // namespace miner
