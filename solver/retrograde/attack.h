// The state of one question about a slice: where does the attacker win, by this grade? White's wins
// and Black's are found apart, which halves the memory that each ply runs through.
#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "solver/retrograde/depth_log.h"
#include "solver/retrograde/fan_sweep.h"
#include "solver/retrograde/retrograde.h"
#include "solver/tiles/exits.h"
#include "solver/tiles/for_blocks.h"
#include "tbb/spin_mutex.h"

namespace miner {

// Packed tiles of one block, labelled by tile number, that wait for a ply.
class Calendar {
 public:
  void Add(Plies ply, std::size_t tile, const Tile& kings, Bitboard words) {
    const auto day = static_cast<std::size_t>(ply.count());
    if (day >= days_.size()) days_.resize(day + 1);
    days_[day].Add(tile, kings, words);
  }

  [[nodiscard]] PackedTiles Take(Plies ply) {
    const auto day = static_cast<std::size_t>(ply.count());
    if (!IsOnDisk(day)) return day < days_.size() ? std::exchange(days_[day], {}) : PackedTiles();
    PackedTiles tiles = FromDisk(day);
    on_disk_[day] = {};
    return tiles;
  }

  // Calls `visit(const PackedTiles&)` for each ply up to the last, wherever its tiles are.
  template <typename Visit>
  void ForEachDay(Visit visit) const {
    for (std::size_t day = 0; day < DayCount(); ++day) {
      if (!IsOnDisk(day) && day < days_.size()) {
        visit(days_[day]);
      } else {
        visit(IsOnDisk(day) ? FromDisk(day) : PackedTiles());
      }
    }
  }
  [[nodiscard]] std::size_t DayCount() const { return std::max(days_.size(), on_disk_.size()); }

  // These two see only what is in memory.
  template <typename Visit>
  void ForEachAt(Plies ply, Visit visit) const {
    const auto day = static_cast<std::size_t>(ply.count());
    if (day < days_.size()) days_[day].ForEach(visit);
  }
  [[nodiscard]] std::span<const PackedTiles> days() const { return days_; }

  [[nodiscard]] Plies last_ply() const { return Plies(static_cast<int>(DayCount()) - 1); }

 private:
  friend class CalendarFile;

  [[nodiscard]] bool IsOnDisk(std::size_t day) const {
    return day < on_disk_.size() && on_disk_[day].size > 0;
  }
  [[nodiscard]] PackedTiles FromDisk(std::size_t day) const;

  std::vector<PackedTiles> days_;
  std::vector<Frame> on_disk_;  // Nothing is added while any day waits there.
  CalendarFile* file_ = nullptr;
};

struct alignas(64) BlockAgenda {
  Calendar exit_wins;  // By the ply at which a zeroing move wins.
  Calendar releases;   // By the ply at which the defender's best zeroing move loses.

  // Already in the log, but not to be met before their ply: losses that need no search, and the
  // full wins and losses at the fifty-move limit, into which a move comes one ply too late.
  Calendar known_wins;
  Calendar known_losses;

  // Guards the block's tiles, and a shared log, where the fans of two threads can meet.
  tbb::spin_mutex mutex;

  [[nodiscard]] Plies last_ply() const {
    return std::max({exit_wins.last_ply(), releases.last_ply(), known_wins.last_ply(),
                     known_losses.last_ply()});
  }
};

// The losses of one ply: in a plane or, if they are few, in a list. Only the rows that hold one of
// a tile's words mean anything.
struct PlyLosses {
  Tile* tiles = nullptr;
  WordSets words = {};
  bool any = false;      // In the plane.
  bool are_few = false;  // Those in the plane would fit the list.
  WordList listed = {};
};

struct Attack {
  const SliceTask& task;
  const TileIndex& index;
  const ByColor<std::vector<Exit>>& exits;
  DepthLog& log;
  Color attacker;
  Grade grade = Grade::kFull;

  Tile* unwon = nullptr;    // Attacker to move: legal, and not known to win.
  Tile* doomed = nullptr;   // Defender to move: no zeroing move saves. In the end, lost.
  Tile* pending = nullptr;  // Those of the doomed that are lost as soon as every quiet move loses.
  // Under the lesser grade, the planes of the full one.
  Tile* not_fully_won = nullptr;
  Tile* fully_lost = nullptr;
  ByColor<Tile*> stalemates = {};  // Only where a stalemated side passes.

  WordSets unwon_words = {};    // All others are empty.
  WordSets pending_words = {};  // Likewise.
  // The wins that have been found since the defender's last look: marked by word, or listed.
  WordSets won_words = {};
  WordList listed_wins = {};
  // The defender's own unwon words, once its attack is over: what it has won it cannot lose.
  const WordSets* losable_words = nullptr;
  bool has_new_wins = false;             // Among the marked ones.
  std::array<PlyLosses, 2> losses = {};  // See LossesAt.
  std::vector<BlockAgenda> agendas = std::vector<BlockAgenda>(blocks());
  Plies last_due = {};  // Of all the agendas.

  [[nodiscard]] Color defender() const { return Opposite(attacker); }
  [[nodiscard]] std::size_t blocks() const { return BlockCount(index.size()); }
  [[nodiscard]] std::size_t EndOf(std::size_t block) const {
    return EndOfBlock(block, index.size());
  }

  // Whether `step(block)` is true of any block. It is called for all, unless stopped.
  template <typename Step>
  bool AnyBlock(Step step) const {
    std::atomic<bool> any = false;
    ForBlocks(
        blocks(), task.threaded,
        [&](std::size_t first, std::size_t last) {
          bool found = false;
          for (std::size_t block = first; block < last; ++block) found = step(block) || found;
          if (found) any.store(true, std::memory_order_relaxed);
        },
        task.progress);
    return any;
  }

  template <typename Step>
  void ForEachBlock(Step step) const {
    AnyBlock([&](std::size_t block) {
      step(block);
      return false;
    });
  }

  [[nodiscard]] Sweep SweepOf(const FanSet& set, const Movers& movers) const {
    return {set, &set == movers.front(), task.slice.AllPawns(), task.threaded, task.progress};
  }
  [[nodiscard]] tbb::spin_mutex::scoped_lock Lock(std::size_t tile, bool is_needed) {
    if (!is_needed || !task.threaded) return {};
    return {agendas[tile / kBlockTiles].mutex};
  }

  // The losses of two plies are in hand at a time, unless plies are not counted.
  [[nodiscard]] PlyLosses& LossesAt(Plies ply) {
    return losses[CountsPlies() ? static_cast<std::size_t>(ply.count() & 1) : 0];
  }

  [[nodiscard]] bool HasNews() const {
    const auto has_any = [](const PlyLosses& ply) { return ply.any || !ply.listed.empty(); };
    return has_new_wins || !listed_wins.empty() || has_any(losses[0]) || has_any(losses[1]);
  }
  // Lists know of no passes, nor of the wins that are hidden until the fifty-move limit.
  [[nodiscard]] bool MayList(Plies ply) const {
    return task.rules != Rules::kNullMove && !IsAtPlyLimit(ply) &&
           (grade == Grade::kFull || ply > last_due);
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
    return !SpansPawnMoves(task.metric) && (grade == Grade::kFull || !CountsPlies());
  }
};

}  // namespace miner
