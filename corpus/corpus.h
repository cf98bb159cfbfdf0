// The known studies and zugzwangs, kept in one SQLite file. A new corpus holds the starter studies.
// For one thread at a time.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/entry.h"
#include "corpus/store/entry_row.h"
#include "corpus/store/position_index.h"
#include "platform/sqlite/database.h"
#include "platform/sqlite/patience.h"

namespace miner {

// The text of starter.pgn.
std::string_view StarterPgn();

// What entries keep of the path of their file: its last part.
[[nodiscard]] std::string OriginOf(const std::string& path);

// Adds entries within one transaction: see Corpus::Write.
class CorpusWriter {
 public:
  CorpusWriter(Database& database, PositionIndexWriter& index)
      : database_(database), index_(index) {}

  // False for a duplicate, which changes nothing unless it gives a zugzwang the depth it lacked.
  absl::StatusOr<bool> Add(const EntryRow& row, std::string_view origin);

 private:
  Database& database_;
  PositionIndexWriter& index_;
};

class Corpus {
 public:
  // For writing: makes the file if there is none, and refuses one that is read-only.
  static absl::StatusOr<Corpus> Open(const std::filesystem::path& data_dir,
                                     const Patience& patience = {});
  // Makes no file: without one, the starter studies are held in memory.
  static absl::StatusOr<Corpus> OpenForReading(const std::filesystem::path& data_dir,
                                               const Patience& patience = {});

  // Without the starter studies.
  static absl::StatusOr<Corpus> EmptyInMemory();

  // An unknown id is kInvalidArgument.
  absl::StatusOr<Entry> Get(EntryId id);
  // Those that may hold the position in some line: see EntriesWithKey. An index that proves
  // damaged, here or in a write, is built anew from the entries.
  absl::StatusOr<std::vector<EntryId>> EntriesWith(PositionKey key);
  // Compares the whole index with the entries, and builds it anew if they differ. True if they did.
  absl::StatusOr<bool> VerifyIndex();

  // Each of these changes all that it is given or, after an error, nothing.
  absl::Status Write(absl::FunctionRef<absl::Status(CorpusWriter&)> add);
  absl::Status Remove(std::span<const EntryId> ids);
  absl::Status SetVerdicts(std::span<const std::pair<EntryId, EntryVerdict>> verdicts);

  // For the queries of this folder.
  [[nodiscard]] Database& database() { return database_; }
  // From the columns fen and game.
  absl::StatusOr<Game> Decode(EntryId id, std::string_view fen, std::string_view bytes) const;

 private:
  explicit Corpus(Database database) : database_(std::move(database)) {}
  static absl::StatusOr<Corpus> OpenFile(const std::filesystem::path& path,
                                         const Patience& patience);
  absl::Status MendIndex();

  Database database_;
  bool has_checked_index_ = true;  // False in an older file that could not be migrated.
};

}  // namespace miner
