#include "platform/sqlite/schema.h"

#include "absl/strings/str_cat.h"
#include "platform/files/draft.h"
#include "platform/files/file.h"
#include "platform/files/file_faults.h"
#include "platform/files/paths.h"
#include "platform/sqlite/database_files.h"
#include "platform/status.h"

namespace miner {
namespace {

absl::StatusOr<std::size_t> CheckedVersion(Database& database, const Schema& schema) {
  const std::string name = database.path().string();
  MINER_ASSIGN_OR_RETURN(const std::int64_t tables,
                         database.Integer("SELECT count(*) FROM sqlite_schema"));
  if (tables == 0) {
    return absl::DataLossError(
        name + " has been cut to nothing; restore it from a copy, or remove it to begin a new one");
  }
  MINER_ASSIGN_OR_RETURN(const std::int64_t owner, database.Integer("PRAGMA application_id"));
  if (owner != schema.application_id) {
    return absl::FailedPreconditionError(name + " is another program's file");
  }
  MINER_ASSIGN_OR_RETURN(const std::size_t version, database.Version());
  if (version == 0) return absl::DataLossError(name + " has lost its format version");
  if (version <= schema.steps.size()) return version;
  return absl::FailedPreconditionError(
      absl::StrCat(name, " has format version ", version,
                   " and needs a newer miner; this one reads up to version ", schema.steps.size()));
}

absl::Status RunSteps(Database& database, const Schema& schema, std::size_t version) {
  if (version == schema.steps.size()) return absl::OkStatus();
  for (const char* const step : schema.steps.subspan(version)) {
    MINER_RETURN_IF_ERROR(database.RunScript(step));
  }
  MINER_RETURN_IF_ERROR(
      database.RunScript(absl::StrCat("PRAGMA application_id = ", schema.application_id,
                                      "; PRAGMA user_version = ", schema.steps.size())));
  return schema.complete ? schema.complete(database, version) : absl::OkStatus();
}

absl::StatusOr<Database> OpenForUse(const std::filesystem::path& path, const Patience& patience) {
  MINER_ASSIGN_OR_RETURN(Database database, Database::Open(path, patience));
  if (!path.empty()) KeepDatabasePrivate(path);
  MINER_RETURN_IF_ERROR(database.RunScript("PRAGMA cache_size = -32768"));
  return database;
}

absl::StatusOr<Database> NewDatabase(const std::filesystem::path& path, const Schema& schema,
                                     const Patience& patience) {
  MINER_ASSIGN_OR_RETURN(Database database, OpenForUse(path, patience));
  MINER_RETURN_IF_ERROR(database.Transact([&] { return RunSteps(database, schema, 0); }));
  return database;
}

// If another process has made the file meanwhile, that one stays.
absl::Status MakeDatabaseFile(const std::filesystem::path& path, const Schema& schema,
                              const Patience& patience) {
  MINER_RETURN_IF_ERROR(MakeFolder(AbsolutePath(path).parent_path()));
  const TemporaryPath draft(absl::StrCat(path.string(), ".", UniqueName(), ".draft"));
  const TemporaryPath journal(draft.path().string() + "-journal");
  MINER_RETURN_IF_ERROR(NewDatabase(draft.path(), schema, patience).status());
  // Asked again at the last moment, since the journal of a file that exists is that file's own.
  MINER_ASSIGN_OR_RETURN(const bool is_made_meanwhile, DatabaseExists(path));
  if (is_made_meanwhile) return absl::OkStatus();
  MINER_RETURN_IF_ERROR(RemoveJournalOf(path));
  if (IsFaulted(FileCall::kRename, path)) return FileError("make", path, errno);
  std::error_code error;
  std::filesystem::create_hard_link(draft.path(), path, error);
  // Some file systems have no links.
  if (error && !std::filesystem::exists(path, error) && !error) {
    return RenameFile(draft.path(), path);
  }
  return error ? FileError("make", path, error.default_error_condition().value())
               : absl::OkStatus();
}

}  // namespace

absl::StatusOr<bool> DatabaseExists(const std::filesystem::path& path) {
  std::error_code error;
  const bool exists = std::filesystem::exists(std::filesystem::symlink_status(path, error));
  if (!error || error == std::errc::no_such_file_or_directory) return exists;
  return FileError("read", path, error.default_error_condition().value());
}

absl::StatusOr<Database> OpenDatabase(const std::filesystem::path& path, const Schema& schema,
                                      const Patience& patience) {
  if (path.empty()) return NewDatabase(path, schema, patience);
  MINER_ASSIGN_OR_RETURN(const bool exists, DatabaseExists(path));
  if (!exists) MINER_RETURN_IF_ERROR(MakeDatabaseFile(path, schema, patience));
  MINER_ASSIGN_OR_RETURN(Database database, OpenForUse(path, patience));
  MINER_ASSIGN_OR_RETURN(const std::size_t seen, CheckedVersion(database, schema));
  if (seen == schema.steps.size()) return database;
  const absl::Status migrated = database.Transact([&]() -> absl::Status {
    // Another process may have done it while this one waited.
    MINER_ASSIGN_OR_RETURN(const std::size_t version, CheckedVersion(database, schema));
    return RunSteps(database, schema, version);
  });
  if (!absl::IsPermissionDenied(migrated) || !schema.reads_older_versions) {
    MINER_RETURN_IF_ERROR(migrated);
  }
  return database;
}

}  // namespace miner
