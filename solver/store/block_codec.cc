#include "solver/store/block_codec.h"

#include <zstd.h>

#include <bit>
#include <new>

#include "solver/kernels/tile_sets.h"
#include "solver/tile_index.h"

namespace miner {
namespace {

static_assert(std::endian::native == std::endian::little, "words are stored as they lie in memory");

// A tile opens with one word that holds these two flags for each plane.
constexpr std::uint64_t kFromLegal = 1;
constexpr std::uint64_t kHasDifferences = 2;

constexpr std::size_t kLargestFrameWords = 2 * kBlockTiles * (1 + DepthPlanes::kMostDigits * 65);

ByColor<Tile> LegalTiles(const TileIndex& index, const Slice& slice, std::size_t tile) {
  const std::optional<Board> men = index.Men(tile, slice);
  if (!men) return {};
  return {{LegalKings(*men, Color::kWhite), LegalKings(*men, Color::kBlack)}};
}

std::uint64_t EncodePlane(const Tile& kings, const Tile& legal, WordBuffer& out) {
  const Bitboard from_empty = kings.WhiteKings();
  if (from_empty.Empty()) return 0;
  const Bitboard from_legal = Differences(kings, legal);
  if (from_legal.Empty()) return kFromLegal;
  if (from_empty.Count() <= from_legal.Count()) {
    out.Append(from_empty.bits());
    out.AppendWords(kings, from_empty);
    return kHasDifferences;
  }
  out.Append(from_legal.bits());
  out.AppendWords(legal - kings, from_legal);
  return kFromLegal | kHasDifferences;
}

}  // namespace

void EncodeResults(const Slice& slice, Rules rules, std::size_t block, const Workspace& workspace,
                   WordBuffer& out) {
  const TileIndex& index = TileIndex::For(slice.material);
  const std::size_t end = std::min((block + 1) * kBlockTiles, index.size());
  for (std::size_t tile = block * kBlockTiles; tile < end; ++tile) {
    const ByColor<Tile> legal = LegalTiles(index, slice, tile);
    const std::size_t flags_at = out.words().size();
    out.Append(0);
    std::uint64_t flags = 0;
    for (std::size_t number = 0; number < Plane::Count(rules); ++number) {
      const Plane plane = Plane::FromIndex(number);
      flags |= EncodePlane(workspace.Results(plane)[tile], legal[plane.to_move], out)
               << (2 * number);
    }
    out.Set(flags_at, flags);
  }
}

bool DecodeResults(const BlockId& id, Rules rules, std::span<const std::uint64_t> words,
                   Block& block) {
  const TileIndex& index = TileIndex::For(id.slice.material);
  std::size_t at = 0;
  for (std::size_t offset = 0; offset < block.tiles(); ++offset) {
    if (at >= words.size()) return false;
    std::uint64_t flags = words[at++];
    const ByColor<Tile> legal = LegalTiles(index, id.slice, id.number * kBlockTiles + offset);
    for (std::size_t number = 0; number < Plane::Count(rules); ++number, flags >>= 2) {
      const Plane plane = Plane::FromIndex(number);
      Tile& kings = block.At(offset, plane);
      kings = (flags & kFromLegal) != 0 ? legal[plane.to_move] : Tile{};
      if ((flags & kHasDifferences) == 0) continue;
      if (at >= words.size()) return false;
      const PackedTile differences{Bitboard(words[at]), &words[at] + 1};
      at += 1 + static_cast<std::size_t>(differences.words.Count());
      if (at > words.size()) return false;
      differences.XorInto(kings);
    }
  }
  return at == words.size();
}

std::vector<std::byte> Compress(std::span<const std::uint64_t> words) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  std::vector<std::byte> frame(ZSTD_compressBound(words.size_bytes()));
  const std::size_t size = ZSTD_compressCCtx(context.get(), frame.data(), frame.size(),
                                             words.data(), words.size_bytes(), 1);
  // With room for the worst case, only memory can run out.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  frame.resize(size);
  return frame;
}

std::optional<std::vector<std::uint64_t>> Decompress(std::span<const std::byte> frame) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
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
