#include "chess/history/codex.h"

#include <array>
#include <optional>

#include "chess/history/reachability.h"
#include "chess/history/retro_moves.h"

namespace miner {
namespace {

constexpr std::array kCorners = {Square::At(7, 0), Square::At(0, 0), Square::At(7, 7),
                                 Square::At(0, 7)};

// Whether one history leaves all these rooks the right to castle.
bool MayAllCastle(Setup setup, Bitboard rooks) {
  const auto is_at_home = [&board = setup.board](Square corner) {
    const Color color = corner.rank() == 0 ? Color::kWhite : Color::kBlack;
    return board.Of(Piece{color, Role::kRook}).Has(corner) &&
           board.King(color) == Square::At(4, corner.rank());
  };
  for (const Square corner : rooks) {
    if (!is_at_home(corner)) return false;
  }
  setup.en_passant.reset();
  setup.castling_rooks = rooks;
  return JudgeReachability(*Position::FromSetup(setup)) == Reachability::kReachable;
}

// The square that a pawn has skipped, if nothing else can have been the last move.
std::optional<Square> ProvedDoubleStep(const Position& diagram) {
  std::optional<Square> skipped;
  const auto leaves_doubt = [&](const RetroMove& retro) {
    if (JudgeReachability(retro.before) != Reachability::kReachable) return false;
    const std::optional<Square> right = retro.before.After(retro.move).en_passant();
    if (!right || skipped) return true;
    skipped = right;
    return false;
  };
  if (AnyRetroMove(diagram, Rules::kCodex, EnPassantRight::kUnknown, leaves_doubt)) return {};
  return skipped;
}

}  // namespace

StatedRights StatedRightsOf(std::span<const Tag> tags) {
  StatedRights stated{{}, Square::Parse(TagValue(tags, "EnPassant"))};
  const std::string moved = TagValue(tags, "NoCastling");
  for (const Square corner : kCorners) {
    const bool has_moved = moved.find(corner.Name()) != std::string::npos ||
                           moved.find(Square::At(4, corner.rank()).Name()) != std::string::npos;
    if (has_moved) stated.barred_rooks = stated.barred_rooks.With(corner);
  }
  return stated;
}

void StateRights(const StatedRights& stated, Game& game) {
  std::string moved;
  for (const Square rook : stated.barred_rooks) moved += (moved.empty() ? "" : " ") + rook.Name();
  if (!moved.empty()) game.SetTag("NoCastling", moved);
  if (stated.en_passant) game.SetTag("EnPassant", stated.en_passant->Name());
}

Position WithCodexRights(const Position& diagram, Bitboard preferred, const StatedRights& stated) {
  Setup setup = diagram.setup();
  setup.en_passant.reset();
  setup.castling_rooks = {};
  for (const Bitboard wanted : {preferred, diagram.castling_rooks(), Bitboard::All()}) {
    for (const Square corner : kCorners) {
      const Bitboard more = setup.castling_rooks.With(corner);
      if (wanted.Has(corner) && !stated.barred_rooks.Has(corner) && MayAllCastle(setup, more))
        setup.castling_rooks = more;
    }
  }
  const bool is_stated = stated.en_passant && stated.en_passant == diagram.en_passant();
  setup.en_passant = is_stated ? stated.en_passant : ProvedDoubleStep(*Position::FromSetup(setup));
  return *Position::FromSetup(setup);
}

Bitboard RooksThatCastle(std::span<const Move> moves) {
  Bitboard rooks;
  for (const Move& move : moves) {
    const int rank = move.to.rank();
    if (move.kind != Move::Kind::kCastling || (rooks & Bitboard::Rank(rank)).Any()) continue;
    rooks = rooks.With(Square::At(move.to.file() > move.from.file() ? 7 : 0, rank));
  }
  return rooks;
}

Bitboard ExcludedCastling(const Position& granted) {
  Bitboard rooks;
  for (const Square corner : kCorners) {
    if (MayAllCastle(granted.setup(), Bitboard::Of(corner))) rooks = rooks.With(corner);
  }
  return rooks & ~granted.castling_rooks();
}

}  // namespace miner
