// Checked studies for the terminal.
#pragma once

#include <string>

#include "workbench/commands/check.h"

namespace miner {

enum class CheckDetail : std::uint8_t {
  kSummary,  // One line a study.
  kUsual,
  kFull,  // Also the proof of every rival, and the families of every position.
};

// One study, as soon as it has been checked. Nothing under kSummary.
[[nodiscard]] std::string CheckedStudyText(const CheckedEntry& study, const CheckRequest& request,
                                           Rules rules, CheckDetail detail);

// Such as "3. Réti, 1921: undecided; opinion: sound".
[[nodiscard]] std::string VerdictNews(const CheckedEntry& study);
[[nodiscard]] std::string ComingProofText(const ComingProof& proof);

// What follows the studies: their summary, and how to read the indicators.
[[nodiscard]] std::string CheckClosingText(const CheckReport& report, CheckDetail detail);

}  // namespace miner
