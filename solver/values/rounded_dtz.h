// A depth read from a Syzygy file. It is no DTZ: it converts neither to Plies nor to a Value, so it
// cannot reach the time-waster test or a stored table.
#pragma once

#include <compare>

namespace miner {

// Up to 100, it is the DTZ under the 50-move rule or one ply less. Above 100, it says that the rule
// spoils the win, now or in a later phase, and only ranks such positions.
class RoundedDtz {
 public:
  explicit constexpr RoundedDtz(int number) : number_(number) {}

  [[nodiscard]] constexpr int number() const { return number_; }

  constexpr auto operator<=>(const RoundedDtz&) const = default;

 private:
  int number_;
};

}  // namespace miner
