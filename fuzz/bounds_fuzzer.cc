// Files of bounds. The input is an index and parts of a directory, under checksums that are good.
#include <fuzzer/FuzzedDataProvider.h>

#include "fuzz/fuzzing.h"
#include "solver/bounds/bound_file.h"

namespace miner {
namespace {

void ReadAllBounds(const std::filesystem::path& path) {
  const auto file = BoundFile::Open(path, Rules::kCodex);
  if (!file.ok()) return;
  for (const Material& material : (*file)->Materials()) {
    for (const BoundTable& table : (*file)->TablesOf(material).value_or(std::vector<BoundTable>()))
      (*file)->Read(table, {table.slice(), table.metric, 0}).IgnoreError();
  }
}

void FuzzBounds(FuzzedDataProvider& input) {
  static const std::filesystem::path kFolder =
      std::filesystem::temp_directory_path() / "miner-bounds-fuzzer";
  const std::shared_ptr<BoundFile> file = BoundFile::Create(kFolder, Rules::kCodex).value();
  const auto take = [&input] {
    return WordsOf(input.ConsumeBytes<std::uint8_t>(input.ConsumeIntegral<std::uint8_t>()));
  };
  const auto append = [&file](std::span<const std::uint64_t> list,
                              std::vector<std::uint64_t>& naming) {
    const Frame frame = file->Append(std::as_bytes(list)).value();
    naming.insert(naming.end(), {frame.offset, frame.size, frame.checksum});
  };
  std::vector<std::uint64_t> index = take();
  append(take(), index);
  std::vector<std::uint64_t> directory = take();
  append(index, directory);
  std::vector<std::uint64_t> footer;
  append(directory, footer);
  const std::uint64_t size = file->Append(std::as_bytes(std::span(footer))).value().offset +
                             std::span(footer).size_bytes();
  // Sealing adds a sound directory, which is cut off again.
  Require(file->Seal({}).ok());
  std::filesystem::resize_file(file->path(), size);
  ReadAllBounds(file->path());
  std::filesystem::remove(file->path());
}

}  // namespace
}  // namespace miner

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  miner::FuzzBounds(input);
  return 0;
}
