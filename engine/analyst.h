// What can be asked of a chess engine. Its answers are opinions: it is never an Oracle.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/play/move.h"
#include "chess/play/position.h"

namespace miner {

// As the engine gives it, for the side to move.
struct Score {
  enum class Unit : std::uint8_t { kCentipawns, kMovesToMate };

  Unit unit = Unit::kCentipawns;
  int count = 0;  // Negative for the side that is worse.

  [[nodiscard]] constexpr bool IsMate() const { return unit == Unit::kMovesToMate; }
  bool operator==(const Score&) const = default;
};

// Engines and their versions score on different scales. A lead is a score on a common one.
inline constexpr int kKnightLead = 300;
inline constexpr int kMateLead = 100'000;

struct EngineQuestion {
  const Position& start;
  std::span<const Move> played;  // From the start, so that the engine knows of repetitions.
  std::span<const Move> among;   // The moves to choose from; all, if there are none.
  std::uint64_t nodes;
};

struct Analysis {
  Score score;
  std::vector<Move> line;  // Legal, and never empty.
  int lead = 0;            // Of the side to move.
};

// An engine that is missing, crashes, hangs or talks nonsense. Nothing else gives kAborted.
[[nodiscard]] inline bool IsEngineFault(const absl::Status& status) {
  return absl::IsAborted(status);
}

// For one thread. An answer depends on the questions since the last Forget, and on nothing else.
class Analyst {
 public:
  virtual ~Analyst() = default;

  [[nodiscard]] virtual std::string name() const = 0;

  virtual void Forget() = 0;
  // The same for questions that are too many and too quick to be worth a place in a cache.
  virtual void ForgetAndKeepNothing() { Forget(); }

  // The position asked about must have a legal move.
  virtual absl::StatusOr<Analysis> Analyse(const EngineQuestion& question) = 0;
};

}  // namespace miner
