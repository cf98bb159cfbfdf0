// A square of the board. Files and ranks count from 0; a1 has index 0, b1 index 1, h8 index 63.
#pragma once

#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace miner {

class Square {
 public:
  constexpr Square() = default;

  [[nodiscard]] static constexpr Square FromIndex(std::size_t index) {
    assert(index < 64);
    return Square(static_cast<std::uint8_t>(index));
  }
  [[nodiscard]] static constexpr bool Exists(int file, int rank) {
    return file >= 0 && file < 8 && rank >= 0 && rank < 8;
  }
  [[nodiscard]] static constexpr Square At(int file, int rank) {
    assert(Exists(file, rank));
    return Square(static_cast<std::uint8_t>(rank * 8 + file));
  }
  // Reads a name such as "e4".
  [[nodiscard]] static constexpr std::optional<Square> Parse(std::string_view name) {
    if (name.size() != 2 || !Exists(name[0] - 'a', name[1] - '1')) return std::nullopt;
    return At(name[0] - 'a', name[1] - '1');
  }

  [[nodiscard]] constexpr std::size_t index() const { return index_; }
  [[nodiscard]] constexpr int file() const { return index_ & 7; }
  [[nodiscard]] constexpr int rank() const { return index_ >> 3; }
  [[nodiscard]] constexpr bool IsLight() const { return (file() + rank()) % 2 == 1; }
  [[nodiscard]] std::string Name() const {
    return {static_cast<char>('a' + file()), static_cast<char>('1' + rank())};
  }

  // The square so many files to the right and ranks up, if the board has it.
  [[nodiscard]] constexpr std::optional<Square> Offset(int files, int ranks) const {
    if (!Exists(file() + files, rank() + ranks)) return std::nullopt;
    return At(file() + files, rank() + ranks);
  }

  constexpr auto operator<=>(const Square&) const = default;

 private:
  explicit constexpr Square(std::uint8_t index) : index_(index) {}

  std::uint8_t index_ = 0;
};

}  // namespace miner
