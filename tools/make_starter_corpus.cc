// Writes corpus/starter.pgn: those studies of a file whose stipulation the solver confirms, each
// with a solution of the solver's own instead of the file's.
#include <iostream>

#include "chess/notation/pgn_writer.h"
#include "chess/notation/study.h"
#include "chess/notation/study_reader.h"
#include "heuristics/lines/solution_finder.h"
#include "miner/checking/result_check.h"
#include "platform/status.h"
#include "solver/planning/solving_budget.h"

namespace miner {
namespace {

// "owner/repository" of a path in a public collection.
std::string CollectionOf(const Game& game) {
  const std::string path = game.TagValue("Collection");
  return path.substr(0, path.find_first_of("/@", path.find('/') + 1));
}

// Where White has a choice at once, one best move stands for the solution.
absl::StatusOr<std::vector<LineMove>> SolutionOf(Tablebase& tablebase, const Game& known) {
  const Goal goal = HeadingOf(known).stipulation == Stipulation::kWin ? Goal::kWin : Goal::kDraw;
  return SolutionFinder(tablebase, goal, {}, Defence::kRichestInLine)
      .ContinueWithKey(known.start(), {});
}

absl::StatusOr<Game> WithOwnSolution(Tablebase& tablebase, const Game& known) {
  Game game(known.start());
  for (const char* const name : {"Event", "Date", "White", "Result"}) {
    game.SetTag(name, known.TagValue(name));
  }
  game.SetTag("Annotator", "miner");
  game.SetTag("Collection", CollectionOf(known));
  MINER_ASSIGN_OR_RETURN(const std::vector<LineMove> moves, SolutionOf(tablebase, known));
  Game::Node node = Game::kRoot;
  for (const LineMove& step : moves) {
    node = game.AddMove(node, step.move);
    if (step.IsUnique()) game.notes(node).Add(Nag::kGood);
  }
  return game;
}

absl::Status WriteStarterCorpus(const std::string& file, const std::string& data_dir) {
  constexpr std::uint64_t kMemory = std::uint64_t{3} << 30;
  Tablebase tablebase({.data_dir = data_dir, .memory_bytes = kMemory});
  MINER_ASSIGN_OR_RETURN(StudyReader reader, StudyReader::Open(file));
  while (const std::optional<GameRecord> record = reader.Next()) {
    if (!record->game) continue;
    // Beyond five men, only what a user can verify in a few seconds.
    constexpr std::uint64_t kSmallBudget = 400'000;
    const bool is_large = record->game->start().MenCount() > 5;
    MINER_ASSIGN_OR_RETURN(const ResultCheck check,
                           ResultChecker(tablebase, is_large ? kSmallBudget : kDefaultSolvingBudget)
                               .Check(*record->game));
    std::cerr << record->place << ": " << VerdictName(check.verdict) << ' ' << check.reason << '\n';
    if (check.verdict != ResultCheck::Verdict::kConfirmed) continue;
    MINER_ASSIGN_OR_RETURN(const Game game, WithOwnSolution(tablebase, *record->game));
    std::cout << ToPgn(game) << std::flush;
  }
  return reader.status();
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) {
  const absl::Status status =
      argc == 3 ? miner::WriteStarterCorpus(argv[1], argv[2])
                : absl::InvalidArgumentError("usage: make_starter_corpus STUDIES DATA_DIR >PGN");
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() && std::cout ? 0 : 1;
}
