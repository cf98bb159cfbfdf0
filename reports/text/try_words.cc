#include "reports/text/try_words.h"

#include "absl/strings/str_cat.h"
#include "heuristics/commentary/plan.h"
#include "reports/text/check_words.h"
#include "reports/text/line.h"

namespace miner {
namespace {

std::string ReasonWords(const Position& end, Color solver, Goal goal, FailedTry::Point point) {
  using Point = FailedTry::Point;
  const std::string own = ColorName(solver);
  const std::string other = ColorName(Opposite(solver));
  switch (point) {
    case Point::kPlainResult:
      return goal == Goal::kWin ? ", and what is left does not win"
                                : ", and " + other + " wins easily";
    case Point::kMate:
      return "";
    case Point::kStalemate:
      return ", stalemate";
    case Point::kRepetition:
      return ", and " + own + " makes no progress";
    case Point::kWrongSideToMove:
      return ", and it is " + own + " who is in zugzwang";
    case Point::kNoStalemate:
      return absl::StrCat(", and there is no stalemate, since ",
                          ManWords(FirstLegalMove(end).role, FirstLegalMove(end).from),
                          " can still move");
    case Point::kNone:
      break;
  }
  return absl::StrCat(", and ", other, goal == Goal::kWin ? " holds" : " wins");
}

// The boards differ by one man.
std::string ChangeWords(const Board& before, const Board& after) {
  Bitboard left;
  Bitboard entered;
  for (const Square square : before.Occupied() | after.Occupied()) {
    if (before.At(square) == after.At(square)) continue;
    if (before.At(square)) left = left.With(square);
    if (after.At(square)) entered = entered.With(square);
  }
  const Piece man = before.At(left.First()).value();
  const std::string name = absl::StrCat(ColorName(man.color), "'s ", RoleName(man.role));
  if (entered.Empty()) return absl::StrCat(name, " is gone from ", left.First().Name());
  const Piece now = after.At(entered.First()).value();
  return absl::StrCat(
      name,
      now == man ? " stands on " : absl::StrCat(" has given way to a ", RoleName(now.role), " on "),
      entered.First().Name(), now == man ? " instead of " + left.First().Name() : "");
}

}  // namespace

std::string ManWords(Role role, Square square) {
  return role == Role::kPawn ? absl::StrCat("the ", square.Name().substr(0, 1), "-pawn")
                             : absl::StrCat("the ", RoleName(role));
}

std::string TryText(const Position& position, Goal goal, std::span<const Move> play,
                    FailedTry::Point point, const std::optional<Position>& later) {
  const std::string attempt = NumberedMove(position, play.front()) + "?";
  const std::string reason = ReasonWords(position.AfterLine(play), position.turn(), goal, point);
  if (play.size() == 1)
    return attempt + (point == FailedTry::Point::kStalemate ? " is stalemate." : " fails.");
  const std::string text =
      absl::StrCat(attempt, later ? " is too soon: " : " fails to ",
                   NumberedLine(position.After(play.front()), play.subspan(1)), reason, ".");
  if (!later) return text;
  return absl::StrCat(text, " It works at move ", later->move_number(), ", when ",
                      ChangeWords(position.board(), later->board()), ".");
}

}  // namespace miner
