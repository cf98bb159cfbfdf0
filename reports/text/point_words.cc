#include "reports/text/point_words.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "chess/motifs/mate_picture.h"
#include "chess/notation/san.h"
#include "heuristics/commentary/plan.h"
#include "heuristics/scoring/solution_score.h"
#include "reports/text/check_words.h"
#include "reports/text/family_words.h"
#include "reports/text/layout.h"
#include "reports/text/line.h"
#include "reports/text/try_words.h"

namespace miner {
namespace {

constexpr std::size_t kMostStagesTold = 4;

// Something that the solver does, as in "White walks his king to e5".
struct Deed {
  std::size_t ply;
  std::string words;
  bool is_theme = false;
};

// A candidate's first line, and the names of its moves and sides.
struct ToldLine {
  explicit ToldLine(const Candidate& study)
      : candidate(study),
        moves(study.Moves()),
        positions(PositionsAlong(study.position, moves)),
        solver(ColorName(study.position.turn())),
        defender(ColorName(Opposite(study.position.turn()))) {}

  [[nodiscard]] std::string Named(std::size_t ply) const {
    return NumberedMove(positions[ply], moves[ply]);
  }
  [[nodiscard]] Goal goal() const {
    return candidate.value.outcome == Outcome::kDraw ? Goal::kDraw : Goal::kWin;
  }

  const Candidate& candidate;
  std::vector<Move> moves;
  std::vector<Position> positions;
  std::string solver;
  std::string defender;
};

std::string ThemeWords(const ToldLine& play, const Highlight& highlight) {
  const Move& move = play.moves[highlight.ply];
  const std::string named = play.Named(highlight.ply);
  const std::string man = ManWords(move.promotion.value_or(move.role), move.from);
  if (highlight.ply % 2 == 1) return "";
  switch (highlight.theme) {
    case Theme::kUnderPromotion:
      return "under-promotes with " + named;
    case Theme::kStalemate:
      if (highlight.aside.empty()) return "";
      return (highlight.IsTry() ? "avoids stalemate with " : "offers stalemate with ") + named;
    case Theme::kSwitchback:
      return "switches back with " + named;
    case Theme::kSacrifice:
      return absl::StrCat("offers ", man, " with ", named);
    case Theme::kSystematicMovement:
      return "begins a systematic movement with " + named;
    case Theme::kNovotny:
      return absl::StrCat("offers ", man, " where two lines cross, by the Novotny ", named);
    case Theme::kIndian:
      return "shuts off his own piece to avoid stalemate, by the Indian " + named;
    default:
      return "";
  }
}

std::string StageWords(const ToldLine& play, const PlanStage& stage) {
  const Move& move = play.moves[stage.last];
  const int number = play.positions[stage.last].move_number();
  switch (stage.kind) {
    case PlanStage::Kind::kOpposition:
    case PlanStage::Kind::kDistantOpposition:
      return absl::StrCat("takes the ",
                          stage.kind == PlanStage::Kind::kOpposition ? "" : "distant ",
                          "opposition and holds it to move ", number);
    case PlanStage::Kind::kOutflanking:
      return "outflanks with " + play.Named(stage.last);
    case PlanStage::Kind::kKingWalk:
      return move.to == play.moves[stage.first].from
                 ? "takes his king on a round trip from " + move.to.Name()
                 : absl::StrCat("walks his king from ", play.moves[stage.first].from.Name(), " to ",
                                move.to.Name());
    case PlanStage::Kind::kChecks: {
      const int first = play.positions[stage.first].move_number();
      return number == first + 1 ? absl::StrCat("checks at moves ", first, " and ", number)
                                 : absl::StrCat("checks from move ", first, " to ", number);
    }
    case PlanStage::Kind::kGain:
      return "wins " + ManWords(move.captured.value_or(Role::kPawn), move.to);
    case PlanStage::Kind::kQueening:
      return "queens " + ManWords(Role::kPawn, move.from);
    case PlanStage::Kind::kCounterplay:
      break;
  }
  return "";
}

void AddZugzwangs(const ToldLine& play, std::vector<Deed>& deeds) {
  std::vector<std::size_t> plies = play.candidate.commentary.value_or(Commentary()).zugzwangs;
  for (const Highlight& highlight : play.candidate.highlights) {
    if (highlight.theme == Theme::kZugzwang && plies.empty()) plies.push_back(highlight.ply);
  }
  if (plies.empty()) return;
  std::string words = "sets a reciprocal zugzwang with " + play.Named(plies.front());
  if (plies.size() == 2) words += " and with " + play.Named(plies.back());
  if (plies.size() > 2)
    words = absl::StrCat("sets ", plies.size(), " reciprocal zugzwangs on the way");
  deeds.push_back({plies.size() > 2 ? plies.back() + 1 : plies.front(), words, true});
}

std::string PlanText(const ToldLine& play, std::span<const PlanStage> stages) {
  std::vector<Deed> deeds;
  // One reason for a move is enough, and the rarer themes come last in their order.
  for (std::size_t i = play.candidate.highlights.size(); i-- > 0;) {
    const Highlight& highlight = play.candidate.highlights[i];
    const std::string words = ThemeWords(play, highlight);
    if (words.empty()) continue;
    if (highlight.theme == Theme::kUnderPromotion)
      std::erase_if(deeds, [&](const Deed& deed) { return deed.ply == highlight.ply; });
    if (std::ranges::count(deeds, highlight.ply, &Deed::ply) == 0)
      deeds.push_back({highlight.ply, words, true});
  }
  AddZugzwangs(play, deeds);
  for (const PlanStage& stage : stages) {
    std::string words = StageWords(play, stage);
    if (std::ranges::count(deeds, words, &Deed::words) > 0)
      absl::StrReplaceAll({{" the ", " another "}}, &words);
    if (!words.empty() && deeds.size() < kMostStagesTold) deeds.push_back({stage.first, words});
  }
  std::ranges::sort(deeds, {}, [](const Deed& deed) { return std::pair(deed.ply, deed.is_theme); });
  std::vector<std::string> parts;
  parts.reserve(deeds.size());
  for (const Deed& deed : deeds) parts.push_back(deed.words);
  return parts.empty() ? "" : absl::StrCat(play.solver, " ", ListText(parts, parts.size()), ".");
}

std::string ThreatsText(const ToldLine& play, const Commentary& commentary) {
  const auto named = [&play](std::size_t ply, const Move& threat) {
    return ToSan(play.positions[ply].After(Move::Pass()), threat);
  };
  std::vector<std::string> sentences;
  if (commentary.black_threat)
    sentences.push_back(
        absl::StrCat(play.defender, " threatens ", named(0, *commentary.black_threat), "."));
  if (commentary.threat)
    sentences.push_back(
        absl::StrCat(play.Named(0), " threatens ", named(1, *commentary.threat), "."));
  return absl::StrJoin(sentences, " ");
}

std::string CounterplayText(const ToldLine& play, std::span<const PlanStage> stages) {
  std::set<std::size_t> plies;
  for (const PlanStage& stage : stages) {
    if (stage.kind == PlanStage::Kind::kCounterplay) plies.insert(stage.first);
  }
  for (const Highlight& highlight : play.candidate.highlights) {
    const bool is_play =
        highlight.theme == Theme::kNovotny || highlight.theme == Theme::kUnderPromotion;
    if (is_play && highlight.ply % 2 == 1) plies.insert(highlight.ply);
  }
  std::vector<std::string> moves;
  moves.reserve(plies.size());
  for (const std::size_t ply : plies) moves.push_back(play.Named(ply));
  return moves.empty() ? ""
                       : absl::StrCat(play.defender, " fights back with ", ListText(moves), ".");
}

std::string EndText(const ToldLine& play, const Ending& ending) {
  const Candidate& candidate = play.candidate;
  const bool wins = play.goal() == Goal::kWin;
  const std::string when = absl::StrCat("After ", play.Named(play.moves.size() - 1));
  for (const Highlight& highlight : candidate.highlights) {
    if (highlight.theme == Theme::kUnderPromotion && !highlight.aside.empty())
      return absl::StrCat(when, " only an under-promotion ", wins ? "wins." : "draws.");
  }
  if (ending.kind == Ending::Kind::kOpen)
    return absl::StrCat(when, " the rest is ", wins ? "a win" : "a draw", " that takes technique.");
  if (ending.kind == Ending::Kind::kPlain)
    return absl::StrCat(when, " the ", wins ? "win" : "draw", " is plain.");
  const std::string name = FinaleName(candidate);
  std::string text = absl::StrCat("It ends in ", name.front() == 'i' ? "an " : "a ", name);
  const auto block = std::ranges::find(candidate.highlights, Theme::kSelfBlock, &Highlight::theme);
  if (block != candidate.highlights.end() && block->ply % 2 == 1)
    absl::StrAppend(&text, ", where ", play.Named(block->ply), " has taken the king's flight");
  return text + (candidate.Shows(Theme::kEcho) ? ", with an echo." : ".");
}

// A reader must know before anything else that the play is helped.
std::string WeakDefenceText(const ToldLine& play, const Ending& ending) {
  if (const std::optional<Concession>& given = ending.concession) {
    return absl::StrCat(play.defender, " gives up with ", play.Named(given->ply), ": ",
                        NumberedMove(play.positions[given->ply], given->better), " holds out ",
                        given->longer.count() / 2, " moves longer.");
  }
  if (!ending.is_cooperative) return "";
  return absl::StrCat("It is mate only because ", play.defender, " cooperates: ",
                      NumberedMove(play.positions[play.moves.size() - 2], ending.escape.value()),
                      " loses more slowly.");
}

const char* AsideName(Theme theme) {
  if (theme == Theme::kStalemate) return "Stalemate: ";
  if (theme == Theme::kUnderPromotion) return "Then, among others: ";
  return theme == Theme::kThematicTry ? "Thematic try: " : "Too soon: ";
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
  const ToldLine play(candidate);
  const Commentary commentary = candidate.commentary.value_or(Commentary());
  const std::vector<PlanStage> stages = StagesOf(candidate.position, play.moves);
  std::vector<std::string> sentences = {WeakDefenceText(play, ending),
                                        ThreatsText(play, commentary), PlanText(play, stages),
                                        CounterplayText(play, stages), EndText(play, ending)};
  if (ending.escape && !ending.is_cooperative)
    sentences.push_back(NumberedMove(play.positions[play.moves.size() - 2], *ending.escape) +
                        " avoids the mate, but plainly loses.");
  for (const FailedTry& attempt : commentary.tries) {
    std::optional<Position> later;
    if (attempt.works_at) later = play.positions[*attempt.works_at];
    sentences.push_back(
        TryText(play.positions[attempt.ply], play.goal(), attempt.play, attempt.point, later));
  }
  std::erase(sentences, "");
  return absl::StrJoin(sentences, " ");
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
    const bool is_told =
        highlight.IsTry() &&
        ((candidate.commentary &&
          (highlight.aside.size() > 1 || highlight.theme == Theme::kStalemate)) ||
         (highlight.theme == Theme::kForeplan && candidate.Shows(Theme::kLogicalTry)));
    if (highlight.aside.empty() || is_told) continue;
    std::vector<MarkedMove> marked;
    for (const Move& move : highlight.aside) marked.push_back({move});
    if (highlight.IsTry()) marked.front().mark = "?";
    lines.push_back(AsideName(highlight.theme) + LineText(after(highlight.aside_ply), marked));
  }
  return lines;
}

}  // namespace miner
