#include "miner/composing/prelude_search.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "chess/history/retro_moves.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"

namespace miner {
namespace {

Prelude Lengthened(const Prelude& prelude, const RetroMove& retro) {
  Setup setup = retro.before.setup();
  setup.halfmove_clock = 0;
  setup.move_number = 1;
  Prelude longer = prelude;
  longer.start = Position::FromSetup(setup).value();
  longer.moves.insert(longer.moves.begin(), retro.move);
  if (retro.move.IsCapture()) {
    ++longer.added_men;
  } else if (setup.turn == Color::kWhite && !prelude.start.InCheck()) {
    ++longer.quiet_moves;
  }
  return longer;
}

// Whether White's first move, or Black's reply, leaves the other side little choice.
bool BeginsWithForce(const Prelude& prelude) {
  Position position = prelude.start;
  for (const Move& move :
       std::span(prelude.moves).first(std::min<std::size_t>(2, prelude.moves.size()))) {
    const Position after = position.After(move);
    if (position.InCheck() || after.InCheck() || move.IsCapture() || move.promotion ||
        IsSacrifice(position, move))
      return true;
    position = after;
  }
  return false;
}

// By economy, then by quiet moves. But if men are to be added, those that have them come first; and
// forcing play is best with few quiet moves.
void SortPreludes(std::vector<Prelude>& preludes, const IntroductionsRequest& request) {
  std::ranges::stable_sort(preludes, {}, [&request](const Prelude& line) {
    return std::pair(request.add.empty() ? line.added_men : -line.added_men,
                     request.forcing ? line.quiet_moves : -line.quiet_moves);
  });
}

// In the men that it adds, and in the force of its first move.
bool IsAsAsked(const Prelude& prelude, const IntroductionsRequest& request) {
  if (request.forcing && prelude.start.turn() == Color::kWhite && !BeginsWithForce(prelude))
    return false;
  std::vector<Piece> left = request.add;
  Color victim = prelude.start.turn();
  for (const Move& move : prelude.moves) {
    victim = Opposite(victim);
    if (!move.captured || request.add.empty()) continue;
    const auto man = std::ranges::find(left, Piece{victim, *move.captured});
    if (man == left.end()) return false;
    left.erase(man);
  }
  return true;
}

std::vector<Prelude> OnePlyLonger(std::span<const Prelude> preludes, Rules rules) {
  std::vector<Prelude> longer;
  for (const Prelude& prelude : preludes) {
    for (const RetroMove& retro : RetroMoves(prelude.start, rules))
      longer.push_back(Lengthened(prelude, retro));
  }
  return longer;
}

}  // namespace

absl::StatusOr<SearchLimits> SearchBackwards(const Introductions& known,
                                             const IntroductionsRequest& request,
                                             std::span<const Prelude> seeds, PreludeTest& test) {
  const std::vector<Position> sequel = PositionsAlong(known.position, MovesOf(known.line));
  absl::flat_hash_set<Position> seen(sequel.begin(), sequel.end());
  const auto add_seeds = [&seeds](std::size_t plies, std::vector<Prelude>& lines) {
    std::ranges::copy_if(seeds, std::back_inserter(lines),
                         [plies](const Prelude& seed) { return seed.moves.size() == plies; });
  };
  SearchLimits limits;
  std::vector<Prelude> followed;
  add_seeds(0, followed);
  Color mover = known.position.turn();
  const int most_plies = 2 * request.moves - (mover == Color::kBlack ? 1 : 0);
  for (std::size_t plies = 1; std::cmp_less_equal(plies, most_plies); ++plies) {
    mover = Opposite(mover);
    std::vector<Prelude> longer = OnePlyLonger(followed, known.rules);
    add_seeds(plies, longer);
    std::erase_if(longer, [&](const Prelude& line) {
      return seen.contains(line.start) || !IsAsAsked(line, request) || !test.IsPromising(line);
    });
    followed.clear();
    if (longer.empty()) continue;
    SortPreludes(longer, request);
    MINER_ASSIGN_OR_RETURN(const std::vector<std::uint8_t> holds, test.FirstMovesHold(longer));
    // A position is used once, by the best line from it.
    for (std::size_t i = 0; i < longer.size(); ++i) {
      if (holds[i] == 0 || !seen.insert(longer[i].start).second) continue;
      if (followed.size() < test.Width(mover)) {
        followed.push_back(std::move(longer[i]));
      } else {
        limits.narrowed = true;
      }
    }
    if (mover == Color::kWhite) MINER_RETURN_IF_ERROR(test.KeepStudies(followed));
  }
  limits.goes_deeper = !followed.empty();
  return limits;
}

absl::Status AddIntroductions(const IntroductionsRequest& request, PreludeTest& test,
                              Introductions& result) {
  const Prelude none{result.position};
  MINER_ASSIGN_OR_RETURN(const SearchLimits limits,
                         SearchBackwards(result, request, {&none, 1}, test));
  result.narrowed = result.narrowed || limits.narrowed;
  result.goes_deeper = result.goes_deeper || limits.goes_deeper;
  return absl::OkStatus();
}

}  // namespace miner
