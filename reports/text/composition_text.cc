#include "reports/text/composition_text.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "heuristics/scoring/solution_score.h"
#include "reports/text/check_words.h"
#include "reports/text/diagram.h"
#include "reports/text/family_text.h"
#include "reports/text/family_words.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

std::string ComposedCard(const Composition& composition, std::size_t index) {
  const ComposedStudy& composed = composition.studies[index];
  TextLines caption = CandidateCaption(composed.study, composition.rules);
  caption[1] = AdditionsText(composed);
  caption.insert(
      caption.begin(),
      absl::StrCat("#", index + 1, "  ", TaskText(composed.study.position, composition.goal)));
  caption.push_back(KnowledgeText(composed));
  if (!composed.sketch.is_cured)
    caption.push_back("Taken back: " + absl::StrJoin(TakeBackTexts(composed.sketch), " "));
  return CaptionedDiagram(composed.study.position.board(), caption);
}

}  // namespace

std::string AdditionsText(const ComposedStudy& composed) {
  const Sketch& sketch = composed.sketch;
  std::string text = absl::StrCat(Counted(static_cast<std::uint64_t>(sketch.Moves()), "move"),
                                  " in front; ", sketch.start.MenCount(), " men");
  const bool by_white = sketch.sacrifices[Color::kWhite] > 0;
  const bool by_black = sketch.sacrifices[Color::kBlack] > 0;
  if (by_white || by_black)
    absl::StrAppend(
        &text, "; a sacrifice by ",
        by_white == by_black ? "each side" : ColorName(by_white ? Color::kWhite : Color::kBlack));
  return sketch.is_cured ? text + "; a man is changed in the finale, as a cure" : text;
}

std::string KnowledgeText(const ComposedStudy& composed) {
  const Sketch& sketch = composed.sketch;
  if (sketch.basis != Basis::kOpinion) return "Sound, and all of it is exact.";
  std::string text = composed.is_finished
                         ? absl::StrCat("Sound in the engine's opinion, also when it looks ",
                                        kEffortOfLastTest, " times as long.")
                         : "Sound in the engine's opinion, after a check of the usual length.";
  if (sketch.opinion_plies >= sketch.line.size()) return text + " None of it is exact.";
  const std::vector<Move> moves = MovesOf(sketch.line);
  return absl::StrCat(
      text, " It is exact from ",
      NumberedMove(sketch.start.AfterLine(std::span(moves).first(sketch.opinion_plies)),
                   moves[sketch.opinion_plies]),
      " on.");
}

std::vector<std::string> TakeBackTexts(const Sketch& sketch) {
  std::vector<std::string> texts;
  for (std::size_t ply = sketch.plies; ply-- > 0;)
    texts.push_back(TakeBackText(sketch.line[ply].move));
  return texts;
}

std::string SetbackText(const Setback& setback, bool can_try_longer) {
  // In the order of Shortfall.
  constexpr std::array kMisses = {"None is as long as you asked.",
                                  "None has the men that you asked for.",
                                  "None of the right size has the sacrifice.",
                                  "Each of the right size has a key that checks or promotes.",
                                  "None of the right size shows the theme.",
                                  "None of the right size has the moves of the pattern.",
                                  "Each starts with a check, a capture, a promoted man or a man "
                                  "that is only there to be taken."};
  if (!setback.dictated.empty())
    return absl::StrCat("The take-back ", setback.dictated,
                        " is not legal there, or its mover has another move that is as good. "
                        "Leave out its first square, so that the man may come from anywhere.");
  std::string text =
      "No move could be put in front: each lets White do as well in another way, or "
      "Black do better.";
  if (setback.nearest_miss)
    text = absl::StrCat("Sound introductions were found, but not as wished. ",
                        kMisses[static_cast<std::size_t>(*setback.nearest_miss)],
                        setback.nearest_miss == Shortfall::kDiagram
                            ? " To see them, allow any diagram."
                            : " Ask for less.");
  if (can_try_longer && !setback.is_exhausted) return text + " A longer search goes on from here.";
  if (!setback.has_engine) text += " With an engine, composing looks much further.";
  return text + " Or start a move later in the line, so that its first move can change too.";
}

std::string BestSoFarText(const Composition& composition) {
  return "The best so far:\n" + ComposedCard(composition, 0);
}

std::string CompositionText(const Composition& composition) {
  std::string summary = absl::StrCat(Counted(composition.rounds, "round"), ", in which ",
                                     Counted(composition.steps_judged, "step"), " were judged.");
  if (composition.studies.empty())
    return Paragraph(
        Wrapped(summary + " " + SetbackText(composition.setback, /*can_try_longer=*/true)));
  if (composition.source)
    absl::StrAppend(&summary, " The engine is ", composition.source->engine,
                    "; before a study is exact, its marks are an opinion too.");
  std::string text = Paragraph(Wrapped(summary)) + kMarksLegend + "\n";
  for (std::size_t i = 0; i < composition.studies.size(); ++i)
    text += "\n" + ComposedCard(composition, i);
  return text + "\n" +
         Paragraph(Wrapped(absl::StrCat(
             "--rounds ", composition.rounds, " repeats this result",
             composition.setback.is_exhausted ? "."
                                              : ", and more rounds or --minutes go on from here.",
             " To keep a study's last moves and vary the rest, give the first of its take-backs to "
             "--take-back.")));
}

}  // namespace miner
