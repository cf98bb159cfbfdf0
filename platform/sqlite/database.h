// A thin layer over SQLite: bound parameters, absl::Status and transactions.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "platform/sqlite/patience.h"

struct sqlite3;
struct sqlite3_stmt;

namespace miner {

struct SqlBlob {
  std::string_view bytes;
};
using SqlValue = std::variant<std::monostate, std::int64_t, std::string_view, SqlBlob>;

template <typename T>
[[nodiscard]] SqlValue SqlOrNull(const std::optional<T>& number) {
  return number ? SqlValue(static_cast<std::int64_t>(*number)) : SqlValue();
}

// Valid only while it is being visited.
class SqlRow {
 public:
  explicit SqlRow(sqlite3_stmt* statement) : statement_(statement) {}

  [[nodiscard]] bool IsNull(int column) const;
  [[nodiscard]] std::int64_t Integer(int column) const;
  // Of a text or a blob.
  [[nodiscard]] std::string_view Bytes(int column) const;

 private:
  sqlite3_stmt* statement_;
};

// For one thread at a time. Several processes may share a file; a writer waits for another.
// A damaged file is kDataLoss, and one that cannot be written kPermissionDenied.
class Database {
 public:
  using Parameters = std::initializer_list<SqlValue>;

  // Whatever the file holds; OpenDatabase in schema.h also sees to its tables. An empty path gives
  // a database in memory.
  static absl::StatusOr<Database> Open(const std::filesystem::path& path,
                                       const Patience& patience = {});

  absl::Status RunScript(const std::string& script);
  absl::Status Run(const char* sql, Parameters parameters = {});
  absl::Status ForEachRow(const char* sql, Parameters parameters,
                          absl::FunctionRef<absl::Status(const SqlRow&)> visit);
  // The first column of the last row; 0 if there is none.
  absl::StatusOr<std::int64_t> Integer(const char* sql, Parameters parameters = {});

  // Keeps all that `work` writes or, if it fails, nothing. May be nested in another.
  absl::Status Transact(absl::FunctionRef<absl::Status()> work);
  // The same for work that leaves the file as it is, and must see one state of it throughout.
  absl::Status ReadAtOnce(absl::FunctionRef<absl::Status()> work);

  absl::StatusOr<std::size_t> Version();
  // Finds out now what the first write would, and waits for nobody.
  absl::Status CheckWritable() const;
  // kCancelled once the caller has stopped. Every statement and row checks this.
  absl::Status CheckNotStopped() const;
  // Tells the caller of a wait; `reason` follows the file's name.
  void Announce(const std::string& reason) const;

  [[nodiscard]] std::int64_t LastRowId() const;
  [[nodiscard]] std::int64_t ChangedRows() const;
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };
  using Statement = std::unique_ptr<sqlite3_stmt, Closer>;

  // What SQLite's busy handler needs, at an address that outlasts a move.
  struct Waiter {
    std::string file;
    Patience patience;
    bool has_announced = false;
  };

  Database() = default;
  static int WaitForLock(void* waiter, int waits);
  absl::Status Check(int code) const;
  absl::Status RunTransaction(const char* begin, absl::FunctionRef<absl::Status()> work);

  std::filesystem::path path_;
  std::unique_ptr<Waiter> waiter_;
  std::unique_ptr<sqlite3, Closer> connection_;
  absl::flat_hash_map<std::string, Statement> idle_statements_;
};

}  // namespace miner
