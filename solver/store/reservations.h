// Lets threads agree on who does a piece of work, so that it is done once and no lock is held while
// it lasts.
#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>

#include "platform/status.h"
#include "solver/work/progress.h"

namespace miner {

// Waits until `is_ready()`, or gives kCancelled. A stop rings no bell, so it is looked for.
template <typename Predicate>
absl::Status WaitUnlessStopped(std::condition_variable& change, std::unique_lock<std::mutex>& lock,
                               const Progress& progress, Predicate is_ready) {
  while (!change.wait_for(lock, std::chrono::milliseconds(20), is_ready)) {
    MINER_RETURN_IF_ERROR(CheckNotStopped(&progress));
  }
  return absl::OkStatus();
}

// Thread-safe. A reservation that ends says nothing of the work: whoever waited must look whether
// it is done, and if not, reserve it in turn. A thread that holds a reservation must not wait for
// another.
template <typename Key>
class Reservations {
 public:
  struct Release {
    Key key;
    void operator()(Reservations* reservations) const {
      const std::lock_guard lock(reservations->mutex_);
      reservations->reserved_.erase(key);
      reservations->release_.notify_all();
    }
  };
  using Reservation = std::unique_ptr<Reservations, Release>;

  // Null if it is another's.
  [[nodiscard]] Reservation Try(const Key& key) {
    const std::lock_guard lock(mutex_);
    return Reservation(reserved_.insert(key).second ? this : nullptr, Release{key});
  }

  absl::StatusOr<Reservation> Await(const Key& key, const Progress& progress) {
    std::unique_lock lock(mutex_);
    MINER_RETURN_IF_ERROR(
        WaitUnlessStopped(release_, lock, progress, [&] { return reserved_.insert(key).second; }));
    return Reservation(this, Release{key});
  }

 private:
  std::mutex mutex_;
  std::condition_variable release_;
  std::set<Key> reserved_;
};

}  // namespace miner
