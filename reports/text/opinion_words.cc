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

using Kind = EngineClaim::Kind;
using Weight = EngineClaim::Weight;

constexpr std::size_t kLongestQuotedLine = 14;  // In plies.

std::string MoveInto(const Game& game, Game::Node node) {
  return NumberedMove(game.position(game.parent(node)), game.move(node));
}

std::string RefutationHeadline(const Opinion& opinion, const EngineClaim& claim) {
  const Game& game = opinion.game;
  const char* result = opinion.goal == Goal::kWin ? "does not win" : "loses";
  const std::string place =
      claim.node == Game::kRoot ? "At the start" : "After " + MoveInto(game, claim.node);
  if (claim.line.empty()) return absl::StrCat(place, " ", ColorName(opinion.side), " ", result);
  const std::string reply = NumberedMove(game.position(claim.node), claim.line.front());
  return absl::StrCat(place, ", ", reply, claim.weight == Weight::kUnclear ? " may " : " seems to ",
                      opinion.goal == Goal::kWin ? "hold" : "win", " for ",
                      ColorName(Opposite(opinion.side)));
}

std::string EndingText(const Position& start, const EngineClaim& claim) {
  if (!claim.exact_end) return "";
  const Position end = start.AfterLine(claim.line);
  std::string what =
      *claim.exact_end == Outcome::kWin ? "a table's win for White" : "a table's draw";
  if (*claim.exact_end == Outcome::kLoss) what = "a table's win for Black";
  if (IsFinale(end)) what = end.InCheck() ? "mate" : "stalemate";
  return absl::StrCat(", ending at move ",
                      end.move_number() - (end.turn() == Color::kWhite ? 1 : 0), " in ", what);
}

std::string OpinedCause(const Opinion& opinion) {
  const std::string solver = ColorName(opinion.side);
  if (!opinion.claims.empty() && opinion.claims.front().weight >= Weight::kUnclear) {
    const EngineClaim& first = opinion.claims.front();
    if (opinion.verdict == Opinion::Verdict::kBust && first.kind == Kind::kRefutation) {
      return absl::StrCat(ClaimHeadline(opinion, first), ", and ", solver,
                          " seems to have nothing better.");
    }
    const auto repair =
        std::find_if(opinion.claims.begin(), opinion.claims.end(),
                     [](const EngineClaim& claim) { return claim.kind == Kind::kRepair; });
    if (first.kind == Kind::kRefutation && repair != opinion.claims.end()) {
      return absl::StrCat(ClaimHeadline(opinion, first), ". ", ClaimHeadline(opinion, *repair),
                          ".");
    }
    const bool is_by_tables = opinion.verdict < Opinion::ImpliedBy(first);
    return absl::StrCat(is_by_tables ? "That is by the exact part. " : "",
                        ClaimHeadline(opinion, first), ".");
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

std::string WitnessText(const Witness& witness) {
  return absl::StrCat("Opinion of ", witness.engine, " at effort ", WithSeparators(witness.effort));
}

std::string OpinionText(const Opinion& opinion) {
  return absl::StrCat(WitnessText(opinion.witness), ": ", VerdictName(opinion.verdict), ". ",
                      OpinedCause(opinion));
}

std::string ClaimHeadline(const Opinion& opinion, const EngineClaim& claim) {
  if (claim.kind == Kind::kRefutation) return RefutationHeadline(opinion, claim);
  const Game& game = opinion.game;
  const std::string move = absl::StrCat(
      claim.is_try ? "the try " : "", NumberedMove(game.position(claim.node), claim.line.front()));
  if (claim.kind == Kind::kWhiteWins)
    return absl::StrCat(ColorName(opinion.side), " seems even to win, by ", move);
  const std::string main = MoveInto(game, claim.main_move.value());
  const bool is_unclear = claim.weight == Weight::kUnclear;
  if (claim.kind == Kind::kRepair) {
    return absl::StrCat("Instead of ", main, ", ", move, is_unclear ? " may " : " seems to ",
                        GoalName(opinion.goal));
  }
  std::string kind = RivalKindText(claim.rival, opinion.goal, claim.is_key);
  if (claim.weight == Weight::kProof) kind += " after the last unique move, taken as proof";
  if (claim.weight == Weight::kFault && claim.rival != Rival::Kind::kDual)
    kind += ", not tolerated";
  return absl::StrCat("Besides ", main, ", ", move, is_unclear ? " may also " : " also seems to ",
                      GoalName(opinion.goal), is_unclear ? "" : " (" + kind + ")");
}

std::string ClaimText(const Opinion& opinion, const EngineClaim& claim) {
  const std::string headline = ClaimHeadline(opinion, claim);
  const Position& start = opinion.game.position(claim.node);
  if (claim.line.empty()) return headline + ".";
  const auto quoted = std::span(claim.line).first(std::min(claim.line.size(), kLongestQuotedLine));
  return absl::StrCat(headline, ": ", NumberedLine(start, quoted),
                      quoted.size() < claim.line.size() ? " and so on" : "",
                      EndingText(start, claim),
                      claim.weight == Weight::kUnclear ? ". This is unclear." : ".");
}

bool IsTrifle(const EngineClaim& claim) {
  return claim.weight == Weight::kTolerated && claim.rival == Rival::Kind::kTimeWaster &&
         !claim.is_try;
}

std::string ScoreText(Score score) {
  if (!score.IsMate()) return absl::StrFormat("%+.2f", score.count / 100.0);
  return absl::StrCat(score.count > 0 ? "mate in " : "mated in ", std::abs(score.count));
}

const char* OpinedResultName(const PositionOpinion& opinion) {
  return opinion.outcome ? OutcomeName(*opinion.outcome) : "unclear";
}

std::string OpinionText(const PositionOpinion& opinion) {
  return absl::StrCat(WitnessText(opinion.witness), ", with ", ColorName(opinion.position.turn()),
                      " to move: ", OpinedResultName(opinion), ". This is not exact.");
}

}  // namespace miner
