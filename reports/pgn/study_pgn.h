// Studies that the program found, as PGN.
#pragma once

#include <string>
#include <vector>

#include "workbench/commands/composing.h"
#include "workbench/family/family_report.h"

namespace miner {

// Headed by how it was found and what anticipates it.
[[nodiscard]] std::string IdeaPgn(const FamilyReport& report, const WrittenIdea& idea);

// The White tag says which find each is: the exact ones come first, and then the opinions.
[[nodiscard]] std::vector<Game> HeadedStudies(const FoundNeighbours& found);
[[nodiscard]] std::vector<Game> HeadedStudies(const FoundIntroductions& found);
[[nodiscard]] std::vector<Game> HeadedStudies(const Composition& composition);

// Each gives all the studies that were written out.
[[nodiscard]] std::string FamilyPgn(const FamilyReport& report);
[[nodiscard]] std::string NeighboursPgn(const FoundNeighbours& found);
[[nodiscard]] std::string IntroductionsPgn(const FoundIntroductions& found);

[[nodiscard]] std::string CompositionPgn(const Composition& composition);

}  // namespace miner
