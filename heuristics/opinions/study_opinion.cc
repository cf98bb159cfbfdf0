#include "heuristics/opinions/study_opinion.h"

#include <algorithm>
#include <set>

#include "heuristics/lines/viewpoint.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/opinions/cross_examination.h"
#include "heuristics/opinions/proposal.h"
#include "heuristics/opinions/stations.h"
#include "platform/status.h"

namespace miner {
namespace {

using Weight = EngineClaim::Weight;

// With so many of Black's moves unclear, the engine does not understand the study.
constexpr int kMostUnclearDefences = 5;

// Goes through the main lines backwards, so that each move is judged with all that follows known.
class StudyExaminer {
 public:
  StudyExaminer(Inquiry& inquiry, Opinion& opinion, Stations stations, const Tolerance& tolerance)
      : inquiry_(inquiry),
        opinion_(opinion),
        game_(opinion.game),
        stations_(std::move(stations)),
        tolerance_(tolerance),
        examiner_(inquiry, opinion.game) {}

  absl::Status Run() {
    for (const std::uint64_t nodes : RungsUpTo(inquiry_.effort()))
      MINER_RETURN_IF_ERROR(Scan(nodes));
    for (const Game::Node node : stations_.Backwards()) {
      MINER_ASSIGN_OR_RETURN(const bool holds, Holds(node));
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
  [[nodiscard]] bool IsKey(Game::Node node) const { return stations_.at(node).ply < 2; }
  void Lower(Opinion::Verdict verdict) { opinion_.verdict = std::min(opinion_.verdict, verdict); }

  // A line that ends on Black's move claims no more than one that ends before it.
  [[nodiscard]] std::vector<Move> MainMoves(Game::Node node) const {
    std::vector<Move> moves;
    for (const Game::Node next : stations_.at(node).next) {
      const Station& after = stations_.at(next);
      if (IsWhites(node) && !moves.empty()) break;
      if (IsWhites(node) || !after.next.empty() || after.exact) moves.push_back(game_.move(next));
    }
    return moves;
  }

  absl::Status Scan(std::uint64_t nodes) {
    inquiry_.Forget();
    for (const Game::Node node : stations_.Backwards()) {
      Station& station = stations_.at(node);
      if ((station.exact && station.open_rivals.empty()) || station.doubts.is_settled ||
          stations_.EndsInRepetition(node) || (IsWhites(node) && station.next.empty()))
        continue;
      MINER_ASSIGN_OR_RETURN(
          station.doubts, FindDoubts(inquiry_, opinion_.goal, game_.position(node), MainMoves(node),
                                     IsWhites(node) ? nodes : nodes / 2));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<bool> Holds(Game::Node node) {
    const Station& station = stations_.at(node);
    std::optional<Outcome> exact = station.exact;
    if (IsFinale(game_.position(node))) {
      MINER_ASSIGN_OR_RETURN(exact, inquiry_.ExactResult(game_.position(node)));
    }
    if (exact) {
      const bool holds = Achieves(opinion_.goal, *exact, inquiry_.rules());
      if (!holds && (node == Game::kRoot || !stations_.at(game_.parent(node)).exact)) {
        Claim({.kind = EngineClaim::Kind::kRefutation, .node = node, .exact_end = exact});
      }
      if (holds && station.is_solution && !station.open_rivals.empty()) {
        ++opinion_.white_moves;
        MINER_RETURN_IF_ERROR(WeighRivals(node));
      }
      return holds;
    }
    const bool line_fails = std::any_of(station.next.begin(), station.next.end(),
                                        [&](Game::Node next) { return failing_.contains(next); });
    if (!IsWhites(node)) return line_fails ? false : Withstands(node);
    if (station.next.empty()) return true;
    ++opinion_.white_moves;
    if (line_fails) return IsRepaired(node);
    if (station.is_solution) MINER_RETURN_IF_ERROR(WeighRivals(node));
    return true;
  }

  // Examines the doubts until one is confirmed.
  absl::StatusOr<Weight> FirstThatWorks(Game::Node node, EngineClaim::Kind kind) {
    for (const Move& move :
         IsWhites(node) ? PossibleRivals(node) : stations_.at(node).doubts.moves) {
      MINER_ASSIGN_OR_RETURN(const Examination examined,
                             examiner_.Examine({opinion_.goal, node, move}));
      if (examined.result == Examination::Result::kDismissed) continue;
      const Weight weight =
          examined.result == Examination::Result::kConfirmed ? Weight::kFault : Weight::kUnclear;
      Claim(ClaimOf(kind, weight, node, examined.played));
      return weight;
    }
    return Weight::kTolerated;
  }

  absl::StatusOr<bool> Withstands(Game::Node node) {
    if (unclear_defences_ == kMostUnclearDefences) return true;
    MINER_ASSIGN_OR_RETURN(const Weight weight,
                           FirstThatWorks(node, EngineClaim::Kind::kRefutation));
    if (weight == Weight::kUnclear) ++unclear_defences_;
    return weight != Weight::kFault;
  }

  absl::StatusOr<bool> IsRepaired(Game::Node node) {
    MINER_ASSIGN_OR_RETURN(const Weight weight, FirstThatWorks(node, EngineClaim::Kind::kRepair));
    may_be_repaired_ = may_be_repaired_ || weight == Weight::kUnclear;
    return weight == Weight::kFault;
  }

  // The engine's doubts, and the moves that the author gives without calling them mistakes.
  [[nodiscard]] std::vector<Move> PossibleRivals(Game::Node node) const {
    const Station& station = stations_.at(node);
    std::vector<Move> moves = station.doubts.moves;
    for (const Game::Node child : game_.children(node)) {
      const Move& move = game_.move(child);
      if (move == game_.move(station.next.front()) || move.IsPass() ||
          game_.notes(child).IsMarkedAsMistake())
        continue;
      if (std::find(moves.begin(), moves.end(), move) == moves.end()) moves.push_back(move);
    }
    const std::vector<Move>& open = station.open_rivals;
    std::erase_if(moves, [&](const Move& move) {
      return station.exact && std::find(open.begin(), open.end(), move) == open.end();
    });
    return moves;
  }

  absl::Status WeighRivals(Game::Node node) {
    Station& station = stations_.at(node);
    const Move main = game_.move(station.next.front());
    const Steering steering(game_.position(node), main,
                            stations_.JunctionsAround(opinion_.goal, node));
    const bool is_proof = !IsKey(node) && !stations_.HasPointAfter(station.next.front());
    const auto weight_of = [&](Rival::Kind kind) {
      if (tolerance_.Allows(kind, IsKey(node))) return Weight::kTolerated;
      return is_proof ? Weight::kProof : Weight::kFault;
    };
    station.is_unique = true;
    bool is_decisive = weight_of(Rival::Kind::kDual) == Weight::kFault;
    for (const Move& move : PossibleRivals(node)) {
      MINER_ASSIGN_OR_RETURN(Examination examined,
                             examiner_.Examine({opinion_.goal, node, move, &steering,
                                                is_decisive && !IsLesserPromotion(move, main)}));
      if (examined.result == Examination::Result::kDismissed) continue;
      EngineClaim claim = ClaimOf(EngineClaim::Kind::kRival, Weight::kFault, node, examined.played);
      claim.rival = IsLesserPromotion(move, main)
                        ? Rival::Kind::kPromotion
                        : examined.played.rejoined.value_or(Rival::Kind::kDual);
      claim.weight = weight_of(claim.rival);
      if (claim.weight == Weight::kFault && claim.rival != Rival::Kind::kDual) {
        // Black can force play back, but may have better.
        MINER_ASSIGN_OR_RETURN(
            examined, examiner_.Examine({opinion_.goal, node, move, nullptr, is_decisive}));
        if (examined.result == Examination::Result::kDismissed) continue;
      }
      if (claim.rival != Rival::Kind::kTimeWaster) station.is_unique = false;
      if (examined.result == Examination::Result::kUnclear) {
        if (claim.weight != Weight::kFault || !is_decisive) continue;
        claim.weight = Weight::kUnclear;
      }
      const bool is_real = claim.rival == Rival::Kind::kDual;
      if (claim.weight == Weight::kFault) is_decisive = false;
      Claim(std::move(claim));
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
      Claim(ClaimOf(EngineClaim::Kind::kWhiteWins, Weight::kFault, Game::kRoot, examined.played));
    }
    return absl::OkStatus();
  }

  [[nodiscard]] EngineClaim ClaimOf(EngineClaim::Kind kind, Weight weight, Game::Node node,
                                    const PlayedOut& played) const {
    const std::optional<Game::Node> given = game_.FindChild(node, played.line.front());
    const std::vector<Game::Node>& next = stations_.at(node).next;
    return {.kind = kind,
            .weight = weight,
            .node = node,
            .line = played.line,
            .exact_end = played.exact_end,
            .main_move = next.empty() ? std::nullopt : std::optional(next.front()),
            .is_key = IsKey(node),
            .is_try = given && game_.notes(*given).IsMarkedAsMistake()};
  }

  void Claim(EngineClaim claim) {
    const Opinion::Verdict implied = Opinion::ImpliedBy(claim);
    // That the engine refutes its own proposal says nothing of the study.
    const bool is_own_mistake =
        implied == Opinion::Verdict::kWrongLine && !opinion_.proposed.empty();
    Lower(is_own_mistake ? Opinion::Verdict::kUnclear : implied);
    opinion_.claims.push_back(std::move(claim));
  }

  Inquiry& inquiry_;
  Opinion& opinion_;
  const Game& game_;
  Stations stations_;
  const Tolerance& tolerance_;
  CrossExaminer examiner_;
  std::set<Game::Node> failing_;  // The stations at which White misses the goal.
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
  for (EngineClaim& claim : opinion.claims) {
    claim.line = viewpoint(claim.line);
    if (claim.exact_end) claim.exact_end = Reversed(*claim.exact_end);
  }
  return opinion;
}

}  // namespace

absl::StatusOr<Opinion> OpineOnStudy(Inquiry& inquiry, const StudyJudgement& judgement,
                                     const Tolerance& tolerance) {
  if (judgement.side == Color::kBlack) {
    MINER_ASSIGN_OR_RETURN(Opinion swapped,
                           OpineOnStudy(inquiry, AsWhitesTask(judgement), tolerance));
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
  Stations stations =
      has_key ? Stations(opinion.game, judgement) : Stations(opinion.game, opinion.proposed);
  if (!has_key && judgement.outcome) stations.NoteResultOfStart(*judgement.outcome);
  MINER_RETURN_IF_ERROR(StudyExaminer(inquiry, opinion, std::move(stations), tolerance).Run());
  if (opinion.white_moves == 0 && !has_key)
    opinion.verdict = std::min(opinion.verdict, Opinion::Verdict::kUnclear);

  const auto order = [&](const EngineClaim& claim) {
    return std::tuple(-static_cast<int>(claim.weight), claim.kind,
                      opinion.game.PathTo(claim.node).size());
  };
  std::stable_sort(opinion.claims.begin(), opinion.claims.end(),
                   [&](const EngineClaim& a, const EngineClaim& b) { return order(a) < order(b); });
  opinion.witness = inquiry.witness();
  return opinion;
}

}  // namespace miner
