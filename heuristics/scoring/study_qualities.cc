#include "heuristics/scoring/study_qualities.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>
#include <string>

#include "chess/play/legal_moves.h"
#include "heuristics/ideas/manoeuvres.h"
#include "heuristics/ideas/mate_picture.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr double kUsualLength = 10;  // In moves.
constexpr double kLeastLength = 4;
constexpr double kFullSurprise = 3;  // In pawns.

double SurpriseOf(const Position& position, const Move& key) {
  const double own = Appeal(position, key);
  double best = own;
  for (const Move& move : LegalMoves(position)) best = std::max(best, Appeal(position, move));
  return std::min(1.0, (best - own) / kFullSurprise);
}

double ShareOfMenThatMove(const Position& start, std::span<const Move> line) {
  Bitboard unmoved = start.board().Occupied();
  int movers = 0;
  for (const Move& move : line) {
    movers += unmoved.Has(move.from) ? 1 : 0;
    unmoved = unmoved.Without(move.from).Without(move.to);
  }
  return static_cast<double>(movers) / start.MenCount();
}

}  // namespace

absl::StatusOr<Qualities> QualitiesOf(Oracle& oracle, Goal goal, const Position& start,
                                      const MainLine& line, std::span<const Theme> themes,
                                      const Ending& ending) {
  Qualities qualities;
  if (line.moves.empty()) return qualities;
  const std::vector<Move> moves = MovesOf(line.moves);
  const Position last = start.AfterLine(moves);
  const auto note = [&qualities](Quality quality, bool holds) {
    if (holds) qualities[quality] = 1;
  };
  const auto shows = [themes](Theme theme) { return std::ranges::count(themes, theme) > 0; };

  MINER_ASSIGN_OR_RETURN(const double difficulty, Difficulty(oracle, goal, start, line.moves));
  qualities[Quality::kTries] = std::log2(1 + difficulty);
  const double length = std::ceil(static_cast<double>(moves.size()) / 2);
  qualities[Quality::kLength] = std::log2(1 + length);
  qualities[Quality::kBrief] = std::max(0.0, kLeastLength - length);
  qualities[Quality::kOverlong] = std::max(0.0, length - kUsualLength) / 5;
  qualities[Quality::kSurprisingKey] = SurpriseOf(start, moves.front());
  qualities[Quality::kEconomy] = ShareOfMenThatMove(start, moves);
  note(Quality::kCapturingKey, moves.front().IsCapture());
  note(Quality::kStartsInCheck, start.InCheck());
  note(Quality::kClearEnd, ending.IsClear());
  note(Quality::kFinale, ending.IsClear() && ending.kind != Ending::Kind::kPlain);
  note(Quality::kModelFinale,
       ending.IsClear() && IsFinale(last) && MatePicture::Of(last).Has(MatePicture::Trait::kModel));
  note(Quality::kSacrifice, shows(Theme::kSacrifice));
  note(Quality::kZugzwang, shows(Theme::kZugzwang));
  note(Quality::kThematicTry, shows(Theme::kThematicTry));
  note(Quality::kStalemateMotive, shows(Theme::kStalemate));
  note(Quality::kManoeuvre,
       shows(Theme::kForeplan) || shows(Theme::kSystematicMovement) || shows(Theme::kEcho));
  note(Quality::kSecondLine, !line.others.empty());
  note(Quality::kQueenEnding,
       start.board().Of(Role::kQueen).Empty() && HasQueenEnding(start, moves));
  for (const LineMove& step : line.moves) {
    if (step.standing == Standing::kMinorDual) qualities[Quality::kMinorDuals] += 1;
    note(Quality::kUnderPromotion,
         step.standing != Standing::kDefence && step.move.IsUnderPromotion());
  }
  return qualities;
}

const ScoreWeights& WeightsOfScore() {
  static const ScoreWeights kWeights = [] {
    ScoreWeights weights;
    std::istringstream rows{std::string(ScoreWeightsTable())};
    rows.imbue(std::locale::classic());
    std::string name;
    for (std::size_t i = 0; i < kQualityNames.size(); ++i)
      rows >> name >> weights.prior.items[i] >> weights.fitted.items[i];
    return weights;
  }();
  return kWeights;
}

double ScoreOf(const Qualities& qualities) {
  return std::inner_product(qualities.items.begin(), qualities.items.end(),
                            WeightsOfScore().fitted.items.begin(), 0.0);
}

}  // namespace miner
