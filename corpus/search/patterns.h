// What a search can ask of a board: a material with wildcards, and men on given squares.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/board/material.h"

namespace miner {

class MaterialPattern {
 public:
  // Letters, where `?` is one more man and `*` any number: `KRP*vKR?`. Or a GBR code, where `?` is
  // any digit and `*` any rest: `0?00.1*`.
  static absl::StatusOr<MaterialPattern> Parse(std::string_view text);

  [[nodiscard]] bool Matches(const Material& material) const;

 private:
  std::string gbr_;  // If given as a code.
  Material least_;
  ByColor<int> more_men_;
  ByColor<bool> is_open_;
};

struct PatternFreedom {
  bool flip = false;         // Mirrored; on a board without pawns, rotated too.
  bool flip_colors = false;  // White and Black exchanged.
  bool shift = false;        // Moved by any files and ranks.
};

// Matches a board on which all these men stand, whatever else does.
class MenPattern {
 public:
  MenPattern(const Board& men, PatternFreedom freedom);

  [[nodiscard]] bool Matches(const Board& board) const;

 private:
  struct Image {
    std::vector<std::pair<Piece, Square>> men;
    bool needs_pawnless_board = false;
  };

  [[nodiscard]] bool Matches(const Image& image, const Board& board) const;

  std::vector<Image> images_;
  bool shift_;
};

}  // namespace miner
