// FindingText of check_words.h: a sentence for each kind of finding.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "reports/text/check_words.h"
#include "reports/text/layout.h"
#include "reports/text/numbers.h"
#include "reports/text/try_words.h"

namespace miner {
namespace {

// The words that most findings are made of.
struct FindingWords {
  std::string position;  // "the position after 3...Rd4+".
  std::string move;      // "3...Rd4+", or nothing at the start.
  std::string line;      // ": 4.Kb3 Rd3+." or ".".
  std::string result;    // "Black draws".
  std::string solver;    // "White".
  std::string defender;
};

std::string MoveAt(const Game& game, Game::Node node) {
  return node == Game::kRoot ? "" : NumberedMove(game.position(game.parent(node)), game.move(node));
}

std::string LinesText(const Position& position, const Finding& finding) {
  if (finding.line.empty()) return ".";
  return absl::StrCat(": ", NumberedLine(position, finding.line),
                      finding.longest_line.empty() ? "" : ", or ",
                      NumberedLine(position, finding.longest_line), ".");
}

// " So do 5.Kb6 and 7.Kc7.", or nothing.
std::string RepeatsText(const Game& game, const Finding& finding) {
  std::vector<std::string> moves;
  for (const Game::Node node : finding.repeats) moves.push_back(MoveAt(game, node));
  if (moves.empty()) return "";
  return absl::StrCat(moves.size() == 1 ? " So does " : " So do ", ListText(moves), ".");
}

std::string ChoiceText(const StudyJudgement& judgement, const Finding& finding) {
  const Position& position = judgement.game.position(finding.node);
  const Position asked = position.AfterLine(finding.line);
  std::vector<std::string> moves;
  for (const Move& move : finding.choices) moves.push_back(NumberedMove(asked, move));
  return absl::StrCat("After ", NumberedLine(position, finding.line),
                      ", the strongest defence, the play is not unique: ", ListText(moves),
                      moves.size() == 2 ? " both " : " all ", GoalName(judgement.goal), ".");
}

// "In the side line 2...Kb6 3.Kf7 Kc6, ", with the moves that lead to the finding's.
std::string SideLineText(const Game& game, const Finding& finding) {
  if (finding.side_line.value_or(finding.node) == finding.node)
    return "The side line's first move ";
  const std::vector<Game::Node> path = game.PathTo(game.parent(finding.node));
  const auto first = std::find(path.begin(), path.end(), *finding.side_line);
  return absl::StrCat(
      "In the side line ",
      NumberedLine(game.position(game.parent(*first)), game.MovesOf({first, path.end()})), ", ");
}

std::string ExclusiveCastlingText(const Position& start) {
  std::vector<std::string> rights;
  for (const Square rook : start.castling_rooks()) {
    rights.push_back(absl::StrCat(rook.rank() == 0 ? "White's " : "Black's ",
                                  rook.file() == 0 ? "O-O-O" : "O-O"));
  }
  return absl::StrCat(
      "The rights to castle exclude each other, since a king or a rook must have moved. It is "
      "judged with ",
      absl::StrJoin(rights, " and "), "; to judge it with another, give that in the FEN.");
}

FindingWords WordsOf(const StudyJudgement& judgement, const Finding& finding) {
  const Game& game = judgement.game;
  const Position& position = game.position(finding.node);
  const Outcome outcome = judgement.ForSolver(position, finding.value.outcome);
  const std::string solver = ColorName(judgement.side);
  const std::string defender = ColorName(Opposite(judgement.side));
  const std::string& weaker = judgement.goal == Goal::kWin ? defender : solver;
  std::string result = (outcome == Outcome::kWin ? solver : defender) + " wins";
  if (outcome != Outcome::kWin && Achieves(Goal::kDraw, outcome, judgement.rules))
    result = weaker + " draws";
  if (finding.is_bound) result = weaker + " at least draws";
  return {PositionName(game, finding.node),
          MoveAt(game, finding.node),
          LinesText(position, finding),
          result,
          solver,
          defender};
}

std::string BoundsText(const StudyJudgement& judgement) {
  const Position& start = judgement.game.start();
  const Knowledge known = judgement.enclosure.value_or(Knowledge());
  const Knowledge solvers = start.turn() == judgement.side ? known : known.Reversed();
  if (solvers == Knowledge()) return "Bounds leave the result open.";
  return absl::StrCat("Bounds prove that ", ColorName(judgement.side), " has ",
                      KnowledgeText(solvers, "a "),
                      solvers.outcome() ? ", but leave some moves open." : ".");
}

std::string NaturalTryText(const StudyJudgement& judgement, const Finding& finding) {
  const Game& game = judgement.game;
  std::optional<Position> later;
  if (!finding.repeats.empty()) later = game.position(game.parent(finding.repeats.front()));
  return TryText(game.position(finding.node), judgement.goal, finding.line, finding.point, later);
}

std::string MeasureText(Value value, Metric metric) {
  return MetricLabel(metric) + " " + DepthText(value);
}

std::string CooperationText(const Game& game, const Finding& finding, const FindingWords& words) {
  const Position& before = game.position(game.parent(finding.node));
  return absl::StrCat(words.move, " (", MeasureText(finding.value, finding.metric),
                      ") resists much less than ", NumberedMove(before, finding.better->move), " (",
                      MeasureText(finding.better->value, finding.metric), "), and hands ",
                      words.solver, " more unique moves.", RepeatsText(game, finding),
                      " That may be the point of the study.");
}

}  // namespace

std::string FindingText(const StudyJudgement& judgement, const Finding& finding) {
  using Kind = Finding::Kind;
  const FindingWords words = WordsOf(judgement, finding);
  const bool wins = judgement.goal == Goal::kWin;
  switch (finding.kind) {
    case Kind::kUnreachable:
      return absl::StrCat(
          "The position cannot arise in a game: ", ReachabilityName(judgement.reachability), ".");
    case Kind::kCastlingStands:
      return "Castling is allowed although the FEN omits it, since nothing disproves it.";
    case Kind::kCastlingDisproved:
      return "Castling is not allowed: the king or the rook must have moved.";
    case Kind::kEnPassantProved:
      return "Capturing en passant is allowed: the last move must have been the double step.";
    case Kind::kEnPassantUnproved:
      return "Capturing en passant is not allowed: the last move need not have been the double "
             "step.";
    case Kind::kForbiddenMove:
      return absl::StrCat("In ", words.position,
                          " the solution castles or captures en passant without the right.");
    case Kind::kBust:
      return absl::StrCat(words.solver, " cannot ", GoalName(judgement.goal), ". ",
                          words.move.empty() ? "With best play" : "After " + words.move, " ",
                          words.result, words.line);
    case Kind::kWhiteWins:
      return absl::StrCat("The stipulation is a draw, but ", words.solver, " wins", words.line);
    case Kind::kWrongMove:
      return absl::StrCat(words.move, " is a mistake, after which ", words.result, words.line);
    case Kind::kLineFails:
      return absl::StrCat("The line fails at or before ", words.move, ", after which ",
                          words.result, words.line);
    case Kind::kTryWorks:
      return absl::StrCat("The try ", words.move, " in fact ", wins ? "wins" : "holds", words.line);
    case Kind::kSideLineError:
      return absl::StrCat(SideLineText(judgement.game, finding), words.move,
                          " is a mistake, after which ", words.result, words.line);
    case Kind::kNoPlay:
      return absl::StrCat("The game is over before ", words.solver, " has a move to find.");
    case Kind::kShouldEnd:
      return absl::StrCat("The solution should end at move ",
                          judgement.game.position(finding.node).move_number(), ", with ",
                          words.move, ": the later moves have duals, and are only proof.");
    case Kind::kEndsEarly:
      return absl::StrCat("The line ends early: in ", words.position, " the win still takes ",
                          MeasureText(finding.value, finding.metric), ".");
    case Kind::kCooperates:
      return CooperationText(judgement.game, finding, words);
    case Kind::kFiftyMoves:
      return absl::StrCat("The 50-move rule would make a draw of ", words.position,
                          ". It does not apply to studies.");
    case Kind::kZugzwang:
      return absl::StrCat(words.move, " sets a reciprocal zugzwang.",
                          RepeatsText(judgement.game, finding));
    case Kind::kThematicTry:
      return absl::StrCat("A thematic try reaches the zugzwang with ", words.solver, " to move",
                          words.line);
    case Kind::kMoreBudget:
      return absl::StrCat("Larger tables would check from ", words.position, " on.");
    case Kind::kBeyondSolver:
      return absl::StrCat("No tables can be made for ", words.position,
                          ": it is beyond the solver.");
    case Kind::kMoreMemory:
      return absl::StrCat("To check from ", words.position, " on takes more memory",
                          finding.bytes > 0 ? ": " + BytesText(finding.bytes) : "", ".");
    case Kind::kCastlingExclusive:
      return ExclusiveCastlingText(judgement.game.start());
    case Kind::kClaimFails:
      return absl::StrCat(
          finding.side_line == finding.node ? "" : SideLineText(judgement.game, finding),
          words.move, " is given as another way, but does not work: ", words.result,
          words.line.size() > 1 ? " after" + words.line.substr(1) : ".");
    case Kind::kOnlyProof:
      return absl::StrCat("From ", words.move,
                          " on the moves have duals, and are taken as proof. No move before it "
                          "is known to be sound.");
    case Kind::kHelpedMate:
      return absl::StrCat("The line ends in mate only because ", words.defender,
                          " cooperates. He loses more slowly with", words.line.substr(1));
    case Kind::kDefenceLeavesChoice:
      return ChoiceText(judgement, finding);
    case Kind::kNaturalTry:
      return NaturalTryText(judgement, finding);
    case Kind::kBoundsOpen:
      return BoundsText(judgement);
    case Kind::kResultsOnly:
      return absl::StrCat("For ", words.position,
                          " the Syzygy files give results, but exact depths are out of reach.");
  }
  return "";
}

}  // namespace miner
