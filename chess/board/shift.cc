#include "chess/board/shift.h"

#include <algorithm>
#include <cstdlib>

namespace miner {

std::optional<Board> Shifted(const Board& board, Shift shift) {
  if (shift == Shift()) return board;
  Board shifted;
  for (const Square square : board.Occupied()) {
    const std::optional<Square> target = square.Offset(shift.files, shift.ranks);
    if (!target) return std::nullopt;
    shifted.Put(*board.At(square), *target);
  }
  return shifted;
}

std::vector<Shift> ShiftsOf(const Board& board) {
  Shift least{-7, -7};
  Shift most{7, 7};
  for (const Square square : board.Occupied()) {
    least = {std::max(least.files, -square.file()), std::max(least.ranks, -square.rank())};
    most = {std::min(most.files, 7 - square.file()), std::min(most.ranks, 7 - square.rank())};
  }
  std::vector<Shift> shifts;
  for (int ranks = least.ranks; ranks <= most.ranks; ++ranks) {
    for (int files = least.files; files <= most.files; ++files) {
      if (files != 0 || ranks != 0) shifts.push_back({files, ranks});
    }
  }
  std::stable_sort(shifts.begin(), shifts.end(), [](Shift a, Shift b) {
    return std::abs(a.files) + std::abs(a.ranks) < std::abs(b.files) + std::abs(b.ranks);
  });
  return shifts;
}

}  // namespace miner
