// What a judge should know of a study although it never changes the verdict.
#include <algorithm>

#include "chess/play/legal_moves.h"
#include "chess/zugzwangs/packed_zugzwangs.h"
#include "heuristics/ideas/ending.h"
#include "heuristics/lines/giving_up.h"
#include "heuristics/lines/main_line.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/moves/judge.h"
#include "heuristics/scoring/zugzwang.h"
#include "heuristics/study/study_case.h"
#include "platform/status.h"
#include "solver/planning/solving_budget.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// Beyond these, a reader cannot be expected to see the win.
constexpr Plies kPlainDtz{20};
constexpr Plies kPlainDtm{80};
// Black cooperates by giving up half of the resistance, and at least this much.
constexpr int kCooperationPlies = 10;
// Thematic tries are sought for so many zugzwangs of a line, and no more once one has some.
constexpr std::size_t kMostZugzwangsTried = 4;
constexpr WorkBudget kBudgetOfRemark{.positions = 2'000};

// A remark that applies at several moves is made once, at the first.
void Remark(StudyCase& study, Finding remark) {
  for (Finding& made : study.judgement.findings) {
    if (made.kind != remark.kind) continue;
    const bool is_named =
        made.node == remark.node ||
        std::find(made.repeats.begin(), made.repeats.end(), remark.node) != made.repeats.end();
    if (!is_named) made.repeats.push_back(remark.node);
    return;
  }
  study.Report(std::move(remark));
}

absl::StatusOr<bool> AllowsRemark(const StudyCase& study, const Position& position) {
  if (study.options.budget == nullptr) return position.MenCount() <= 4;
  return study.options.budget->AllowsRemark(Slice::Of(position.board()));
}

// DTM compares play across phases, so it is used wherever it is cheap.
absl::StatusOr<Metric> MeasureOfResistance(const StudyCase& study, const Position& position) {
  MINER_ASSIGN_OR_RETURN(const bool allowed, AllowsRemark(study, position));
  return allowed && study.judgement.rules != Rules::kFiftyMove ? Metric::kDtm : Metric::kDtz;
}

bool WhiteWinsBefore(const JudgedMove& move) {
  return move.value && ForWhite(move.before, move.value->outcome) == Outcome::kWin;
}

int CountUniqueRun(std::span<const JudgedMove> moves) {
  int run = 0;
  for (const JudgedMove& move : moves) {
    if (move.IsWhite() && !move.IsUnique()) break;
    if (move.IsWhite()) ++run;
  }
  return run;
}

// `rest` begins with Black's move.
absl::Status NoteCooperation(StudyCase& study, SolutionFinder& finder,
                             std::span<const JudgedMove> rest) {
  const JudgedMove& reply = rest.front();
  const int handed = CountUniqueRun(rest);
  if (handed == 0) return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(const Metric metric, MeasureOfResistance(study, reply.before));
  if (metric == Metric::kDtz && reply.move.IsZeroing()) return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(const auto replies, RankMoves(study.oracle, reply.before, metric));
  MINER_ASSIGN_OR_RETURN(const Value value,
                         ProbeMove(study.oracle, reply.before, reply.move, metric));
  const RankedMove& best = replies.front();
  const int given_up = best.value.depth.count() - value.depth.count();
  if (given_up < std::max(kCooperationPlies, value.depth.count())) return absl::OkStatus();

  const Position defended = reply.before.After(best.move);
  MINER_ASSIGN_OR_RETURN(const bool has_depths, HasDepths(study.oracle, defended));
  if (!has_depths) return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(const MainLine other, finder.Find(defended));
  if (std::cmp_greater(handed, (other.moves.size() + 1) / 2)) {
    Remark(study, {Finding::Kind::kCooperates, reply.node, {}, value, metric, best});
  }
  return absl::OkStatus();
}

absl::Status NoteHelpedMate(StudyCase& study, const JudgedLine& line) {
  if (line.moves.size() < 2 || !line.moves.back().outcome) return absl::OkStatus();
  const JudgedMove& reply = line.moves[line.moves.size() - 2];
  const std::array moves = {reply.move, line.moves.back().move};
  if (!WhiteWinsBefore(reply) || !IsCheckmate(reply.before.AfterLine(moves)))
    return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(const Ending ending,
                         EndingOf(study.oracle, Goal::kWin, reply.before, moves));
  if (ending.is_cooperative)
    study.Report(
        {Finding::Kind::kHelpedMate, study.game().parent(reply.node), {ending.escape.value()}});
  return absl::OkStatus();
}

absl::Status NoteEarlyEnd(StudyCase& study, const JudgedLine& line) {
  const auto last = std::find_if(
      line.moves.rbegin(), line.moves.rend(),
      [](const JudgedMove& move) { return move.part != JudgedMove::Part::kExtension; });
  if (last == line.moves.rend() || study.AchievedAt(last->node) != true) return absl::OkStatus();
  if (!study.ValueAt(last->node)) return absl::OkStatus();
  const Position end = study.game().position(last->node);
  // Mating a bare king is technique, however long it takes.
  if (end.board().Of(Color::kBlack).Count() == 1) return absl::OkStatus();
  Metric metric = Metric::kDtz;
  Value value = *study.ValueAt(last->node);
  if (value.depth <= kPlainDtz) {
    MINER_ASSIGN_OR_RETURN(metric, MeasureOfResistance(study, end));
    MINER_ASSIGN_OR_RETURN(value, study.oracle.Probe(end, metric));
    if (value.depth <= kPlainDtm) return absl::OkStatus();
  }
  study.Report({Finding::Kind::kEndsEarly, last->node, {}, value, metric});
  return absl::OkStatus();
}

// Notes the first position of the line that is known to be spoilt.
absl::Status NoteFiftyMoves(StudyCase& study, const JudgedLine& line) {
  bool asked = study.options.fifty_move == nullptr;
  for (const JudgedMove& move : line.moves) {
    if (!WhiteWinsBefore(move)) continue;
    bool spoilt = move.value->depth > kFiftyMoves;
    if (!spoilt && !asked) {
      MINER_ASSIGN_OR_RETURN(asked, AllowsRemark(study, move.before));
      if (asked) {
        MINER_ASSIGN_OR_RETURN(const bool wins,
                               Achieves(*study.options.fifty_move, Goal::kWin, move.before));
        spoilt = !wins;
      }
    }
    if (spoilt) {
      Remark(study, {Finding::Kind::kFiftyMoves, study.game().parent(move.node)});
      break;
    }
  }
  return absl::OkStatus();
}

// The author's tries, however long, that end in the zugzwang with White to move.
void NoteAuthorsTries(StudyCase& study, const Position& zugzwang) {
  const Game& game = study.game();
  for (std::size_t index = 1; index < game.NodeCount(); ++index) {
    const Position& reached = game.position(Game::NodeAt(index));
    if (reached.turn() != Color::kWhite || reached.board() != zugzwang.board()) continue;
    const std::vector<Game::Node> path = game.PathTo(Game::NodeAt(index));
    const auto error = std::find_if(
        path.begin(), path.end(), [&](Game::Node node) { return study.AchievedAt(node) == false; });
    if (error == path.end() || game.position(*error).turn() != Color::kBlack) continue;
    study.Report(
        {Finding::Kind::kThematicTry, game.parent(*error), game.MovesOf({error, path.end()})});
  }
}

// `lead` is the line up to the zugzwang. False if it has no thematic try.
absl::StatusOr<bool> NoteTries(StudyCase& study, std::span<const JudgedMove> lead) {
  const auto is_unknown = [](const JudgedMove& move) {
    return !move.outcome || move.standing == Standing::kFutile;
  };
  lead = {std::find_if(lead.rbegin(), lead.rend(), is_unknown).base(), lead.end()};
  if (lead.empty()) return false;
  std::vector<Position> positions;
  for (const JudgedMove& move : lead) positions.push_back(move.before);
  positions.push_back(study.game().position(lead.back().node));
  MINER_ASSIGN_OR_RETURN(const auto tries, ThematicTries(study.oracle, study.goal(), positions));
  for (const auto& [ply, play] : tries)
    study.Report({Finding::Kind::kThematicTry, study.game().parent(lead[ply].node), play});
  return !tries.empty();
}

// The tries that a card would give the principal line, as far as that is sound and in the tables.
absl::Status NoteNaturalTries(StudyCase& study) {
  std::span<const JudgedMove> line = study.judgement.lines.front().moves;
  // In a sound study, bounds have already proved that the tries fail.
  const auto is_in_tables = [&study](const JudgedMove& move) {
    return move.IsWhite() && move.outcome &&
           (!move.by_bounds || study.judgement.verdict == Verdict::kSound);
  };
  const auto is_past_solution = [](const JudgedMove& move) {
    return move.part == JudgedMove::Part::kProof || move.standing > Standing::kMinorDual;
  };
  line = {std::ranges::find_if(line, is_in_tables), line.end()};
  line = {line.begin(), std::ranges::find_if(line, is_past_solution)};
  if (line.empty() || study.judgement.verdict <= Verdict::kWrongLine) return absl::OkStatus();
  std::vector<Move> moves;
  for (const JudgedMove& move : line) moves.push_back(move.move);
  const Position& start = line.front().before;
  MINER_ASSIGN_OR_RETURN(const Commentary commentary,
                         CommentOn(study.oracle, study.goal(), start, moves));
  for (FailedTry attempt : commentary.tries) {
    // The note on the line's zugzwang has that one.
    if (attempt.point == FailedTry::Point::kWrongSideToMove && !commentary.zugzwangs.empty())
      continue;
    std::vector<Game::Node> works;
    if (attempt.works_at) works.push_back(line[*attempt.works_at].node);
    study.Report({.kind = Finding::Kind::kNaturalTry,
                  .node = study.game().parent(line[attempt.ply].node),
                  .line = std::move(attempt.play),
                  .repeats = std::move(works),
                  .point = attempt.point});
  }
  return absl::OkStatus();
}

absl::Status NoteZugzwangs(StudyCase& study, const JudgedLine& line) {
  std::size_t searches_left = kMostZugzwangsTried;
  for (std::size_t ply = 0; ply < line.moves.size(); ++ply) {
    const JudgedMove& move = line.moves[ply];
    if (!move.IsWhite()) continue;
    const Position& position = study.game().position(move.node);
    const bool is_known = move.outcome || study.OutcomeAt(move.node);
    const bool is_listed =
        study.oracle.rules() == Rules::kCodex && BuiltInZugzwangs().Covers(position);
    if (!is_known && !is_listed) continue;
    MINER_ASSIGN_OR_RETURN(const bool zugzwang,
                           IsReciprocalZugzwang(study.oracle, study.goal(), position));
    if (!zugzwang) continue;
    Remark(study, {Finding::Kind::kZugzwang, move.node});
    NoteAuthorsTries(study, position);
    if (searches_left == 0 || !is_known) continue;
    MINER_ASSIGN_OR_RETURN(const bool has_tries,
                           NoteTries(study, std::span(line.moves).first(ply + 1)));
    searches_left = has_tries ? 0 : searches_left - 1;
  }
  return absl::OkStatus();
}

// Where the solver has chosen Black's moves, a judge must know if the strongest is not among them.
absl::Status NoteDefenceLeftOut(StudyCase& study) {
  const std::size_t key = study.KeyPly();
  const std::vector<JudgedLine>& lines = study.judgement.lines;
  if (study.main_lines.front().size() > key + 1 || study.judgement.verdict != Verdict::kSound)
    return absl::OkStatus();
  const Game::Node node = lines.front().moves[key].node;
  const Position position = study.game().position(node);
  MINER_ASSIGN_OR_RETURN(const auto defence,
                         StrongestDefence(study.oracle, study.goal(), position));
  const auto answers_it = [&](const JudgedLine& line) {
    return line.moves.size() > key + 2 && line.moves[key + 1].move == defence;
  };
  if (!defence || std::ranges::any_of(lines, answers_it)) return absl::OkStatus();
  const Position asked = position.After(*defence);
  MINER_ASSIGN_OR_RETURN(const auto moves, MovesKeeping(study.oracle, study.goal(), asked));
  if (moves.size() < 2) return absl::OkStatus();
  const Judge judge(study.oracle, study.goal(), {}, kBudgetOfRemark);
  MINER_ASSIGN_OR_RETURN(
      const Ruling answer,
      judge.ChooseKey(asked, std::array{lines.front().moves[key].before, position}));
  if (answer.is_sound == true) return absl::OkStatus();
  Finding finding{Finding::Kind::kDefenceLeavesChoice, node, {*defence}};
  for (const RankedMove& move : moves) finding.choices.push_back(move.move);
  study.Report(std::move(finding));
  return absl::OkStatus();
}

}  // namespace

absl::Status AddRemarks(StudyCase& study) {
  MINER_RETURN_IF_ERROR(UnlessOutOfReach(NoteDefenceLeftOut(study)));
  MINER_RETURN_IF_ERROR(UnlessOutOfReach(NoteNaturalTries(study)));
  SolutionFinder finder(study.oracle, Goal::kWin, Tolerance::Strict(), Defence::kLongest,
                        study.options.work);
  for (const JudgedLine& line : study.judgement.lines) {
    MINER_RETURN_IF_ERROR(NoteZugzwangs(study, line));
    if (study.goal() != Goal::kWin) continue;
    MINER_RETURN_IF_ERROR(NoteEarlyEnd(study, line));
    MINER_RETURN_IF_ERROR(NoteHelpedMate(study, line));
    MINER_RETURN_IF_ERROR(NoteFiftyMoves(study, line));
    for (std::size_t ply = 0; ply < line.moves.size(); ++ply) {
      const JudgedMove& move = line.moves[ply];
      if (move.IsWhite() || move.part != JudgedMove::Part::kSolution || !WhiteWinsBefore(move)) {
        continue;
      }
      MINER_RETURN_IF_ERROR(NoteCooperation(study, finder, std::span(line.moves).subspan(ply)));
    }
  }
  return absl::OkStatus();
}

}  // namespace miner
