#include "corpus/store/rebuilding.h"

#include "chess/notation/plain_marks.h"
#include "corpus/store/entry_row.h"
#include "corpus/store/game_codec.h"
#include "corpus/store/position_index.h"
#include "platform/status.h"

namespace miner {
namespace {

using GameVisitor = absl::FunctionRef<absl::Status(EntryId, const std::optional<Game>&)>;

absl::Status ForEachStoredGame(Database& database, GameVisitor visit) {
  return database.ForEachRow("SELECT id, fen, game FROM entries ORDER BY id", {},
                             [&](const SqlRow& row) {
                               return visit(static_cast<EntryId>(row.Integer(0)),
                                            DecodeGameFrom(row.Bytes(1), row.Bytes(2)));
                             });
}

}  // namespace

absl::Status RebuildIndex(Database& database) {
  MINER_RETURN_IF_ERROR(ClearPositionIndex(database));
  PositionIndexWriter index(database, PositionIndexWriter::Change::kAdd);
  MINER_RETURN_IF_ERROR(
      ForEachStoredGame(database, [&](EntryId id, const std::optional<Game>& game) {
        return game ? index.Note(id, KeysOf(*game)) : absl::OkStatus();
      }));
  MINER_RETURN_IF_ERROR(index.Flush());
  if (!index.has_met_damage()) return absl::OkStatus();
  return absl::DataLossError(database.path().string() + " does not keep what is written to it");
}

absl::Status RefreshHeadings(Database& database) {
  return ForEachStoredGame(database, [&](EntryId id, const std::optional<Game>& game) {
    if (!game) return absl::OkStatus();
    Game as_read_today = *game;
    SpellOutMarks(as_read_today);
    const EntryRow row = RowOf(as_read_today);
    // Two entries that now prove to be the same both stay, so one keeps its old fingerprint.
    return database.Run(
        "UPDATE entries SET composers = ?2, stipulation = ?3,"
        "  verdict = iif(stipulation = ?3, verdict, ''),"
        "  fingerprint = iif(EXISTS (SELECT 1 FROM entries WHERE fingerprint = ?1),"
        "                    fingerprint, ?1) "
        "WHERE id = ?4 AND fingerprint != ?1",
        {static_cast<std::int64_t>(row.fingerprint), SearchForm(row.heading.ComposerText()),
         std::string_view(StipulationName(row.heading.stipulation)), Number(id)});
  });
}

absl::Status BuildTemporaryIndex(Database& database) {
  return database.ReadAtOnce([&] {
    MINER_RETURN_IF_ERROR(database.RunScript(
        "CREATE TEMP TABLE IF NOT EXISTS position_index (bucket INTEGER PRIMARY KEY, checksum, "
        "postings)"));
    return RebuildIndex(database);
  });
}

absl::StatusOr<bool> IndexAgreesWithEntries(Database& database) {
  bool agrees = false;
  MINER_RETURN_IF_ERROR(database.ReadAtOnce([&] {
    PostingDigest expected;
    absl::flat_hash_set<EntryId> damaged;
    MINER_RETURN_IF_ERROR(
        ForEachStoredGame(database, [&](EntryId id, const std::optional<Game>& game) {
          if (game) expected.Add(id, KeysOf(*game));
          if (!game) damaged.insert(id);
          return absl::OkStatus();
        }));
    const absl::StatusOr<PostingDigest> found = PostingDigest::OfIndex(database, damaged);
    agrees = found.ok() && *found == expected;
    return absl::IsDataLoss(found.status()) ? absl::OkStatus() : found.status();
  }));
  return agrees;
}

}  // namespace miner
