#include "heuristics/opinions/study_opinion.h"

#include <algorithm>
#include <set>

#include "heuristics/lines/viewpoint.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/opinions/cross_examination.h"
#include "heuristics/opinions/line_positions.h"
#include "heuristics/opinions/proposal.h"
#include "platform/status.h"

namespace miner {
namespace {

using Weight = EngineFinding::Weight;

// With so many of Black's moves unclear, the engine does not understand the study.
constexpr int kMostUnclearDefences = 5;

// Goes through the main lines backwards, so that each move is judged with all that follows known.
class StudyExaminer {
 public:
  StudyExaminer(Inquiry& inquiry, Opinion& opinion, LinePositions places,
                const Tolerance& tolerance)
      : inquiry_(inquiry),
        opinion_(opinion),
        game_(opinion.game),
        places_(std::move(places)),
        tolerance_(tolerance),
        examiner_(inquiry, opinion.game) {}

  absl::Status Run(FaultsWanted wanted) {
    for (const std::uint64_t nodes : RungsUpTo(inquiry_.effort()))
      MINER_RETURN_IF_ERROR(Scan(nodes));
    for (const Game::Node node : places_.Backwards()) {
      MINER_ASSIGN_OR_RETURN(const bool holds, Holds(node));
      if (wanted == FaultsWanted::kLatest && opinion_.verdict != Opinion::Verdict::kSound)
        return absl::OkStatus();
      if (!holds) failing_.insert(node);
      examiner_.NoteExamined(game_.position(node), holds);
    }
    if (failing_.contains(Game::kRoot) && !may_be_repaired_) Lower(Opinion::Verdict::kBust);
    return opinion_.goal == Goal::kDraw && !failing_.contains(Game::kRoot) ? SeekWin()
                                                                           : absl::OkStatus();
  }

 private:
  [[nodiscard]] bool IsWhites(Game::Node node) const {
    return game_.position(node).turn() == Color::kWhite;
  }
  [[nodiscard]] bool IsKey(Game::Node node) const { return places_.at(node).ply < 2; }
  void Lower(Opinion::Verdict verdict) { opinion_.verdict = std::min(opinion_.verdict, verdict); }

  // A line that ends on Black's move claims no more than one that ends before it.
  [[nodiscard]] std::vector<Move> MainMoves(Game::Node node) const {
    std::vector<Move> moves;
    for (const Game::Node next : places_.at(node).next) {
      const LinePosition& after = places_.at(next);
      if (IsWhites(node) && !moves.empty()) break;
      if (IsWhites(node) || !after.next.empty() || after.exact) moves.push_back(game_.move(next));
    }
    return moves;
  }

  absl::Status Scan(std::uint64_t nodes) {
    inquiry_.Forget();
    for (const Game::Node node : places_.Backwards()) {
      LinePosition& place = places_.at(node);
      if ((place.exact && place.open_rivals.empty()) || place.doubts.is_settled ||
          places_.EndsInRepetition(node) || (IsWhites(node) && place.next.empty()))
        continue;
      MINER_ASSIGN_OR_RETURN(
          place.doubts, FindDoubts(inquiry_, opinion_.goal, game_.position(node), MainMoves(node),
                                   IsWhites(node) ? nodes : nodes / 2));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<bool> Holds(Game::Node node) {
    const LinePosition& place = places_.at(node);
    std::optional<Outcome> exact = place.exact;
    if (IsFinale(game_.position(node))) {
      MINER_ASSIGN_OR_RETURN(exact, inquiry_.ExactResult(game_.position(node)));
    }
    if (exact) {
      const bool holds = Achieves(opinion_.goal, *exact, inquiry_.rules());
      if (!holds && (node == Game::kRoot || !places_.at(game_.parent(node)).exact)) {
        Report({.kind = EngineFinding::Kind::kRefutation, .node = node, .exact_end = exact});
      }
      if (holds && place.is_solution && !place.open_rivals.empty()) {
        ++opinion_.white_moves;
        MINER_RETURN_IF_ERROR(WeighRivals(node));
      }
      return holds;
    }
    const bool line_fails = std::any_of(place.next.begin(), place.next.end(),
                                        [&](Game::Node next) { return failing_.contains(next); });
    if (!IsWhites(node)) {
      // A composer who mends the later fault must know of this one too.
      MINER_ASSIGN_OR_RETURN(const bool withstands, Withstands(node, /*is_decisive=*/!line_fails));
      return withstands && !line_fails;
    }
    if (place.next.empty()) return true;
    ++opinion_.white_moves;
    if (line_fails) return IsRepaired(node);
    if (place.is_solution) MINER_RETURN_IF_ERROR(WeighRivals(node));
    return true;
  }

  // Examines the doubts until one is confirmed.
  absl::StatusOr<Weight> FirstThatWorks(Game::Node node, EngineFinding::Kind kind,
                                        bool is_decisive = true) {
    for (const Move& move : IsWhites(node) ? PossibleRivals(node) : places_.at(node).doubts.moves) {
      MINER_ASSIGN_OR_RETURN(const Examination examined,
                             examiner_.Examine({opinion_.goal, node, move, nullptr, is_decisive}));
      if (examined.result == Examination::Result::kDismissed) continue;
      const Weight weight =
          examined.result == Examination::Result::kConfirmed ? Weight::kFault : Weight::kUnclear;
      Report(FindingOf(kind, weight, node, examined.played));
      return weight;
    }
    return Weight::kTolerated;
  }

  absl::StatusOr<bool> Withstands(Game::Node node, bool is_decisive) {
    if (unclear_defences_ == kMostUnclearDefences) return true;
    MINER_ASSIGN_OR_RETURN(const Weight weight,
                           FirstThatWorks(node, EngineFinding::Kind::kRefutation, is_decisive));
    if (weight == Weight::kUnclear) ++unclear_defences_;
    return weight != Weight::kFault;
  }

  absl::StatusOr<bool> IsRepaired(Game::Node node) {
    MINER_ASSIGN_OR_RETURN(const Weight weight, FirstThatWorks(node, EngineFinding::Kind::kRepair));
    may_be_repaired_ = may_be_repaired_ || weight == Weight::kUnclear;
    return weight == Weight::kFault;
  }

  // The engine's doubts, and the moves that the author gives without calling them mistakes.
  [[nodiscard]] std::vector<Move> PossibleRivals(Game::Node node) const {
    const LinePosition& place = places_.at(node);
    std::vector<Move> moves = place.doubts.moves;
    for (const Game::Node child : game_.children(node)) {
      const Move& move = game_.move(child);
      if (move == game_.move(place.next.front()) || move.IsPass() ||
          game_.notes(child).IsMarkedAsMistake())
        continue;
      if (std::find(moves.begin(), moves.end(), move) == moves.end()) moves.push_back(move);
    }
    const std::vector<Move>& open = place.open_rivals;
    std::erase_if(moves, [&](const Move& move) {
      return place.exact && std::find(open.begin(), open.end(), move) == open.end();
    });
    return moves;
  }

  absl::Status WeighRivals(Game::Node node) {
    LinePosition& place = places_.at(node);
    const Move main = game_.move(place.next.front());
    const Steering steering(game_.position(node), main,
                            places_.JunctionsAround(opinion_.goal, node));
    const bool is_proof = !IsKey(node) && !places_.HasPointAfter(place.next.front());
    const auto weight_of = [&](Rival::Kind kind) {
      if (tolerance_.Allows(kind, IsKey(node))) return Weight::kTolerated;
      return is_proof ? Weight::kProof : Weight::kFault;
    };
    place.is_unique = true;
    bool is_decisive = weight_of(Rival::Kind::kDual) == Weight::kFault;
    for (const Move& move : PossibleRivals(node)) {
      MINER_ASSIGN_OR_RETURN(Examination examined,
                             examiner_.Examine({opinion_.goal, node, move, &steering,
                                                is_decisive && !IsLesserPromotion(move, main)}));
      if (examined.result == Examination::Result::kDismissed) continue;
      EngineFinding finding =
          FindingOf(EngineFinding::Kind::kRival, Weight::kFault, node, examined.played);
      finding.rival = IsLesserPromotion(move, main)
                          ? Rival::Kind::kPromotion
                          : examined.played.rejoined.value_or(Rival::Kind::kDual);
      finding.weight = weight_of(finding.rival);
      if (finding.weight == Weight::kFault && finding.rival != Rival::Kind::kDual) {
        // Black can force play back, but may have better.
        MINER_ASSIGN_OR_RETURN(
            examined, examiner_.Examine({opinion_.goal, node, move, nullptr, is_decisive}));
        if (examined.result == Examination::Result::kDismissed) continue;
      }
      if (finding.rival != Rival::Kind::kTimeWaster) place.is_unique = false;
      if (examined.result == Examination::Result::kUnclear) {
        if (finding.weight != Weight::kFault || !is_decisive) continue;
        finding.weight = Weight::kUnclear;
      }
      const bool is_real = finding.rival == Rival::Kind::kDual;
      if (finding.weight == Weight::kFault) is_decisive = false;
      Report(std::move(finding));
      if (is_real && !IsKey(node)) break;
    }
    return absl::OkStatus();
  }

  absl::Status SeekWin() {
    const Position& start = game_.start();
    if (start.turn() == Color::kBlack || IsFinale(start)) return absl::OkStatus();
    inquiry_.Forget();
    MINER_ASSIGN_OR_RETURN(const Analysis best, inquiry_.Ask({start, {}, {}, inquiry_.effort()}));
    if (best.lead < kWinningLead) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(
        const Examination examined,
        CrossExaminer(inquiry_, game_).Examine({Goal::kWin, Game::kRoot, best.line.front()}));
    if (examined.result == Examination::Result::kConfirmed) {
      Report(
          FindingOf(EngineFinding::Kind::kWhiteWins, Weight::kFault, Game::kRoot, examined.played));
    }
    return absl::OkStatus();
  }

  [[nodiscard]] EngineFinding FindingOf(EngineFinding::Kind kind, Weight weight, Game::Node node,
                                        const PlayedOut& played) const {
    const std::optional<Game::Node> given = game_.FindChild(node, played.line.front());
    const std::vector<Game::Node>& next = places_.at(node).next;
    return {.kind = kind,
            .weight = weight,
            .node = node,
            .line = played.line,
            .exact_end = played.exact_end,
            .main_move = next.empty() ? std::nullopt : std::optional(next.front()),
            .is_key = IsKey(node),
            .is_try = given && game_.notes(*given).IsMarkedAsMistake()};
  }

  void Report(EngineFinding finding) {
    const Opinion::Verdict implied = Opinion::ImpliedBy(finding);
    // That the engine refutes its own proposal says nothing of the study.
    const bool is_own_mistake =
        implied == Opinion::Verdict::kWrongLine && !opinion_.proposed.empty();
    Lower(is_own_mistake ? Opinion::Verdict::kUnclear : implied);
    opinion_.findings.push_back(std::move(finding));
  }

  Inquiry& inquiry_;
  Opinion& opinion_;
  const Game& game_;
  LinePositions places_;
  const Tolerance& tolerance_;
  CrossExaminer examiner_;
  std::set<Game::Node> failing_;  // The positions at which White misses the goal.
  int unclear_defences_ = 0;
  bool may_be_repaired_ = false;
};

Opinion::Verdict VerdictOfExactPart(const StudyJudgement& judgement) {
  if (judgement.verdict == Verdict::kWrongLine) return Opinion::Verdict::kWrongLine;
  if (judgement.verdict == Verdict::kCooked) return Opinion::Verdict::kCooked;
  if (judgement.verdict == Verdict::kDualled) return Opinion::Verdict::kDualled;
  for (const JudgedLine& line : judgement.lines) {
    for (const JudgedMove& move : line.moves) {
      if (move.is_open && !move.by_bounds) return Opinion::Verdict::kUnclear;
    }
  }
  return Opinion::Verdict::kSound;
}

Opinion WithColorsSwapped(Opinion opinion) {
  const Viewpoint viewpoint = Viewpoint::OfSide(Color::kBlack);
  opinion.side = Opposite(opinion.side);
  opinion.game = viewpoint(opinion.game);
  opinion.proposed = viewpoint(opinion.proposed);
  for (EngineFinding& finding : opinion.findings) {
    finding.line = viewpoint(finding.line);
    if (finding.exact_end) finding.exact_end = Reversed(*finding.exact_end);
  }
  return opinion;
}

}  // namespace

// A proved result and a proved dual still leave room for a cook.
bool NeedsOpinion(const StudyJudgement& judgement) {
  if (judgement.verdict <= Verdict::kBust) return false;
  if (!judgement.outcome) return true;
  const auto has_open_move = [](const JudgedLine& line) {
    return std::ranges::any_of(
        line.moves, [](const JudgedMove& move) { return move.by_bounds && move.is_open; });
  };
  return judgement.enclosure && (judgement.verdict == Verdict::kUndecided ||
                                 std::ranges::any_of(judgement.lines, has_open_move));
}

absl::StatusOr<Opinion> OpineOnStudy(Inquiry& inquiry, const StudyJudgement& judgement,
                                     const Tolerance& tolerance, FaultsWanted wanted) {
  if (judgement.side == Color::kBlack) {
    MINER_ASSIGN_OR_RETURN(Opinion swapped,
                           OpineOnStudy(inquiry, AsWhitesTask(judgement), tolerance, wanted));
    return WithColorsSwapped(std::move(swapped));
  }
  Opinion opinion{
      .game = judgement.game, .goal = judgement.goal, .verdict = VerdictOfExactPart(judgement)};
  for (const JudgedLine& line : judgement.lines) {
    for (const JudgedMove& move : line.moves) {
      if (move.outcome && !move.by_bounds) inquiry.CountAsSolved(move.before);
    }
  }
  const JudgedLine& principal = judgement.lines.front();
  const Game::Node last = principal.moves.empty() ? Game::kRoot : principal.moves.back().node;
  if (judgement.goal_is_guessed && !principal.final_outcome) {
    MINER_ASSIGN_OR_RETURN(opinion.goal, ProposeGoal(inquiry, opinion.game.position(last)));
  }
  const bool has_key = std::any_of(principal.moves.begin(), principal.moves.end(),
                                   [](const JudgedMove& move) { return move.IsWhite(); });
  if (!has_key) {
    MINER_ASSIGN_OR_RETURN(const std::vector<Move> rest,
                           ProposeSolution(inquiry, opinion.goal, opinion.game.position(last)));
    opinion.proposed = opinion.game.MovesOf(opinion.game.PathTo(opinion.game.AddLine(last, rest)));
  }
  LinePositions places = has_key ? LinePositions(opinion.game, judgement)
                                 : LinePositions(opinion.game, opinion.proposed);
  if (!has_key && judgement.outcome) places.NoteResultOfStart(*judgement.outcome);
  MINER_RETURN_IF_ERROR(StudyExaminer(inquiry, opinion, std::move(places), tolerance).Run(wanted));
  if (opinion.white_moves == 0 && !has_key)
    opinion.verdict = std::min(opinion.verdict, Opinion::Verdict::kUnclear);

  const auto order = [&](const EngineFinding& finding) {
    return std::tuple(-static_cast<int>(finding.weight), finding.kind,
                      opinion.game.PathTo(finding.node).size());
  };
  std::stable_sort(
      opinion.findings.begin(), opinion.findings.end(),
      [&](const EngineFinding& a, const EngineFinding& b) { return order(a) < order(b); });
  opinion.source = inquiry.source();
  return opinion;
}

}  // namespace miner
