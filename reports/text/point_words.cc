#include "reports/text/point_words.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "heuristics/ideas/mate_picture.h"
#include "heuristics/scoring/solution_score.h"
#include "reports/text/check_words.h"
#include "reports/text/family_words.h"
#include "reports/text/layout.h"
#include "reports/text/line.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

std::string HighlightWords(const Candidate& candidate, const Highlight& highlight) {
  const std::vector<Move> moves = candidate.Moves();
  const Move& move = moves[highlight.ply];
  const std::string named =
      NumberedMove(candidate.position.AfterLine(std::span(moves).first(highlight.ply)), move);
  switch (highlight.theme) {
    case Theme::kZugzwang:
      return "a reciprocal zugzwang after " + named;
    case Theme::kUnderPromotion:
      return (highlight.aside.empty() ? "the under-promotion " : "an under-promotion forced by ") +
             named;
    case Theme::kStalemate:
      if (highlight.aside.empty()) return "";
      return (highlight.IsTry() ? "a stalemate avoided by " : "a stalemate offered by ") + named;
    case Theme::kSwitchback:
      return "the switchback " + named;
    case Theme::kSacrifice:
      return absl::StrCat("the ", RoleName(move.promotion.value_or(move.role)), " sacrifice ",
                          named);
    case Theme::kForeplan:
      return "a foreplan for " + named;
    case Theme::kSystematicMovement:
      return "a systematic movement from " + named;
    case Theme::kThematicTry:
    case Theme::kEcho:
      break;
  }
  return "";
}

std::string EndWords(const Candidate& candidate, const Ending& ending) {
  if (ending.kind == Ending::Kind::kOpen) return "a position whose result still takes work";
  const std::string name = FinaleName(candidate);
  if (ending.kind == Ending::Kind::kPlain) return "a " + name;
  return absl::StrCat(name.front() == 'i' ? "an " : "a ", name,
                      candidate.Shows(Theme::kEcho) ? ", with an echo" : "");
}

const char* AsideName(Theme theme) {
  if (theme == Theme::kStalemate) return "Stalemate: ";
  if (theme == Theme::kUnderPromotion) return "Then, among others: ";
  return theme == Theme::kForeplan ? "Too soon: " : "Thematic try: ";
}

}  // namespace

std::string FinaleName(const Candidate& candidate) {
  using Kind = Ending::Kind;
  using Trait = MatePicture::Trait;
  const Kind kind = candidate.ending.value_or(Ending()).kind;
  if (kind == Kind::kOpen) return "";
  if (kind == Kind::kPlain)
    return candidate.value.outcome == Outcome::kDraw ? "plain draw" : "plain win";
  if (kind == Kind::kPositionalDraw) return "positional draw";
  std::string name;
  if (kind != Kind::kDomination) {
    const MatePicture picture = MatePicture::Of(candidate.Finale());
    for (const Trait trait : MatePicture::kTraits) {
      const bool is_implied = (trait == Trait::kPure && picture.Has(Trait::kModel)) ||
                              (trait == Trait::kModel && picture.Has(Trait::kIdeal));
      if (picture.Has(trait) && !is_implied) absl::StrAppend(&name, TraitName(trait), " ");
    }
  }
  return name + EndingName(kind);
}

std::string PointText(const Candidate& candidate) {
  if (!candidate.ending) return "";
  const Ending& ending = *candidate.ending;
  std::vector<Highlight> highlights = candidate.highlights;
  std::ranges::stable_sort(highlights, {}, &Highlight::ply);
  std::vector<std::string> parts;
  // One reason for a move is enough.
  const auto repeats =
      std::unique(highlights.begin(), highlights.end(), [](const Highlight& a, const Highlight& b) {
        return a.ply == b.ply && a.theme == Theme::kUnderPromotion && b.theme == Theme::kStalemate;
      });
  highlights.erase(repeats, highlights.end());
  for (const Highlight& highlight : highlights) {
    if (std::string words = HighlightWords(candidate, highlight); !words.empty())
      parts.push_back(std::move(words));
  }
  const std::vector<Move> moves = candidate.Moves();
  const bool has_dual =
      std::ranges::count(candidate.line.moves, Standing::kMinorDual, &LineMove::standing) > 0;
  std::string text = absl::StrCat(Counted((moves.size() + 1) / 2, has_dual ? "move" : "exact move"),
                                  moves.size() > 2 ? " lead" : " leads");
  if (!parts.empty()) absl::StrAppend(&text, ", by ", ListText(parts, parts.size()), ",");
  absl::StrAppend(&text, " to ", EndWords(candidate, ending), ".");
  if (!ending.escape) return text;
  const Position before = candidate.position.AfterLine(std::span(moves).first(moves.size() - 2));
  const std::string escape = NumberedMove(before, *ending.escape);
  return ending.is_cooperative
             ? absl::StrCat(text, " It is mate only because ", ColorName(before.turn()),
                            " cooperates: ", escape, " loses more slowly.")
             : absl::StrCat(text, " ", escape, " avoids the mate, but plainly loses.");
}

std::vector<std::string> OtherPlayText(const Candidate& candidate) {
  std::vector<std::string> lines;
  const std::vector<Move> main = candidate.Moves();
  const auto after = [&](std::size_t plies) {
    return candidate.position.AfterLine(std::span(main).first(plies));
  };
  for (const std::vector<LineMove>& other : candidate.line.others) {
    const std::vector<Move> moves = MovesOf(other);
    const auto shared =
        static_cast<std::size_t>(std::ranges::mismatch(main, moves).in1 - main.begin());
    lines.push_back("Or " + MarkedLineText(after(shared), std::span(other).subspan(shared)));
  }
  for (const Highlight& highlight : candidate.highlights) {
    if (highlight.aside.empty()) continue;
    std::vector<MarkedMove> marked;
    for (const Move& move : highlight.aside) marked.push_back({move});
    if (highlight.IsTry()) marked.front().mark = "?";
    lines.push_back(AsideName(highlight.theme) + LineText(after(highlight.aside_ply), marked));
  }
  return lines;
}

}  // namespace miner
