// --metric, shared by the commands that take it. DTZ50 is DTZ under the fifty-move rule.
#pragma once

#include <cstdint>

#include "cli/commands/context.h"
#include "cli/parsing/options.h"

namespace miner {

class MetricChoice {
 public:
  enum class Offer : std::uint8_t { kDepths, kDepthsAndResult };

  // The object must not move afterwards.
  void Declare(Options& options, Offer offer);

  [[nodiscard]] Metric metric() const { return choice_.metric; }

  // The context's rules, or those that the metric implies.
  [[nodiscard]] absl::StatusOr<Rules> RulesOf(const Context& context) const;

 private:
  struct Choice {
    Metric metric = Metric::kDtz;
    bool means_fifty_moves = false;

    bool operator==(const Choice&) const = default;
  };

  Choice choice_;
};

}  // namespace miner
