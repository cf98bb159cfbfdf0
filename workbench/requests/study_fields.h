// The fields of the requests that start from studies: checking them, and composing from one.
#pragma once

#include "workbench/commands/check.h"
#include "workbench/commands/composing.h"
#include "workbench/requests/field_table.h"

namespace miner {

// The target is a Tolerance, or an optional one.
template <typename Target>
void DeclareTolerance(FieldTable& table, Target& tolerance,
                      const std::string& by_default = "time-wasters,minor-duals") {
  table.Parsed("tolerate", "LIST", tolerance, ParseTolerance, ToleranceText,
               "What still counts as sound: none, or some of time-wasters, promotion, "
               "move-order, route, minor-duals, second-keys, duals (default: " +
                   by_default + ")");
}

void DeclareGoal(FieldTable& table, std::optional<Goal>& goal, const std::string& help);
void DeclareRules(FieldTable& table, Rules& rules);
void DeclareEncoding(FieldTable& table, ReadingOptions& reading);
void DeclareLanguage(FieldTable& table, ReadingOptions& reading);

void DeclareJudging(FieldTable& table, CheckRequest& judging, Budget& budget);

void DeclareComposing(FieldTable& table, ComposingStart& start, Budget& budget);
// What it has beside those.
void DeclareIntroductions(FieldTable& table, FindIntroductionsRequest& request);
void DeclareWishes(FieldTable& table, ComposeRequest& request);

}  // namespace miner
