#include "workbench/tourneys/likenesses.h"

#include <map>
#include <set>

#include "platform/status.h"

namespace miner {
namespace {

const Game* GameToCompare(const TourneyEntry& entry) {
  const std::optional<Game>& game = entry.latest().record.game;
  return game && !entry.is_withdrawn ? &*game : nullptr;
}

// Gives the numbers of the entries under each id. Entries that are the same in all share one.
absl::StatusOr<std::map<EntryId, std::vector<int>>> FillWithEntries(const TourneyState& tourney,
                                                                    Corpus& corpus) {
  std::map<std::uint64_t, EntryId> ids;
  std::map<EntryId, std::vector<int>> numbers;
  MINER_RETURN_IF_ERROR(corpus.Write([&](CorpusWriter& writer) -> absl::Status {
    for (const TourneyEntry& entry : tourney.entries) {
      const Game* const game = GameToCompare(entry);
      if (game == nullptr) continue;
      const EntryRow row = RowOf(*game);
      MINER_RETURN_IF_ERROR(writer.Add(row, "").status());
      // A new corpus gives its ids in turn.
      const auto next = static_cast<EntryId>(ids.size() + 1);
      numbers[ids.try_emplace(row.fingerprint, next).first->second].push_back(entry.number);
    }
    return absl::OkStatus();
  }));
  return numbers;
}

}  // namespace

absl::StatusOr<std::vector<EntryLikeness>> FindLikenesses(const TourneyState& tourney, Job& job) {
  MINER_ASSIGN_OR_RETURN(Corpus corpus, Corpus::EmptyInMemory());
  MINER_ASSIGN_OR_RETURN(auto numbers, FillWithEntries(tourney, corpus));
  PrecedentFinder finder(corpus);
  std::vector<EntryLikeness> likenesses;
  for (const TourneyEntry& entry : tourney.entries) {
    const Game* const game = GameToCompare(entry);
    if (game == nullptr) continue;
    MINER_RETURN_IF_ERROR(job.Step("comparing the entries", static_cast<std::size_t>(entry.number),
                                   tourney.entries.size()));
    std::vector<SolutionLine> lines = SolutionLines(*game);
    if (lines.empty()) lines.emplace_back();
    std::set<int> named = {entry.number};
    for (const SolutionLine& line : lines) {
      MINER_ASSIGN_OR_RETURN(const auto found,
                             finder.Anticipations(game->start(), game->MovesOf(line.nodes)));
      for (const Anticipation& known : found) {
        for (const int number : numbers[known.study.id]) {
          if (!named.insert(number).second) continue;
          likenesses.push_back({entry.number, known});
          likenesses.back().other.study = {static_cast<EntryId>(number), {}, known.study.start};
        }
      }
    }
  }
  return likenesses;
}

}  // namespace miner
