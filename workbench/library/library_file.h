// One file in the library's format: the library itself, or a backup of it. Each row has a checksum,
// and the file keeps their sum, so that a row which changes or vanishes is noticed.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "platform/sqlite/database.h"

namespace miner {

inline constexpr const char* kLibraryFile = "library.sqlite";

enum class Shelf : std::uint8_t { kVersions, kTourneys, kAmendments };

// A row is never changed once it is written.
struct LibraryRow {
  Shelf shelf;
  // Its table's columns but the checksum, with numbers as text. The first is the key.
  std::array<std::string, 6> fields;
};

struct LibraryChange {
  std::vector<LibraryRow> added;
  std::vector<LibraryRow> removed;
};

// Damage is kDataLoss.
class LibraryFile {
 public:
  // As OpenDatabase does. An older file that cannot be written is kPermissionDenied.
  static absl::StatusOr<LibraryFile> Open(const std::filesystem::path& path,
                                          const Patience& patience);
  // Writes a new file, which takes the place of any at `path` only once it is whole.
  static absl::Status Make(const std::filesystem::path& path, const Patience& patience,
                           absl::FunctionRef<absl::Status(LibraryFile&)> fill);

  // The query gives all the columns of the shelf's table.
  absl::StatusOr<std::vector<LibraryRow>> Rows(Shelf shelf, const char* query,
                                               Database::Parameters parameters = {});
  // Reads every byte that matters.
  absl::Status Verify();
  // Two files with the same sum have the same rows.
  absl::StatusOr<std::int64_t> Sum();
  // In UTC, as rows have it.
  absl::StatusOr<std::string> Now();

  // All or nothing.
  absl::Status Apply(const LibraryChange& change);
  // Adds the rows of a file that must be whole.
  absl::Status CopyFrom(LibraryFile& other);
  // Adds the rows that still read in a file of any version, unless their keys are taken. Gives the
  // sum that the file claims, if that can be read.
  absl::StatusOr<std::optional<std::int64_t>> SalvageFrom(const std::filesystem::path& path,
                                                          const Patience& patience);

  [[nodiscard]] Database& database() { return database_; }

 private:
  explicit LibraryFile(Database database) : database_(std::move(database)) {}

  absl::Status VisitAll(absl::FunctionRef<absl::Status(const LibraryRow&)> visit);
  // False if its key is taken.
  absl::StatusOr<bool> Add(const LibraryRow& row);
  absl::Status AddToSum(std::uint64_t term);
  absl::Status SalvageShelf(Database& source, Shelf shelf, bool has_checksums);
  absl::Status TakeUsedIds(Database& source);

  Database database_;
};

}  // namespace miner
