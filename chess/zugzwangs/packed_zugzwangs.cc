#include "chess/zugzwangs/packed_zugzwangs.h"

#include <algorithm>

#include "chess/notation/gbr.h"
#include "chess/play/symmetry.h"
#include "platform/text/packed_bytes.h"

namespace miner {

// The bytes of built_in.bin.
std::string_view BuiltInZugzwangBytes();

namespace {

constexpr std::string_view kListHeading = "miner zugzwang list 1\n";

std::uint64_t ZugzwangCode(const Board& board, bool full_point) {
  std::uint64_t code = 0;
  for (const std::uint8_t square : OrderOfMen(board)) code = code << 6 | square;
  return code << 1 | (full_point ? 1U : 0U);
}

Board BoardOfCode(std::span<const Piece> men, std::uint64_t code) {
  Board board;
  code >>= 1;
  for (auto man = men.rbegin(); man != men.rend(); ++man, code >>= 6)
    board.Put(*man, Symmetry::MirrorRanks()(Square::FromIndex(code & 63)));
  return board;
}

}  // namespace

std::string PackZugzwangs(std::span<const Zugzwang> entries, int men) {
  std::string bytes(kListHeading);
  PutNumber(static_cast<std::uint64_t>(men), bytes);
  for (auto entry = entries.begin(); entry != entries.end();) {
    const Material material = Material::Of(entry->position.board());
    std::string steps;
    std::uint64_t count = 0;
    std::uint64_t previous = 0;
    for (; entry != entries.end() && Material::Of(entry->position.board()) == material; ++entry) {
      const std::uint64_t code = ZugzwangCode(entry->position.board(), entry->full_point);
      PutNumber(code - std::exchange(previous, code), steps);
      ++count;
    }
    PutText(material.Name(), bytes);
    PutNumber(count, bytes);
    PutText(steps, bytes);
  }
  return bytes;
}

PackedZugzwangs::PackedZugzwangs(std::string_view bytes) {
  assert(bytes.starts_with(kListHeading));
  PackedBytes rest(bytes.substr(kListHeading.size()));
  men_ = static_cast<int>(rest.TakeNumber());
  while (!rest.AtEnd()) {
    Part& part = parts_.emplace_back();
    part.material = ParseMaterial(rest.TakeText()).value();
    part.first = size_;
    size_ += rest.TakeNumber();
    part.steps = rest.TakeText();
    by_material_[part.material] = &part;
  }
}

std::span<const std::uint64_t> PackedZugzwangs::Part::Codes() const {
  std::call_once(unpacking, [this] {
    std::uint64_t code = 0;
    for (PackedBytes rest(steps); !rest.AtEnd();) codes.push_back(code += rest.TakeNumber());
  });
  return codes;
}

Zugzwang PackedZugzwangs::At(std::size_t number) const {
  const Part& part = *std::prev(std::partition_point(
      parts_.begin(), parts_.end(), [&](const Part& each) { return each.first <= number; }));
  const std::uint64_t code = part.Codes()[number - part.first];
  const Board board = BoardOfCode(MenInOrder(part.material), code);
  return {Position::FromBoard(board, Color::kWhite).value(), (code & 1) != 0};
}

std::optional<std::size_t> PackedZugzwangs::Find(const Board& board, Color loser) const {
  if (loser == Color::kWhite) return Find(SwapColors(board), Color::kBlack);
  const auto part = by_material_.find(Material::Of(board));
  if (part == by_material_.end()) return std::nullopt;
  const std::span<const std::uint64_t> codes = part->second->Codes();
  for (const Symmetry symmetry : SymmetriesOf(board)) {
    const std::uint64_t code = ZugzwangCode(symmetry(board), false);
    const auto found = std::lower_bound(codes.begin(), codes.end(), code);
    if (found != codes.end() && *found <= code + 1)
      return part->second->first + static_cast<std::size_t>(found - codes.begin());
  }
  return std::nullopt;
}

std::optional<std::size_t> PackedZugzwangs::Find(const Position& position) const {
  if (!Covers(position)) return std::nullopt;
  const std::optional<std::size_t> own = Find(position.board(), position.turn());
  return own ? own : Find(position.board(), Opposite(position.turn()));
}

void PackedZugzwangs::ForEach(
    absl::FunctionRef<bool(const Material&)> is_wanted,
    absl::FunctionRef<void(std::size_t, const Board&, bool)> visit) const {
  for (const Part& part : parts_) {
    if (!is_wanted(part.material)) continue;
    const std::vector<Piece> men = MenInOrder(part.material);
    std::size_t number = part.first;
    for (const std::uint64_t code : part.Codes())
      visit(number++, BoardOfCode(men, code), (code & 1) != 0);
  }
}

const PackedZugzwangs& BuiltInZugzwangs() {
  static const PackedZugzwangs kList(BuiltInZugzwangBytes());
  return kList;
}

}  // namespace miner
