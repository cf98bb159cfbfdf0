#include "chess/notation/pgn_writer.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "chess/notation/spelling.h"
#include "chess/notation/study.h"

namespace miner {
namespace {

constexpr std::array<std::string_view, 7> kRoster = {"Event", "Site",  "Date",  "Round",
                                                     "White", "Black", "Result"};

std::string TagLine(std::string name, const std::string& value) {
  std::replace_if(
      name.begin(), name.end(), [](char letter) { return !absl::ascii_isalnum(letter); }, '_');
  const std::string escaped =
      absl::StrReplaceAll(SingleSpaced(value), {{"\\", "\\\\"}, {"\"", "\\\""}});
  return absl::StrCat("[", name, " \"", escaped, "\"]\n");
}

std::string RosterValue(const Game& game, std::string_view name) {
  std::string value = game.TagValue(name);
  if (name == "Result") return ResultOf(ParseStipulation(value));
  if (!value.empty()) return value;
  return name == "Date" ? "????.??.??" : "?";
}

// Turns a tree into the words between which a line may break.
class MoveTextWriter {
 public:
  enum class Audience { kProgram, kPerson };

  MoveTextWriter(const Game& game, Audience audience) : game_(game), audience_(audience) {
    WriteComment(game.notes(Game::kRoot).before);
    WriteComment(game.notes(Game::kRoot).comment);
    WriteLineAfter(Game::kRoot);
  }

  std::vector<std::string> TakeWords() { return std::move(words_); }

 private:
  void WriteWord(const std::string& word) {
    words_.push_back(opens_variation_ ? "(" + word : word);
    opens_variation_ = false;
  }

  void WriteComment(const std::string& comment) {
    if (comment.empty()) return;
    std::vector<std::string> words =
        absl::StrSplit(absl::StrReplaceAll(SingleSpaced(comment), {{"{", "("}, {"}", ")"}}), ' ',
                       absl::SkipEmpty());
    if (words.empty()) return;
    words.front().insert(0, "{");
    words.back() += '}';
    for (const std::string& word : words) {
      // At the start of a line, other readers take % for an escape and [ for the next game.
      if (word.starts_with('%') || word.starts_with('[')) {
        words_.back() += " " + word;
      } else {
        WriteWord(word);
      }
    }
    needs_number_ = true;
  }

  void WriteMove(Game::Node node) {
    const Notes& notes = game_.notes(node);
    const Position& before = game_.position(game_.parent(node));
    WriteComment(notes.before);
    std::string word;
    if (needs_number_ || before.turn() == Color::kWhite) {
      word = MoveNumber(before) + (audience_ == Audience::kProgram ? " " : "");
    }
    WriteWord(word + ToSan(before, game_.move(node)));
    for (const Nag nag : notes.nags) {
      if (audience_ == Audience::kPerson && nag == notes.nags.front() && !NagSuffix(nag).empty()) {
        words_.back() += NagSuffix(nag);
      } else {
        WriteWord(absl::StrCat("$", static_cast<int>(nag)));
      }
    }
    needs_number_ = false;
    WriteComment(notes.comment);
  }

  void WriteLineAfter(Game::Node node) {
    while (!game_.children(node).empty()) {
      const std::span<const Game::Node> children = game_.children(node);
      node = children.front();
      WriteMove(node);
      for (const Game::Node variation : children.subspan(1)) {
        opens_variation_ = needs_number_ = true;
        WriteMove(variation);
        WriteLineAfter(variation);
        words_.back() += ')';
        needs_number_ = true;
      }
    }
  }

  const Game& game_;
  Audience audience_;
  std::vector<std::string> words_;
  bool needs_number_ = true;
  bool opens_variation_ = false;
};

std::string Wrapped(const std::vector<std::string>& words, std::size_t width) {
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& word : words) {
    if (!text.empty()) {
      const bool fits = text.size() - line_start + 1 + word.size() <= width;
      text += fits ? ' ' : '\n';
      if (!fits) line_start = text.size();
    }
    text += word;
  }
  return text;
}

}  // namespace

std::string ToPgn(const Game& game) { return ToPgn(game, game.start().setup()); }

std::string ToPgn(const Game& game, const Setup& start) {
  std::string pgn;
  for (const std::string_view name : kRoster) {
    pgn += TagLine(std::string(name), RosterValue(game, name));
  }
  std::vector<Tag> others = {{"SetUp", "1"}, {"FEN", ToFen(start)}};
  for (const Tag& tag : game.tags()) {
    if (std::find(kRoster.begin(), kRoster.end(), tag.name) == kRoster.end()) others.push_back(tag);
  }
  std::sort(others.begin(), others.end(),
            [](const Tag& a, const Tag& b) { return a.name < b.name; });
  for (const Tag& tag : others) pgn += TagLine(tag.name, tag.value);
  std::vector<std::string> words =
      MoveTextWriter(game, MoveTextWriter::Audience::kProgram).TakeWords();
  words.push_back(RosterValue(game, "Result"));
  constexpr std::size_t kLineWidth = 79;
  return absl::StrCat(pgn, "\n", Wrapped(words, kLineWidth), "\n\n");
}

std::string ToMoveText(const Game& game) {
  return Wrapped(MoveTextWriter(game, MoveTextWriter::Audience::kPerson).TakeWords(),
                 std::string::npos);
}

}  // namespace miner
