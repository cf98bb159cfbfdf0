#include "platform/sqlite/database.h"

#include <sqlite3.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "platform/files/file.h"
#include "platform/files/paths.h"
#include "platform/status.h"

namespace miner {
namespace {

int BindValue(sqlite3_stmt* statement, int index, const SqlValue& value) {
  // SQLite would take a null pointer for NULL, not for an empty text.
  const auto data = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
  if (const auto* const number = std::get_if<std::int64_t>(&value)) {
    return sqlite3_bind_int64(statement, index, *number);
  }
  if (const auto* const text = std::get_if<std::string_view>(&value)) {
    return sqlite3_bind_text64(statement, index, data(*text), text->size(), nullptr, SQLITE_UTF8);
  }
  if (const auto* const blob = std::get_if<SqlBlob>(&value)) {
    return sqlite3_bind_blob64(statement, index, data(blob->bytes), blob->bytes.size(), nullptr);
  }
  return sqlite3_bind_null(statement, index);
}

// For a journal that a virus scanner holds. It is for the whole process, and does nothing but on
// Windows, where the nth pause is n times as long as the first.
void WaitForHeldFiles(sqlite3* connection) {
  constexpr int kPauses = 30;
  constexpr auto kFirstPause =
      std::chrono::milliseconds(kPatienceWithHeldFiles) / (kPauses * (kPauses + 1) / 2);
  std::array<int, 2> setting = {kPauses, static_cast<int>(kFirstPause.count())};
  sqlite3_file_control(connection, "main", SQLITE_FCNTL_WIN32_AV_RETRY, setting.data());
}

}  // namespace

bool SqlRow::IsNull(int column) const {
  return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::int64_t SqlRow::Integer(int column) const { return sqlite3_column_int64(statement_, column); }

std::string_view SqlRow::Bytes(int column) const {
  const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Database::Closer::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }
void Database::Closer::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

absl::StatusOr<Database> Database::Open(const std::filesystem::path& path,
                                        const Patience& patience) {
  Database database;
  database.path_ = path;
  database.waiter_ = std::make_unique<Waiter>(Waiter{path.string(), patience});
  // An absolute path cannot be mistaken for one of SQLite's special names.
  const std::filesystem::path file = path.empty() ? ":memory:" : AbsolutePath(path);
  sqlite3* connection = nullptr;
  const int code =
      sqlite3_open_v2(file.string().c_str(), &connection,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  database.connection_.reset(connection);
  MINER_RETURN_IF_ERROR(database.Check(code));
  sqlite3_busy_handler(connection, WaitForLock, database.waiter_.get());
  // SQLite waits as long for a file that may not be written, so only where files may be.
  if (!path.empty() && sqlite3_db_readonly(connection, "main") == 0) WaitForHeldFiles(connection);
  return database;
}

// Nonzero to try again.
int Database::WaitForLock(void* waiter, int waits) {
  constexpr int kMillisecondsAWait = 20;
  constexpr int kMostWaits = 120'000 / kMillisecondsAWait;
  // Another's brief commit is not worth a word.
  constexpr int kSilentWaits = 10;
  auto& [file, patience, has_announced] = *static_cast<Waiter*>(waiter);
  if (waits >= kSilentWaits && patience.on_wait && !std::exchange(has_announced, true)) {
    patience.on_wait(file + " is in use by another process; waiting for up to two minutes");
  }
  if (waits >= kMostWaits || (patience.is_stopped && patience.is_stopped())) return 0;
  sqlite3_sleep(kMillisecondsAWait);
  return 1;
}

absl::StatusOr<std::size_t> Database::Version() {
  MINER_ASSIGN_OR_RETURN(const std::int64_t version, Integer("PRAGMA user_version"));
  return static_cast<std::size_t>(version);
}

absl::Status Database::CheckWritable() const {
  if (path_.empty()) return absl::OkStatus();
  // The journal goes beside the file.
  const std::filesystem::path file = sqlite3_db_filename(connection_.get(), "main");
  const bool is_writable =
      MayWriteIn(file.parent_path()) && sqlite3_db_readonly(connection_.get(), "main") == 0;
  return Check(is_writable ? SQLITE_OK : SQLITE_READONLY);
}

absl::Status Database::CheckNotStopped() const {
  const Patience& patience = waiter_->patience;
  if (patience.is_stopped && patience.is_stopped()) return absl::CancelledError("stopped");
  return absl::OkStatus();
}

void Database::Announce(const std::string& reason) const {
  if (waiter_->patience.on_wait) waiter_->patience.on_wait(path_.string() + ": " + reason);
}

absl::Status Database::Run(const char* sql, Parameters parameters) {
  return ForEachRow(sql, parameters, [](const SqlRow&) { return absl::OkStatus(); });
}

absl::Status Database::ForEachRow(const char* sql, Parameters parameters,
                                  absl::FunctionRef<absl::Status(const SqlRow&)> visit) {
  MINER_RETURN_IF_ERROR(CheckNotStopped());
  // Taken out of the map while in use, since a visitor may run the same text.
  Statement statement = std::move(idle_statements_[sql]);
  if (!statement) {
    sqlite3_stmt* prepared = nullptr;
    MINER_RETURN_IF_ERROR(
        Check(sqlite3_prepare_v2(connection_.get(), sql, -1, &prepared, nullptr)));
    statement.reset(prepared);
  }
  int index = 0;
  for (const SqlValue& value : parameters) {
    MINER_RETURN_IF_ERROR(Check(BindValue(statement.get(), ++index, value)));
  }
  int code = sqlite3_step(statement.get());
  for (; code == SQLITE_ROW; code = sqlite3_step(statement.get())) {
    MINER_RETURN_IF_ERROR(CheckNotStopped());
    MINER_RETURN_IF_ERROR(visit(SqlRow(statement.get())));
  }
  MINER_RETURN_IF_ERROR(Check(code));
  sqlite3_reset(statement.get());
  sqlite3_clear_bindings(statement.get());
  idle_statements_[sql] = std::move(statement);
  return absl::OkStatus();
}

absl::StatusOr<std::int64_t> Database::Integer(const char* sql, Parameters parameters) {
  std::int64_t number = 0;
  MINER_RETURN_IF_ERROR(ForEachRow(sql, parameters, [&](const SqlRow& row) {
    number = row.Integer(0);
    return absl::OkStatus();
  }));
  return number;
}

absl::Status Database::Transact(absl::FunctionRef<absl::Status()> work) {
  return RunTransaction("BEGIN IMMEDIATE", work);
}

absl::Status Database::ReadAtOnce(absl::FunctionRef<absl::Status()> work) {
  return RunTransaction("BEGIN", work);
}

absl::Status Database::RunTransaction(const char* begin, absl::FunctionRef<absl::Status()> work) {
  if (sqlite3_get_autocommit(connection_.get()) == 0) return work();
  MINER_RETURN_IF_ERROR(RunScript(begin));
  absl::Status status = work();
  if (status.ok()) status = RunScript("COMMIT");
  if (!status.ok()) RunScript("ROLLBACK").IgnoreError();  // SQLite may have rolled back itself.
  return status;
}

std::int64_t Database::LastRowId() const { return sqlite3_last_insert_rowid(connection_.get()); }

std::int64_t Database::ChangedRows() const { return sqlite3_changes(connection_.get()); }

absl::Status Database::RunScript(const std::string& script) {
  return Check(sqlite3_exec(connection_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

absl::Status Database::Check(int code) const {
  if (code == SQLITE_OK || code == SQLITE_DONE) return absl::OkStatus();
  if (code == SQLITE_READONLY) {
    return absl::PermissionDeniedError(
        absl::StrCat("cannot write to ", path_.string(), ": it or its folder is read-only"));
  }
  if (code == SQLITE_BUSY) {
    MINER_RETURN_IF_ERROR(CheckNotStopped());
    return absl::UnavailableError(path_.string() +
                                  " is in use by another process; try again when that has ended");
  }
  std::string message = absl::StrCat(path_.string(), ": ", sqlite3_errmsg(connection_.get()));
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
    // SQLite calls a file malformed when a read of it fails, though the file may be whole.
    int read_error = 0;
    sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_LAST_ERRNO, &read_error);
    const int cause = std::system_category().default_error_condition(read_error).value();
    if (cause == EIO || cause == ENXIO) return FileError("read", path_, cause);
    return absl::DataLossError(message + "; move the file away to begin a new one");
  }
  const int cause = sqlite3_system_errno(connection_.get());
  if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0) {
    absl::StrAppend(&message, ": ", std::system_category().message(cause));
  }
  return absl::UnavailableError(message);
}

}  // namespace miner
