#include "workbench/requests/mining_fields.h"

#include "absl/strings/str_cat.h"
#include "miner/ideas/idea.h"
#include "workbench/requests/idea_fields.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

void DeclareIdea(FieldTable& table, MiningRequest& request) {
  IdeaRequest& idea = request.idea;
  DeclareEnds(table, idea);
  table.Flag("flip", idea.flip, "The position or men of --ends may be mirrored or rotated");
  table.Flag("shift", idea.shift, "They may be shifted");
  table
      .Parsed("needs", "WHAT", idea.needs, SomeWords, std::identity(),
              "under-promotion, or such as under-promotion=R,N: without it the result is lost")
      .AsTyped();
  DeclareLinePattern(table, idea.line);
  table.Flag("echo", idea.echo,
             "Two main lines end in the same mate or stalemate, on other squares");
  table.Number("max_moves", request.max_moves, "The main line has at most N moves", 1, 1000);
  table.Flag("ends_clearly", request.ends_clearly,
             "It ends in a finale, or in a result that is plain to see");
  table.Flag("best_defence", request.best_defence,
             "Each of Black's moves in it is the longest defence, or nearly so");
  table.Flag("no_queen_ending", request.no_queen_ending,
             "In it no queen meets a queen, nor moves three times");
  table.Choice(
      "group_by", request.grouping,
      {{"finale", Grouping::kFinale}, {"line", Grouping::kLine}, {"zugzwang", Grouping::kZugzwang}},
      "What makes candidates one idea: a finale or a line (default), a line, or a zugzwang");
}

}  // namespace

void MiningForm::Declare(FieldTable& table) {
  DeclareGoal(table, goal,
              "What the side to move is to do (default: win, unless --ends is of a draw)");
  table.Choice("rank", ranking,
               {{"only-moves", Ranking::kOnlyMoves},
                {"dtz", Ranking::kDtz},
                {"solution", Ranking::kSolution}},
               "What counts first: only moves in the first phase (default), DTZ, or the whole "
               "solution across captures and pawn moves");
  table.Number("min_dtz", request.min_dtz, "Examine all wins of at least N plies");
  table.Number("pool", request.pool,
               absl::StrCat("Examine about N positions (default: ", kDefaultPool, "; ",
                            kDefaultPoolOfRuns, " to rank whole solutions with no idea)"),
               1, kLargestPool);
  table.Number(
      "budget", request.budget,
      absl::StrCat(
          "Stop solving after N tiles, and count what is left as open (default: none, but ",
          kDefaultFamilyBudget, " for a family too large to solve in full)"));
  table.Flag("keep_cooked", request.keep_cooked, "Keep positions with a second solution");
  table.Flag("keep_unreachable", request.keep_unreachable,
             "Keep positions that cannot arise in a game");
  DeclareTolerance(table, request.tolerance, "time-wasters; for whole solutions, minor-duals too");
  DeclareThemes(table, request.themes);
  DeclareIdea(table, request);
}

MiningRequest MiningForm::Get(const Family& family) const {
  MiningRequest whole = request;
  whole.family = family;
  whole.goal = goal.value_or(DefaultGoal(whole.idea));
  whole.ranking = ranking.value_or(DefaultRanking(whole));
  return whole;
}

void DeclareSelection(FieldTable& table, RunSelection& selection) {
  table.Flag("novel", selection.novel, "Hide the candidates that a known study anticipates");
  table.Number("top", selection.top,
               "List only the best N (default: ten in the terminal, 1000 in a page, else all)");
  table.Flag("no_group", selection.ungrouped, "List the candidates of one idea one by one");
}

RunForm RunForm::Of(const MiningRequest& request, Rules rules, const RunSelection& selection) {
  return {
      FamilyForm::Of(request.family), {request, request.goal, request.ranking}, rules, selection};
}

FieldTable RunForm::Table() {
  FieldTable table;
  family.Declare(table);
  family.DeclareSideToMove(table);
  mining.Declare(table);
  DeclareRules(table, rules);
  DeclareSelection(table, selection);
  return table;
}

std::string MiningCommand(const MiningRequest& request, Rules rules,
                          const RunSelection& selection) {
  RunForm form = RunForm::Of(request, rules, selection);
  RunForm usual{.mining = {.goal = Goal::kWin, .ranking = DefaultRanking(request)}};
  return "miner family" + form.Table().Arguments(usual.Table());
}

}  // namespace miner
