// A number for some placements of a tile, held as one tile for each binary digit.
#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "solver/values/tile.h"

namespace miner {

class NumberedTile {
 public:
  // The placements must have no number yet.
  void Add(const Tile& kings, std::size_t number) {
    all_ |= kings;
    digits_.resize(std::max<std::size_t>(digits_.size(), std::bit_width(number)), Tile{});
    for (std::size_t digit = 0; digit < digits_.size(); ++digit) {
      if ((number >> digit & 1) != 0) digits_[digit] |= kings;
    }
  }

  [[nodiscard]] const Tile& all() const { return all_; }

  [[nodiscard]] Tile With(std::size_t number) const {
    if (number >> digits_.size() != 0) return Tile{};
    Tile kings = all_;
    for (std::size_t digit = 0; digit < digits_.size(); ++digit)
      (number >> digit & 1) != 0 ? kings &= digits_[digit] : kings -= digits_[digit];
    return kings;
  }

  [[nodiscard]] std::optional<std::size_t> At(Square white_king, Square black_king) const {
    if (!all_.Has(white_king, black_king)) return std::nullopt;
    std::size_t number = 0;
    for (std::size_t digit = 0; digit < digits_.size(); ++digit) {
      if (digits_[digit].Has(white_king, black_king)) number |= std::size_t{1} << digit;
    }
    return number;
  }

  // Divides `among` by number. No part is empty.
  void ForEachNumber(Tile among, absl::FunctionRef<void(std::size_t, const Tile&)> visit) const {
    for (among &= all_; among.Any();) {
      const Square king = among.WhiteKings().First();
      const std::size_t number = At(king, among.BlackKings(king).First()).value();
      const Tile part = With(number) & among;
      visit(number, part);
      among -= part;
    }
  }

 private:
  Tile all_{};
  std::vector<Tile> digits_;
};

}  // namespace miner
