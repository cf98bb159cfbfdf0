#include "chess/notation/san.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "chess/notation/spelling.h"
#include "chess/play/legal_moves.h"

namespace miner {
namespace {

// What the text of a move says about it.
struct MovePattern {
  std::optional<Role> role;  // Absent in "g1f3".
  Bitboard from = Bitboard::All();
  Bitboard to = Bitboard::All();
  std::optional<Role> promotion;
  bool castling = false;

  [[nodiscard]] bool FitsButForPromotion(const Move& move) const {
    if (role && (move.role != *role || castling != (move.kind == Move::Kind::kCastling))) {
      return false;
    }
    return from.Has(move.from) && to.Has(move.to);
  }
};

bool IsFileLetter(char letter) { return letter >= 'a' && letter <= 'h'; }
bool IsRankDigit(char digit) { return digit >= '1' && digit <= '8'; }

std::string_view WithoutSigns(std::string_view text) {
  constexpr std::string_view kSigns = "+#!? ";
  if (!text.empty() && IsRankDigit(text.back())) return text;
  text = text.substr(0, text.find_last_not_of(kSigns) + 1);
  for (const std::string_view suffix : {"e.p.", "e.p", "ep", "ch"}) {
    if (text.ends_with(suffix)) text.remove_suffix(suffix.size());
  }
  return text.substr(0, text.find_last_not_of(kSigns) + 1);
}

// Takes a file, a rank or both from the end of `text`, and gives the squares that they allow.
Bitboard TakeSquares(std::string& text) {
  Bitboard squares = Bitboard::All();
  if (!text.empty() && IsRankDigit(text.back())) {
    squares &= Bitboard::Rank(text.back() - '1');
    text.pop_back();
  }
  if (!text.empty() && IsFileLetter(text.back())) {
    squares &= Bitboard::File(text.back() - 'a');
    text.pop_back();
  }
  return squares;
}

std::optional<Role> TakePromotion(std::string& text) {
  if (text.size() < 3) return std::nullopt;
  const char before = text[text.size() - 2];
  // In "e8d7" and "e7d" a small letter is a file.
  if (!absl::ascii_isupper(text.back()) && before != '1' && before != '8') return std::nullopt;
  const std::optional<Role> role = RoleFromAnyLetter(absl::ascii_toupper(text.back()));
  if (role) text.pop_back();
  return role;
}

std::optional<MovePattern> ReadPattern(std::string_view san) {
  std::string text;
  for (const char letter : san) {
    if (letter == 'x' || (!absl::ascii_isalnum(letter) && absl::StrContains(":*-=/() ", letter)))
      continue;
    text += letter == '0' || letter == 'o' ? 'O' : letter;
  }
  MovePattern pattern;
  if (text == "OO" || text == "OOO") {
    pattern.role = Role::kKing;
    pattern.to = Bitboard::File(text == "OO" ? 6 : 2);
    pattern.castling = true;
    return pattern;
  }
  pattern.promotion = TakePromotion(text);
  // The magazine EG puts the file or rank of origin first, as in "bSd1".
  if (text.size() == 4 && (IsFileLetter(text[0]) || IsRankDigit(text[0])) &&
      absl::ascii_isupper(text[1])) {
    std::swap(text[0], text[1]);
  }
  pattern.to = TakeSquares(text);
  pattern.from = TakeSquares(text);
  if (text.size() == 1) pattern.role = RoleFromAnyLetter(text[0]);
  if (!text.empty() && !pattern.role) return std::nullopt;
  if (text.empty() && pattern.from.Several()) pattern.role = Role::kPawn;

  const bool names_origin = pattern.from != Bitboard::All();
  const bool is_pawn = pattern.role == Role::kPawn;
  // Only a pawn's capture, as in "cxd", may leave out the rank it goes to.
  const bool is_file = pattern.to == Bitboard::File(pattern.to.First().file());
  if (pattern.to.Several() && !(is_pawn && names_origin && is_file)) return std::nullopt;
  if (is_pawn && !names_origin) pattern.from = Bitboard::File(pattern.to.First().file());
  return pattern;
}

std::string WhyIllegal(const Position& position, const MovePattern& pattern) {
  if (pattern.castling) return "castling is not possible";
  const Board& board = position.board();
  const Color us = position.turn();
  const Square to = pattern.to.First();
  const Bitboard men =
      pattern.from & (pattern.role ? board.Of(Piece{us, *pattern.role}) : board.Of(us));
  const char* const name = pattern.role ? RoleName(*pattern.role) : "man";
  if (pattern.role && board.Of(Piece{us, *pattern.role}).Empty()) {
    return absl::StrCat(ColorName(us), " has no ", name);
  }
  if (!pattern.to.Several() && board.Of(us).Has(to)) {
    return absl::StrCat("a ", ColorName(us), " man stands on ", to.Name());
  }
  const Bitboard arriving = men & board.Attackers(to, us) & ~board.Of(Role::kPawn);
  if (arriving.Has(board.King(us))) return "the square is attacked";
  if (position.InCheck()) return absl::StrCat(ColorName(us), " is in check");
  if (arriving.Any()) return absl::StrCat("the ", name, " is pinned");
  return absl::StrCat("no ", ColorName(us), " ", name, " can go there");
}

absl::Status MoveError(std::string_view san, const std::string& complaint) {
  return absl::InvalidArgumentError(absl::StrCat(std::string(san), " ", complaint));
}

absl::StatusOr<Move> FindMove(const Position& position, const MovePattern& pattern,
                              std::string_view san) {
  absl::InlinedVector<Move, 2> fitting;
  bool other_promotion = false;
  for (const Move& move : LegalMovesTo(position, pattern.to)) {
    if (!pattern.FitsButForPromotion(move)) continue;
    if (move.promotion == pattern.promotion) fitting.push_back(move);
    other_promotion = true;
  }
  if (fitting.size() == 1) return fitting.front();
  if (!fitting.empty()) {
    std::vector<std::string> choices;
    for (const Move& move : fitting) choices.push_back(ToSan(position, move));
    return MoveError(san, "is ambiguous: write " + absl::StrJoin(choices, " or "));
  }
  if (!other_promotion) return MoveError(san, "is illegal: " + WhyIllegal(position, pattern));
  return MoveError(san, pattern.promotion ? "is illegal: there is no such promotion"
                                          : "does not say what the pawn becomes: add =Q, say");
}

std::string Disambiguation(const Position& position, const Move& move) {
  if (!position.board().Of(Piece{position.turn(), move.role}).Several()) return "";
  Bitboard rivals;
  for (const Move& other : LegalMovesTo(position, Bitboard::Of(move.to))) {
    if (other.role == move.role && other.from != move.from) {
      rivals |= Bitboard::Of(other.from);
    }
  }
  if (rivals.Empty()) return "";
  std::string origin = move.from.Name();
  if ((rivals & Bitboard::File(move.from.file())).Empty()) return origin.substr(0, 1);
  if ((rivals & Bitboard::Rank(move.from.rank())).Empty()) return origin.substr(1);
  return origin;
}

}  // namespace

std::string ToSan(const Position& position, const Move& move) {
  if (move.IsPass()) return "--";
  std::string san;
  if (move.kind == Move::Kind::kCastling) {
    san = move.to.file() > move.from.file() ? "O-O" : "O-O-O";
  } else {
    if (move.role != Role::kPawn) {
      san = RoleLetter(move.role) + Disambiguation(position, move);
    } else if (move.IsCapture()) {
      san = move.from.Name().substr(0, 1);
    }
    if (move.IsCapture()) san += 'x';
    san += move.to.Name();
    if (move.promotion) san += {'=', RoleLetter(*move.promotion)};
  }
  const Position after = position.After(move);
  if (after.InCheck()) san += IsCheckmate(after) ? '#' : '+';
  return san;
}

std::vector<std::string> ToSanLine(const Position& start, std::span<const Move> line) {
  std::vector<std::string> sans;
  Position position = start;
  for (const Move& move : line) {
    sans.push_back(ToSan(position, move));
    position = position.After(move);
  }
  return sans;
}

std::string MoveNumber(const Position& position) {
  return absl::StrCat(position.move_number(), position.turn() == Color::kWhite ? "." : "...");
}

absl::StatusOr<Move> ParseSan(const Position& position, std::string_view text, Language language) {
  constexpr std::size_t kLongestMove = 32;
  if (text.size() > kLongestMove) return MoveError(Quoted(text), "is not a move");
  const std::optional<std::string> plain = InEnglish(text, language);
  if (!plain) {
    return MoveError(Quoted(text), absl::StrCat("is not a move in ", LanguageName(language)));
  }
  const std::string_view san = WithoutSigns(*plain);
  if (san == "--" || san == "Z0" || san == "<>") {
    if (position.InCheck()) return MoveError(san, "is illegal: a side in check cannot pass");
    return Move::Pass();
  }
  const std::optional<MovePattern> pattern = ReadPattern(san);
  if (!pattern) return MoveError(Quoted(text), "is not a move");
  return FindMove(position, *pattern, san);
}

absl::StatusOr<std::vector<Move>> ParseSanLine(const Position& start, std::string_view text,
                                               Language language) {
  const std::vector<std::string> words =
      absl::StrSplit(PlainSigns(text), absl::ByAnyChar(" \t\r\n.,"), absl::SkipEmpty());
  std::vector<Move> line;
  Position position = start;
  for (const std::string& word : words) {
    const bool is_number = std::all_of(word.begin(), word.end(), absl::ascii_isdigit);
    if (is_number || word == "e" || WithoutSigns(word) == "p" || WithoutSigns(word).empty()) {
      continue;  // A move number, the letters of "e.p.", or signs that stand alone.
    }
    const absl::StatusOr<Move> move = ParseSan(position, word, language);
    if (!move.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat(MoveNumber(position), move.status().message()));
    }
    line.push_back(*move);
    position = position.After(*move);
  }
  return line;
}

}  // namespace miner
