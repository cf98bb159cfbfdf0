// The workbench for a web browser on this machine: one page, and the JSON routes that it calls.
#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "server/routes/routes.h"

namespace miner {

class Server {
 public:
  // On the loopback address. Port 0 is any that is free. The workbench must outlive the server.
  static absl::StatusOr<std::unique_ptr<Server>> Listen(const Workbench& workbench,
                                                        Equipment equipment, int port);

  virtual ~Server() = default;

  // With the secret, which is new for each server.
  [[nodiscard]] virtual std::string Address() const = 0;

  // Answers until it is stopped, and then stops its jobs.
  virtual absl::Status Run(std::stop_token stop) = 0;
};

// From web/screens/.
std::string_view LiveScript();
std::string_view LiveStyle();
std::string_view WayBackScript();

}  // namespace miner
