// The classic ideas that a line of play shows.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "heuristics/lines/main_line.h"
#include "heuristics/moves/goal.h"
#include "heuristics/scoring/tries.h"

namespace miner {

enum class Theme : std::uint8_t {
  kZugzwang,        // A White move reaches a reciprocal zugzwang.
  kThematicTry,     // Another White move reaches that zugzwang with White to move.
  kUnderPromotion,  // By either side.
  kStalemate,       // White is stalemated, or a plausible try fails to a stalemate.
  kSwitchback,      // A White man returns to a square that it has left.
  kSacrifice,       // A White move gives up material that Black can take.
  kForeplan,        // A move that fails to one defence is played once one man stands elsewhere.
  kSystematicMovement,
  kEcho,  // Two main lines end in the same mate or stalemate, on other squares.
  kSelfBlock,
  kNovotny,
  kIndian,
  kLogicalTry,  // White's plan, played at once, fails to one detail, which he first changes.
};

inline constexpr std::array kAllThemes = {
    Theme::kZugzwang,   Theme::kThematicTry, Theme::kUnderPromotion, Theme::kStalemate,
    Theme::kSwitchback, Theme::kSacrifice,   Theme::kForeplan,       Theme::kSystematicMovement,
    Theme::kEcho,       Theme::kSelfBlock,   Theme::kNovotny,        Theme::kIndian,
    Theme::kLogicalTry};

[[nodiscard]] constexpr const char* ThemeName(Theme theme) {
  constexpr std::array kNames = {
      "zugzwang",  "thematic-try", "under-promotion",     "stalemate", "switchback",
      "sacrifice", "foreplan",     "systematic-movement", "echo",      "self-block",
      "novotny",   "indian",       "logical-try"};
  return kNames[static_cast<std::size_t>(theme)];
}

// A name, or several with commas between them.
absl::StatusOr<std::vector<Theme>> ParseThemes(const std::string& text);

// Where a line first shows a theme.
struct Highlight {
  Theme theme = Theme::kZugzwang;
  std::size_t ply = 0;
  // The play that shows it, if the line does not: a try, the capture of an offered man, or the
  // under-promotion that the line's last move forces.
  std::size_t aside_ply = 0;
  std::vector<Move> aside = {};

  [[nodiscard]] bool IsTry() const { return !aside.empty() && aside_ply <= ply; }
};

// The move at `ply` shows the stalemate theme by this aside, unless that is empty.
[[nodiscard]] Highlight StalemateAside(Goal goal, const Position& position, const Move& move,
                                       std::span<const Try> tries, std::size_t ply = 0);

// The foreplan and the logical try that White's move at `ply` shows, if he tries it at `early`.
// `positions` are those along the line.
absl::StatusOr<std::vector<Highlight>> PlanPlayedTooSoon(Oracle& oracle, Goal goal,
                                                         std::span<const Position> positions,
                                                         std::span<const Move> line,
                                                         std::size_t early, std::size_t ply);

// A logical try that the standing of the moves shows, with no table: where an only move is played,
// the plan that follows it is already legal, and all that then changes is one man.
[[nodiscard]] std::optional<Highlight> FindPlanPutOff(std::span<const Position> positions,
                                                      std::span<const LineMove> line);

// White's best move, if he keeps the goal only by an under-promotion. Several may do.
absl::StatusOr<std::optional<Move>> ForcedUnderPromotion(Oracle& oracle, Goal goal,
                                                         const Position& position);

// As FindThemes. An echo takes two lines, and is left to the caller.
absl::StatusOr<std::vector<Highlight>> FindHighlights(Oracle& oracle, Goal goal,
                                                      const Position& start,
                                                      std::span<const Move> line);
[[nodiscard]] std::vector<Theme> ThemesOf(std::span<const Highlight> highlights);

// The line begins with a move of White's. In the order of kAllThemes. Needs results only, no
// depths.
absl::StatusOr<std::vector<Theme>> FindThemes(Oracle& oracle, Goal goal, const Position& start,
                                              std::span<const Move> line);

}  // namespace miner
