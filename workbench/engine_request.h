// Which engine a command may ask where the tables end, and what it has to say of that engine.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/uci_engine.h"
#include "heuristics/opinions/opinion.h"

namespace miner {

inline constexpr const char* kDefaultEngine = "stockfish";

struct EngineRequest {
  std::optional<std::filesystem::path> program = std::nullopt;  // Without one, none is asked.
  std::vector<EngineOption> options = {};
  std::uint64_t effort = kDefaultEffort;
  bool is_required = false;  // Otherwise the command may do without it.
  std::chrono::seconds patience = kEnginePatience;
  std::string advice_if_late = {};
};

// None costs an exact result.
struct EngineFaults {
  std::vector<std::string> messages = {};
  absl::Status error =
      {};  // All of them, if the engine was required. Otherwise they were warnings.
};

}  // namespace miner
