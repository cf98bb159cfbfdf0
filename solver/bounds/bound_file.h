// A file of bounds: the tables of any materials that one job solved under one set of rules.
// docs/bounds.md gives the format.
#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "platform/draft.h"
#include "solver/bounds/claim.h"
#include "solver/store/pack.h"

namespace miner {

inline constexpr std::uint64_t kBoundsFormatVersion = 1;
inline constexpr std::string_view kBoundsExtension = ".bounds";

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

  [[nodiscard]] Slice slice() const { return {material, contents.pawns}; }
  [[nodiscard]] std::uint64_t Bytes() const;
  // As a table for `wanted`, which is its own claim or the contrary.
  [[nodiscard]] bool Supersedes(const BoundTable& other, Claim wanted) const;

  [[nodiscard]] static std::uint64_t NextSerial();
};

// The tiles that were spent, by a digest of their purpose and the doubts that it had at the time.
using Accounts = std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t>;

[[nodiscard]] std::filesystem::path BoundsFolder(const std::filesystem::path& data_dir,
                                                 Rules rules);

// Thread-safe, but for Seal. Damage gives kDataLoss, and a later format kUnimplemented.
class BoundFile : public std::enable_shared_from_this<BoundFile> {
 public:
  // Reads just the list of its materials.
  static absl::StatusOr<std::shared_ptr<BoundFile>> Open(std::filesystem::path path, Rules rules);
  // One that is never sealed is removed.
  static absl::StatusOr<std::shared_ptr<BoundFile>> Create(const std::filesystem::path& data_dir,
                                                           Rules rules);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] const Accounts& accounts() const { return accounts_; }
  [[nodiscard]] std::vector<Material> Materials() const;

  absl::StatusOr<std::vector<BoundTable>> TablesOf(const Material& material);
  // `id` has the table's metric, or kResult.
  absl::StatusOr<std::shared_ptr<const Block>> Read(const BoundTable& table,
                                                    const BlockId& id) const;

  absl::StatusOr<Frame> Append(std::span<const std::byte> bytes);
  // Brings a table's frames from its own file into this one.
  absl::Status TakeOver(BoundTable& table);
  // The tables must lie in this file.
  absl::Status Seal(std::vector<const BoundTable*> tables, const Accounts& accounts);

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

  std::filesystem::path path_;
  Rules rules_;
  std::optional<Draft> draft_;  // Until it is sealed.
  std::atomic<std::uint64_t> size_ = 0;
  std::map<Material, Frame> indexes_;
  Accounts accounts_;
  std::atomic<bool> is_lost_ = false;
  static inline std::atomic<bool> any_is_lost_ = false;
};

}  // namespace miner
