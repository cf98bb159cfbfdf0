// A file of bounds: the tables of any materials that one job solved under one set of rules.
// docs/bounds-inside.md gives the format.
#pragma once

#include <array>
#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "solver/bounds/claim.h"
#include "solver/store/pack.h"
#include "solver/tiles/colourings.h"

namespace miner {

inline constexpr std::uint64_t kBoundsFormatVersion = 1;
inline constexpr std::string_view kFiledFolder = "filed";

class BoundFile;

// One claim about one slice, as far as it was proved. Every table is true by itself; a later one
// for the same claim proves as much or more.
struct BoundTable {
  Material material;
  PackedSlice contents;
  Claim claim;
  Metric metric = Metric::kResult;  // Or DTZ.
  bool is_exact = false;            // Nothing was left out, so it serves the contrary claim too.
  std::uint32_t generation = 0;     // How many tables it has superseded.
  std::int64_t success = 0;         // The defender's lost positions less the attacker's unwon ones.
  std::uint64_t support = 0;        // A digest of the tables that it was solved from.
  std::shared_ptr<BoundFile> file = nullptr;
  std::uint64_t serial = NextSerial();  // Names its blocks in the cache.
  // These two are not stored. It says little or nothing of other parts than it covers.
  Colourings covered = Colourings::Any();
  Colourings exact_in = {};

  [[nodiscard]] Slice slice() const { return {material, contents.pawns}; }
  [[nodiscard]] std::uint64_t Bytes() const;
  [[nodiscard]] bool Serves(Claim wanted, Metric wanted_metric) const {
    return (wanted == claim || (is_exact && wanted == claim.Contrary())) &&
           (wanted_metric == Metric::kResult || wanted_metric == metric);
  }
  // As a table for `wanted`, which is its own claim or the contrary.
  [[nodiscard]] bool Supersedes(const BoundTable& other, Claim wanted) const;

  [[nodiscard]] static std::uint64_t NextSerial();
};

// The number in a file's name.
enum class BoundFileId : std::uint64_t {};

// What an index says of a table: all but its frames, and where those are listed. It is stored as it
// lies in memory.
struct BoundEntry {
  using Key = std::array<std::uint64_t, 3>;  // The material, White's pawns and Black's.

  Key key;
  std::uint64_t flags = 0;
  std::int64_t success = 0;
  std::uint64_t support = 0;
  BoundFileId file = {};
  Frame frames = {};

  [[nodiscard]] static Key KeyOf(const Slice& slice);
  // Without its frames and its file.
  [[nodiscard]] BoundTable Table() const;

  auto operator<=>(const BoundEntry&) const = default;
};

[[nodiscard]] BoundFileId IdOfBounds(const std::filesystem::path& file);
[[nodiscard]] std::string NameOfBounds(BoundFileId file);
// Where a file lies once an index has it.
[[nodiscard]] std::filesystem::path FiledPathOf(const std::filesystem::path& file);

[[nodiscard]] std::filesystem::path BoundsFolder(const std::filesystem::path& data_dir,
                                                 Rules rules);

// Thread-safe, but for Seal. Damage gives kDataLoss, and a later format kUnimplemented.
class BoundFile : public std::enable_shared_from_this<BoundFile> {
 public:
  // Reads just the list of its materials.
  static absl::StatusOr<std::shared_ptr<BoundFile>> Open(const std::filesystem::path& path,
                                                         Rules rules);
  // One that is never sealed is removed.
  static absl::StatusOr<std::shared_ptr<BoundFile>> Create(const std::filesystem::path& data_dir,
                                                           Rules rules);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const { return writer_ ? writer_->size() : size_; }
  [[nodiscard]] std::vector<Material> Materials() const;

  absl::StatusOr<std::vector<BoundTable>> TablesOf(const Material& material);
  absl::StatusOr<std::vector<BoundEntry>> Entries() const;
  // Gives the table of one of its entries its frames. The file need not have been opened.
  absl::Status Complete(const BoundEntry& entry, BoundTable& table);
  // `id` has the table's metric, or kResult.
  absl::StatusOr<std::shared_ptr<const Block>> Read(const BoundTable& table,
                                                    const BlockId& id) const;

  absl::StatusOr<Frame> Append(std::span<const std::byte> bytes) { return writer_->Append(bytes); }
  // Brings a table's frames from its own file into this one.
  absl::Status TakeOver(BoundTable& table);
  // The tables must lie in this file.
  absl::Status Seal(std::vector<const BoundTable*> tables);

  // Says whether that is news.
  bool MarkAsLost() {
    any_is_lost_ = true;
    return !is_lost_.exchange(true);
  }
  [[nodiscard]] bool is_lost() const { return is_lost_.load(std::memory_order_relaxed); }
  // In this process. Until then no reader need look at its table's file.
  [[nodiscard]] static bool AnyIsLost() { return any_is_lost_.load(std::memory_order_relaxed); }

  BoundFile(std::filesystem::path path, Rules rules) : path_(std::move(path)), rules_(rules) {}

 private:
  absl::StatusOr<std::shared_ptr<const File>> Handle() const;
  absl::Status ReadDirectory();
  absl::Status VisitIndex(
      const Material& material,
      absl::FunctionRef<void(const BoundEntry&, std::vector<Frame>)> visit) const;

  std::filesystem::path path_;
  Rules rules_;
  std::unique_ptr<FileWriter> writer_;  // Until it is sealed.
  std::uint64_t size_ = 0;
  std::map<Material, Frame> indexes_;
  std::atomic<bool> is_lost_ = false;
  static inline std::atomic<bool> any_is_lost_ = false;
};

}  // namespace miner
