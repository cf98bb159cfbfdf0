#include "heuristics/opinions/inquiry.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::uint64_t kLowestRung = 20'000;
constexpr std::uint64_t kRungFactor = 8;
constexpr std::uint64_t kOpinionsPerBudget = 16;
// With more, it takes longer to find out that the tables are too dear than to ask the engine.
constexpr int kMostCheapMen = 5;

}  // namespace

std::vector<std::uint64_t> RungsUpTo(std::uint64_t most) {
  std::vector<std::uint64_t> rungs;
  for (std::uint64_t rung = kLowestRung; rung <= most / 2; rung *= kRungFactor)
    rungs.push_back(rung);
  rungs.push_back(most);
  return rungs;
}

std::vector<Move> MovesExcept(const Position& position, std::span<const Move> excluded) {
  std::vector<Move> moves;
  for (const Move& move : LegalMoves(position)) {
    if (std::find(excluded.begin(), excluded.end(), move) == excluded.end()) moves.push_back(move);
  }
  return moves;
}

Inquiry::Inquiry(Analyst& analyst, Tablebase& tablebase, std::uint64_t tiles, std::uint64_t effort)
    : analyst_(analyst),
      tablebase_(tablebase),
      budget_(tablebase, tiles / kOpinionsPerBudget),
      effort_(effort) {}

absl::StatusOr<Analysis> Inquiry::Ask(const EngineQuestion& question, std::uint64_t least_nodes) {
  MINER_RETURN_IF_ERROR(CheckNotStopped(tablebase_.options().progress));
  if (is_needless_ && is_needless_()) return absl::CancelledError("the opinion is not needed");
  Setup setup = question.start.setup();
  setup.halfmove_clock = 0;
  MINER_ASSIGN_OR_RETURN(const Position start, Position::FromSetup(setup));
  const std::uint64_t nodes = std::max(question.nodes, least_nodes);
  nodes_ += nodes;
  return analyst_.Analyse({start, question.played, question.among, nodes});
}

absl::StatusOr<bool> Inquiry::IsInReach(const Position& position) {
  if (position.castling_rooks().Any()) return false;
  const Slice slice = Slice::Of(position.board());
  if (refused_.contains(slice)) return false;
  if (solved_.contains(slice) || tablebase_.SourceOf(position) == Source::kSyzygy) return true;
  if (position.MenCount() > kMostCheapMen) return false;
  MINER_ASSIGN_OR_RETURN(const bool is_admitted, budget_.Admit({&slice, 1}));
  (is_admitted ? solved_ : refused_).insert(slice);
  return is_admitted;
}

absl::StatusOr<std::optional<Outcome>> Inquiry::ExactResult(const Position& position) {
  if (LegalMoves(position).empty()) {
    return std::optional(ForWhite(position, ValueWithoutMoves(position, rules()).outcome));
  }
  MINER_ASSIGN_OR_RETURN(const bool is_in_reach, IsInReach(position));
  if (!is_in_reach) return std::nullopt;
  const absl::StatusOr<Value> value = tablebase_.Probe(position, Metric::kResult);
  if (IsOutOfReach(value.status())) return std::nullopt;
  MINER_RETURN_IF_ERROR(value.status());
  return std::optional(ForWhite(position, value->outcome));
}

}  // namespace miner
