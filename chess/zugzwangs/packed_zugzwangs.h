// A whole list of reciprocal zugzwangs, at a few bytes each, and the one that comes with the
// program. docs/formats.md gives the format.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "chess/notation/zugzwang_file.h"

namespace miner {

// `entries` are ZugzwangEntries, of every material of up to `men` men. Depths are left out.
[[nodiscard]] std::string PackZugzwangs(std::span<const Zugzwang> entries, int men);

// Its entries are numbered from 0, in their order. Thread-safe. A material is unpacked when it is
// first needed.
class PackedZugzwangs {
 public:
  // The bytes must be those of PackZugzwangs, and outlive this.
  explicit PackedZugzwangs(std::string_view bytes);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] int men() const { return men_; }
  [[nodiscard]] Zugzwang At(std::size_t number) const;

  // Whether the list would have this position, were it a zugzwang under the Codex.
  [[nodiscard]] bool Covers(const Position& position) const {
    return position.MenCount() <= men_ && position.castling_rooks().Empty() &&
           !position.en_passant();
  }
  // The entry, in any orientation, if `loser` loses with the move and otherwise does not.
  [[nodiscard]] std::optional<std::size_t> Find(const Board& board, Color loser) const;
  // The same whoever loses, the side to move first; nothing for a position that is not covered.
  [[nodiscard]] std::optional<std::size_t> Find(const Position& position) const;

  // Calls `visit(number, board, full_point)` for the entries of the wanted materials, in order.
  void ForEach(absl::FunctionRef<bool(const Material&)> is_wanted,
               absl::FunctionRef<void(std::size_t, const Board&, bool)> visit) const;

 private:
  // A code is the squares of OrderOfMen, in six bits each, and then a bit for a full point.
  struct Part {
    Material material;
    std::size_t first = 0;
    std::string_view steps;
    mutable std::once_flag unpacking;
    mutable std::vector<std::uint64_t> codes;

    [[nodiscard]] std::span<const std::uint64_t> Codes() const;
  };

  int men_ = 0;
  std::size_t size_ = 0;
  std::deque<Part> parts_;
  std::map<Material, const Part*> by_material_;
};

// All those of up to six men. tools/make_zugzwang_list.cc writes them.
[[nodiscard]] const PackedZugzwangs& BuiltInZugzwangs();

}  // namespace miner
