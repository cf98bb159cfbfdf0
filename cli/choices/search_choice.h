// The options that choose entries of the corpus, shared by the commands that take some.
#pragma once

#include <optional>
#include <string>

#include "cli/commands/context.h"
#include "cli/parsing/options.h"
#include "workbench/requests/search_fields.h"

namespace miner {

class SearchChoice {
 public:
  // The object must not move afterwards.
  void Declare(Options& options);

  // An error names the option that is wrong or needs another.
  [[nodiscard]] absl::StatusOr<SearchQuery> Get(Context& context) const;

 private:
  QueryForm form_;
  std::optional<std::string> position_;
  ReadingOptions reading_;
};

}  // namespace miner
