#include "reports/text/corpus_text.h"

#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "chess/notation/fen.h"
#include "chess/notation/gbr.h"
#include "chess/notation/pgn_writer.h"
#include "reports/text/diagram.h"
#include "reports/text/numbers.h"
#include "reports/text/zugzwang_text.h"

namespace miner {
namespace {

std::string EntryTitle(const Entry& entry) {
  if (const std::optional<Zugzwang> zugzwang = AsZugzwang(entry.game))
    return zugzwang->Description();
  const std::string title = HeadingOf(entry.game).Title();
  return title.empty() ? "untitled" : title;
}

std::string PathText(const Game& game, Game::Node node) {
  Game path(game.start());
  path.AddLine(Game::kRoot, game.MovesOf(game.PathTo(node)));
  return ToMoveText(path);
}

std::string StipulationText(const Position& start, const StudyHeading& heading) {
  constexpr std::array kClaims = {"no stipulation", "White wins", "White draws", "Black wins", ""};
  return absl::StrCat(ColorName(start.turn()), " to play, ",
                      kClaims[static_cast<std::size_t>(heading.stipulation)], heading.task);
}

TextLines EntryCaption(const Entry& entry) {
  const Game& game = entry.game;
  TextLines caption = {absl::StrCat("Entry ", Number(entry.id), ": ", EntryTitle(entry))};
  if (const std::optional<Zugzwang> zugzwang = AsZugzwang(game)) {
    caption.push_back(ZugzwangText(*zugzwang));
  } else {
    const StudyHeading heading = HeadingOf(game);
    if (!heading.source.empty() && heading.source != heading.Title())
      caption.push_back(heading.source);
    caption.push_back(StipulationText(game.start(), heading));
    if (!heading.flags.empty()) caption.push_back("Flags: " + absl::StrJoin(heading.flags, " "));
  }
  caption.push_back(absl::StrCat(ToFen(game.start()), "   ", ToGbrWithKings(game.start().board())));
  if (entry.verdict) caption.push_back(absl::StrCat("Verified: ", VerdictName(*entry.verdict)));
  return caption;
}

std::string EntryText(const Entry& entry) {
  TextLines caption = EntryCaption(entry);
  const std::string collection = entry.game.TagValue("Collection");
  caption.push_back(
      absl::StrCat("From: ", entry.origin, collection.empty() ? "" : ", ", collection));
  std::string text = CaptionedDiagram(entry.game.start().board(), caption);
  const std::string play = AsZugzwang(entry.game) ? "" : ToMoveText(entry.game);
  return play.empty() ? text
                      : absl::StrCat(text, "\n", Paragraph(Wrapped(play, kPageWidth - 2), 2));
}

std::string FoundCountText(std::size_t shown, std::size_t total) {
  if (total == 0) return "No entry matches.\n";
  const std::string all = Counted(total, "entry", "entries");
  if (shown == total) return absl::StrCat("\n", all, ".\n");
  return absl::StrCat("\nShown: ", WithSeparators(shown), " of ", all, ". --top N shows more.\n");
}

template <typename Key>
std::string TallyText(const char* heading, const std::map<Key, std::uint64_t>& tally) {
  if (tally.empty()) return "";
  std::vector<TextLines> rows;
  for (const auto& [key, count] : tally) rows.push_back({absl::StrCat(key), WithSeparators(count)});
  return absl::StrCat("\n", heading, "\n", Paragraph(Columns(rows, "lr"), 2));
}

std::string VerdictsText(const std::map<EntryVerdict, std::uint64_t>& counts) {
  std::map<std::string, std::uint64_t> by_name;
  for (const auto& [verdict, count] : counts) by_name[VerdictName(verdict)] = count;
  return TallyText("Entries by verdict", by_name);
}

}  // namespace

std::string EntriesText::Begin(std::size_t /*total*/) { return ""; }

std::string EntriesText::Add(const FoundEntry& found) {
  return (std::exchange(is_first_, false) ? "" : "\n") + EntryText(found.entry);
}

std::string EntriesText::End() { return ""; }

std::string EntryListText::Begin(std::size_t total) {
  total_ = total;
  rows_ = {{"entry", "material", "GBR code", "kind", "title"}};
  return "";
}

std::string EntryListText::Add(const FoundEntry& found) {
  const Game& game = found.entry.game;
  const Board& board = game.start().board();
  rows_.push_back({absl::StrCat(Number(found.entry.id)), Material::Of(board).Name(),
                   ToGbrWithKings(board),
                   AsZugzwang(game) ? "zugzwang" : StipulationName(HeadingOf(game).stipulation),
                   EntryTitle(found.entry)});
  return "";
}

std::string EntryListText::End() {
  const std::size_t shown = rows_.size() - 1;
  return (shown == 0 ? "" : Paragraph(Columns(rows_, "r"))) + FoundCountText(shown, total_);
}

std::string SearchText::Begin(std::size_t total) {
  total_ = total;
  return "";
}

std::string SearchText::Add(const FoundEntry& found) {
  const Game& game = found.entry.game;
  TextLines caption = EntryCaption(found.entry);
  if (found.node != Game::kRoot) caption.push_back("Shown after " + PathText(game, found.node));
  return (shown_++ == 0 ? "" : "\n") + CaptionedDiagram(game.position(found.node).board(), caption);
}

std::string SearchText::End() { return FoundCountText(shown_, total_); }

std::string ImportText(const ImportReport& report) {
  return absl::StrCat("Imported ", WithSeparators(report.imported), ", duplicates ",
                      WithSeparators(report.duplicates), ", rejected ",
                      WithSeparators(report.rejected), ".\n");
}

std::string CorpusSummaryText(const CorpusSummary& summary) {
  const std::string years =
      summary.first_year ? absl::StrCat(*summary.first_year, " to ", *summary.last_year) : "";
  const std::vector<TextLines> rows = {
      {"studies", WithSeparators(summary.studies), years},
      {"flagged unsound", WithSeparators(summary.flagged_unsound)},
      {"half-point zugzwangs", WithSeparators(summary.half_point)},
      {"full-point zugzwangs", WithSeparators(summary.full_point)},
      {"positions in all lines", WithSeparators(summary.positions)},
      {"built-in zugzwangs besides", WithSeparators(summary.built_in_zugzwangs)}};
  const std::string heading = summary.file.empty()
                                  ? "The starter corpus; nothing is imported yet"
                                  : absl::StrCat(summary.file, ", ", BytesText(summary.file_bytes));
  return absl::StrCat(heading, "\n", Paragraph(Columns(rows, "lrl"), 2),
                      TallyText("Studies by stipulation", summary.by_stipulation),
                      TallyText("Entries by number of men", summary.by_men),
                      TallyText("Entries by origin", summary.by_origin),
                      VerdictsText(summary.by_verdict));
}

std::string CorpusVerificationText(const CorpusVerification& verification) {
  std::string text;
  if (verification.index_was_rebuilt) {
    text = "The index of positions was damaged, and has been built anew from the entries.\n";
  }
  for (const CorpusVerification::Fault& fault : verification.faults) {
    absl::StrAppend(&text, "Entry ", Number(fault.entry.id), ", ", EntryTitle(fault.entry), ": ",
                    fault.reason, "\n  ", ToFen(fault.entry.game.start()), "\n");
  }
  if (text.empty()) text = "No fault was found.\n";
  text += VerdictsText(verification.counts);
  const bool is_partial = verification.Count(EntryVerdict::kOutOfReach) > 0;
  return is_partial ? text + "A larger --budget reaches more of them.\n" : text;
}

}  // namespace miner
