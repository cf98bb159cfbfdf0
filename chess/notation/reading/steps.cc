#include "chess/notation/reading/steps.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "chess/notation/pgn_words.h"
#include "chess/notation/reading/labels.h"
#include "chess/notation/reading/shorthand.h"
#include "chess/notation/spelling.h"
#include "chess/notation/task_phrases.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

bool HasDigit(std::string_view word) {
  return std::any_of(word.begin(), word.end(), absl::ascii_isdigit);
}

bool IsMadeOf(std::string_view word, std::string_view letters) {
  return word.find_first_not_of(letters) == std::string_view::npos;
}

// What only looks like a move, such as "Kxb" or "RxP", is no prose: it must be refused.
bool IsProse(std::string_view word) {
  if (HasDigit(word) || IsMadeOf(word, "Oo-+#")) return false;
  if (word == "a" || word == "be" || word == "he" || word == "I") return true;
  const auto count = [&](auto fits) { return std::count_if(word.begin(), word.end(), fits); };
  const auto is_no_file = [](char letter) {
    return letter > 'h' && letter <= 'z' && letter != 'x';
  };
  const auto is_accented = [](char letter) { return (letter & 0xE0) == 0xC0; };
  return (word.size() > 1 && count(is_no_file) > 0) || count(is_accented) >= 3 ||
         count(absl::ascii_isupper) >= 3 || (word.size() >= 3 && IsMadeOf(word, "abcdefgh"));
}

// Such as "1-1", but not castling.
bool LooksLikeResult(std::string_view word) {
  return absl::ascii_isdigit(word.front()) && absl::ascii_isdigit(word.back()) &&
         IsMadeOf(word, "0123456789./-") && word.find('-') != std::string_view::npos &&
         !word.ends_with("0-0");
}

bool BeginsWithMove(std::string_view text) {
  const PgnWord word = SplitPgnWord(text.substr(0, text.find(' ')));
  const std::string_view move = Trimmed(word.move, "+#");
  return (word.number && word.dots > 0) ||
         (move.size() >= 2 && move.size() <= 6 && Square::Parse(move.substr(move.size() - 2)));
}

// Where the magazine EG's pointer to a note begins, as in "Kb5!/iv".
std::size_t FootnoteIn(std::string_view word) {
  const std::size_t slash = word.rfind('/');
  const bool has_one = slash != std::string_view::npos && slash + 1 < word.size() &&
                       IsMadeOf(word.substr(slash + 1), "ivx");
  return has_one ? slash : word.size();
}

// "d4", or the "5" of "Kd4(5)".
bool IsFurtherSquare(std::string_view word) {
  return Square::Parse(word) || (word.size() == 1 && IsMadeOf(word, "12345678"));
}

class StepMaker {
 public:
  explicit StepMaker(PgnLexer::Dialect dialect) : is_typed_(dialect == PgnLexer::Dialect::kTyped) {}

  std::vector<Step> Make(std::span<const PgnToken> tokens) {
    steps_.reserve(tokens.size());
    while (!tokens.empty()) {
      line_ = tokens.front().line;
      after_comma_ = tokens.front().after_comma;
      std::size_t used = is_typed_ ? ReadLabel(tokens) : 0;
      if (used == 0 && is_typed_) used = ReadShorthand(tokens);
      if (used == 0) used = ReadGroup(tokens);
      if (used == 0) Read(tokens.front());
      tokens = tokens.subspan(std::max<std::size_t>(used, 1));
    }
    DropNumber();
    return std::move(steps_);
  }

 private:
  using Kind = PgnToken::Kind;

  Step& Add(Step::Kind kind, std::string_view text = {}) {
    Step& step = steps_.emplace_back();
    step.kind = kind;
    step.text = text;
    step.line = line_;
    return step;
  }

  [[nodiscard]] bool Follows(Step::Kind kind) const {
    return !steps_.empty() && steps_.back().kind == kind;
  }

  // These give the number of tokens used.
  std::size_t ReadLabel(Tokens tokens) {
    const bool follows_prose = Follows(Step::Kind::kComment);
    LineLabel label = LabelIn(tokens, follows_prose);
    // Magazines list their main lines with dashes: "with: - Kd5 2.c6, or - f5 2.c6".
    if (WordAt(tokens, 0) == "-" && follows_prose && NamesASquare(WordAt(tokens, 1))) {
      const std::string& before = steps_.back().text;
      const bool goes_on = dashes_ > 0 && (before == "or" || before == "or:");
      if (!goes_on && !before.ends_with(':')) return 0;
      dashes_ = goes_on ? std::min(dashes_ + 1, 8) : 1;
      label = {std::string(1, static_cast<char>('A' + dashes_ - 1)) + ")", 1};
    }
    if (label.tokens == 0 || depth_ > 0) return 0;
    DropNumber();
    offers_alternative_ = false;
    Add(Step::Kind::kLabel, label.name);
    return label.tokens;
  }

  std::size_t ReadShorthand(Tokens tokens) {
    const bool may_be_move = !Follows(Step::Kind::kComment);
    const Shorthand shorthand = ShorthandIn(tokens, may_be_move);
    ReadWord(shorthand.move);
    for (const std::string& other : shorthand.alternatives) Add(Step::Kind::kAlternative, other);
    return shorthand.tokens;
  }

  // Parentheses that hold no variation. Gives the number of tokens used.
  std::size_t ReadGroup(Tokens tokens) {
    if (!IsAt(tokens, 0, Kind::kOpen)) return 0;
    if (IsAt(tokens, 1, Kind::kWord) && IsAt(tokens, 2, Kind::kClose)) {
      const std::string& word = tokens[1].text;
      const bool is_letter = word.size() == 1 && absl::ascii_isalpha(word[0]);
      if (IsMadeOf(word, "!?~+#=") || is_letter) {
        Add(Step::Kind::kComment, "(" + word + ")");
        return 3;
      }
    }
    std::size_t end = 1;
    while (is_typed_ && IsFurtherSquare(WordAt(tokens, end))) ++end;
    if (end == 1 || !IsAt(tokens, end, Kind::kClose)) return 0;
    if (Follows(Step::Kind::kComment) && !Square::Parse(tokens[1].text)) return 0;
    for (const PgnToken& square : tokens.subspan(1, end - 1))
      Add(Step::Kind::kAlternative, square.text);
    return end + 1;
  }

  void Read(const PgnToken& token) {
    if (token.kind == Kind::kWord) return ReadWord(token.text);
    if (token.kind == Kind::kComment) return ReadComment(token);
    DropNumber();
    if (token.kind == Kind::kOpen || token.kind == Kind::kClose) {
      depth_ += token.kind == Kind::kOpen ? 1 : -1;
      Add(token.kind == Kind::kOpen ? Step::Kind::kOpen : Step::Kind::kClose);
    } else {
      Add(Step::Kind::kFault, token.kind == Kind::kTag ? "a tag is no move" : token.text);
    }
  }

  void ReadComment(const PgnToken& token) {
    const std::string& text = token.text;
    if (token.name == ";" && BeginsWithMove(text)) {
      Add(Step::Kind::kWarning, "in PGN a semicolon makes a comment of " + Quoted(text));
    } else if (token.name != ";" && absl::StrContains(text, '{') && !absl::StrContains(text, '}')) {
      Add(Step::Kind::kWarning, "a } may be missing: all of " + Quoted(text) + " is one comment");
    }
    Add(Step::Kind::kComment, text);
  }

  void ReadWord(std::string_view text) {
    if (text.empty()) return;
    if (const std::size_t footnote = FootnoteIn(text); footnote < text.size()) {
      ReadWord(text.substr(0, footnote));
      Add(Step::Kind::kComment, text.substr(footnote));
      return;
    }
    PgnWord word = SplitPgnWord(text);
    // Problemists write "1.- Kb5" for Black's move.
    if (word.move == "-" && (word.number || number_)) {
      word.move = {};
      word.dots += 2;
    }
    if (!word.result.empty()) {
      DropNumber();
      Add(Step::Kind::kResult, word.result);
    } else if (LooksLikeResult(text)) {
      Add(Step::Kind::kWarning, "the result " + Quoted(text) + " is not understood");
    } else if (text.starts_with('$') && word.move.empty()) {
      if (word.nags.empty())
        Add(Step::Kind::kWarning, Quoted(text) + " is dropped: NAGs end at $255");
      Add(Step::Kind::kNag).nags = word.nags;
    } else if (is_typed_ ? IsProse(word.move) || word.move == "-"
                         : !word.move.empty() && !HasDigit(word.move) && IsClosingWord(word.move)) {
      ReadProse(text);
    } else {
      if (word.number) {
        DropNumber();
        number_ = word.number;
      }
      dots_ += word.dots;
      if (!word.move.empty()) ReadMoves(word.move);
      if (!word.nags.empty()) Add(Step::Kind::kSigns, text).nags = word.nags;
    }
  }

  void ReadProse(std::string_view text) {
    DropNumber();
    offers_alternative_ = text == "or" || text == "oder" || text == "ou" || text == "или";
    Add(Step::Kind::kComment, text);
  }

  // The slash of "Kb5/Kc5" parts two moves, and that of "e8/Q" does not.
  void ReadMoves(std::string_view text) {
    const auto end_of_move = [](std::string_view moves) {
      for (std::size_t slash = moves.find('/'); slash != std::string_view::npos;
           slash = moves.find('/', slash + 1)) {
        if (HasDigit(moves.substr(slash + 1, moves.find('/', slash + 1) - slash - 1))) return slash;
      }
      return moves.size();
    };
    const bool is_alternative = std::exchange(offers_alternative_, false) && !number_;
    if (is_alternative && steps_.back().kind == Step::Kind::kComment) steps_.pop_back();
    std::size_t end = end_of_move(text);
    Step& step =
        Add(is_alternative ? Step::Kind::kAlternative : Step::Kind::kMove, text.substr(0, end));
    step.after_comma = after_comma_ && is_typed_;
    if (!number_ && dots_ > 1 && !has_move_) number_ = 1;
    if (number_) step.ply = 2 * *number_ + (dots_ > 1 ? 1 : 0);
    number_.reset();
    dots_ = 0;
    has_move_ = true;
    while (end < text.size()) {
      text.remove_prefix(end + 1);
      end = end_of_move(text);
      Add(Step::Kind::kAlternative, text.substr(0, end));
    }
  }

  // A number that no move follows belongs to the prose, as in "mate in 3".
  void DropNumber() {
    if (number_ && is_typed_ && dots_ < 2) Add(Step::Kind::kComment, absl::StrCat(*number_));
    number_.reset();
    dots_ = 0;
  }

  bool is_typed_;
  std::vector<Step> steps_;
  std::size_t line_ = 0;
  int depth_ = 0;
  std::optional<int> number_;
  int dots_ = 0;
  int dashes_ = 0;  // The lines so far in a list of them.
  bool has_move_ = false;
  bool after_comma_ = false;
  bool offers_alternative_ = false;
};

}  // namespace

Nag ForTheRightSide(Nag sign, Color mover) {
  const auto number = static_cast<int>(sign);
  const bool is_movers = number == 32 || number == 36 || number == 40 || number == 44 ||
                         number == 132 || number == 138;
  const bool is_blacks =
      sign == Nag::kWhiteInZugzwang ? mover == Color::kWhite : is_movers && mover == Color::kBlack;
  return static_cast<Nag>(is_blacks ? number + 1 : number);
}

std::string NumberedText(const Step& step) {
  return absl::StrCat(*step.ply / 2, *step.ply % 2 == 0 ? "." : "...", step.text);
}

bool IsClosingWord(std::string_view word) {
  constexpr std::array kWords = {"with", "a", "the", "stalemate", "etc", "zugzwang", "zz"};
  if (word.size() > 2 && IsTaskWord(word)) return true;
  return std::any_of(kWords.begin(), kWords.end(), [&](const char* known) {
    return absl::EqualsIgnoreCase(ToAbsl(word), known);
  });
}

std::vector<Step> StepsOf(std::span<const PgnToken> tokens, PgnLexer::Dialect dialect) {
  return StepMaker(dialect).Make(tokens);
}

const Step* FirstMove(std::span<const Step> steps) {
  const auto first = std::find_if(steps.begin(), steps.end(),
                                  [](const Step& step) { return step.kind == Step::Kind::kMove; });
  return first == steps.end() ? nullptr : &*first;
}

bool BeginsWithSetPlay(std::span<const Step> steps) {
  const Step* const first = FirstMove(steps);
  if (first == nullptr || !first->ply || *first->ply % 2 == 0) return false;
  return std::any_of(steps.begin(), steps.end(),
                     [&](const Step& step) { return step.ply == *first->ply - 1; });
}

}  // namespace miner
