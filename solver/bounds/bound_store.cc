#include "solver/bounds/bound_store.h"

#include <set>
#include "absl/strings/str_cat.h"
#include "platform/status.h"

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

void KnownSlice::Offer(const std::shared_ptr<BoundTable>& table) {
  if (!tables_) tables_ = std::make_unique<decltype(tables_)::element_type>();
  if (table->claim.aim == Aim::kGuess) {
    (*tables_)[TableNumber(table->claim, table->metric)] = table;
    return;
  }
  for (const Claim claim : {table->claim, table->claim.Contrary()}) {
    if (claim != table->claim && !table->is_exact) continue;
    for (const Metric metric : {Metric::kResult, table->metric}) {
      const BoundTable* held = Table(claim, metric);
      if (held == nullptr || table->Supersedes(*held, claim))
        (*tables_)[TableNumber(claim, metric)] = table;
    }
  }
  const Color attacker = table->claim.attacker();
  was_settled_[attacker] = {BoundsMeet(attacker, Metric::kResult),
                            BoundsMeet(attacker, Metric::kDtz)};
}

BoundStore::BoundStore(SharedTables& tables, Rules rules, Progress& progress)
    : shared_(tables),
      rules_(rules),
      progress_(progress),
      exact_(tables.store(rules), progress),
      exact_blocks_(exact_, rules, tables.room().blocks()) {}

BoundStore::Shard& BoundStore::ShardOf(const Slice& slice) {
  return shards_[(absl::Hash<Slice>()(slice) >> 40) % shards_.size()];
}

KnownSlice& BoundStore::Intern(const Slice& slice) {
  Shard& shard = ShardOf(slice);
  const tbb::spin_mutex::scoped_lock lock(shard.mutex);
  const auto [entry, is_new] = shard.slices.try_emplace(slice, slice);
  if (is_new) memory_.Add(2 * sizeof(KnownSlice));
  return entry->second;
}

SeenSlice BoundStore::Find(const Slice& seen) {
  const auto [slice, orientation] = Orient(seen);
  Shard& shard = ShardOf(slice);
  {
    const tbb::spin_mutex::scoped_lock lock(shard.mutex);
    const auto found = shard.slices.find(slice);
    if (found != shard.slices.end() && found->second.is_looked_up_)
      return {&found->second, orientation};
  }
  std::call_once(read_materials_[slice.material],
                 [this, material = slice.material] { ReadTablesOf(material); });
  KnownSlice& known = Intern(slice);
  const bool has_results = exact_.Has(slice, Metric::kResult);
  const bool has_depths = has_results && exact_.Has(slice, Metric::kDtz);
  const tbb::spin_mutex::scoped_lock lock(shard.mutex);
  if (!std::exchange(known.is_looked_up_, true)) {
    known.has_results_ = has_results;
    known.has_depths_ = has_depths;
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

const std::vector<std::shared_ptr<BoundFile>>& BoundStore::Files() {
  std::call_once(listing_, [this] {
    const auto paths = ListFolder(BoundsFolder(shared_.data_dir(), rules_));
    for (const std::filesystem::path& path : paths.value_or(std::vector<std::filesystem::path>())) {
      if (path.extension() != kBoundsExtension) {
        RemoveIfAbandoned(path);
      } else if (auto file = BoundFile::Open(path, rules_); file.ok()) {
        for (const auto& [key, tiles] : (*file)->accounts()) accounts_[key] += tiles;
        files_.push_back(*std::move(file));
      } else {
        ReportUnusable(path, file.status(), progress_);
      }
    }
  });
  return files_;
}

void BoundStore::ReadTablesOf(const Material& material) {
  for (const std::shared_ptr<BoundFile>& file : Files()) {
    absl::StatusOr<std::vector<BoundTable>> tables = file->TablesOf(material);
    if (!tables.ok()) {
      Lose(*file, tables.status());
      continue;
    }
    for (BoundTable& table : *tables) {
      memory_.Add(MemoryOf(table));
      KnownSlice& known = Intern(table.slice());
      known.Offer(std::make_shared<BoundTable>(std::move(table)));
    }
  }
}

std::vector<KnownSlice*> BoundStore::ReadAll() {
  std::set<Slice> slices;
  for (const std::shared_ptr<BoundFile>& file : Files()) {
    for (const Material& material : file->Materials()) {
      for (const BoundTable& table : file->TablesOf(material).value_or(std::vector<BoundTable>()))
        slices.insert(table.slice());
    }
  }
  std::vector<KnownSlice*> all;
  all.reserve(slices.size());
  for (const Slice& slice : slices) all.push_back(Find(slice).known);
  return all;
}

void BoundStore::Lose(BoundFile& file, const absl::Status& cause) {
  if (!file.MarkAsLost()) return;
  ReportUnusable(file.path(), cause, progress_);
  const std::lock_guard lock(mutex_);
  for (const auto& [key, tiles] : file.accounts()) accounts_[key] -= tiles;
}

absl::StatusOr<std::shared_ptr<const Block>> BoundStore::Load(KnownSlice& known,
                                                              const BoundTable* table,
                                                              const BlockId& id) {
  if (table == nullptr) {
    absl::StatusOr<std::shared_ptr<const Block>> block = exact_blocks_.Load(id);
    if (absl::IsNotFound(block.status())) known.has_results_ = known.has_depths_ = false;
    return block;
  }
  TableBlocks source(*table);
  absl::StatusOr<std::shared_ptr<const Block>> block =
      BlockCache(source, rules_, exact_blocks_.blocks())
          .Load({id.slice, id.metric, id.number + (table->serial << kSerialShift)});
  if (block.ok()) return block;
  Lose(*table->file, block.status());
  return absl::NotFoundError(absl::StrCat("the bounds of ", id.slice.Name(), " have been lost"));
}

absl::StatusOr<std::shared_ptr<BoundFile>> BoundStore::FileFor(Aim aim) {
  static_cast<void>(Files());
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

std::vector<Spending> BoundStore::SpendingOn(std::uint64_t purpose) {
  static_cast<void>(Files());
  const std::lock_guard lock(mutex_);
  std::vector<Spending> history;
  for (auto entry = accounts_.lower_bound({purpose, 0});
       entry != accounts_.end() && entry->first.first == purpose; ++entry) {
    history.insert(history.begin(), {entry->first.second, entry->second});
  }
  return history;
}

void BoundStore::Spend(std::uint64_t purpose, Spending spending) {
  static_cast<void>(Files());
  const std::lock_guard lock(mutex_);
  for (Accounts* accounts : {&accounts_, &unsaved_accounts_})
    (*accounts)[{purpose, spending.doubts}] += spending.tiles;
}

absl::Status BoundStore::Save() {
  if (unsaved_accounts_.empty() && !unsaved_) return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(std::shared_ptr<BoundFile> file, FileFor(Aim::kWin));
  unsaved_ = nullptr;
  std::vector<std::shared_ptr<BoundTable>> kept;
  std::uint64_t kept_bytes = 0;
  for (const std::weak_ptr<BoundTable>& entry : std::exchange(unsaved_tables_, {})) {
    std::shared_ptr<BoundTable> table = entry.lock();
    if (!table || table->file != file) continue;
    kept_bytes += table->Bytes();
    kept.push_back(std::move(table));
  }
  // Copying a large file takes seconds, so it must free more.
  const std::uint64_t superseded = file->size() - kept_bytes;
  if (superseded > file->size() / (file->size() < kLargeBoundFileBytes ? 10 : 3)) {
    MINER_ASSIGN_OR_RETURN(file, BoundFile::Create(shared_.data_dir(), rules_));
    for (const auto& table : kept) MINER_RETURN_IF_ERROR(file->TakeOver(*table));
  }
  std::vector<const BoundTable*> tables;
  tables.reserve(kept.size());
  for (const auto& table : kept) tables.push_back(table.get());
  return file->Seal(std::move(tables), std::exchange(unsaved_accounts_, {}));
}

}  // namespace miner
