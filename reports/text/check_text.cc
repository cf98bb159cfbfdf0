#include "reports/text/check_text.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "reports/text/anticipation_text.h"
#include "reports/text/check_words.h"
#include "reports/text/diagram.h"
#include "reports/text/line.h"
#include "reports/text/mining_words.h"
#include "reports/text/numbers.h"
#include "reports/text/opinion_words.h"
#include "reports/text/strategy_text.h"

namespace miner {
namespace {

// Only the terminal names options, since the other views are read by those who have none.
std::string OptionFor(const Finding& finding) {
  using Kind = Finding::Kind;
  if (finding.kind == Kind::kMoreMemory) return "A larger --memory allows that.";
  if (finding.kind == Kind::kBoundsOpen && finding.tiles > 0) {
    return absl::StrCat("That took ", Counted(finding.tiles, "tile"),
                        "; a larger --budget goes on from there.");
  }
  const bool is_dear = finding.kind == Kind::kMoreBudget || finding.kind == Kind::kResultsOnly;
  return is_dear && finding.tiles > 0 ? absl::StrCat("--budget ", finding.tiles, " allows that.")
                                      : "";
}

constexpr std::size_t kUsualProofs = 2;  // Of one kind of rival, at one move.
constexpr std::size_t kMoveColumn = 12;

std::string Prose(const std::string& text, std::size_t indent = 2) {
  return Paragraph(Wrapped(text, kPageWidth - indent), indent);
}

std::string Bullet(const std::string& text) { return Prose(text, 4).replace(2, 1, "-"); }

// The parts of a line, each under its own name.
std::string SolutionText(const JudgedLine& line, const std::string& name) {
  std::string text;
  for (auto first = line.moves.begin(); first != line.moves.end();) {
    std::vector<MarkedMove> marked;
    auto move = first;
    for (; move != line.moves.end() && move->part == first->part; ++move) {
      marked.push_back({move->move});
      if (move->standing == Standing::kOnlyMove) marked.back().mark = "!";
      if (move->standing == Standing::kWrong) marked.back().mark = "?";
    }
    std::string label = name;
    if (first->part == JudgedMove::Part::kProof) label = "Proof";
    if (first->part == JudgedMove::Part::kExtension) {
      label = !text.empty()        ? "Extended by the solver"
              : name == "Solution" ? "Found by the solver"
                                   : name;
    }
    text += Prose(label + ": " + LineText(first->before, marked));
    first = move;
  }
  return text;
}

std::string ProofText(const JudgedMove& move, const Rival& rival, const std::string& label) {
  constexpr std::size_t kIndent = kMoveColumn + 6;
  std::string text =
      Prose(absl::StrCat(NumberedLine(move.before, rival.proof), " (", label, ")"), kIndent);
  if (!rival.longest_proof.empty())
    text += Prose("or " + NumberedLine(move.before, rival.longest_proof), kIndent);
  return text + Paragraph(StrategyLines(move.before, rival.strategy), kIndent + 2);
}

std::string RivalsText(const JudgedMove& move, Goal goal, CheckDetail detail) {
  std::map<std::pair<Rival::Kind, std::string>, std::vector<const Rival*>, std::greater<>> by_kind;
  for (const Rival& rival : move.rivals)
    by_kind[{rival.kind, RivalText(move, rival, goal)}].push_back(&rival);
  std::string text;
  for (const auto& [kind, rivals] : by_kind) {
    std::size_t proofs =
        kind.first == Rival::Kind::kTimeWaster || move.part == JudgedMove::Part::kProof
            ? 0
            : kUsualProofs;
    if (detail == CheckDetail::kFull) proofs = rivals.size();
    std::vector<std::string> others;
    for (std::size_t i = 0; i < rivals.size(); ++i) {
      if (i < proofs && !rivals[i]->proof.empty()) {
        text += ProofText(move, *rivals[i], kind.second);
      } else {
        others.push_back(NumberedMove(move.before, rivals[i]->move));
      }
    }
    if (others.empty()) continue;
    text +=
        Prose(absl::StrCat(absl::StrJoin(others, ", "), " (", kind.second, ")"), kMoveColumn + 6);
  }
  return text;
}

std::string MovesText(const StudyJudgement& judgement, CheckDetail detail) {
  std::string text;
  std::set<Game::Node> shown;
  for (std::size_t index = 0; index < judgement.lines.size(); ++index) {
    const JudgedLine& line = judgement.lines[index];
    if (line.moves.empty()) continue;
    text +=
        "\n" + SolutionText(line, index == 0 ? "Solution" : absl::StrCat("Main line ", index + 1));
    for (const JudgedMove& move : line.moves) {
      const bool wanted =
          detail == CheckDetail::kFull || (move.outcome && (move.part != JudgedMove::Part::kProof ||
                                                            move.standing == Standing::kDual));
      if (!(move.faulted || (judgement.IsSolvers(move) && wanted)) ||
          !shown.insert(move.node).second)
        continue;
      std::string head = NumberedMove(move.before, move.move) + " ";
      head.resize(std::max(head.size(), kMoveColumn), ' ');
      text += Paragraph({head + StandingText(move, judgement.goal)}, 4);
      text += RivalsText(move, judgement.goal, detail);
    }
  }
  return text;
}

std::string NotesText(const CheckedEntry& study) {
  const std::string verdict = VerdictText(study);
  std::vector<std::string> notes = ReadingNotes(study);
  if (!study.fault.empty()) notes.insert(notes.begin(), study.fault + ".");
  for (const Finding& finding : study.judgement->findings) {
    notes.push_back(FindingText(*study.judgement, finding));
    if (std::string option = OptionFor(finding); !option.empty())
      notes.push_back(std::move(option));
  }
  if (verdict.find("was cut short") != std::string::npos)
    notes.emplace_back("A larger --search would go on.");
  std::string text;
  for (const std::string& note : notes) {
    if (verdict.find(note) == std::string::npos) text += Bullet(note);
  }
  return text.empty() ? "" : "\n" + text;
}

TextLines PlaceRow(const Game& game, const MinedPosition& mined, const FamilyPlace& place) {
  const auto cell = [](Count count) {
    return count.estimated ? "~" + CountText(count).substr(6) : CountText(count);
  };
  TextLines row = {absl::StrCat(game.position(mined.node).move_number(), mined.cooked ? "*" : ""),
                   absl::StrCat(mined.dtz.count()), FamilyScopeText(place)};
  if (!place.counted) {
    row.emplace_back("over budget");
    return row;
  }
  row.insert(row.end(), {cell(place.positions), cell(place.rank), cell(place.at_least_as_deep),
                         cell(place.uncooked),
                         IsMereGuess(place.survivors) ? "unknown" : cell(place.survivors)});
  return row;
}

// Usually one family a position, and all of them for the position that is easiest to find.
std::string PlacesText(const CheckedEntry& study, CheckDetail detail) {
  const Indicators& indicators = study.indicators;
  std::vector<TextLines> rows = {
      {"move", "DTZ plies", "family", "positions", "rank", "as deep", "uncooked", "to look at"}};
  for (std::size_t index = 0; index < indicators.positions.size(); ++index) {
    const MinedPosition& mined = indicators.positions[index];
    for (const FamilyPlace& place : mined.places) {
      rows.push_back(PlaceRow(study.judgement->game, mined, place));
      const bool easiest = indicators.easiest && indicators.easiest->position == index;
      if (detail != CheckDetail::kFull && !easiest) break;
    }
  }
  return rows.size() == 1 ? "" : Paragraph(Columns(rows, "lrlrrrrr"), 4);
}

std::string IndicatorsText(const CheckedEntry& study, CheckDetail detail) {
  const Indicators& indicators = study.indicators;
  const std::string facts = absl::StrCat(
      "The longest run without a capture or pawn move is ",
      Counted(static_cast<std::uint64_t>(indicators.longest_quiet_run.count()), "ply", "plies"),
      ".");
  const std::string places = PlacesText(study, detail);
  const std::string summary = std::string(absl::StripAsciiWhitespace(MiningText(study)));
  std::string text = "\n" + Prose(summary + (summary.empty() ? "" : " ") + facts) + places;
  if (const auto& easiest = indicators.easiest) {
    text +=
        Paragraph({CommandOf(indicators.positions[easiest->position].places[easiest->place])}, 4);
  }
  for (const SearchPlace& place : indicators.searches)
    text += Prose("By " + SearchText(*study.judgement, place) + ".", 4) +
            Paragraph({CommandOf(place)}, 6);
  return text;
}

std::string EngineFindingsText(const Opinion& opinion, CheckDetail detail) {
  std::string text;
  if (!opinion.proposed.empty()) {
    text += Bullet(absl::StrCat("It proposes, as a ", GoalName(opinion.goal), ": ",
                                NumberedLine(opinion.game.start(), opinion.proposed)));
  }
  std::map<std::string, std::vector<std::string>> lists;
  std::size_t unclear = 0;
  for (const EngineFinding& finding : opinion.findings) {
    const char* list = nullptr;
    if (finding.weight == EngineFinding::Weight::kUnclear && ++unclear > kUsualProofs)
      list = "Also unclear";
    if (IsTrifle(finding))
      list = opinion.goal == Goal::kWin ? "These seem only to waste time"
                                        : "These seem only to repeat";
    if (list == nullptr || detail == CheckDetail::kFull) {
      text += Bullet(FindingText(opinion, finding));
    } else {
      lists[list].push_back(
          NumberedMove(opinion.game.position(finding.node), finding.line.front()));
    }
  }
  for (const auto& [name, moves] : lists)
    text += Bullet(absl::StrCat(name, ": ", absl::StrJoin(moves, ", "), "."));
  return text.empty() ? ""
                      : "\n" + Prose(OpinionSourceText(opinion.source) + ", not exact:") + text;
}

template <typename Kind>
std::string TallyText(const std::map<Kind, int>& counts) {
  return absl::StrJoin(counts, ", ", [](std::string* text, const auto& entry) {
    absl::StrAppend(text, entry.second, " ", VerdictName(entry.first));
  });
}

std::string CheckSummaryText(const CheckReport& report) {
  std::vector<TextLines> rows = {{"", "verdict", "opinion", "known", "to look at", "study"}};
  std::map<Verdict, int> verdicts;
  std::map<Opinion::Verdict, int> opinions;
  std::string source;
  std::set<int> counted;  // A twin is one study.
  for (const std::size_t index : report.ByAttention()) {
    const CheckedEntry& study = report.studies[index];
    const std::optional<Count> survivors = study.indicators.FewestSurvivors();
    const std::optional<std::uint64_t> fewest = study.indicators.FewestToLookAt();
    std::string effort = survivors ? "unknown" : "";
    if (fewest)
      effort = CountText(survivors && survivors->number == *fewest ? *survivors : Count{*fewest});
    rows.push_back({study.Label(), VerdictName(study.verdict),
                    study.opinion ? VerdictName(study.opinion->verdict) : "",
                    study.anticipations.empty() ? "" : "yes", effort, StudyTitle(study)});
    if (counted.insert(study.number).second)
      ++verdicts[study.part ? study.part->worst_verdict : study.verdict];
    if (!study.opinion) continue;
    ++opinions[study.opinion->verdict];
    source = OpinionSourceText(study.opinion->source);
  }
  std::string totals =
      absl::StrCat(Counted(counted.size(), "study", "studies"), ": ", TallyText(verdicts), ".");
  if (opinions.empty()) {
    for (TextLines& row : rows) row.erase(row.begin() + 2);
  } else {
    absl::StrAppend(&totals, " ", source,
                    " on those that start out of reach: ", TallyText(opinions), ".");
  }
  return Paragraph(Columns(rows, opinions.empty() ? "rllrl" : "rlllrl")) + "\n" + Prose(totals, 0);
}

}  // namespace

std::string CheckedStudyText(const CheckedEntry& study, const CheckRequest& request, Rules rules,
                             CheckDetail detail) {
  if (detail == CheckDetail::kSummary) return "";
  TextLines caption = {ToFen(study.setup)};
  if (study.judgement)
    caption.push_back(StipulationText(*study.judgement,
                                      study.opinion ? study.opinion->goal : study.judgement->goal));
  if (rules != Rules::kCodex) caption.push_back(absl::StrCat("Rules: ", RulesName(rules)));
  caption.insert(caption.end(), {"", VerdictText(study)});
  if (study.opinion) caption.insert(caption.end(), {"", OpinionText(*study.opinion)});
  std::string text = study.heading.Title().empty() ? "" : absl::StrCat(study.number, ". ");
  text += StudyTitle(study) + "\n" + CaptionedDiagram(study.setup.board, caption);
  if (!study.judgement || study.verdict == Verdict::kIllegal) return text + "\n";

  text += MovesText(*study.judgement, detail) + NotesText(study);
  if (study.opinion && study.verdict == Verdict::kUndecided && !study.has_met_bounds &&
      !request.thorough)
    text +=
        Bullet("A proof is unlikely to be quick, so none was sought in earnest. --thorough tries.");
  if (study.opinion) text += EngineFindingsText(*study.opinion, detail);
  if (!study.anticipations.empty()) text += "\n";
  for (const Anticipation& known : study.anticipations)
    text += Bullet(AnticipationText(known) + ".");
  if (request.indicators != IndicatorDetail::kNone) text += IndicatorsText(study, detail);
  return text + "\n";
}

std::string VerdictNews(const CheckedEntry& study) {
  return absl::StrCat(
      study.number, ". ", StudyTitle(study), ": ", VerdictName(study.verdict),
      study.opinion ? absl::StrCat("; opinion: ", VerdictName(study.opinion->verdict)) : "",
      study.awaits_proof ? "; a proof will be tried" : "");
}

std::string ComingProofText(const ComingProof& proof) {
  return absl::StrCat(proof.study.number, ". ", StudyTitle(proof.study),
                      ": the next attempt at a proof takes roughly ", DurationText(proof.seconds));
}

std::string CheckClosingText(const CheckReport& report, CheckDetail detail) {
  const bool has_places =
      std::any_of(report.studies.begin(), report.studies.end(), [](const CheckedEntry& study) {
        const std::vector<MinedPosition>& positions = study.indicators.positions;
        return !positions.empty() && !positions.front().places.empty();
      });
  std::string text;
  if (detail == CheckDetail::kSummary || report.studies.size() > 1) {
    text += CheckSummaryText(report) + (has_places ? "\n" : "");
  }
  if (!has_places) return text;
  std::string legend =
      "\"To look at\" counts the wins that are as deep, uncooked, and have as many unique moves.";
  if (detail != CheckDetail::kSummary) {
    legend += " ~ marks an estimate from a sample, * a position that a miner would drop as cooked.";
  }
  return text + Prose(legend + " " + MiningCaution(report.request.anonymize), 0);
}

}  // namespace miner
