#include "chess/notation/fen.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "chess/notation/fen_fields.h"
#include "chess/notation/piece_list.h"
#include "chess/notation/spelling.h"
#include "platform/status.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

constexpr int kLargestCounter = 1'000'000;

struct CastlingRight {
  char letter;
  Color color;
  Square rook;
};
constexpr std::array<CastlingRight, 4> kCastlingRights = {{{'K', Color::kWhite, Square::At(7, 0)},
                                                           {'Q', Color::kWhite, Square::At(0, 0)},
                                                           {'k', Color::kBlack, Square::At(7, 7)},
                                                           {'q', Color::kBlack, Square::At(0, 7)}}};

absl::Status ReadRank(std::string_view text, int rank, bool german, Board& board) {
  int file = 0;
  for (const char letter : text) {
    if (letter >= '1' && letter <= '8') {
      file += letter - '0';
      continue;
    }
    const char capital = absl::ascii_toupper(letter);
    const std::optional<Role> role =
        german && capital == 'B' ? Role::kPawn : RoleFromAnyLetter(capital);
    if (!role) {
      return absl::InvalidArgumentError(absl::StrCat(
          "rank ", rank + 1, " of the FEN, ", Quoted(text), ", holds a letter that is no man"));
    }
    const Color color = letter == capital ? Color::kWhite : Color::kBlack;
    if (file < 8) board.Put({color, *role}, Square::At(file, rank));
    ++file;
  }
  if (file == 8) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("rank ", rank + 1, " of the FEN, ", Quoted(text),
                                                 ", has ", file, " squares, not 8"));
}

absl::StatusOr<Board> ReadPlacement(std::string_view text) {
  const std::string placement(Trimmed(text, "/"));
  const std::vector<std::string> ranks = absl::StrSplit(placement, '/');
  if (ranks.size() != 8) {
    return absl::InvalidArgumentError(
        absl::StrCat("the FEN ", Quoted(text), " has ", ranks.size(), " ranks, not 8"));
  }
  const bool german = AreGermanLetters(absl::AsciiStrToUpper(placement));
  Board board;
  int rank = 8;
  for (const std::string& men : ranks) MINER_RETURN_IF_ERROR(ReadRank(men, --rank, german, board));
  return board;
}

void ReadCastling(std::string_view field, Setup& setup, std::vector<std::string>& warnings) {
  std::string dropped;
  for (const CastlingRight& right : kCastlingRights) {
    if (field.find(right.letter) == std::string_view::npos) continue;
    if (setup.board.At(right.rook) == Piece{right.color, Role::kRook} &&
        setup.board.At(Square::At(4, right.rook.rank())) == Piece{right.color, Role::kKing}) {
      setup.castling_rooks |= Bitboard::Of(right.rook);
    } else {
      dropped += right.letter;
    }
  }
  if (dropped.empty()) return;
  warnings.push_back(absl::StrCat("the castling rights ", dropped,
                                  " are ignored: king and rook are not on their home squares"));
}

absl::Status ReadCounter(std::string_view field, int least, int& counter) {
  if (field.empty()) return absl::OkStatus();
  if (!absl::SimpleAtoi(std::string(field), &counter) || counter < 0 || counter > kLargestCounter) {
    return absl::InvalidArgumentError(absl::StrCat("the move counter ", Quoted(field),
                                                   " is not a number from 0 to ", kLargestCounter));
  }
  counter = std::max(counter, least);
  return absl::OkStatus();
}

absl::StatusOr<Setup> ReadFen(std::string_view text, std::vector<std::string>& warnings) {
  FenFields fields = SplitFen(text);
  Setup setup;
  MINER_ASSIGN_OR_RETURN(setup.board, ReadPlacement(fields.board));
  if (!fields.rest.empty() && fields.turn.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("the side to move must be w or b, not ", Quoted(fields.rest)));
  }
  if (!fields.rest.empty() && !AreEpdOperations(fields.rest)) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quoted(fields.rest), " is out of place: after the board a FEN has fields like w - - 0 1"));
  }
  if (fields.turn == "b" || fields.turn == "B") setup.turn = Color::kBlack;
  ReadCastling(fields.castling, setup, warnings);
  setup.en_passant = Square::Parse(fields.en_passant);
  std::map<std::string, std::string> operations = EpdOperations(text);
  if (fields.clock.empty()) fields.clock = operations["hmvc"];
  if (fields.number.empty()) fields.number = operations["fmvn"];
  MINER_RETURN_IF_ERROR(ReadCounter(fields.clock, 0, setup.halfmove_clock));
  MINER_RETURN_IF_ERROR(ReadCounter(fields.number, 1, setup.move_number));
  return setup;
}

// Takes a closing "b" or "wtm" from a list of men.
std::optional<Color> TakeSideToMove(std::string_view& list) {
  const std::size_t last = list.find_last_of(kBlanks);
  if (last == std::string_view::npos) return std::nullopt;
  const std::string word = absl::AsciiStrToLower(ToAbsl(list.substr(last + 1)));
  if (word != "b" && word != "btm" && word != "w" && word != "wtm") return std::nullopt;
  list = list.substr(0, last);
  return word[0] == 'w' ? Color::kWhite : Color::kBlack;
}

}  // namespace

std::map<std::string, std::string> EpdOperations(std::string_view line) {
  std::map<std::string, std::string> operations;
  if (!BeginsWithPlacement(Trimmed(line))) return operations;
  std::string_view rest = SplitFen(line).rest;
  while (!rest.empty()) {
    std::size_t end = 0;
    for (bool quoted = false; end < rest.size() && (quoted || rest[end] != ';'); ++end) {
      if (rest[end] == '"') quoted = !quoted;
    }
    const std::string_view operation = Trimmed(rest.substr(0, end));
    const std::string_view opcode = operation.substr(0, operation.find_first_of(kBlanks));
    if (!opcode.empty()) {
      std::string& operand = operations[std::string(opcode)];
      if (!operand.empty()) operand += ' ';
      operand += Trimmed(Trimmed(operation.substr(opcode.size())), "\"");
    }
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return operations;
}

absl::StatusOr<Setup> ParseSetup(std::string_view text, std::vector<std::string>* warnings,
                                 Language language) {
  std::vector<std::string> unread;
  if (warnings == nullptr) warnings = &unread;
  MINER_ASSIGN_OR_RETURN(const std::string bare, BarePosition(text));
  if (BeginsWithPlacement(bare)) return ReadFen(PlainNotation(bare), *warnings);
  std::string_view list = bare;
  const Color turn = TakeSideToMove(list).value_or(Color::kWhite);
  const absl::StatusOr<Board> board = ParsePieceList(list, warnings, language);
  if (board.ok()) return Setup{.board = *board, .turn = turn};
  return absl::InvalidArgumentError(
      absl::StrCat("neither a FEN nor a list of men: ", board.status().message()));
}

bool NamesSideToMove(std::string_view text) {
  const std::string bare = BarePosition(text).value_or("");
  std::string_view list = bare;
  return BeginsWithPlacement(bare) ? !SplitFen(bare).turn.empty()
                                   : TakeSideToMove(list).has_value();
}

absl::StatusOr<Position> ParseFen(std::string_view text, std::vector<std::string>* warnings,
                                  Language language) {
  MINER_ASSIGN_OR_RETURN(const Setup setup, ParseSetup(text, warnings, language));
  return Position::FromSetup(setup);
}

std::string ToFen(const Setup& setup) {
  std::string fen;
  for (int rank = 7; rank >= 0; --rank) {
    for (int file = 0; file < 8; ++file) {
      if (const std::optional<Piece> piece = setup.board.At(Square::At(file, rank))) {
        const char capital = RoleLetter(piece->role);
        fen += piece->color == Color::kWhite ? capital : absl::ascii_tolower(capital);
      } else if (file > 0 && absl::ascii_isdigit(fen.back())) {
        ++fen.back();
      } else {
        fen += '1';
      }
    }
    fen += rank > 0 ? '/' : ' ';
  }
  fen += setup.turn == Color::kWhite ? "w " : "b ";
  for (const CastlingRight& right : kCastlingRights) {
    if (setup.castling_rooks.Has(right.rook)) fen += right.letter;
  }
  if (setup.castling_rooks.Empty()) fen += '-';
  absl::StrAppend(&fen, " ", setup.en_passant ? setup.en_passant->Name() : "-", " ",
                  setup.halfmove_clock, " ", setup.move_number);
  return fen;
}

const Position& InitialPosition() {
  static const Position kInitial = *ParseFen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq");
  return kInitial;
}

}  // namespace miner
