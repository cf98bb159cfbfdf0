// The first stages of judging a study: its start position, its main lines, and what is in reach.
#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "chess/history/codex.h"
#include "chess/notation/study.h"
#include "chess/play/legal_moves.h"
#include "heuristics/study/study_case.h"
#include "platform/status.h"
#include "solver/planning/solving_budget.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

void ReportRights(StudyCase& study, const Position& claimed, const StatedRights& stated,
                  const Position& start) {
  if ((start.castling_rooks() & ~claimed.castling_rooks()).Any()) {
    study.Report({Finding::Kind::kCastlingStands});
  }
  const Bitboard excluded = ExcludedCastling(start) & ~stated.barred_rooks;
  if (excluded.Any()) study.Report({Finding::Kind::kCastlingExclusive});
  if ((claimed.castling_rooks() & ~start.castling_rooks() & ~excluded).Any()) {
    study.Report({Finding::Kind::kCastlingDisproved});
  }
  if (start.en_passant()) {
    if (start.en_passant() != stated.en_passant) study.Report({Finding::Kind::kEnPassantProved});
  } else if (claimed.en_passant()) {
    study.Report({Finding::Kind::kEnPassantUnproved});
  }
}

// The principal line's, and then all.
std::vector<Move> EveryMoveOf(const Game& game) {
  std::vector<Move> moves = game.MovesOf(game.MainLine());
  for (std::size_t index = 1; index < game.NodeCount(); ++index) {
    moves.push_back(game.move(Game::NodeAt(index)));
  }
  return moves;
}

// The last node of each main line, the principal one first. The moves after <eg> must be right too.
std::vector<Game::Node> MainLineEnds(const Game& game) {
  std::vector<Game::Node> ends;
  for (const SolutionLine& line : SolutionLines(game)) {
    const Game::Node last = line.nodes.empty() ? Game::kRoot : line.nodes.back();
    const std::vector<Game::Node> proof = game.MainLine(last);
    const Game::Node end = proof.empty() ? last : proof.back();
    if (std::find(ends.begin(), ends.end(), end) == ends.end()) ends.push_back(end);
  }
  if (ends.empty()) ends.push_back(Game::kRoot);
  return ends;
}

// Copies the tree to its new start, less the moves that are illegal there. A pass is kept, since it
// only shows a threat.
std::map<Game::Node, Game::Node> Replay(const Game& submitted, Game& game, Rules rules) {
  for (const Tag& tag : submitted.tags()) game.SetTag(tag.name, tag.value);
  game.notes(Game::kRoot) = submitted.notes(Game::kRoot);
  std::map<Game::Node, Game::Node> copies = {{Game::kRoot, Game::kRoot}};
  for (std::size_t index = 1; index < submitted.NodeCount(); ++index) {
    const Game::Node node = Game::NodeAt(index);
    const Move& move = submitted.move(node);
    const auto parent = copies.find(submitted.parent(node));
    if (parent == copies.end()) continue;
    if (!move.IsPass() && !IsLegal(game.position(parent->second), move, rules)) continue;
    const Game::Node copy = game.AddMove(parent->second, move);
    game.notes(copy) = submitted.notes(node);
    copies[node] = copy;
  }
  return copies;
}

absl::Status RequireTables(const StudyCase& study, Game::Node node) {
  if (study.options.budget == nullptr) return absl::OkStatus();
  const Slice slice = Slice::Of(study.game().position(node).board());
  return study.options.budget->Require({&slice, 1});
}

// Refuses if not even the outcome can be had. Where Syzygy files give that, it is the oracle that
// bounds the work for a DTZ, phase by phase.
absl::Status ProbeNode(StudyCase& study, Game::Node node, bool below_reach) {
  if (study.OutcomeAt(node)) return absl::OkStatus();
  const Position& position = study.game().position(node);
  const Source source = study.oracle.SourceOf(position);
  if (source == Source::kProofs) {
    study.has_met_proofs = true;
    return Refuse({Refusal::Cause::kBeyondSolver}, "no table holds it");
  }
  const absl::Status required = below_reach ? absl::OkStatus() : RequireTables(study, node);
  MINER_RETURN_IF_ERROR(source == Source::kSyzygy ? UnlessOutOfReach(required) : required);
  MINER_ASSIGN_OR_RETURN(const Knowledge known, study.oracle.Look(position, Metric::kDtz));
  if (!known.outcome()) return study.oracle.Probe(position, Metric::kDtz).status();
  study.outcomes[node] = known.at_least;
  if (known.HasDepth()) study.values[node] = {known.at_least, known.fewest};
  return absl::OkStatus();
}

void ReportRefusal(StudyCase& study, Game::Node node, const absl::Status& status) {
  const Refusal refusal = RefusalOf(status).value_or(Refusal{Refusal::Cause::kBeyondSolver});
  Finding finding{Finding::Kind::kBeyondSolver, node};
  if (refusal.cause == Refusal::Cause::kOverBudget) {
    finding = {.kind = Finding::Kind::kMoreBudget, .node = node, .tiles = refusal.needed};
  } else if (refusal.cause == Refusal::Cause::kTooLittleMemory) {
    finding = {.kind = Finding::Kind::kMoreMemory, .node = node, .bytes = refusal.needed};
  }
  study.Report(std::move(finding));
}

// Each phase needs all that the next one needs, so reach is sought from the end backwards.
absl::Status ProbeMainLine(StudyCase& study, std::vector<Game::Node> nodes) {
  nodes.insert(nodes.begin(), Game::kRoot);
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    absl::Status status = ProbeNode(study, *node, /*below_reach=*/false);
    if (status.ok()) continue;
    if (!IsOutOfReach(status)) return status;
    while (*node != Game::kRoot && !study.game().move(*node).IsZeroing()) ++node;
    absl::Status at_start = *node == Game::kRoot ? status : RequireTables(study, Game::kRoot);
    if (!at_start.ok() && !IsOutOfReach(at_start)) return at_start;
    ReportRefusal(study, Game::kRoot, at_start.ok() ? status : at_start);
    ReportRefusal(study, *node, status);
    break;
  }
  return absl::OkStatus();
}

// A side line that begins out of reach gets what the main lines have left of the budget.
absl::Status ProbeSideLines(StudyCase& study) {
  const Game& game = study.game();
  std::set<Game::Node> judged;
  for (const auto& line : study.main_lines) judged.insert(line.begin(), line.end());
  for (std::size_t index = 1; index < game.NodeCount(); ++index) {
    const Game::Node node = Game::NodeAt(index);
    const bool below_reach = study.OutcomeAt(game.parent(node)).has_value();
    if (judged.contains(node) || !(below_reach || game.move(node).IsZeroing())) continue;
    absl::Status status = ProbeNode(study, node, below_reach);
    if (!status.ok() && !IsOutOfReach(status)) return status;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status SetUpStudy(StudyCase& study, const Game& submitted) {
  const std::vector<Game::Node> ends = MainLineEnds(submitted);
  if (ends.size() > kMostMainLines) {
    return absl::InvalidArgumentError(
        absl::StrCat("a study may have at most ", kMostMainLines, " main lines"));
  }
  const Rules rules = study.judgement.rules;
  const StatedRights stated = StatedRightsOf(submitted.tags());
  const Position start =
      WithCodexRights(submitted.start(), RooksThatCastle(EveryMoveOf(submitted)), stated);
  Setup diagram = start.setup();
  diagram.castling_rooks = {};
  study.judgement.reachability =
      JudgeReachability(*Position::FromSetup(diagram), kStudyHistoryPlies, rules);
  if (study.judgement.reachability != Reachability::kReachable) {
    study.judgement.game = submitted;
    study.Report({Finding::Kind::kUnreachable});
    study.Lower(Verdict::kIllegal);
    return absl::OkStatus();
  }
  ReportRights(study, submitted.start(), stated, start);

  study.judgement.game = Game(start);
  const std::map<Game::Node, Game::Node> copies = Replay(submitted, study.judgement.game, rules);
  for (const Game::Node end : ends) {
    std::vector<Game::Node>& line = study.main_lines.emplace_back();
    for (const Game::Node node : submitted.PathTo(end)) {
      const Game::Node last = line.empty() ? Game::kRoot : line.back();
      if (!copies.contains(node)) {
        study.Report({Finding::Kind::kForbiddenMove, last});
        study.Lower(Verdict::kWrongLine);
      }
      if (!IsLegal(study.game().position(last), submitted.move(node), rules)) break;
      line.push_back(copies.at(node));
    }
  }
  return absl::OkStatus();
}

absl::Status ProbeStudy(StudyCase& study) {
  for (const auto& line : study.main_lines) MINER_RETURN_IF_ERROR(ProbeMainLine(study, line));
  MINER_RETURN_IF_ERROR(ProbeSideLines(study));
  if (!study.options.goal) study.GuessGoal();
  study.judgement.value = study.ValueAt(Game::kRoot);
  study.judgement.outcome = study.OutcomeAt(Game::kRoot);
  return absl::OkStatus();
}

}  // namespace miner
