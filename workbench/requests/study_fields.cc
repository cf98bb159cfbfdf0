#include "workbench/requests/study_fields.h"

#include "absl/strings/str_cat.h"
#include "miner/family/family_options.h"

namespace miner {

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
  table.Number("search", judging.work.positions,
               "Positions that each test for duals may examine at one move (default: " +
                   std::to_string(WorkBudget().positions) + ")",
               1, 50'000'000);
  table
      .Choice("indicators", judging.indicators,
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
}

}  // namespace miner
