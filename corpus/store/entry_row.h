// A game as the corpus stores it. Making a row needs no database, so any thread can do it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chess/notation/study.h"
#include "chess/play/game.h"
#include "corpus/store/position_key.h"

namespace miner {

struct EntryRow {
  // Equal for studies of the same heading, moves and notes, and for zugzwangs of the same position
  // and kind, in any orientation.
  std::uint64_t fingerprint = 0;
  bool is_zugzwang = false;
  std::string fen;
  int men = 0;
  StudyHeading heading;
  // A zugzwang's depth with Black to move, or the length of a study's first main line, in moves.
  std::optional<int> depth;
  std::string features;
  std::string game;
  std::vector<PositionKey> keys;  // See KeysOf.
  std::int64_t positions = 0;
};

[[nodiscard]] EntryRow RowOf(const Game& game);

// Those of its nodes, in their order, and then those of its motifs.
[[nodiscard]] std::vector<PositionKey> KeysOf(const Game& game);

// In small letters and without accents, so that "reti" finds Réti.
[[nodiscard]] std::string SearchForm(std::string_view text);

}  // namespace miner
