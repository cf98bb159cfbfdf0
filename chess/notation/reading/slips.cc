#include "chess/notation/reading/slips.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "chess/notation/asides.h"
#include "chess/notation/plain_marks.h"
#include "chess/notation/study.h"

namespace miner {
namespace {

std::string StepText(const Step& step) {
  switch (step.kind) {
    case Step::Kind::kMove:
      return step.ply ? NumberedText(step) : step.text;
    case Step::Kind::kAlternative:
      return "or " + step.text;
    case Step::Kind::kOpen:
      return "(";
    case Step::Kind::kClose:
      return ")";
    case Step::Kind::kSigns:
    case Step::Kind::kNag: {
      std::string signs;
      for (const Nag nag : step.nags) {
        signs += NagSuffix(nag).empty() ? absl::StrCat("$", static_cast<int>(nag))
                                        : std::string(NagSuffix(nag));
      }
      return signs;
    }
    case Step::Kind::kWarning:
    case Step::Kind::kFault:
      return "";
    default:
      return step.text;
  }
}

bool HoldsMainLine(const Slip& slip) {
  return SaysMainLine(slip.before) ||
         std::any_of(slip.steps.begin(), slip.steps.end(), [](const Step& step) {
           return (step.kind == Step::Kind::kComment || step.kind == Step::Kind::kLabel) &&
                  SaysMainLine(step.text);
         });
}

bool IsLabelledSlip(const Slip& slip) {
  return HasLineLabel(slip.before) ||
         (slip.steps.size() > 1 && slip.steps[1].kind == Step::Kind::kComment &&
          HasLineLabel(slip.steps[1].text));
}

// The slip stands in a position of a main line.
bool WouldGoOnWithIt(const Game& game, const Slip& slip) {
  const std::span<const Game::Node> children = game.children(slip.parent);
  if (children.empty()) return !slip.is_aside;
  // Typed tries come before the move that works.
  if (!slip.is_aside && game.notes(children.front()).IsMarkedAsMistake()) return true;
  return slip.parent != Game::kRoot && IsLabelledSlip(slip) && IsLabelled(game, children.front());
}

}  // namespace

std::span<const Step> RestOfLine(std::span<const Step> rest, std::optional<int> ply) {
  int depth = 0;
  std::size_t size = 0;
  for (const Step& step : rest) {
    if (step.kind == Step::Kind::kOpen) ++depth;
    if (step.kind == Step::Kind::kClose && --depth < 0) break;
    if (step.kind == Step::Kind::kResult && size + 1 == rest.size()) break;
    if (ply && depth == 0 && step.kind == Step::Kind::kLabel) break;
    if (ply && depth == 0 && step.kind == Step::Kind::kMove) {
      if (size > 0 && step.ply && step.ply != ply) break;
      ++*ply;
    }
    ++size;
  }
  return rest.first(size);
}

std::string StepsText(std::span<const Step> steps) {
  constexpr std::size_t kLongest = PgnLexer::kLongestComment / 4;
  std::string text;
  for (const Step& step : steps) {
    const std::string word = StepText(step);
    if (text.size() + word.size() > kLongest) return text + " …";
    const bool is_joined = text.empty() || text.back() == '(' || word.empty() || word == ")" ||
                           word.front() == '!' || word.front() == '?';
    absl::StrAppend(&text, is_joined ? "" : " ", word);
  }
  return text;
}

std::vector<bool> AreInMainLines(const Game& game, std::span<const Slip> slips) {
  absl::flat_hash_set<Game::Node> main = {Game::kRoot};
  for (const SolutionLine& line : SolutionLines(game)) {
    main.insert(line.nodes.begin(), line.nodes.end());
    if (line.nodes.empty()) continue;
    // The moves after <eg> must be right too.
    for (const Game::Node node : game.MainLine(line.nodes.back())) main.insert(node);
  }
  std::vector<bool> answers;
  for (const Slip& slip : slips) {
    answers.push_back(HoldsMainLine(slip) ||
                      (main.contains(slip.parent) && WouldGoOnWithIt(game, slip)));
  }
  return answers;
}

void KeepAsComment(const Slip& slip, Game& game) {
  const std::string aside = AsAside(absl::StrCat(
      "not read: ", slip.before, slip.before.empty() ? "" : " ", StepsText(slip.steps)));
  Notes& notes = game.notes(slip.parent);
  if (notes.comment.size() + aside.size() < PgnLexer::kLongestComment) notes.AddComment(aside);
}

}  // namespace miner
