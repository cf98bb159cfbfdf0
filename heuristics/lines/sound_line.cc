#include "heuristics/lines/sound_line.h"

#include <algorithm>

#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"

namespace miner {

Standing StandingOfKey(const Ruling& key) {
  if (!key.is_sound) return Standing::kUndecided;
  return *key.is_sound ? key.standing() : Standing::kCook;
}

absl::Status KeepSoundPart(const Judge& judge, const Position& start, std::vector<LineMove>& line,
                           std::span<const Position> earlier) {
  std::vector<Position> positions(earlier.begin(), earlier.end());
  positions.push_back(start);
  for (const LineMove& step : line) positions.push_back(positions.back().After(step.move));
  const std::size_t key = start.turn() == Color::kWhite ? 0 : 1;

  // Backwards, since a cut takes junctions from the moves before it.
  for (std::size_t ply = line.size(); ply-- > 0;) {
    if (ply >= line.size() || line[ply].standing != Standing::kMinorDual) continue;
    const std::size_t at = earlier.size() + ply;
    // Only its sequel shows a reader that a dual is minor.
    if (ply != key && ply + 1 == line.size() && !IsFinale(positions[at + 1])) {
      line.resize(ply - 1);
      continue;
    }
    const std::vector<Move> moves = MovesOf(std::span(line).subspan(ply + 1));
    const std::span<const Move> sequel = moves;
    MINER_ASSIGN_OR_RETURN(const Ruling ruling,
                           judge.Test(positions[at], line[ply].move, std::span(positions).first(at),
                                      {&sequel, 1}, ply == key));
    if (ruling.is_sound == true) {
      line[ply] = LineMove{ruling.move, ruling.standing()};
    } else {
      line.resize(ply == key ? 0 : ply - 1);
    }
  }
  return absl::OkStatus();
}

}  // namespace miner
