#include "reports/text/overlap_text.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "chess/notation/fen.h"
#include "reports/text/layout.h"
#include "reports/text/mining_words.h"
#include "reports/text/numbers.h"
#include "workbench/requests/family_fields.h"

namespace miner {

std::string OverlapText(const Overlap& overlap) {
  const std::string family = "The family " + FamilyArguments(overlap.family);
  if (overlap.wins == 0) return Paragraph(Wrapped(family + " has no wins."));
  std::string text = absl::StrCat(family, " has ", Counted(overlap.wins, "win"), ". Its top ",
                                  WithSeparators(overlap.top), " have a DTZ of at least ",
                                  overlap.min_dtz.count(), " plies. ");
  if (overlap.studies.empty()) {
    return Paragraph(Wrapped(text + "No study of the corpus passes through any of its wins."));
  }
  absl::StrAppendFormat(&text,
                        "Of %s in it, the top holds %d, where chance predicts %.2g (p = %.2g).",
                        Counted(overlap.studies.size(), "known study", "known studies"),
                        overlap.studies_in_top, overlap.expected_in_top, overlap.p_value);
  std::vector<TextLines> rows = {{"rank", "DTZ plies", "position", "study"}};
  for (const StudyInFamily& study : overlap.studies) {
    rows.push_back({WithSeparators(study.rank), absl::StrCat(study.dtz.count()),
                    ToFen(study.position), study.heading.Title()});
  }
  return Paragraph(Wrapped(text)) + "\n" + Paragraph(Columns(rows, "rrll"), 2) + "\n" +
         Paragraph(Wrapped(MiningCaution(/*anonymize=*/false)));
}

}  // namespace miner
