#include "heuristics/opinions/cross_examination.h"

#include <algorithm>

#include "chess/notation/study.h"
#include "heuristics/moves/meeting.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::uint64_t kDeepestFactor = 8;    // Of the effort.
constexpr int kMostDeepestLooks = 3;           // For one study, beside those at its first moves.
constexpr std::size_t kLongestShownLine = 16;  // In plies.

Trial TrialOf(const Game& game, const Objection& objection, std::uint64_t nodes) {
  const Position& start = game.position(objection.node);
  Trial trial{objection.goal, start, {&objection.move, 1}, nodes, objection.steering};
  const bool is_blacks = start.turn() == Color::kBlack;
  const std::optional<Game::Node> given = game.FindChild(objection.node, objection.move);
  if (is_blacks || !given || game.notes(*given).IsMarkedAsMistake()) trial.presumed = is_blacks;
  for (const Game::Node reply :
       is_blacks ? game.children(objection.node) : std::span<const Game::Node>()) {
    const std::vector<Move> line = game.MovesOf(game.MainLine(reply));
    std::vector<Move>& plan = trial.plans.emplace_back();
    for (std::size_t ply = 0; ply < line.size(); ply += 2) plan.push_back(line[ply]);
  }
  return trial;
}

}  // namespace

CrossExaminer::CrossExaminer(Inquiry& inquiry, const Game& game) : inquiry_(inquiry), game_(game) {
  for (std::size_t index = 1; index < game.NodeCount(); ++index) {
    const Game::Node node = Game::NodeAt(index);
    if (game.move(node).IsPass() || game.notes(node).IsMarkedAsMistake()) continue;
    std::vector<Move>& hints = guidance_.hints[game.position(game.parent(node))];
    if (std::find(hints.begin(), hints.end(), game.move(node)) == hints.end()) {
      hints.push_back(game.move(node));
    }
  }
}

// Backwards, so that the engine's hash holds the point of the line.
absl::Status CrossExaminer::ShowLine(Game::Node node, std::uint64_t nodes) {
  std::vector<Game::Node> line = game_.MainLine(node);
  line.resize(std::min(line.size(), kLongestShownLine));
  for (auto step = line.rbegin(); step != line.rend(); ++step) {
    const Position& position = game_.position(*step);
    if (IsFinale(position)) continue;
    MINER_RETURN_IF_ERROR(inquiry_.Ask({position, {}, {}, nodes / kLongestShownLine}).status());
  }
  return absl::OkStatus();
}

// An engine that misses White's resource in the author's own line will miss it in Black's others.
absl::StatusOr<bool> CrossExaminer::IsBlindTo(const Objection& objection, std::uint64_t nodes) {
  const std::span<const Game::Node> replies = game_.children(objection.node);
  if (game_.position(objection.node).turn() == Color::kWhite || replies.empty()) return false;
  const Position& position = game_.position(replies.front());
  if (IsFinale(position) || game_.move(replies.front()) == objection.move) return false;
  inquiry_.Forget();
  MINER_ASSIGN_OR_RETURN(const Analysis best, inquiry_.Ask({position, {}, {}, nodes}));
  return !SeemsAchieved(objection.goal, Color::kWhite, best);
}

absl::StatusOr<PlayedOut> CrossExaminer::PlayAt(const Objection& objection, std::uint64_t nodes) {
  inquiry_.Forget();
  if (game_.position(objection.node).turn() == Color::kBlack) {
    MINER_RETURN_IF_ERROR(ShowLine(objection.node, nodes));
  }
  if (const std::optional<Game::Node> given = game_.FindChild(objection.node, objection.move)) {
    MINER_RETURN_IF_ERROR(ShowLine(*given, nodes));
  }
  return PlayOut(inquiry_, guidance_, TrialOf(game_, objection, nodes));
}

absl::StatusOr<Examination> CrossExaminer::Examine(const Objection& objection) {
  using Result = Examination::Result;
  const bool is_whites = game_.position(objection.node).turn() == Color::kWhite;
  const std::uint64_t effort = inquiry_.effort();
  const bool is_first_move = game_.PathTo(objection.node).size() < 2;
  std::vector<std::uint64_t> rungs = RungsUpTo(effort);
  // A short play-out serves only to spot a rival that rejoins.
  if (objection.steering == nullptr) rungs = {effort};
  rungs.push_back(kDeepestFactor * effort);
  Examination examined;
  for (const std::uint64_t nodes : rungs) {
    const bool is_deepest = nodes > effort;
    if (is_deepest) {
      if (!objection.is_decisive || (!is_first_move && deepest_looks_ == kMostDeepestLooks)) break;
      MINER_ASSIGN_OR_RETURN(const bool is_blind, IsBlindTo(objection, nodes));
      if (is_blind) break;
      ++deepest_looks_;
    }
    MINER_ASSIGN_OR_RETURN(examined.played, PlayAt(objection, nodes));
    const PlayedOut& played = examined.played;
    if (played.rejoined) return Examination{Result::kRejoins, played};
    if (played.achieves != is_whites && nodes >= effort) return Examination{Result::kDismissed};
    const bool is_enough =
        is_deepest || (played.is_forced && nodes >= effort) || !objection.is_decisive;
    if (played.achieves == is_whites && played.is_firm && is_enough) {
      examined.result = Result::kConfirmed;
      MINER_RETURN_IF_ERROR(
          PlayToExact(inquiry_, TrialOf(game_, objection, nodes), examined.played));
      break;
    }
  }
  return examined;
}

}  // namespace miner
