#include "miner/composing/manuscript.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "chess/history/codex.h"
#include "chess/notation/gbr.h"
#include "chess/notation/study.h"
#include "chess/notation/task_phrases.h"
#include "heuristics/study/task.h"
#include "miner/composing/changes.h"
#include "platform/status.h"

namespace miner {
namespace {

// The tags must not go on speaking of an earlier position or task.
void CopyTags(const Manuscript& manuscript, Game& game) {
  for (const Tag& tag : manuscript.tags) game.SetTag(tag.name, tag.value);
  if (!manuscript.goal) return;
  const bool wins = manuscript.goal == Goal::kWin;
  const Stipulation stipulation = wins ? Stipulation::kWin : Stipulation::kDraw;
  const char* const sign = wins ? "+" : "=";
  const Color turn = game.start().turn();
  SetTask(game, *manuscript.goal, Color::kWhite);
  if (const std::string words = game.TagValue("Stipulation"); !words.empty()) {
    const TaskPhrase task = FindTask(words);
    if (task.stipulation != stipulation || task.to_move.value_or(turn) != turn) {
      game.SetTag("Stipulation", sign);
    }
  }
  const std::string black = game.TagValue("Black");
  if (const std::optional<std::size_t> end = EndOfHhdbCode(black)) {
    // A minus before the sign says that Black is to move.
    const char* const opening = black[1] == '-' && turn == Color::kBlack ? "(-" : "(";
    const std::size_t flags = std::min(black.find_first_not_of(')', *end), black.size());
    game.SetTag("Black", absl::StrCat(opening, sign, ToGbrWithKings(game.start().board()), ")",
                                      black.substr(flags)));
  }
}

std::optional<Move> Playable(const Position& position, const Move& written) {
  if (!written.IsPass()) return MoveLike(position, written, Change());
  return position.InCheck() ? std::nullopt : std::optional(written);
}

}  // namespace

Manuscript ManuscriptOf(const Game& game) {
  Manuscript manuscript{.setup = game.start().setup(), .tags = game.tags(), .nodes = {}};
  if (const Task task = TaskOf(HeadingOf(game)); task.side == Color::kWhite)
    manuscript.goal = task.goal;
  for (std::size_t index = 0; index < game.NodeCount(); ++index) {
    const Game::Node node = Game::NodeAt(index);
    manuscript.nodes.push_back(
        {static_cast<std::size_t>(game.parent(node)), game.move(node), game.notes(node)});
  }
  return manuscript;
}

absl::StatusOr<PlayedManuscript> Play(const Manuscript& manuscript) {
  MINER_ASSIGN_OR_RETURN(const Position diagram, Position::FromSetup(manuscript.setup));
  PlayedManuscript played{Game(WithCodexRights(diagram, {}, StatedRightsOf(manuscript.tags))), {0}};
  Game& game = played.game;
  CopyTags(manuscript, game);
  game.notes(Game::kRoot) = manuscript.nodes.front().notes;
  // Where a node's moves go, unless they are left out.
  std::vector<std::optional<Game::Node>> places(manuscript.nodes.size());
  places.front() = Game::kRoot;
  std::size_t line_end = 0;
  for (std::size_t index = 1; index < manuscript.nodes.size(); ++index) {
    const Manuscript::Node& written = manuscript.nodes[index];
    const std::optional<Game::Node> parent = places[written.parent];
    const std::optional<Move> move =
        parent ? Playable(game.position(*parent), written.move) : std::nullopt;
    if (written.parent == line_end) {
      line_end = index;
      played.has_whole_line = move.has_value();
    }
    if (!parent) continue;
    if (move) {
      places[index] = game.AddMove(*parent, *move);
      game.notes(*places[index]) = written.notes;
      played.sources.push_back(index);
    } else if (game.children(*parent).empty()) {
      places[written.parent].reset();  // Or a try would pass for the solution.
    }
  }
  return played;
}

}  // namespace miner
