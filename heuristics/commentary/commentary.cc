#include "heuristics/commentary/commentary.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "heuristics/commentary/try_play.h"
#include "heuristics/lines/viewpoint.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/themes.h"
#include "heuristics/scoring/zugzwang.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr std::size_t kMostTriesTold = 2;
// The key's tries count for more, and the later a move the less its tries do.
constexpr double kInterestAfterMove = 0.8;

// Of the moves after a pass that mate or gain material, the best that gets the mover his way.
absl::StatusOr<std::optional<Move>> ThreatIn(Oracle& oracle, Goal goal, const Position& position) {
  std::optional<Move> threat;
  if (position.InCheck() || IsStalemate(position)) return threat;
  const Position passed = position.After(Move::Pass());
  double best = 0;
  for (const Move& move : LegalMoves(passed, oracle.rules())) {
    if (IsCheckmate(passed.After(move))) return move;
    if (MaterialGain(move) == 0 || Appeal(passed, move) <= best) continue;
    MINER_ASSIGN_OR_RETURN(const bool achieves, Achieves(oracle, goal, passed.After(move)));
    if (achieves != (passed.turn() == Color::kWhite)) continue;
    best = Appeal(passed, move);
    threat = move;
  }
  return threat;
}

// Those that show a theme come first, then the most tempting.
absl::StatusOr<std::vector<FailedTry>> ChooseTries(Oracle& oracle, Goal goal,
                                                   std::span<const Position> positions,
                                                   std::span<const Move> line) {
  std::vector<FailedTry> tries;
  MINER_ASSIGN_OR_RETURN(const auto highlights, FindHighlights(oracle, goal, positions[0], line));
  for (const Theme theme :
       {Theme::kLogicalTry, Theme::kForeplan, Theme::kThematicTry, Theme::kStalemate}) {
    const auto shown = std::ranges::find(highlights, theme, &Highlight::theme);
    if (shown == highlights.end() || !shown->IsTry()) continue;
    tries.push_back({shown->aside_ply, shown->aside});
    if (theme == Theme::kLogicalTry || theme == Theme::kForeplan)
      tries.back().works_at = shown->ply;
  }
  std::optional<FailedTry> natural;
  double best = 0;
  double interest = 1;
  for (std::size_t ply = 0; ply < line.size(); ply += 2, interest *= kInterestAfterMove) {
    MINER_ASSIGN_OR_RETURN(auto here, FindTries(oracle, goal, positions[ply], line[ply]));
    // Where every move loses something, to hang a man looks no worse; but nobody would.
    std::erase_if(here,
                  [&](const Try& attempt) { return IsSacrifice(positions[ply], attempt.move); });
    if (here.empty() || here[0].plausibility < kPlausible ||
        interest * here[0].plausibility <= best)
      continue;
    best = interest * here[0].plausibility;
    natural = {ply, {here[0].move}};
  }
  if (natural) tries.push_back(*natural);

  std::vector<FailedTry> chosen;
  for (FailedTry& attempt : tries) {
    if (chosen.size() < kMostTriesTold &&
        std::ranges::count(chosen, attempt.ply, &FailedTry::ply) == 0)
      chosen.push_back(std::move(attempt));
  }
  std::ranges::sort(chosen, {}, &FailedTry::ply);
  return chosen;
}

absl::StatusOr<Commentary> CommentUpright(Oracle& oracle, Goal goal, const Position& start,
                                          std::span<const Move> line) {
  Commentary commentary;
  const std::vector<Position> positions = PositionsAlong(start, line);
  for (std::size_t ply = 0; ply < line.size(); ply += 2) {
    MINER_ASSIGN_OR_RETURN(const bool is_zugzwang,
                           IsReciprocalZugzwang(oracle, goal, positions[ply + 1]));
    if (is_zugzwang) commentary.zugzwangs.push_back(ply);
  }
  MINER_ASSIGN_OR_RETURN(commentary.black_threat, OrIfOutOfReach(ThreatIn(oracle, goal, start)));
  MINER_ASSIGN_OR_RETURN(commentary.threat, OrIfOutOfReach(ThreatIn(oracle, goal, positions[1])));
  MINER_ASSIGN_OR_RETURN(commentary.tries, ChooseTries(oracle, goal, positions, line));
  for (FailedTry& attempt : commentary.tries) {
    MINER_ASSIGN_OR_RETURN(attempt, PlayToItsPoint(oracle, goal, start, line, attempt));
  }
  return commentary;
}

}  // namespace

absl::StatusOr<Commentary> CommentOn(Oracle& oracle, Goal goal, const Position& start,
                                     std::span<const Move> line) {
  if (line.empty()) return Commentary();
  const Viewpoint viewpoint = Viewpoint::OfMover(start);
  MINER_ASSIGN_OR_RETURN(Commentary commentary,
                         CommentUpright(oracle, goal, viewpoint(start),
                                        viewpoint(std::vector(line.begin(), line.end()))));
  const Viewpoint back = viewpoint.Back();
  for (std::optional<Move>* const threat : {&commentary.black_threat, &commentary.threat}) {
    if (*threat) *threat = back(**threat);
  }
  for (FailedTry& attempt : commentary.tries) attempt.play = back(attempt.play);
  return commentary;
}

}  // namespace miner
