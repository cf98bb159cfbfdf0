#include "solver/store/store.h"

#include <chrono>
#include <shared_mutex>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "tbb/concurrent_map.h"

namespace miner {

namespace fs = std::filesystem;

struct ShelvedSlice {
  std::shared_ptr<const fs::path> pack;
  Metric metric;
  PackedSlice contents;
};

namespace {

// The pack may be in the act of being renamed.
absl::StatusOr<File> OpenPack(const fs::path& path) {
  absl::StatusOr<File> file = File::Open(path);
  if (absl::IsNotFound(file.status())) file = File::Open(PackWriter::Unfinished(path));
  return absl::IsNotFound(file.status()) ? File::Open(path) : std::move(file);
}

}  // namespace

// The packs of one material.
class Store::Shelf {
 public:
  Shelf(fs::path folder, Rules rules, const Material& material, Progress& progress)
      : folder_(std::move(folder)), rules_(rules), material_(material), progress_(progress) {}

  std::shared_ptr<const ShelvedSlice> Find(const Slice& slice, Metric metric) {
    {
      const std::shared_lock lock(mutex_);
      if (auto found = FindKnown(slice, metric); found || !IsListingStale()) return found;
    }
    const std::lock_guard lock(mutex_);
    if (IsListingStale()) ReadNewPacks();
    return FindKnown(slice, metric);
  }

  void Add(const fs::path& pack, Metric metric, PackedSlice contents) {
    const std::lock_guard lock(mutex_);
    AddLocked(pack, metric, std::move(contents));
  }

  // Stops using a pack that could not be read.
  void Drop(const fs::path& pack, const absl::Status& cause) {
    const std::lock_guard lock(mutex_);
    const std::size_t before = slices_.size();
    absl::erase_if(slices_, [&](const auto& entry) { return *entry.second->pack == pack; });
    if (slices_.size() != before) Report(pack, cause);
  }

 private:
  using Clock = std::chrono::steady_clock;

  // Other processes add packs, but looking for them at every miss would slow planning down.
  [[nodiscard]] bool IsListingStale() const {
    return !listed_at_ || Clock::now() - *listed_at_ > std::chrono::seconds(1);
  }

  [[nodiscard]] std::shared_ptr<const ShelvedSlice> FindKnown(const Slice& slice,
                                                              Metric metric) const {
    for (const Metric stored : kMetrics) {
      if (metric != Metric::kResult && stored != metric) continue;
      if (const auto found = slices_.find({slice, stored}); found != slices_.end())
        return found->second;
    }
    return nullptr;
  }

  void AddLocked(const fs::path& pack, Metric metric, PackedSlice contents) {
    std::shared_ptr<const fs::path>& shared = seen_[pack.filename().string()];
    if (!shared) shared = std::make_shared<const fs::path>(pack);
    const Slice slice{material_, contents.pawns};
    slices_.try_emplace({slice, metric}, std::make_shared<const ShelvedSlice>(
                                             ShelvedSlice{shared, metric, std::move(contents)}));
  }

  // A folder that cannot be listed holds nothing; writing to it will tell why.
  void ReadNewPacks() {
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error), end; !error && entry != end;
         entry.increment(error)) {
      const fs::path& path = entry->path();
      const std::optional<Metric> metric = MetricOfPack(path);
      if (!metric) RemoveIfAbandoned(path);
      if (metric && seen_.try_emplace(path.filename().string()).second) ReadPack(path, *metric);
    }
    listed_at_ = Clock::now();
  }

  void ReadPack(const fs::path& path, Metric metric) {
    const absl::StatusOr<File> file = File::Open(path);
    if (!file.ok()) return Report(path, file.status());
    absl::StatusOr<std::vector<PackedSlice>> index =
        ReadPackIndex(*file, {rules_, material_, metric});
    if (!index.ok()) return Report(path, index.status());
    for (PackedSlice& contents : *index) AddLocked(path, metric, std::move(contents));
  }

  void Report(const fs::path& pack, const absl::Status& cause) const {
    if (absl::IsNotFound(cause)) return;  // Pruned meanwhile.
    const bool is_damaged = absl::IsDataLoss(cause);
    progress_.Warn(absl::StrCat("the table file ", pack.string(),
                                is_damaged ? " is damaged (" : " is not used (", cause.message(),
                                "); what it held will be solved again"));
    std::error_code ignored;
    if (is_damaged) fs::remove(pack, ignored);
  }

  fs::path folder_;
  Rules rules_;
  Material material_;
  Progress& progress_;
  std::shared_mutex mutex_;
  std::optional<Clock::time_point> listed_at_;
  absl::flat_hash_map<std::string, std::shared_ptr<const fs::path>> seen_;
  absl::flat_hash_map<std::pair<Slice, Metric>, std::shared_ptr<const ShelvedSlice>> slices_;
};

struct Store::Shelves {
  tbb::concurrent_map<Material, std::unique_ptr<Shelf>> by_material;
};

Store::Store(fs::path data_dir, Rules rules, Progress& progress)
    : data_dir_(std::move(data_dir)),
      rules_(rules),
      progress_(progress),
      shelves_(std::make_unique<Shelves>()) {}

Store::~Store() = default;

Store::Shelf& Store::ShelfOf(const Material& material) {
  auto& shelves = shelves_->by_material;
  if (const auto found = shelves.find(material); found != shelves.end()) return *found->second;
  auto shelf =
      std::make_unique<Shelf>(FolderOf(data_dir_, rules_, material), rules_, material, progress_);
  return *shelves.emplace(material, std::move(shelf)).first->second;
}

bool Store::Has(const Slice& slice, Metric metric) {
  return ShelfOf(slice.material).Find(slice, metric) != nullptr;
}

absl::StatusOr<std::shared_ptr<const Block>> Store::Load(const BlockId& id) {
  Shelf& shelf = ShelfOf(id.slice.material);
  while (const std::shared_ptr<const ShelvedSlice> found = shelf.Find(id.slice, id.metric)) {
    const absl::StatusOr<File> file = OpenPack(*found->pack);
    absl::StatusOr<std::shared_ptr<const Block>> block =
        file.ok() ? ReadPackedBlock(*file, {rules_, id.slice.material, found->metric},
                                    found->contents, id)
                  : file.status();
    if (block.ok()) return block;
    shelf.Drop(*found->pack, block.status());
  }
  return absl::NotFoundError(
      absl::StrCat("the table of ", id.slice.Name(), " is missing from ", data_dir_.string()));
}

void Store::Add(PackWriter& pack, PackedSlice slice) {
  pack.Add(slice);
  ShelfOf(pack.kind().material).Add(pack.path(), pack.kind().metric, std::move(slice));
}

bool RemoveIfAbandoned(const fs::path& path) {
  if (path.extension() != kUnfinishedExtension) return false;
  // A writer takes its lock before it writes a byte, so only an empty file can be too new for it.
  std::error_code error;
  const bool may_be_new =
      fs::file_size(path, error) == 0 &&
      fs::last_write_time(path, error) + std::chrono::minutes(1) > fs::file_time_type::clock::now();
  const absl::StatusOr<File> file = File::Open(path);
  return !may_be_new && file.ok() && !file->IsLocked() && fs::remove(path, error);
}

}  // namespace miner
