// The one interface between the solver and everything that asks it about positions. Whatever an
// oracle says is true, but it may leave a question open. An engine's opinion never passes through
// it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "chess/play/position.h"
#include "chess/play/rules.h"
#include "solver/values/knowledge.h"
#include "solver/values/tile.h"
#include "solver/work/progress.h"

namespace miner {

enum class Source : std::uint8_t {
  kTables,  // Every value and depth, for the price of the whole table.
  kSyzygy,  // Every result, and the DTZ where a table of the phase can be solved on top of them.
  // Bounds and search prove each position by itself and at a price, so it pays to ask no more than
  // is needed. An answer may be open though the one before was not.
  kProofs,
};

// What is wanted of some positions.
struct Question {
  std::optional<Color> winner = std::nullopt;  // Only whether he wins. Otherwise, who does.
  Metric metric = Metric::kResult;             // Or DTZ.
  // It may take one part in so many of what is left of the budget, rather than the usual share.
  std::optional<std::uint64_t> parts = std::nullopt;
  std::string_view task = {};  // For reports of progress, if any.
  // The results of their moves will be wanted too, so a source that gives those along with a
  // position's own is asked even where that is known.
  bool leads_on = false;
};

enum class Settlement : std::uint8_t {
  kSettled,
  kOverBudget,
  kBeyondSolver,  // All that might help is too large for the solver or the memory.
};

// Rights to castle and to capture en passant are honoured, and the halfmove clock is taken as zero.
// The defaults are those of a source whose every answer is exact or refused.
class Oracle {
 public:
  virtual ~Oracle() = default;

  [[nodiscard]] virtual Rules rules() const = 0;

  // Solves nothing.
  [[nodiscard]] virtual Source SourceOf(const Position& /*position*/) { return Source::kTables; }

  // What is known without a new proof. A table counts as known, and is solved when first needed.
  virtual absl::StatusOr<Knowledge> Look(const Position& position, Metric metric);

  // The same for all legal king placements around `men`, a board without kings, in disjoint parts.
  // `visit` must not use the oracle.
  using TileVisit = absl::FunctionRef<void(const Knowledge&, const Tile& kings)>;
  virtual absl::Status LookAtTile(const Board& men, Color to_move, Metric metric, TileVisit visit);

  // Works on what is open in these positions. Many at once are much cheaper than each in turn.
  virtual absl::StatusOr<Settlement> Settle(std::span<const Position> /*positions*/,
                                            const Question& /*question*/) {
    return Settlement::kBeyondSolver;
  }
  // The tiles that this has taken so far.
  [[nodiscard]] virtual std::uint64_t spent() const { return 0; }

  // These two are for a caller who cannot go on without the answer. They settle what they need, and
  // what stays open gives a Refusal, which says why.
  virtual absl::StatusOr<Value> Probe(const Position& position, Metric metric) = 0;
  // Whether `side` gets this result or a better one.
  virtual absl::StatusOr<bool> Gets(const Position& position, Color side, Outcome least);

  // How several threads may ask one oracle: as ForEachInParallel, with results that do not depend
  // on timing. A step must pass on any error that it does not expect, and may be run again after
  // it.
  using Step = absl::FunctionRef<absl::Status(std::uint64_t)>;
  virtual absl::Status ForEach(std::uint64_t count, Step step, Progress* progress,
                               std::string_view task);
};

}  // namespace miner
