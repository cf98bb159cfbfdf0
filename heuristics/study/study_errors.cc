// Where a study's claims about results are false: busts, wrong moves, and tries that work.
#include <set>
#include <span>

#include "heuristics/lines/proof_line.h"
#include "heuristics/study/study_case.h"
#include "platform/status.h"

namespace miner {
namespace {

absl::Status ReportWithProof(StudyCase& study, Finding finding,
                             std::span<const Game::Node> first_moves = {}) {
  const Game& game = study.game();
  MINER_ASSIGN_OR_RETURN(Proof proof, Prove(study.oracle, game.position(finding.node),
                                            game.MovesOf(first_moves), first_moves.size()));
  finding.line = std::move(proof.natural);
  finding.longest_line = std::move(proof.longest);
  const std::optional<Outcome> outcome = study.OutcomeAt(finding.node);
  finding.value = study.ValueAt(finding.node).value_or(Value{outcome.value_or(Outcome::kDraw)});
  finding.is_bound = !outcome;
  study.Report(std::move(finding));
  return absl::OkStatus();
}

// A refutation follows the author's line to White's last move before Black lets White off.
std::span<const Game::Node> MovesRefuted(const StudyCase& study, std::span<const Game::Node> line) {
  std::size_t plies = 0;
  for (std::size_t ply = 0; ply < line.size() && study.AchievedAt(line[ply]) == false; ++ply) {
    if (study.game().position(line[ply]).turn() == Color::kBlack) plies = ply + 1;
  }
  return line.first(plies);
}

absl::Status CheckStart(StudyCase& study) {
  if (study.AsStipulatedAt(Game::kRoot) != false) return absl::OkStatus();
  study.Lower(Verdict::kBust);
  if (study.AchievedAt(Game::kRoot) == true) {
    return ReportWithProof(study, {Finding::Kind::kWhiteWins});
  }
  const std::span<const Game::Node> refuted = MovesRefuted(study, study.main_lines.front());
  return ReportWithProof(study,
                         {Finding::Kind::kBust, refuted.empty() ? Game::kRoot : refuted.back()});
}

absl::Status CheckMainLine(StudyCase& study, std::span<const Game::Node> line) {
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    const std::optional<bool> before = study.AsStipulatedAt(study.game().parent(line[ply]));
    if (study.AsStipulatedAt(line[ply]) != false || before == false) continue;
    study.Lower(Verdict::kWrongLine);
    const auto kind = before.has_value() ? Finding::Kind::kWrongMove : Finding::Kind::kLineFails;
    MINER_RETURN_IF_ERROR(
        ReportWithProof(study, {kind, line[ply]}, MovesRefuted(study, line.subspan(ply + 1))));
  }
  return absl::OkStatus();
}

// A try that works from a position in reach is among the rivals of the main move, and is weighed
// there. From one out of reach, it is no time-waster if it leaves the phase.
absl::Status CheckTry(StudyCase& study, Game::Node node) {
  if (!study.game().notes(node).IsMarkedAsMistake() || study.AchievedAt(node) != true) {
    return absl::OkStatus();
  }
  const Game::Node parent = study.game().parent(node);
  const bool is_key = study.game().PathTo(node).size() <= 2;
  if (!study.OutcomeAt(parent) && study.game().move(node).IsZeroing() &&
      !study.options.tolerance.Allows(Rival::Kind::kDual, is_key)) {
    study.Lower(is_key ? Verdict::kCooked : Verdict::kDualled);
  }
  return ReportWithProof(study, {Finding::Kind::kTryWorks, node});
}

// Whether the author gives the move as another way to the goal, and it is none.
bool IsFalseClaim(const StudyCase& study, Game::Node node) {
  const Notes& notes = study.game().notes(node);
  return (notes.Has(Marker::kOr) || notes.Has(Marker::kMinorDual) || notes.Has(Marker::kCook)) &&
         study.game().position(node).turn() == Color::kBlack && study.AchievedAt(node) == false &&
         study.AchievedAt(study.game().parent(node)) != false;
}

absl::Status CheckSideLines(StudyCase& study) {
  const Game& game = study.game();
  std::set<Game::Node> main = {Game::kRoot};
  for (const auto& line : study.main_lines) main.insert(line.begin(), line.end());
  std::vector<Game::Node> first_moves(game.NodeCount());  // Of the side line that holds each node.
  for (std::size_t index = 1; index < game.NodeCount(); ++index) {
    const Game::Node node = Game::NodeAt(index);
    const Game::Node parent = game.parent(node);
    first_moves[index] =
        main.contains(parent) ? node : first_moves[static_cast<std::size_t>(parent)];
    if (main.contains(node) || game.move(node).IsPass()) continue;
    Finding fault{
        .kind = Finding::Kind::kClaimFails, .node = node, .side_line = first_moves[index]};
    if (IsFalseClaim(study, node)) {
      MINER_RETURN_IF_ERROR(ReportWithProof(study, fault));
    } else if (main.contains(parent) && game.position(parent).turn() == Color::kWhite) {
      MINER_RETURN_IF_ERROR(CheckTry(study, node));
    } else if (study.OutcomeAt(parent) && study.OutcomeAt(node) &&
               !game.notes(node).IsMarkedAsMistake() &&
               study.AchievedAt(parent) != study.AchievedAt(node)) {
      fault.kind = Finding::Kind::kSideLineError;
      MINER_RETURN_IF_ERROR(ReportWithProof(study, fault));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status FindErrors(StudyCase& study) {
  MINER_RETURN_IF_ERROR(CheckStart(study));
  for (const auto& line : study.main_lines) MINER_RETURN_IF_ERROR(CheckMainLine(study, line));
  return CheckSideLines(study);
}

}  // namespace miner
