#include "workbench/requests/study_fields.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "corpus/search/search.h"
#include "miner/family/family_options.h"
#include "platform/status.h"
#include "workbench/requests/idea_fields.h"

namespace miner {
namespace {

void DeclareAnyDiagram(FieldTable& table, bool& any_diagram) {
  table.Flag("any_diagram", any_diagram,
             "Allow a check or a promoted man in the diagram, a key that takes, and a man that is "
             "taken where he stands");
}

void DeclareRange(FieldTable& table, const std::string& name, int& least, int& most, int limit,
                  const std::string& help) {
  table.Custom(
      name, "RANGE", help, [&least, &most, limit](const std::string& text) -> absl::Status {
        MINER_ASSIGN_OR_RETURN(const NumberRange range, ParseNumberRange(text));
        if (range.least > limit || range.most < 1)
          return absl::InvalidArgumentError(absl::StrCat("it must be from 1 to ", limit));
        least = std::max(1, range.least);
        most =
            range.most == NumberRange().most ? std::max(most, least) : std::min(range.most, limit);
        return absl::OkStatus();
      });
}

absl::StatusOr<std::vector<TakeBackPattern>> ParseTakeBacks(const std::string& text) {
  std::vector<TakeBackPattern> patterns;
  for (const absl::string_view word :
       absl::StrSplit(text, absl::ByAnyChar(" ,"), absl::SkipEmpty())) {
    MINER_ASSIGN_OR_RETURN(TakeBackPattern pattern, ParseTakeBack(std::string(word)));
    patterns.push_back(std::move(pattern));
  }
  return patterns;
}

}  // namespace

void DeclareGoal(FieldTable& table, std::optional<Goal>& goal, const std::string& help) {
  table.Choice("goal", goal, std::array{Goal::kWin, Goal::kDraw}, GoalName, help);
}

void DeclareRules(FieldTable& table, Rules& rules) {
  table.Choice("rules", rules, kAllRules, RulesName, "The rules of play (default: codex)");
}

void DeclareEncoding(FieldTable& table, ReadingOptions& reading) {
  table.Parsed("encoding", "NAME", reading.encoding, ParseEncoding,
               "The encoding of a file that is read, such as windows-1251 (default: UTF-8, else "
               "Windows-1252)");
}

void DeclareLanguage(FieldTable& table, ReadingOptions& reading) {
  table.Parsed("language", "NAME", reading.language, ParseLanguage,
               "Whose letters name the men that are read: en (default; German too), de, fr, es, "
               "it, nl or ru");
}

void DeclareJudging(FieldTable& table, CheckRequest& judging, Budget& budget) {
  DeclareGoal(table, judging.goal,
              "White's task (default: each study's own; without one, a win if there is one)");
  DeclareTolerance(table, judging.tolerance);
  table.Number("budget", budget.tiles,
               "Tiles that a study's tables may hold; a table of five men has about 40000 "
               "(default: " +
                   std::to_string(kDefaultSolvingBudget) + ")",
               1);
  table.Flag("thorough", judging.thorough,
             "Go on to prove all that can be proved, the easiest first; --budget is then the last "
             "and largest attempt's");
  table.Number("search", judging.work.positions,
               "Positions that each test for duals may examine at one move (default: " +
                   std::to_string(WorkBudget().positions) + ")",
               1, 50'000'000);
  table
      .Choice(
          "indicators", judging.indicators,
          {{"all", IndicatorDetail::kAll},
           {"brief", IndicatorDetail::kBrief},
           {"none", IndicatorDetail::kNone}},
          "Try every search that might have mined the study (default), just one by depth, or none")
      .word_of_flag = "all";
  table.Flag("anonymize", judging.anonymize,
             "Leave out names, sources and the composers' comments, in every format");
}

void DeclareComposing(FieldTable& table, ComposingStart& start, Budget& budget) {
  table.Text("line", "MOVES", start.line,
             "The intended solution (default: the file's, or the solver's)");
  DeclareGoal(table, start.goal, "What White is to do (default: the position's result)");
  DeclareTolerance(table, start.tolerance);
  table.Number("budget", budget.tiles,
               absl::StrCat("The tiles that other tables may take (default: ",
                            kDefaultExploringBudget, ")"));
}

void DeclareIntroductions(FieldTable& table, FindIntroductionsRequest& request) {
  table.Number("moves", request.moves, "Put at most N White moves in front (default: 4)", 1, 50);
  table.Number("width", request.width, "Follow the best N lines at each move (default: 100)", 1,
               100'000);
  table.List("add", "MAN", request.add, ParseAddedMan, ManText,
             "Add this man, such as wN, to be taken in the introduction; may be repeated");
  table.Flag(
      "forcing", request.forcing,
      "In each move a side checks, takes, promotes or offers a man; this needs no larger table");
  DeclareAnyDiagram(table, request.any_diagram);
}

void DeclareWishes(FieldTable& table, ComposeRequest& request) {
  constexpr int kMostMen = 32;
  constexpr int kMostMoves = 20;
  Wishes& wishes = request.wishes;
  table.Number("minutes", request.minutes,
               "Search for N minutes, and then test the best studies (default: 3)", 1, 100'000);
  table.Number("rounds", request.rounds, "Search for N rounds instead, so that the result repeats",
               1);
  table.Number("top", request.top, "List the best N (default: 10)", 1, 100);
  DeclareRange(table, "men", wishes.least_men, wishes.most_men, kMostMen,
               "The men of the diagram, such as 8-10 (default: up to 12, and it likes 8)");
  DeclareRange(table, "moves", wishes.least_moves, wishes.most_moves, kMostMoves,
               "White's moves in front of the finale, such as 4-5 (default: 1-6)");
  table.Choice("sacrifice", wishes.sacrifice,
               {{"white", Sacrificer::kWhite}, {"both", Sacrificer::kEachSide}},
               "Who gives up a piece in those moves");
  table.Flag("quiet_key", wishes.quiet_key, "The key neither checks nor promotes");
  table.Custom("logical_try", "", "White's plan fails at once, and he first changes one detail",
               [&wishes](const std::string&) {
                 wishes.themes.push_back(Theme::kLogicalTry);
                 return absl::OkStatus();
               });
  DeclareThemes(table, wishes.themes);
  DeclareLinePattern(table, request.pattern, "pattern");
  table.List("use", "MAN", wishes.men, ParseAddedMan, ManText,
             "Add no men but these, such as wN; may be repeated");
  const auto text_of = [](const TakeBackPattern& pattern) { return pattern.text; };
  table.List("take_back", "MOVES", wishes.dictated, ParseTakeBacks, text_of,
             "Take these moves back first, the latest first: \"Kg8xRh8 Rh1-h8\"");
  table.List("forbid", "MOVES", wishes.forbidden, ParseTakeBacks, text_of,
             "Never take these moves back; may be repeated");
  DeclareAnyDiagram(table, wishes.any_diagram);
}

}  // namespace miner
