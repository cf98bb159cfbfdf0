#include "tests/heuristics/judged.h"

#include "absl/strings/str_join.h"
#include "chess/notation/fen.h"
#include "chess/notation/pgn_reader.h"
#include "chess/notation/san.h"
#include "tests/support/literals.h"
#include "tests/support/tables.h"
#include "tests/support/unwrap.h"

namespace miner {

StudyJudgement Judged(std::string_view fen, std::string_view moves, JudgingOptions options) {
  const std::string pgn = "[FEN \"" + ToFen(Fen(fen)) + "\"]\n\n" + std::string(moves) + " *";
  return Unwrap(JudgeStudy(TestTables(), Unwrap(ParsePgn(pgn)), options));
}

std::string PrincipalLine(const StudyJudgement& judgement) {
  std::vector<std::string> words;
  const std::vector<JudgedMove>& moves = judgement.lines.at(0).moves;
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    if (ply > 0 && moves[ply].part != moves[ply - 1].part) words.emplace_back("|");
    const bool only = moves[ply].standing == Standing::kOnlyMove;
    words.push_back(ToSan(moves[ply].before, moves[ply].move) + (only ? "!" : ""));
  }
  return absl::StrJoin(words, " ");
}

std::string RivalsAt(const StudyJudgement& judgement, int move_number, Rival::Kind kind) {
  std::vector<std::string> words;
  for (const JudgedMove& move : judgement.lines.at(0).moves) {
    for (const Rival& rival : move.rivals) {
      if (move.before.move_number() == move_number && rival.kind == kind) {
        words.push_back(ToSan(move.before, rival.move));
      }
    }
  }
  return absl::StrJoin(words, " ");
}

std::vector<std::string> FindingsOf(const StudyJudgement& judgement, Finding::Kind kind) {
  const Game& game = judgement.game;
  std::vector<std::string> texts;
  for (const Finding& finding : judgement.findings) {
    if (finding.kind != kind) continue;
    std::string text = "start";
    if (finding.node != Game::kRoot) {
      text = ToSan(game.position(game.parent(finding.node)), game.move(finding.node));
    }
    if (!finding.line.empty()) {
      text += ": " + absl::StrJoin(ToSanLine(game.position(finding.node), finding.line), " ");
    }
    texts.push_back(text);
  }
  return texts;
}

}  // namespace miner
