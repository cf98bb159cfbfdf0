#include "miner/ideas/idea.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/board/shift.h"
#include "chess/notation/fen.h"
#include "chess/notation/piece_list.h"
#include "chess/notation/regions.h"
#include "chess/notation/spelling.h"
#include "miner/family/family_options.h"
#include "platform/status.h"

namespace miner {
namespace {

absl::Status BadEnd(const std::string& text, const std::string& why) {
  return absl::InvalidArgumentError(absl::StrCat("⟨ends⟩ ", Quoted(text), ": ", why));
}

// Such as "model-mate@corner". Nothing if some word is not of a finale.
std::optional<FinalePattern> ReadFinaleWords(const std::string& text) {
  const std::vector<std::string> parts = absl::StrSplit(
      absl::StrReplaceAll(absl::AsciiStrToLower(text), {{" on ", "@"}, {"=", "@"}, {":", "@"}}),
      '@');
  if (parts.size() > 2) return std::nullopt;
  std::string words =
      absl::StrReplaceAll(parts.front(), {{"-", ""}, {"_", ""}, {" ", ""}, {",", ""}});
  const auto take = [&words](const char* name) {
    return absl::StrReplaceAll({{absl::StrReplaceAll(name, {{"-", ""}}), ""}}, &words) > 0;
  };
  FinalePattern finale;
  using Kind = Ending::Kind;
  for (const Kind kind :
       {Kind::kStalemate, Kind::kMate, Kind::kDomination, Kind::kPositionalDraw}) {
    if (!finale.kind && take(EndingName(kind))) finale.kind = kind;
  }
  for (const MatePicture::Trait trait : MatePicture::kTraits) {
    if (take(TraitName(trait))) finale.picture.Add(trait);
  }
  if (parts.size() == 2) {
    finale.king_squares = Bitboard();
    for (const absl::string_view region : absl::StrSplit(parts.back(), ',')) {
      const std::optional<Bitboard> squares = ParseRegion(std::string(region));
      if (!squares) return std::nullopt;
      finale.king_squares |= *squares;
    }
  }
  if (!words.empty() || finale == FinalePattern()) return std::nullopt;
  return finale;
}

absl::Status AddMen(const std::string& text, const IdeaRequest& request, FinalePattern& finale) {
  if (!finale.boards.empty()) return BadEnd(text, "give one position or pattern of men");
  Board board;
  if (absl::StrContains(text, '/')) {
    const absl::StatusOr<Position> position = ParseFen(text);
    if (!position.ok()) return BadEnd(text, std::string(position.status().message()));
    board = position->board();
    finale.is_whole = true;
    if (NamesSideToMove(text)) finale.turn = position->turn();
  } else {
    board = ParsePieceList(text).value_or(Board());
  }
  if (board.Occupied().Empty()) {
    return BadEnd(text,
                  "write mate or stalemate, perhaps with pure, model, ideal, mirror, pin, "
                  "self-block, mid-board or @h8; "
                  "domination; positional-draw; a FEN; or men such as \"Kc2 Rc8 - Ka1\"");
  }
  std::set<Board> boards;
  for (const Symmetry symmetry :
       SymmetriesOf(board).first(request.flip ? SymmetriesOf(board).size() : 1)) {
    const Board image = symmetry(board);
    boards.insert(image);
    if (!request.shift) continue;
    for (const Shift shift : ShiftsOf(image)) boards.insert(Shifted(image, shift).value());
  }
  finale.boards.assign(boards.begin(), boards.end());
  return absl::OkStatus();
}

absl::StatusOr<FinalePattern> ParseFinale(const IdeaRequest& request, Goal goal) {
  using Kind = Ending::Kind;
  FinalePattern finale;
  for (const std::string& text : request.ends) {
    const std::optional<FinalePattern> words = ReadFinaleWords(text);
    if (!words) {
      MINER_RETURN_IF_ERROR(AddMen(text, request, finale));
      continue;
    }
    if (words->kind && finale.kind && words->kind != finale.kind)
      return BadEnd(text, "a line has one finale");
    if (words->kind) finale.kind = words->kind;
    finale.king_squares &= words->king_squares;
    for (const MatePicture::Trait trait : MatePicture::kTraits) {
      if (words->picture.Has(trait)) finale.picture.Add(trait);
    }
  }
  const bool has_picture =
      finale.picture != MatePicture() || finale.king_squares != Bitboard::All();
  if (finale.picture.Has(MatePicture::Trait::kSelfBlock) &&
      finale.kind.value_or(Kind::kMate) != Kind::kMate)
    return absl::InvalidArgumentError("⟨ends⟩: only a mate has a self-block");
  if (!finale.kind && finale.picture.Has(MatePicture::Trait::kSelfBlock)) finale.kind = Kind::kMate;
  if (!finale.kind && (has_picture || request.echo))
    finale.kind = goal == Goal::kWin ? Kind::kMate : Kind::kStalemate;
  if ((has_picture || request.echo) && finale.kind != Kind::kMate &&
      finale.kind != Kind::kStalemate)
    return absl::InvalidArgumentError(
        "⟨ends⟩: only a mate or a stalemate has kinds, squares and an ⟨echo⟩");
  if (finale.kind &&
      (finale.kind == Kind::kMate || finale.kind == Kind::kDomination) != (goal == Goal::kWin)) {
    return absl::InvalidArgumentError(
        absl::StrCat("⟨ends⟩ ", EndingName(*finale.kind), " contradicts ⟨goal⟩ ", GoalName(goal)));
  }
  return finale;
}

}  // namespace

Idea Idea::Turned(Symmetry symmetry) const {
  Idea turned = *this;
  for (MovePattern& move : turned.line) move.to = symmetry(move.to);
  if (turned.finale) {
    turned.finale->king_squares = symmetry(turned.finale->king_squares);
    for (Board& board : turned.finale->boards) board = symmetry(board);
    std::ranges::sort(turned.finale->boards);
  }
  return turned;
}

absl::StatusOr<Idea> ParseIdea(const IdeaRequest& request, Goal goal, Color to_move) {
  Idea idea;
  if (!request.line.empty()) {
    MINER_ASSIGN_OR_RETURN(idea.line, ParseLinePattern(request.line, to_move));
  }
  if (!request.ends.empty() || request.echo) {
    MINER_ASSIGN_OR_RETURN(idea.finale, ParseFinale(request, goal));
  }
  if (!request.needs.empty()) MINER_RETURN_IF_ERROR(ParseNeeds(request.needs).status());
  if ((request.flip || request.shift) && (!idea.finale || idea.finale->boards.empty()))
    return absl::InvalidArgumentError(
        "⟨flip⟩ and ⟨shift⟩ need ⟨ends⟩ with a position or a pattern of men");
  if (to_move == Color::kWhite) return idea;

  for (MovePattern& move : idea.line) move.mover = Opposite(move.mover);
  if (idea.finale) {
    // SwapColors mirrors the ranks, and so does the last step.
    for (Board& board : idea.finale->boards) board = Symmetry::MirrorRanks()(SwapColors(board));
    if (const std::optional<Color> turn = idea.finale->turn) idea.finale->turn = Opposite(*turn);
  }
  return idea.Turned(Symmetry::MirrorRanks());
}

Goal DefaultGoal(const IdeaRequest& request) {
  const bool only_draws =
      !ParseFinale(request, Goal::kWin).ok() && ParseFinale(request, Goal::kDraw).ok();
  return only_draws ? Goal::kDraw : Goal::kWin;
}

absl::StatusOr<std::vector<Role>> ParseNeeds(const std::string& text) {
  const std::vector<std::string> sides = absl::StrSplit(absl::AsciiStrToUpper(text), '=');
  const std::string letters =
      sides.size() == 1 ? "RBN"
                        : absl::StrReplaceAll(sides.back(), {{",", ""}, {" ", ""}, {"S", "N"}});
  if (sides.size() > 2 || absl::StrReplaceAll(sides.front(), {{"-", ""}}) != "UNDERPROMOTION" ||
      letters.empty() || letters.find_first_not_of("RBN") != std::string::npos) {
    return absl::InvalidArgumentError(absl::StrCat(
        "⟨needs⟩ ", Quoted(text), ": write under-promotion, or such as under-promotion=R,N"));
  }
  std::vector<Role> roles;
  for (const Role role : kPieceRoles) {
    if (absl::StrContains(letters, RoleLetter(role))) roles.push_back(role);
  }
  return roles;
}

}  // namespace miner
