// Writes a whole table of bounds after only a part of its slice has been solved. The other tiles
// keep what was proved of them before, which may be nothing.
#pragma once

#include "solver/bounds/bound_store.h"
#include "solver/retrograde/attack.h"
#include "solver/retrograde/write_out.h"

namespace miner {

struct WrittenTable {
  PackedSlice contents;
  std::int64_t success_outside = 0;  // As BoundTable::success, of the other tiles.
};

// `claim` is the attack's own, or the contrary.
absl::StatusOr<WrittenTable> WriteOutPart(BoundStore& store, KnownSlice& known, Claim claim,
                                          const Attack& attack, const Workspace& workspace,
                                          FrameAppend append);

}  // namespace miner
