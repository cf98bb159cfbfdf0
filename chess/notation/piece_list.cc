#include "chess/notation/piece_list.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/notation/spelling.h"
#include "chess/notation/task_phrases.h"
#include "platform/status.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

class PieceListReader {
 public:
  PieceListReader(bool german, std::vector<std::string>* warnings)
      : german_(german), warnings_(warnings) {}

  absl::Status Read(std::string_view word) {
    const std::string lower = absl::AsciiStrToLower(std::string(word));
    if (lower == "w") return Turn(Color::kWhite);
    if (lower == "b" || lower == "-" || lower == "v" || lower == "vs") return Turn(Color::kBlack);
    if (!absl::ascii_isdigit(word.back())) {
      if (const std::optional<Color> color = ColorNamed(word)) return Turn(*color);
    }
    if (word.starts_with('(') && word.ends_with(')')) return CheckCount(word);
    std::string_view man = word;
    if (man.size() == 4 && (man[0] == 'w' || man[0] == 'b' || man[0] == 's')) {
      color_ = man[0] == 'w' ? Color::kWhite : Color::kBlack;
      man.remove_prefix(1);
    }
    std::optional<Role> role = role_;
    const bool has_letter = man.size() == 3;
    if (has_letter) {
      role = german_ && man[0] == 'B' ? Role::kPawn : RoleFromAnyLetter(man[0]);
      man.remove_prefix(1);
    }
    const std::optional<Square> square = Square::Parse(man);
    if (!role || !square) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(word), " is not a man on a square, such as Kg1"));
    }
    if (!has_letter && role != Role::kPawn && warnings_ != nullptr) {
      warnings_->push_back(absl::StrCat(square->Name(), " is read as another ", RoleName(*role),
                                        "; write P", square->Name(), " for a pawn"));
    }
    return Put(*role, *square);
  }

  [[nodiscard]] const Board& board() const { return board_; }

 private:
  absl::Status Turn(Color color) {
    color_ = color;
    role_ = Role::kPawn;
    return absl::OkStatus();
  }

  // "(2)" counts one side's men, and "(2+3)" both.
  [[nodiscard]] absl::Status CheckCount(std::string_view word) const {
    const std::string both =
        absl::StrCat(board_.Of(Color::kWhite).Count(), "+", board_.Of(Color::kBlack).Count());
    const std::string own = absl::StrCat(board_.Of(color_).Count());
    const std::string_view given = Trimmed(word, "()");
    if (given == both || given == own) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat("the count ", Quoted(word), " does not fit the ",
                                                   given.size() > 2 ? both : own, " men given"));
  }

  absl::Status Put(Role role, Square square) {
    if (board_.Occupied().Has(square)) {
      return absl::InvalidArgumentError(absl::StrCat("two men stand on ", square.Name()));
    }
    board_.Put({color_, role}, square);
    role_ = role == Role::kKing ? Role::kPawn : role;
    return absl::OkStatus();
  }

  bool german_;
  std::vector<std::string>* warnings_;
  Board board_;
  Color color_ = Color::kWhite;
  Role role_ = Role::kPawn;
};

}  // namespace

absl::StatusOr<Board> ParsePieceList(std::string_view text, std::vector<std::string>* warnings,
                                     Language language) {
  const std::string plain = absl::StrReplaceAll(PlainSigns(text), {{"-", " - "}, {"/", " - "}});
  std::vector<std::string> words =
      absl::StrSplit(plain, absl::ByAnyChar(" \t\r\n,;:."), absl::SkipEmpty());
  std::string letters;
  for (std::string& word : words) {
    // Such words show a list to be German, as D, T and L do.
    const std::string lower = absl::AsciiStrToLower(word);
    if (lower == "weiß" || lower == "weiss" || lower == "schwarz" || word.starts_with("sK"))
      letters += 'D';
    if (!absl::ascii_isdigit(word.back())) continue;
    const std::optional<std::string> english = InEnglish(word, language);
    if (!english) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(word), " is not a man on a square in ", LanguageName(language)));
    }
    word = *english;
    if (word.size() >= 3) letters += word[word.size() - 3];
  }
  // A figurine bishop has become a B too, and so has the letter of a language that is named.
  const bool has_bishop = absl::StrContains(plain, "♗") || absl::StrContains(plain, "♝");
  PieceListReader reader(language == Language::kEnglish && !has_bishop && AreGermanLetters(letters),
                         warnings);
  for (const std::string& word : words) MINER_RETURN_IF_ERROR(reader.Read(word));
  if (reader.board().Occupied().Empty()) return absl::InvalidArgumentError("no men are given");
  return reader.board();
}

std::string ToPieceList(const Board& board, Color color) {
  std::string list;
  for (const Role role : kRoles) {
    std::vector<std::string> squares;
    for (const Square square : board.Of(Piece{color, role})) squares.push_back(square.Name());
    std::sort(squares.begin(), squares.end());
    for (const std::string& square : squares) {
      if (!list.empty()) list += ' ';
      list += RoleLetter(role);
      list += square;
    }
  }
  return list;
}

std::string ToPieceList(const Board& board) {
  return absl::StrCat(ToPieceList(board, Color::kWhite), " - ", ToPieceList(board, Color::kBlack));
}

}  // namespace miner
