#include "chess/history/codex.h"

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
      // Black's king cannot have come from g7, nor can the pawn from g6, where it gave check.
      {"6Bk/7P/5P1P/5PpK/6P1/8/8/8 w - -", "6Bk/7P/5P1P/5PpK/6P1/8/8/8 w - g6"},
      // If Black may castle, his last move was g7-g5.
      {"4k2r/8/5B1P/3R1KpP/8/8/8/8 w - -", "4k2r/8/5B1P/3R1KpP/8/8/8/8 w k g6"},
  };
  for (const auto& [diagram, expected] : rows)
    EXPECT_EQ(WithCodexRights(Fen(diagram)), Fen(expected));
}

}  // namespace
}  // namespace miner
