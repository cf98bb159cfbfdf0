#include "chess/codex.h"

#include <gtest/gtest.h>

#include "tests/support/literals.h"

namespace miner {
namespace {

TEST(Codex, GivesADiagramItsRights) {
  const std::vector<std::pair<const char*, const char*>> rows = {
      {"r3k3/8/p7/8/8/8/8/6K1 w -", "r3k3/8/p7/8/8/8/8/6K1 w q"},
      // Black's last move was with the king or the rook.
      {"r3k3/p7/8/8/8/8/8/6K1 w q", "r3k3/p7/8/8/8/8/8/6K1 w -"},
      {"8/3k4/8/4Pp2/8/8/8/K7 w - f6", "8/3k4/8/4Pp2/8/8/8/K7 w - -"},
      // The pawn gives check, so it has just moved: from g6 or from g7.
      {"8/8/5P1P/5Pp1/7K/8/8/k7 w - -", "8/8/5P1P/5Pp1/7K/8/8/k7 w - -"},
      // On b7 Black's king would have been in an impossible double check, and from b6 the pawn
      // would have been giving check.
      {"kb6/p1p5/P1P5/KpP5/8/8/8/8 w - -", "kb6/p1p5/P1P5/KpP5/8/8/8/8 w - b6"},
  };
  for (const auto& [diagram, expected] : rows)
    EXPECT_EQ(WithCodexRights(Fen(diagram)), Fen(expected));
}

}  // namespace
}  // namespace miner
