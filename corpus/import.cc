#include "corpus/import.h"

#include "platform/status.h"
#include "platform/threads/threads.h"

namespace miner {
namespace {

void KeepMessage(std::string message, std::size_t& count, std::vector<std::string>& messages) {
  if (++count <= ImportReport::kMostMessages) messages.push_back(std::move(message));
}

absl::Status StoreGame(CorpusWriter& writer, const Game& game, std::string_view origin,
                       ImportReport& report) {
  MINER_ASSIGN_OR_RETURN(const bool is_new, writer.Add(RowOf(game), origin));
  ++(is_new ? report.imported : report.duplicates);
  return absl::OkStatus();
}

absl::Status StoreBatch(CorpusWriter& writer, const std::vector<GameRecord>& batch,
                        const std::string& origin, ImportReport& report) {
  for (const GameRecord& record : batch) {
    for (const std::string& warning : record.warnings) {
      KeepMessage(warning, report.warned, report.warnings);
    }
    if (!record.fault.ok()) {
      KeepMessage(std::string(record.fault.message()), report.rejected, report.rejections);
      continue;
    }
    MINER_RETURN_IF_ERROR(StoreGame(writer, *record.game, origin, report));
  }
  return absl::OkStatus();
}

// Small enough to stay in the processor's cache.
std::vector<GameRecord> ReadBatch(StudyReader& reader) {
  constexpr std::size_t kNodesInBatch = 4000;
  constexpr std::size_t kNodesForHeading = 10;
  std::vector<GameRecord> batch;
  for (std::size_t nodes = 0; nodes < kNodesInBatch;) {
    std::optional<GameRecord> record = reader.Next();
    if (!record) break;
    nodes += kNodesForHeading + (record->game ? record->game->NodeCount() : 0);
    batch.push_back(*std::move(record));
  }
  return batch;
}

// Reads each batch while the one before is being stored.
absl::Status ImportFile(CorpusWriter& writer, StudyReader& reader, const std::string& path,
                        ImportReport& report, absl::FunctionRef<absl::Status(double)> advance) {
  const std::string origin = OriginOf(path);
  for (std::vector<GameRecord> batch = ReadBatch(reader); !batch.empty();) {
    absl::Status stored;
    std::vector<GameRecord> next;
    RunTasks(2, WhileWaiting::kOwnTasks, [&](std::size_t task) {
      if (task == 0) {
        next = ReadBatch(reader);
      } else {
        stored = StoreBatch(writer, batch, origin, report);
      }
    });
    MINER_RETURN_IF_ERROR(stored);
    batch = std::move(next);
    MINER_RETURN_IF_ERROR(advance(reader.FractionRead()));
  }
  return reader.status();
}

}  // namespace

absl::StatusOr<ImportReport> ImportFiles(Corpus& corpus, std::span<const std::string> paths,
                                         const std::function<void(double)>& advance,
                                         const ReadingOptions& options) {
  ImportReport report;
  MINER_RETURN_IF_ERROR(corpus.Write([&](CorpusWriter& writer) {
    double files_done = 0;
    for (const std::string& path : paths) {
      MINER_ASSIGN_OR_RETURN(StudyReader reader, StudyReader::Open(path, options));
      MINER_RETURN_IF_ERROR(ImportFile(writer, reader, path, report, [&](double fraction) {
        if (advance) advance((files_done + fraction) / static_cast<double>(paths.size()));
        return corpus.database().CheckNotStopped();
      }));
      ++files_done;
    }
    return absl::OkStatus();
  }));
  return report;
}

absl::StatusOr<ImportReport> ImportStudies(Corpus& corpus, StudyReader& reader,
                                           const std::string& name) {
  ImportReport report;
  const auto go_on = [&corpus](double /*fraction*/) { return corpus.database().CheckNotStopped(); };
  MINER_RETURN_IF_ERROR(corpus.Write(
      [&](CorpusWriter& writer) { return ImportFile(writer, reader, name, report, go_on); }));
  return report;
}

absl::StatusOr<ImportReport> ImportZugzwangs(Corpus& corpus,
                                             const std::vector<Zugzwang>& zugzwangs) {
  ImportReport report;
  MINER_RETURN_IF_ERROR(corpus.Write([&](CorpusWriter& writer) {
    for (const Zugzwang& zugzwang : ZugzwangEntries(zugzwangs)) {
      MINER_RETURN_IF_ERROR(StoreGame(writer, ToGame(zugzwang), "zugzwangs", report));
    }
    return absl::OkStatus();
  }));
  return report;
}

}  // namespace miner
