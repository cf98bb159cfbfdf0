// Checks stored tables: every file against its checksums, and every value against the values of its
// successors, with the move generator of chess/, which the solver does not use.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/store/inventory.h"
#include "solver/tablebase.h"

namespace miner {

struct WrongValue {
  Position position;
  Rules rules;
  Metric metric;
  Value stored;
  Value by_successors;
};

struct DamagedFile {
  std::filesystem::path path;
  std::string cause;
};

struct Verification {
  std::uint64_t files = 0;
  std::uint64_t slices = 0;
  std::uint64_t positions = 0;
  std::uint64_t wrong_values = 0;
  std::vector<WrongValue> examples;  // A few of the wrong values.
  std::vector<DamagedFile> damaged_files;
  // Bounds count among the above too, and are wrong if their successors contradict them. These are
  // the ones that claim more than their successors show, as they do once tables below are removed.
  std::uint64_t unsupported_bounds = 0;

  void Note(const WrongValue& wrong) {
    constexpr std::size_t kMostExamples = 10;
    if (++wrong_values <= kMostExamples) examples.push_back(wrong);
  }
  [[nodiscard]] bool IsClean() const { return wrong_values == 0 && damaged_files.empty(); }
};

enum class Checking : std::uint8_t {
  kByPosition,
  kByTile,  // Every position, some hundred times quicker, but with the solver's own kernels.
};

// With `sample`, about so many seeded positions of each slice are checked rather than all. The
// rules of `options` are ignored. Tables that successors need are solved if they are missing.
// Bounds are always checked by position, and under kByTile a sample of them.
absl::StatusOr<Verification> VerifyTables(TablebaseOptions options, const TableSelection& selection,
                                          std::optional<std::uint64_t> sample,
                                          Checking checking = Checking::kByPosition);

}  // namespace miner
