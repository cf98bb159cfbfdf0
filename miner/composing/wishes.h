// What a composer asks of the play that is put in front of his finale.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "heuristics/ideas/line_pattern.h"
#include "heuristics/scoring/themes.h"
#include "miner/composing/sketch.h"

namespace miner {

// A move as it is taken back, such as "Ng4-f6", "Kg8xRh8" or "e7-e8=Q". The first square may be
// left out, and so may the man that is taken.
struct TakeBackPattern {
  std::string text;
  Role role = Role::kPawn;
  std::optional<Square> from = std::nullopt;
  Square to = {};
  bool captures = false;
  std::optional<Role> captured = std::nullopt;
  std::optional<Role> promotion = std::nullopt;

  [[nodiscard]] bool Matches(const Move& move) const;
};
absl::StatusOr<TakeBackPattern> ParseTakeBack(const std::string& text);
[[nodiscard]] std::string TakeBackText(const Move& move);

// "wN" or "bP", but no king.
absl::StatusOr<Piece> ParseAddedMan(std::string_view text);

enum class Sacrificer : std::uint8_t { kWhite, kEachSide };

struct Wishes {
  int least_men = 0;
  int most_men = 12;
  int liked_men = 8;    // Fewer will do, but are worth less.
  int least_moves = 1;  // White's, in front of the finale.
  int most_moves = 6;
  std::optional<Sacrificer> sacrifice = std::nullopt;
  bool quiet_key = false;
  bool forcing = false;            // In each move a side checks, takes, promotes or offers a man.
  bool any_diagram = false;        // It may have a Blemish.
  std::vector<Theme> themes = {};  // Each shows somewhere in the main line.
  std::vector<MovePattern> pattern = {};       // Of the whole line.
  std::vector<Piece> men = {};                 // If any are given, no others are added,
  bool needs_all_men = false;                  // and perhaps all of them must be.
  std::vector<TakeBackPattern> dictated = {};  // The first take-backs, in their order.
  std::vector<TakeBackPattern> forbidden = {};
};

// Whether the wishes allow its newest move, so that it may yet grow into what they ask.
[[nodiscard]] bool MayGrowInto(const Sketch& sketch, const Wishes& wishes);

// An echo and a thematic try need a second line, which only the finale can have.
absl::Status CheckWishes(const Wishes& wishes);

// In the order in which they are looked at.
enum class Shortfall : std::uint8_t { kMoves, kMen, kSacrifice, kKey, kTheme, kPattern, kDiagram };
// The first wish that a sketch with White to move does not meet. Themes are seen in the moves
// alone.
[[nodiscard]] std::optional<Shortfall> ShortfallOf(const Sketch& sketch, const Wishes& wishes);

// The sketch's merit, with what its men and the wishes that it has met add to that.
[[nodiscard]] double PromiseOf(const Sketch& sketch, const Wishes& wishes);

}  // namespace miner
