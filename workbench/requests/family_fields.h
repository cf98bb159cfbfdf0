// The fields that choose a family.
#pragma once

#include <optional>
#include <string>

#include "miner/family/census.h"
#include "miner/family/family.h"
#include "workbench/requests/field_table.h"

namespace miner {

// A family as it is typed.
struct FamilyForm {
  std::optional<Material> material = std::nullopt;
  Family constraints = {};
  std::string facing = {};  // Beside the files that `constraints` has facing.

  [[nodiscard]] static FamilyForm Of(const Family& family);

  void Declare(FieldTable& table);
  // For a request that looks at one side to move.
  void DeclareSideToMove(FieldTable& table);

  // It has yet to pass CheckFamily.
  [[nodiscard]] Family Get() const;
};

// The options that give this family, such as "--material KPPvKPP --pawns-files bd".
[[nodiscard]] std::string FamilyArguments(const Family& family);

void DeclareCounting(FieldTable& table, Counting& counting);

}  // namespace miner
