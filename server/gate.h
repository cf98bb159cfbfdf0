// Who may drive the server: a page of its own, which knows the secret in its address.
#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"

namespace miner {

inline constexpr const char* kLoopback = "127.0.0.1";

// What a request says of itself.
struct Caller {
  std::string host;
  std::optional<std::string> origin;
  std::string path;
};

class Gate {
 public:
  // With a new secret.
  explicit Gate(int port);

  // "/SECRET/", with which every path begins.
  [[nodiscard]] const std::string& root() const { return root_; }
  [[nodiscard]] std::string Address() const;

  // kPermissionDenied for any other host, so that no foreign name may be pointed at this machine;
  // for any other origin; and without the secret.
  absl::Status Admit(const Caller& caller) const;
  // The same, whatever the path.
  absl::Status AdmitHost(const Caller& caller) const;

 private:
  std::string port_;
  std::string root_;
};

}  // namespace miner
