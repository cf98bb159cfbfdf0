// miner corpus search and miner corpus list: the same entries, as diagrams or as a table.
#include "cli/choices/entry_ids.h"
#include "cli/choices/search_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/entries_output.h"
#include "cli/output/output_file.h"
#include "platform/status.h"
#include "reports/json/corpus_json.h"
#include "reports/pages/list_pages.h"
#include "reports/text/corpus_text.h"

namespace miner {
namespace {

class CorpusSearchCommand final : public Command {
 public:
  CorpusSearchCommand(CommandHelp help, std::unique_ptr<EntriesView> text,
                      std::size_t shown_unasked)
      : help_(std::move(help)), text_(std::move(text)), shown_unasked_(shown_unasked) {}

  [[nodiscard]] CommandHelp Help() const override { return help_; }

  void Declare(Options& options) override {
    search_.Declare(options);
    options.Number("top", top_,
                   "Show only the first N (default: " + std::to_string(shown_unasked_) +
                       " in the terminal, 1000 in a page, all in JSON)");
    DeclareAddingDepths(options, adds_depths_);
    options.HtmlFile(html_path_);
  }

  absl::Status Run(Context& context) override {
    MINER_ASSIGN_OR_RETURN(SearchQuery query, search_.Get(context));
    query.takes_built_in = true;
    if (!html_path_.empty()) MINER_RETURN_IF_ERROR(WritePage(context, query));
    if (html_path_ == "-") return absl::OkStatus();
    if (!context.json()) return PrintEntries(context, Request(query, shown_unasked_), *text_);
    SearchJson json;
    return PrintEntries(context, Request(query, SearchRequest().top), json);
  }

 private:
  [[nodiscard]] SearchRequest Request(const SearchQuery& query, std::size_t shown_unasked) const {
    return {.query = query, .top = top_.value_or(shown_unasked), .adds_depths = adds_depths_};
  }

  absl::Status WritePage(Context& context, const SearchQuery& query) const {
    std::vector<FoundEntry> shown;
    SearchRequest request = Request(query, kCardsShownUnasked);
    request.found = AddingTo(shown);
    MINER_ASSIGN_OR_RETURN(const SearchCount count, context.Run(request));
    return WriteOutputFile(html_path_, SearchHtml(count.total, shown));
  }

  CommandHelp help_;
  std::unique_ptr<EntriesView> text_;
  std::size_t shown_unasked_;
  SearchChoice search_;
  std::string html_path_;
  std::optional<std::size_t> top_;
  bool adds_depths_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeCorpusSearchCommand() {
  return std::make_unique<CorpusSearchCommand>(
      CommandHelp{
          .name = "corpus search",
          .summary = "Find studies and zugzwangs by material, pattern, composer and more",
          .example =
              "miner corpus search --pattern 'Kh8 Pc6 - Ka6' --flip --shift --in-play\n"
              "shows every study in which this shape occurs, anywhere and either way round."},
      std::make_unique<SearchText>(), 30);
}

std::unique_ptr<Command> MakeCorpusListCommand() {
  return std::make_unique<CorpusSearchCommand>(
      CommandHelp{.name = "corpus list",
                  .summary = "List entries, a line each",
                  .example = "miner corpus list --composer reti\nlists Réti's studies."},
      std::make_unique<EntryListText>(), 500);
}

}  // namespace miner
