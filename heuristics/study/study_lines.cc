// The standing of each move of a study's main lines, and where each line's solution ends.
#include <algorithm>
#include <map>
#include <utility>

#include "heuristics/lines/best_solution.h"
#include "heuristics/lines/proof_line.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/moves/judge.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/study/study_case.h"
#include "platform/status.h"
#include "solver/solving_budget.h"

namespace miner {
namespace {

using Part = JudgedMove::Part;

// Of the solver's moves after a line that the author gave.
constexpr std::size_t kLongestExtension = 10;  // In plies.

// Rules on the author's White moves, each once however many main lines share it.
class AuthorsRulings {
 public:
  AuthorsRulings(const StudyCase& study, const Judge& judge) : study_(study), judge_(judge) {}

  // `line` holds the positions up to the one before the move at `node`.
  absl::StatusOr<Ruling> At(Game::Node node, std::span<const Position> line, bool is_key) {
    if (const auto known = rulings_.find(node); known != rulings_.end()) return known->second;
    const std::vector<std::vector<Move>> moves = SequelsOf(node, line.size());
    const std::vector<std::span<const Move>> sequels(moves.begin(), moves.end());
    MINER_ASSIGN_OR_RETURN(Ruling ruling,
                           judge_.Weigh(line.back(), study_.game().move(node),
                                        line.first(line.size() - 1), sequels, is_key));
    return rulings_[node] = std::move(ruling);
  }

 private:
  // The moves after `node`, which is `plies` deep, in each main line; as far as an <eg>.
  [[nodiscard]] std::vector<std::vector<Move>> SequelsOf(Game::Node node, std::size_t plies) const {
    std::vector<std::vector<Move>> sequels;
    for (const std::vector<Game::Node>& line : study_.main_lines) {
      if (line.size() < plies || line[plies - 1] != node) continue;
      std::vector<Move>& sequel = sequels.emplace_back();
      for (std::size_t ply = plies; ply < line.size(); ++ply) {
        if (study_.game().notes(line[ply - 1]).Has(Marker::kEnd)) break;
        sequel.push_back(study_.game().move(line[ply]));
      }
    }
    return sequels;
  }

  const StudyCase& study_;
  const Judge& judge_;
  std::map<Game::Node, Ruling> rulings_;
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

  // `found` is the solver's line for a study that has none; without it, one is looked for.
  absl::StatusOr<JudgedLine> Run(AuthorsRulings& rulings, std::span<const Move> found = {}) {
    for (std::size_t ply = 0; ply < moves_.size(); ++ply) {
      MINER_RETURN_IF_ERROR(JudgeAuthorsMove(ply, rulings));
    }
    const Game::Node authors_last = LastNode();
    const bool has_ended = has_end_mark_ || SetTrailingDualsAside();
    const bool holds = study_.AsStipulatedAt(authors_last) == true;
    bool is_refused = false;
    if (holds && moves_.size() <= KeyPly()) {
      const absl::Status added = found.empty() ? AddSolution() : AppendFound(found);
      is_refused = IsOutOfReach(added) && study_.prober.UsesBounds();
      if (!is_refused) MINER_RETURN_IF_ERROR(added);
    } else if (holds && !has_ended && study_.options.extend) {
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
      if (holds && !is_refused) study_.Report({Finding::Kind::kNoPlay});
      study_.Lower(Verdict::kUndecided);
    }
    return line;
  }

 private:
  [[nodiscard]] std::size_t KeyPly() const { return positions_[0].turn() == Color::kWhite ? 0 : 1; }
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

  absl::Status JudgeAuthorsMove(std::size_t ply, AuthorsRulings& rulings) {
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
      absl::StatusOr<Ruling> ruling =
          rulings.At(move.node, std::span(positions_).first(ply + 1), ply == KeyPly());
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
    const bool has_depth =
        !study_.prober.NeedsProof(position) && study_.prober.ReachesDepths(position);
    const Metric metric = has_depth ? Metric::kDtz : Metric::kResult;
    MINER_ASSIGN_OR_RETURN(const Value found, study_.prober.Probe(position, metric));
    value = metric == Metric::kDtz ? std::optional(found) : std::nullopt;
    outcome = found.outcome;
    return absl::OkStatus();
  }

  absl::Status Append(const Move& move) {
    JudgedMove judged{.before = positions_.back(),
                      .move = move,
                      .node = study_.judgement.game.AddLine(LastNode(), {&move, 1}),
                      .part = Part::kExtension,
                      .standing = Standing::kDefence,
                      .by_bounds = study_.prober.NeedsProof(positions_.back())};
    MINER_RETURN_IF_ERROR(UnlessOutOfReach(Evaluate(judged.before, judged.value, judged.outcome)));
    positions_.push_back(judged.before.After(move));
    moves_.push_back(std::move(judged));
    is_sound_.emplace_back(true);
    return absl::OkStatus();
  }

  // The solver's moves never count against a study, but for its key: they end before any other that
  // is not sound.
  absl::Status AppendSoundPart(const Solution& solution) {
    std::vector<Move> moves;
    for (const SolutionMove& step : solution.moves) moves.push_back(step.move);
    return AppendSoundPart(moves);
  }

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
    MINER_RETURN_IF_ERROR(AppendSoundPart(line));
    const Position last = positions_.back();
    MINER_ASSIGN_OR_RETURN(const std::optional<Move> forced,
                           ForcedUnderPromotion(study_.prober, study_.goal(), last));
    if (!forced || moves_.size() != line.size()) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(Ruling ruling,
                           judge_.Weigh(last, *forced, Earlier(), {}, /*is_key=*/false));
    study_.judgement.game.notes(LastNode()).Add(Marker::kEnd);
    MINER_RETURN_IF_ERROR(Append(*forced));
    Record(moves_.size() - 1, std::move(ruling));
    moves_.back().part = Part::kProof;
    return absl::OkStatus();
  }

  absl::Status AddSolution() {
    MINER_ASSIGN_OR_RETURN(const Solution solution,
                           FindKeyAndSolution(study_.prober, study_.goal(), positions_.back(),
                                              Earlier(), study_.options.work, judge_.tolerance()));
    return AppendSoundPart(solution);
  }

  // To a given line the solver adds only a few moves, and those beyond reproach.
  absl::Status AddExtension() {
    const Tolerance unique = judge_.tolerance().WithoutDuals();
    MINER_ASSIGN_OR_RETURN(Solution sequel,
                           FindSolution(study_.prober, study_.goal(), positions_.back(), Earlier(),
                                        study_.options.work, unique, kLongestExtension));
    return sequel.demanding_moves > 0 ? AppendSoundPart(sequel) : absl::OkStatus();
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
      MINER_ASSIGN_OR_RETURN(Proof proof, Prove(study_.prober, move.before, rival.proof, 1));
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
        (line.final_value || !line.final_outcome || study_.prober.NeedsProof(positions_.back())))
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

// The main lines that mining gives a bare position. None if they end too soon to show anything: the
// search of one study is more thorough with minor duals.
absl::StatusOr<std::vector<std::vector<LineMove>>> LinesOfMining(const StudyCase& study) {
  constexpr std::size_t kLeastPlies = 2;
  const Position& start = study.game().start();
  std::vector<std::vector<LineMove>> lines;
  if (!study.main_lines.front().empty() || start.turn() != Color::kWhite ||
      study.AsStipulatedAt(Game::kRoot) != true || study.prober.NeedsProof(start))
    return lines;
  MINER_ASSIGN_OR_RETURN(
      MainLine found,
      BestSolutionFinder(study.prober, study.goal(), study.options.tolerance).FindIfPlain(start));
  if (found.moves.size() < kLeastPlies) return lines;
  lines = std::move(found.others);
  lines.insert(lines.begin(), std::move(found.moves));
  return lines;
}

}  // namespace

absl::Status JudgeLines(StudyCase& study) {
  const Judge judge(study.prober, study.goal(), study.options.tolerance, study.options.work);
  AuthorsRulings rulings(study, judge);
  MINER_ASSIGN_OR_RETURN(const auto found, OrIfOutOfReach(LinesOfMining(study)));
  for (const std::vector<LineMove>& line : found) {
    MINER_ASSIGN_OR_RETURN(JudgedLine judged,
                           LineJudge(study, judge, {}).Run(rulings, MovesOf(line)));
    study.judgement.lines.push_back(std::move(judged));
  }
  MarkSolversLines(study.judgement);
  if (!found.empty()) return absl::OkStatus();
  for (const std::vector<Game::Node>& nodes : study.main_lines) {
    MINER_ASSIGN_OR_RETURN(study.judgement.lines.emplace_back(),
                           LineJudge(study, judge, nodes).Run(rulings));
  }
  return absl::OkStatus();
}

}  // namespace miner
