// What a finished piece of work spent on bounds, so that the same work again need spend nothing. It
// is a small file, named after its purpose and budget. docs/bounds-inside.md gives the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "absl/status/statusor.h"

namespace miner {

struct Account {
  // The tiles that were spent, by the doubts that there were at the time.
  std::map<std::uint64_t, std::uint64_t> rounds = {};
  // Digests of the queries that no budget would have settled.
  std::set<std::uint64_t> beyond_solver = {};
  // The tables and bounds that the work rested on, from the data folder.
  std::set<std::string> files = {};

  [[nodiscard]] std::uint64_t Spent() const;
};

[[nodiscard]] std::filesystem::path AccountsFolder(const std::filesystem::path& bounds_folder);

// Nothing if it is missing, damaged or of another version: the budget is then spent once more.
[[nodiscard]] std::optional<Account> ReadAccount(const std::filesystem::path& path);

// Gives the bytes written.
absl::StatusOr<std::uint64_t> WriteAccount(const std::filesystem::path& path,
                                           const Account& account);

}  // namespace miner
