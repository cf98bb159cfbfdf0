#include "solver/bounds/bound_store.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "platform/threads/shards.h"
#include "solver/store/lease.h"

namespace miner {
namespace {

// In the cache a block of bounds has its table's serial above its own number, which keeps it apart
// from every exact block.
constexpr int kSerialShift = 20;
constexpr std::uint64_t kLargeBoundFileBytes = std::uint64_t{512} << 20;

class TableBlocks final : public BlockSource {
 public:
  explicit TableBlocks(const BoundTable& table) : table_(table) {}

  absl::StatusOr<std::shared_ptr<const Block>> Load(const BlockId& id) override {
    return table_.file->Read(table_,
                             {id.slice, id.metric, id.number - (table_.serial << kSerialShift)});
  }

 private:
  const BoundTable& table_;
};

std::uint64_t MemoryOf(const BoundTable& table) {
  return 2 * sizeof(BoundTable) + std::span(table.contents.frames).size_bytes();
}

}  // namespace

bool KnownSlice::BoundsMeet(Color attacker, Metric metric) const {
  const BoundTable* sure = Table(Claim::SureWins(attacker), metric);
  const BoundTable* possible = Table(Claim::PossibleWins(attacker), metric);
  if (sure == nullptr || possible == nullptr) return false;
  return sure->is_exact || (metric == Metric::kResult && sure->success == possible->success);
}

std::set<std::size_t> KnownSlice::BestOf(std::span<const std::shared_ptr<BoundTable>> tables) {
  std::set<std::size_t> best;
  for (const Claim claim : std::span(kClaims).first(4)) {
    for (const Metric metric : {Metric::kResult, Metric::kDtz}) {
      std::optional<std::size_t> held;
      for (std::size_t number = 0; number < tables.size(); ++number) {
        const BoundTable& table = *tables[number];
        if (table.Serves(claim, metric) && (!held || table.Supersedes(*tables[*held], claim)))
          held = number;
      }
      if (held) best.insert(*held);
    }
  }
  return best;
}

void KnownSlice::Offer(const std::shared_ptr<BoundTable>& table) {
  if (!tables_) tables_ = std::make_unique<decltype(tables_)::element_type>();
  if (table->claim.aim == Aim::kGuess) {
    (*tables_)[TableNumber(table->claim, table->metric)] = table;
    return;
  }
  for (const Claim claim : {table->claim, table->claim.Contrary()}) {
    for (const Metric metric : {Metric::kResult, Metric::kDtz}) {
      if (!table->Serves(claim, metric)) continue;
      const BoundTable* held = Table(claim, metric);
      if (held == nullptr || table->Supersedes(*held, claim))
        (*tables_)[TableNumber(claim, metric)] = table;
    }
  }
  const Color attacker = table->claim.attacker();
  was_settled_[attacker] = {BoundsMeet(attacker, Metric::kResult),
                            BoundsMeet(attacker, Metric::kDtz)};
}

BoundStore::BoundStore(SharedTables& tables, Rules rules, Progress& progress, Lease* lease,
                       std::optional<std::set<BoundFileId>> sight)
    : shared_(tables),
      rules_(rules),
      progress_(progress),
      lease_(lease),
      sight_(std::move(sight)),
      exact_(tables.store(rules), progress, lease),
      exact_blocks_(exact_, rules, tables.room().blocks()) {}

BoundStore::Shard& BoundStore::ShardOf(const Slice& slice) { return ShardFor(shards_, slice); }

SeenSlice BoundStore::Find(const Slice& seen) {
  const auto [slice, orientation] = Orient(seen);
  Shard& shard = ShardOf(slice);
  {
    const tbb::spin_mutex::scoped_lock lock(shard.mutex);
    const auto found = shard.slices.find(slice);
    if (found != shard.slices.end()) return {&found->second, orientation};
  }
  const auto results = exact_.PackOf(slice, Metric::kResult);
  const auto depths = results ? exact_.PackOf(slice, Metric::kDtz) : nullptr;
  if (results) {
    const std::lock_guard lock(mutex_);
    used_packs_.insert(depths ? depths : results);
  }
  std::vector<std::shared_ptr<BoundTable>> tables;
  if (!depths) tables = BestTablesOf(slice);

  const tbb::spin_mutex::scoped_lock lock(shard.mutex);
  const auto [entry, is_new] = shard.slices.try_emplace(slice, slice);
  KnownSlice& known = entry->second;
  if (!is_new) return {&known, orientation};
  memory_.Add(2 * sizeof(KnownSlice));
  known.has_results_ = results != nullptr;
  known.has_depths_ = depths != nullptr;
  for (const std::shared_ptr<BoundTable>& table : tables) {
    memory_.Add(MemoryOf(*table));
    known.Offer(table);
  }
  return {&known, orientation};
}

std::span<const SeenSlice> BoundStore::ChildrenOf(KnownSlice& known,
                                                  const ByColor<std::vector<Exit>>& exits) {
  std::call_once(known.linking_, [&] {
    known.children_.reserve(exits[Color::kWhite].size() + exits[Color::kBlack].size());
    for (const Color mover : kColors) {
      for (const Exit& exit : exits[mover]) {
        known.children_.push_back(Find(exit.child));
        for (const EnPassantReply& reply : exit.en_passant_replies)
          known.children_.push_back(Find(reply.child));
      }
    }
    memory_.Add(known.children_.capacity() * sizeof(SeenSlice));
  });
  return known.children_;
}

BoundIndex& BoundStore::Index() {
  std::call_once(indexing_, [this] {
    index_ =
        std::make_unique<BoundIndex>(BoundsFolder(shared_.data_dir(), rules_), rules_, progress_);
  });
  return *index_;
}

std::shared_ptr<BoundFile> BoundStore::FileOf(BoundFileId id) {
  BoundIndex& index = Index();
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = files_.try_emplace(id);
  if (is_new) {
    std::filesystem::path path = index.PathOf(id);
    if (lease_ != nullptr ? lease_->Use(path) : EntryOf(path).has_value())
      entry->second = std::make_shared<BoundFile>(std::move(path), rules_);
  }
  return entry->second && !entry->second->is_lost() ? entry->second : nullptr;
}

bool BoundStore::Complete(const BoundEntry& entry, BoundTable& table) {
  const std::shared_ptr<BoundFile> file = FileOf(entry.file);
  if (!file) return false;
  const absl::Status status = file->Complete(entry, table);
  if (!status.ok()) Lose(*file, status);
  return status.ok();
}

// Only the files of the best are opened. If one of those is gone, the choice is made again.
std::vector<std::shared_ptr<BoundTable>> BoundStore::BestTablesOf(const Slice& slice) {
  std::vector<BoundEntry> entries = Index().Find(slice);
  const auto is_out_of_sight = [this](const auto& entry) { return !sight_->contains(entry.file); };
  if (sight_ && std::erase_if(entries, is_out_of_sight) > 0) has_overlooked_tables_ = true;
  std::vector<std::shared_ptr<BoundTable>> best;
  while (!entries.empty() && best.empty()) {
    std::vector<std::shared_ptr<BoundTable>> tables;
    for (const BoundEntry& entry : entries)
      tables.push_back(std::make_shared<BoundTable>(entry.Table()));
    for (const std::size_t number : KnownSlice::BestOf(tables)) {
      const BoundFileId file = entries[number].file;
      if (!Complete(entries[number], *tables[number])) {
        std::erase_if(entries, [file](const BoundEntry& entry) { return entry.file == file; });
        best.clear();
        break;
      }
      best.push_back(tables[number]);
      const std::lock_guard lock(mutex_);
      used_files_.insert(file);
    }
  }
  return best;
}

std::optional<BoundTable> BoundStore::Borrow(const Slice& slice, Claim claim, Metric metric,
                                             std::uint64_t support, bool is_exact,
                                             BoundFile& file) {
  if (!sight_ || claim.aim == Aim::kGuess) return std::nullopt;
  for (const BoundEntry& entry : Index().Find(slice)) {
    BoundTable table = entry.Table();
    if (table.claim != claim || table.metric != metric || table.is_exact != is_exact) continue;
    if ((!is_exact && table.support != support) || !Complete(entry, table)) continue;
    if (file.TakeOver(table).ok()) return table;
  }
  return std::nullopt;
}

std::set<std::filesystem::path> BoundStore::UsedFiles() {
  const std::filesystem::path folder = BoundsFolder(shared_.data_dir(), rules_) / kFiledFolder;
  const std::lock_guard lock(mutex_);
  std::set<std::filesystem::path> files;
  for (const auto& pack : used_packs_) files.insert(*pack);
  for (const BoundFileId id : used_files_) files.insert(folder / NameOfBounds(id));
  return files;
}

std::vector<KnownSlice*> BoundStore::ReadAll() {
  std::set<Slice> slices;
  for (const auto& path : FilesOfBounds(BoundsFolder(shared_.data_dir(), rules_))) {
    const auto file = BoundFile::Open(path, rules_);
    if (!file.ok()) continue;
    for (const BoundEntry& entry : (*file)->Entries().value_or(std::vector<BoundEntry>()))
      slices.insert(entry.Table().slice());
  }
  std::vector<KnownSlice*> all;
  all.reserve(slices.size());
  for (const Slice& slice : slices) all.push_back(Find(slice).known);
  return all;
}

void BoundStore::Lose(BoundFile& file, const absl::Status& cause) {
  if (!file.MarkAsLost()) return;
  has_lost_files_ = true;
  ReportUnusable(EntryOf(file.path()) ? file.path() : FiledPathOf(file.path()), cause, progress_);
}

absl::StatusOr<std::shared_ptr<const Block>> BoundStore::Load(KnownSlice& known,
                                                              const BoundTable* table,
                                                              const BlockId& id) {
  if (table == nullptr) {
    absl::StatusOr<std::shared_ptr<const Block>> block = exact_blocks_.Load(id);
    if (!absl::IsNotFound(block.status())) return block;
    known.has_results_ = known.has_depths_ = false;
    has_lost_files_ = true;
    return block;
  }
  TableBlocks source(*table);
  absl::StatusOr<std::shared_ptr<const Block>> block =
      exact_blocks_.LoadFrom(source, [table] { return table->file; },
                             {id.slice, id.metric, id.number + (table->serial << kSerialShift)});
  if (block.ok()) return block;
  Lose(*table->file, block.status());
  return absl::NotFoundError(absl::StrCat("the bounds of ", id.slice.Name(), " have been lost"));
}

absl::StatusOr<std::shared_ptr<BoundFile>> BoundStore::FileFor(Aim aim) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<BoundFile>& file = aim == Aim::kGuess ? guesses_ : unsaved_;
  if (!file || file->is_lost()) {
    MINER_ASSIGN_OR_RETURN(file, BoundFile::Create(shared_.data_dir(), rules_));
  }
  return file;
}

void BoundStore::Add(KnownSlice& known, BoundTable table) {
  if (known.Table(table.claim, table.metric) == nullptr) memory_.Add(MemoryOf(table));
  // Not make_shared, whose memory would last as long as the weak pointer.
  const std::shared_ptr<BoundTable> shared = std::make_unique<BoundTable>(std::move(table));
  known.Offer(shared);
  if (shared->claim.aim == Aim::kGuess) return;
  const std::lock_guard lock(mutex_);
  unsaved_tables_.push_back(shared);
}

absl::Status BoundStore::Save() {
  std::shared_ptr<BoundFile> file = std::exchange(unsaved_, nullptr);
  if (!file || file->is_lost()) return absl::OkStatus();
  std::vector<std::shared_ptr<BoundTable>> kept;
  std::uint64_t kept_bytes = 0;
  for (const std::weak_ptr<BoundTable>& entry : std::exchange(unsaved_tables_, {})) {
    std::shared_ptr<BoundTable> table = entry.lock();
    if (!table || table->file != file) continue;
    kept_bytes += table->Bytes();
    kept.push_back(std::move(table));
  }
  if (kept.empty()) return absl::OkStatus();
  // Copying a large file takes seconds, so it must free more.
  const std::uint64_t superseded = file->size() - kept_bytes;
  if (superseded > file->size() / (file->size() < kLargeBoundFileBytes ? 10 : 3)) {
    MINER_ASSIGN_OR_RETURN(file, BoundFile::Create(shared_.data_dir(), rules_));
    for (const auto& table : kept) MINER_RETURN_IF_ERROR(file->TakeOver(*table));
  }
  std::vector<const BoundTable*> tables;
  tables.reserve(kept.size());
  for (const auto& table : kept) tables.push_back(table.get());
  BoundIndex& index = Index();
  if (lease_ != nullptr) lease_->Use(file->path());
  MINER_RETURN_IF_ERROR(file->Seal(std::move(tables)));
  used_files_.insert(IdOfBounds(file->path()));
  // If it stays loose, the next job files it.
  const std::uint64_t index_bytes = index.Add(*file).value_or(0);
  if (lease_ != nullptr) lease_->Wrote(file->path(), BytesOnDisk(file->size()) + index_bytes);
  return absl::OkStatus();
}

}  // namespace miner
