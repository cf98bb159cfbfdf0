#include "solver/verify/verification.h"

#include <atomic>
#include <mutex>

#include "platform/status.h"
#include "solver/tiles/for_blocks.h"
#include "solver/tiles/tile_index.h"
#include "solver/values/tile_positions.h"
#include "solver/verify/bound_verification.h"
#include "solver/verify/placement_sample.h"
#include "solver/verify/tile_successors.h"

namespace miner {
namespace {

// Of each slice of bounds, where every position is too many.
constexpr std::uint64_t kUsualSampleOfBounds = 256;

class ValueChecker {
 public:
  ValueChecker(std::optional<std::uint64_t> sample, Checking checking, Progress& progress,
               Verification& verification)
      : sample_(sample), checking_(checking), progress_(progress), verification_(verification) {}

  void Expect(const StoredTable& table) {
    total_ += table.Slices().size() * PlacementsToTry(table.kind.material, sample_);
  }

  absl::Status Check(Tablebase& tablebase, const StoredTable& table) {
    const std::vector<Slice> slices = table.Slices();
    verification_.slices += slices.size();
    const TileIndex& index = TileIndex::For(table.kind.material);
    const std::size_t blocks = BlockCount(index.size());
    return TryBlocks(slices.size() * blocks, true, [&](std::size_t first, std::size_t last) {
      for (std::size_t at = first; at < last; ++at) {
        MINER_RETURN_IF_ERROR(
            checking_ == Checking::kByTile
                ? CheckTiles(tablebase, table.kind.metric, slices[at / blocks], at % blocks)
                : CheckBlock(tablebase, table.kind, slices[at / blocks], at % blocks, at));
      }
      return absl::OkStatus();
    });
  }

 private:
  absl::Status CheckBlock(Tablebase& tablebase, const TableKind& kind, const Slice& slice,
                          std::size_t block, std::uint64_t seed) {
    const auto check = [&](const Position& position) {
      return CheckPosition(tablebase, position, kind.metric);
    };
    MINER_ASSIGN_OR_RETURN(const Tried tried,
                           VisitPositionsOfBlock(slice, block, sample_, seed, check));
    Count(tried.placements, tried.positions);
    return absl::OkStatus();
  }

  absl::Status CheckTiles(Tablebase& tablebase, Metric metric, const Slice& slice,
                          std::size_t block) {
    const TileIndex& index = TileIndex::For(slice.material);
    const std::size_t end = EndOfBlock(block, index.size());
    std::uint64_t checked = 0;
    for (std::size_t tile = block * kBlockTiles; tile < end; ++tile) {
      const std::optional<Board> men = index.Men(tile, slice);
      if (!men) continue;
      for (const Color to_move : kColors) {
        MINER_RETURN_IF_ERROR(CheckTile(tablebase, *men, to_move, metric));
        checked += static_cast<std::uint64_t>(LegalKings(*men, to_move).Count());
      }
    }
    Count((end - block * kBlockTiles) * kPlacementsPerTile, checked);
    return absl::OkStatus();
  }

  absl::Status CheckTile(Tablebase& tablebase, const Board& men, Color to_move, Metric metric) {
    MINER_ASSIGN_OR_RETURN(const std::vector<ValuedTile> stored,
                           tablebase.ProbeTile(men, to_move, metric));
    MINER_ASSIGN_OR_RETURN(const std::vector<ValuedTile> expected,
                           TileValuesByMoves(tablebase, men, to_move, metric));
    for (const ValuedTile& part : stored) {
      Tile wrong = part.kings;
      for (const ValuedTile& other : expected) {
        if (other.value == part.value) wrong -= other.kings;
      }
      if (!wrong.Any()) continue;
      for (const ValuedTile& other : expected) {
        for (const Position& position : PositionsOf(men, wrong & other.kings, to_move)) {
          NoteWrong({position, tablebase.rules(), metric, part.value, other.value});
        }
      }
    }
    return absl::OkStatus();
  }

  void NoteWrong(const WrongValue& wrong) {
    const std::lock_guard lock(mutex_);
    verification_.Note(wrong);
  }

  void Count(std::uint64_t tried, std::uint64_t checked) {
    const std::lock_guard lock(mutex_);
    verification_.positions += checked;
    tried_ += tried;
    progress_.Advance("checking values",
                      std::min(1.0, static_cast<double>(tried_) / static_cast<double>(total_)));
  }

  absl::Status CheckPosition(Tablebase& tablebase, const Position& position, Metric metric) {
    MINER_ASSIGN_OR_RETURN(const Value stored, tablebase.Probe(position, metric));
    MINER_ASSIGN_OR_RETURN(const Value expected, ValueByMoves(tablebase, position, metric));
    if (stored != expected) NoteWrong({position, tablebase.rules(), metric, stored, expected});
    return absl::OkStatus();
  }

  std::optional<std::uint64_t> sample_;
  Checking checking_;
  Progress& progress_;
  Verification& verification_;
  std::mutex mutex_;
  std::uint64_t total_ = 0;
  std::uint64_t tried_ = 0;
};

}  // namespace

absl::StatusOr<Verification> VerifyTables(TablebaseOptions options, const TableSelection& selection,
                                          std::optional<std::uint64_t> sample, Checking checking) {
  options = Tablebase(std::move(options)).options();
  Progress silence;
  Progress& progress = options.progress != nullptr ? *options.progress : silence;
  MINER_ASSIGN_OR_RETURN(const std::vector<StoredTable> tables,
                         ListTables(options.data_dir, selection, &progress));
  Verification verification;
  ValueChecker checker(sample, checking, progress, verification);
  for (std::size_t number = 0; number < tables.size(); ++number) {
    progress.Advance("checking files",
                     static_cast<double>(number) / static_cast<double>(tables.size()));
    checker.Expect(tables[number]);
    for (const TableFile& file : tables[number].files) {
      ++verification.files;
      const absl::Status fault = CheckTableFile(file, &progress);
      if (absl::IsCancelled(fault)) return fault;
      if (!fault.ok())
        verification.damaged_files.push_back({file.path, std::string(fault.message())});
      if (absl::IsDataLoss(fault)) RemoveFile(file.path).IgnoreError();
    }
  }
  for (const StoredTable& table : tables) {
    options.rules = table.kind.rules;
    Tablebase tablebase(options);
    MINER_RETURN_IF_ERROR(checker.Check(tablebase, table));
  }
  MINER_RETURN_IF_ERROR(VerifyBounds(options, selection,
                                     checking == Checking::kByTile ? kUsualSampleOfBounds : sample,
                                     verification));
  return verification;
}

}  // namespace miner
