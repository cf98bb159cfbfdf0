// The fields that choose entries of the corpus.
#pragma once

#include <optional>
#include <string>

#include "chess/notation/reading_options.h"
#include "corpus/search/search.h"
#include "heuristics/scoring/themes.h"
#include "miner/ideas/idea_request.h"
#include "workbench/requests/field_table.h"

namespace miner {

struct QueryForm {
  SearchQuery query = {};
  std::optional<std::string> pattern = std::nullopt;  // It can be read once the language is known.
  IdeaRequest idea = {};
  std::vector<Theme> themes = {};

  void Declare(FieldTable& table);
  [[nodiscard]] absl::StatusOr<SearchQuery> Get(Language language = Language::kEnglish) const;
};

}  // namespace miner
