// One piece of work for the workbench: how to stop it, who hears of its progress, and how much
// solving it may cause.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "solver/work/progress.h"

namespace miner {

struct Budget {
  // For the tables of one study: in checking, verifying and composing. Each has its own default.
  std::optional<std::uint64_t> tiles = std::nullopt;
  // Lifts the limit on solving the very position that is probed or composed from.
  bool unlimited = false;
};

class Job final : public Progress {
 public:
  // `listener` may be null, and otherwise must outlive the job.
  explicit Job(std::stop_token stop = {}, Progress* listener = nullptr, Budget budget = {})
      : stop_(std::move(stop)), listener_(listener), budget_(budget) {}

  void Advance(std::string_view task, double fraction) override {
    if (listener_ != nullptr) listener_->Advance(task, fraction);
  }
  void Warn(std::string_view message) override {
    if (listener_ != nullptr) listener_->Warn(message);
  }
  [[nodiscard]] bool IsStopped() const override { return stop_.stop_requested(); }

  [[nodiscard]] const Budget& budget() const { return budget_; }

  // For a loop to call before each step: reports progress, and gives kCancelled after a stop.
  absl::Status Step(std::string_view task, std::size_t done, std::size_t all) {
    Advance(task, static_cast<double>(done) / static_cast<double>(all));
    return CheckNotStopped(this);
  }

 private:
  std::stop_token stop_;
  Progress* listener_;
  Budget budget_;
};

// Hears a result as soon as it is known. It may be empty. An error that it
// gives ends the job.
template <typename T>
using Listener = std::function<absl::Status(const T&)>;

// For news that comes one piece at a time.
template <typename T>
Listener<T> AddingTo(std::vector<T>& list) {
  return [&list](const T& news) {
    list.push_back(news);
    return absl::OkStatus();
  };
}

template <typename T>
absl::Status Tell(const Listener<T>& listener, const T& news) {
  return listener ? listener(news) : absl::OkStatus();
}

}  // namespace miner
