#include "solver/store/pack.h"

#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "solver/kernels/tile_records.h"
#include "solver/store/compression.h"
#include "solver/store/depth_records.h"
#include "solver/store/format_one.h"
#include "solver/tiles/tile_index.h"

namespace miner {
namespace {

constexpr FileFormat kPackFormat{0x42545F72656E696D /* "miner_TB" */, kTableFormatVersion,
                                 "a table file"};
constexpr std::uint64_t kLargestIndexBytes = std::uint64_t{1} << 28;

// Seeded with what the pack should hold, so that a file in the wrong folder or with a damaged
// version is not believed.
std::uint64_t IndexChecksum(std::span<const std::uint64_t> index, const TableKind& kind,
                            std::uint64_t version) {
  const std::string name =
      absl::StrCat(RulesName(kind.rules), " ", kind.material.Name(), " ", MetricName(kind.metric));
  return Checksum(std::as_bytes(index), Checksum(std::as_bytes(std::span(name)), version - 1));
}

absl::StatusOr<std::vector<PackedSlice>> ParseIndex(std::span<const std::uint64_t> index,
                                                    const TableKind& kind, std::uint64_t version,
                                                    std::uint64_t end) {
  const std::size_t frames =
      BlockCount(TileIndex::TileCount(kind.material)) * kind.FramesPerBlock();
  if (index.size() % (2 + kFrameWords * frames) != 0) return MalformedIndex();
  std::vector<PackedSlice> slices;
  for (std::size_t at = 0; at < index.size();) {
    PackedSlice& slice = slices.emplace_back();
    slice.version = version;
    slice.pawns = {{Bitboard(index[at]), Bitboard(index[at + 1])}};
    if (!Slice{kind.material, slice.pawns}.IsWellFormed()) return MalformedIndex();
    MINER_ASSIGN_OR_RETURN(slice.frames,
                           FramesWithin(index.subspan(at + 2, kFrameWords * frames), end));
    at += 2 + kFrameWords * frames;
  }
  return slices;
}

absl::StatusOr<Records> ReadRecords(const File& file, const Frame& frame) {
  Records records(frame.size + kRecordOverrun);
  MINER_RETURN_IF_ERROR(
      ReadFrame(file, frame, std::as_writable_bytes(std::span(records).first(frame.size))));
  return records;
}

std::optional<std::vector<std::uint64_t>> Decompressed(const Records& frame) {
  return Decompress(std::as_bytes(std::span(frame).first(frame.size() - kRecordOverrun)));
}

// These two are false if the frame is malformed.
bool SetResults(Records frame, std::uint64_t version, const BlockId& id, Rules rules,
                Block& block) {
  if (version > 1) return block.results().SetRecords(id.slice, id.number, std::move(frame));
  const std::optional<std::vector<std::uint64_t>> words = Decompressed(frame);
  return words && ReadFormatOneResults(id, rules, *words, block);
}

bool SetDepths(const Records& frame, std::uint64_t version, Rules rules, Block& block) {
  // A Zstandard frame opens with a larger byte than any number of digits.
  if (version > 2 && frame.front() <= DepthPlanes::kMostDigits)
    return ReadDepthRecords(frame, rules, block);
  std::optional<std::vector<std::uint64_t>> words = Decompressed(frame);
  return words && block.SetDepths(*std::move(words));
}

std::optional<Metric> MetricInName(const std::filesystem::path& path, std::string_view extension) {
  if (path.extension() != extension) return std::nullopt;
  for (const Metric metric : kAllMetrics) {
    if (path.filename().string().starts_with(absl::StrCat(MetricName(metric), "-"))) return metric;
  }
  return std::nullopt;
}

}  // namespace

std::filesystem::path FolderOf(const std::filesystem::path& data_dir, Rules rules,
                               const Material& material) {
  return data_dir / "tables" / RulesName(rules) / material.Name();
}

std::optional<Metric> MetricOfPack(const std::filesystem::path& path) {
  return MetricInName(path, kPackExtension);
}

std::optional<Metric> MetricOfCheckpoint(const std::filesystem::path& path) {
  return MetricInName(path, kCheckpointExtension);
}

std::filesystem::path KeptPathOf(const std::filesystem::path& cached) {
  std::string stem = cached.stem().string();
  if (stem.ends_with(kCachedMark)) stem.resize(stem.size() - kCachedMark.size());
  return cached.parent_path() / (stem + std::string(kPackExtension));
}

absl::StatusOr<std::vector<PackedSlice>> ReadPackIndex(const File& file, const TableKind& kind) {
  std::array<std::uint64_t, 2> footer{};
  MINER_ASSIGN_OR_RETURN(const FileEnds ends, ReadEnds(file, kPackFormat, footer));
  const std::uint64_t end = ends.size - sizeof(footer);
  const auto [start, checksum] = footer;
  if (start > end || end - start > kLargestIndexBytes || (end - start) % 8 != 0) {
    return absl::DataLossError("it is cut short or does not end like a table file");
  }
  std::vector<std::uint64_t> index((end - start) / 8);
  MINER_RETURN_IF_ERROR(file.ReadAt(start, std::as_writable_bytes(std::span(index))));
  if (IndexChecksum(index, kind, ends.version) != checksum) {
    return absl::DataLossError("the checksum of its index does not match");
  }
  return ParseIndex(index, kind, ends.version, start);
}

absl::StatusOr<std::shared_ptr<const Block>> ReadPackedBlock(const File& file,
                                                             const TableKind& kind,
                                                             const PackedSlice& slice,
                                                             const BlockId& id) {
  const std::size_t tiles = TileIndex::For(kind.material).size();
  auto block = std::make_shared<Block>(EndOfBlock(id.number, tiles) - id.number * kBlockTiles,
                                       kind.rules, id.metric);
  const Frame* frames = &slice.frames[id.number * kind.FramesPerBlock()];
  MINER_ASSIGN_OR_RETURN(Records results, ReadRecords(file, frames[0]));
  bool is_sound = SetResults(std::move(results), slice.version, id, kind.rules, *block);
  if (is_sound && id.metric != Metric::kResult) {
    MINER_ASSIGN_OR_RETURN(const Records depths, ReadRecords(file, frames[1]));
    is_sound = SetDepths(depths, slice.version, kind.rules, *block);
  }
  if (!is_sound) return absl::DataLossError("a block is malformed");
  return block;
}

absl::StatusOr<std::unique_ptr<PackWriter>> PackWriter::Create(
    const std::filesystem::path& data_dir, const TableKind& kind, bool is_cached) {
  const std::filesystem::path path =
      FolderOf(data_dir, kind.rules, kind.material) /
      absl::StrCat(MetricName(kind.metric), "-", UniqueName(),
                   std::string(is_cached ? kCachedMark : ""), std::string(kPackExtension));
  // Synced, or another machine could see the name before the bytes.
  MINER_ASSIGN_OR_RETURN(auto writer, FileWriter::Create(path, kPackFormat, Durability::kSynced));
  return std::unique_ptr<PackWriter>(new PackWriter(std::move(writer), path, kind));
}

void PackWriter::Add(const PackedSlice& slice) {
  const std::lock_guard lock(mutex_);
  for (const Color color : kColors) index_.push_back(slice.pawns[color].bits());
  ListFrames(slice.frames, index_);
}

absl::Status PackWriter::Seal() {
  if (index_.empty()) return absl::OkStatus();
  index_.insert(index_.end(), {writer_->size(), IndexChecksum(index_, kind_, kTableFormatVersion)});
  return writer_->Publish(index_);
}

}  // namespace miner
