#include "heuristics/ideas/line_pattern.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "chess/notation/regions.h"
#include "chess/notation/spelling.h"
#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"

namespace miner {
namespace {

std::optional<Role> TakeRole(absl::string_view& rest) {
  if (rest.empty()) return std::nullopt;
  const std::optional<Role> role =
      rest.front() == 'S' ? Role::kKnight : RoleFromLetter(rest.front());
  if (role) rest.remove_prefix(1);
  return role;
}

// "c8", "c?", "?8", "c", "8", or a named region.
std::optional<Bitboard> TakeSquares(absl::string_view& rest) {
  const std::size_t length = std::min({rest.find_first_of("=+#!"), rest.find("sac"), rest.size()});
  const std::string name =
      absl::StrReplaceAll(rest.substr(0, length), {{"?", ""}, {"*", ""}, {"@", ""}});
  rest.remove_prefix(length);
  return name.empty() ? Bitboard::All() : ParseRegion(name);
}

std::optional<MovePattern> ParseMovePattern(absl::string_view rest, MovePattern move) {
  const bool is_any_man = absl::ConsumePrefix(&rest, "*");
  if (!is_any_man) move.role = TakeRole(rest);
  // As in "bxc8=N", where the man's file says nothing that a pattern can use.
  const std::size_t cross = rest.find('x');
  move.captures = cross <= 1;
  if (move.captures) rest.remove_prefix(cross + 1);
  const bool names_square = rest.size() >= 2 && Square::Parse({rest.data(), 2});
  if (!is_any_man && !move.role && names_square) move.role = Role::kPawn;
  const std::optional<Bitboard> squares = TakeSquares(rest);
  if (!squares) return std::nullopt;
  move.to = *squares;
  if (absl::ConsumePrefix(&rest, "=")) {
    while (const std::optional<Role> role = TakeRole(rest)) move.promotions.push_back(*role);
    if (absl::ConsumePrefix(&rest, "?") || absl::ConsumePrefix(&rest, "*"))
      move.promotions.assign(kPieceRoles.begin(), kPieceRoles.end());
    const auto is_no_piece = [](Role role) { return role == Role::kKing || role == Role::kPawn; };
    if (move.promotions.empty() || std::ranges::any_of(move.promotions, is_no_piece))
      return std::nullopt;
  }
  while (!rest.empty()) {
    if (absl::ConsumePrefix(&rest, "+")) {
      move.checks = true;
    } else if (absl::ConsumePrefix(&rest, "#")) {
      move.checks = move.mates = true;
    } else if (absl::ConsumePrefix(&rest, "sac")) {
      move.sacrifices = true;
    } else if (!absl::ConsumePrefix(&rest, "!")) {
      return std::nullopt;
    }
  }
  return move;
}

}  // namespace

bool MovePattern::AllowsMan(const Move& move) const {
  return role.value_or(move.role) == move.role && (!captures || move.IsCapture()) &&
         (promotions.empty() ||
          std::ranges::count(promotions, move.promotion.value_or(Role::kPawn)) > 0);
}

bool MovePattern::Matches(const Position& position, const Move& move) const {
  if (position.turn() != mover || !AllowsMan(move) || !to.Has(move.to)) return false;
  const Position after = position.After(move);
  return (!checks || after.InCheck()) && (!mates || IsCheckmate(after)) &&
         (!sacrifices || IsSacrifice(position, move));
}

std::optional<std::size_t> PliesOfPattern(std::span<const MovePattern> pattern,
                                          std::span<const Position> positions,
                                          std::span<const Move> moves) {
  if (pattern.empty()) return 0;
  // Bit n: the first n moves of the pattern have been played, and the next may come now.
  std::uint32_t waiting = 1;
  const std::size_t first =
      pattern[0].follows_gap || positions[0].turn() == pattern[0].mover ? 0 : 1;
  for (std::size_t ply = first; ply < moves.size() && waiting != 0; ++ply) {
    std::uint32_t next = 0;
    for (std::size_t n = 0; n < pattern.size(); ++n) {
      if ((waiting >> n & 1) == 0) continue;
      if (pattern[n].follows_gap) next |= 1U << n;
      if (pattern[n].Matches(positions[ply], moves[ply])) next |= 2U << n;
    }
    if (next >> pattern.size() != 0) return ply + 1;
    waiting = next;
  }
  return std::nullopt;
}

absl::StatusOr<std::vector<MovePattern>> ParseLinePattern(std::string_view text, Color first_mover,
                                                          const char* field) {
  const std::string spaced =
      absl::StrReplaceAll(std::string(text), {{"...", " ~ "}, {"\u2026", " ~ "}, {".", ". "}});
  const auto fault = [&](const std::string& why) {
    return absl::InvalidArgumentError(absl::StrCat(field, " ", Quoted(text), ": ", why));
  };
  std::vector<MovePattern> line;
  MovePattern next{.mover = first_mover, .follows_gap = true};
  for (absl::string_view word :
       absl::StrSplit(spaced, absl::ByAnyChar(" \t,"), absl::SkipEmpty())) {
    if (word == "~") {
      next = {.mover = first_mover, .follows_gap = true};
      continue;
    }
    if (word.back() == '.' && absl::ascii_isdigit(static_cast<unsigned char>(word.front()))) {
      if (word == "1." && line.empty()) next.follows_gap = false;
      continue;
    }
    const std::string written(word);
    const Color due = next.mover;
    if (absl::ConsumePrefix(&word, "black:")) next.mover = Color::kBlack;
    if (absl::ConsumePrefix(&word, "white:")) next.mover = Color::kWhite;
    if (next.mover != due && !next.follows_gap)
      return fault(absl::StrCat(ColorName(due), " is to move at ", Quoted(written),
                                "; write * for any move"));
    const std::optional<MovePattern> move = ParseMovePattern(word, next);
    if (!move || word.empty()) {
      return fault(Quoted(written) +
                   " is no move; write such as Kb5, K@corner, R+sac, c8=R, =N, *xh8, "
                   "black:R+, * for any move, or ... for a gap");
    }
    if (line.size() == kLongestLinePattern)
      return fault(absl::StrCat("over ", kLongestLinePattern, " moves"));
    line.push_back(*move);
    next = {.mover = Opposite(move->mover)};
  }
  if (line.empty()) return fault("it names no move");
  return line;
}

}  // namespace miner
