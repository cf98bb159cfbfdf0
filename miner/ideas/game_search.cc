#include "miner/ideas/game_search.h"

#include <algorithm>

#include "chess/board/material.h"
#include "chess/notation/study.h"
#include "chess/play/legal_moves.h"
#include "chess/zugzwangs/packed_zugzwangs.h"
#include "heuristics/ideas/line_play.h"
#include "heuristics/ideas/manoeuvres.h"
#include "heuristics/scoring/appeal.h"
#include "platform/status.h"

namespace miner {
namespace {

using Place = std::optional<Game::Node>;

// From the start of a game to an end of its play.
struct GameLine {
  GameLine(const Game& game, Game::Node last, bool is_main_line, bool is_draw_study)
      : nodes(game.PathTo(last)), moves(game.MovesOf(nodes)), is_main(is_main_line) {
    nodes.insert(nodes.begin(), Game::kRoot);
    positions.reserve(nodes.size());
    for (const Game::Node node : nodes) positions.push_back(game.position(node));
    // Each side line of White's is a try that changes the result, and each of Black's a defence.
    bool has_failed = false;
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
      const bool is_aside = game.children(nodes[ply]).front() != nodes[ply + 1];
      if (is_aside && (positions[ply].turn() == Color::kWhite) != has_failed)
        has_failed = !has_failed;
    }
    is_drawn = is_draw_study != (has_failed && !is_main);
  }

  [[nodiscard]] Place After(std::optional<std::size_t> ply) const {
    return ply ? Place(nodes[*ply + 1]) : std::nullopt;
  }
  // Of White's first move.
  [[nodiscard]] std::size_t Key() const {
    return positions[0].turn() == Color::kWhite ? 0 : std::min<std::size_t>(1, moves.size());
  }

  std::vector<Game::Node> nodes;  // With the root, as `positions` are.
  std::vector<Move> moves;
  std::vector<Position> positions;
  bool is_main;
  bool is_drawn = false;
};

// The main lines first.
std::vector<GameLine> LinesOf(const Game& game, bool with_side_lines) {
  std::vector<GameLine> lines;
  const bool is_draw = HeadingOf(game).stipulation != Stipulation::kWin;
  std::vector<Game::Node> ends;
  for (const SolutionLine& line : SolutionLines(game)) {
    const std::vector<Game::Node> proof = game.MainLine(line.nodes.back());
    ends.push_back(proof.empty() ? line.nodes.back() : proof.back());
    lines.emplace_back(game, ends.back(), true, is_draw);
  }
  for (std::size_t i = 1; with_side_lines && i < game.NodeCount(); ++i) {
    const Game::Node node = Game::NodeAt(i);
    if (game.children(node).empty() && std::ranges::count(ends, node) == 0)
      lines.emplace_back(game, node, false, is_draw);
  }
  return lines;
}

bool ComesBackWithin(const Position& position, std::span<const Position> earlier, int plies) {
  for (const Position& known : earlier) {
    if (known == position) return true;
  }
  const auto is_near = [&](const Position& known) {
    return known.MenCount() == position.MenCount() &&
           (known.board().Occupied() & ~position.board().Occupied()).Count() <= plies;
  };
  if (plies == 0 || std::ranges::none_of(earlier, is_near)) return false;
  return std::ranges::any_of(LegalMoves(position), [&](const Move& move) {
    return !move.IsZeroing() && ComesBackWithin(position.After(move), earlier, plies - 1);
  });
}

// Whether one side's last three moves each attack the man that the other then moves.
bool EndsInPursuit(const GameLine& line) {
  constexpr std::size_t kPlies = 5;
  if (line.moves.size() < kPlies) return false;
  const std::size_t first = line.moves.size() - kPlies;
  for (std::size_t ply = first; ply < line.moves.size(); ply += 2) {
    const Board& board = line.positions[ply + 1].board();
    const bool is_last = ply + 1 == line.moves.size();
    const Square quarry = is_last ? line.moves[ply - 1].to : line.moves[ply + 1].from;
    if (line.moves[ply].IsZeroing() || (ply > first && quarry != line.moves[ply - 1].to) ||
        !board.Attackers(quarry, line.positions[ply].turn()).Has(line.moves[ply].to))
      return false;
  }
  return true;
}

bool HasUnlikeMen(const Board& board) {
  return std::ranges::any_of(kRoles, [&board](Role role) {
    return board.Of(Piece{Color::kWhite, role}).Count() !=
           board.Of(Piece{Color::kBlack, role}).Count();
  });
}

// Composers often show the repetition, and then another attempt to get out of it.
bool RepeatsAt(const GameLine& line, std::size_t plies) {
  const Position& position = line.positions[plies];
  return std::ranges::count(std::span(line.positions).first(plies), position) > 0 &&
         HasUnlikeMen(position.board());
}

// Drawn play that is about to go round, while the sides have unlike men.
bool EndsInPositionalDraw(const GameLine& line) {
  const std::span<const Position> positions = line.positions;
  const Position& end = positions.back();
  if (!line.is_drawn || line.moves.size() < 3 || !HasUnlikeMen(end.board()) || IsFinale(end))
    return false;
  const std::span<const Move> last = std::span(line.moves).last(3);
  if (std::ranges::any_of(last.last(2), &Move::IsZeroing)) return false;
  const bool has_turned = last[2].to == last[0].from && last[2].from == last[0].to;
  return has_turned || EndsInPursuit(line) ||
         ComesBackWithin(end, positions.first(positions.size() - 3), 2);
}

bool HasMen(const FinalePattern& finale, const Position& position) {
  return finale.turn.value_or(position.turn()) == position.turn() &&
         (finale.boards.empty() || std::ranges::any_of(finale.boards, [&](const Board& men) {
            Board present = position.board();
            if (!finale.is_whole) present.Clear(~men.Occupied());
            return present == men;
          }));
}

bool IsFinaleAt(const FinalePattern& finale, const GameLine& line, std::size_t plies) {
  using Kind = Ending::Kind;
  const Position& position = line.positions[plies];
  if (!HasMen(finale, position)) return false;
  if (!finale.kind) return true;
  if (finale.kind == Kind::kDomination) return SeemsDomination(position);
  if (finale.kind == Kind::kPositionalDraw && RepeatsAt(line, plies)) return true;
  if (plies < line.moves.size()) return false;
  if (finale.kind == Kind::kPositionalDraw) return EndsInPositionalDraw(line);
  return position.InCheck() == (finale.kind == Kind::kMate) && IsFinale(position) &&
         finale.king_squares.Has(position.board().King(position.turn())) &&
         MatePicture::Of(position).Includes(finale.picture);
}

Place FindIdea(const Idea& idea, const GameLine& line) {
  const std::optional<std::size_t> played = PliesOfPattern(idea.line, line.positions, line.moves);
  if (!played) return std::nullopt;
  if (!idea.finale) return line.nodes[*played];
  for (std::size_t plies = *played; plies <= line.moves.size(); ++plies) {
    if (IsFinaleAt(*idea.finale, line, plies)) return line.nodes[plies];
  }
  return std::nullopt;
}

// One game's lines, and the themes that they show.
class GameThemes {
 public:
  GameThemes(const Game& game, std::span<const GameLine> lines) : game_(game), lines_(lines) {}

  [[nodiscard]] Place In(const GameLine& line, Theme theme) const {
    const std::span<const Move> from_key = std::span(line.moves).subspan(line.Key());
    const auto after_key = [&line](std::optional<std::size_t> ply) {
      return ply ? line.After(*ply + line.Key()) : std::nullopt;
    };
    const Position& end = line.positions.back();
    const auto at_end_if = [&line](bool holds) {
      return holds ? Place(line.nodes.back()) : Place();
    };
    switch (theme) {
      case Theme::kSwitchback:
        return after_key(FindSwitchback(from_key));
      case Theme::kSystematicMovement:
        return after_key(FindSystematicMovement(from_key));
      case Theme::kIndian:
        return line.After(FindIndian(line.positions, line.moves));
      case Theme::kStalemate:
        return at_end_if(IsStalemate(end));
      case Theme::kSelfBlock:
        return at_end_if(IsCheckmate(end) && SelfBlocks(end).Any());
      case Theme::kEcho:
        return at_end_if(std::ranges::any_of(
            lines_, [&end](const GameLine& other) { return IsEcho(end, other.positions.back()); }));
      default:
        break;
    }
    for (std::size_t ply = 0; ply < line.moves.size(); ++ply) {
      if (MoveShows(line, ply, theme)) return line.After(ply);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool MoveShows(const GameLine& line, std::size_t ply, Theme theme) const {
    const Position& position = line.positions[ply];
    const Move& move = line.moves[ply];
    if (theme == Theme::kUnderPromotion) return move.IsUnderPromotion();
    if (theme == Theme::kNovotny)
      return IsNovotny(position, move, std::span(line.moves).subspan(ply + 1));
    if (position.turn() != Color::kWhite) return false;
    if (theme == Theme::kSacrifice) return !move.IsCapture() && IsSacrifice(position, move);
    const Position& after = line.positions[ply + 1];
    if (theme == Theme::kZugzwang || theme == Theme::kThematicTry) {
      const bool is_listed = BuiltInZugzwangs().Find(after).has_value();
      return (is_listed && theme == Theme::kZugzwang) ||
             ((is_listed || !BuiltInZugzwangs().Covers(after)) && EndsATry(after.board()));
    }
    return IsPlayedTooSoon(line, ply, theme);
  }

  // Whether a side line has this board with White to move.
  [[nodiscard]] bool EndsATry(const Board& board) const {
    return std::ranges::any_of(lines_, [&board](const GameLine& line) {
      return !line.is_main &&
             std::ranges::any_of(line.positions, [&board](const Position& position) {
               return position.turn() == Color::kWhite && position.board() == board;
             });
    });
  }

  // Whether the author gives the move earlier as a side line, with one man elsewhere.
  [[nodiscard]] bool IsPlayedTooSoon(const GameLine& line, std::size_t ply, Theme theme) const {
    const Board& board = line.positions[ply].board();
    for (std::size_t early = ply % 2; early + 2 <= ply; early += 2) {
      const Board& before = line.positions[early].board();
      const Place tried = game_.FindChild(line.nodes[early], line.moves[ply]);
      if (!tried || tried == line.nodes[early + 1] || !DiffersByOneMan(before, board)) continue;
      if (theme == Theme::kLogicalTry
              ? ply + 2 < line.moves.size()
              : early + 4 <= ply && before.King(Color::kWhite) == board.King(Color::kWhite))
        return true;
    }
    return false;
  }

  const Game& game_;
  std::span<const GameLine> lines_;
};

// These are rare, and composers show them in tries and side lines as gladly as in the main line.
bool CountsInAnyLine(Theme theme) {
  return theme == Theme::kNovotny || theme == Theme::kIndian || theme == Theme::kStalemate;
}

}  // namespace

absl::StatusOr<GameSearch> GameSearch::For(const IdeaRequest& request, std::vector<Theme> themes,
                                           bool in_play) {
  const absl::StatusOr<Idea> idea = ParseIdea(request, DefaultGoal(request), Color::kWhite);
  MINER_RETURN_IF_ERROR(idea.status());
  return GameSearch(*idea, std::move(themes), in_play);
}

std::optional<Game::Node> GameSearch::Find(const Game& game) const {
  const bool idea_in_any_line =
      in_play_ || (idea_.finale && idea_.finale->kind == Ending::Kind::kPositionalDraw);
  const std::vector<GameLine> lines = LinesOf(game, idea_in_any_line || !themes_.empty());
  const auto first_in = [&lines](bool in_any_line, const auto& find) -> Place {
    for (const GameLine& line : lines) {
      if (!in_any_line && !line.is_main) break;
      if (const Place place = find(line)) return place;
    }
    return std::nullopt;
  };
  Place place;
  for (const Theme theme : themes_) {
    place = first_in(in_play_ || CountsInAnyLine(theme),
                     [&](const GameLine& line) { return GameThemes(game, lines).In(line, theme); });
    if (!place) return place;
  }
  if (idea_ == Idea()) return place;
  return first_in(idea_in_any_line, [this](const GameLine& line) { return FindIdea(idea_, line); });
}

}  // namespace miner
