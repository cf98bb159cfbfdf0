#include "reports/pgn/check_pgn.h"

#include <set>

#include "chess/notation/fen.h"
#include "chess/notation/pgn_writer.h"
#include "chess/notation/twins.h"
#include "heuristics/study/task.h"
#include "reports/pgn/opinion_pgn.h"
#include "reports/text/anticipation_text.h"
#include "reports/text/check_words.h"
#include "reports/text/mining_words.h"
#include "reports/text/opinion_words.h"

namespace miner {
namespace {

void AddRival(Game& game, const JudgedMove& move, const Rival& rival, Goal goal) {
  const Game::Node first = game.AddLine(game.parent(move.node), {&rival.move, 1});
  for (const auto* proof : {&rival.proof, &rival.longest_proof}) {
    if (!proof->empty()) game.AddLine(first, std::span(*proof).subspan(1));
  }
  Notes& notes = game.notes(first);
  if (rival.IsMinorDual()) notes.Add(Marker::kMinorDual);
  if (rival.kind == Rival::Kind::kDual && move.part != JudgedMove::Part::kProof) {
    notes.Add(Marker::kCook);
  }
  notes.AddComment(RivalText(move, rival, goal));
}

void AnnotateMove(Game& game, const JudgedMove& move, const JudgedMove* previous, Goal goal) {
  Notes& notes = game.notes(move.node);
  const bool unmarked = !notes.Has(Nag::kBrilliant) && !notes.Has(Nag::kInteresting);
  if (move.standing == Standing::kOnlyMove && unmarked) notes.Add(Nag::kGood);
  if (move.standing == Standing::kWrong) notes.nags = {Nag::kMistake};
  if (!move.outcome && previous == nullptr) notes.AddComment("Out of reach of the tables.");
  if (move.outcome && previous != nullptr && !previous->outcome)
    notes.AddComment("Checked exactly from here.");
  const auto is_extension = [](const JudgedMove* some) {
    return some != nullptr && some->part == JudgedMove::Part::kExtension;
  };
  if (is_extension(&move) && !is_extension(previous)) notes.before = "The solver's line:";
  for (const Rival& rival : move.rivals) AddRival(game, move, rival, goal);
}

// What the verdict says is not said again.
void AnnotateFinding(Game& game, const StudyJudgement& judgement, const Finding& finding,
                     const std::string& verdict) {
  const bool is_whites = judgement.side == Color::kWhite;
  const Nag solver_in_zugzwang = is_whites ? Nag::kWhiteInZugzwang : Nag::kBlackInZugzwang;
  const Nag defender_in_zugzwang = is_whites ? Nag::kBlackInZugzwang : Nag::kWhiteInZugzwang;
  if (finding.kind == Finding::Kind::kThematicTry) {
    const Game::Node first = game.AddLine(finding.node, std::span(finding.line).first(1));
    game.notes(first).Add(Nag::kMistake);
    if (game.notes(first).comment.find("thematic try") == std::string::npos)
      game.notes(first).AddComment("thematic try");
    game.notes(game.AddLine(finding.node, finding.line)).Add(solver_in_zugzwang);
    return;
  }
  // At the end of a line the proof would pass for more of the solution; the comment has it too.
  if (!game.children(finding.node).empty()) {
    game.AddLine(finding.node, finding.line);
    game.AddLine(finding.node, finding.longest_line);
  }
  if (finding.kind == Finding::Kind::kNaturalTry && !finding.line.empty()) {
    const std::optional<Game::Node> first = game.FindChild(finding.node, finding.line.front());
    if (first && game.notes(*first).nags.empty()) game.notes(*first).Add(Nag::kMistake);
  }
  Notes& notes = game.notes(finding.node);
  if (finding.kind == Finding::Kind::kShouldEnd) notes.Add(Marker::kEnd);
  if (finding.kind == Finding::Kind::kZugzwang) {
    notes.Add(defender_in_zugzwang);
    for (const Game::Node node : finding.repeats) game.notes(node).Add(defender_in_zugzwang);
  }
  const std::string text = FindingText(judgement, finding);
  if (verdict.find(text) == std::string::npos) notes.AddComment(text);
}

// A game needs a legal start, so another may stand in until it is written.
Game UnjudgedGame(const GameRecord& record) {
  if (record.game) return *record.game;
  Game game(InitialPosition());
  for (const Tag& tag : record.tags) game.SetTag(tag.name, tag.value);
  game.notes(Game::kRoot).AddComment(record.unplayed);
  return game;
}

}  // namespace

Game AnnotatedGame(const StudyJudgement& judgement, const std::string& verdict) {
  Game game = judgement.game;
  SetTask(game, judgement.goal, judgement.side);
  std::set<Game::Node> annotated;
  for (const JudgedLine& line : judgement.lines) {
    const JudgedMove* previous = nullptr;
    for (const JudgedMove& move : line.moves) {
      if (annotated.insert(move.node).second) AnnotateMove(game, move, previous, judgement.goal);
      previous = &move;
    }
  }
  for (const Finding& finding : judgement.findings)
    AnnotateFinding(game, judgement, finding, verdict);
  return game;
}

std::string CheckedStudyPgn(const CheckRequest& request, const CheckedEntry& study) {
  // A part that could not be made has no position, and the diagram must not pass for it.
  if (!study.record.game && !study.record.setup) return "";
  Game game = study.judgement ? AnnotatedGame(*study.judgement, VerdictText(study))
                              : UnjudgedGame(study.record);
  if (study.part) game.SetTag(kPartTag, std::string(1, study.part->letter));
  game.SetTag("Annotator", "miner check");
  game.SetTag("Verdict", VerdictName(study.verdict));
  if (study.opinion) {
    game.SetTag("Opinion", VerdictName(study.opinion->verdict));
    SetTask(game, study.opinion->goal, study.opinion->side);
    AddOpinion(game, *study.opinion);
  }
  Notes& notes = game.notes(Game::kRoot);
  notes.AddComment(VerdictText(study));
  if (study.opinion) notes.AddComment(OpinionText(*study.opinion));
  for (const Anticipation& known : study.anticipations)
    notes.AddComment(AnticipationText(known) + ".");
  if (study.indicators.HasPlace()) {
    notes.AddComment(MiningText(study));
    notes.AddComment(MiningCaution(request.anonymize));
  }
  return ToPgn(game, study.setup);
}

std::string CheckPgn(const CheckReport& report) {
  std::string pgn;
  for (const CheckedEntry& study : report.studies) pgn += CheckedStudyPgn(report.request, study);
  return pgn;
}

}  // namespace miner
