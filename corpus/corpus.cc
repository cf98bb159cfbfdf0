#include "corpus/corpus.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "chess/notation/pgn_reader.h"
#include "corpus/built_in.h"
#include "corpus/store/game_codec.h"
#include "corpus/store/rebuilding.h"
#include "platform/sqlite/schema.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr const char* kCorpusFile = "corpus.sqlite";
constexpr std::int32_t kCorpusApplicationId = 0x4D6E4370;

constexpr std::array kCorpusSchema = {R"sql(
  CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint INTEGER NOT NULL UNIQUE,
    is_zugzwang INTEGER NOT NULL,
    fen TEXT NOT NULL,
    men INTEGER NOT NULL,
    composers TEXT NOT NULL,  -- This and the source are in SearchForm; `game` has them as written.
    year INTEGER,
    source TEXT NOT NULL,
    stipulation TEXT NOT NULL,
    is_unsound INTEGER NOT NULL,
    depth INTEGER,
    positions INTEGER NOT NULL,
    origin TEXT NOT NULL,
    verdict TEXT NOT NULL DEFAULT '',
    features BLOB NOT NULL,
    game BLOB NOT NULL
  );
  CREATE INDEX studies ON entries (id) WHERE is_zugzwang = 0;
  CREATE TABLE position_index (bucket INTEGER PRIMARY KEY, postings BLOB NOT NULL);
)sql",
                                      R"sql(
  DROP TABLE position_index;
  CREATE TABLE position_index (
    bucket INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, postings BLOB NOT NULL
  );
)sql",
                                      "-- The tables stay; the headings are read again.",
                                      "-- The index gains finales and mechanisms."};

absl::Status AddStarterStudies(Database& database) {
  MINER_RETURN_IF_ERROR(ClearPositionIndex(database));
  PositionIndexWriter index(database, PositionIndexWriter::Change::kAdd);
  CorpusWriter writer(database, index);
  TextInput input = TextInput::FromBytes(std::string(StarterPgn()), "starter.pgn");
  PgnReader reader(input);
  while (const std::optional<GameRecord> record = reader.Next()) {
    MINER_RETURN_IF_ERROR(record->fault);
    MINER_RETURN_IF_ERROR(writer.Add(RowOf(*record->game), "starter").status());
  }
  return index.Flush();
}

absl::Status CompleteCorpus(Database& database, std::size_t version) {
  if (version == 0) return AddStarterStudies(database);
  database.Announce("bringing the corpus up to this version of miner");
  if (version < 3) MINER_RETURN_IF_ERROR(RefreshHeadings(database));
  return RebuildIndex(database);
}

}  // namespace

std::string OriginOf(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename().string();
  return path == "-" ? "stdin" : ToUtf8(name.empty() ? path : name);
}

absl::StatusOr<bool> CorpusWriter::Add(const EntryRow& row, std::string_view origin) {
  const auto fingerprint = static_cast<std::int64_t>(row.fingerprint);
  // Asked first, since an insertion that is ignored would still use up an id.
  MINER_ASSIGN_OR_RETURN(
      const std::int64_t twin,
      database_.Integer("SELECT id FROM entries WHERE fingerprint = ?", {fingerprint}));
  if (twin != 0) {
    if (!row.is_zugzwang || !row.depth) return false;
    MINER_RETURN_IF_ERROR(database_.Run(
        "UPDATE entries SET fen = ?, game = ?, depth = ? WHERE id = ? AND depth IS NULL",
        {row.fen, SqlBlob{row.game}, SqlOrNull(row.depth), twin}));
    return false;
  }
  const StudyHeading& heading = row.heading;
  MINER_RETURN_IF_ERROR(database_.Run(
      "INSERT INTO entries (fingerprint, is_zugzwang, fen, men, composers, year, source, "
      "stipulation, is_unsound, depth, positions, origin, features, game) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {fingerprint, std::int64_t{row.is_zugzwang}, row.fen, std::int64_t{row.men},
       SearchForm(heading.ComposerText()), SqlOrNull(heading.year), SearchForm(heading.source),
       std::string_view(StipulationName(heading.stipulation)),
       std::int64_t{heading.IsFlaggedUnsound()}, SqlOrNull(row.depth), row.positions, origin,
       SqlBlob{row.features}, SqlBlob{row.game}}));
  MINER_RETURN_IF_ERROR(index_.Note(static_cast<EntryId>(database_.LastRowId()), row.keys));
  return true;
}

absl::StatusOr<Corpus> Corpus::Open(const std::filesystem::path& data_dir,
                                    const Patience& patience) {
  MINER_ASSIGN_OR_RETURN(Corpus corpus, OpenFile(data_dir / kCorpusFile, patience));
  MINER_RETURN_IF_ERROR(corpus.database_.CheckWritable());
  return corpus;
}

absl::StatusOr<Corpus> Corpus::OpenForReading(const std::filesystem::path& data_dir,
                                              const Patience& patience) {
  MINER_ASSIGN_OR_RETURN(const bool exists, DatabaseExists(data_dir / kCorpusFile));
  return OpenFile(exists ? data_dir / kCorpusFile : "", patience);
}

absl::StatusOr<Corpus> Corpus::EmptyInMemory() {
  MINER_ASSIGN_OR_RETURN(Database database,
                         OpenDatabase({}, {kCorpusApplicationId, kCorpusSchema}));
  MINER_RETURN_IF_ERROR(ClearPositionIndex(database));
  return Corpus(std::move(database));
}

absl::StatusOr<Corpus> Corpus::OpenFile(const std::filesystem::path& path,
                                        const Patience& patience) {
  const Schema schema{.application_id = kCorpusApplicationId,
                      .steps = kCorpusSchema,
                      .complete = CompleteCorpus,
                      .reads_older_versions = true};
  MINER_ASSIGN_OR_RETURN(Database database, OpenDatabase(path, schema, patience));
  MINER_ASSIGN_OR_RETURN(const std::size_t version, database.Version());
  Corpus corpus(std::move(database));
  corpus.has_checked_index_ = version == kCorpusSchema.size();
  return corpus;
}

absl::StatusOr<Game> Corpus::Decode(EntryId id, std::string_view fen,
                                    std::string_view bytes) const {
  if (std::optional<Game> game = DecodeGameFrom(fen, bytes)) return *std::move(game);
  return absl::DataLossError(absl::StrCat(database_.path().string(), ": entry ", Number(id),
                                          " is damaged; remove it and import it again"));
}

absl::StatusOr<Entry> Corpus::Get(EntryId id) {
  std::optional<Entry> entry = BuiltInEntry(id);
  if (entry) return *std::move(entry);
  const auto read = [&](const SqlRow& row) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(Game game, Decode(id, row.Bytes(0), row.Bytes(1)));
    entry = {id, std::move(game), std::string(row.Bytes(2)), EntryVerdictNamed(row.Bytes(3))};
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(database_.ForEachRow(
      "SELECT fen, game, origin, verdict FROM entries WHERE id = ?", {Number(id)}, read));
  if (entry) return *std::move(entry);
  return absl::InvalidArgumentError(absl::StrCat("the corpus has no entry ", Number(id)));
}

absl::StatusOr<std::vector<EntryId>> Corpus::EntriesWith(PositionKey key) {
  if (has_checked_index_) {
    absl::StatusOr<std::vector<EntryId>> ids = EntriesWithKey(database_, key);
    if (!absl::IsDataLoss(ids.status())) return ids;
  }
  MINER_RETURN_IF_ERROR(MendIndex());
  return EntriesWithKey(database_, key);
}

absl::StatusOr<bool> Corpus::VerifyIndex() {
  if (has_checked_index_) {
    MINER_ASSIGN_OR_RETURN(const bool agrees, IndexAgreesWithEntries(database_));
    if (agrees) return false;
  }
  const bool was_damaged = has_checked_index_;
  MINER_RETURN_IF_ERROR(MendIndex());
  return was_damaged;
}

absl::Status Corpus::MendIndex() {
  if (has_checked_index_) {
    database_.Announce("the index of positions is damaged; building it anew from the entries");
    absl::Status mended = database_.Transact([&] { return RebuildIndex(database_); });
    if (!absl::IsPermissionDenied(mended)) return mended;
  }
  database_.Announce("the file is read-only, so an index of positions is built for this run alone");
  has_checked_index_ = false;
  MINER_RETURN_IF_ERROR(BuildTemporaryIndex(database_));
  has_checked_index_ = true;
  return absl::OkStatus();
}

absl::Status Corpus::Write(absl::FunctionRef<absl::Status(CorpusWriter&)> add) {
  return database_.Transact([&] {
    PositionIndexWriter index(database_, PositionIndexWriter::Change::kAdd);
    CorpusWriter writer(database_, index);
    MINER_RETURN_IF_ERROR(add(writer));
    MINER_RETURN_IF_ERROR(index.Flush());
    return index.has_met_damage() ? MendIndex() : absl::OkStatus();
  });
}

absl::Status Corpus::Remove(std::span<const EntryId> ids) {
  return database_.Transact([&] {
    PositionIndexWriter index(database_, PositionIndexWriter::Change::kRemove);
    bool leaves_postings = false;  // Those of a damaged entry cannot be found.
    for (const EntryId id : ids) {
      if (BuiltInEntry(id)) {
        return absl::InvalidArgumentError(
            absl::StrCat("entry ", Number(id), " comes with miner, and cannot be removed"));
      }
      if (const absl::StatusOr<Entry> entry = Get(id); absl::IsDataLoss(entry.status())) {
        leaves_postings = true;
      } else {
        MINER_RETURN_IF_ERROR(entry.status());
        MINER_RETURN_IF_ERROR(index.Note(id, KeysOf(entry->game)));
      }
      MINER_RETURN_IF_ERROR(database_.Run("DELETE FROM entries WHERE id = ?", {Number(id)}));
    }
    if (leaves_postings) return RebuildIndex(database_);
    MINER_RETURN_IF_ERROR(index.Flush());
    return index.has_met_damage() ? MendIndex() : absl::OkStatus();
  });
}

absl::Status Corpus::SetVerdicts(std::span<const std::pair<EntryId, EntryVerdict>> verdicts) {
  return database_.Transact([&] {
    for (const auto& [id, verdict] : verdicts) {
      MINER_RETURN_IF_ERROR(database_.Run("UPDATE entries SET verdict = ? WHERE id = ?",
                                          {std::string_view(VerdictName(verdict)), Number(id)}));
    }
    return absl::OkStatus();
  });
}

}  // namespace miner
