#include "workbench/online/http_client.h"

namespace miner {

// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
absl::StatusOr<HttpAnswer> HttpClient::Get(const std::string& /*url*/,
                                           std::chrono::milliseconds /*patience*/,
                                           const Progress& /*progress*/) {
  return absl::UnimplementedError("this build of miner has no libcurl");
}

}  // namespace miner
