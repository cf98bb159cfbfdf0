#include "workbench/runs/run_store.h"

#include <array>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/spelling.h"
#include "chess/version.h"
#include "corpus/store/game_codec.h"
#include "platform/sqlite/schema.h"
#include "platform/status.h"
#include "workbench/requests/mining_fields.h"
#include "workbench/runs/run_codec.h"

namespace miner {
namespace {

constexpr const char* kRunsFile = "runs.sqlite";
constexpr std::int32_t kRunsApplicationId = 0x4D6E526E;

constexpr std::array kRunsSchema = {R"sql(
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    version TEXT NOT NULL,
    command TEXT NOT NULL,
    positions INTEGER NOT NULL,
    candidates INTEGER NOT NULL,
    head TEXT NOT NULL
  );
  CREATE TABLE candidates (
    run INTEGER NOT NULL REFERENCES runs (id),
    rank INTEGER NOT NULL,
    fen TEXT NOT NULL,
    play TEXT NOT NULL,
    study BLOB,
    illustration TEXT,
    PRIMARY KEY (run, rank)
  );
)sql",
                                    // Format 2 has the same tables. Its heads hold the request by
                                    // its fields, which format 1 cannot read.
                                    ""};

absl::Status InsertCandidates(Database& database, std::int64_t id, const FamilyRun& run) {
  const RunDetails& details = run.details;
  std::int64_t rank = 0;
  for (const Candidate& candidate : run.result.candidates) {
    const Position& position = candidate.position;
    const std::string study =
        details.studies.contains(position) ? EncodeGame(details.studies.at(position)) : "";
    const std::string illustration = details.illustrations.contains(position)
                                         ? EncodeIllustration(details.illustrations.at(position))
                                         : "";
    MINER_RETURN_IF_ERROR(
        database.Run("INSERT INTO candidates VALUES (?, ?, ?, ?, ?, ?)",
                     {id, ++rank, ToFen(position), EncodeCandidate(candidate),
                      study.empty() ? SqlValue() : SqlBlob{study},
                      illustration.empty() ? SqlValue() : SqlValue(illustration)}));
  }
  return absl::OkStatus();
}

// From the columns fen, play, study and illustration. False if they are damaged.
bool AddStoredCandidate(const SqlRow& row, FamilyRun& run) {
  const absl::StatusOr<Position> position = ParseFen(row.Bytes(0));
  if (!position.ok()) return false;
  std::optional<Candidate> candidate = DecodeCandidate(*position, row.Bytes(1));
  if (!candidate) return false;
  if (!row.IsNull(2)) {
    std::optional<Game> study = DecodeGame(*position, row.Bytes(2));
    if (!study || study->MainLine().size() < candidate->line.moves.size()) return false;
    run.details.studies.emplace(*position, *std::move(study));
  }
  if (!row.IsNull(3)) {
    std::optional<Illustration> illustration = DecodeIllustration(*candidate, row.Bytes(3));
    if (!illustration) return false;
    run.details.illustrations.emplace(*position, *std::move(illustration));
  }
  run.result.candidates.push_back(*std::move(candidate));
  return true;
}

}  // namespace

absl::StatusOr<RunStore> RunStore::OpenFile(const std::filesystem::path& path,
                                            const Patience& patience) {
  MINER_ASSIGN_OR_RETURN(
      Database database,
      OpenDatabase(path, {kRunsApplicationId, kRunsSchema, {}, /*reads_older_versions=*/true},
                   patience));
  return RunStore(std::move(database));
}

absl::StatusOr<RunStore> RunStore::Open(const std::filesystem::path& data_dir,
                                        const Patience& patience) {
  return OpenFile(data_dir / kRunsFile, patience);
}

absl::StatusOr<RunStore> RunStore::OpenExisting(const std::filesystem::path& data_dir,
                                                const Patience& patience) {
  MINER_ASSIGN_OR_RETURN(const bool exists, DatabaseExists(data_dir / kRunsFile));
  return exists ? Open(data_dir, patience) : OpenFile({}, patience);
}

absl::StatusOr<RunId> RunStore::Save(const FamilyRun& run) {
  std::int64_t id = 0;
  MINER_RETURN_IF_ERROR(database_.Transact([&]() -> absl::Status {
    MINER_RETURN_IF_ERROR(database_.Run(
        "INSERT INTO runs (version, command, positions, candidates, head) VALUES (?, ?, ?, ?, ?)",
        {std::string_view(Version()), RunCommand(run),
         static_cast<std::int64_t>(run.result.counts.Positions()),
         static_cast<std::int64_t>(run.result.candidates.size()), EncodeRunHead(run)}));
    id = database_.LastRowId();
    return InsertCandidates(database_, id, run);
  }));
  return static_cast<RunId>(id);
}

absl::StatusOr<std::vector<RunSummary>> RunStore::List() {
  std::vector<RunSummary> runs;
  MINER_RETURN_IF_ERROR(database_.ForEachRow(
      "SELECT id, created, version, command, positions, candidates FROM runs ORDER BY id", {},
      [&runs](const SqlRow& row) {
        runs.push_back({static_cast<RunId>(row.Integer(0)), std::string(row.Bytes(1)),
                        std::string(row.Bytes(2)), std::string(row.Bytes(3)),
                        static_cast<std::uint64_t>(row.Integer(4)),
                        static_cast<std::uint64_t>(row.Integer(5))});
        return absl::OkStatus();
      }));
  return runs;
}

absl::StatusOr<RunSummary> RunStore::Find(const std::string& name) {
  MINER_ASSIGN_OR_RETURN(const std::vector<RunSummary> runs, List());
  if (runs.empty()) {
    return absl::InvalidArgumentError("there is no saved run; miner family saves each of its own");
  }
  if (name == "last") return runs.back();
  if (std::int64_t number = 0; absl::SimpleAtoi(name, &number)) {
    for (const RunSummary& run : runs) {
      if (run.id == static_cast<RunId>(number)) return run;
    }
  }
  return absl::InvalidArgumentError("there is no run " + Quoted(name) + "; miner runs lists them");
}

absl::StatusOr<FamilyRun> RunStore::Load(RunId id) {
  const auto number = static_cast<std::int64_t>(id);
  const auto damaged = [&] {
    return absl::DataLossError(absl::StrCat(database_.path().string(), ": run ", number,
                                            " is damaged; miner runs shows how to mine it again"));
  };
  std::optional<FamilyRun> run;
  std::int64_t candidates = 0;
  MINER_RETURN_IF_ERROR(database_.ForEachRow("SELECT head, candidates FROM runs WHERE id = ?",
                                             {number}, [&](const SqlRow& row) {
                                               run = DecodeRunHead(row.Bytes(0));
                                               candidates = row.Integer(1);
                                               return absl::OkStatus();
                                             }));
  if (!run) return damaged();
  MINER_RETURN_IF_ERROR(database_.ForEachRow(
      "SELECT fen, play, study, illustration FROM candidates WHERE run = ? ORDER BY rank", {number},
      [&](const SqlRow& row) {
        return AddStoredCandidate(row, *run) ? absl::OkStatus() : damaged();
      }));
  if (std::ssize(run->result.candidates) != candidates) return damaged();
  return *std::move(run);
}

absl::Status RunStore::Remove(std::span<const RunSummary> runs) {
  return database_.Transact([&]() -> absl::Status {
    for (const RunSummary& run : runs) {
      const auto id = static_cast<std::int64_t>(run.id);
      MINER_RETURN_IF_ERROR(database_.Run("DELETE FROM candidates WHERE run = ?", {id}));
      MINER_RETURN_IF_ERROR(database_.Run("DELETE FROM runs WHERE id = ?", {id}));
    }
    return absl::OkStatus();
  });
}

}  // namespace miner
