#include "solver/bounds/part_write_out.h"

#include "platform/status.h"
#include "solver/bounds/claim_reader.h"
#include "solver/kernels/tile_records.h"
#include "solver/store/depth_records.h"
#include "solver/tiles/block_results.h"

namespace miner {
namespace {

using Bytes = std::vector<std::uint8_t>;

// Gives the records of a part's tiles, which must be asked for in their order.
class PartRecords {
 public:
  PartRecords(const Attack& attack, const Workspace& workspace)
      : attack_(attack), workspace_(workspace) {}

  absl::Status Copy(std::size_t tile, std::uint8_t*& results, std::uint8_t*& depths) {
    if (tile / kBlockTiles != block_) MINER_RETURN_IF_ERROR(Pack(tile / kBlockTiles));
    for (; next_tile_ < tile; ++next_tile_) {
      TakeResults();
      TakeDepths();
    }
    ++next_tile_;
    results = std::ranges::copy(TakeResults(), results).out;
    depths = std::ranges::copy(TakeDepths(), depths).out;
    return absl::OkStatus();
  }

 private:
  using Span = std::span<const std::uint8_t>;

  absl::Status Pack(std::size_t block) {
    const SliceTask& task = attack_.task;
    block_ = block;
    next_tile_ = block * kBlockTiles;
    results_ =
        PackResults(task.slice, attack_.index, task.rules, block, workspace_, attack_.attacker);
    if (task.metric == Metric::kResult) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(
        depths_, PackDepths(task, attack_.index, block, workspace_, attack_.log, attack_.attacker));
    return absl::OkStatus();
  }

  static void Skip(Span& bytes, std::size_t records) {
    for (; records > 0; --records) bytes = bytes.subspan(RecordLength(bytes).value_or(0));
  }

  Span TakeResults() {
    const Span before = results_;
    Skip(results_, Plane::Count(attack_.task.rules));
    return before.first(before.size() - results_.size());
  }

  Span TakeDepths() {
    const Span before = depths_;
    for (std::size_t side = 0; side < kColors.size() && !depths_.empty(); ++side) {
      const std::size_t digits = depths_.front();
      depths_ = depths_.subspan(1);
      Skip(depths_, digits);
    }
    return before.first(before.size() - depths_.size());
  }

  const Attack& attack_;
  const Workspace& workspace_;
  std::size_t block_ = SIZE_MAX;
  std::size_t next_tile_ = 0;
  Span results_;  // These two are of the tiles from that one on.
  Span depths_;
};

// Writes the records of other tiles. As ClaimReader, it belongs to one thread.
class EarlierRecords {
 public:
  EarlierRecords(BoundStore& store, KnownSlice& known, Claim claim, Metric metric,
                 absl::Status& status)
      : claim_(claim),
        metric_(metric),
        reader_(store, known.slice(), {&known, {}}, claim, status, ClaimReader::Look::kTablesOnly,
                metric) {}

  [[nodiscard]] std::int64_t success() const { return success_; }

  void Write(const std::optional<Board>& men, std::uint8_t*& results, std::uint8_t*& depths) {
    for (const Color to_move : kColors) {
      const bool is_attacker = to_move == claim_.attacker();
      const Tile legal = men ? LegalKings(*men, to_move) : kEmptyTile;
      const Tile gained = men ? reader_.Gained(*men, to_move) : kEmptyTile;
      success_ += is_attacker ? -gained.Count() : gained.Count();
      if (!is_attacker) *results++ = kEmptyRecord;
      results = WriteRecord(gained, legal, results);
      if (is_attacker) *results++ = kEmptyRecord;
      if (metric_ == Metric::kResult) continue;

      depths_.Reset();
      if (men && reader_.has_table()) {
        reader_.ReadDepths(*men, to_move, depths_);
      } else if (men && !is_attacker && claim_.aim == Aim::kHold) {
        // Any loss is possible, and may take no time at all.
        depths_.Widen(2);
        static_assert(DepthMask(Metric::kDtz, /*is_win=*/false) == 0b10);
        depths_[1] = gained;
      }
      const Tile decided = is_attacker ? DecidedKings(legal, gained, kEmptyTile)
                                       : DecidedKings(legal, kEmptyTile, gained);
      depths = WriteDepthRecords(depths_, decided, depths);
    }
  }

 private:
  Claim claim_;
  Metric metric_;
  ClaimReader reader_;
  DepthPlanes depths_;
  std::int64_t success_ = 0;
};

}  // namespace

absl::StatusOr<WrittenTable> WriteOutPart(BoundStore& store, KnownSlice& known, Claim claim,
                                          const Attack& attack, const Workspace& workspace,
                                          FrameAppend append) {
  const SliceTask& task = attack.task;
  const TileIndex& whole = TileIndex::For(task.slice.material);
  const std::size_t blocks = BlockCount(whole.size());
  const std::size_t per_block =
      TableKind{task.rules, task.slice.material, task.metric}.FramesPerBlock();
  PackedSlice contents{task.slice.pawns, std::vector<Frame>(blocks * per_block)};
  std::atomic<std::int64_t> success = 0;
  MINER_RETURN_IF_ERROR(TryBlocks(blocks, task.threaded, [&](std::size_t first, std::size_t last) {
    auto& room = OfThisThread([] {
      return std::array{
          Bytes(kBlockTiles * Plane::Count(Rules::kCodex) * kLongestRecord + kRecordOverrun),
          Bytes(2 * kBlockTiles * kLongestDepths + kRecordOverrun)};
    });
    absl::Status status;
    PartRecords part(attack, workspace);
    EarlierRecords earlier(store, known, claim, task.metric, status);
    for (std::size_t block = first; block < last; ++block) {
      MINER_RETURN_IF_ERROR(CheckNotStopped(task.progress));
      std::array ends = {room[0].data(), room[1].data()};
      for (std::size_t tile = block * kBlockTiles; tile < EndOfBlock(block, whole.size()); ++tile) {
        if (const std::optional<std::size_t> own = attack.index.FromWhole(tile)) {
          MINER_RETURN_IF_ERROR(part.Copy(*own, ends[0], ends[1]));
        } else {
          earlier.Write(whole.Men(tile, task.slice), ends[0], ends[1]);
        }
      }
      MINER_RETURN_IF_ERROR(status);
      for (std::size_t frame = 0; frame < per_block; ++frame) {
        MINER_ASSIGN_OR_RETURN(
            contents.frames[block * per_block + frame],
            append(std::as_bytes(std::span(room[frame].data(), ends[frame])), 0));
      }
    }
    success += earlier.success();
    return absl::OkStatus();
  }));
  return WrittenTable{std::move(contents), success};
}

}  // namespace miner
