#include "solver/retrograde/listing.h"

namespace miner {
namespace {

void MarkWins(Attack& attack, std::span<const ListedWord> wins) {
  for (const ListedWord& won : wins) {
    std::atomic_ref(attack.won_words[won.tile()])
        .fetch_or(Bitboard::Of(won.white_king()).bits(), std::memory_order_relaxed);
  }
  std::atomic_ref(attack.has_new_wins).store(true, std::memory_order_relaxed);
}

void PutInPlane(Attack& attack, PlyLosses& losses, std::span<const ListedWord> lost) {
  for (const ListedWord& word : lost) {
    const tbb::spin_mutex::scoped_lock lock = attack.Lock(word.tile(), true);
    std::uint64_t& words = losses.words[word.tile()];
    const std::size_t row = word.white_king().index() & 56;
    if (!HasRow(Bitboard(words), row)) std::fill_n(&losses.tiles[word.tile()].words[row], 8, 0);
    words |= Bitboard::Of(word.white_king()).bits();
    word.In(losses.tiles) |= word.black_kings;
  }
  std::atomic_ref(losses.any).store(true, std::memory_order_relaxed);
}

}  // namespace

void AddWins(Attack& attack, std::span<const ListedWord> wins) {
  if (!attack.listed_wins.TryAdd(wins)) MarkWins(attack, wins);
}

void AddLosses(Attack& attack, PlyLosses& losses, std::span<const ListedWord> lost) {
  if (!losses.listed.TryAdd(lost)) PutInPlane(attack, losses, lost);
}

void UnlistWins(Attack& attack) {
  ShareOutWords(attack, attack.listed_wins,
                [&](std::span<const ListedWord> wins) { MarkWins(attack, wins); });
  attack.listed_wins.Clear();
}

void UnlistLosses(Attack& attack, PlyLosses& losses) {
  ShareOutWords(attack, losses.listed,
                [&](std::span<const ListedWord> lost) { PutInPlane(attack, losses, lost); });
  losses.listed.Clear();
}

void CountLosses(PlyLosses& losses) {
  const std::size_t few = losses.listed.capacity();
  std::size_t count = 0;
  for (auto set = losses.words.begin(); set != losses.words.end() && count <= few; ++set)
    count += static_cast<std::size_t>(Bitboard(*set).Count());
  losses.any = count > 0;
  losses.are_few = losses.any && count <= few;
}

void ListLosses(Attack& attack, PlyLosses& losses) {
  attack.ForEachBlock([&](std::size_t block) {
    std::array<ListedWord, kBlockTiles * 64> lost;
    std::size_t count = 0;
    for (std::size_t tile = block * kBlockTiles; tile < attack.EndOf(block); ++tile) {
      for (const Square king : Bitboard(std::exchange(losses.words[tile], 0))) {
        lost[count] = ListedWord::At(tile, king, {});
        __builtin_prefetch(&lost[count++].In(losses.tiles));
      }
    }
    const std::span words = std::span(lost).first(count);
    for (ListedWord& word : words) word.black_kings = word.In(losses.tiles);
    [[maybe_unused]] const bool fit = words.empty() || losses.listed.TryAdd(words);
    assert(fit);
  });
  losses.any = losses.are_few = false;
}

void ShareOutWords(const Attack& attack, const WordList& list,
                   absl::FunctionRef<void(std::span<const ListedWord>)> work) {
  constexpr std::size_t kPartWords = 64;
  const std::span<const ListedWord> words = list.words();
  if (words.empty()) return;
  const std::size_t parts = (words.size() + kPartWords - 1) / kPartWords;
  ForBlocks(
      parts, attack.task.threaded && parts > 2,
      [&](std::size_t first, std::size_t last) {
        work(words.first(std::min(words.size(), last * kPartWords)).subspan(first * kPartWords));
      },
      attack.task.progress);
}

}  // namespace miner
