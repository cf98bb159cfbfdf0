// Table files. Checksums would turn nearly all input away at the door, so most of it is written
// into a pack whose checksums are good.
#include <fuzzer/FuzzedDataProvider.h>

#include "fuzz/fuzzing.h"
#include "solver/store/compression.h"
#include "solver/store/pack.h"

namespace miner {
namespace {

void ReadEverything(const std::filesystem::path& path, const TableKind& kind) {
  const File file = File::Open(path).value();
  const absl::StatusOr<std::vector<PackedSlice>> index = ReadPackIndex(file, kind);
  if (!index.ok()) return;
  for (const PackedSlice& slice : *index) {
    const auto block =
        ReadPackedBlock(file, kind, slice, {{kind.material, slice.pawns}, kind.metric, 0});
    if (!block.ok()) continue;
    DepthPlanes depths;
    for (const Color turn : kColors) {
      (*block)->ReadDepths(0, turn, depths);
      for (const Square king : Bitboard::All())
        static_cast<void>((*block)->ValueAt(0, turn, {{king, king}}));
    }
  }
}

void FuzzTable(FuzzedDataProvider& input) {
  static const std::filesystem::path kFolder =
      std::filesystem::temp_directory_path() / "miner-table-fuzzer";
  const TableKind kind{input.ConsumeBool() ? Rules::kCodex : Rules::kFiftyMove,
                       Material().With({Color::kWhite, Role::kPawn}), Metric::kDtz};
  const auto pack = PackWriter::Create(kFolder, kind).value();
  PackedSlice slice{{{Bitboard(std::uint64_t{1} << input.ConsumeIntegralInRange(0, 63)), {}}}, {}};
  for (std::size_t frame = 0; frame < kind.FramesPerBlock(); ++frame) {
    const auto bytes =
        input.ConsumeBytes<std::uint8_t>(input.ConsumeIntegralInRange<std::size_t>(0, 2048));
    const bool is_compressed = frame > 0 && input.ConsumeBool();
    const std::vector<std::byte> compressed = Compress(WordsOf(bytes));
    slice.frames.push_back(
        pack->Append(is_compressed ? compressed : std::as_bytes(std::span(bytes))).value());
  }
  if (input.ConsumeBool()) slice.frames.back().size = input.ConsumeIntegral<std::uint64_t>();
  if (input.ConsumeBool()) slice.frames.back().offset = input.ConsumeIntegral<std::uint64_t>();
  pack->Add(slice);
  Require(pack->Seal().ok());
  if (input.ConsumeBool())
    std::filesystem::resize_file(pack->path(), input.ConsumeIntegral<std::uint8_t>());
  ReadEverything(pack->path(), kind);
  std::filesystem::remove(pack->path());
}

}  // namespace
}  // namespace miner

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  miner::FuzzTable(input);
  return 0;
}
