#include "reports/text/opinion_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "reports/text/check_words.h"
#include "reports/text/diagram.h"
#include "reports/text/numbers.h"
#include "reports/text/opinion_words.h"

namespace miner {

std::string PositionOpinionText(const PositionOpinion& opinion) {
  constexpr std::size_t kPliesShown = 8;
  const Position& position = opinion.position;
  std::vector<TextLines> rows = {{"Move", "Engine's score", "Its line"}};
  for (const Analysis& move : opinion.moves) {
    rows.push_back({ToSan(position, move.line.front()), ScoreText(move.score),
                    NumberedLine(position, std::span(move.line).first(
                                               std::min(move.line.size(), kPliesShown)))});
  }
  return absl::StrCat(
      CaptionedDiagram(position.board(),
                       {ToFen(position), "", "Out of reach of the tables.", OpinionText(opinion)}),
      "\n", Paragraph(Columns(rows, "lrl"), 2), "\nPlayed out by the engine:\n",
      Paragraph(Wrapped(NumberedLine(position, opinion.line), kPageWidth - 2), 2));
}

std::string OpinedStudyName(const OpinedStudy& study) {
  return study.change ? study.change->Name() : Counted((study.plies + 1) / 2, "move") + " in front";
}

std::string OpinedStudiesText(const OpinedStudies& studies, std::size_t top) {
  if (!studies.source) return "";
  std::string text = "\n";
  if (studies.original) {
    text += Paragraph(
                Wrapped("The position itself is out of reach. " + OpinionText(*studies.original))) +
            "\n";
  }
  text += Paragraph(Wrapped(absl::StrCat(
      "Past the tables, and not exact. ", OpinionSourceText(*studies.source), ": of ",
      Counted(studies.screened, "position"), " it examined the likeliest ", studies.examined,
      ", and finds ", studies.sound.size(), " sound",
      studies.sound.size() > top ? absl::StrCat("; shown: ", top, " (see --top).") : ".")));
  for (std::size_t i = 0; i < std::min(top, studies.sound.size()); ++i) {
    const OpinedStudy& study = studies.sound[i];
    text +=
        "\n" + CaptionedDiagram(study.position.board(),
                                {absl::StrCat("#", i + 1, "  ", OpinedStudyName(study),
                                              ": sound in the engine's opinion"),
                                 ToFen(study.position), NumberedLine(study.position, study.line)});
  }
  return text;
}

}  // namespace miner
