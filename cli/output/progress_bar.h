// Progress and warnings for a person, on standard error.
#pragma once

#include <chrono>
#include <functional>
#include <iosfwd>
#include <mutex>
#include <string>

#include "solver/work/progress.h"

namespace miner {

// Says nothing during short work. On a terminal it redraws one line; elsewhere it adds a line now
// and then, as suits a log.
class ProgressBar final : public Progress {
 public:
  using Clock = std::chrono::steady_clock;

  ProgressBar(std::ostream& out, bool is_terminal,
              std::function<Clock::time_point()> now = Clock::now);
  ~ProgressBar() override;

  void Advance(std::string_view task, double fraction) override;
  void Warn(std::string_view message) override;

  // A line of news, such as an early result.
  void Say(std::string_view message);
  // Takes the bar off the screen, so that other output starts on a clean line.
  void Erase();

 private:
  void EraseLocked();

  std::ostream& out_;
  bool is_terminal_;
  std::function<Clock::time_point()> now_;
  std::mutex mutex_;
  Clock::time_point next_drawing_;
  Clock::time_point task_start_;
  std::string task_;
  double first_fraction_ = 0;
  double fraction_ = 0;
  bool drawn_ = false;
};

}  // namespace miner
