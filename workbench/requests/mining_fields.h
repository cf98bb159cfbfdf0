// The fields of mining a family, and the command that they amount to.
#pragma once

#include <optional>
#include <string>

#include "workbench/requests/family_fields.h"
#include "workbench/runs/run.h"

namespace miner {

// All of a MiningRequest but its family, as it is typed: the goal and the ranking may be left to
// follow from the rest.
struct MiningForm {
  MiningRequest request = {};
  std::optional<Goal> goal = std::nullopt;
  std::optional<Ranking> ranking = std::nullopt;

  void Declare(FieldTable& table);
  // It has yet to pass CheckMiningRequest.
  [[nodiscard]] MiningRequest Get(const Family& family) const;
};

void DeclareSelection(FieldTable& table, RunSelection& selection);

// All that decides a run.
struct RunForm {
  FamilyForm family = {};
  MiningForm mining = {};
  Rules rules = Rules::kCodex;
  RunSelection selection = {};

  [[nodiscard]] static RunForm Of(const MiningRequest& request, Rules rules,
                                  const RunSelection& selection = {});

  // It refers to this form.
  [[nodiscard]] FieldTable Table();
  [[nodiscard]] MiningRequest Request() const { return mining.Get(family.Get()); }
};

// The command that mines this again, such as "miner family --material KPvKP --min-dtz 9".
[[nodiscard]] std::string MiningCommand(const MiningRequest& request, Rules rules,
                                        const RunSelection& selection = {});

// The one that lists it in the same way too.
[[nodiscard]] inline std::string RunCommand(const FamilyRun& run) {
  return MiningCommand(run.result.request, run.result.rules, run.selection);
}

}  // namespace miner
