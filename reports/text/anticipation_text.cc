#include "reports/text/anticipation_text.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "chess/motifs/mate_picture.h"
#include "chess/notation/piece_list.h"
#include "reports/text/check_words.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

// The moment of a position, by the move that led to it.
std::string MomentText(const Position& position) {
  if (position.turn() == Color::kBlack) {
    return absl::StrCat("after White's move ", position.move_number());
  }
  return absl::StrCat("after Black's move ", position.move_number() - 1);
}

std::string StepsText(int steps, const char* unit, const char* forward, const char* back) {
  return absl::StrCat(Counted(static_cast<std::uint64_t>(std::abs(steps)), unit), " ",
                      steps > 0 ? forward : back);
}

std::string MotifText(const Anticipation& anticipation, const std::string& name) {
  const std::string study = absl::StrCat(anticipation.in_side_line ? "a side line of " : "", name);
  const Position& ours = anticipation.ours;
  if (anticipation.kind == Anticipation::Kind::kSameMechanism)
    return absl::StrCat("The mechanism ", NumberedLine(ours, anticipation.shared_moves), " is in ",
                        study, ", from its move ", anticipation.theirs.move_number());
  Board men = ours.board();
  men.Clear(~MenTakingPart(ours));
  return absl::StrCat("The ", ours.InCheck() ? "mate" : "stalemate", " of ", ToPieceList(men),
                      " is in ", study, ", with the king on ",
                      anticipation.theirs.board().King(anticipation.theirs.turn()).Name());
}

std::string MeetingText(const Anticipation& anticipation, const std::string& study,
                        const char* if_same) {
  if (anticipation.kind == Anticipation::Kind::kKnownStudy) return if_same + study;
  const char* const line = anticipation.in_side_line ? "a side line of " : "";
  if (anticipation.kind == Anticipation::Kind::kInsideStudy) {
    return absl::StrCat("Occurs in ", line, study, " ", MomentText(anticipation.theirs));
  }
  return absl::StrCat("Runs into ", line, study, " ", MomentText(anticipation.ours));
}

std::string ResemblanceText(const Anticipation& anticipation, const std::string& study,
                            const char* if_same) {
  if (anticipation.kind > Anticipation::Kind::kRunsInto) return MotifText(anticipation, study);
  std::string text = MeetingText(anticipation, study, if_same);
  if (const std::string how = TransformText(anticipation.transform); !how.empty())
    text += ", " + how;
  if (anticipation.shared_plies == 0) return text;
  return absl::StrCat(
      text, "; the same play for ",
      Counted(static_cast<std::uint64_t>(anticipation.shared_plies), "ply", "plies"));
}

}  // namespace

std::string KnownStudyText(const KnownStudy& study) {
  const std::string title = study.heading.Title();
  return absl::StrCat(title.empty() ? "an untitled study" : title, " (entry ", Number(study.id),
                      study.heading.IsFlaggedUnsound() ? ", flagged unsound)" : ")");
}

std::string TransformText(const Transform& transform) {
  TextLines steps;
  const Shift shift = transform.shift;
  if (shift.files != 0) steps.push_back(StepsText(shift.files, "file", "right", "left"));
  if (shift.ranks != 0) steps.push_back(StepsText(shift.ranks, "rank", "up", "down"));
  TextLines parts;
  if (!steps.empty()) parts.push_back("shifted " + absl::StrJoin(steps, " and "));
  const Symmetry symmetry = transform.symmetry;
  const bool keeps_handedness =
      symmetry.Transposes() == (symmetry.MirrorsFiles() != symmetry.MirrorsRanks());
  if (!symmetry.IsIdentity()) parts.emplace_back(keeps_handedness ? "rotated" : "mirrored");
  if (transform.reverses_colors) parts.emplace_back("colours reversed");
  return absl::StrJoin(parts, ", ");
}

std::string AnticipationText(const Anticipation& anticipation) {
  return ResemblanceText(anticipation, KnownStudyText(anticipation.study), "Known study: ");
}

std::string LikenessText(const Anticipation& other_entry) {
  return ResemblanceText(other_entry, absl::StrCat("entry ", Number(other_entry.study.id)),
                         "The same diagram as ");
}

TextLines PrecedentsText(const Precedents& precedents) {
  constexpr std::size_t kShown = 3;
  const std::size_t count = precedents.anticipations.size();
  TextLines lines;
  for (std::size_t i = 0; i < std::min(count, kShown); ++i) {
    lines.push_back(AnticipationText(precedents.anticipations[i]));
  }
  if (count > kShown) lines.emplace_back("More anticipations are in --json");
  if (count == 0) {
    lines.push_back(
        "No anticipation in the corpus" +
        (precedents.compared ? " of " + Counted(*precedents.compared, "study", "studies") : ""));
  }
  TextLines moments;
  for (const ZugzwangPassage& passage : precedents.zugzwangs) {
    moments.push_back(passage.ply == 0 ? "in the diagram" : MomentText(passage.position));
    if (passage.id) absl::StrAppend(&moments.back(), " (entry ", Number(*passage.id), ")");
  }
  if (moments.size() > 2) {
    lines.push_back(
        absl::StrCat(moments.size(), " reciprocal zugzwangs, the first ", moments.front()));
  } else if (!moments.empty())
    lines.push_back("Reciprocal zugzwang " + absl::StrJoin(moments, ", "));
  TextLines alike;
  for (const LookAlike& other : precedents.look_alikes) {
    alike.push_back(absl::StrFormat("%s at %.1f", KnownStudyText(other.study), other.distance));
  }
  if (!alike.empty()) lines.push_back("Nearest: " + absl::StrJoin(alike, "; "));
  return lines;
}

}  // namespace miner
