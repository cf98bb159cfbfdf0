#include "heuristics/ideas/ending.h"

#include <algorithm>

#include "chess/board/material.h"
#include "chess/motifs/mate_picture.h"
#include "chess/play/legal_moves.h"
#include "heuristics/moves/meeting.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr int kLeastFreeSquares = 3;
constexpr int kLeastConcession = 10;  // In plies.
constexpr int kPliesOfNearlyBest = 4;
constexpr int kMostMenWithDtm = 5;

Bitboard BlackPieces(const Board& board) {
  return board.Of(Color::kBlack) & ~board.Of(Role::kKing) & ~board.Of(Role::kPawn);
}

// One Black piece, and the ways in which White wins it.
class Hunt {
 public:
  // Without an oracle only the capture is looked at, which is far quicker, and not the result.
  explicit Hunt(Oracle* oracle) : oracle_(oracle) {}

  [[nodiscard]] absl::StatusOr<bool> LosesIt(const Position& position, Square piece,
                                             bool may_check) const {
    const MoveList moves = LegalMoves(position);
    for (const Move& move : moves) {
      MINER_ASSIGN_OR_RETURN(
          const bool wins,
          WinsIt(position.After(move), move.from == piece ? move.to : piece, may_check));
      if (!wins) return false;
    }
    return !moves.empty();
  }

 private:
  [[nodiscard]] absl::StatusOr<bool> WinsIt(const Position& position, Square piece,
                                            bool may_check) const {
    for (const Move& capture : LegalMovesTo(position, Bitboard::Of(piece))) {
      if (oracle_ == nullptr) return true;
      MINER_ASSIGN_OR_RETURN(
          const bool wins, OrIfOutOfReach(Achieves(*oracle_, Goal::kWin, position.After(capture))));
      if (wins) return true;
    }
    if (!may_check) return false;
    for (const Move& move : LegalMoves(position)) {
      const Position checked = position.After(move);
      if (move.to == piece || !checked.InCheck()) continue;
      MINER_ASSIGN_OR_RETURN(const bool wins, LosesIt(checked, piece, /*may_check=*/false));
      if (wins) return true;
    }
    return false;
  }

  Oracle* oracle_;
};

// What the men alone say, given that the tables agree.
bool MenShowResult(Goal goal, const Board& board) {
  const Bitboard pawns = board.Of(Piece{Color::kBlack, Role::kPawn});
  const int lead = MaterialLead(board);
  if (goal == Goal::kDraw) {
    const bool has_one_minor =
        board.Of(Color::kBlack).Count() == 2 && lead >= -Worth(Role::kKnight) &&
        (BlackPieces(board) & (board.Of(Role::kQueen) | board.Of(Role::kRook))).Empty();
    return pawns.Empty() && (has_one_minor || lead > -Worth(Role::kKnight));
  }
  if (board.Of(Color::kBlack).Count() == 1) return true;
  const int queens_to_come = (pawns & Bitboard::Rank(1)).Count();
  return lead - queens_to_come * (Worth(Role::kQueen) - 1) >=
         Worth(Role::kRook) - pawns.Count() / 2;
}

// Whether they might within so many moves of White's, if each of those kept the result.
bool MayBePlainWithin(Rules rules, Goal goal, const Position& position, int moves) {
  if (MenShowResult(goal, position.board()) || IsFinale(position)) return true;
  if (moves == 0) return false;
  const MoveList legal = LegalMoves(position, rules);
  const bool is_white = position.turn() == Color::kWhite;
  const auto may_be_plain = [&](const Move& move) {
    return MayBePlainWithin(rules, goal, position.After(move), is_white ? moves - 1 : moves);
  };
  return is_white ? std::ranges::any_of(legal, may_be_plain)
                  : std::ranges::all_of(legal, may_be_plain);
}

// Whether the men show the result within so many moves of White's, whatever Black plays. Only moves
// that might bring that about are probed, since each may take a proof.
absl::StatusOr<bool> IsPlainWithin(Oracle& oracle, Goal goal, const Position& position, int moves) {
  if (MenShowResult(goal, position.board()) || IsFinale(position)) return true;
  if (moves == 0) return false;
  const bool is_white = position.turn() == Color::kWhite;
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    const Position after = position.After(move);
    const int left = is_white ? moves - 1 : moves;
    if (is_white) {
      if (!MayBePlainWithin(oracle.rules(), goal, after, left)) continue;
      MINER_ASSIGN_OR_RETURN(const bool keeps, OrIfOutOfReach(Achieves(oracle, goal, after)));
      if (!keeps) continue;
    }
    MINER_ASSIGN_OR_RETURN(const bool is_plain, IsPlainWithin(oracle, goal, after, left));
    if (is_plain == is_white) return is_white;
  }
  return !is_white;
}

// Kings and pawns have few moves, so one sees further among them.
absl::StatusOr<bool> IsPlain(Oracle& oracle, Goal goal, const Position& position) {
  return IsPlainWithin(oracle, goal, position, BlackPieces(position.board()).Any() ? 1 : 2);
}

// `position` is the one before Black's last move.
absl::StatusOr<Ending> MateAfter(Oracle& oracle, const Position& position) {
  Ending ending{Ending::Kind::kMate};
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    const Position after = position.After(move);
    if (CanMate(after)) continue;
    MINER_ASSIGN_OR_RETURN(const bool is_plain, IsPlainWithin(oracle, Goal::kWin, after, 2));
    if (!is_plain) return Ending{Ending::Kind::kMate, move, /*is_cooperative=*/true};
    if (!ending.escape) ending.escape = move;
  }
  return ending;
}

absl::StatusOr<bool> Dominates(Oracle* oracle, const Position& position) {
  const Board& board = position.board();
  if (position.turn() != Color::kBlack || BlackPieces(board).Empty() || position.InCheck())
    return false;
  const MoveList quiet = LegalMovesTo(position, ~board.Occupied());
  for (const Square piece : BlackPieces(board)) {
    const auto is_its = [piece](const Move& move) { return move.from == piece; };
    if (std::count_if(quiet.begin(), quiet.end(), is_its) < kLeastFreeSquares) continue;
    if (!Hunt(nullptr).LosesIt(position, piece, /*may_check=*/true).value()) continue;
    MINER_ASSIGN_OR_RETURN(const bool is_lost,
                           Hunt(oracle).LosesIt(position, piece, /*may_check=*/true));
    if (is_lost) return true;
  }
  return false;
}

}  // namespace

absl::StatusOr<bool> IsDomination(Oracle& oracle, const Position& position) {
  return Dominates(&oracle, position);
}

bool SeemsDomination(const Position& position) { return Dominates(nullptr, position).value(); }

absl::StatusOr<std::optional<Concession>> FindConcession(Oracle& oracle, const Position& start,
                                                         std::span<const Move> line,
                                                         Ending::Kind end) {
  const std::vector<Position> positions = PositionsAlong(start, line);
  std::optional<Concession> gravest;
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    const Position& position = positions[ply];
    if (position.turn() != Color::kBlack || oracle.SourceOf(position) == Source::kProofs) continue;
    MINER_ASSIGN_OR_RETURN(const auto replies,
                           OrIfOutOfReach(MovesKeeping(oracle, Goal::kWin, position)));
    const auto own = std::ranges::find(replies, line[ply], &RankedMove::move);
    if (own == replies.end()) continue;
    const int longest = replies.front().value.depth.count();
    // A new phase starts the count again, so the line's own length says more than its DTZ.
    const auto left = static_cast<int>(line.size() - ply);
    const bool is_short = line[ply].IsZeroing() || own->value.depth.count() <= left;
    if (is_short && end == Ending::Kind::kOpen) continue;
    const int held = std::max(left, own->value.depth.count());
    const Plies longer(longest - (line[ply].IsZeroing() ? held : own->value.depth.count()));
    if (longest - held < std::max(kLeastConcession, held) || (gravest && longer <= gravest->longer))
      continue;
    MINER_ASSIGN_OR_RETURN(const bool is_plain,
                           IsPlain(oracle, Goal::kWin, position.After(replies.front().move)));
    if (!is_plain) gravest = {ply, replies.front().move, longer};
  }
  return gravest;
}

absl::StatusOr<bool> DefendsBest(Oracle& oracle, const Position& start,
                                 std::span<const Move> line) {
  Position position = start;
  for (const Move& move : line) {
    const Position before = std::exchange(position, position.After(move));
    const bool has_dtm = before.MenCount() <= kMostMenWithDtm &&
                         !HasLesserOutcomes(oracle.rules()) &&
                         oracle.SourceOf(before) != Source::kProofs;
    if (before.turn() != Color::kBlack) continue;
    const Metric metric = has_dtm ? Metric::kDtm : Metric::kDtz;
    MINER_ASSIGN_OR_RETURN(const auto replies, RankMoves(oracle, before, metric));
    const int longest = replies.front().value.depth.count();
    const int own = std::ranges::find(replies, move, &RankedMove::move)->value.depth.count();
    if (longest - own > std::max(kPliesOfNearlyBest, longest / 10)) return false;
  }
  return true;
}

absl::StatusOr<Ending> EndingOf(Oracle& oracle, Goal goal, const Position& start,
                                std::span<const Move> line) {
  using Kind = Ending::Kind;
  if (line.empty()) return Ending();
  const std::vector<Position> positions = PositionsAlong(start, line);
  const Position& last = positions.back();
  if (IsStalemate(last)) return Ending{Kind::kStalemate};
  if (IsCheckmate(last))
    return line.size() < 2 ? Ending{Kind::kMate} : MateAfter(oracle, positions[line.size() - 2]);
  if (goal == Goal::kWin) {
    MINER_ASSIGN_OR_RETURN(const bool dominates, IsDomination(oracle, last));
    if (dominates) return Ending{Kind::kDomination};
  } else if (std::count(positions.begin(), positions.end(), last) > 1) {
    return Ending{MaterialLead(last.board()) < 0 ? Kind::kPositionalDraw : Kind::kPlain};
  }
  MINER_ASSIGN_OR_RETURN(const bool is_plain, IsPlain(oracle, goal, last));
  return Ending{is_plain ? Kind::kPlain : Kind::kOpen};
}

}  // namespace miner
