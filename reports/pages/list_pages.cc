#include "reports/pages/list_pages.h"

#include <nlohmann/json.hpp>

#include "reports/json/corpus_json.h"
#include "reports/json/statistics_json.h"
#include "reports/json/zugzwang_json.h"
#include "reports/pages/page.h"

namespace miner {

std::string StatisticsHtml(const Illustrated<Statistics>& statistics) {
  return HtmlPage(PageJson("stats", StatisticsJson(statistics.figures), statistics.games, {}));
}

std::string ComparisonHtml(const Illustrated<Comparison>& comparison) {
  return HtmlPage(PageJson("compare", ComparisonJson(comparison.figures), comparison.games, {}));
}

std::string ZugzwangsHtml(const FoundZugzwangs& found) {
  Json json = ZugzwangsJson(found.list, found.games.played.size(), std::nullopt);
  return HtmlPage(PageJson("zugzwangs", std::move(json), found.games, {}));
}

Json SearchPageJson(std::size_t total, std::span<const FoundEntry> shown) {
  Json entries = Json::array();
  PageGames games;
  for (const FoundEntry& found : shown) {
    entries.push_back(MatchedEntryJson(found));
    entries.back()["title"] = HeadingOf(found.entry.game).Title();
    games.known.emplace(found.entry.id, found.entry.game);
  }
  return PageJson("search", JsonDocument({{"total", total}, {"entries", std::move(entries)}}),
                  games, {});
}

std::string SearchHtml(std::size_t total, std::span<const FoundEntry> shown) {
  return HtmlPage(SearchPageJson(total, shown));
}

}  // namespace miner
