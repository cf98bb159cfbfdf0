#include "server/gate.h"

#include <nettle/memops.h>

#include "absl/strings/str_cat.h"
#include "platform/files/file.h"
#include "platform/status.h"

namespace miner {

Gate::Gate(int port)
    : port_(port == 80 ? "" : absl::StrCat(":", port)),
      root_(absl::StrCat("/", UniqueName(), UniqueName(), "/")) {}

std::string Gate::Address() const { return absl::StrCat("http://", kLoopback, port_, root_); }

absl::Status Gate::AdmitHost(const Caller& caller) const {
  if (caller.host != kLoopback + port_ && caller.host != "localhost" + port_) {
    return absl::PermissionDeniedError("miner answers only to the address that it printed");
  }
  if (caller.origin && caller.origin != "http://" + caller.host) {
    return absl::PermissionDeniedError("miner answers only its own page");
  }
  return absl::OkStatus();
}

absl::Status Gate::Admit(const Caller& caller) const {
  MINER_RETURN_IF_ERROR(AdmitHost(caller));
  // In constant time, so that the secret cannot be found letter by letter.
  if (caller.path.size() < root_.size() ||
      memeql_sec(caller.path.data(), root_.data(), root_.size()) == 0) {
    return absl::PermissionDeniedError(
        "this is not miner's address, which changes at each start; open the one that it printed");
  }
  return absl::OkStatus();
}

}  // namespace miner
