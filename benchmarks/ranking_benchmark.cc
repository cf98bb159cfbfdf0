// Whether ranking keeps up with solving: the main lines of a family's 2,000 deepest wins should
// take no longer than solving that family from an empty store. Both are timed in one run, on one
// thread.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <ctime>
#include <filesystem>
#include <string>

#include "chess/notation/gbr.h"
#include "heuristics/lines/main_line.h"
#include "heuristics/lines/solution_finder.h"
#include "miner/family/family_options.h"
#include "miner/mining/survey.h"
#include "platform/status.h"
#include "platform/threads/threads.h"

namespace miner {
namespace {

constexpr std::uint64_t kRankedPool = 2000;

double CpuSecondsSince(std::clock_t start) {
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

absl::Status TimeRanking(benchmark::State& state, const char* material, const char* fix,
                         const std::filesystem::path& store) {
  Family family;
  MINER_ASSIGN_OR_RETURN(family.material, ParseMaterial(material));
  MINER_ASSIGN_OR_RETURN(family.fixes.emplace_back(), ParseFix(fix));
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(family));
  Tablebase tablebase({.data_dir = store, .memory_bytes = std::uint64_t{8} << 30});

  std::clock_t start = std::clock();
  MINER_RETURN_IF_ERROR(tiles.Solve(tablebase, Metric::kDtz));
  const double solving = CpuSecondsSince(start);

  MINER_ASSIGN_OR_RETURN(const Survey survey, Survey::Take(tiles, tablebase));
  Plies least = *survey.CutFor(kRankedPool);
  while (survey.CountWinsFrom(least) < kRankedPool) least = Plies(least.count() - 1);
  MINER_ASSIGN_OR_RETURN(const auto wins, survey.WinsFrom(least));

  start = std::clock();
  SolutionFinder finder(tablebase, Goal::kWin, Tolerance::Strict(), Defence::kLongestInPhase);
  for (const Position& position : SamplePositions(wins, Color::kWhite, kRankedPool)) {
    MINER_RETURN_IF_ERROR(finder.Find(position).status());
  }
  const double ranking = CpuSecondsSince(start);
  state.counters = {{"solving_s", solving}, {"ranking_s", ranking}, {"ratio", ranking / solving}};
  return absl::OkStatus();
}

void Ranking(benchmark::State& state, const char* material, const char* fix) {
  const std::filesystem::path store =
      std::filesystem::temp_directory_path() / ("miner-ranking-" + std::to_string(getpid()));
  while (state.KeepRunning()) {
    const absl::Status status =
        RunOnThreads(1, [&] { return TimeRanking(state, material, fix, store); });
    std::filesystem::remove_all(store);
    if (!status.ok()) state.SkipWithError(status.ToString().c_str());
  }
}

BENCHMARK_CAPTURE(Ranking, KQKRP_c7, "KQKRP", "bP=c7")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(Ranking, KBNKN_a1, "KBNKN", "wK=a1")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(Ranking, KBBKNP_a1, "KBBKNP", "wK=a1")->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace miner
