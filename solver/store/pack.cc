#include "solver/store/pack.h"

#include "absl/strings/str_cat.h"
#include "platform/files/draft.h"
#include "platform/status.h"
#include "solver/kernels/tile_records.h"
#include "solver/store/compression.h"
#include "solver/store/depth_records.h"
#include "solver/store/format_one.h"
#include "solver/tiles/tile_index.h"

namespace miner {
namespace {

using WordPair = std::array<std::uint64_t, 2>;

constexpr std::uint64_t kMagic = 0x42545F72656E696D;  // "miner_TB"
constexpr WordPair kHeader = {kMagic, kTableFormatVersion};
constexpr std::uint64_t kSyncedStretchBytes = std::uint64_t{1} << 20;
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
  const auto malformed = [] { return absl::DataLossError("its index is malformed"); };
  const std::size_t frames =
      BlockCount(TileIndex::TileCount(kind.material)) * kind.FramesPerBlock();
  if (index.size() % (2 + 3 * frames) != 0) return malformed();
  std::vector<PackedSlice> slices;
  for (std::size_t at = 0; at < index.size();) {
    PackedSlice& slice = slices.emplace_back();
    slice.version = version;
    slice.pawns = {{Bitboard(index[at]), Bitboard(index[at + 1])}};
    if (!Slice{kind.material, slice.pawns}.IsWellFormed()) return malformed();
    for (at += 2; slice.frames.size() < frames; at += 3) {
      const Frame frame{index[at], index[at + 1], index[at + 2]};
      if (frame.offset > end || frame.size > end - frame.offset) return malformed();
      slice.frames.push_back(frame);
    }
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
  MINER_ASSIGN_OR_RETURN(const std::uint64_t size, file.Size());
  if (size < 2 * sizeof(WordPair)) return absl::DataLossError("it is cut short");
  WordPair header{};
  MINER_RETURN_IF_ERROR(file.ReadAt(0, std::as_writable_bytes(std::span(header))));
  if (header[0] == kMagic && header[1] > kTableFormatVersion && header[1] < 256) {
    return absl::UnimplementedError(
        absl::StrCat("it has format version ", header[1], ", from a later release of miner"));
  }
  if (header[0] != kMagic || header[1] == 0 || header[1] > kTableFormatVersion)
    return absl::DataLossError("it does not begin like a table file");

  const std::uint64_t end = size - sizeof(WordPair);
  WordPair footer{};
  MINER_RETURN_IF_ERROR(file.ReadAt(end, std::as_writable_bytes(std::span(footer))));
  const auto [start, checksum] = footer;
  if (start > end || end - start > kLargestIndexBytes || (end - start) % 8 != 0) {
    return absl::DataLossError("it is cut short or does not end like a table file");
  }
  std::vector<std::uint64_t> index((end - start) / 8);
  MINER_RETURN_IF_ERROR(file.ReadAt(start, std::as_writable_bytes(std::span(index))));
  if (IndexChecksum(index, kind, header[1]) != checksum) {
    return absl::DataLossError("the checksum of its index does not match");
  }
  return ParseIndex(index, kind, header[1], start);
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
  MINER_ASSIGN_OR_RETURN(Draft draft, Draft::Beside(path));
  std::unique_ptr<PackWriter> writer(new PackWriter(std::move(draft), path, kind));
  MINER_RETURN_IF_ERROR(writer->file()->WriteAt(0, std::as_bytes(std::span(kHeader))));
  return writer;
}

PackWriter::PackWriter(Draft draft, std::filesystem::path path, const TableKind& kind)
    : draft_(std::make_unique<Draft>(std::move(draft))),
      path_(std::move(path)),
      kind_(kind),
      size_(sizeof(kHeader)) {}

PackWriter::~PackWriter() = default;

const std::shared_ptr<const File>& PackWriter::file() const { return draft_->file(); }

absl::StatusOr<Frame> PackWriter::Append(std::span<const std::byte> bytes) {
  MINER_ASSIGN_OR_RETURN(const Frame frame, AppendFrame(*file(), size_, bytes));
  // Seal then has little to wait for. Other threads may still be writing in the latest stretch.
  const std::uint64_t stretches = (frame.offset + frame.size) / kSyncedStretchBytes;
  if (stretches > frame.offset / kSyncedStretchBytes && stretches >= 2)
    file()->StartSync((stretches - 2) * kSyncedStretchBytes, kSyncedStretchBytes);
  return frame;
}

void PackWriter::Add(const PackedSlice& slice) {
  const std::lock_guard lock(mutex_);
  for (const Color color : kColors) index_.push_back(slice.pawns[color].bits());
  for (const Frame& frame : slice.frames) {
    index_.insert(index_.end(), {frame.offset, frame.size, frame.checksum});
  }
}

// Synced first, or another machine could see the name before the bytes.
absl::Status PackWriter::Seal() {
  if (index_.empty()) return absl::OkStatus();
  const WordPair footer = {size_, IndexChecksum(index_, kind_, kTableFormatVersion)};
  index_.insert(index_.end(), footer.begin(), footer.end());
  MINER_RETURN_IF_ERROR(file()->WriteAt(size_, std::as_bytes(std::span(index_))));
  MINER_RETURN_IF_ERROR(draft_->Publish());
  file()->Unlock();
  return absl::OkStatus();
}

}  // namespace miner
