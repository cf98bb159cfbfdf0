// The options that every command takes, and their defaults on this machine.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/play/rules.h"
#include "cli/parsing/options.h"

namespace miner {

struct Settings {
  bool json = false;
  std::optional<int> threads;
  std::optional<std::uint64_t> memory_bytes;
  std::optional<std::uint64_t> store_limit;
  std::optional<std::filesystem::path> data_dir;
  Rules rules = Rules::kCodex;
  std::vector<std::string> words;  // The whole command line, but for the program's name.
};

void DeclareSettings(Options& options, Settings& settings, bool takes_rules);

// A size such as "512M", "1.5 GB" or "4GiB". Units are powers of 1,024.
absl::StatusOr<std::uint64_t> ParseByteSize(const std::string& text);

// The same, or "none".
absl::StatusOr<std::uint64_t> ParseStoreLimit(const std::string& text);

// $MINER_DATA_DIR, else "miner" in the XDG data folder.
absl::StatusOr<std::filesystem::path> DefaultDataDir();

}  // namespace miner
