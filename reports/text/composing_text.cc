#include "reports/text/composing_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "chess/notation/fen.h"
#include "reports/text/composition_text.h"
#include "reports/text/diagram.h"
#include "reports/text/family_text.h"
#include "reports/text/line.h"
#include "reports/text/numbers.h"
#include "reports/text/opinion_text.h"

namespace miner {
namespace {

std::string HeadedStudy(const std::string& heading, const Candidate& study, Rules rules) {
  TextLines caption = CandidateCaption(study, rules);
  caption.insert(caption.begin(), heading);
  return "\n" + CaptionedDiagram(study.position.board(), caption);
}

std::string ListHeading(const std::string& name, std::size_t count, std::size_t top) {
  return absl::StrCat("\n", name, ": ", count == 0 ? "none" : WithSeparators(count),
                      count > top ? absl::StrCat("; shown: ", top, " (see --top)") : "", "\n");
}

std::string MissingText(const std::vector<MissingTable>& missing, const char* purpose,
                        bool detail) {
  if (missing.empty()) return "";
  if (!detail)
    return absl::StrCat("\nA larger --budget would add tables ", purpose,
                        "; --detail lists them.\n");
  std::vector<std::string> tables;
  tables.reserve(missing.size());
  for (const MissingTable& table : missing) {
    tables.push_back(absl::StrCat(table.material.Name(), " (",
                                  table.budget ? absl::StrCat(*table.budget) : "out of reach",
                                  ")"));
  }
  return absl::StrCat("\nTables needed ", purpose,
                      ", with about the --budget that would add each:\n",
                      Paragraph(Wrapped(absl::StrJoin(tables, ", "), kPageWidth - 2), 2));
}

// `Search` is a Neighbourhood or Introductions.
template <typename Search>
std::string LeftOpenText(const Search& search, std::size_t left_open, const char* thing) {
  if (!search.by_bounds || left_open == 0) return "";
  return absl::StrCat(
      "\nThis is past the tables, and all the above is proved by bounds. They left ",
      Counted(left_open, thing), " open;\na larger --budget goes on from there.\n");
}

}  // namespace

std::string NeighboursText(const PastTheTables<Neighbourhood>& lists, std::size_t top,
                           bool detail) {
  const Neighbourhood& neighbourhood = lists.exact;
  const Position& position = neighbourhood.position;
  std::vector<MarkedMove> line;
  line.reserve(neighbourhood.line.size());
  for (const Move& move : neighbourhood.line) line.push_back({move});
  std::string text = CaptionedDiagram(
      position.board(),
      {absl::StrCat(TaskText(position, neighbourhood.goal), ": ",
                    VerdictName(neighbourhood.verdict)),
       ToFen(position),
       line.empty() ? "No line was given." : "The idea: " + LineText(position, line),
       "Changes tried with the tables: " + WithSeparators(neighbourhood.examined)});
  if (lists.opined.original) return text + OpinedStudiesText(lists.opined, top);
  absl::StrAppend(&text, kMarksLegend, "\n",
                  ListHeading("Sound, with the same idea", neighbourhood.same_idea.size(), top));
  for (std::size_t i = 0; i < std::min(top, neighbourhood.same_idea.size()); ++i) {
    const NearbyStudy& found = neighbourhood.same_idea[i];
    text +=
        HeadedStudy(absl::StrCat("#", i + 1, "  ", found.change.Name(),
                                 line.empty() ? ""
                                              : absl::StrCat(": keeps ", found.kept_moves, " of ",
                                                             (line.size() + 1) / 2, " moves")),
                    found.study, neighbourhood.rules);
  }
  text += ListHeading("Twins, with another solution", neighbourhood.twins.size(), top);
  for (std::size_t i = 0; i < std::min(top, neighbourhood.twins.size()); ++i) {
    const NearbyStudy& found = neighbourhood.twins[i];
    text += HeadedStudy(absl::StrCat("#", i + 1, "  ", found.change.Name()), found.study,
                        neighbourhood.rules);
  }
  if (neighbourhood.same_idea.empty() && neighbourhood.twins.empty())
    text +=
        "\nNo one change gives a sound study. Try a later position of the line, and let miner "
        "compose\nput play in front of it.\n";
  return text + MissingText(neighbourhood.missing, "for the other changes", detail) +
         LeftOpenText(neighbourhood, neighbourhood.beyond_reach.size(), "change") +
         OpinedStudiesText(lists.opined, top);
}

std::string IntroductionsText(const PastTheTables<Introductions>& lists, std::size_t top,
                              bool detail) {
  const Introductions& introductions = lists.exact;
  const Position& position = introductions.position;
  std::string text = CaptionedDiagram(
      position.board(), {absl::StrCat(ColorName(position.turn()), " to move; White is to ",
                                      GoalName(introductions.goal)),
                         ToFen(position), MarkedLineText(position, introductions.line)});
  if (lists.opined.original) return text + OpinedStudiesText(lists.opined, top);
  absl::StrAppend(&text, kMarksLegend, "\n",
                  ListHeading("Introductions", introductions.found.size(), top));
  for (std::size_t i = 0; i < std::min(top, introductions.found.size()); ++i) {
    const Introduction& found = introductions.found[i];
    text += HeadedStudy(
        absl::StrCat("#", i + 1, "  ", Counted(static_cast<std::uint64_t>(found.Moves()), "move"),
                     " in front, ", found.quiet_moves, " quiet; ",
                     Counted(static_cast<std::uint64_t>(found.added_men), "man", "men"), " added",
                     found.by_search ? "; proved by a short search" : ""),
        found.study, introductions.rules);
  }
  if (introductions.found.empty() && lists.opined.sound.empty())
    text += "\n" + Paragraph(Wrapped(SetbackText(introductions.setback, /*can_try_longer=*/false)));
  if (introductions.goes_deeper) text += "\nSome lines may go further back: raise --moves.\n";
  if (introductions.narrowed)
    text += "\nOnly the best lines were followed: raise --width for more.\n";
  return text + MissingText(introductions.missing, "to go further back", detail) +
         LeftOpenText(introductions, introductions.left_open, "line") +
         OpinedStudiesText(lists.opined, top);
}

}  // namespace miner
