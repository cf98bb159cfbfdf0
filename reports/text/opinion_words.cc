#include "reports/text/opinion_words.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "heuristics/moves/meeting.h"
#include "reports/text/check_words.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

using Kind = EngineFinding::Kind;
using Weight = EngineFinding::Weight;

constexpr std::size_t kLongestQuotedLine = 14;  // In plies.

std::string MoveInto(const Game& game, Game::Node node) {
  return NumberedMove(game.position(game.parent(node)), game.move(node));
}

std::string RefutationHeadline(const Opinion& opinion, const EngineFinding& finding) {
  const Game& game = opinion.game;
  const char* result = opinion.goal == Goal::kWin ? "does not win" : "loses";
  const std::string place =
      finding.node == Game::kRoot ? "At the start" : "After " + MoveInto(game, finding.node);
  if (finding.line.empty()) return absl::StrCat(place, " ", ColorName(opinion.side), " ", result);
  const std::string reply = NumberedMove(game.position(finding.node), finding.line.front());
  return absl::StrCat(
      place, ", ", reply, finding.weight == Weight::kUnclear ? " may " : " seems to ",
      opinion.goal == Goal::kWin ? "hold" : "win", " for ", ColorName(Opposite(opinion.side)));
}

std::string EndingText(const Position& start, const EngineFinding& finding) {
  if (!finding.exact_end) return "";
  const Position end = start.AfterLine(finding.line);
  std::string what =
      *finding.exact_end == Outcome::kWin ? "a table's win for White" : "a table's draw";
  if (*finding.exact_end == Outcome::kLoss) what = "a table's win for Black";
  if (IsFinale(end)) what = end.InCheck() ? "mate" : "stalemate";
  return absl::StrCat(", ending at move ",
                      end.move_number() - (end.turn() == Color::kWhite ? 1 : 0), " in ", what);
}

std::string OpinedCause(const Opinion& opinion) {
  const std::string solver = ColorName(opinion.side);
  if (!opinion.findings.empty() && opinion.findings.front().weight >= Weight::kUnclear) {
    const EngineFinding& first = opinion.findings.front();
    if (opinion.verdict == Opinion::Verdict::kBust && first.kind == Kind::kRefutation) {
      return absl::StrCat(FindingHeadline(opinion, first), ", and ", solver,
                          " seems to have nothing better.");
    }
    const auto repair =
        std::find_if(opinion.findings.begin(), opinion.findings.end(),
                     [](const EngineFinding& finding) { return finding.kind == Kind::kRepair; });
    if (first.kind == Kind::kRefutation && repair != opinion.findings.end()) {
      return absl::StrCat(FindingHeadline(opinion, first), ". ", FindingHeadline(opinion, *repair),
                          ".");
    }
    const bool is_by_tables = opinion.verdict < Opinion::ImpliedBy(first);
    return absl::StrCat(is_by_tables ? "That is by the exact part. " : "",
                        FindingHeadline(opinion, first), ".");
  }
  const std::string looked =
      opinion.proposed.empty()
          ? absl::StrCat("It finds no fault in the ",
                         Counted(static_cast<std::uint64_t>(opinion.white_moves), solver + " move"),
                         " out of reach.")
          : "It finds no fault in the key that it proposes.";
  if (opinion.verdict == Opinion::Verdict::kSound) return looked;
  if (opinion.verdict != Opinion::Verdict::kUnclear) return "That is by the exact part. " + looked;
  return opinion.white_moves == 0 ? solver + " has no move to find."
                                  : "The tables leave a move open. " + looked;
}

}  // namespace

std::string OpinionSourceText(const OpinionSource& source) { return "Opinion of " + source.engine; }

std::string OpinionText(const Opinion& opinion) {
  return absl::StrCat(OpinionSourceText(opinion.source), ": ", VerdictName(opinion.verdict), ". ",
                      OpinedCause(opinion));
}

std::string FindingHeadline(const Opinion& opinion, const EngineFinding& finding) {
  if (finding.kind == Kind::kRefutation) return RefutationHeadline(opinion, finding);
  const Game& game = opinion.game;
  const std::string move =
      absl::StrCat(finding.is_try ? "the try " : "",
                   NumberedMove(game.position(finding.node), finding.line.front()));
  if (finding.kind == Kind::kWhiteWins)
    return absl::StrCat(ColorName(opinion.side), " seems even to win, by ", move);
  const std::string main = MoveInto(game, finding.main_move.value());
  const bool is_unclear = finding.weight == Weight::kUnclear;
  if (finding.kind == Kind::kRepair) {
    return absl::StrCat("Instead of ", main, ", ", move, is_unclear ? " may " : " seems to ",
                        GoalName(opinion.goal));
  }
  std::string kind = RivalKindText(finding.rival, opinion.goal, finding.is_key);
  if (finding.weight == Weight::kProof) kind += " after the last unique move, taken as proof";
  if (finding.weight == Weight::kFault && finding.rival != Rival::Kind::kDual)
    kind += ", not tolerated";
  return absl::StrCat("Besides ", main, ", ", move, is_unclear ? " may also " : " also seems to ",
                      GoalName(opinion.goal), is_unclear ? "" : " (" + kind + ")");
}

std::string FindingText(const Opinion& opinion, const EngineFinding& finding) {
  const std::string headline = FindingHeadline(opinion, finding);
  const Position& start = opinion.game.position(finding.node);
  if (finding.line.empty()) return headline + ".";
  const auto quoted =
      std::span(finding.line).first(std::min(finding.line.size(), kLongestQuotedLine));
  return absl::StrCat(headline, ": ", NumberedLine(start, quoted),
                      quoted.size() < finding.line.size() ? " and so on" : "",
                      EndingText(start, finding),
                      finding.weight == Weight::kUnclear ? ". This is unclear." : ".");
}

bool IsTrifle(const EngineFinding& finding) {
  return finding.weight == Weight::kTolerated && finding.rival == Rival::Kind::kTimeWaster &&
         !finding.is_try;
}

std::string ScoreText(Score score) {
  if (!score.IsMate()) return absl::StrFormat("%+.2f", score.count / 100.0);
  return absl::StrCat(score.count > 0 ? "mate in " : "mated in ", std::abs(score.count));
}

const char* OpinedResultName(const PositionOpinion& opinion) {
  return opinion.outcome ? OutcomeName(*opinion.outcome) : "unclear";
}

std::string OpinionText(const PositionOpinion& opinion) {
  return absl::StrCat(OpinionSourceText(opinion.source), ", with ",
                      ColorName(opinion.position.turn()), " to move: ", OpinedResultName(opinion),
                      ". This is not exact.");
}

}  // namespace miner
