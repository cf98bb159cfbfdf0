#include "workbench/library/library_file.h"

#include <xxhash.h>

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "platform/files/draft.h"
#include "platform/files/paths.h"
#include "platform/sqlite/database_files.h"
#include "platform/sqlite/schema.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::int32_t kLibraryApplicationId = 0x4D6E4C62;

constexpr std::array kLibrarySchema = {R"sql(
  CREATE TABLE studies (id INTEGER PRIMARY KEY AUTOINCREMENT);
  CREATE TABLE versions (
    serial INTEGER PRIMARY KEY,
    study INTEGER NOT NULL REFERENCES studies (id),
    number INTEGER NOT NULL,
    saved TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    text TEXT NOT NULL,
    UNIQUE (study, number)
  );
  CREATE TABLE tourneys (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    saved TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    name TEXT NOT NULL,
    encoding TEXT NOT NULL,
    language TEXT NOT NULL,
    contents BLOB NOT NULL
  );
)sql",
                                       R"sql(
  ALTER TABLE versions ADD checksum INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE tourneys ADD checksum INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE total (checksum INTEGER NOT NULL);
  INSERT INTO total VALUES (0);
  CREATE TABLE repairs (made TEXT NOT NULL, words TEXT NOT NULL);
)sql",
                                       R"sql(
  CREATE TABLE amendments (
    serial INTEGER PRIMARY KEY,
    tourney INTEGER NOT NULL,
    saved TEXT NOT NULL,
    text TEXT NOT NULL,
    contents BLOB NOT NULL,
    checksum INTEGER NOT NULL
  );
)sql"};

struct ShelfTable {
  Shelf shelf;
  int fields;
  const char* rows_from;  // A key on.
  const char* insertion;  // The checksum is ?7.
  const char* removal;
  const char* sealing;
};

constexpr std::array kShelfTables = {
    ShelfTable{Shelf::kVersions, 5, "SELECT * FROM versions WHERE serial >= ? ORDER BY serial",
               "INSERT OR IGNORE INTO versions VALUES (?1, ?2, ?3, ?4, ?5, ?7)",
               "DELETE FROM versions WHERE serial = ?",
               "UPDATE versions SET checksum = ? WHERE serial = ?"},
    ShelfTable{Shelf::kTourneys, 6, "SELECT * FROM tourneys WHERE id >= ? ORDER BY id",
               "INSERT OR IGNORE INTO tourneys VALUES (?1, ?2, ?3, ?4, ?5, CAST(?6 AS BLOB), ?7)",
               "DELETE FROM tourneys WHERE id = ?",
               "UPDATE tourneys SET checksum = ? WHERE id = ?"},
    ShelfTable{Shelf::kAmendments, 5, "SELECT * FROM amendments WHERE serial >= ? ORDER BY serial",
               "INSERT OR IGNORE INTO amendments VALUES (?1, ?2, ?3, ?4, CAST(?5 AS BLOB), ?7)",
               "DELETE FROM amendments WHERE serial = ?",
               "UPDATE amendments SET checksum = ? WHERE serial = ?"}};

constexpr std::int64_t kLeastKey = std::numeric_limits<std::int64_t>::min();

const ShelfTable& TableOf(Shelf shelf) { return kShelfTables[static_cast<std::size_t>(shelf)]; }

std::uint64_t ChecksumOf(const LibraryRow& row) {
  auto sum = static_cast<std::uint64_t>(row.shelf);
  for (const std::string& field : row.fields) {
    sum = XXH3_64bits_withSeed(field.data(), field.size(), sum);
  }
  return sum;
}

LibraryRow UncheckedRow(Shelf shelf, const SqlRow& columns) {
  LibraryRow row{shelf, {}};
  for (int i = 0; i < TableOf(shelf).fields; ++i) {
    row.fields[static_cast<std::size_t>(i)] = columns.Bytes(i);
  }
  return row;
}

bool HasItsChecksum(const LibraryRow& row, const SqlRow& columns) {
  return static_cast<std::uint64_t>(columns.Integer(TableOf(row.shelf).fields)) == ChecksumOf(row);
}

absl::Status LibraryDamage(const Database& database) {
  return absl::DataLossError(database.path().string() + " is damaged");
}

absl::StatusOr<std::string> TextOfQuery(Database& database, const char* query) {
  std::string text;
  MINER_RETURN_IF_ERROR(database.ForEachRow(query, {}, [&](const SqlRow& row) {
    text += row.Bytes(0);
    return absl::OkStatus();
  }));
  return text;
}

absl::Status ForEachCheckedRow(Database& database, Shelf shelf, const char* query,
                               Database::Parameters parameters,
                               absl::FunctionRef<absl::Status(const LibraryRow&)> visit) {
  return database.ForEachRow(query, parameters, [&](const SqlRow& columns) {
    const LibraryRow row = UncheckedRow(shelf, columns);
    return HasItsChecksum(row, columns) ? visit(row) : LibraryDamage(database);
  });
}

absl::Status CheckPages(Database& database) {
  MINER_ASSIGN_OR_RETURN(const std::string answer,
                         TextOfQuery(database, "PRAGMA integrity_check(1)"));
  return answer == "ok" ? absl::OkStatus() : LibraryDamage(database);
}

// Gives the rows of a file of version 1 their checksums.
absl::Status SealRows(Database& database, std::size_t version) {
  if (version != 1) return absl::OkStatus();
  MINER_RETURN_IF_ERROR(CheckPages(database));
  std::uint64_t sum = 0;
  for (const ShelfTable& table : kShelfTables) {
    std::vector<std::pair<std::int64_t, std::int64_t>> checksums;
    MINER_RETURN_IF_ERROR(database.ForEachRow(table.rows_from, {kLeastKey}, [&](const SqlRow& row) {
      const std::uint64_t checksum = ChecksumOf(UncheckedRow(table.shelf, row));
      checksums.emplace_back(row.Integer(0), static_cast<std::int64_t>(checksum));
      sum += checksum;
      return absl::OkStatus();
    }));
    for (const auto& [key, checksum] : checksums) {
      MINER_RETURN_IF_ERROR(database.Run(table.sealing, {checksum, key}));
    }
  }
  return database.Run("UPDATE total SET checksum = ?", {static_cast<std::int64_t>(sum)});
}

absl::StatusOr<Database> OpenLibraryDatabase(const std::filesystem::path& path,
                                             const Patience& patience) {
  return OpenDatabase(path, {kLibraryApplicationId, kLibrarySchema, SealRows}, patience);
}

// A changed byte may rename a column, which SQLite cannot know for damage.
absl::Status CheckDefinitions(Database& database) {
  constexpr const char* kDefinitions =
      "SELECT sql FROM sqlite_schema WHERE name IN "
      "('studies', 'versions', 'tourneys', 'amendments', 'total', 'repairs', 'sqlite_sequence') "
      "ORDER BY name";
  MINER_ASSIGN_OR_RETURN(Database model, OpenLibraryDatabase({}, {}));
  MINER_ASSIGN_OR_RETURN(const std::string wanted, TextOfQuery(model, kDefinitions));
  MINER_ASSIGN_OR_RETURN(const std::string found, TextOfQuery(database, kDefinitions));
  return found == wanted ? absl::OkStatus() : LibraryDamage(database);
}

}  // namespace

absl::StatusOr<LibraryFile> LibraryFile::Open(const std::filesystem::path& path,
                                              const Patience& patience) {
  MINER_ASSIGN_OR_RETURN(Database database, OpenLibraryDatabase(path, patience));
  MINER_RETURN_IF_ERROR(CheckDefinitions(database));
  // What is removed must not linger in the file.
  MINER_RETURN_IF_ERROR(database.RunScript("PRAGMA secure_delete = ON"));
  return LibraryFile(std::move(database));
}

absl::Status LibraryFile::Make(const std::filesystem::path& path, const Patience& patience,
                               absl::FunctionRef<absl::Status(LibraryFile&)> fill) {
  const TemporaryPath draft(absl::StrCat(path.string(), ".", UniqueName(), ".draft"));
  {
    MINER_ASSIGN_OR_RETURN(LibraryFile file, Open(draft.path(), patience));
    MINER_RETURN_IF_ERROR(file.database_.Transact([&] { return fill(file); }));
  }
  MINER_RETURN_IF_ERROR(RemoveJournalOf(path));
  return RenameFile(draft.path(), path);
}

absl::StatusOr<std::vector<LibraryRow>> LibraryFile::Rows(Shelf shelf, const char* query,
                                                          Database::Parameters parameters) {
  std::vector<LibraryRow> rows;
  MINER_RETURN_IF_ERROR(
      ForEachCheckedRow(database_, shelf, query, parameters, [&](const LibraryRow& row) {
        rows.push_back(row);
        return absl::OkStatus();
      }));
  return rows;
}

absl::Status LibraryFile::VisitAll(absl::FunctionRef<absl::Status(const LibraryRow&)> visit) {
  return database_.ReadAtOnce([&]() -> absl::Status {
    MINER_RETURN_IF_ERROR(CheckPages(database_));
    std::uint64_t sum = 0;
    for (const ShelfTable& table : kShelfTables) {
      MINER_RETURN_IF_ERROR(ForEachCheckedRow(database_, table.shelf, table.rows_from, {kLeastKey},
                                              [&](const LibraryRow& row) {
                                                sum += ChecksumOf(row);
                                                return visit(row);
                                              }));
    }
    MINER_ASSIGN_OR_RETURN(const std::int64_t claimed, Sum());
    return static_cast<std::uint64_t>(claimed) == sum ? absl::OkStatus() : LibraryDamage(database_);
  });
}

absl::Status LibraryFile::Verify() {
  return VisitAll([](const LibraryRow& /*row*/) { return absl::OkStatus(); });
}

absl::StatusOr<std::int64_t> LibraryFile::Sum() {
  return database_.Integer("SELECT checksum FROM total");
}

absl::StatusOr<std::string> LibraryFile::Now() {
  return TextOfQuery(database_, "SELECT strftime('%Y-%m-%dT%H:%M:%SZ')");
}

absl::Status LibraryFile::AddToSum(std::uint64_t term) {
  MINER_ASSIGN_OR_RETURN(const std::int64_t sum, Sum());
  return database_.Run("UPDATE total SET checksum = ?",
                       {static_cast<std::int64_t>(static_cast<std::uint64_t>(sum) + term)});
}

absl::StatusOr<bool> LibraryFile::Add(const LibraryRow& row) {
  const auto& [key, b, c, d, e, f] = row.fields;
  const std::uint64_t checksum = ChecksumOf(row);
  MINER_RETURN_IF_ERROR(database_.Run(TableOf(row.shelf).insertion,
                                      {key, b, c, d, e, f, static_cast<std::int64_t>(checksum)}));
  if (database_.ChangedRows() == 0) return false;
  if (row.shelf == Shelf::kVersions) {
    MINER_RETURN_IF_ERROR(database_.Run("INSERT OR IGNORE INTO studies VALUES (?)", {b}));
  }
  MINER_RETURN_IF_ERROR(AddToSum(checksum));
  return true;
}

absl::Status LibraryFile::Apply(const LibraryChange& change) {
  return database_.Transact([&]() -> absl::Status {
    for (const LibraryRow& row : change.added) {
      MINER_ASSIGN_OR_RETURN(const bool is_added, Add(row));
      if (!is_added) return LibraryDamage(database_);
    }
    if (change.removed.empty()) return absl::OkStatus();
    for (const LibraryRow& row : change.removed) {
      MINER_RETURN_IF_ERROR(database_.Run(TableOf(row.shelf).removal, {row.fields[0]}));
      MINER_RETURN_IF_ERROR(AddToSum(-ChecksumOf(row)));
    }
    return database_.Run("DELETE FROM studies WHERE id NOT IN (SELECT study FROM versions)");
  });
}

absl::Status LibraryFile::TakeUsedIds(Database& source) {
  for (const std::string_view table : {"studies", "tourneys"}) {
    constexpr const char* kLastId = "SELECT seq FROM sqlite_sequence WHERE name = ?";
    MINER_ASSIGN_OR_RETURN(const std::int64_t own, database_.Integer(kLastId, {table}));
    const std::int64_t last = std::max(own, source.Integer(kLastId, {table}).value_or(0));
    MINER_RETURN_IF_ERROR(database_.Run("DELETE FROM sqlite_sequence WHERE name = ?", {table}));
    MINER_RETURN_IF_ERROR(
        database_.Run("INSERT INTO sqlite_sequence VALUES (?, ?)", {table, last}));
  }
  return absl::OkStatus();
}

absl::Status LibraryFile::CopyFrom(LibraryFile& other) {
  MINER_RETURN_IF_ERROR(
      other.VisitAll([this](const LibraryRow& row) { return Add(row).status(); }));
  return TakeUsedIds(other.database_);
}

// A scan ends at a damaged page, so another begins at each later key, until one gets past it.
absl::Status LibraryFile::SalvageShelf(Database& source, Shelf shelf, bool has_checksums) {
  constexpr int kMostKeysInVain = 20'000;
  std::int64_t from = 0;
  absl::Status written;
  for (int in_vain = 0; in_vain < kMostKeysInVain; ++in_vain, ++from) {
    const absl::Status scanned =
        source.ForEachRow(TableOf(shelf).rows_from, {from}, [&](const SqlRow& columns) {
          const LibraryRow row = UncheckedRow(shelf, columns);
          if (has_checksums && !HasItsChecksum(row, columns)) return absl::OkStatus();
          const std::int64_t key = columns.Integer(0);
          if (key >= from && key <= std::numeric_limits<int>::max()) {
            from = key;
            in_vain = 0;
          }
          return written = Add(row).status();
        });
    MINER_RETURN_IF_ERROR(written);
    if (!absl::IsDataLoss(scanned)) break;
  }
  return database_.CheckNotStopped();
}

absl::StatusOr<std::optional<std::int64_t>> LibraryFile::SalvageFrom(
    const std::filesystem::path& path, const Patience& patience) {
  MINER_ASSIGN_OR_RETURN(Database source, Database::Open(path, patience));
  // With this, SQLite reads a file that is cut short, or some of whose definitions are garbled.
  source.RunScript("PRAGMA writable_schema = ON").IgnoreError();
  const bool has_checksums = source.Version().value_or(0) != 1;
  for (const ShelfTable& table : kShelfTables) {
    MINER_RETURN_IF_ERROR(SalvageShelf(source, table.shelf, has_checksums));
  }
  MINER_RETURN_IF_ERROR(TakeUsedIds(source));
  const absl::StatusOr<std::int64_t> claimed = LibraryFile(std::move(source)).Sum();
  return claimed.ok() ? std::optional(*claimed) : std::nullopt;
}

}  // namespace miner
