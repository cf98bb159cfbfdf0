// A client of the server's routes, which throws on any failure.
#pragma once

#include <httplib.h>

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

#include "reports/json/json.h"

namespace miner {

class Visitor {
 public:
  explicit Visitor(const std::string& address)
      : client_(address.substr(0, RootOf(address))),
        root_(address.substr(RootOf(address)) + "v1/") {
    client_.set_keep_alive(true);
    client_.set_tcp_nodelay(true);
  }

  std::string Get(const std::string& path) { return BodyOf(client_.Get(root_ + path)); }
  std::string Start(const std::string& kind, const std::string& body) {
    const Json started =
        Json::parse(BodyOf(client_.Post(root_ + "jobs/" + kind, body, "application/json")));
    return "jobs/" + started.at("job").get<std::string>();
  }
  bool IsRunning(const std::string& job) { return Json::parse(Get(job)).at("state") == "running"; }
  void Stop(const std::string& job) { BodyOf(client_.Delete(root_ + job)); }

 private:
  static std::size_t RootOf(const std::string& address) {
    return address.find('/', address.rfind(':'));
  }
  static std::string BodyOf(const httplib::Result& result) {
    if (!result || result->status != 200)
      throw std::runtime_error(result ? result->body : "no answer");
    return result->body;
  }

  httplib::Client client_;
  std::string root_;
};

}  // namespace miner
