// A slice of six men takes minutes or hours. Its state between two plies is saved now and then, so
// that a run that is stopped or killed can go on from there. docs/tables.md describes the files.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>

#include "solver/retrograde/attack.h"
#include "solver/retrograde/attack_state.h"
#include "solver/store/frame.h"

namespace miner {

class Checkpoints {
 public:
  using Clock = std::chrono::steady_clock;

  // Nothing if another process is solving the same slice, or the folder cannot be written to.
  // Between two savings lie `interval` and `work_per_saving` times as long as the last one took.
  static std::optional<Checkpoints> TryLock(const std::filesystem::path& folder,
                                            const SliceTask& task, Clock::duration interval,
                                            int work_per_saving = 15);

  // Where the depth log must go when it leaves memory, for the checkpoints to refer to.
  [[nodiscard]] const File& log_file() const { return log_file_; }

  // Where an earlier run had got to.
  [[nodiscard]] std::optional<Stage> SavedStage() const { return stage_; }
  // The attacks must point at the planes of that stage. If the files are damaged, the attacks and
  // their log are left in no useful state.
  absl::Status Restore(ByColor<Attack>& attacks) const;

  absl::Status SaveIfDue(ByColor<Attack>& attacks, const Stage& stage);

  // Whether the files hold anything to go on from.
  [[nodiscard]] bool HasState() const { return stage_ || has_saved_; }
  // Once the slice is stored.
  void Remove() const;

 private:
  Checkpoints(std::filesystem::path stem, File log_file, const SliceTask& task,
              Clock::duration interval, int work_per_saving);

  absl::Status ReadIndex(std::size_t blocks);
  absl::Status Save(ByColor<Attack>& attacks, const Stage& stage);

  std::filesystem::path stem_;
  File log_file_;
  std::uint64_t seed_;  // Of the index's checksum: the task, so that no other's file is believed.
  Clock::duration interval_;
  int work_per_saving_;
  Clock::time_point due_;
  bool has_saved_ = false;
  std::shared_ptr<const File> state_file_;  // Held open, and so locked, against `tables prune`.
  std::optional<Stage> stage_;
  std::vector<Frame> frames_;  // By block.
};

}  // namespace miner
