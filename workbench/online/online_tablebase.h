// A lila-tablebase server as one more source of results. It is shown every position that it is
// asked about, so it is used only where a request names it.
#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "platform/sqlite/database.h"
#include "solver/probing/probed_position.h"
#include "solver/proofs/remote_tables.h"
#include "solver/tablebase.h"
#include "workbench/job.h"
#include "workbench/online/http_client.h"

namespace miner {

inline constexpr const char* kLichessTablebase = "https://tablebase.lichess.ovh/standard";
inline constexpr std::size_t kMostRequestsOfStudy = 300;

// Gives the address of the server's standard chess, or says what is wrong with the text.
absl::StatusOr<std::string> ParseOnlineAddress(const std::string& text);

// For one job, and thread-safe. The whole process makes one request at a time. A failure is a
// warning, and after a few the job asks no more.
class OnlineTablebase {
 public:
  struct Waits {
    std::chrono::milliseconds for_answer = std::chrono::seconds(20);
    std::chrono::milliseconds after_too_many = std::chrono::minutes(1);
  };

  OnlineTablebase(std::string address, const std::filesystem::path& data_dir, Job& job,
                  Waits waits);
  OnlineTablebase(std::string address, const std::filesystem::path& data_dir, Job& job)
      : OnlineTablebase(std::move(address), data_dir, job, Waits()) {}

  [[nodiscard]] const std::string& address() const { return address_; }

  // The requests of one study or position, through all attempts at it. Those that the cache answers
  // count too, so that a verdict repeats.
  class Allowance final : public RemoteTables {
   public:
    explicit Allowance(OnlineTablebase& online) : online_(online) {}
    absl::StatusOr<Results> Ask(const Position& position) override;

   private:
    OnlineTablebase& online_;
    absl::flat_hash_map<Position, Results> answers_;
  };

 private:
  absl::StatusOr<RemoteTables::Results> Ask(const Position& position);
  absl::StatusOr<std::string> Fetch(const std::string& url);
  // Null if it cannot be had. It only saves requests.
  Database* Cache();

  std::string address_;
  std::filesystem::path cache_path_;
  Job& job_;
  Waits waits_;
  std::mutex mutex_;
  HttpClient client_;
  std::optional<absl::StatusOr<Database>> cache_;
  int failures_ = 0;
};

// A position and its moves, by one request and any stored bounds. Solves nothing large.
absl::StatusOr<ProbedPosition> AskOnline(Tablebase& tablebase, OnlineTablebase& online,
                                         const Position& position);

}  // namespace miner
