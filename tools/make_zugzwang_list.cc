// Writes chess/zugzwangs/built_in.bin. It solves what `miner zugzwangs --up-to 6 --depth none` has
// not yet left in the data folder.
#include <iostream>

#include "chess/zugzwangs/packed_zugzwangs.h"
#include "miner/mining/atlas.h"
#include "platform/files/draft.h"
#include "platform/status.h"

namespace miner {
namespace {

absl::Status WriteZugzwangList(const char* data_dir, const char* path) {
  const TablebaseOptions tables{.data_dir = data_dir, .memory_bytes = std::uint64_t{16} << 30};
  MINER_ASSIGN_OR_RETURN(const ZugzwangList list, CompleteAtlas(tables, {kMostAtlasMen}));
  return WriteWholeFile(path, PackZugzwangs(ZugzwangEntries(list.zugzwangs), kMostAtlasMen));
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) {
  const absl::Status status =
      argc == 3 ? miner::WriteZugzwangList(argv[1], argv[2])
                : absl::InvalidArgumentError("usage: make_zugzwang_list DATA_DIR FILE");
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
