#include "solver/tiles/block.h"

#include "solver/kernels/tile_sets.h"

namespace miner {
namespace {

std::size_t CountWords(std::uint64_t words) {
  return static_cast<std::size_t>(Bitboard(words).Count());
}

}  // namespace

void AppendDepths(const DepthPlanes& depths, WordBuffer& out) {
  std::array<Bitboard, DepthPlanes::kMostDigits> words;
  out.Append(depths.digits());
  for (std::size_t digit = 0; digit < depths.digits(); ++digit) {
    words[digit] = depths[digit].WhiteKings();
    out.Append(words[digit].bits());
  }
  for (std::size_t digit = 0; digit < depths.digits(); ++digit) {
    out.AppendWords(depths[digit], words[digit]);
  }
}

Block::Block(std::size_t tiles, Rules rules, Metric metric)
    : rules_(rules), metric_(metric), results_(tiles, rules) {}

std::size_t Block::bytes() const {
  return sizeof(Block) + results_.bytes() + std::span(depths_).size_bytes() +
         std::span(depth_starts_).size_bytes();
}

bool Block::SetDepths(std::vector<std::uint64_t> words) {
  depths_ = std::move(words);
  std::size_t at = 0;
  while (depth_starts_.size() < 2 * tiles()) {
    if (at >= depths_.size()) return false;
    depth_starts_.push_back(static_cast<std::uint32_t>(at));
    const std::size_t digits = depths_[at++];
    if (digits > DepthPlanes::kMostDigits || at + digits > depths_.size()) return false;
    for (const std::uint64_t set : std::span(depths_).subspan(at, digits))
      at += 1 + CountWords(set);
  }
  return at == depths_.size();
}

void Block::ReadDepths(std::size_t offset, Color to_move, DepthPlanes& depths) const {
  const std::uint64_t* header = DepthsOf(offset, to_move);
  const std::size_t digits = *header++;
  const std::uint64_t* data = header + digits;
  depths.Reset();
  depths.Widen(digits);
  for (std::size_t digit = 0; digit < digits; ++digit) {
    PackedTile{Bitboard(header[digit]), data}.XorInto(depths[digit]);
    data += CountWords(header[digit]);
  }
}

Value Block::ValueAt(std::size_t offset, Color to_move, ByColor<Square> kings) const {
  const Square white = kings[Color::kWhite];
  const Square black = kings[Color::kBlack];
  if (metric_ != Metric::kResult) __builtin_prefetch(DepthsOf(offset, to_move));
  const auto outcome_of = [&](Grade grade) {
    // Both are read in any case, so that the reads overlap.
    const int is_unwon = At(offset, Plane::Unwon(to_move, grade)).Has(white, black) ? 1 : 0;
    const int is_lost = At(offset, Plane::Lost(to_move, grade)).Has(white, black) ? 1 : 0;
    return 1 - is_unwon - is_lost;
  };
  Value value{static_cast<Outcome>(outcome_of(Grade::kFull) + outcome_of(LastGrade(rules_)))};
  if (value.outcome == Outcome::kDraw || metric_ == Metric::kResult) return value;

  value.depth = DepthAt(offset, to_move, kings, value.outcome > Outcome::kDraw);
  return value;
}

Plies Block::DepthAt(std::size_t offset, Color to_move, ByColor<Square> kings, bool is_win) const {
  const std::uint64_t* header = DepthsOf(offset, to_move);
  const std::size_t digits = *header++;
  const int code = ReadPackedNumber({header, digits}, header + digits, kings[Color::kWhite],
                                    kings[Color::kBlack]);
  return Plies(code ^ DepthMask(metric_, is_win));
}

}  // namespace miner
