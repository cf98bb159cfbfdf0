// What composers value in a study, as numbers, and the score that they add up to.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "heuristics/ideas/ending.h"
#include "heuristics/lines/main_line.h"
#include "heuristics/scoring/themes.h"

namespace miner {

// Each is 0 or 1, unless it says otherwise.
enum class Quality : std::uint8_t {
  kTries,          // log2(1 + the difficulty of the moves): how many plausible moves fail.
  kLength,         // log2(1 + White's moves).
  kBrief,          // White's moves short of four.
  kOverlong,       // White's moves beyond the tenth, in fives.
  kSurprisingKey,  // From 0 to 1: how much worse the key looks than another move.
  kCapturingKey,
  kStartsInCheck,
  kClearEnd,
  kFinale,  // A mate that needs no cooperation, a stalemate, a domination or a positional draw.
  kModelFinale,
  kEconomy,  // The share of the men that move.
  kSacrifice,
  kUnderPromotion,  // White's.
  kZugzwang,
  kThematicTry,
  kStalemateMotive,
  kManoeuvre,  // A foreplan, a systematic movement or an echo.
  kSecondLine,
  kMinorDuals,   // Their number.
  kQueenEnding,  // One that the diagram does not have.
};

inline constexpr std::array kQualityNames = {
    "tries",           "length",        "brief",           "overlong",
    "surprising-key",  "capturing-key", "starts-in-check", "clear-end",
    "finale",          "model-finale",  "economy",         "sacrifice",
    "under-promotion", "zugzwang",      "thematic-try",    "stalemate-motive",
    "manoeuvre",       "second-line",   "minor-duals",     "queen-ending"};
using Qualities = EnumArray<Quality, double, kQualityNames.size()>;

// White moves first. A position without a line has none.
absl::StatusOr<Qualities> QualitiesOf(Oracle& oracle, Goal goal, const Position& start,
                                      const MainLine& line, std::span<const Theme> themes,
                                      const Ending& ending);

// score_weights.tsv, as tools/fit_score writes it: for each quality its name, the weight that the
// fit starts from, and the fitted weight.
[[nodiscard]] std::string_view ScoreWeightsTable();
struct ScoreWeights {
  Qualities prior;
  Qualities fitted;
};
[[nodiscard]] const ScoreWeights& WeightsOfScore();

[[nodiscard]] double ScoreOf(const Qualities& qualities);

}  // namespace miner
