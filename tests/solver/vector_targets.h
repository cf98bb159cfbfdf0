// Runs a check once under each instruction set that both the program and this processor have.
#pragma once

#include <gtest/gtest.h>

#include "hwy/targets.h"

namespace miner {

template <typename Check>
void UnderEveryVectorTarget(Check check) {
  // Highway does not choose a target again by itself.
  const auto choose = [](std::int64_t targets) {
    hwy::SetSupportedTargetsForTest(targets);
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
  };
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    choose(target);
    check();
  }
  choose(0);
}

}  // namespace miner
