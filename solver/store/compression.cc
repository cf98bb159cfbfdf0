#include "solver/store/compression.h"

#include <zstd.h>

#include <bit>
#include <memory>
#include <new>

#include "platform/threads/per_thread.h"
#include "solver/tiles/depth_planes.h"
#include "solver/tiles/planes.h"

namespace miner {
namespace {

static_assert(std::endian::native == std::endian::little, "words are stored as they lie in memory");

// Below zero, Zstandard finds repeats but codes no single bytes, which takes most of its time.
constexpr int kLevel = -2;

constexpr std::size_t kLargestFrameWords = 2 * kBlockTiles * (1 + DepthPlanes::kMostDigits * 65);

}  // namespace

std::vector<std::byte> Compress(std::span<const std::uint64_t> words) {
  const auto& context = OfThisThread([] {
    return std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>(ZSTD_createCCtx(), ZSTD_freeCCtx);
  });
  std::vector<std::byte> frame(ZSTD_compressBound(words.size_bytes()));
  const std::size_t size = ZSTD_compressCCtx(context.get(), frame.data(), frame.size(),
                                             words.data(), words.size_bytes(), kLevel);
  // With room for the worst case, only memory can run out.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  frame.resize(size);
  return frame;
}

std::optional<std::vector<std::uint64_t>> Decompress(std::span<const std::byte> frame) {
  const auto& context = OfThisThread([] {
    return std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)>(ZSTD_createDCtx(), ZSTD_freeDCtx);
  });
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size % sizeof(std::uint64_t) != 0 || size / sizeof(std::uint64_t) > kLargestFrameWords) {
    return std::nullopt;
  }
  std::vector<std::uint64_t> words(size / sizeof(std::uint64_t));
  if (ZSTD_decompressDCtx(context.get(), words.data(), size, frame.data(), frame.size()) != size) {
    return std::nullopt;
  }
  return words;
}

}  // namespace miner
