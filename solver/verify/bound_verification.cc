#include "solver/verify/bound_verification.h"

#include <limits>
#include <mutex>
#include <set>

#include "absl/container/node_hash_map.h"
#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "solver/bounds/attack_reader.h"
#include "solver/bounds/bound_inventory.h"
#include "solver/tiles/for_blocks.h"
#include "solver/verify/placement_sample.h"

namespace miner {
namespace {

// How long the attacker takes to win, by each bound. A win of unknown depth takes kLong by the sure
// one, and no time by the possible one.
struct Times {
  static constexpr int kLong = 1 << 20;
  static constexpr int kNever = std::numeric_limits<int>::max();

  int at_most;
  int at_least;

  [[nodiscard]] Times Map(auto change) const { return {change(at_most), change(at_least)}; }
  // The attacker takes the quicker, and the defender the slower.
  [[nodiscard]] Times Choose(const Times& other, bool is_attacker) const {
    const auto pick = [=](int a, int b) { return is_attacker ? std::min(a, b) : std::max(a, b); };
    return {pick(at_most, other.at_most), pick(at_least, other.at_least)};
  }
};

// Belongs to one thread.
class AttackChecker {
 public:
  AttackChecker(BoundStore& store, Color attacker) : store_(store), attacker_(attacker) {}

  [[nodiscard]] const absl::Status& status() const { return status_; }

  Times Stored(const Position& position, Metric metric) {
    AttackReader& own = ReaderOf(position, attacker_, metric);
    if (!own.IsPossible(position) ||
        ReaderOf(position, Opposite(attacker_), Metric::kResult).IsSure(position))
      return {own.IsSure(position) ? Times::kLong : Times::kNever, Times::kNever};
    const Plies most = own.DepthAt(Aim::kWin, position).value_or(Plies(Times::kLong));
    return {own.IsSure(position) ? most.count() : Times::kNever,
            own.DepthAt(Aim::kHold, position).value_or(Plies()).count()};
  }

  Times ByMoves(const Position& position) {
    const bool is_attacker = position.turn() == attacker_;
    std::optional<Times> best;
    for (const Move& move : LegalMoves(position, store_.rules())) {
      const Times times = AfterMove(position, move);
      best = best.value_or(times).Choose(times, is_attacker);
    }
    if (best) return *best;
    const bool is_won =
        !is_attacker && ValueWithoutMoves(position, store_.rules()).outcome == Outcome::kLoss;
    return is_won ? Times{0, 0} : Times{Times::kNever, Times::kNever};
  }

 private:
  AttackReader& ReaderOf(const Position& position, Color attacker, Metric metric) {
    const Slice slice = Slice::Of(position.board());
    const auto found = readers_.find({slice, attacker, metric});
    if (found != readers_.end()) return found->second;
    return readers_
        .try_emplace({slice, attacker, metric}, store_, slice, store_.Find(slice), attacker, metric,
                     status_)
        .first->second;
  }

  Times AfterMove(const Position& position, const Move& move) {
    const Position after = position.After(move);
    if (!move.IsZeroing()) {
      return Stored(after, Metric::kDtz).Map([](int time) {
        return time < Times::kLong ? time + 1 : time;
      });
    }
    const Times times = after.en_passant() ? WithEnPassant(after) : Stored(after, Metric::kResult);
    return times.Map([](int time) { return time == Times::kNever ? time : 1; });
  }

  Times WithEnPassant(const Position& position) {
    std::optional<Times> best;
    for (const Move& move : LegalMoves(position, store_.rules())) {
      const Times times =
          Stored(move.kind == Move::Kind::kEnPassant
                     ? position.After(move)
                     : Position::FromBoard(position.board(), position.turn()).value(),
                 Metric::kResult);
      best = best.value_or(times).Choose(times, position.turn() == attacker_);
    }
    return best.value();
  }

  BoundStore& store_;
  Color attacker_;
  absl::Status status_;
  absl::node_hash_map<std::tuple<Slice, Color, Metric>, AttackReader> readers_;
};

class BoundChecker {
 public:
  BoundChecker(BoundStore& store, std::optional<std::uint64_t> sample, Verification& verification)
      : store_(store), sample_(sample), verification_(verification) {}

  absl::Status Check(std::span<KnownSlice* const> slices) {
    std::vector<std::pair<const KnownSlice*, std::size_t>> blocks;
    for (const KnownSlice* known : slices) {
      const std::size_t count = BlockCount(TileIndex::TileCount(known->slice().material));
      for (std::size_t block = 0; block < count; ++block) blocks.emplace_back(known, block);
    }
    verification_.slices += slices.size();
    std::atomic<std::size_t> done = 0;
    return TryBlocks(blocks.size(), true, [&](std::size_t first, std::size_t last) {
      for (std::size_t at = first; at < last; ++at) {
        MINER_RETURN_IF_ERROR(CheckNotStopped(&store_.progress()));
        MINER_RETURN_IF_ERROR(CheckBlock(*blocks[at].first, blocks[at].second, at));
        store_.progress().Advance("checking bounds",
                                  static_cast<double>(++done) / static_cast<double>(blocks.size()));
      }
      return absl::OkStatus();
    });
  }

 private:
  absl::Status CheckBlock(const KnownSlice& known, std::size_t block, std::uint64_t seed) {
    std::array<AttackChecker, 2> attacks = {{{store_, Color::kWhite}, {store_, Color::kBlack}}};
    const auto check = [&](const Position& position) {
      for (const Color attacker : kColors) {
        AttackChecker& attack = attacks[static_cast<std::size_t>(attacker)];
        const Times stored = attack.Stored(position, Metric::kDtz);
        const Times by_moves = attack.ByMoves(position);
        MINER_RETURN_IF_ERROR(attack.status());
        Compare(position, attacker, stored, by_moves);
      }
      return absl::OkStatus();
    };
    MINER_ASSIGN_OR_RETURN(const Tried tried,
                           VisitPositionsOfBlock(known.slice(), block, sample_, seed, check));
    const std::lock_guard lock(mutex_);
    verification_.positions += tried.positions;
    return absl::OkStatus();
  }

  // A bound may be looser than its successors allow, since they may have been refined since.
  void Compare(const Position& position, Color attacker, Times stored, Times by_moves) {
    if (stored.at_most >= by_moves.at_most && stored.at_least <= by_moves.at_least) return;
    const auto value_of = [&](int time) {
      if (time == Times::kNever) return Value();
      return Value{position.turn() == attacker ? Outcome::kWin : Outcome::kLoss,
                   Plies(time == Times::kLong ? 0 : time)};
    };
    const std::lock_guard lock(mutex_);
    if (stored.at_most < by_moves.at_least) {
      verification_.Note({position, store_.rules(), Metric::kDtz, value_of(stored.at_most),
                          value_of(by_moves.at_least)});
    } else if (stored.at_least > by_moves.at_most) {
      verification_.Note({position, store_.rules(), Metric::kDtz, value_of(stored.at_least),
                          value_of(by_moves.at_most)});
    } else {
      ++verification_.unsupported_bounds;
    }
  }

  BoundStore& store_;
  std::optional<std::uint64_t> sample_;
  Verification& verification_;
  std::mutex mutex_;
};

}  // namespace

absl::Status VerifyBounds(const TablebaseOptions& options, const TableSelection& selection,
                          std::optional<std::uint64_t> sample, Verification& verification) {
  Progress silence;
  Progress& progress = options.progress != nullptr ? *options.progress : silence;
  MINER_ASSIGN_OR_RETURN(const std::vector<StoredBounds> files,
                         ListBounds(options.data_dir, selection));
  std::set<Rules> all_rules;
  for (const StoredBounds& file : files) {
    ++verification.files;
    const absl::Status fault = CheckBoundFile(file, &progress);
    if (absl::IsCancelled(fault)) return fault;
    if (fault.ok()) all_rules.insert(file.rules);
    if (!fault.ok())
      verification.damaged_files.push_back({file.path, std::string(fault.message())});
    if (absl::IsDataLoss(fault)) RemoveFile(file.path).IgnoreError();
  }
  for (const Rules rules : all_rules) {
    BoundStore store(*options.shared, rules, progress, options.lease.get());
    std::vector<KnownSlice*> slices = store.ReadAll();
    std::erase_if(slices, [&](const KnownSlice* known) {
      return known->IsStored(Metric::kResult) ||
             !selection.Includes(
                 {rules, known->slice().material, selection.metric.value_or(Metric::kResult)});
    });
    MINER_RETURN_IF_ERROR(BoundChecker(store, sample, verification).Check(slices));
  }
  return absl::OkStatus();
}

}  // namespace miner
