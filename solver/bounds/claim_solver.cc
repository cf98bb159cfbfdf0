#include "solver/bounds/claim_solver.h"

#include "platform/status.h"
#include "solver/bounds/part_write_out.h"
#include "solver/bounds/pass.h"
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
    if (metric == Metric::kResult && known.Table(sure, metric) != nullptr) floor_ = read(sure);
    for (const Claim cap : {sure.Contrary(), reverse}) {
      if (known.IsStored(Metric::kResult) || known.Table(cap, Metric::kResult) != nullptr)
        ceilings_.push_back(read(cap));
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

// Whether nothing is left out below this part, though it may be below others.
bool IsExactBelow(const Slice& slice, std::span<const LinkedExit> exits, Color attacker,
                  Colourings part) {
  return std::ranges::all_of(exits, [&](const LinkedExit& link) {
    const Colourings after = part.After(slice.material, link.exit);
    const auto is_exact = [&](SeenSlice seen) {
      return seen.known->ExactIn(seen.orientation(attacker), Metric::kResult)
          .Includes(after.Stored(link.exit.child.material, seen.orientation));
    };
    return is_exact(link.child) && std::ranges::all_of(link.after_en_passant, is_exact);
  });
}

class ClaimSolver {
 public:
  ClaimSolver(ThreadSpace& space, KnownSlice& known, std::span<const LinkedExit> exits, Claim claim,
              Metric metric)
      : space_(space), known_(known), exits_(exits), claim_(claim), metric_(metric) {}

  absl::StatusOr<bool> Run() {
    ClaimSeeder seeder(store_, known_, exits_, claim_, metric_);
    std::vector<Colourings> parts = PartsOfPass(store_, known_);
    const bool is_whole = parts == std::vector{Colourings::All(slice_.material)};
    const std::uint64_t support =
        is_whole ? seeder.support() : Digested(seeder.support(), known_.needed().bits());
    const BoundTable* old = known_.Table(claim_, metric_);
    if (old != nullptr && old->support == support) return false;
    MINER_ASSIGN_OR_RETURN(file_, store_.FileFor(claim_.aim));
    if (is_whole) {
      if (!Borrow(seeder)) MINER_RETURN_IF_ERROR(Solve(seeder, parts.front(), support));
      return true;
    }
    const Colourings exact = known_.ExactIn(claim_.attacker(), metric_);
    if (claim_.aim != Aim::kGuess)
      std::erase_if(parts, [exact](Colourings part) { return exact.Includes(part); });
    for (const Colourings part : parts) {
      // The tables that a seeder reads are superseded by each part.
      ClaimSeeder fresh(store_, known_, exits_, claim_, metric_);
      MINER_RETURN_IF_ERROR(Solve(fresh, part, part == parts.back() ? support : 0));
    }
    return !parts.empty();
  }

 private:
  bool Borrow(const ClaimSeeder& seeder) {
    std::optional<BoundTable> table =
        store_.Borrow(slice_, claim_, metric_, seeder.support(), seeder.is_exact(), *file_);
    if (!table) return false;
    table->generation = NextGeneration(known_, claim_);
    table->support = seeder.support();
    store_.Add(known_, *std::move(table));
    return true;
  }

  absl::Status Solve(ClaimSeeder& seeder, Colourings part, std::uint64_t support) {
    const SliceTask task{slice_, store_.rules(), metric_, space_.threaded, nullptr, &space_.stop};
    const TileIndex& index = space_.IndexOf(slice_.material, part);
    MINER_RETURN_IF_ERROR(space_.fans.Build(index, space_.threaded, &space_.stop));
    MINER_RETURN_IF_ERROR(
        space_.workspace.Prepare(index.size(), {task.rules, metric_, claim_.attacker()}));
    DepthLog log(index.size(), metric_, space_.log_bytes,
                 metric_ == Metric::kResult ? std::filesystem::path() : file_->path().parent_path(),
                 &space_.stop);
    ByColor<std::vector<Exit>> plain_exits;
    for (const LinkedExit& link : exits_) {
      if (link.exit.mover.color != claim_.attacker())
        plain_exits[link.exit.mover.color].push_back(link.exit);
    }
    Attack attack{task, index, plain_exits, log, claim_.attacker()};
    GivePlanes(attack, space_.workspace, Grade::kFull);
    MINER_RETURN_IF_ERROR(
        TryBlocks(attack.blocks(), task.threaded, [&](std::size_t first, std::size_t last) {
          if (first == 0) return seeder.Seed(attack, first, last);
          return ClaimSeeder(store_, known_, exits_, claim_, metric_).Seed(attack, first, last);
        }));
    MINER_RETURN_IF_ERROR(
        RunPlies(attack, space_.fans.movers(), Plies(), [](Plies) { return absl::OkStatus(); }));

    BoundTable table{.material = slice_.material,
                     .contents = {},
                     .claim = claim_,
                     .metric = metric_,
                     .success = SuccessOf(attack),
                     .support = support,
                     .file = file_};
    if (&index != &TileIndex::For(slice_.material)) return KeepPart(attack, std::move(table));
    table.is_exact = seeder.is_exact() && claim_.aim != Aim::kGuess;
    return KeepWhole(attack, std::move(table));
  }

  absl::Status KeepWhole(const Attack& attack, BoundTable table) {
    const BoundTable* old = known_.Table(claim_, metric_);
    // A bound only ever moves one way, so it has not changed if its success has not.
    const bool is_unchanged = claim_.aim != Aim::kGuess && old != nullptr && old->file == file_ &&
                              old->metric == Metric::kResult && old->success == table.success;
    if (is_unchanged) {
      table.contents = old->contents;
    } else {
      MINER_ASSIGN_OR_RETURN(table.contents, WriteOut(attack.task, space_.workspace, attack.log,
                                                      append_, claim_.attacker()));
    }
    return Keep(std::move(table));
  }

  // A part below which nothing is left out serves the contrary claim too.
  absl::Status KeepPart(const Attack& attack, BoundTable table) {
    const Colourings part = attack.index.colourings();
    const bool is_exact =
        claim_.aim != Aim::kGuess && IsExactBelow(slice_, exits_, claim_.attacker(), part);
    const auto keep = [&](Claim claim) -> absl::Status {
      const BoundTable* old = known_.Table(claim, metric_);
      MINER_ASSIGN_OR_RETURN(WrittenTable written, WriteOutPart(store_, known_, claim, attack,
                                                                space_.workspace, append_));
      BoundTable own = table;
      own.claim = claim;
      own.contents = std::move(written.contents);
      own.success += written.success_outside;
      own.serial = BoundTable::NextSerial();
      own.covered = old != nullptr ? old->covered | part : part;
      own.exact_in =
          (old != nullptr ? old->exact_in : Colourings()) | (is_exact ? part : Colourings());
      own.is_exact = own.exact_in.Includes(Colourings::All(slice_.material));
      return Keep(std::move(own));
    };
    MINER_RETURN_IF_ERROR(keep(claim_));
    const bool serves_contrary = is_exact && !known_.IsSettled(claim_.attacker(), metric_);
    return serves_contrary ? keep(claim_.Contrary()) : absl::OkStatus();
  }

  absl::Status Keep(BoundTable table) {
    MINER_RETURN_IF_ERROR(CheckNotStopped(&space_.stop));
    const BoundTable* old = known_.Table(table.claim, metric_);
    if (old != nullptr && HaveSameFrames(old->contents, table.contents)) table.serial = old->serial;
    table.generation = NextGeneration(known_, table.claim);
    store_.Add(known_, std::move(table));
    return absl::OkStatus();
  }

  ThreadSpace& space_;
  BoundStore& store_ = space_.store;
  KnownSlice& known_;
  const Slice& slice_ = known_.slice();
  std::span<const LinkedExit> exits_;
  Claim claim_;
  Metric metric_;
  std::shared_ptr<BoundFile> file_;
  std::function<absl::StatusOr<Frame>(std::span<const std::byte>, double)> append_ =
      [this](std::span<const std::byte> bytes, double /*done*/) { return file_->Append(bytes); };
};

}  // namespace

absl::StatusOr<bool> SolveClaim(ThreadSpace& space, KnownSlice& known,
                                std::span<const LinkedExit> exits, Claim claim, Metric metric) {
  if (known.ExactIn(claim.attacker(), metric).Includes(known.needed())) return false;
  return ClaimSolver(space, known, exits, claim, metric).Run();
}

}  // namespace miner
