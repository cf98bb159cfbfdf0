#include "workbench/library/verdict_store.h"

#include <xxhash.h>

#include <array>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "platform/files/paths.h"
#include "platform/sqlite/schema.h"
#include "platform/status.h"
#include "workbench/resources.h"

namespace miner {
namespace {

constexpr std::int32_t kVerdictsApplicationId = 0x4D6E5664;
constexpr std::array kVerdictsSchema = {R"sql(
  CREATE TABLE verdicts (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,
    subject TEXT NOT NULL,
    made TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    grounds TEXT NOT NULL,
    checksum TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (owner, subject)
  );
)sql"};

}  // namespace

std::string Digest(std::initializer_list<std::string_view> texts) {
  std::uint64_t sum = 0;
  for (const std::string_view text : texts)
    sum = XXH3_64bits_withSeed(text.data(), text.size(), sum);
  return absl::StrCat(absl::Hex(sum, absl::kZeroPad16));
}

bool VerdictStore::HasNone() const { return !database_ && !DatabaseExists(path_).value_or(true); }

absl::Status VerdictStore::UseOnce(absl::FunctionRef<absl::Status(Database&)> work) {
  if (!database_) {
    MINER_ASSIGN_OR_RETURN(
        Database opened,
        OpenDatabase(path_, {kVerdictsApplicationId, kVerdictsSchema}, PatienceOf(job_)));
    // A removed tourney must not linger in the file.
    MINER_RETURN_IF_ERROR(opened.RunScript("PRAGMA secure_delete = ON"));
    database_ = std::move(opened);
  }
  return work(*database_);
}

absl::Status VerdictStore::Use(absl::FunctionRef<absl::Status(Database&)> work) {
  absl::Status status = UseOnce(work);
  if (absl::IsDataLoss(status)) {
    database_.reset();
    job_.Warn("The stored verdicts were damaged, and have to be made again.");
    if (RemoveFile(path_).ok()) status = UseOnce(work);
  }
  if (status.ok() || absl::IsCancelled(status)) return status;
  job_.Warn(absl::StrCat("Verdicts are not stored: ", status.message()));
  database_.reset();
  path_.clear();
  return UseOnce(work);
}

absl::StatusOr<std::optional<KeptVerdict>> VerdictStore::Find(std::int64_t owner,
                                                              const std::string& subject) {
  std::optional<KeptVerdict> found;
  if (HasNone()) return found;
  const auto read = [&](const SqlRow& row) {
    if (row.Bytes(4) != Digest({subject, row.Bytes(2), row.Bytes(3)})) return absl::OkStatus();
    found = {row.Integer(0), std::string(row.Bytes(1)),
             nlohmann::json::parse(row.Bytes(2)).get<VerdictGrounds>(), std::string(row.Bytes(3))};
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(Use([&](Database& database) {
    return database.ForEachRow(
        "SELECT serial, made, grounds, text, checksum FROM verdicts "
        "WHERE owner = ? AND subject = ?",
        {owner, subject}, read);
  }));
  return found;
}

absl::Status VerdictStore::Keep(std::int64_t owner, const std::string& subject,
                                const VerdictGrounds& grounds, const std::string& text) {
  const std::string written = nlohmann::json(grounds).dump();
  return Use([&](Database& database) {
    return database.Run(
        "INSERT OR REPLACE INTO verdicts (owner, subject, grounds, text, checksum) "
        "VALUES (?, ?, ?, ?, ?)",
        {owner, subject, written, text, Digest({subject, written, text})});
  });
}

absl::Status VerdictStore::Forget(std::int64_t owner) {
  if (HasNone()) return absl::OkStatus();
  return Use([&](Database& database) {
    return database.Run("DELETE FROM verdicts WHERE owner = ?", {owner});
  });
}

}  // namespace miner
