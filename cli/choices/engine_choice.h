// --engine and its companions, for the commands that can ask an engine.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/parsing/options.h"
#include "workbench/engine_request.h"

namespace miner {

class EngineChoice {
 public:
  enum class Default : std::uint8_t { kStockfish, kNone };

  // The object must not move afterwards.
  void Declare(Options& options, Default by_default);

  // An engine that the user has named or set up is required.
  [[nodiscard]] EngineRequest Get() const;

 private:
  Default default_ = Default::kNone;
  std::optional<std::string> program_;
  std::optional<std::uint64_t> effort_;
  std::optional<int> patience_seconds_;
  std::vector<EngineOption> options_;
};

}  // namespace miner
