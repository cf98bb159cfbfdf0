#include "miner/composing/placements.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "chess/notation/pgn_writer.h"
#include "heuristics/study/soundness.h"
#include "heuristics/study/task.h"
#include "platform/status.h"
#include "solver/planning/solving_budget.h"
#include "solver/proofs/prover.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

constexpr std::uint64_t kTilesForPlacements = kDefaultSolvingBudget / 4;

struct PlacedStudy {
  Square square;
  PlayedManuscript played;
};

// The placements that need one slice.
struct PlacementGroup {
  Slice slice;
  std::vector<PlacedStudy> studies = {};
};

absl::StatusOr<PlayedManuscript> WithManOn(Manuscript manuscript, const HeldMan& man,
                                           Square square) {
  Setup setup{.board = manuscript.setup.board, .turn = manuscript.setup.turn};
  if (man.from) setup.board.Clear(*man.from);
  setup.board.Clear(square);
  setup.board.Put(man.piece, square);
  manuscript.setup = setup;
  return Play(manuscript);
}

absl::StatusOr<Placement> JudgePlacement(Oracle& oracle, const PlacedStudy& study,
                                         const JudgingOptions& options) {
  const Game& game = study.played.game;
  absl::StatusOr<StudyJudgement> judgement = JudgeStudy(oracle, game, options);
  const bool is_wrong = judgement.ok() && judgement->verdict == Verdict::kWrongLine;
  if (is_wrong) judgement = JudgeStudy(oracle, Game(game.start()), options);
  if (IsOutOfReach(judgement.status())) return Placement{study.square};
  MINER_RETURN_IF_ERROR(judgement.status());
  return Placement{study.square, judgement->verdict, study.played.has_whole_line && !is_wrong};
}

// With what is stored, and a little more for all the squares together.
absl::Status JudgeByBounds(Tablebase& tablebase, const PlacementGroup& group,
                           const JudgingOptions& options, std::uint64_t tiles,
                           absl::FunctionRef<absl::Status(const Placement&)> tell) {
  std::vector<Position> starts;
  starts.reserve(group.studies.size());
  for (const PlacedStudy& study : group.studies) starts.push_back(study.played.game.start());
  Prover prover(tablebase);
  prover.ChargeTo(Purpose("placements").With(starts, ToMoveText(group.studies.front().played.game)),
                  tiles, /*search_tiles=*/0);
  MINER_RETURN_IF_ERROR(prover.Settle(starts, {.parts = 2}).status());
  for (const PlacedStudy& study : group.studies) {
    MINER_ASSIGN_OR_RETURN(const Knowledge known,
                           prover.Look(study.played.game.start(), Metric::kResult));
    MINER_ASSIGN_OR_RETURN(const Placement placement, known.IsBlank()
                                                          ? Placement{study.square}
                                                          : JudgePlacement(prover, study, options));
    MINER_RETURN_IF_ERROR(tell(placement));
  }
  return prover.Save();
}

// The nearest squares are the likeliest to be wanted.
std::vector<Square> SquaresAround(Square centre) {
  std::vector<Square> squares;
  for (const Square square : Bitboard::All()) squares.push_back(square);
  const auto remoteness = [centre](Square square) {
    return std::abs(square.file() - centre.file()) + std::abs(square.rank() - centre.rank());
  };
  std::stable_sort(squares.begin(), squares.end(),
                   [&](Square a, Square b) { return remoteness(a) < remoteness(b); });
  return squares;
}

void AddToGroups(PlacedStudy study, std::vector<PlacementGroup>& groups) {
  const Slice slice = Slice::Of(study.played.game.start().board());
  auto group = std::find_if(groups.begin(), groups.end(),
                            [&](const PlacementGroup& other) { return other.slice == slice; });
  if (group == groups.end()) group = groups.insert(group, {slice});
  group->studies.push_back(std::move(study));
}

}  // namespace

absl::Status JudgePlacements(Tablebase& tablebase, const Manuscript& manuscript, const HeldMan& man,
                             const Tolerance& tolerance,
                             absl::FunctionRef<absl::Status(const Placement&)> tell) {
  std::vector<PlacementGroup> groups;
  for (const Square square : SquaresAround(man.from.value_or(Square::At(3, 3)))) {
    absl::StatusOr<PlayedManuscript> played = WithManOn(manuscript, man, square);
    if (played.ok()) {
      AddToGroups({square, *std::move(played)}, groups);
    } else {
      MINER_RETURN_IF_ERROR(tell({square, Verdict::kIllegal}));
    }
  }
  const Task task =
      TaskOf(HeadingOf(manuscript.tags, manuscript.nodes.front().notes.comment), manuscript.goal);
  const JudgingOptions options{.goal = task.goal,
                               .tolerance = tolerance,
                               .extend = false,
                               .remarks = false,
                               .side = task.side};
  const std::uint64_t tiles_of_group =
      kTilesForPlacements / std::max<std::size_t>(1, groups.size());
  for (const PlacementGroup& group : groups) {
    MINER_ASSIGN_OR_RETURN(const Quote quote, QuoteFor(tablebase, group.slice));
    if (!quote.IsAtHand()) {
      MINER_RETURN_IF_ERROR(JudgeByBounds(tablebase, group, options, tiles_of_group, tell));
      continue;
    }
    MINER_RETURN_IF_ERROR(tablebase.Solve({&group.slice, 1}, Metric::kDtz));
    MINER_RETURN_IF_ERROR(
        ForEachInParallel(group.studies.size(), [&](std::uint64_t i) -> absl::Status {
          MINER_ASSIGN_OR_RETURN(const Placement placement,
                                 JudgePlacement(tablebase, group.studies[i], options));
          return tell(placement);
        }));
  }
  return absl::OkStatus();
}

}  // namespace miner
