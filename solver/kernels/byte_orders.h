// For each set of eight places, an order that brings them to the front, or back to where they were.
#pragma once

#include <array>
#include <cstdint>

namespace miner {

using ByteOrders = std::array<std::array<std::uint8_t, 8>, 256>;
inline constexpr std::uint8_t kZeroByte = 0x80;

constexpr ByteOrders MakeByteOrders(bool gathers) {
  ByteOrders orders{};
  for (std::size_t set = 0; set < orders.size(); ++set) {
    orders[set].fill(kZeroByte);
    for (std::uint8_t place = 0, front = 0; place < 8; ++place) {
      if ((set >> place & 1) == 0) continue;
      orders[set][gathers ? front : place] = gathers ? place : front;
      ++front;
    }
  }
  return orders;
}
inline constexpr ByteOrders kGathering = MakeByteOrders(true);
inline constexpr ByteOrders kScattering = MakeByteOrders(false);

}  // namespace miner
