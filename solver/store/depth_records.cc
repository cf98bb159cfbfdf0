#include "solver/store/depth_records.h"

#include "platform/threads/per_thread.h"

namespace miner {

std::uint8_t* WriteDepthRecords(const DepthPlanes& depths, const Tile& decided, std::uint8_t* out) {
  *out++ = static_cast<std::uint8_t>(depths.digits());
  for (std::size_t digit = 0; digit < depths.digits(); ++digit)
    out = WriteRecord(depths[digit], decided, out);
  return out;
}

bool ReadDepthRecords(const Records& records, Rules rules, Block& block) {
  std::span rest = std::span(records).first(records.size() - kRecordOverrun);
  WordBuffer& words = OfThisThread([] { return WordBuffer(); });
  words.clear();
  DepthPlanes depths;
  for (std::size_t offset = 0; offset < block.tiles(); ++offset) {
    for (const Color to_move : kColors) {
      if (rest.empty() || rest.front() > DepthPlanes::kMostDigits) return false;
      depths.Resize(rest.front());
      rest = rest.subspan(1);
      const Tile decided = depths.digits() == 0
                               ? kEmptyTile
                               : block.results().Decided(offset, to_move, LastGrade(rules));
      for (std::size_t digit = 0; digit < depths.digits(); ++digit) {
        const std::optional<std::size_t> length = RecordLength(rest);
        if (!length) return false;
        ReadRecord(rest.data(), decided, depths[digit]);
        rest = rest.subspan(*length);
      }
      AppendDepths(depths, words);
    }
  }
  return rest.empty() && block.SetDepths({words.words().begin(), words.words().end()});
}

}  // namespace miner
