#include "reports/text/soundness_words.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "reports/text/check_words.h"
#include "reports/text/layout.h"

namespace miner {
namespace {

// Those of every main line, with the shared ones repeated.
std::vector<const JudgedMove*> MovesOfMainLines(const StudyJudgement& judgement) {
  std::vector<const JudgedMove*> moves;
  for (const JudgedLine& line : judgement.lines) {
    for (const JudgedMove& move : line.moves) moves.push_back(&move);
  }
  return moves;
}

// The earliest White move with a dual that is taken as proof, after an advice to end before it.
const JudgedMove* DualAfterEnd(const StudyJudgement& judgement) {
  const Game& game = judgement.game;
  const JudgedMove* first = nullptr;
  for (const Finding& finding : judgement.findings) {
    if (finding.kind != Finding::Kind::kShouldEnd) continue;
    for (const JudgedMove* move : MovesOfMainLines(judgement)) {
      const Game::Node reply = game.parent(move->node);
      if (move->part != JudgedMove::Part::kProof || reply == Game::kRoot ||
          game.parent(reply) != finding.node) {
        continue;
      }
      if (first == nullptr || move->before.move_number() < first->before.move_number())
        first = move;
    }
  }
  return first;
}

// " (5.Kb6 beside 5.Kb7)".
std::string DualNamed(const JudgedMove& move) {
  const auto worst = std::ranges::max_element(move.rivals, {}, &Rival::kind);
  if (worst == move.rivals.end()) return "";
  return absl::StrCat(" (", NumberedMove(move.before, worst->move), " beside ",
                      NumberedMove(move.before, move.move), ")");
}

// "an only move", or how else the moves of the solution stand.
std::string UniquenessWords(const StudyJudgement& judgement) {
  std::optional<Rival::Kind> worst;
  for (const JudgedMove* move : MovesOfMainLines(judgement)) {
    if (move->part == JudgedMove::Part::kProof) continue;
    for (const Rival& rival : move->rivals) worst = std::max(worst, std::optional(rival.kind));
  }
  if (!worst) return "an only move";
  if (worst >= Rival::Kind::kUndecided) return "unique but for tolerated duals";
  if (worst != Rival::Kind::kTimeWaster) return "unique but for minor duals";
  return judgement.goal == Goal::kWin ? "unique but for time-wasters"
                                      : "unique but for repetitions";
}

// The move by which each main line leaves the key, or the lines before it.
std::vector<std::string> DefencesJudged(const StudyJudgement& judgement, std::size_t key_ply) {
  std::vector<std::string> defences;
  std::set<Game::Node> passed;
  for (const JudgedLine& line : judgement.lines) {
    bool has_parted = false;
    for (const JudgedMove& move : std::span(line.moves).subspan(key_ply + 1)) {
      if (!passed.insert(move.node).second || std::exchange(has_parted, true)) continue;
      defences.push_back(absl::StrCat(NumberedMove(move.before, move.move), " (to move ",
                                      line.moves.back().before.move_number(), ")"));
    }
  }
  return defences;
}

std::string SolversSoundText(const StudyJudgement& judgement, std::size_t key_ply) {
  const std::vector<JudgedMove>& moves = judgement.lines.front().moves;
  const JudgedMove& key = moves[key_ply];
  const std::string lack =
      key.part == JudgedMove::Part::kExtension ? "No solution was given" : "Only the key was given";
  std::string named = NumberedMove(key.before, key.move);
  if (key_ply > 0) named += " after " + NumberedMove(moves.front().before, moves.front().move);
  std::string left_out;
  for (const Finding& finding : judgement.findings) {
    if (finding.kind == Finding::Kind::kDefenceLeavesChoice)
      left_out = " " + FindingText(judgement, finding);
  }
  const std::vector<std::string> defences = DefencesJudged(judgement, key_ply);
  if (defences.empty()) {
    return absl::StrCat("Sound to move ", key.before.move_number(), ". ", lack,
                        ", and only the key was judged: ", named, " is ",
                        UniquenessWords(judgement), ".", left_out);
  }
  return absl::StrCat("Sound. ", lack, ", so miner judged the key, ", named, ", and the ",
                      defences.size() == 1 ? "defence " : "defences ", ListText(defences),
                      ". There every ", ColorName(judgement.side), " move is ",
                      UniquenessWords(judgement), ".", left_out);
}

}  // namespace

std::string SoundText(const StudyJudgement& judgement) {
  const std::size_t key_ply = judgement.game.start().turn() == judgement.side ? 0 : 1;
  const auto has_authors_play = [key_ply](const JudgedLine& line) {
    return line.moves.size() > key_ply + 1 &&
           line.moves[key_ply + 1].part != JudgedMove::Part::kExtension;
  };
  if (std::ranges::none_of(judgement.lines, has_authors_play))
    return SolversSoundText(judgement, key_ply);
  const JudgedMove* dual = DualAfterEnd(judgement);
  const std::string moves =
      absl::StrCat(ColorName(judgement.side), " move is ", UniquenessWords(judgement), ".");
  if (dual == nullptr) return "Sound. Every " + moves;
  return absl::StrCat("Sound to move ", dual->before.move_number() - 1, "; a dual at move ",
                      dual->before.move_number(), " is taken as proof", DualNamed(*dual),
                      ". Up to there, every ", moves);
}

std::string WorkingTriesText(const StudyJudgement& judgement) {
  const Game& game = judgement.game;
  std::vector<std::string> tries;
  for (const Finding& finding : judgement.findings) {
    if (finding.kind != Finding::Kind::kTryWorks) continue;
    const Game::Node parent = game.parent(finding.node);
    std::string kind;
    for (const JudgedMove* move : MovesOfMainLines(judgement)) {
      const auto rival = std::ranges::find(move->rivals, game.move(finding.node), &Rival::move);
      if (game.parent(move->node) == parent && rival != move->rivals.end())
        kind = " (" + RivalText(*move, *rival, judgement.goal) + ")";
    }
    tries.push_back(NumberedMove(game.position(parent), game.move(finding.node)) + kind);
  }
  if (tries.empty()) return "";
  const bool is_one = tries.size() == 1;
  return absl::StrCat(is_one ? " The try " : " The tries ", ListText(tries), " in fact ",
                      GoalName(judgement.goal), is_one ? "s." : ".");
}

}  // namespace miner
