// Fetches small documents over HTTP or HTTPS, one at a time, on one connection.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "solver/work/progress.h"

namespace miner {

inline constexpr std::size_t kMostHttpBytes = std::size_t{256} << 10;

struct HttpAnswer {
  int status = 0;
  std::string body;
};

class HttpClient {
 public:
  // Follows no redirection. An error names its cause; a stop gives kCancelled.
  absl::StatusOr<HttpAnswer> Get(const std::string& url, std::chrono::milliseconds patience,
                                 const Progress& progress);

 private:
  std::shared_ptr<void> handle_;
};

}  // namespace miner
