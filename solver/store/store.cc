#include "solver/store/store.h"

#include <chrono>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "platform/files/draft.h"
#include "platform/status.h"
#include "platform/threads/shared_mutex.h"
#include "solver/store/lease.h"
#include "solver/tiles/kept_memory.h"
#include "tbb/concurrent_map.h"

namespace miner {

namespace fs = std::filesystem;

struct ShelvedPack {
  fs::path path;
  std::weak_ptr<const File> writers_file = {};
  bool is_droppable = IsDroppable(path);
};

struct ShelvedSlice {
  std::shared_ptr<const ShelvedPack> pack;
  Metric metric;
  PackedSlice contents;
};

namespace {

template <typename Read>
auto ReadPackFile(const fs::path& path, Read read) {
  return ReadTwiceIfDamaged([&]() -> decltype(read(std::declval<File>())) {
    MINER_ASSIGN_OR_RETURN(const File file, File::Open(path));
    return read(file);
  });
}

absl::StatusOr<std::shared_ptr<const Block>> ReadShelved(const ShelvedSlice& slice, Rules rules,
                                                         const BlockId& id) {
  const TableKind kind{rules, id.slice.material, slice.metric};
  const auto read = [&](const File& file) {
    return ReadPackedBlock(file, kind, slice.contents, id);
  };
  if (const std::shared_ptr<const File> file = slice.pack->writers_file.lock()) return read(*file);
  return ReadPackFile(slice.pack->path, read);
}

}  // namespace

// A shelf is the packs of one material.
class Store::Shelf {
 public:
  using Clock = std::chrono::steady_clock;

  Shelf(fs::path folder, Rules rules, const Material& material)
      : folder_(std::move(folder)), rules_(rules), material_(material) {}

  // What was listed before `since` is listed again, since packs may have been pruned.
  std::shared_ptr<const ShelvedSlice> Find(const Slice& slice, Metric metric,
                                           Clock::time_point since, Progress& progress) {
    {
      const std::shared_lock lock(mutex_);
      auto found = FindKnown(slice, metric);
      if (listed_at_ >= since && (found || !IsListingStale())) return found;
    }
    const std::lock_guard lock(mutex_);
    if (listed_at_ < since || IsListingStale()) ListPacks(progress);
    return FindKnown(slice, metric);
  }

  void Add(const ShelvedPack& pack, Metric metric, PackedSlice contents) {
    const std::lock_guard lock(mutex_);
    AddLocked(pack, metric, std::move(contents));
  }

  // Stops using a pack that could not be read.
  void Drop(const fs::path& pack, const absl::Status& cause, Progress& progress) {
    const std::lock_guard lock(mutex_);
    const std::size_t before = slices_.size();
    absl::erase_if(slices_, [&](const auto& entry) { return entry.second->pack->path == pack; });
    if (slices_.size() == before) return;
    ReportUnusable(pack, cause, progress);
    // It may only have been renamed, to be kept.
    if (absl::IsNotFound(cause)) listed_at_.reset();
  }

 private:
  // Other processes add packs, but looking for them at every miss would slow planning down.
  [[nodiscard]] bool IsListingStale() const {
    return !listed_at_ || Clock::now() - *listed_at_ > std::chrono::seconds(1);
  }

  [[nodiscard]] std::shared_ptr<const ShelvedSlice> FindKnown(const Slice& slice,
                                                              Metric metric) const {
    for (const Metric stored : kAllMetrics) {
      if (metric != Metric::kResult && stored != metric) continue;
      if (const auto found = slices_.find({slice, stored}); found != slices_.end())
        return found->second;
    }
    return nullptr;
  }

  void AddLocked(const ShelvedPack& pack, Metric metric, PackedSlice contents) {
    std::shared_ptr<const ShelvedPack>& shared = seen_[pack.path.filename().string()];
    if (!shared) shared = std::make_shared<const ShelvedPack>(pack);
    // The entry in the map is about as large as the slice's own.
    memory_.Add(2 * sizeof(ShelvedSlice) + std::span(contents.frames).size_bytes());
    const Slice slice{material_, contents.pawns};
    slices_.try_emplace({slice, metric}, std::make_shared<const ShelvedSlice>(
                                             ShelvedSlice{shared, metric, std::move(contents)}));
  }

  // A folder that cannot be listed holds nothing; writing to it will tell why.
  void ListPacks(Progress& progress) {
    // Asked first: a pack that is sealed during the listing might show under neither name.
    absl::flat_hash_set<const ShelvedPack*> gone;
    for (const auto& [name, pack] : seen_) {
      if (pack && pack->writers_file.expired()) gone.insert(pack.get());
    }
    for (const fs::path& path : ListFolder(folder_).value_or(std::vector<fs::path>())) {
      const std::optional<Metric> metric = MetricOfPack(path);
      if (!metric) RemoveIfAbandoned(path);
      if (!metric) continue;
      const auto [entry, is_new] = seen_.try_emplace(path.filename().string());
      gone.erase(entry->second.get());
      if (is_new) ReadPack(path, *metric, progress);
    }
    if (!gone.empty()) {
      // Other packs may hold the same slices, so all are read again.
      ForgetSealedPacks();
      return ListPacks(progress);
    }
    listed_at_ = Clock::now();
  }

  void ForgetSealedPacks() {
    absl::erase_if(seen_, [](const auto& entry) {
      return !entry.second || entry.second->writers_file.expired();
    });
    absl::erase_if(slices_, [this](const auto& entry) {
      return !seen_.contains(entry.second->pack->path.filename().string());
    });
    memory_.Set(0);
  }

  void ReadPack(const fs::path& path, Metric metric, Progress& progress) {
    absl::StatusOr<std::vector<PackedSlice>> index = ReadPackFile(path, [&](const File& file) {
      return ReadPackIndex(file, {rules_, material_, metric});
    });
    if (!index.ok()) return ReportUnusable(path, index.status(), progress);
    const ShelvedPack pack{path};
    for (PackedSlice& contents : *index) AddLocked(pack, metric, std::move(contents));
  }

  fs::path folder_;
  Rules rules_;
  Material material_;
  KeptMemory memory_;
  SharedMutex mutex_;
  std::optional<Clock::time_point> listed_at_;
  absl::flat_hash_map<std::string, std::shared_ptr<const ShelvedPack>> seen_;
  absl::flat_hash_map<std::pair<Slice, Metric>, std::shared_ptr<const ShelvedSlice>> slices_;
};

struct Store::Shelves {
  tbb::concurrent_map<Material, std::unique_ptr<Shelf>> by_material;
};

Store::Store(fs::path data_dir, Rules rules, Progress& progress)
    : data_dir_(std::move(data_dir)),
      rules_(rules),
      progress_(progress),
      shelves_(std::make_shared<Shelves>()) {}

Store::Store(const Store& shared, Progress& progress, Lease* lease, bool caches)
    : data_dir_(shared.data_dir_),
      rules_(shared.rules_),
      progress_(progress),
      lease_(lease),
      caches_(caches),
      shelves_(shared.shelves_) {}

Store::~Store() = default;

Store::Shelf& Store::ShelfOf(const Material& material) {
  auto& shelves = shelves_->by_material;
  if (const auto found = shelves.find(material); found != shelves.end()) return *found->second;
  auto shelf = std::make_unique<Shelf>(FolderOf(data_dir_, rules_, material), rules_, material);
  return *shelves.emplace(material, std::move(shelf)).first->second;
}

std::shared_ptr<const ShelvedSlice> Store::Find(const Slice& slice, Metric metric) {
  Shelf& shelf = ShelfOf(slice.material);
  while (std::shared_ptr<const ShelvedSlice> found =
             shelf.Find(slice, metric, opened_at_, progress_)) {
    const ShelvedPack& pack = *found->pack;
    if (lease_ == nullptr || !pack.is_droppable) return found;
    const bool is_draft = !pack.writers_file.expired();
    if (lease_->Use(pack.path) || is_draft) return found;
    shelf.Drop(pack.path, absl::NotFoundError("it has been dropped"), progress_);
  }
  return nullptr;
}

bool Store::Has(const Slice& slice, Metric metric) { return Find(slice, metric) != nullptr; }

std::shared_ptr<const fs::path> Store::PackOf(const Slice& slice, Metric metric) {
  const std::shared_ptr<const ShelvedSlice> found = Find(slice, metric);
  return found ? std::shared_ptr<const fs::path>(found->pack, &found->pack->path) : nullptr;
}

absl::StatusOr<std::shared_ptr<const Block>> Store::Load(const BlockId& id) {
  Shelf& shelf = ShelfOf(id.slice.material);
  while (const std::shared_ptr<const ShelvedSlice> found = Find(id.slice, id.metric)) {
    absl::StatusOr<std::shared_ptr<const Block>> block = ReadShelved(*found, rules_, id);
    if (block.ok()) return block;
    shelf.Drop(found->pack->path, block.status(), progress_);
  }
  return absl::NotFoundError(
      absl::StrCat("the table of ", id.slice.Name(), " is missing from ", data_dir_.string()));
}

void Store::ForgetPruned(const Material& material) {
  ShelfOf(material).Find({material, {}}, Metric::kResult, Shelf::Clock::now(), progress_);
}

void Store::Add(PackWriter& pack, PackedSlice slice) {
  pack.Add(slice);
  if (lease_ != nullptr) {
    std::uint64_t bytes = sizeof(slice.pawns) + std::span(slice.frames).size_bytes();
    for (const Frame& frame : slice.frames) bytes += frame.size;
    lease_->Wrote(pack.path(), bytes);
  }
  ShelfOf(pack.kind().material)
      .Add({pack.path(), pack.file()}, pack.kind().metric, std::move(slice));
}

}  // namespace miner
