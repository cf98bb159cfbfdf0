// The small changes that a composer makes to a position.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "chess/play/position.h"

namespace miner {

struct Change {
  // From the smallest to the largest.
  enum class Kind : std::uint8_t { kRemoved, kShifted, kMoved, kExchanged, kAdded };

  Kind kind = Kind::kMoved;
  Piece piece = {};  // The man concerned, and its square; neither for a shift.
  Square square = {};
  int files = 0;  // How far the man, or all men, went to the right and up.
  int ranks = 0;
  Role new_role = Role::kKing;  // Of an exchanged man.

  // As under a diagram: "wKh8 to g8", "remove bPh5", "wB for wNc3", "shift a1 to b3".
  [[nodiscard]] std::string Name() const;
};

[[nodiscard]] const char* ChangeKindName(Change::Kind kind);

struct ChangedSetting {
  Change change;
  Position position;
};

// Every legal position one change away, with the same side to move and no castling or en-passant
// right, in a fixed order.
[[nodiscard]] std::vector<ChangedSetting> SettingsNear(const Position& position);

// The same kind of man goes to the same square, which a shift takes along.
[[nodiscard]] bool IsLike(const Move& move, const Move& model, const Change& change);

// The legal move that is like the model; of several, that from the model's own square.
[[nodiscard]] std::optional<Move> MoveLike(const Position& position, const Move& model,
                                           const Change& change);

// The whole intended line in the changed position, or no moves.
[[nodiscard]] std::vector<Move> ReplayedLine(const ChangedSetting& setting,
                                             std::span<const Move> models);

}  // namespace miner
