// The mining indicators, in the words that all formats of a check share.
#pragma once

#include <string>

#include "miner/checking/study_check.h"

namespace miner {

// For a study that starts out of reach, a sentence and a space; otherwise nothing.
[[nodiscard]] std::string MiningScopeText(const CheckedStudy& study);
// That, and how easy the study is to mine, beside the classics.
[[nodiscard]] std::string MiningText(const CheckedStudy& study);
// What the indicators do not show. It belongs wherever they are shown.
[[nodiscard]] std::string MiningCaution(bool anonymize);
// The command that lists the position.
[[nodiscard]] std::string CommandOf(const FamilyPlace& place);
[[nodiscard]] std::string CommandOf(const SearchPlace& place);
// Such as "its finale: the diagram is idea 3 of 40".
[[nodiscard]] std::string SearchText(const StudyJudgement& judgement, const SearchPlace& place);

}  // namespace miner
