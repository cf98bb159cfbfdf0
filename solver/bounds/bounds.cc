#include "solver/bounds/bounds.h"

#include <algorithm>
#include <chrono>

#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "solver/bounds/account.h"
#include "solver/bounds/refinement.h"
#include "solver/bounds/slice_view.h"
#include "solver/store/lease.h"
#include "tbb/enumerable_thread_specific.h"

namespace miner {
namespace {

// A killed run loses about this much, or one round.
constexpr std::chrono::seconds kSaveInterval{60};

// Queries that differ only in their positions have the same.
std::uint64_t DigestOfQuery(const Query& query) {
  std::uint64_t digest = Digested(0, static_cast<std::uint64_t>(query.metric));
  for (const Color color : kColors) digest = Digested(digest, query.attackers[color] ? 1 : 0);
  for (const Slice& slice : query.slices) {
    for (const std::uint64_t word : BoundEntry::KeyOf(slice)) digest = Digested(digest, word);
  }
  return digest;
}

}  // namespace

class Bounds::State {
 public:
  // The work for one purpose and budget.
  struct Work {
    std::uint64_t digest = 0;
    std::uint64_t budget = 0;
    Account account = {};
    bool is_repeated = false;
    bool has_news = false;  // For its account on disk.
  };

  explicit State(const TablebaseOptions& options)
      : options_(options),
        progress_(options.progress != nullptr ? *options.progress : silence_),
        usable_views_(options.memory_bytes < (std::uint64_t{512} << 20) ? 1 : Views().size()) {
    OpenStore(std::nullopt);
  }

  ~State() { CloseStore(); }

  [[nodiscard]] BoundStore& store() const { return *store_; }
  [[nodiscard]] bool HasLostFiles() const { return had_lost_files_ || store_->has_lost_files(); }

  // Work that has lost some of its files has its budget again.
  [[nodiscard]] const Work& CurrentWork() {
    if (work_.is_repeated && store_->has_lost_files()) work_ = {work_.digest, work_.budget};
    return work_;
  }

  // A table that is lost is forgotten, so a new view does without it.
  template <typename Read>
  auto WithView(const Slice& slice, Metric metric, Read read) {
    std::unique_ptr<SliceView>& view =
        views_.local()[absl::Hash<std::pair<Slice, Metric>>()({slice, metric}) % usable_views_];
    while (true) {
      if (!view || !view->Shows(slice, metric))
        view = std::make_unique<SliceView>(*store_, slice, metric);
      auto answer = read(*view);
      if (view->Shows(slice, metric)) return answer;
    }
  }

  // What the memory and the Syzygy files allow is part of what a budget buys.
  void Begin(const Purpose& purpose, std::uint64_t budget, std::uint64_t digest_before) {
    if (work_.has_news) finished_.push_back(std::move(work_));
    work_ = {purpose.With(budget, options_.memory_bytes, options_.syzygy != nullptr, digest_before)
                 .digest(),
             budget};
    std::optional<Account> account = ReadAccount(AccountPath(work_));
    const auto is_there = [this](const std::string& file) { return Use(options_.data_dir / file); };
    if (!account || !std::ranges::all_of(account->files, is_there)) return;
    Use(AccountPath(work_));
    files_.insert(account->files.begin(), account->files.end());
    work_.account = *std::move(account);
    work_.is_repeated = true;
  }

  absl::StatusOr<Settlement> Refine(const Query& query, std::uint64_t most_tiles) {
    views_.clear();
    const auto charge = [&](Spending round) {
      if (round.tiles > 0) {
        work_.account.rounds[query.task.empty() ? 0 : round.doubts] += round.tiles;
        work_.has_news = true;
      }
      const bool is_due = std::chrono::steady_clock::now() - saved_at_ > kSaveInterval;
      return is_due ? SaveTables() : absl::OkStatus();
    };
    // Without a limit nothing may be left open.
    const bool is_closed = work_.is_repeated && work_.budget != kNoLimit;
    const absl::StatusOr<Settlement> end =
        miner::Refine(*store_, query, is_closed ? 0 : most_tiles, charge);
    has_failed_ = has_failed_ || !end.ok();
    if (!end.ok() || *end == Settlement::kSettled) return end;
    std::set<std::uint64_t>& beyond_solver = work_.account.beyond_solver;
    if (is_closed)
      return beyond_solver.contains(DigestOfQuery(query)) ? Settlement::kBeyondSolver : end;
    if (*end == Settlement::kBeyondSolver) beyond_solver.insert(DigestOfQuery(query));
    work_.has_news = work_.digest != 0;
    return end;
  }

  absl::Status Save() {
    MINER_RETURN_IF_ERROR(SaveTables());
    if (std::exchange(work_.has_news, false)) finished_.push_back(work_);
    if (finished_.empty() || has_failed_ || progress_.IsStopped()) return absl::OkStatus();
    NoteUsedFiles();
    for (Work& done : std::exchange(finished_, {})) {
      done.account.files = files_;
      // Without it the same work is merely done again.
      const absl::StatusOr<std::uint64_t> bytes = WriteAccount(AccountPath(done), done.account);
      if (bytes.ok() && options_.lease) options_.lease->Wrote(AccountPath(done), *bytes);
    }
    return absl::OkStatus();
  }

  // The stage before is saved first, so that its account lists none of this one's files.
  absl::Status BeginStage(const Purpose& purpose, std::uint64_t budget) {
    MINER_RETURN_IF_ERROR(Save());
    Begin(purpose, budget, Digested(work_.digest, 1));
    MINER_RETURN_IF_ERROR(Reopen(sees_all_ && !work_.is_repeated));
    work_.has_news = !work_.is_repeated;
    return absl::OkStatus();
  }

  absl::Status EndStage() {
    MINER_RETURN_IF_ERROR(Reopen(/*sees_all_files=*/false));
    work_.is_repeated = true;
    return absl::OkStatus();
  }

  absl::Status SeeAll() {
    sees_all_ = true;
    MINER_RETURN_IF_ERROR(SaveTables());
    NoteUsedFiles();
    OpenStore(std::nullopt);
    return absl::OkStatus();
  }

 private:
  using Views = std::array<std::unique_ptr<SliceView>, 32>;

  // Forgets the guesses too, which a repeated stage would not have.
  absl::Status Reopen(bool sees_all_files) {
    MINER_RETURN_IF_ERROR(Save());
    NoteUsedFiles();
    std::set<BoundFileId> sight;
    for (const std::string& file : files_) {
      if (file.ends_with(kBoundsExtension)) sight.insert(IdOfBounds(file));
    }
    OpenStore(sees_all_files ? std::nullopt : std::optional(std::move(sight)));
    return absl::OkStatus();
  }

  void CloseStore() {
    views_.clear();
    had_lost_files_ = HasLostFiles();
    store_.reset();
    BlockCache::DropOrphans(*options_.shared->room().blocks());
  }

  void OpenStore(std::optional<std::set<BoundFileId>> sight) {
    if (store_) CloseStore();
    store_ = std::make_unique<BoundStore>(*options_.shared, options_.rules, progress_,
                                          options_.lease.get(), std::move(sight));
  }

  absl::Status SaveTables() {
    saved_at_ = std::chrono::steady_clock::now();
    absl::Status status = store_->Save();
    has_failed_ = has_failed_ || !status.ok();
    return status;
  }

  void NoteUsedFiles() {
    for (const std::filesystem::path& file : store_->UsedFiles())
      files_.insert(file.lexically_relative(options_.data_dir).generic_string());
  }

  [[nodiscard]] std::filesystem::path AccountPath(const Work& of) const {
    return AccountsFolder(BoundsFolder(options_.data_dir, options_.rules)) /
           absl::StrCat(absl::Hex(of.digest, absl::kZeroPad16), std::string(kAccountExtension));
  }

  // Says whether it is there.
  bool Use(const std::filesystem::path& file) const {
    if (options_.lease && IsDroppable(file)) options_.lease->Use(file);
    return EntryOf(file).has_value();
  }

  const TablebaseOptions& options_;
  Progress silence_;
  Progress& progress_;
  std::unique_ptr<BoundStore> store_;
  Work work_;
  bool sees_all_ = false;
  std::vector<Work> finished_;   // Their accounts wait until their tables are saved.
  std::set<std::string> files_;  // That the work so far rests on, from the data folder.
  bool has_failed_ = false;
  bool had_lost_files_ = false;  // Before the store was last opened.
  std::chrono::steady_clock::time_point saved_at_ = std::chrono::steady_clock::now();
  tbb::enumerable_thread_specific<Views> views_;
  std::size_t usable_views_;  // They hold blocks that the cache cannot free.
};

Bounds::Bounds(const Tablebase& tablebase) : state_(std::make_unique<State>(tablebase.options())) {
  assert(HasBounds(tablebase.rules()));
}

Bounds::~Bounds() { Save().IgnoreError(); }

Rules Bounds::rules() const { return state_->store().rules(); }

void Bounds::ChargeTo(const Purpose& purpose, std::uint64_t budget) {
  state_->Begin(purpose, budget, 0);
}

absl::Status Bounds::BeginStage(const Purpose& purpose, std::uint64_t budget) {
  return state_->BeginStage(purpose, budget);
}

absl::Status Bounds::EndStage() { return state_->EndStage(); }

absl::Status Bounds::SeeAll() { return state_->SeeAll(); }

bool Bounds::IsMissingOut() const { return state_->store().has_overlooked_tables(); }

bool Bounds::HasLostFiles() const { return state_->HasLostFiles(); }

bool Bounds::IsRepeated() const { return state_->CurrentWork().is_repeated; }

std::vector<Spending> Bounds::History() const {
  std::vector<Spending> history;
  for (const auto& [doubts, tiles] : state_->CurrentWork().account.rounds)
    history.insert(history.begin(), {doubts, tiles});
  return history;
}

bool Bounds::MayRefine() const {
  return left() > 0 && (!IsRepeated() || state_->CurrentWork().budget == kNoLimit);
}

std::uint64_t Bounds::spent() const { return state_->CurrentWork().account.Spent(); }

bool Bounds::IsStored(const Slice& slice) {
  return state_->store().Find(slice).known->IsStored(Metric::kResult);
}

std::uint64_t Bounds::left() const {
  return state_->CurrentWork().budget - std::min(state_->CurrentWork().budget, spent());
}

absl::StatusOr<Settlement> Bounds::Refine(const Query& query, std::uint64_t most_tiles) {
  const bool was_repeated = IsRepeated();
  const absl::StatusOr<Settlement> end = state_->Refine(query, std::min(most_tiles, left()));
  return end.ok() && was_repeated && !IsRepeated() ? state_->Refine(query, left()) : end;
}

absl::StatusOr<Knowledge> Bounds::Look(const Position& position, Metric metric) {
  assert(position.castling_rooks().Empty() && !position.en_passant());
  return state_->WithView(Slice::Of(position.board()), metric,
                          [&](SliceView& view) { return view.Look(position); });
}

absl::Status Bounds::VisitTile(const Board& men, Color to_move, Metric metric,
                               Oracle::TileVisit visit) {
  return state_->WithView(Slice::Of(men), metric,
                          [&](SliceView& view) { return view.VisitTile(men, to_move, visit); });
}

absl::Status Bounds::Save() { return state_->Save(); }

}  // namespace miner
