#include "solver/bounds/claim_solver.h"

#include "platform/status.h"
#include "solver/kernels/tile_sets.h"
#include "solver/retrograde/plies.h"
#include "solver/retrograde/seeding.h"
#include "solver/retrograde/write_out.h"

namespace miner {
namespace {

// The attacker's wins lie between a floor, his sure ones, and a ceiling: those that are possible
// and that the defender has not surely won. Depths must be counted from nothing, so have no floor.
class ClaimSeeder {
 public:
  ClaimSeeder(BoundStore& store, KnownSlice& known, std::span<const LinkedExit> exits, Claim claim,
              Metric metric)
      : attacker_(claim.attacker()), exits_(store, exits, claim, status_) {
    const auto read = [&](Claim own) {
      return ClaimReader(store, known.slice(), {&known, {}}, own, status_,
                         ClaimReader::Look::kTablesOnly);
    };
    const Claim sure = Claim::SureWins(attacker_);
    const Claim reverse = Claim::SureWins(Opposite(attacker_));
    if (metric == Metric::kResult && known.Has(sure, metric)) floor_ = read(sure);
    for (const Claim cap : {sure.Contrary(), reverse}) {
      if (known.Has(cap, Metric::kResult)) ceilings_.push_back(read(cap));
    }
    support_ = exits_.version();
    if (claim.aim != Aim::kWin) support_ = Digested(support_, read(reverse).version());
    if (claim.aim != Aim::kGuess) return;
    for (const Claim bound : {sure, sure.Contrary()})
      support_ = Digested(support_, read(bound).version());
  }

  [[nodiscard]] std::uint64_t support() const { return support_; }
  [[nodiscard]] bool is_exact() const { return exits_.is_exact(); }

  absl::Status Seed(Attack& attack, std::size_t first_block, std::size_t last_block) {
    for (std::size_t block = first_block; block < last_block; ++block) {
      MINER_RETURN_IF_ERROR(CheckNotStopped(attack.task.progress));
      for (std::size_t tile = block * kBlockTiles; tile < attack.EndOf(block); ++tile) {
        const std::optional<Board> men = attack.index.Men(tile, attack.task.slice);
        PrepareTile(attack, tile, men.has_value());
        if (men) SeedMen(attack, tile, *men);
      }
      MINER_RETURN_IF_ERROR(status_);
    }
    return absl::OkStatus();
  }

 private:
  void SeedMen(Attack& attack, std::size_t tile, const Board& men) {
    const Color defender = Opposite(attacker_);
    seeds_.men = men;
    for (const Color color : kColors) seeds_.legal[color] = LegalKings(men, color);

    const Tile unwon = floor_ ? floor_->Gained(men, attacker_) : seeds_.legal[attacker_];
    const Tile lost = floor_ ? floor_->Gained(men, defender) : kEmptyTile;
    Tile winnable = unwon;
    Tile losable = seeds_.legal[defender] - lost;
    for (ClaimReader& ceiling : ceilings_) {
      winnable -= ceiling.Gained(men, attacker_);
      losable &= ceiling.Gained(men, defender);
    }

    Tile& winning = seeds_.exits[attacker_].winning;
    Tile& saving = seeds_.exits[defender].saving;
    winning = saving = kEmptyTile;
    if (winnable.Any()) exits_.Sum(men, attacker_, winning);
    if (losable.Any()) exits_.Sum(men, defender, saving);
    winning &= winnable;
    if (floor_) winning |= seeds_.legal[attacker_] - unwon;
    saving |= seeds_.legal[defender] - losable;
    SeedTile(attack, tile, seeds_);
    if (floor_) attack.doomed[tile] |= lost;
  }

  Color attacker_;
  absl::Status status_;
  ClaimExits exits_;
  std::optional<ClaimReader> floor_;
  std::vector<ClaimReader> ceilings_;
  std::uint64_t support_;
  Seeds seeds_;
};

std::int64_t SuccessOf(const Attack& attack) {
  std::atomic<std::int64_t> success = 0;
  attack.ForEachBlock([&](std::size_t block) {
    std::int64_t sum = 0;
    for (std::size_t tile = block * kBlockTiles; tile < attack.EndOf(block); ++tile) {
      sum += attack.doomed[tile].Count() - attack.unwon[tile].Count();
    }
    success += sum;
  });
  return success;
}

bool HaveSameFrames(const PackedSlice& a, const PackedSlice& b) {
  return std::equal(a.frames.begin(), a.frames.end(), b.frames.begin(), b.frames.end(),
                    [](const Frame& x, const Frame& y) { return x.checksum == y.checksum; });
}

std::uint32_t NextGeneration(const KnownSlice& known, Claim claim) {
  std::uint32_t generation = 0;
  for (const Metric metric : {Metric::kResult, Metric::kDtz}) {
    if (metric != Metric::kResult && claim.aim == Aim::kGuess) break;
    if (const BoundTable* old = known.Table(claim, metric))
      generation = std::max(generation, old->generation + 1);
  }
  return generation;
}

}  // namespace

absl::StatusOr<bool> SolveClaim(ThreadSpace& space, KnownSlice& known,
                                std::span<const LinkedExit> exits, Claim claim, Metric metric) {
  if (known.IsSettled(claim.attacker(), metric)) return false;
  BoundStore& store = space.store;
  ClaimSeeder seeder(store, known, exits, claim, metric);
  const BoundTable* old = known.Table(claim, metric);
  if (old != nullptr && old->support == seeder.support()) return false;

  const Slice& slice = known.slice();
  MINER_ASSIGN_OR_RETURN(const std::shared_ptr<BoundFile> file, store.FileFor(claim.aim));
  if (std::optional<BoundTable> table =
          store.Borrow(slice, claim, metric, seeder.support(), seeder.is_exact(), *file)) {
    table->generation = NextGeneration(known, claim);
    table->support = seeder.support();
    store.Add(known, *std::move(table));
    return true;
  }

  const SliceTask task{slice, store.rules(), metric, space.threaded, nullptr, &space.stop};
  const TileIndex& index = TileIndex::For(slice.material);
  MINER_RETURN_IF_ERROR(space.fans.Build(slice.material, space.threaded, &space.stop));
  space.workspace.Prepare(index.size(), task.rules, metric);
  DepthLog log(index.size(), metric, space.log_bytes,
               metric == Metric::kResult ? std::filesystem::path() : file->path().parent_path(),
               &space.stop);
  ByColor<std::vector<Exit>> plain_exits;
  for (const LinkedExit& link : exits) {
    if (link.exit.mover.color != claim.attacker())
      plain_exits[link.exit.mover.color].push_back(link.exit);
  }
  Attack attack{task, index, plain_exits, log, claim.attacker()};
  GivePlanes(attack, space.workspace, Grade::kFull);
  MINER_RETURN_IF_ERROR(
      TryBlocks(attack.blocks(), task.threaded, [&](std::size_t first, std::size_t last) {
        if (first == 0) return seeder.Seed(attack, first, last);
        return ClaimSeeder(store, known, exits, claim, metric).Seed(attack, first, last);
      }));
  MINER_RETURN_IF_ERROR(
      RunPlies(attack, space.fans.movers(), Plies(), [](Plies) { return absl::OkStatus(); }));

  const std::int64_t success = SuccessOf(attack);
  PackedSlice contents;
  const auto append = [&](std::span<const std::byte> bytes, double /*done*/) {
    return file->Append(bytes);
  };
  // A bound only ever moves one way, so it has not changed if its success has not.
  const bool is_unchanged = claim.aim != Aim::kGuess && old != nullptr && old->file == file &&
                            old->metric == Metric::kResult && old->success == success;
  if (is_unchanged) {
    contents = old->contents;
  } else {
    MINER_ASSIGN_OR_RETURN(contents,
                           WriteOut(task, space.workspace, log, append, claim.attacker()));
  }
  MINER_RETURN_IF_ERROR(CheckNotStopped(&space.stop));
  const bool is_same = old != nullptr && HaveSameFrames(old->contents, contents);
  store.Add(known, {.material = slice.material,
                    .contents = std::move(contents),
                    .claim = claim,
                    .metric = metric,
                    .is_exact = seeder.is_exact() && claim.aim != Aim::kGuess,
                    .generation = NextGeneration(known, claim),
                    .success = success,
                    .support = seeder.support(),
                    .file = file,
                    .serial = is_same ? old->serial : BoundTable::NextSerial()});
  return true;
}

}  // namespace miner
