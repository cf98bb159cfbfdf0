#include "heuristics/study/study_game.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "chess/play/legal_moves.h"
#include "heuristics/lines/solution_steps.h"
#include "heuristics/lines/viewpoint.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/scoring/themes.h"
#include "heuristics/scoring/tries.h"
#include "heuristics/scoring/zugzwang.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr std::size_t kTriesAtOneMove = 2;
constexpr std::size_t kSideLinesAtOneMove = 2;
constexpr std::size_t kLongestSideLine = 8;  // In plies.
constexpr double kLeastSideLineMerit = 0.1;

struct SideLine {
  std::vector<Move> moves;
  double merit = 0;
  bool joins = false;  // It ends in a position of the main line.
};

// White has the goal and the first move.
class StudyComposer {
 public:
  StudyComposer(Oracle& oracle, Goal goal, const Position& start)
      : oracle_(oracle), goal_(goal), steps_(oracle, goal), game_(start), positions_({start}) {}

  absl::StatusOr<Game> Compose(std::span<const LineMove> line) {
    for (const LineMove& step : line) {
      nodes_.push_back(game_.AddMove(nodes_.back(), step.move));
      positions_.push_back(game_.position(nodes_.back()));
      if (step.standing == Standing::kMinorDual) {
        game_.notes(nodes_.back()).Add(Marker::kMinorDual);
      }
    }
    for (std::size_t ply = 0; ply < line.size(); ply += 2) MINER_RETURN_IF_ERROR(NameZugzwang(ply));
    for (std::size_t ply = 0; ply < line.size(); ++ply) {
      MINER_RETURN_IF_ERROR(ply % 2 == 0 ? AddTries(ply, line[ply]) : AddDefences(ply));
    }
    if (!line.empty()) {
      NameStalemate(nodes_.back());
      game_.notes(nodes_.back()).Add(Marker::kEnd);
    }
    return game_;
  }

 private:
  void NameStalemate(Game::Node node) {
    if (IsStalemate(game_.position(node))) game_.notes(node).AddComment("stalemate");
  }

  // Gives the last node of the try.
  Game::Node AddTry(std::size_t ply, std::span<const Move> play, bool has_one_refutation) {
    const Game::Node attempt = game_.AddLine(nodes_[ply], play.first(1));
    game_.notes(attempt).Add(Nag::kMistake);
    if (has_one_refutation) game_.notes(game_.AddLine(attempt, play.subspan(1, 1))).Add(Nag::kGood);
    return game_.AddLine(attempt, play.subspan(1));
  }

  absl::Status NameZugzwang(std::size_t ply) {
    MINER_ASSIGN_OR_RETURN(const bool zugzwang,
                           IsReciprocalZugzwang(oracle_, goal_, positions_[ply + 1]));
    if (!zugzwang) return absl::OkStatus();
    game_.notes(nodes_[ply + 1]).AddComment("zugzwang");
    MINER_ASSIGN_OR_RETURN(const auto tries,
                           ThematicTries(oracle_, goal_, std::span(positions_).first(ply + 2)));
    for (const auto& [from, play] : tries) {
      if (game_.FindChild(nodes_[from], play.front())) continue;
      const Game::Node end = AddTry(from, play, /*has_one_refutation=*/false);
      game_.notes(end).AddComment("thematic try: the zugzwang is on the wrong side");
    }
    return absl::OkStatus();
  }

  absl::Status AddTries(std::size_t ply, const LineMove& step) {
    MINER_ASSIGN_OR_RETURN(const std::vector<Try> tries,
                           FindTries(oracle_, goal_, positions_[ply], step.move));
    for (std::size_t i = 0; i < tries.size(); ++i) {
      const Try& attempt = tries[i];
      std::vector<Move> play = StalemateTrap(positions_[ply], attempt);
      const bool shown =
          attempt.plausibility >= kPlausible && (i < kTriesAtOneMove || !play.empty());
      if (!(shown || (ply == 0 && i == 0)) || game_.FindChild(nodes_[ply], attempt.move)) continue;
      if (play.empty()) play = {attempt.move};
      if (play.size() == 1 && !attempt.refutations.empty()) play.push_back(attempt.refutations[0]);
      NameStalemate(AddTry(ply, play, attempt.refutations.size() == 1));
    }
    const bool is_hard = ply == 0 || game_.children(nodes_[ply]).size() > 1;
    if (is_hard && step.standing != Standing::kMinorDual) {
      game_.notes(nodes_[ply + 1]).Add(Nag::kGood);
    }
    return absl::OkStatus();
  }

  // The reply and White's unique answers to it, each time against the defence that is hardest to
  // meet, until the play joins the main line.
  absl::StatusOr<SideLine> FollowDefence(Position position, std::vector<Move> replies) {
    SideLine line;
    while (line.moves.size() < kLongestSideLine) {
      SolutionSteps::Step hardest;
      Move defence;
      for (const Move& reply : replies) {
        MINER_ASSIGN_OR_RETURN(const SolutionSteps::Step step, steps_.At(position.After(reply)));
        if (!step || step->move.standing == Standing::kMinorDual) continue;
        if (step->merit < (hardest ? hardest->merit : kLeastSideLineMerit)) continue;
        hardest = step;
        defence = reply;
      }
      if (!hardest) break;
      line.merit += hardest->merit;
      for (const Move& move : {defence, hardest->move.move}) {
        line.moves.push_back(move);
        position = position.After(move);
        line.joins = std::find(positions_.begin(), positions_.end(), position) != positions_.end();
        if (line.joins) return line;
      }
      replies = hardest->replies;
    }
    return line;
  }

  // Shows the other defences that demand most.
  absl::Status AddDefences(std::size_t ply) {
    MINER_ASSIGN_OR_RETURN(const auto replies,
                           OrIfOutOfReach(MovesKeeping(oracle_, goal_, positions_[ply])));
    std::vector<SideLine> lines;
    for (const RankedMove& reply : replies) {
      if (game_.FindChild(nodes_[ply], reply.move)) continue;
      MINER_ASSIGN_OR_RETURN(SideLine line, FollowDefence(positions_[ply], {reply.move}));
      if (line.moves.size() > 1) lines.push_back(std::move(line));
    }
    std::stable_sort(lines.begin(), lines.end(),
                     [](const SideLine& a, const SideLine& b) { return a.merit > b.merit; });
    lines.resize(std::min(lines.size(), kSideLinesAtOneMove));
    for (const SideLine& line : lines) {
      const Game::Node end = game_.AddLine(nodes_[ply], line.moves);
      if (line.joins) game_.notes(end).AddComment("as in the main line");
    }
    return absl::OkStatus();
  }

  Oracle& oracle_;
  Goal goal_;
  SolutionSteps steps_;
  Game game_;
  std::vector<Game::Node> nodes_ = {Game::kRoot};  // Of the main line, and their positions.
  std::vector<Position> positions_;
};

}  // namespace

absl::StatusOr<Game> ComposeStudy(Oracle& oracle, Goal goal, const Position& start,
                                  std::span<const LineMove> line) {
  const Viewpoint viewpoint = Viewpoint::OfMover(start);
  std::vector<LineMove> upright(line.begin(), line.end());
  viewpoint.Turn(upright);
  MINER_ASSIGN_OR_RETURN(const Game study,
                         StudyComposer(oracle, goal, viewpoint(start)).Compose(upright));
  return viewpoint.Back()(study);
}

absl::StatusOr<Game> ComposeStudy(Oracle& oracle, Goal goal, const Position& start,
                                  const MainLine& line, std::span<const Highlight> highlights,
                                  std::span<const FailedTry> tries) {
  MINER_ASSIGN_OR_RETURN(Game study, ComposeStudy(oracle, goal, start, line.moves));
  const std::vector<Move> main = MovesOf(line.moves);
  absl::flat_hash_set<Game::Node> on_main_lines;
  for (const Game::Node node : study.MainLine()) on_main_lines.insert(node);
  for (const std::vector<LineMove>& other : line.others) {
    const Game::Node end = study.AddLine(Game::kRoot, MovesOf(other));
    bool has_parted = false;
    for (const Game::Node node : study.PathTo(end)) {
      if (on_main_lines.insert(node).second && !std::exchange(has_parted, true))
        study.notes(node).Add(Marker::kMain);
    }
    study.notes(end).Add(Marker::kEnd);
  }
  const auto add_aside = [&](std::size_t ply, std::span<const Move> play, bool is_try) {
    const Game::Node from = study.AddLine(Game::kRoot, std::span(main).first(ply));
    study.AddLine(from, play);
    if (is_try) study.notes(study.FindChild(from, play.front()).value()).Add(Nag::kMistake);
  };
  for (const FailedTry& attempt : tries) add_aside(attempt.ply, attempt.play, /*is_try=*/true);
  for (const Highlight& highlight : highlights) {
    if (!highlight.aside.empty())
      add_aside(highlight.aside_ply, highlight.aside, highlight.IsTry());
  }
  return study;
}

}  // namespace miner
