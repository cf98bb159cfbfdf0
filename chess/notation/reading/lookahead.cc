#include "chess/notation/reading/lookahead.h"

#include <algorithm>
#include <cstdlib>

#include "chess/notation/san.h"
#include "chess/notation/spelling.h"
#include "chess/play/legal_moves.h"

namespace miner {
namespace {

std::span<const Step> InSight(std::span<const Step> rest) {
  constexpr std::size_t kFarthestLook = 100;
  return rest.first(std::min(rest.size(), kFarthestLook));
}

// Passes over comments and variations. Empty where the line ends.
std::span<const Step> FromNextMove(std::span<const Step> rest) {
  for (int depth = 0; !rest.empty(); rest = rest.subspan(1)) {
    const Step::Kind kind = rest.front().kind;
    if (kind == Step::Kind::kOpen) ++depth;
    if ((kind == Step::Kind::kClose && --depth < 0) || kind == Step::Kind::kLabel) return {};
    if (kind == Step::Kind::kMove && depth == 0) break;
  }
  return rest;
}

std::optional<Square> NextTarget(std::span<const Step> rest) {
  rest = FromNextMove(rest);
  if (rest.empty()) return std::nullopt;
  const std::string_view text = rest.front().text;
  const std::size_t rank = text.find_last_of("12345678");
  if (rank == std::string_view::npos || rank == 0) return std::nullopt;
  return Square::Parse(text.substr(rank - 1, 2));
}

}  // namespace

bool IsAnyMove(std::string_view text) { return text.ends_with('~'); }

std::vector<Move> MovesFitting(const Position& position, std::string_view any_move,
                               Language language) {
  const std::string man =
      InEnglish(any_move.substr(0, any_move.size() - 1), language).value_or("?");
  const std::optional<Role> role = man.empty() ? std::nullopt : RoleFromAnyLetter(man.front());
  const std::string_view place = std::string_view(man).substr(role ? 1 : 0);
  std::vector<Move> moves;
  for (const Move& move : LegalMoves(position)) {
    if (role.value_or(move.role) == move.role && move.from.Name().starts_with(place))
      moves.push_back(move);
  }
  return moves;
}

Lookahead::Run Lookahead::Follow(Position position, std::span<const Step> rest,
                                 std::optional<int> ply) {
  int played = 0;
  const auto then = [&](Run run) { return Run{played + run.moves, run.is_whole}; };
  for (rest = FromNextMove(rest); !rest.empty(); rest = FromNextMove(rest.subspan(1))) {
    const Step& step = rest.front();
    if (step.ply && ply && step.ply != ply) {
      const bool skips_reply = step.ply == *ply + 1 && position.turn() == Color::kBlack;
      if (!skips_reply) break;
      return then(FollowBest(position, LegalMoves(position), rest, step.ply));
    }
    if (step.ply) ply = step.ply;
    if (ply) ++*ply;
    if (IsAnyMove(step.text)) {
      const std::vector<Move> moves = MovesFitting(position, step.text, language_);
      played += moves.empty() ? 0 : 1;
      return then(FollowBest(position, moves, rest.subspan(1), ply));
    }
    const absl::StatusOr<Move> move = ParseSan(position, step.text, language_);
    if (!move.ok()) return {played, false};
    position = position.After(*move);
    ++played;
  }
  return {played, true};
}

Lookahead::Run Lookahead::FollowBest(const Position& position, std::span<const Move> moves,
                                     std::span<const Step> rest, std::optional<int> ply,
                                     Move* best) {
  Run longest{0, false};
  for (const Move& move : moves) {
    if (longest.is_whole || tries_left_ == 0) break;
    --tries_left_;
    const Run run = Follow(position.After(move), rest, ply);
    if (run.moves <= longest.moves && !run.is_whole) continue;
    longest = run;
    if (best != nullptr) *best = move;
  }
  return longest;
}

int Lookahead::LegalRun(const Position& position, std::span<const Step> rest,
                        std::optional<int> ply) {
  return Follow(position, InSight(rest), ply).moves;
}

Lookahead::Choice Lookahead::Choose(const Position& position, std::vector<Move> moves,
                                    std::span<const Step> rest, std::optional<int> ply) {
  rest = InSight(rest);
  if (const std::optional<Square> target = NextTarget(rest)) {
    const auto distance = [&](const Move& move) {
      return std::abs(move.to.file() - target->file()) + std::abs(move.to.rank() - target->rank());
    };
    std::stable_sort(moves.begin(), moves.end(),
                     [&](const Move& a, const Move& b) { return distance(a) < distance(b); });
  }
  Choice choice{moves.front()};
  choice.run = FollowBest(position, moves, rest, ply, &choice.move).moves;
  return choice;
}

}  // namespace miner
