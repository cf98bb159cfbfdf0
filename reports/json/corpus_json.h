// The corpus and its entries, for other programs.
#pragma once

#include <string>

#include "reports/json/json.h"
#include "reports/text/entries_view.h"
#include "workbench/commands/corpus.h"

namespace miner {

// With each entry's whole PGN.
class EntriesJson final : public EntriesView {
 public:
  std::string Begin(std::size_t total) override;
  std::string Add(const FoundEntry& found) override;
  std::string End() override;

 private:
  JsonListDocument document_;
};

// With the position that matched.
[[nodiscard]] Json MatchedEntryJson(const FoundEntry& found);

// A list of those.
class SearchJson final : public EntriesView {
 public:
  std::string Begin(std::size_t total) override;
  std::string Add(const FoundEntry& found) override;
  std::string End() override;

 private:
  JsonListDocument document_;
};

[[nodiscard]] Json ImportJson(const ImportReport& report);
[[nodiscard]] Json CorpusSummaryJson(const CorpusSummary& summary);
[[nodiscard]] Json CorpusVerificationJson(const CorpusVerification& verification);

}  // namespace miner
