// The standing of each move of a study's main lines, and where each line's solution ends.
#include <algorithm>
#include <map>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "chess/play/legal_moves.h"
#include "heuristics/lines/proof_line.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/moves/judge.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/study/study_case.h"
#include "platform/status.h"
#include "solver/planning/solving_budget.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

using Part = JudgedMove::Part;

// Of the solver's moves after a line that the author gave.
constexpr std::size_t kLongestExtension = 10;  // In plies.
// A shorter solution is no solution of a line whose later moves, most of it, have duals.
constexpr std::size_t kLeastMovesBeforeLongProof = 3;
// Each test looks back over the line so far. After so many moves with duals it is not worth that.
constexpr int kMostDualsWeighed = 100;

// Rules on the author's White moves, each once however many main lines share it.
class AuthorsRulings {
 public:
  // `lines` are the main lines, with any moves that the solver adds.
  AuthorsRulings(const Game& game, const Judge& judge, std::vector<std::vector<Move>> lines)
      : game_(game), judge_(judge), lines_(std::move(lines)) {}

  // For the move at `node`, which is at `ply` of its lines.
  absl::StatusOr<Ruling> At(Game::Node node, std::size_t ply, std::span<const Position> earlier,
                            bool is_key) {
    if (const auto known = rulings_.find(node); known != rulings_.end()) return known->second;
    const Position& position = game_.position(game_.parent(node));
    const Move move = game_.move(node);
    MINER_ASSIGN_OR_RETURN(Ruling ruling, duals_ == kMostDualsWeighed
                                              ? Unweighed(position, move)
                                              : judge_.Weigh(position, move, earlier,
                                                             SequelsOf(node, ply + 1), is_key));
    if (ruling.standing(/*is_key=*/false) == Standing::kDual) ++duals_;
    return rulings_[node] = std::move(ruling);
  }

 private:
  [[nodiscard]] absl::StatusOr<Ruling> Unweighed(const Position& position, const Move& move) const {
    MINER_ASSIGN_OR_RETURN(const auto moves,
                           MovesKeeping(judge_.oracle(), judge_.goal(), position));
    Ruling ruling{move};
    for (const RankedMove& other : moves) {
      if (other.move != move) ruling.rivals.push_back({other.move});
    }
    if (!ruling.rivals.empty() && !judge_.tolerance().duals) ruling.is_sound.reset();
    return ruling;
  }

  // The moves after `node`, which is `plies` deep, in each main line that passes it.
  [[nodiscard]] std::vector<std::span<const Move>> SequelsOf(Game::Node node,
                                                             std::size_t plies) const {
    std::vector<std::span<const Move>> sequels;
    for (const std::span<const Move> line : lines_) {
      const bool passes =
          lines_.size() == 1 ||
          (line.size() >= plies &&
           std::ranges::equal(line.first(plies), game_.MovesOf(game_.PathTo(node))));
      if (passes) sequels.push_back(line.subspan(plies));
    }
    return sequels;
  }

  const Game& game_;
  const Judge& judge_;
  std::vector<std::vector<Move>> lines_;
  std::map<Game::Node, Ruling> rulings_;
  int duals_ = 0;
};

// One main line: the author's moves, then any of the solver's.
class LineJudge {
 public:
  LineJudge(StudyCase& study, const Judge& judge, const std::vector<Game::Node>& nodes)
      : study_(study), judge_(judge), positions_({study.game().start()}) {
    for (const Game::Node node : nodes) {
      moves_.push_back({.before = positions_.back(),
                        .move = study.game().move(node),
                        .node = node,
                        .part = has_end_mark_ ? Part::kProof : Part::kSolution,
                        .value = study.ValueAt(study.game().parent(node)),
                        .outcome = study.OutcomeAt(study.game().parent(node)),
                        .by_bounds = study.enclosures.contains(study.game().parent(node))});
      positions_.push_back(study.game().position(node));
      has_end_mark_ = has_end_mark_ || study.game().notes(node).Has(Marker::kEnd);
    }
    is_sound_.assign(moves_.size(), true);
  }

  // `found` is a line of the solver's that begins with the author's moves, or empty.
  absl::StatusOr<JudgedLine> Run(AuthorsRulings& rulings, std::span<const Move> found = {}) {
    absl::flat_hash_set<Position> passed;
    std::vector<Position> earlier;  // Each once, however often the line repeats it.
    for (std::size_t ply = 0; ply < moves_.size(); ++ply) {
      MINER_RETURN_IF_ERROR(JudgeAuthorsMove(ply, earlier, rulings));
      if (passed.insert(positions_[ply]).second) earlier.push_back(positions_[ply]);
    }
    const Game::Node authors_last = LastNode();
    const bool has_ended = has_end_mark_ || SetTrailingDualsAside();
    const bool holds = study_.AsStipulatedAt(authors_last) == true;
    if (!found.empty() && (moves_.size() <= KeyPly() || !has_ended)) {
      MINER_RETURN_IF_ERROR(UnlessOutOfReach(AppendFound(found)));
    } else if (holds && !has_ended && moves_.size() > KeyPly() && study_.options.extend) {
      MINER_RETURN_IF_ERROR(UnlessOutOfReach(AddExtension()));
    }
    for (std::size_t ply = 0; ply < moves_.size(); ++ply) {
      CountTowardsVerdict(ply);
      if (study_.options.remarks) MINER_RETURN_IF_ERROR(ProveDuals(moves_[ply]));
    }

    const Game::Node last = LastNode();
    JudgedLine line{std::move(moves_), study_.ValueAt(last), study_.OutcomeAt(last)};
    if (last != authors_last) {
      MINER_RETURN_IF_ERROR(
          UnlessOutOfReach(Evaluate(positions_.back(), line.final_value, line.final_outcome)));
    }
    MINER_RETURN_IF_ERROR(ReportMissingDepths(line, last));
    if (line.moves.size() <= KeyPly()) {
      if (holds && IsFinale(positions_.back())) study_.Report({Finding::Kind::kNoPlay});
      study_.Lower(Verdict::kUndecided);
    }
    return line;
  }

 private:
  [[nodiscard]] std::size_t KeyPly() const { return study_.KeyPly(); }
  [[nodiscard]] bool NeedsProof(const Position& position) const {
    return study_.oracle.SourceOf(position) == Source::kProofs;
  }
  [[nodiscard]] Game::Node LastNode() const {
    return moves_.empty() ? Game::kRoot : moves_.back().node;
  }
  [[nodiscard]] std::span<const Position> Earlier() const {
    return std::span(positions_).first(moves_.size());
  }

  void Record(std::size_t ply, Ruling ruling) {
    moves_[ply].standing = ruling.standing(ply == KeyPly());
    moves_[ply].rivals = std::move(ruling.rivals);
    is_sound_[ply] = ruling.is_sound;
  }

  absl::Status JudgeAuthorsMove(std::size_t ply, std::span<const Position> earlier,
                                AuthorsRulings& rulings) {
    JudgedMove& move = moves_[ply];
    if (move.by_bounds && (!move.outcome || !study_.AsStipulatedAt(move.node))) {
      if (move.outcome || study_.judgement.outcome) is_sound_[ply].reset();
      return absl::OkStatus();
    }
    if (!move.outcome) return absl::OkStatus();
    const Game::Node parent = study_.game().parent(move.node);
    if (study_.AsStipulatedAt(parent) == true && study_.AsStipulatedAt(move.node) == false) {
      move.standing = Standing::kWrong;
    } else if (!move.IsWhite()) {
      move.standing = Standing::kDefence;
    } else if (study_.AchievedAt(move.node) != true) {
      move.standing = study_.AchievedAt(parent) == true ? Standing::kWrong : Standing::kFutile;
    } else {
      absl::StatusOr<Ruling> ruling = rulings.At(move.node, ply, earlier, ply == KeyPly());
      if (move.by_bounds && IsOutOfReach(ruling.status())) {
        is_sound_[ply].reset();
        return absl::OkStatus();
      }
      MINER_RETURN_IF_ERROR(ruling.status());
      Record(ply, *std::move(ruling));
    }
    return absl::OkStatus();
  }

  // After the author's last unique move, a dual shows that the rest is proof. But a line that ends
  // in mate or stalemate is solution to its end, and so is one that has no sound move to end on.
  // What leads to a move that the author marks as good is solution too.
  bool SetTrailingDualsAside() {
    if (IsFinale(positions_.back())) return false;
    std::optional<std::size_t> cut;
    for (std::size_t ply = moves_.size(); ply-- > KeyPly() + 1;) {
      const JudgedMove& move = moves_[ply];
      if (!move.IsWhite()) continue;
      if (move.IsUnique() || move.rivals.empty()) break;
      if (move.standing == Standing::kDual || is_sound_[ply] == false) cut = ply;
      if (study_.game().notes(move.node).IsMarkedAsGood()) break;
    }
    if (!cut || is_sound_[*cut - 2] == false) return false;
    const std::size_t kept = *cut / 2;
    if (kept < kLeastMovesBeforeLongProof && (moves_.size() - *cut + 1) / 2 > kept) return false;
    for (std::size_t ply = *cut - 1; ply < moves_.size(); ++ply) moves_[ply].part = Part::kProof;
    const JudgedMove& last = moves_[*cut - 2];
    if (last.IsUnique() || last.standing == Standing::kMinorDual) {
      study_.Report({Finding::Kind::kShouldEnd, last.node});
    } else {
      study_.Report({Finding::Kind::kOnlyProof, moves_[*cut].node});
    }
    return true;
  }

  // For a position of the solver's.
  absl::Status Evaluate(const Position& position, std::optional<Value>& value,
                        std::optional<Outcome>& outcome) const {
    const bool is_proof = NeedsProof(position);
    if (is_proof) MINER_RETURN_IF_ERROR(study_.oracle.Probe(position, Metric::kResult).status());
    MINER_ASSIGN_OR_RETURN(const Knowledge known, study_.oracle.Look(position, Metric::kDtz));
    value = known.HasDepth() && !is_proof ? known.Exact(Metric::kDtz) : std::nullopt;
    outcome = known.outcome();
    return absl::OkStatus();
  }

  absl::Status Append(const Move& move) {
    JudgedMove judged{.before = positions_.back(),
                      .move = move,
                      .node = study_.judgement.game.AddLine(LastNode(), {&move, 1}),
                      .part = Part::kExtension,
                      .standing = Standing::kDefence,
                      .by_bounds = NeedsProof(positions_.back())};
    MINER_RETURN_IF_ERROR(UnlessOutOfReach(Evaluate(judged.before, judged.value, judged.outcome)));
    positions_.push_back(judged.before.After(move));
    moves_.push_back(std::move(judged));
    is_sound_.emplace_back(true);
    return absl::OkStatus();
  }

  // The solver's moves never count against a study, but for its key: they end before any other that
  // is not sound.
  absl::Status AppendSoundPart(std::span<const Move> moves) {
    for (std::span<const Move> rest = moves; !rest.empty();) {
      const std::size_t replies = positions_.back().turn() == Color::kBlack ? 1 : 0;
      if (rest.size() == replies) return Append(rest.front());
      std::vector<Position> line = positions_;
      if (replies > 0) line.push_back(line.back().After(rest.front()));
      const std::size_t ply = line.size() - 1;
      const std::span<const Move> sequel = rest.subspan(replies + 1);
      MINER_ASSIGN_OR_RETURN(Ruling ruling,
                             judge_.Weigh(line.back(), rest[replies], std::span(line).first(ply),
                                          {&sequel, 1}, ply == KeyPly()));
      if (ply != KeyPly() && ruling.is_sound != true) break;
      for (const Move& move : rest.first(replies + 1)) MINER_RETURN_IF_ERROR(Append(move));
      Record(ply, std::move(ruling));
      rest = sequel;
    }
    return absl::OkStatus();
  }

  // An under-promotion that the line forces is shown as proof, since several pieces will do.
  absl::Status AppendFound(std::span<const Move> line) {
    MINER_RETURN_IF_ERROR(AppendSoundPart(line.subspan(moves_.size())));
    const Position last = positions_.back();
    if (last.turn() != Color::kWhite || moves_.size() != line.size()) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(const std::optional<Move> forced,
                           ForcedUnderPromotion(study_.oracle, study_.goal(), last));
    if (!forced) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(Ruling ruling,
                           judge_.Weigh(last, *forced, Earlier(), {}, /*is_key=*/false));
    study_.judgement.game.notes(LastNode()).Add(Marker::kEnd);
    MINER_RETURN_IF_ERROR(Append(*forced));
    Record(moves_.size() - 1, std::move(ruling));
    moves_.back().part = Part::kProof;
    return absl::OkStatus();
  }

  // To a given line the solver adds only a few moves, and those beyond reproach.
  absl::Status AddExtension() {
    SolutionFinder finder(study_.oracle, study_.goal(), judge_.tolerance().WithoutDuals(),
                          Defence::kRichestInLine, study_.options.work);
    MINER_ASSIGN_OR_RETURN(std::vector<LineMove> sequel,
                           finder.Continue(positions_.back(), Earlier()));
    const std::size_t most =
        kLongestExtension - (positions_.back().turn() == Color::kWhite ? 1 : 0);
    if (sequel.size() > most) sequel.resize(most);
    return IsWorthAdding(sequel) ? AppendSoundPart(MovesOf(sequel)) : absl::OkStatus();
  }

  // Captures and forced moves add nothing to a win, and to a draw only an only move does.
  [[nodiscard]] bool IsWorthAdding(std::span<const LineMove> sequel) const {
    Position position = positions_.back();
    for (const LineMove& step : sequel) {
      const bool is_obvious = step.move.IsCapture() || LegalMoves(position).size() == 1;
      if (study_.goal() == Goal::kWin ? step.IsUnique() && !is_obvious
                                      : step.standing == Standing::kOnlyMove)
        return true;
      position = position.After(step.move);
    }
    return false;
  }

  void CountTowardsVerdict(std::size_t ply) {
    JudgedMove& move = moves_[ply];
    move.faulted = move.standing == Standing::kWrong;
    if (move.part == Part::kProof || is_sound_[ply] == true) return;
    if (!is_sound_[ply]) {
      move.is_open = true;
      return study_.Lower(Verdict::kUndecided);
    }
    move.faulted = true;
    study_.Lower(ply == KeyPly() ? Verdict::kCooked : Verdict::kDualled);
  }

  absl::Status ProveDuals(JudgedMove& move) const {
    for (Rival& rival : move.rivals) {
      if (rival.kind != Rival::Kind::kDual) continue;
      MINER_ASSIGN_OR_RETURN(Proof proof, Prove(study_.oracle, move.before, rival.proof, 1));
      rival.proof = std::move(proof.natural);
      rival.longest_proof = std::move(proof.longest);
    }
    return absl::OkStatus();
  }

  // Names the first position of the line that has a result and no depth.
  absl::Status ReportMissingDepths(const JudgedLine& line, Game::Node last) const {
    const auto move = std::find_if(
        line.moves.begin(), line.moves.end(),
        [](const JudgedMove& step) { return step.outcome && !step.value && !step.by_bounds; });
    if (move == line.moves.end() &&
        (line.final_value || !line.final_outcome || NeedsProof(positions_.back())))
      return absl::OkStatus();
    const Game::Node node = move == line.moves.end() ? last : study_.game().parent(move->node);
    std::optional<std::uint64_t> price;
    if (SolvingBudget* budget = study_.options.budget) {
      MINER_ASSIGN_OR_RETURN(price,
                             budget->PriceAlone(Slice::Of(study_.game().position(node).board())));
      if (price <= budget->limit()) price.reset();
    }
    study_.Report({.kind = Finding::Kind::kResultsOnly, .node = node, .tiles = price.value_or(0)});
    return absl::OkStatus();
  }

  StudyCase& study_;
  const Judge& judge_;
  std::vector<JudgedMove> moves_;
  std::vector<std::optional<bool>> is_sound_;  // The ruling on each move, if it needed one.
  std::vector<Position> positions_;            // Before each move, and after the last.
  bool has_end_mark_ = false;
};

void MarkSolversLines(StudyJudgement& judgement) {
  for (std::size_t i = 1; i < judgement.lines.size(); ++i) {
    const std::vector<JudgedMove>& moves = judgement.lines[i].moves;
    for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
      if (judgement.game.children(judgement.game.parent(move->node)).front() == move->node)
        continue;
      judgement.game.notes(move->node).Add(Marker::kMain);
      break;
    }
  }
}

}  // namespace

absl::Status JudgeLines(StudyCase& study) {
  const Judge judge(study.oracle, study.goal(), study.options.tolerance, study.options.work,
                    study.options.strategies);
  MINER_ASSIGN_OR_RETURN(const auto found, OrIfOutOfReach(SolversLines(study)));
  std::vector<std::vector<Move>> lines = found;
  if (found.empty()) {
    for (const auto& nodes : study.main_lines) lines.push_back(study.game().MovesOf(nodes));
  }
  AuthorsRulings rulings(study.game(), judge, lines);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    LineJudge line(study, judge, study.main_lines[found.empty() ? i : 0]);
    MINER_ASSIGN_OR_RETURN(JudgedLine judged,
                           found.empty() ? line.Run(rulings) : line.Run(rulings, found[i]));
    study.judgement.lines.push_back(std::move(judged));
  }
  if (!found.empty()) MarkSolversLines(study.judgement);
  return absl::OkStatus();
}

}  // namespace miner
