#include "miner/composing/changes.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "absl/strings/str_cat.h"
#include "chess/board/shift.h"
#include "chess/play/legal_moves.h"

namespace miner {
namespace {

std::string ManLetters(Color color, Role role) {
  return {color == Color::kWhite ? 'w' : 'b', RoleLetter(role)};
}

Board WithMan(Board board, Piece piece, Square square) {
  board.Put(piece, square);
  return board;
}

}  // namespace

std::string Change::Name() const {
  const std::string man = ManLetters(piece.color, piece.role) + square.Name();
  switch (kind) {
    case Kind::kRemoved:
      return "remove " + man;
    case Kind::kShifted:
      return absl::StrCat("shift ", Square::At(std::max(0, -files), std::max(0, -ranks)).Name(),
                          " to ", Square::At(std::max(0, files), std::max(0, ranks)).Name());
    case Kind::kMoved:
      return absl::StrCat(man, " to ", square.Offset(files, ranks).value().Name());
    case Kind::kExchanged:
      return absl::StrCat(ManLetters(piece.color, new_role), " for ", man);
    case Kind::kAdded:
      return "add " + man;
  }
  return "";
}

const char* ChangeKindName(Change::Kind kind) {
  constexpr std::array kNames = {"removed", "shifted", "moved", "exchanged", "added"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::vector<ChangedSetting> SettingsNear(const Position& position) {
  using Kind = Change::Kind;
  const Board& board = position.board();
  const std::span<const Role> other_roles = std::span(kRoles).subspan(1);
  std::vector<ChangedSetting> settings;
  const auto offer = [&](const Change& change, const std::optional<Board>& changed) {
    if (!changed || *changed == board) return;
    const absl::StatusOr<Position> legal =
        Position::FromSetup({.board = *changed, .turn = position.turn()});
    if (legal.ok()) settings.push_back({change, *legal});
  };

  for (int ranks = -7; ranks <= 7; ++ranks) {
    for (int files = -7; files <= 7; ++files) {
      offer({Kind::kShifted, {}, {}, files, ranks}, Shifted(board, {files, ranks}));
    }
  }
  for (const Square from : board.Occupied()) {
    const Piece piece = board.At(from).value();
    Board others = board;
    others.Clear(from);
    for (const Square to : ~board.Occupied()) {
      offer({Kind::kMoved, piece, from, to.file() - from.file(), to.rank() - from.rank()},
            WithMan(others, piece, to));
    }
    if (piece.role == Role::kKing) continue;
    offer({Kind::kRemoved, piece, from}, others);
    for (const Role role : other_roles) {
      offer({Kind::kExchanged, piece, from, 0, 0, role},
            WithMan(others, {piece.color, role}, from));
    }
  }
  for (const Square square : ~board.Occupied()) {
    for (const Color color : kColors) {
      for (const Role role : other_roles) {
        offer({Kind::kAdded, {color, role}, square}, WithMan(board, {color, role}, square));
      }
    }
  }
  return settings;
}

bool IsLike(const Move& move, const Move& model, const Change& change) {
  const bool shifted = change.kind == Change::Kind::kShifted;
  const bool exchanged = change.kind == Change::Kind::kExchanged &&
                         model.role == change.piece.role && move.role == change.new_role;
  return (move.role == model.role || exchanged) && move.promotion == model.promotion &&
         move.to == (shifted ? model.to.Offset(change.files, change.ranks) : model.to);
}

std::optional<Move> MoveLike(const Position& position, const Move& model, const Change& change) {
  std::optional<Move> like;
  for (const Move& move : LegalMoves(position)) {
    if (IsLike(move, model, change) && (!like || move.from == model.from)) like = move;
  }
  return like;
}

std::vector<Move> ReplayedLine(const ChangedSetting& setting, std::span<const Move> models) {
  std::vector<Move> line;
  Position position = setting.position;
  for (const Move& model : models) {
    const std::optional<Move> like = MoveLike(position, model, setting.change);
    if (!like) return {};
    line.push_back(*like);
    position = position.After(*like);
  }
  return line;
}

}  // namespace miner
