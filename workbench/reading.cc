#include "workbench/reading.h"

#include "absl/strings/str_cat.h"
#include "chess/notation/plain_marks.h"
#include "platform/status.h"
#include "workbench/workbench.h"

namespace miner {

StudySource StudySource::Of(Game game) {
  SpellOutMarks(game);
  return {.text = "the study", .game = std::move(game)};
}

absl::StatusOr<StudyReader> OpenStudies(const StudySource& source) {
  if (source.game) return StudyReader(source.text, *source.game);
  if (!source.contents) return StudyReader::OpenFileOrPosition(source.text, source.reading);
  return StudyReader(TextInput::FromBytes(*source.contents, source.text, source.reading));
}

absl::StatusOr<GameRecord> ReadFirstRecord(const StudySource& source, Job& job) {
  MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
  MINER_ASSIGN_OR_RETURN(StudyReader reader, OpenStudies(source));
  std::optional<GameRecord> record = reader.Next();
  if (!record) {
    MINER_RETURN_IF_ERROR(reader.status());
    return absl::InvalidArgumentError(source.text + " holds no position");
  }
  PassOnWarnings(*record, job);
  if (const std::optional<GameRecord> second = reader.Next()) {
    job.Warn(absl::StrCat(second->place,
                          ": only the first study is taken; this one and any others are ignored"));
  }
  MINER_RETURN_IF_ERROR(reader.status());
  return *std::move(record);
}

absl::StatusOr<GameRecord> ReadFirstStudy(const StudySource& source, Job& job) {
  MINER_ASSIGN_OR_RETURN(GameRecord record, ReadFirstRecord(source, job));
  if (!record.game) return record.fault;
  return record;
}

void PassOnWarnings(const GameRecord& record, Job& job) {
  for (const std::string& warning : record.warnings) job.Warn(warning);
}

absl::StatusOr<Position> Workbench::Run(const PositionRequest& request, Job& job) {
  MINER_ASSIGN_OR_RETURN(const GameRecord record, ReadFirstStudy(request.source, job));
  if (!record.fault.ok()) {
    job.Warn(absl::StrCat(record.fault.message(), "; only the position is taken"));
  }
  return record.game.value().start();
}

}  // namespace miner
