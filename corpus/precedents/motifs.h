// Finales and mechanisms, known wherever on the board they stand and whatever men stand by. Their
// keys are stored: changing them takes a new version of the corpus.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chess/play/game.h"
#include "corpus/store/position_key.h"

namespace miner {

// So many plies make a mechanism.
inline constexpr std::size_t kPliesOfMotif = 6;

// Of a mate or a stalemate: the men that take part, and the edges beside the king. Nothing if
// fewer than five do, since those pictures are common property.
[[nodiscard]] std::optional<PositionKey> FinaleKey(const Position& position);

// Of the first moves of `line`: their men, squares, captures and checks. `positions` are those
// along it. Nothing for play that is too plain: it must have three men at work, a piece among them,
// a check, and a man that goes where he is taken.
[[nodiscard]] std::optional<PositionKey> MechanismKey(std::span<const Position> positions,
                                                      std::span<const Move> line);

struct Motif {
  PositionKey key;
  Game::Node node;  // The finale, or the position before the mechanism.
};

// The finales of all its lines, and the mechanisms of its main lines.
[[nodiscard]] std::vector<Motif> MotifsOf(const Game& game);

}  // namespace miner
