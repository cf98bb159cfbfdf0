#include "miner/checking/sides.h"

#include "absl/strings/str_replace.h"
#include "chess/study.h"
#include "chess/symmetry.h"

namespace miner {
namespace {

void MirrorRanks(Move& move) { move = Symmetry::MirrorRanks()(move); }

void MirrorRanks(std::vector<Move>& moves) {
  for (Move& move : moves) MirrorRanks(move);
}

void SwapSides(JudgedMove& move, const Game& swapped) {
  move.before = swapped.position(swapped.parent(move.node));
  MirrorRanks(move.move);
  for (Rival& rival : move.rivals) {
    MirrorRanks(rival.move);
    MirrorRanks(rival.proof);
    MirrorRanks(rival.longest_proof);
  }
}

}  // namespace

Color SideOf(const Game& judged) {
  return judged.TagValue(kTaskOfTag) == ColorName(Color::kBlack) ? Color::kBlack : Color::kWhite;
}

Game SwapSides(const Game& game) {
  Game swapped(SwapColors(game.start()));
  for (const Tag& tag : game.tags()) {
    const bool names_squares = tag.name == "NoCastling" || tag.name == "EnPassant";
    swapped.SetTag(tag.name, names_squares
                                 ? absl::StrReplaceAll(
                                       tag.value, {{"1", "8"}, {"8", "1"}, {"3", "6"}, {"6", "3"}})
                                 : tag.value);
  }
  swapped.SetTag(kTaskOfTag, ColorName(Opposite(SideOf(game))));
  swapped.notes(Game::kRoot) = game.notes(Game::kRoot);
  for (std::size_t index = 1; index < game.NodeCount(); ++index) {
    const Game::Node node = Game::NodeAt(index);
    const Move move = Symmetry::MirrorRanks()(game.move(node));
    swapped.notes(swapped.AddMove(game.parent(node), move)) = game.notes(node);
  }
  return swapped;
}

StudyJudgement SwapSides(StudyJudgement judgement) {
  judgement.game = SwapSides(judgement.game);
  for (JudgedLine& line : judgement.lines) {
    for (JudgedMove& move : line.moves) SwapSides(move, judgement.game);
  }
  for (Finding& finding : judgement.findings) {
    MirrorRanks(finding.line);
    MirrorRanks(finding.longest_line);
    if (finding.better) MirrorRanks(finding.better->move);
  }
  return judgement;
}

Opinion SwapSides(Opinion opinion) {
  opinion.game = SwapSides(opinion.game);
  MirrorRanks(opinion.proposed);
  for (EngineClaim& claim : opinion.claims) {
    MirrorRanks(claim.line);
    if (claim.exact_end) claim.exact_end = Reversed(*claim.exact_end);
  }
  return opinion;
}

bool IsSolversMove(const StudyJudgement& judgement, const JudgedMove& move) {
  return move.before.turn() == SideOf(judgement.game);
}

std::optional<int> SoundToMove(const StudyJudgement& judgement) {
  if (SideOf(judgement.game) == Color::kWhite) return judgement.SoundToMove();
  const std::optional<int> swapped = SwapSides(judgement).SoundToMove();
  // Black's answer to White's first move is still move 1.
  return swapped && judgement.game.start().turn() == Color::kWhite ? *swapped - 1 : swapped;
}

}  // namespace miner
