#include "workbench/online/online_tablebase.h"

#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "platform/sqlite/schema.h"
#include "platform/status.h"
#include "solver/probing/move_values.h"
#include "solver/proofs/prover.h"
#include "workbench/online/lila_answer.h"
#include "workbench/resources.h"

namespace miner {
namespace {

constexpr std::int32_t kOnlineApplicationId = 0x4D6E4F6C;
constexpr std::array kOnlineSchema = {
    "CREATE TABLE answers (url TEXT PRIMARY KEY, body TEXT NOT NULL);"};
constexpr int kMostOnlineFailures = 3;
constexpr int kHttpOk = 200;
constexpr int kHttpTooManyRequests = 429;

// A server's patience is with this machine, whichever job asks.
class RequestGate {
 public:
  static RequestGate& OfProcess() {
    static RequestGate gate;
    return gate;
  }

  // Waits for its turn, and for any pause to end.
  absl::StatusOr<HttpAnswer> Pass(absl::FunctionRef<absl::StatusOr<HttpAnswer>()> request,
                                  std::chrono::milliseconds pause, const Progress& progress) {
    std::unique_lock turn(mutex_, std::defer_lock);
    while (!(turn.owns_lock() || turn.try_lock()) || std::chrono::steady_clock::now() < opens_at_) {
      MINER_RETURN_IF_ERROR(CheckNotStopped(&progress));
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    absl::StatusOr<HttpAnswer> answer = request();
    if (answer.ok() && answer->status == kHttpTooManyRequests)
      opens_at_ = std::chrono::steady_clock::now() + pause;
    return answer;
  }

 private:
  std::mutex mutex_;
  std::chrono::steady_clock::time_point opens_at_;
};

}  // namespace

absl::StatusOr<std::string> ParseOnlineAddress(const std::string& text) {
  const auto is_plain = [](char letter) {
    return letter > ' ' && letter < '\x7F' && letter != '?' && letter != '#' && letter != '@';
  };
  if ((!absl::StartsWith(text, "http://") && !absl::StartsWith(text, "https://")) ||
      absl::EndsWith(text, "://") || !std::ranges::all_of(text, is_plain))
    return absl::InvalidArgumentError("write an address such as http://localhost:9000");
  return absl::StrCat(absl::StripSuffix(absl::StripSuffix(text, "/"), "/standard"), "/standard");
}

OnlineTablebase::OnlineTablebase(std::string address, const std::filesystem::path& data_dir,
                                 Job& job, Waits waits)
    : address_(std::move(address)),
      cache_path_(data_dir / "online.sqlite"),
      job_(job),
      waits_(waits) {}

absl::StatusOr<RemoteTables::Results> OnlineTablebase::Allowance::Ask(const Position& position) {
  if (const auto known = answers_.find(position); known != answers_.end()) return known->second;
  if (!LilaMayHold(position) || ValueWithoutTables(position, Rules::kCodex) ||
      answers_.size() == kMostRequestsOfStudy)
    return Results();
  MINER_ASSIGN_OR_RETURN(answers_[position], online_.Ask(position));
  return answers_[position];
}

Database* OnlineTablebase::Cache() {
  if (!cache_) {
    cache_ = OpenDatabase(cache_path_, {kOnlineApplicationId, kOnlineSchema}, PatienceOf(job_));
    if (!cache_->ok())
      job_.Warn(absl::StrCat("the online answers are not kept: ", cache_->status().message()));
  }
  return cache_->ok() ? &**cache_ : nullptr;
}

absl::StatusOr<std::string> OnlineTablebase::Fetch(const std::string& url) {
  const auto request = [&] { return client_.Get(url, waits_.for_answer, job_); };
  for (bool may_repeat = true;; may_repeat = false) {
    MINER_ASSIGN_OR_RETURN(HttpAnswer answer,
                           RequestGate::OfProcess().Pass(request, waits_.after_too_many, job_));
    if (answer.status == kHttpOk) return std::move(answer.body);
    if (answer.status != kHttpTooManyRequests || !may_repeat)
      return absl::UnavailableError(absl::StrCat("it answers with status ", answer.status));
    job_.Warn("the online tablebase has had too many requests; miner waits for a minute");
  }
}

absl::StatusOr<RemoteTables::Results> OnlineTablebase::Ask(const Position& position) {
  const std::scoped_lock lock(mutex_);
  const std::string url = address_ + LilaQuery(position);
  absl::StatusOr<RemoteTables::Results> results = absl::NotFoundError("");
  Database* const cache = Cache();
  const auto recall = [&](const SqlRow& row) {
    results = ReadLilaAnswer(position, row.Bytes(0));
    return absl::OkStatus();
  };
  if (cache != nullptr)
    cache->ForEachRow("SELECT body FROM answers WHERE url = ?", {url}, recall).IgnoreError();
  if (results.ok()) return results;
  if (failures_ == kMostOnlineFailures) return RemoteTables::Results();

  const absl::StatusOr<std::string> body = Fetch(url);
  results = body.ok() ? ReadLilaAnswer(position, *body) : body.status();
  if (absl::IsCancelled(results.status())) return results;
  if (!results.ok()) {
    job_.Warn(absl::StrCat("the online tablebase at ", address_,
                           " has failed: ", results.status().message(),
                           ++failures_ == kMostOnlineFailures ? "; it is asked no more" : ""));
    return RemoteTables::Results();
  }
  // What the server does not know today, it may know next year.
  if (cache != nullptr && results->front().second.outcome())
    cache->Run("INSERT OR REPLACE INTO answers VALUES (?, ?)", {url, *body}).IgnoreError();
  return results;
}

absl::StatusOr<ProbedPosition> AskOnline(Tablebase& tablebase, OnlineTablebase& online,
                                         const Position& position) {
  OnlineTablebase::Allowance allowance(online);
  Prover prover(tablebase);
  prover.Consult(allowance);
  MINER_RETURN_IF_ERROR(prover.Settle({&position, 1}, {.leads_on = true}).status());
  MINER_ASSIGN_OR_RETURN(ProbedPosition probed, LookAtMoves(prover, position));
  if (prover.remote_results() > 0) probed.remote = online.address();
  return probed;
}

}  // namespace miner
