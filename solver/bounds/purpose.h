// What a budget is spent on. Work that has the same purpose asks the same questions, so its
// account on disk is found by this.
#pragma once

#include <cstdint>
#include <optional>
#include <ranges>
#include <string_view>
#include <type_traits>

#include "chess/play/move.h"
#include "chess/play/position.h"

namespace miner {

// Adds a number to a digest. Digests are stored, so they are the same in every process.
[[nodiscard]] constexpr std::uint64_t Digested(std::uint64_t digest, std::uint64_t number) {
  const std::uint64_t mixed = (digest ^ number) * 0x9E3779B97F4A7C15;
  return (mixed ^ mixed >> 32) + 1;
}

// A digest of values, the same on every machine. It must take in all that decides the questions.
class Purpose {
 public:
  explicit Purpose(std::string_view kind) { Add(kind); }

  // Numbers, texts, men, moves and positions, and optionals and lists of those.
  template <typename... Parts>
  [[nodiscard]] Purpose With(const Parts&... parts) const {
    Purpose longer = *this;
    (longer.Add(parts), ...);
    return longer;
  }

  [[nodiscard]] std::uint64_t digest() const { return digest_; }

 private:
  template <typename Number>
  requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void Add(Number number) { digest_ = Digested(digest_, static_cast<std::uint64_t>(number)); }
  template <typename Part>
  void Add(const std::optional<Part>& part) {
    Add(part.has_value());
    if (part) Add(*part);
  }
  template <std::ranges::sized_range List>
  void Add(const List& list) {
    Add(std::ranges::size(list));
    for (const auto& part : list) Add(part);
  }
  void Add(Piece piece);
  void Add(const Move& move);
  void Add(const Position& position);

  std::uint64_t digest_ = 0;
};

}  // namespace miner
