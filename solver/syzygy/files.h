// Someone's Syzygy files, read under the Codex: a cursed win is a win. Each file is verified before
// its first use, together with all those that a probe of it may touch. Thread-safe.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "absl/status/statusor.h"
#include "chess/board/material.h"
#include "chess/play/position.h"
#include "solver/syzygy/fathom.h"
#include "solver/values/tile.h"
#include "solver/values/value.h"
#include "solver/work/progress.h"

namespace miner {

// The legal placements of the kings, by their outcome for the side to move.
struct TileOutcomes {
  Tile wins{};
  Tile draws{};
  Tile losses{};
};

// A missing or damaged file gives kInvalidArgument: see fault.h.
class SyzygyFiles {
 public:
  // Lists the folders and reads no table. What has been verified is noted in `data_dir`.
  // `progress` must outlive the result.
  static absl::StatusOr<std::shared_ptr<SyzygyFiles>> Open(
      std::span<const std::filesystem::path> folders, const std::filesystem::path& data_dir,
      Progress* progress = nullptr);

  class State;
  explicit SyzygyFiles(std::unique_ptr<State> state);
  ~SyzygyFiles();

  // Whether the material has its own file of results. Those that it depends on may be missing.
  [[nodiscard]] bool Cover(const Material& material) const;
  [[nodiscard]] int most_men() const;

  // Verifies now what probes of this material would verify. Here and below, `progress` takes the
  // place of the one given to Open; a stopped verification begins again at the next call.
  absl::Status Prepare(const Material& material, Progress* progress = nullptr);

  // The position must have no castling rights.
  absl::StatusOr<Outcome> Probe(const Position& position, Progress* progress = nullptr);

  // `men` is a board without kings.
  absl::StatusOr<TileOutcomes> ProbeTile(const Board& men, Color to_move,
                                         Progress* progress = nullptr);

  // Nothing for seven men, with castling rights, or without the material's DTZ file.
  absl::StatusOr<std::optional<RoundedDepths>> ProbeDepths(const Position& position);

 private:
  std::unique_ptr<State> state_;
};

}  // namespace miner
