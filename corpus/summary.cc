#include "corpus/summary.h"

#include <algorithm>

#include "chess/zugzwangs/packed_zugzwangs.h"
#include "platform/status.h"

namespace miner {

absl::StatusOr<CorpusSummary> Summarize(Corpus& corpus) {
  CorpusSummary summary;
  summary.file = corpus.database().path().string();
  summary.built_in_zugzwangs = BuiltInZugzwangs().size();
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(summary.file, error);
  if (!error) summary.file_bytes = bytes;
  const auto count = [&](const SqlRow& row) {
    const std::string stipulation(row.Bytes(1));
    if (row.Integer(0) == 0) {
      ++summary.studies;
      ++summary.by_stipulation[stipulation];
    } else {
      ++(stipulation == StipulationName(Stipulation::kDraw) ? summary.half_point
                                                            : summary.full_point);
    }
    summary.positions += static_cast<std::uint64_t>(row.Integer(2));
    summary.flagged_unsound += static_cast<std::uint64_t>(row.Integer(3));
    if (!row.IsNull(4)) {
      const auto year = static_cast<int>(row.Integer(4));
      summary.first_year = std::min(summary.first_year.value_or(year), year);
      summary.last_year = std::max(summary.last_year.value_or(year), year);
    }
    ++summary.by_men[static_cast<int>(row.Integer(5))];
    ++summary.by_origin[std::string(row.Bytes(6))];
    if (const auto verdict = EntryVerdictNamed(row.Bytes(7))) ++summary.by_verdict[*verdict];
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(corpus.database().ForEachRow(
      "SELECT is_zugzwang, stipulation, positions, is_unsound, year, men, origin, verdict "
      "FROM entries",
      {}, count));
  return summary;
}

}  // namespace miner
