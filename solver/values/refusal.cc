#include "solver/values/refusal.h"

#include <cstring>
#include <string>

#include "absl/strings/cord.h"
#include "platform/files/file.h"

namespace miner {
namespace {

constexpr absl::string_view kRefusalMark = "miner/refusal";

}  // namespace

absl::Status Refuse(const Refusal& refusal, std::string_view message) {
  absl::Status status = absl::ResourceExhaustedError(std::string(message));
  status.SetPayload(kRefusalMark, absl::Cord(absl::string_view(
                                      reinterpret_cast<const char*>(&refusal), sizeof refusal)));
  return status;
}

std::optional<Refusal> RefusalOf(const absl::Status& status) {
  if (IsDiskFull(status)) return Refusal{Refusal::Cause::kDiskFull};
  const auto payload = status.GetPayload(kRefusalMark);
  if (!payload) return std::nullopt;
  Refusal refusal;
  std::memcpy(&refusal, std::string(*payload).data(), sizeof refusal);
  return refusal;
}

bool IsOutOfReach(const absl::Status& status) {
  if (!absl::IsResourceExhausted(status)) return false;
  return RefusalOf(status).value_or(Refusal()).cause != Refusal::Cause::kDiskFull;
}

}  // namespace miner
