// The state of one question about a slice: where does the attacker win, by this grade? White's wins
// and Black's are found apart, which halves the memory that each ply runs through.
#pragma once

#include <atomic>
#include <vector>

#include "solver/depth_log.h"
#include "solver/exits.h"
#include "solver/retrograde.h"

namespace miner {

// Packed tiles of one block, labelled by tile number, that wait for a ply.
class Calendar {
 public:
  void Add(Plies ply, std::size_t tile, const PackedTile& kings) {
    const auto day = static_cast<std::size_t>(ply.count());
    if (day >= days_.size()) days_.resize(day + 1);
    days_[day].Add(tile, kings);
  }

  [[nodiscard]] PackedTiles Take(Plies ply) {
    const auto day = static_cast<std::size_t>(ply.count());
    return day < days_.size() ? std::exchange(days_[day], {}) : PackedTiles();
  }

  template <typename Visit>
  void ForEachAt(Plies ply, Visit visit) const {
    if (ply <= last_ply()) days_[static_cast<std::size_t>(ply.count())].ForEach(visit);
  }

  [[nodiscard]] Plies last_ply() const { return Plies(static_cast<int>(days_.size()) - 1); }

 private:
  std::vector<PackedTiles> days_;
};

struct alignas(64) BlockAgenda {
  Calendar exit_wins;  // By the ply at which a zeroing move wins.
  Calendar releases;   // By the ply at which the defender's best zeroing move loses.

  // Already in the log, but not to be met before their ply: losses that need no search, and the
  // full wins and losses at the fifty-move limit, into which a move comes one ply too late.
  Calendar known_wins;
  Calendar known_losses;

  PackedTiles losses;  // Of this ply, with their predecessors yet to be found.

  [[nodiscard]] Plies last_ply() const {
    return std::max({exit_wins.last_ply(), releases.last_ply(), known_wins.last_ply(),
                     known_losses.last_ply()});
  }
};

// For each tile a set of White king squares, that is, of words.
using WordSets = std::vector<std::uint64_t>;

struct Attack {
  const SliceTask& task;
  const TileIndex& index;
  const ByColor<std::vector<Exit>>& exits;
  DepthLog& log;
  Color attacker;
  Grade grade = Grade::kFull;

  Tile* unwon = nullptr;    // Attacker to move: legal, and not known to win.
  Tile* gained = nullptr;   // Attacker to move: wins that are due at the next ply.
  Tile* doomed = nullptr;   // Defender to move: no zeroing move saves. In the end, lost.
  Tile* pending = nullptr;  // Those of the doomed that are lost as soon as every quiet move loses.
  // Under the lesser grade, the planes of the full one.
  const Tile* not_fully_won = nullptr;
  const Tile* fully_lost = nullptr;
  ByColor<Tile*> stalemates = {};  // Only where a stalemated side passes.

  WordSets unwon_words = {};    // Those that are not empty.
  WordSets pending_words = {};  // Likewise.
  WordSets gained_words = {};   // Likewise.
  WordSets may_lose = {};       // Where a successor has been won since the last look.
  std::vector<BlockAgenda> agendas = {};

  [[nodiscard]] Color defender() const { return Opposite(attacker); }
  [[nodiscard]] std::size_t blocks() const { return BlockCount(index.size()); }
  [[nodiscard]] std::size_t EndOf(std::size_t block) const {
    return std::min((block + 1) * kBlockTiles, index.size());
  }

  // Without depths or a clock to keep, news may travel as fast as it can.
  [[nodiscard]] bool CountsPlies() const { return task.metric != Metric::kResult || HasPlyLimit(); }
  [[nodiscard]] bool HasPlyLimit() const {
    return task.rules == Rules::kFiftyMove && grade == Grade::kFull;
  }
  [[nodiscard]] bool IsAtPlyLimit(Plies ply) const { return ply == kFiftyMoves && HasPlyLimit(); }
  // Wins by a zeroing move can go straight into the plane if they are all due at ply 1 and no quiet
  // move can lose sooner.
  [[nodiscard]] bool WinsAtOnce() const {
    return task.metric != Metric::kDtm && (grade == Grade::kFull || !CountsPlies());
  }
};

}  // namespace miner
