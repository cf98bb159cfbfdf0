#include "heuristics/scoring/themes.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/motifs/mate_picture.h"
#include "chess/notation/spelling.h"
#include "chess/play/legal_moves.h"
#include "heuristics/ideas/line_play.h"
#include "heuristics/ideas/manoeuvres.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/tries.h"
#include "heuristics/scoring/zugzwang.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

class HighlightFinder {
 public:
  HighlightFinder(Oracle& oracle, Goal goal, const Position& start, std::span<const Move> line)
      : oracle_(oracle), goal_(goal), line_(line), positions_(PositionsAlong(start, line)) {}

  absl::StatusOr<std::vector<Highlight>> Find() {
    if (const auto ply = FindSwitchback(line_)) Note({Theme::kSwitchback, *ply});
    if (const auto ply = FindSystematicMovement(line_)) Note({Theme::kSystematicMovement, *ply});
    if (const auto ply = FindIndian(positions_, line_)) Note({Theme::kIndian, *ply});
    const Position& end = positions_.back();
    if (!line_.empty() && IsStalemate(end)) Note({Theme::kStalemate, line_.size() - 1});
    if (!line_.empty() && IsCheckmate(end) && SelfBlocks(end).Any())
      Note({Theme::kSelfBlock, FindActiveSelfBlock(end, line_).value_or(line_.size() - 1)});
    for (std::size_t ply = 0; ply < line_.size(); ++ply) {
      if (IsNovotny(positions_[ply], line_[ply], line_.subspan(ply + 1)))
        Note({Theme::kNovotny, ply});
    }
    for (std::size_t ply = 0; ply < line_.size(); ply += 2) {
      // A piece given for the last pawn is no surprise.
      const bool only_liquidates = line_[ply].IsCapture() && ply + 1 == line_.size();
      if (IsSacrifice(positions_[ply], line_[ply]) && !only_liquidates)
        Note({Theme::kSacrifice, ply});
      MINER_RETURN_IF_ERROR(NoteStalemate(ply));
      MINER_RETURN_IF_ERROR(NoteZugzwang(ply));
      MINER_RETURN_IF_ERROR(NoteForeplan(ply));
    }
    MINER_ASSIGN_OR_RETURN(const std::optional<Move> forced,
                           ForcedUnderPromotion(oracle_, goal_, positions_.back()));
    if (forced && !line_.empty())
      Note({Theme::kUnderPromotion, line_.size() - 1, line_.size(), {*forced}});
    for (const std::size_t first : {0U, 1U}) {
      for (std::size_t ply = first; ply < line_.size(); ply += 2) {
        if (IsUnderPromotionWithPoint(ply)) Note({Theme::kUnderPromotion, ply});
      }
    }
    std::vector<Highlight> highlights;
    for (auto& [theme, highlight] : found_) highlights.push_back(std::move(highlight));
    return highlights;
  }

 private:
  void Note(const Highlight& highlight) { found_.try_emplace(highlight.theme, highlight); }

  // To the loser a rook or a bishop offers nothing that a queen does not, but stalemate.
  [[nodiscard]] bool IsUnderPromotionWithPoint(std::size_t ply) const {
    const Move& move = line_[ply];
    if (!move.IsUnderPromotion()) return false;
    return goal_ == Goal::kDraw || positions_[ply].turn() == Color::kWhite ||
           move.promotion == Role::kKnight || CanStalemate(positions_[ply + 1]);
  }

  absl::Status NoteStalemate(std::size_t ply) {
    if (found_.contains(Theme::kStalemate)) return absl::OkStatus();
    std::vector<Try> tries;  // Only a win has stalemates to avoid.
    if (goal_ == Goal::kWin) {
      MINER_ASSIGN_OR_RETURN(
          tries, FindTries(oracle_, goal_, positions_[ply], line_[ply], kManyRefutations));
    }
    const Highlight shown = StalemateAside(goal_, positions_[ply], line_[ply], tries, ply);
    if (!shown.aside.empty()) Note(shown);
    return absl::OkStatus();
  }

  absl::Status NoteZugzwang(std::size_t ply) {
    if (found_.contains(Theme::kThematicTry)) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(const bool zugzwang,
                           IsReciprocalZugzwang(oracle_, goal_, positions_[ply + 1]));
    if (!zugzwang) return absl::OkStatus();
    Note({Theme::kZugzwang, ply});
    MINER_ASSIGN_OR_RETURN(const auto tries,
                           ThematicTries(oracle_, goal_, std::span(positions_).first(ply + 2)));
    if (tries.empty()) return absl::OkStatus();
    found_[Theme::kZugzwang].ply = ply;
    Note({Theme::kThematicTry, ply, tries.front().ply, tries.front().play});
    return absl::OkStatus();
  }

  absl::Status NoteForeplan(std::size_t ply) {
    for (std::size_t early = 0; early + 2 <= ply; early += 2) {
      MINER_ASSIGN_OR_RETURN(const auto shown,
                             PlanPlayedTooSoon(oracle_, goal_, positions_, line_, early, ply));
      for (const Highlight& highlight : shown) Note(highlight);
    }
    return absl::OkStatus();
  }

  Oracle& oracle_;
  Goal goal_;
  std::span<const Move> line_;
  std::vector<Position> positions_;
  std::map<Theme, Highlight> found_;
};

}  // namespace

absl::StatusOr<std::vector<Theme>> ParseThemes(const std::string& text) {
  const auto letters = [](const std::string& name) {
    return absl::StrReplaceAll(absl::AsciiStrToLower(name), {{"-", ""}, {"_", ""}, {" ", ""}});
  };
  std::vector<Theme> themes;
  const std::vector<std::string> names = absl::StrSplit(text, ',');
  for (const std::string& name : names) {
    const auto* const theme = std::find_if(kAllThemes.begin(), kAllThemes.end(), [&](Theme known) {
      return letters(ThemeName(known)) == letters(name);
    });
    if (theme == kAllThemes.end()) {
      std::string message = Quoted(name) + " is not among the themes:";
      for (const Theme known : kAllThemes) message.append(" ").append(ThemeName(known));
      return absl::InvalidArgumentError(message);
    }
    themes.push_back(*theme);
  }
  return themes;
}

Highlight StalemateAside(Goal goal, const Position& position, const Move& move,
                         std::span<const Try> tries, std::size_t ply) {
  if (goal == Goal::kDraw) {
    const Position offered = position.After(move);
    for (const Move& capture : LegalMovesTo(offered, offered.board().Of(Color::kWhite))) {
      if (IsStalemate(offered.After(capture)))
        return Highlight{Theme::kStalemate, ply, ply + 1, {capture}};
    }
    return Highlight();
  }
  for (const Try& attempt : tries) {
    if (attempt.plausibility < kPlausible) break;
    // Otherwise the try fails without the stalemate too.
    if (attempt.refutations.size() > 1) continue;
    std::vector<Move> trap = StalemateTrap(position, attempt);
    if (!trap.empty()) return Highlight{Theme::kStalemate, ply, ply, std::move(trap)};
  }
  return Highlight();
}

absl::StatusOr<std::vector<Highlight>> PlanPlayedTooSoon(Oracle& oracle, Goal goal,
                                                         std::span<const Position> positions,
                                                         std::span<const Move> line,
                                                         std::size_t early, std::size_t ply) {
  std::vector<Highlight> shown;
  const Position& before = positions[early];
  const Board& later = positions[ply].board();
  if (!DiffersByOneMan(before.board(), later) || line[early] == line[ply] ||
      !IsLegal(before, line[ply], oracle.rules()))
    return shown;
  MINER_ASSIGN_OR_RETURN(const bool works,
                         OrIfOutOfReach(Achieves(oracle, goal, before.After(line[ply])), true));
  if (works) return shown;
  MINER_ASSIGN_OR_RETURN(const std::vector<Move> refutations,
                         OrIfOutOfReach(RepliesThatRefute(oracle, before.After(line[ply]), goal)));
  if (refutations.empty()) return shown;
  if (refutations.size() == 1 && early + 4 <= ply &&
      before.board().King(Color::kWhite) == later.King(Color::kWhite))
    shown.push_back({Theme::kForeplan, ply, early, {line[ply], refutations.front()}});

  // A plan is more than one move: it runs on as in the solution, or just one defence stops it.
  const bool runs_on =
      ply + 2 < line.size() && std::ranges::count(refutations, line[ply + 1]) > 0 &&
      IsLegal(before.AfterLine(line.subspan(ply, 2)), line[ply + 2], oracle.rules());
  if (runs_on || (refutations.size() == 1 && ply + 2 < line.size()))
    shown.push_back({Theme::kLogicalTry,
                     ply,
                     early,
                     {line[ply], runs_on ? line[ply + 1] : refutations.front()}});
  return shown;
}

std::optional<Highlight> FindPlanPutOff(std::span<const Position> positions,
                                        std::span<const LineMove> line) {
  for (std::size_t early = 0; early < line.size(); early += 2) {
    if (line[early].standing != Standing::kOnlyMove) continue;
    for (std::size_t ply = early + 2; ply + 2 < line.size(); ply += 2) {
      if (line[early].move == line[ply].move ||
          !DiffersByOneMan(positions[early].board(), positions[ply].board()))
        continue;
      Position position = positions[early];
      const auto is_playable = [&position](const LineMove& step) {
        if (!IsLegal(position, step.move, Rules::kCodex)) return false;
        position = position.After(step.move);
        return true;
      };
      if (std::ranges::all_of(line.subspan(ply, 3), is_playable))
        return Highlight{Theme::kLogicalTry, ply, early, {line[ply].move}};
    }
  }
  return std::nullopt;
}

absl::StatusOr<std::optional<Move>> ForcedUnderPromotion(Oracle& oracle, Goal goal,
                                                         const Position& position) {
  const Bitboard pawns = position.board().Of(Piece{Color::kWhite, Role::kPawn});
  if (position.turn() != Color::kWhite || (pawns & Bitboard::Rank(6)).Empty()) return std::nullopt;
  std::optional<Move> best;
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    const absl::StatusOr<bool> works = Achieves(oracle, goal, position.After(move));
    MINER_RETURN_IF_ERROR(UnlessOutOfReach(works.status()));
    if (!works.ok() || (*works && !move.IsUnderPromotion())) return std::nullopt;
    if (*works && (!best || move.promotion < best->promotion)) best = move;
  }
  return best;
}

absl::StatusOr<std::vector<Highlight>> FindHighlights(Oracle& oracle, Goal goal,
                                                      const Position& start,
                                                      std::span<const Move> line) {
  return HighlightFinder(oracle, goal, start, line).Find();
}

std::vector<Theme> ThemesOf(std::span<const Highlight> highlights) {
  std::vector<Theme> themes;
  for (const Highlight& highlight : highlights) themes.push_back(highlight.theme);
  return themes;
}

absl::StatusOr<std::vector<Theme>> FindThemes(Oracle& oracle, Goal goal, const Position& start,
                                              std::span<const Move> line) {
  MINER_ASSIGN_OR_RETURN(const auto highlights, FindHighlights(oracle, goal, start, line));
  return ThemesOf(highlights);
}

}  // namespace miner
