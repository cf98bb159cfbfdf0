#include "cli/output/progress_bar.h"

#include <algorithm>
#include <cmath>
#include <ostream>

#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "workbench/requests/field_table.h"

namespace miner {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kQuietOnTerminal{700};
constexpr milliseconds kRedrawOnTerminal{100};
constexpr milliseconds kQuietInLog{5'000};
constexpr milliseconds kRedrawInLog{10'000};

std::string BarOf(double fraction) {
  constexpr std::size_t kWidth = 20;
  const auto filled = static_cast<std::size_t>(fraction * kWidth);
  return absl::StrCat("[", std::string(filled, '#'), std::string(kWidth - filled, '.'), "] ");
}

// A task that others have interrupted takes up again well above zero.
std::string TimeLeft(std::chrono::duration<double> elapsed, double first, double fraction) {
  const double gained = fraction - first;
  if (gained < 0.01 || fraction >= 1 || elapsed.count() < 0.5) return "";
  const std::int64_t seconds = std::llround(std::ceil(elapsed.count() * (1 - fraction) / gained));
  if (seconds < 100) return absl::StrCat(", ", seconds, " s left");
  const std::int64_t minutes = (seconds + 30) / 60;
  if (minutes < 100) return absl::StrCat(", ", minutes, " min left");
  return absl::StrCat(", ", minutes / 60, " h ", minutes % 60, " min left");
}

}  // namespace

ProgressBar::ProgressBar(std::ostream& out, bool is_terminal,
                         std::function<Clock::time_point()> now)
    : out_(out),
      is_terminal_(is_terminal),
      now_(std::move(now)),
      next_drawing_(now_() + (is_terminal ? kQuietOnTerminal : kQuietInLog)) {}

ProgressBar::~ProgressBar() { Erase(); }

void ProgressBar::Advance(std::string_view task, double fraction) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return;  // Another thread is telling much the same.
  fraction = std::isnan(fraction) ? 0 : std::clamp(fraction, 0.0, 1.0);
  const Clock::time_point now = now_();
  // Threads report a little out of order; a large step back is the same task begun anew.
  if (task != task_ || fraction < fraction_ / 2) {
    task_ = task;
    task_start_ = now;
    first_fraction_ = fraction;
  }
  fraction_ = fraction;
  if (now < next_drawing_) return;
  next_drawing_ = now + (is_terminal_ ? kRedrawOnTerminal : kRedrawInLog);
  const std::string state = absl::StrCat(task_, ": ", static_cast<int>(100 * fraction), "%",
                                         TimeLeft(now - task_start_, first_fraction_, fraction));
  constexpr std::size_t kRoomBesideBar = 56;
  out_ << (is_terminal_ ? "\r" + BarOf(fraction) + state.substr(0, kRoomBesideBar) + "\x1B[K"
                        : state + "\n")
       << std::flush;
  drawn_ = is_terminal_;
}

void ProgressBar::Warn(std::string_view message) {
  Say("warning: " + WithFieldsNamed(message, OptionName));
}

void ProgressBar::Say(std::string_view message) {
  const std::lock_guard lock(mutex_);
  EraseLocked();
  out_ << std::string(message) + "\n" << std::flush;
}

void ProgressBar::Erase() {
  const std::lock_guard lock(mutex_);
  EraseLocked();
}

void ProgressBar::EraseLocked() {
  if (drawn_) out_ << "\r\x1B[K" << std::flush;
  drawn_ = false;
}

}  // namespace miner
