#include "chess/notation/plain_marks.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "chess/notation/asides.h"
#include "chess/notation/study.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::vector<std::string> PlainWords(absl::string_view text) {
  return absl::StrSplit(absl::AsciiStrToLower(text), absl::ByAnyChar(" ()!-_#*.,:;<>"),
                        absl::SkipEmpty());
}

bool IsMainClause(absl::string_view clause) {
  const std::vector<std::string> words = PlainWords(clause);
  const auto belongs = [](const std::string& word) {
    return IsMainWord(word) || IsLineName(word) ||
           IsOneOf(word, {"line",    "variation", "variant", "var",   "play", "variante", "ligne",
                          "вариант", "first",     "second",  "third", "1st",  "2nd",      "3rd",
                          "another", "the",       "also",    "too",   "echo", "zz",       "eg"});
  };
  const bool is_heading = words.size() > 1 && IsMainWord(words[0]) && IsLineName(words[1]);
  if (is_heading) return true;
  return std::any_of(words.begin(), words.end(), IsMainWord) &&
         std::all_of(words.begin(), words.end(), belongs);
}

// Inside a sentence "eg" means "for example", so the comment may say little else.
bool SaysEnd(std::string_view comment) {
  std::vector<std::string> words = PlainWords(WithoutAsides(comment));
  std::erase_if(words, [](const std::string& word) {
    return IsOneOf(word, {"the", "of", "here", "and", "white", "black", "win", "wins", "draw",
                          "draws", "main", "line", "zz", "+", "="});
  });
  return IsOneOf(absl::StrJoin(words, " "),
                 {"eg", "end", "end solution", "end study", "solution ends", "study ends"});
}

bool IsLabelWord(std::string_view word) {
  const std::string_view name = Trimmed(word, "():.");
  if (name.size() == word.size() || !IsLineName(name)) return false;
  return !absl::ascii_isdigit(name.front()) || word.ends_with(')');
}

enum class CommentEnd : std::uint8_t { kFirstWord, kLastWord };

std::string LabelAt(CommentEnd end, std::string_view comment) {
  if (comment.empty()) return "";
  const std::vector<std::string> words =
      absl::StrSplit(WithoutAsides(comment), ' ', absl::SkipEmpty());
  if (words.empty()) return "";
  const std::string& word = end == CommentEnd::kFirstWord ? words.front() : words.back();
  if (IsLabelWord(word)) return std::string(Trimmed(word, "():."));
  const bool stands_alone = words.size() == 1 || SaysMainLine(comment);
  return stands_alone && IsLineName(word) && absl::ascii_isupper(word.front()) ? word : "";
}

// PGN can put a label in front of a line's own continuation only as the last move's comment.
std::string LabelOf(const Game& game, Game::Node node) {
  const Game::Node parent = game.parent(node);
  std::string label = LabelAt(CommentEnd::kLastWord, game.notes(node).before);
  if (label.empty()) label = LabelAt(CommentEnd::kFirstWord, game.notes(node).before);
  if (label.empty()) label = LabelAt(CommentEnd::kFirstWord, game.notes(node).comment);
  if (label.empty() && game.children(parent).front() == node)
    label = LabelAt(CommentEnd::kLastWord, game.notes(parent).comment);
  return label;
}

// A comment that is the bare word gives way to the marker.
void SpellOut(Marker marker, Notes& notes) {
  const std::string_view word = Trimmed(MarkerText(marker), "<>");
  for (std::string* const comment : {&notes.before, &notes.comment}) {
    if (*comment == word) *comment = MarkerText(marker);
  }
  notes.Add(marker);
}

class MarkSpeller {
 public:
  explicit MarkSpeller(Game& game) : game_(game) {}

  void SpellOutAll() {
    bool has_labels = false;
    for (std::size_t i = 1; i < game_.NodeCount(); ++i) {
      const Game::Node node = Game::NodeAt(i);
      Notes& notes = game_.notes(node);
      if (notes.before.empty() && notes.comment.empty()) continue;
      if (SaysEnd(notes.comment)) SpellOut(Marker::kEnd, notes);
      if ((SaysMainLine(notes.before) || SaysMainLine(notes.comment)) && MayBeMain(node))
        SpellOut(Marker::kMain, notes);
      has_labels = has_labels || HasLineLabel(notes.before) || HasLineLabel(notes.comment);
    }
    if (has_labels) MarkLabelledLines();
  }

 private:
  [[nodiscard]] bool Branches(Game::Node node) const {
    return game_.children(game_.parent(node)).front() != node;
  }

  // A try has a main line of its own, and "main line" after a transposition points at the solution.
  [[nodiscard]] bool MayBeMain(Game::Node node) {
    if (principal_.empty()) principal_ = game_.MainLine();
    bool is_in_variation = false;
    for (Game::Node step = node; step != Game::kRoot; step = game_.parent(step)) {
      if (!Branches(step)) continue;
      if (game_.notes(step).IsMarkedAsMistake()) return false;
      is_in_variation = true;
    }
    const auto is_same = [&](Game::Node own) {
      return game_.position(own) == game_.position(node);
    };
    return is_in_variation &&
           (Branches(node) || std::none_of(principal_.begin(), principal_.end(), is_same));
  }

  // Where a main line goes on as A), its fellow B) is a main line too. But a) and b) in front of
  // White's first move are the parts of a twin.
  [[nodiscard]] bool IsFellowOfMainLine(Game::Node node) const {
    const Game::Node parent = game_.parent(node);
    const std::string label = LabelOf(game_, node);
    if (label.empty() || game_.notes(node).IsMarkedAsMistake()) return false;
    const bool is_key = parent == Game::kRoot && game_.start().turn() == Color::kWhite;
    return !is_key && IsLabelled(game_, game_.children(parent).front());
  }

  void MarkLabelledLines() {
    std::vector<bool> is_main(game_.NodeCount());
    const auto index = [](Game::Node node) { return static_cast<std::size_t>(node); };
    for (const SolutionLine& line : SolutionLines(game_)) {
      for (const Game::Node node : line.nodes) is_main[index(node)] = true;
    }
    is_main.front() = true;
    for (std::size_t i = 1; i < game_.NodeCount(); ++i) {
      const Game::Node node = Game::NodeAt(i);
      const Game::Node parent = game_.parent(node);
      if (is_main[i] || !is_main[index(parent)] || game_.notes(parent).Has(Marker::kEnd)) continue;
      is_main[i] = !Branches(node) || IsFellowOfMainLine(node);
      if (is_main[i] && Branches(node)) game_.notes(node).Add(Marker::kMain);
    }
  }

  Game& game_;
  std::vector<Game::Node> principal_;
};

}  // namespace

bool IsLineName(std::string_view word) {
  constexpr std::size_t kLongestNumeral = 6;
  if (word.empty() || word.size() > kLongestNumeral) return false;
  if (word.size() == 1) return absl::ascii_isalnum(word.front());
  const bool is_subline =
      word.size() == 2 && absl::ascii_isupper(word[0]) && absl::ascii_isdigit(word[1]);
  return is_subline || word.find_first_not_of("ivx") == std::string_view::npos ||
         word.find_first_not_of("IVX") == std::string_view::npos;
}

bool IsMainWord(std::string_view word) {
  return IsOneOf(word, {"main", "mainline", "hauptvariante", "hauptspiel", "hoofdvariant",
                        "principale", "principal", "главный", "Главный", "основной", "Основной"});
}

bool SaysMainLine(std::string_view comment) {
  if (comment.empty()) return false;
  const std::string own = WithoutAsides(comment);
  const std::vector<absl::string_view> clauses = absl::StrSplit(own, absl::ByAnyChar(".,:;()<>"));
  return std::any_of(clauses.begin(), clauses.end(), IsMainClause);
}

bool HasLineLabel(std::string_view comment) {
  return !LabelAt(CommentEnd::kFirstWord, comment).empty() ||
         !LabelAt(CommentEnd::kLastWord, comment).empty();
}

bool IsLabelled(const Game& game, Game::Node node) { return !LabelOf(game, node).empty(); }

void SpellOutMarks(Game& game) { MarkSpeller(game).SpellOutAll(); }

}  // namespace miner
