// The fields that name an idea: for mining, for a search of the corpus, and for composing.
#pragma once

#include "heuristics/scoring/themes.h"
#include "miner/ideas/idea_request.h"
#include "workbench/requests/field_table.h"

namespace miner {

// Refuses an empty text.
absl::StatusOr<std::string> SomeWords(const std::string& text);

void DeclareEnds(FieldTable& table, IdeaRequest& idea);
void DeclareLinePattern(FieldTable& table, std::string& pattern, const std::string& name = "line");
void DeclareThemes(FieldTable& table, std::vector<Theme>& themes);

}  // namespace miner
