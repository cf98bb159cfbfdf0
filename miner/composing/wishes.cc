#include "miner/composing/wishes.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "chess/notation/spelling.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "miner/family/family_options.h"
#include "miner/ideas/game_search.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr double kMeritOfWish = 3;
constexpr double kMeritOfWantedMan = 1;
constexpr double kCostOfFurtherMan = 0.3;
// Few men that are put back can then be moved there soundly, and each makes it harder for the
// others.
constexpr double kCostOfIdleVictim = 0.5;  // Times the square of their number.
constexpr int kMostIdleVictims = 3;
constexpr double kMeritOfFitDiagram = 1.0;
// A piece that has just been put back is likely to become a sacrifice with the next take-back.
constexpr double kHopeOfSacrifice = 1.6;

std::optional<Role> TakePiece(absl::string_view& rest) {
  const std::optional<Role> role =
      rest.empty() ? std::nullopt : RoleFromLetter(rest.front() == 'S' ? 'N' : rest.front());
  if (role) rest.remove_prefix(1);
  return role;
}

std::optional<Square> TakeSquare(absl::string_view& rest) {
  const std::optional<Square> square =
      rest.size() < 2 ? std::nullopt : Square::Parse({rest.data(), 2});
  if (square) rest.remove_prefix(2);
  return square;
}

// Whether White's first move, or Black's reply, leaves the other side little choice.
bool BeginsWithForce(const Sketch& sketch) {
  Position position = sketch.start;
  for (const LineMove& step : sketch.Prelude().first(std::min<std::size_t>(2, sketch.plies))) {
    const Position after = position.After(step.move);
    if (position.InCheck() || after.InCheck() || step.move.IsCapture() || step.move.promotion ||
        IsSacrifice(position, step.move))
      return true;
    position = after;
  }
  return false;
}

// Whether enough take-backs are left to move each man that is taken.
bool HasTimeForVictims(const Sketch& sketch, const Wishes& wishes) {
  const int plies_left = 2 * (wishes.most_moves - sketch.Moves()) + 1;
  return sketch.idle_victims.Count() <= std::min(kMostIdleVictims, plies_left);
}

bool AddsOnly(const Sketch& sketch, std::vector<Piece> men) {
  Color victim = sketch.start.turn();
  for (const LineMove& step : sketch.Prelude()) {
    victim = Opposite(victim);
    if (!step.move.captured) continue;
    const auto man = std::ranges::find(men, Piece{victim, *step.move.captured});
    if (man == men.end()) return false;
    men.erase(man);
  }
  return true;
}

bool Shows(const Sketch& sketch, Theme theme) {
  if (theme == Theme::kSacrifice) return sketch.sacrifices[Color::kWhite] > 0;
  const std::vector<Move> moves = MovesOf(sketch.line);
  if (theme == Theme::kLogicalTry || theme == Theme::kForeplan) {
    const std::vector<Position> positions = PositionsAlong(sketch.start, moves);
    const std::size_t key = sketch.start.turn() == Color::kWhite ? 0 : 1;
    const auto shown =
        FindPlanPutOff(std::span(positions).subspan(key), std::span(sketch.line).subspan(key));
    return shown && shown->aside_ply + key < sketch.plies;
  }
  Game game(sketch.start);
  game.AddLine(Game::kRoot, moves);
  return GameSearch::For({}, {theme}, /*in_play=*/false).value().Find(game).has_value();
}

bool HasPattern(const Sketch& sketch, std::span<const MovePattern> pattern) {
  const std::vector<Move> moves = MovesOf(sketch.line);
  return PliesOfPattern(pattern, PositionsAlong(sketch.start, moves), moves).has_value();
}

bool HasSacrifices(const Sketch& sketch, Sacrificer by) {
  return sketch.sacrifices[Color::kWhite] > 0 &&
         (by == Sacrificer::kWhite || sketch.sacrifices[Color::kBlack] > 0);
}

}  // namespace

bool TakeBackPattern::Matches(const Move& move) const {
  return move.role == role && move.to == to && from.value_or(move.from) == move.from &&
         move.IsCapture() == captures && (!captured || captured == move.captured) &&
         move.promotion == promotion;
}

absl::StatusOr<TakeBackPattern> ParseTakeBack(const std::string& text) {
  absl::string_view rest = text;
  TakeBackPattern pattern{text, TakePiece(rest).value_or(Role::kPawn), TakeSquare(rest)};
  pattern.captures = absl::ConsumePrefix(&rest, "x") || absl::ConsumePrefix(&rest, ":");
  if (pattern.captures) pattern.captured = TakePiece(rest);
  absl::ConsumePrefix(&rest, "-");
  std::optional<Square> to = TakeSquare(rest);
  if (!to && !pattern.captures) std::swap(to, pattern.from);
  absl::ConsumePrefix(&rest, "=");
  pattern.promotion = TakePiece(rest);
  if (!to || rest.find_first_not_of("+#!") != absl::string_view::npos)
    return absl::InvalidArgumentError(
        Quoted(text) + " is no take-back; write such as Ng4-f6, Nf6, Kg8xRh8 or e7-e8=Q");
  pattern.to = *to;
  return pattern;
}

std::string TakeBackText(const Move& move) {
  const auto letter = [](std::optional<Role> role) {
    return role ? std::string(1, RoleLetter(*role)) : "";
  };
  return absl::StrCat(move.role == Role::kPawn ? "" : letter(move.role), move.from.Name(),
                      move.IsCapture() ? "x" : "-", letter(move.captured), move.to.Name(),
                      move.promotion ? "=" : "", letter(move.promotion));
}

absl::StatusOr<Piece> ParseAddedMan(std::string_view text) {
  MINER_ASSIGN_OR_RETURN(const Piece man, ParseMan(text));
  if (man.role == Role::kKing) return absl::InvalidArgumentError("a king cannot be added");
  return man;
}

absl::Status CheckWishes(const Wishes& wishes) {
  for (const Theme theme : {Theme::kEcho, Theme::kThematicTry}) {
    if (std::ranges::count(wishes.themes, theme) > 0)
      return absl::InvalidArgumentError(
          absl::StrCat("the theme ", ThemeName(theme),
                       " cannot be put in front of a finale; mine a finale that shows it, and "
                       "compose from that"));
  }
  return absl::OkStatus();
}

bool MayGrowInto(const Sketch& sketch, const Wishes& wishes) {
  const Move& move = sketch.line.front().move;
  const auto matches = [&move](const TakeBackPattern& pattern) { return pattern.Matches(move); };
  const bool is_whites = sketch.start.turn() == Color::kWhite;
  if (sketch.plies <= wishes.dictated.size()) return matches(wishes.dictated[sketch.plies - 1]);
  return sketch.start.MenCount() <= wishes.most_men &&
         (wishes.any_diagram || wishes.needs_all_men || HasTimeForVictims(sketch, wishes)) &&
         sketch.Moves() + (is_whites || sketch.plies % 2 == 1 ? 0 : 1) <= wishes.most_moves &&
         std::ranges::none_of(wishes.forbidden, matches) &&
         (wishes.men.empty() || AddsOnly(sketch, wishes.men)) &&
         (!wishes.forcing || !is_whites || BeginsWithForce(sketch));
}

std::optional<Shortfall> ShortfallOf(const Sketch& sketch, const Wishes& wishes) {
  const Move& key = sketch.line.front().move;
  if (sketch.Moves() < wishes.least_moves || sketch.plies < wishes.dictated.size())
    return Shortfall::kMoves;
  if (sketch.start.MenCount() < wishes.least_men ||
      (wishes.needs_all_men && std::cmp_less(sketch.added_men, wishes.men.size())))
    return Shortfall::kMen;
  if (wishes.sacrifice && !HasSacrifices(sketch, *wishes.sacrifice)) return Shortfall::kSacrifice;
  if (wishes.quiet_key && (key.IsCapture() || key.promotion || sketch.start.After(key).InCheck()))
    return Shortfall::kKey;
  if (!std::ranges::all_of(wishes.themes, [&sketch](Theme theme) { return Shows(sketch, theme); }))
    return Shortfall::kTheme;
  if (!wishes.pattern.empty() && !HasPattern(sketch, wishes.pattern)) return Shortfall::kPattern;
  if (!wishes.any_diagram && BlemishOf(sketch)) return Shortfall::kDiagram;
  return std::nullopt;
}

double PromiseOf(const Sketch& sketch, const Wishes& wishes) {
  const int men = sketch.start.MenCount();
  const int wanted = wishes.needs_all_men ? men : std::max(wishes.least_men, wishes.liked_men);
  const int idle = sketch.WaitingVictims().Count();
  double promise = sketch.merit + kMeritOfWantedMan * std::min(men - idle, wanted) -
                   kCostOfFurtherMan * std::max(0, men - wanted) - kCostOfIdleVictim * idle * idle;
  if (sketch.start.turn() == Color::kWhite && !BlemishOf(sketch)) promise += kMeritOfFitDiagram;
  const Move& newest = sketch.line.front().move;
  if (newest.captured.value_or(Role::kPawn) != Role::kPawn &&
      sketch.sacrifices[Opposite(sketch.start.turn())] == 0)
    promise += kHopeOfSacrifice;
  if (wishes.sacrifice) {
    promise += sketch.sacrifices[Color::kWhite] > 0 ? kMeritOfWish : 0;
    promise += HasSacrifices(sketch, *wishes.sacrifice) ? kMeritOfWish : 0;
  }
  for (const Theme theme : wishes.themes) promise += Shows(sketch, theme) ? kMeritOfWish : 0;
  if (!wishes.pattern.empty() && HasPattern(sketch, wishes.pattern)) promise += kMeritOfWish;
  return promise;
}

}  // namespace miner
