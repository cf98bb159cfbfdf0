#include "miner/ideas/game_search.h"

#include <gtest/gtest.h>

#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

bool GameHas(const char* fen, const char* line, const IdeaRequest& idea,
             std::vector<Theme> themes = {}) {
  Game game(Fen(fen));
  game.AddLine(Game::kRoot, SanLine(Fen(fen), line));
  return Unwrap(GameSearch::For(idea, std::move(themes), /*in_play=*/false)).Find(game).has_value();
}

TEST(GameSearch, FindsAFinaleAndItsMovesWithAnyNumberOfMen) {
  const auto smothered = [](const IdeaRequest& idea) {
    return GameHas("5r1k/6pp/7N/8/q1Q5/8/r5PP/7K w", "Qg8+ Rxg8 Nf7#", idea);
  };
  EXPECT_TRUE(smothered({.ends = {"self-block-mate@corner"}}));
  EXPECT_TRUE(smothered({.ends = {"mate"}, .line = "Q+sac Rx N#"}));
  EXPECT_FALSE(smothered({.ends = {"mirror-mate"}}));
  EXPECT_FALSE(smothered({.ends = {"stalemate"}}));
  EXPECT_FALSE(smothered({.line = "R+sac"}));
}

TEST(GameSearch, ANovotnyShutsOffTwoGuards) {
  // The rook guards e8 and the bishop a8; their lines cross on e4.
  EXPECT_TRUE(GameHas("Kb4 Nf6 Pa7 Pe7 - Kh6 Re1 Bh1", "Ne4", {}, {Theme::kNovotny}));
  EXPECT_FALSE(GameHas("Kb4 Nf6 Pe7 - Kh6 Re1 Bh1", "Ne4", {}, {Theme::kNovotny}));
}

TEST(GameSearch, AnIndianShutsOffAPieceAgainstStalemate) {
  // Loveday's problem of 1845, in its corrected setting.
  const char* const loveday = "8/8/1p5B/4p3/1p2k1P1/1P3n2/P4PB1/K2R4 w";
  EXPECT_TRUE(GameHas(loveday, "Bc1 b5 Rd2 Kf4 Rd4#", {}, {Theme::kIndian}));
  EXPECT_FALSE(GameHas(loveday, "Bc1 b5 Rd3 Kxd3", {}, {Theme::kIndian}));
}

TEST(GameSearch, APositionalDrawGoesRound) {
  const char* const start = "Kh1 Qd1 - Kh8 Qa3 Ra2 Pg7";
  const IdeaRequest draw{.ends = {"positional-draw"}};
  EXPECT_TRUE(GameHas(start, "Qh5+ Kg8 Qe8+ Kh7 Qh5+", draw));
  EXPECT_TRUE(GameHas(start, "Qh5+ Kg8 Qe8+ Kh7 Qh5+ Kg8 Qd5+ Kh7 Qxa2", draw));
  EXPECT_FALSE(GameHas(start, "Qh5+ Kg8 Qd5+ Kh7 Qxa2", draw));
}

}  // namespace
}  // namespace miner
