// A pack is one table file: slices of one material under one metric and one set of rules. It is
// written under a temporary name and renamed when complete. docs/tables.md gives the format.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/status/statusor.h"
#include "solver/store/store_file.h"
#include "solver/tiles/block.h"

namespace miner {

inline constexpr std::uint64_t kTableFormatVersion = 3;
inline constexpr std::string_view kPackExtension = ".pack";
inline constexpr std::string_view kUnfinishedExtension = kDraftExtension;
inline constexpr std::string_view kCheckpointExtension = ".resume";
inline constexpr std::string_view kBoundsExtension = ".bounds";
inline constexpr std::string_view kAccountExtension = ".account";
// Ends the stem of a pack that the store's limit may drop.
inline constexpr std::string_view kCachedMark = "-cached";

// What all the slices of a pack have in common.
struct TableKind {
  Rules rules;
  Material material;
  Metric metric;

  [[nodiscard]] std::size_t FramesPerBlock() const { return metric == Metric::kResult ? 1 : 2; }
  auto operator<=>(const TableKind&) const = default;
};

// The folder that holds a material's packs.
[[nodiscard]] std::filesystem::path FolderOf(const std::filesystem::path& data_dir, Rules rules,
                                             const Material& material);
// The metric that a pack's name announces; nothing for any other file.
[[nodiscard]] std::optional<Metric> MetricOfPack(const std::filesystem::path& path);
// The same for a checkpoint.
[[nodiscard]] std::optional<Metric> MetricOfCheckpoint(const std::filesystem::path& path);

// The name of a cached pack without its mark.
[[nodiscard]] std::filesystem::path KeptPathOf(const std::filesystem::path& cached);

struct PackedSlice {
  ByColor<Bitboard> pawns;
  std::vector<Frame> frames;  // Block by block.
  std::uint64_t version = kTableFormatVersion;
};

// Damage gives kDataLoss, and a later version of the format kUnimplemented.
absl::StatusOr<std::vector<PackedSlice>> ReadPackIndex(const File& file, const TableKind& kind);

// Reads a block of `slice`. The metric of `id` is the pack's own, or kResult.
absl::StatusOr<std::shared_ptr<const Block>> ReadPackedBlock(const File& file,
                                                             const TableKind& kind,
                                                             const PackedSlice& slice,
                                                             const BlockId& id);

// Append and Add are thread-safe. A pack that is never sealed is removed.
class PackWriter {
 public:
  static absl::StatusOr<std::unique_ptr<PackWriter>> Create(const std::filesystem::path& data_dir,
                                                            const TableKind& kind,
                                                            bool is_cached = false);

  [[nodiscard]] const TableKind& kind() const { return kind_; }
  // Where the pack will be once sealed.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // What the first release called it until then.
  [[nodiscard]] static std::filesystem::path Unfinished(std::filesystem::path path) {
    return path.replace_extension(kUnfinishedExtension);
  }

  [[nodiscard]] const std::shared_ptr<const File>& file() const { return writer_->file(); }

  absl::StatusOr<Frame> Append(std::span<const std::byte> bytes) { return writer_->Append(bytes); }
  // Enters a slice whose frames have all been appended.
  void Add(const PackedSlice& slice);
  absl::Status Seal();

 private:
  PackWriter(std::unique_ptr<FileWriter> writer, std::filesystem::path path, const TableKind& kind)
      : writer_(std::move(writer)), path_(std::move(path)), kind_(kind) {}

  std::unique_ptr<FileWriter> writer_;
  std::filesystem::path path_;
  TableKind kind_;

  std::mutex mutex_;
  std::vector<std::uint64_t> index_;
};

}  // namespace miner
