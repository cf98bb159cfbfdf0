#include "reports/text/check_words.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "chess/notation/san.h"
#include "miner/family/family_options.h"
#include "reports/text/line.h"
#include "reports/text/numbers.h"
#include "reports/text/soundness_words.h"
#include "workbench/requests/mining_fields.h"

namespace miner {
namespace {

const char* GoalVerb(Goal goal) { return goal == Goal::kWin ? "wins" : "draws"; }

// The first move of any main line for which `matches` holds.
template <typename Predicate>
const JudgedMove* FindJudgedMove(const StudyJudgement& judgement, Predicate matches) {
  for (const JudgedLine& line : judgement.lines) {
    const auto move = std::find_if(line.moves.begin(), line.moves.end(), matches);
    if (move != line.moves.end()) return &*move;
  }
  return nullptr;
}

std::string FirstFindingText(const StudyJudgement& judgement,
                             std::initializer_list<Finding::Kind> kinds) {
  for (const Finding& finding : judgement.findings) {
    if (std::find(kinds.begin(), kinds.end(), finding.kind) != kinds.end()) {
      return FindingText(judgement, finding);
    }
  }
  return "";
}

// The first move of any main line that counts against the study, by the order of the play.
const JudgedMove* FirstFault(const StudyJudgement& judgement) {
  const JudgedMove* first = nullptr;
  for (const JudgedLine& line : judgement.lines) {
    for (const JudgedMove& move : line.moves) {
      if (!move.faulted || move.rivals.empty()) continue;
      if (first == nullptr || move.before.move_number() < first->before.move_number())
        first = &move;
    }
  }
  return first;
}

// "Sound to move 11; a dual at move 12. ", or nothing if not even the key is sound.
std::string ExtentText(const StudyJudgement& judgement, const JudgedMove* dual) {
  const std::optional<int> sound = judgement.SoundToMove();
  if (!sound) return "";
  return absl::StrCat(
      "Sound to move ", *sound,
      dual == nullptr ? "" : absl::StrCat("; a dual at move ", dual->before.move_number()), ". ");
}

std::string SecondSolutionText(const StudyJudgement& judgement) {
  const JudgedMove* move = FirstFault(judgement);
  if (move == nullptr) return "A try is another solution.";
  const auto gravity = [](const Rival& rival) {
    return std::pair(rival.is_fault, rival.kind == Rival::Kind::kDual);
  };
  const Rival& worst =
      *std::max_element(move->rivals.begin(), move->rivals.end(),
                        [&](const Rival& a, const Rival& b) { return gravity(a) < gravity(b); });
  const bool is_minor = worst.kind < Rival::Kind::kUndecided && move->standing != Standing::kCook;
  return absl::StrCat(
      ExtentText(judgement, move), "Besides ", NumberedMove(move->before, move->move), ", ",
      NumberedMove(move->before, worst.move), " also ", GoalVerb(judgement.goal),
      is_minor ? " (" + RivalText(*move, worst, judgement.goal) + ", not tolerated)" : "", ".");
}

// "1.Kb5 to 4...Rd3+", for the moves of the main lines that are out of reach; or nothing.
std::string UncheckedMovesText(const StudyJudgement& judgement) {
  std::vector<std::string> stretches;
  std::set<Game::Node> named;
  for (const JudgedLine& line : judgement.lines) {
    std::vector<std::string> moves;
    for (const JudgedMove& move : line.moves) {
      if (move.outcome || !named.insert(move.node).second) continue;
      moves.push_back(NumberedMove(move.before, move.move));
    }
    if (moves.empty()) continue;
    stretches.push_back(moves.size() == 1 ? moves.front() : moves.front() + " to " + moves.back());
  }
  return absl::StrJoin(stretches, ", and ");
}

std::string UndecidedText(const StudyJudgement& judgement) {
  if (judgement.outcome) {
    const JudgedMove* open =
        FindJudgedMove(judgement, [](const JudgedMove& move) { return move.is_open; });
    if (open == nullptr)
      return FirstFindingText(judgement, {Finding::Kind::kNoPlay, Finding::Kind::kBoundsOpen});
    const std::string move = NumberedMove(open->before, open->move);
    if (open->by_bounds) {
      return absl::StrCat(ExtentText(judgement, nullptr), "The result is proved, but at ", move,
                          " the bounds leave ",
                          open->rivals.empty() ? "that move" : "an alternative", " open.");
    }
    const std::string cause = FirstFindingText(judgement, {Finding::Kind::kResultsOnly});
    return ExtentText(judgement, nullptr) +
           (cause.empty()
                ? absl::StrCat("The search for duals at ", move, " was cut short.")
                : absl::StrCat("The alternatives to ", move, " could not be weighed. ", cause));
  }
  const JudgedLine& line = judgement.lines.front();
  if (line.moves.empty()) return "The position is out of reach, so nothing was checked.";
  const char* rest = "; no position of the line is in reach.";
  if (line.final_outcome) rest = "; the line ends with the right result.";
  if (line.moves.back().outcome) rest = "; the rest shows no fault.";
  return absl::StrCat("Out of reach and not checked: ", UncheckedMovesText(judgement), rest);
}

std::string CauseText(const CheckedStudy& study) {
  if (!study.judgement || study.verdict != study.judgement->verdict) return study.fault + ".";
  using Kind = Finding::Kind;
  const StudyJudgement& judgement = *study.judgement;
  switch (study.verdict) {
    case Verdict::kIllegal:
    case Verdict::kBust:
      return FirstFindingText(judgement, {Kind::kUnreachable, Kind::kBust, Kind::kWhiteWins});
    case Verdict::kWrongLine:
      return ExtentText(judgement, nullptr) +
             FirstFindingText(judgement,
                              {Kind::kForbiddenMove, Kind::kWrongMove, Kind::kLineFails});
    case Verdict::kCooked:
    case Verdict::kDualled:
      return SecondSolutionText(judgement);
    case Verdict::kUndecided:
      return UndecidedText(judgement);
    case Verdict::kSound:
      return SoundText(judgement);
  }
  return "";
}

// For a part that is better than another: what the whole is.
std::string TwinText(const CheckedStudy& study) {
  if (!study.part || study.part->worst_verdict == study.verdict) return "";
  return absl::StrCat(" The twin as a whole has the verdict of part ",
                      std::string(1, study.part->worst_letter),
                      "): ", VerdictName(study.part->worst_verdict), ".");
}

}  // namespace

std::string NumberedMove(const Position& position, const Move& move) {
  return MoveNumber(position) + ToSan(position, move);
}

std::string NumberedLine(const Position& start, std::span<const Move> line) {
  std::vector<MarkedMove> marked;
  for (const Move& move : line) marked.push_back({move});
  return LineText(start, marked);
}

std::string StudyTitle(const CheckedStudy& study) {
  const std::string title = study.heading.Title();
  const std::string whole = title.empty() ? absl::StrCat("Study ", study.number) : title;
  if (!study.part) return whole;
  const std::string& change = study.part->change;
  return absl::StrCat(whole, ", part ", std::string(1, study.part->letter), ")",
                      change.empty() ? "" : " ", change);
}

std::string StipulationText(const StudyJudgement& judgement, Goal goal) {
  const Color turn = judgement.game.start().turn();
  return absl::StrCat(
      ColorName(turn), " to play",
      turn == judgement.side ? " and " : absl::StrCat(", ", ColorName(judgement.side), " to "),
      GoalName(goal), judgement.goal_is_guessed ? " (assumed: no stipulation is given)" : "");
}

std::string VerdictText(const CheckedStudy& study) {
  constexpr std::array kWords = {"Illegal", "Bust",      "Wrong line", "Cooked",
                                 "Dualled", "Undecided", "Sound"};
  std::string text = absl::StrCat(kWords[static_cast<std::size_t>(study.verdict)], ". ");
  if (!study.judgement) return text + CauseText(study) + TwinText(study);
  const StudyJudgement& judgement = *study.judgement;
  if (study.verdict == Verdict::kSound) text.clear();
  text += CauseText(study) + WorkingTriesText(judgement);
  const std::string unchecked = UncheckedMovesText(judgement);
  if (!unchecked.empty() && study.verdict != Verdict::kUndecided)
    absl::StrAppend(&text, " Out of reach and not checked: ", unchecked, ".");
  if (!study.remote.empty())
    absl::StrAppend(&text, " This uses results from the online tablebase at ", study.remote, ".");
  return text + TwinText(study);
}

std::vector<std::string> ReadingNotes(const CheckedStudy& study) {
  std::vector<std::string> notes;
  for (const std::string& slip : study.record.slips) notes.push_back(slip + ".");
  if (!study.judgement) return notes;
  std::set<Game::Node> named;
  for (const JudgedLine& line : study.judgement->lines) {
    for (const JudgedMove& move : line.moves) {
      if (!IsOpenMove(study.judgement->game.notes(move.node)) || !named.insert(move.node).second)
        continue;
      notes.push_back(absl::StrCat("The solution leaves a move open. Only ",
                                   NumberedMove(move.before, move.move), " was judged there."));
    }
  }
  return notes;
}

std::string StandingText(const JudgedMove& move, Goal goal) {
  const std::array kWords = {
      "not checked",
      "",
      "only move",
      goal == Goal::kWin ? "unique but for time-wasters" : "unique but for repetitions",
      "has a minor dual",
      "undecided",
      "has a dual",
      "has a cook",
      "wrong",
      goal == Goal::kWin ? "no move wins" : "no move draws"};
  return kWords[static_cast<std::size_t>(move.standing)];
}

std::string RivalText(const JudgedMove& move, const Rival& rival, Goal goal) {
  if (!rival.is_proved) return absl::StrCat("not known whether it ", GoalVerb(goal));
  const bool is_cooked = move.standing == Standing::kCook;
  if (is_cooked && rival.is_fault && rival.kind > Rival::Kind::kPromotion) {
    if (!rival.IsMinorDual()) return "cook";
    return absl::StrCat("cook, though ", ColorName(Opposite(move.before.turn())),
                        " can force play back into the line");
  }
  if (rival.kind == Rival::Kind::kUndecided)
    return absl::StrCat("also ", GoalVerb(goal), "; undecided whether that is a real dual");
  return RivalKindText(rival.kind, goal, is_cooked);
}

std::string RivalKindText(Rival::Kind kind, Goal goal, bool is_key) {
  const std::array kWords = {goal == Goal::kWin ? "time-waster" : "only repeats",
                             "minor dual: another promotion",
                             "minor dual: move order",
                             "minor dual: another route",
                             "undecided",
                             is_key ? "cook" : "dual"};
  return kWords[static_cast<std::size_t>(kind)];
}

std::string CountText(Count count) {
  if (!count.estimated) return WithSeparators(count.number);
  std::uint64_t unit = 1;
  while (count.number / unit >= 100) unit *= 10;
  return "about " + WithSeparators((count.number + unit / 2) / unit * unit);
}

bool IsMereGuess(Count survivors) {
  return survivors.estimated && survivors.Floor() <= kEasySurvivors;
}

std::string FamilyScopeText(const FamilyPlace& place) {
  if (!place.family.fixes.empty()) return FixText(place.family.fixes.front());
  return place.scope == FamilyScope::kMaterial ? "same material" : "same pawn files";
}

std::string PositionName(const Game& game, Game::Node node) {
  if (node == Game::kRoot) return "the start position";
  return "the position after " + NumberedMove(game.position(game.parent(node)), game.move(node));
}

}  // namespace miner
