#include "solver/retrograde/scheduler.h"

#include <chrono>
#include <future>
#include <map>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "platform/threads/threads.h"
#include "solver/planning/cost_model.h"
#include "solver/retrograde/calendar_file.h"
#include "solver/retrograde/checkpoints.h"
#include "solver/retrograde/retrograde.h"
#include "solver/retrograde/solving_room.h"
#include "solver/retrograde/write_out.h"
#include "solver/tiles/for_blocks.h"

namespace miner {
namespace {

using Clock = std::chrono::steady_clock;

// Slices this large are shared among threads, unless there are enough to keep all of them busy.
constexpr std::uint64_t kLargeSliceTiles = 8192;
// These always are: that costs them little, and the planes of a second would cost more.
constexpr std::uint64_t kHugeSliceTiles = 100'000;
constexpr std::uint64_t kBatchTiles = 1 << 18;  // For each thread: a few seconds.
// A killed run loses about this much finished work.
constexpr std::chrono::seconds kSealInterval{1};
// Within a slice this large, it loses at least this much more.
constexpr std::uint64_t kLeastCheckpointedTiles = 100'000;
constexpr std::chrono::seconds kCheckpointInterval{30};
constexpr std::size_t kMostOpenPacks = 16;

// The number of a wave's slices, the most tiles that one has, and the one that takes most memory.
struct WaveSize {
  std::size_t slices;
  Footprint largest;
  std::uint64_t tiles = 0;
};

class Scheduler {
 public:
  Scheduler(const Plan& plan, const SolverResources& resources, SolvingRoom& room)
      : plan_(plan), resources_(resources), rules_(resources.store.rules()), room_(room) {}

  absl::Status Run() {
    absl::Status status;
    workspaces_.push_back(room_.TakeSparePlanes());
    for (auto wave = plan_.begin(); wave != plan_.end() && status.ok(); ++wave)
      status = RunWave(*wave);
    if (!workspaces_.empty()) room_.LeaveSparePlanes(std::move(workspaces_.front()));
    status.Update(SealPacks());
    if (status.ok()) resources_.progress.Advance("solving tables", 1);
    return status;
  }

 private:
  // Slices that another job is solving are passed over, and waited for at the end. If that job
  // fails or is stopped, they are taken up here.
  absl::Status RunWave(Wave wave) {
    while (true) {
      std::erase_if(wave, [this](const SliceJob& job) { return CountIfStored(job); });
      if (wave.empty()) return absl::OkStatus();
      MINER_RETURN_IF_ERROR(RunBatches(wave));
      wave = std::exchange(passed_over_, {});
      if (wave.empty()) return absl::OkStatus();
      MINER_RETURN_IF_ERROR(FreeEverything());
      for (const SliceJob& job : wave) {
        MINER_RETURN_IF_ERROR(
            room_.reservations().Await({rules_, job.slice}, resources_.progress).status());
      }
    }
  }

  absl::Status RunBatches(const Wave& wave) {
    WaveSize size{wave.size(), Footprint::Of(wave.front(), rules_)};
    for (const SliceJob& job : wave) {
      const Footprint footprint = Footprint::Of(job, rules_);
      size.tiles = std::max(size.tiles, footprint.tiles);
      if (footprint.PlaneBytes() > size.largest.PlaneBytes()) size.largest = footprint;
    }
    for (std::span<const SliceJob> rest = wave; !rest.empty();) {
      // Built now, the index is counted before the memory is shared out.
      static_cast<void>(TileIndex::For(rest.front().slice.material));
      MINER_RETURN_IF_ERROR(RenewShare(size));
      const bool threaded = size.tiles >= kLeastSharedTiles && lanes_ < ThreadCount();
      // Between batches no slice is half written, so a pack can be sealed.
      const std::size_t batch = lanes_ * std::max<std::size_t>(1, kBatchTiles / (size.tiles + 8));
      const std::span<const SliceJob> jobs = rest.first(std::min(batch, rest.size()));
      rest = rest.subspan(jobs.size());
      MINER_RETURN_IF_ERROR(OpenPacks(jobs));
      std::atomic<std::size_t> next = 0;
      MINER_RETURN_IF_ERROR(TryBlocks(lanes_, true, [&](std::size_t lane, std::size_t /*last*/) {
        for (std::size_t job = next++; job < jobs.size(); job = next++) {
          MINER_RETURN_IF_ERROR(RunJob(jobs[job], threaded, workspaces_[lane]));
        }
        return absl::OkStatus();
      }));
      if (Clock::now() - opened_at_ > kSealInterval) MINER_RETURN_IF_ERROR(StartSealing());
    }
    return absl::OkStatus();
  }

  absl::Status RenewShare(const WaveSize& size) {
    const std::uint64_t bytes = size.largest.PlaneBytes();
    const auto choose = [&](std::uint64_t usable) { return ShareOutMemory(size, usable); };
    if (share_.TryRenew(bytes, choose)) return absl::OkStatus();
    MINER_RETURN_IF_ERROR(FreeEverything());
    return share_.Await(bytes, choose, resources_.progress);
  }

  // Before a wait.
  absl::Status FreeEverything() {
    workspaces_.clear();
    share_.GiveBack();
    return SealPacks();
  }

  // Decides how many slices to solve at once, and gives the depth logs and calendars a third of
  // what is left. Returns the sum.
  std::uint64_t ShareOutMemory(const WaveSize& size, std::uint64_t usable) {
    const std::uint64_t bytes = size.largest.PlaneBytes();
    const bool is_shared = size.tiles >= kHugeSliceTiles ||
                           (size.tiles >= kLargeSliceTiles && size.slices < 2 * ThreadCount());
    lanes_ = std::clamp<std::size_t>(usable / 2 / bytes, 1,
                                     is_shared ? 1 : std::min(size.slices, ThreadCount()));
    workspaces_.resize(std::max(workspaces_.size(), lanes_));
    std::uint64_t planes = 0;
    for (std::size_t lane = 0; lane < workspaces_.size(); ++lane)
      planes += std::max<std::uint64_t>(workspaces_[lane].bytes(), lane < lanes_ ? bytes : 0);
    const Footprint::Lodging lodging = size.largest.LodgingIn(usable);
    // Workspaces only grow, so they are dropped when those of earlier waves would crowd this one.
    if (bytes > usable || planes > std::max(usable / 2, lanes_ * bytes + usable / 8)) {
      workspaces_ = std::vector<Workspace>(lanes_);
      planes = lanes_ * lodging.bytes;
    }
    for (Workspace& workspace : workspaces_)
      workspace.KeepWithin(lodging.most_workspace_bytes, resources_.store.data_dir());
    log_bytes_ = (usable - std::min(usable, planes)) / 3 / lanes_;
    return planes + lanes_ * log_bytes_;
  }

  [[nodiscard]] TableKind KindOf(const SliceJob& job) const {
    return {rules_, job.slice.material, job.metric};
  }

  absl::Status OpenPacks(std::span<const SliceJob> jobs) {
    if (packs_.size() > kMostOpenPacks) MINER_RETURN_IF_ERROR(StartSealing());
    if (packs_.empty()) opened_at_ = Clock::now();
    for (const SliceJob& job : jobs) {
      if (packs_.contains(KindOf(job))) continue;
      MINER_ASSIGN_OR_RETURN(auto pack, PackWriter::Create(resources_.store.data_dir(), KindOf(job),
                                                           resources_.store.caches()));
      packs_[KindOf(job)] = std::move(pack);
    }
    return absl::OkStatus();
  }

  // The disk takes its time, and meanwhile the solving goes on. An error is that of earlier packs.
  absl::Status StartSealing() {
    absl::Status earlier = sealing_.valid() ? sealing_.get() : absl::OkStatus();
    if (packs_.empty()) return earlier;
    const auto packs = std::make_shared<decltype(packs_)>(std::exchange(packs_, {}));
    sealing_ = std::async([packs] {
      absl::Status status;
      for (const auto& [kind, pack] : std::exchange(*packs, {})) status.Update(pack->Seal());
      return status;
    });
    return earlier;
  }

  absl::Status SealPacks() {
    absl::Status status = StartSealing();
    if (sealing_.valid()) status.Update(sealing_.get());
    return status;
  }

  // Another job or process may have got there first.
  bool CountIfStored(const SliceJob& job) {
    if (!resources_.store.Has(job.slice, job.metric)) return false;
    done_seconds_ += ThreadSeconds(job, rules_);
    return true;
  }

  absl::Status RunJob(const SliceJob& job, bool threaded, Workspace& workspace) {
    MINER_RETURN_IF_ERROR(CheckNotStopped(&resources_.progress));
    const auto reservation = room_.reservations().Try({rules_, job.slice});
    if (!reservation) {
      const std::lock_guard lock(mutex_);
      passed_over_.push_back(job);
    } else if (!CountIfStored(job)) {
      const double seconds = ThreadSeconds(job, rules_);
      MINER_RETURN_IF_ERROR(Solve(job, threaded, workspace, seconds));
      ++resources_.solved_slices;
      done_seconds_ += seconds;
      Report(0);
    }
    return absl::OkStatus();
  }

  absl::Status Solve(const SliceJob& job, bool threaded, Workspace& workspace, double seconds) {
    const std::uint64_t tiles = TileIndex::TileCount(job.slice.material);
    PackWriter& pack = *packs_.at(KindOf(job));
    const std::filesystem::path folder = pack.path().parent_path();
    SliceTask task{job.slice, rules_, job.metric, threaded, nullptr, &resources_.progress};
    // Those of the slices below take a sixty-fourth of its own planes each, or less.
    task.held_blocks = std::max<std::size_t>(task.held_blocks, BlockCount(tiles) / 32);
    std::optional<Checkpoints> checkpoints;
    if (tiles >= kLeastCheckpointedTiles)
      checkpoints = Checkpoints::TryLock(folder, task, kCheckpointInterval);
    if (checkpoints) task.checkpoints = &*checkpoints;
    bool is_stored = false;
    const absl::Cleanup tidying = [&] {
      if (checkpoints && (is_stored || !checkpoints->HasState())) checkpoints->Remove();
    };
    if (checkpoints && checkpoints->SavedStage()) {
      resources_.progress.Warn(absl::StrCat("an earlier run left ", job.slice.Name(),
                                            " half solved; going on from there"));
    }
    // Writing out the depths takes about a third as long as finding them.
    const double solving = seconds * (job.metric == Metric::kResult ? 0.9 : 0.75);
    const std::uint64_t calendar_bytes = SpansPawnMoves(job.metric) ? log_bytes_ / 2 : 0;
    CalendarFile calendar_file(folder, calendar_bytes);
    if (SpansPawnMoves(job.metric)) task.calendar_file = &calendar_file;
    DepthLog log(tiles, job.metric, log_bytes_ - calendar_bytes, folder, &resources_.progress);
    MINER_RETURN_IF_ERROR(SolveSlice(task, resources_.cache, workspace, log, [&](double fraction) {
      if (tiles >= kLargeSliceTiles) Report(solving * fraction);
    }));
    const auto append = [&](std::span<const std::byte> bytes, double fraction) {
      if (tiles >= kLargeSliceTiles) Report(solving + (seconds - solving) * fraction);
      return pack.Append(bytes);
    };
    MINER_ASSIGN_OR_RETURN(PackedSlice packed, WriteOut(task, workspace, log, append));
    resources_.store.Add(pack, std::move(packed));
    is_stored = true;
    return absl::OkStatus();
  }

  void Report(double seconds_in_hand) const {
    resources_.progress.Advance(
        "solving tables", std::min(0.999, (done_seconds_ + seconds_in_hand) / total_seconds_));
  }

  const Plan& plan_;
  const SolverResources& resources_;
  Rules rules_;
  SolvingRoom& room_;
  SolvingRoom::Share share_{room_};  // Outlives the workspaces, which it pays for.
  double total_seconds_ = ThreadSeconds(plan_, rules_);
  std::atomic<double> done_seconds_ = 0;
  std::vector<Workspace> workspaces_;
  std::size_t lanes_ = 1;  // The slices that are solved side by side.
  std::uint64_t log_bytes_ = 0;
  std::mutex mutex_;
  Wave passed_over_;
  std::map<TableKind, std::unique_ptr<PackWriter>> packs_;
  Clock::time_point opened_at_;
  std::future<absl::Status> sealing_;
};

}  // namespace

absl::Status RunPlan(const Plan& plan, const SolverResources& resources) {
  if (resources.room != nullptr) return Scheduler(plan, resources, *resources.room).Run();
  SolvingRoom own(resources.memory_bytes, resources.cache.blocks());
  return Scheduler(plan, resources, own).Run();
}

}  // namespace miner
