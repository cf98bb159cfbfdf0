// A study while it is being composed: a finale, and the moves that have been put in front of it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "chess/history/retro_moves.h"
#include "heuristics/lines/main_line.h"
#include "heuristics/moves/goal.h"

namespace miner {

// What the soundness of a move rests on, from the firmest down.
enum class Basis : std::uint8_t { kTables, kSearch, kOpinion };

struct Sketch {
  Position start;                 // Either side may be to move.
  std::vector<LineMove> line;     // The whole main line.
  std::size_t origin = 0;         // Which of the given finales it has.
  std::size_t plies = 0;          // Put in front of that.
  Basis basis = Basis::kTables;   // The weakest of its moves'.
  std::size_t opinion_plies = 0;  // From this ply on, all is exact.
  bool is_cured = false;          // A man was changed, so the finale is not the given position.

  // These are of the plies in front.
  int added_men = 0;
  int quiet_moves = 0;           // White's, that neither take nor check, and are not forced.
  ByColor<int> sacrifices = {};  // Of a piece.
  Bitboard idle_victims = {};    // The men that are taken without having moved.
  Bitboard abandoned = {};       // Not among those: White's last move leaves them to be taken.
  double merit = 0;              // The sum of theirs.

  // The idle victims, and the abandoned men that hang already.
  [[nodiscard]] Bitboard WaitingVictims() const;
  [[nodiscard]] int Moves() const { return static_cast<int>((plies + 1) / 2); }
  [[nodiscard]] std::span<const LineMove> Prelude() const { return std::span(line).first(plies); }
};

// Each with the rights that the Codex gives its diagram, and with how likely a composer is to
// choose it, as a logarithm.
struct TakeBack {
  Move move;
  Position before;
  double log_chance = 0;
};
[[nodiscard]] std::vector<TakeBack> TakeBacksOf(const Sketch& sketch, Goal goal, Rules rules);

// The new move is taken to be the only one that works, on a basis that is yet to be set.
[[nodiscard]] Sketch Lengthened(const Sketch& sketch, const TakeBack& take_back);

// Why composers would not print the diagram.
enum class Blemish : std::uint8_t {
  kCheck,
  kCapturingKey,
  kIdleVictim,
  kPromotedMan,
  kUnnatural,  // Tripled pawns.
};
[[nodiscard]] std::optional<Blemish> BlemishOf(const Sketch& sketch);

// How closely two preludes are compared.
enum class Likeness : std::uint8_t {
  kLastMove,  // The same kind of man goes to the same square, and takes the same, at the end.
  kCaptures,  // The same men are taken in the same order.
  kProgress,  // Each side has sacrificed or not, and has as many men that must yet be moved.
  kSquares,   // They differ only in where men come from.
};
// Equal for sketches that are alike.
[[nodiscard]] std::uint64_t SignOf(const Sketch& sketch, Likeness likeness);

}  // namespace miner
