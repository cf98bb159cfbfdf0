#include "miner/ideas/theme_play.h"

#include <algorithm>

#include "heuristics/ideas/line_play.h"
#include "heuristics/ideas/manoeuvres.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::size_t kLongestForeplan = 6;  // In plies, before the plan itself.
constexpr std::size_t kLongestPeriod = 4;
constexpr std::size_t kLongestIndian = 7;

// Goes through the graph's lines from one position, depth first.
class ThemeSeeker {
 public:
  ThemeSeeker(const PlayGraph& graph, Theme theme, const Position& start)
      : graph_(graph), theme_(theme), positions_({start}) {}

  absl::StatusOr<bool> Seek() {
    for (const Move& move : graph_.MovesFrom(positions_.back())) {
      line_.push_back(move);
      positions_.push_back(positions_.back().After(move));
      MINER_ASSIGN_OR_RETURN(bool is_shown, IsShown());
      if (!is_shown && MayYetShow()) {
        MINER_ASSIGN_OR_RETURN(is_shown, Seek());
      }
      if (is_shown) return true;
      line_.pop_back();
      positions_.pop_back();
    }
    return false;
  }

  [[nodiscard]] const std::vector<Move>& line() const { return line_; }

 private:
  absl::StatusOr<bool> IsShown() const {
    if (theme_ == Theme::kNovotny) return IsNovotny(positions_[0], line_[0]);
    if (theme_ == Theme::kIndian)
      return line_.size() % 2 == 1 &&
             FindIndian(positions_, line_).value_or(line_.size()) + 1 < line_.size();
    if (theme_ == Theme::kSystematicMovement)
      return line_.size() % 2 == 1 && FindSystematicMovement(line_) == 0U;
    const std::size_t after_plan = theme_ == Theme::kLogicalTry ? 3 : 1;
    if (line_.size() % 2 == 0 || line_.size() < after_plan + 2) return false;
    MINER_ASSIGN_OR_RETURN(const auto shown,
                           PlanPlayedTooSoon(graph_.oracle(), graph_.options().goal, positions_,
                                             line_, 0, line_.size() - after_plan));
    return std::ranges::count(shown, theme_, &Highlight::theme) > 0;
  }

  [[nodiscard]] bool MayYetShow() const {
    const std::size_t plies = line_.size();
    if (theme_ == Theme::kNovotny) return false;
    if (theme_ == Theme::kIndian)
      return plies < kLongestIndian && line_[0].role != Role::kKing &&
             line_[0].role < Role::kKnight && (plies == 1 || line_.back().from != line_[0].to);
    if (theme_ == Theme::kSystematicMovement) return MayRepeat(2) || MayRepeat(kLongestPeriod);
    // All the men but one must come back, and the plan may have begun.
    const auto is_ready = [this](std::size_t ply) {
      return DiffersByOneMan(positions_[0].board(), positions_[ply].board());
    };
    if (theme_ == Theme::kLogicalTry && plies >= 3 && is_ready((plies - 1) / 2 * 2)) return true;
    const int away =
        (positions_[0].board().Occupied() & ~positions_.back().board().Occupied()).Count();
    return plies <= kLongestForeplan &&
           std::cmp_less_equal(away, 1 + std::min<std::size_t>(2, kLongestForeplan - plies));
  }

  // Whether each move so far repeats that of one period before, shifted alike.
  [[nodiscard]] bool MayRepeat(std::size_t period) const {
    if (line_.size() > 3 * period) return false;
    for (std::size_t ply = period; ply < std::min(line_.size(), 3 * period); ++ply) {
      const Move& model = line_[ply - period];
      const int files = line_[period].to.file() - line_[0].to.file();
      const int ranks = line_[period].to.rank() - line_[0].to.rank();
      if (line_[ply].role != model.role || model.to.Offset(files, ranks) != line_[ply].to)
        return false;
    }
    return true;
  }

  const PlayGraph& graph_;
  Theme theme_;
  std::vector<Position> positions_;
  std::vector<Move> line_;
};

}  // namespace

bool HasMenFor(Theme theme, const Board& men) {
  const Bitboard line_pieces = men.Of(Role::kQueen) | men.Of(Role::kRook) | men.Of(Role::kBishop);
  if (theme == Theme::kNovotny) return (line_pieces & men.Of(Color::kBlack)).Several();
  return theme != Theme::kIndian || (line_pieces & men.Of(Color::kWhite)).Any();
}

absl::StatusOr<IdeaLines> PlayShowing(const PlayGraph& graph, Theme theme,
                                      const Position& position) {
  ThemeSeeker seeker(graph, theme, position);
  MINER_ASSIGN_OR_RETURN(const bool is_shown, seeker.Seek());
  return is_shown ? IdeaLines{seeker.line()} : IdeaLines();
}

}  // namespace miner
