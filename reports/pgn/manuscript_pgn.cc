#include "reports/pgn/manuscript_pgn.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/pgn_writer.h"
#include "heuristics/study/task.h"

namespace miner {
namespace {

// Such as "2...Rd6-d5! (a trap)". Plies count from White's first move.
std::string UnplayedMoveText(const Manuscript::Node& node, std::size_t ply) {
  const Move& move = node.move;
  std::string text = node.notes.before.empty() ? "" : "(" + node.notes.before + ") ";
  absl::StrAppend(&text, ply / 2 + 1, ply % 2 == 0 ? "." : "...");
  if (!move.IsPass() && move.role != Role::kPawn) text += RoleLetter(move.role);
  text += move.IsPass() ? "--" : move.from.Name() + "-" + move.to.Name();
  if (move.promotion) text += RoleLetter(*move.promotion);
  for (const Nag nag : node.notes.nags) {
    text += NagSuffix(nag).empty() ? absl::StrCat(" $", static_cast<int>(nag))
                                   : std::string(NagSuffix(nag));
  }
  return node.notes.comment.empty() ? text : text + " (" + node.notes.comment + ")";
}

// Each line to its end, and then the variations.
std::string UnplayedMovesText(const Manuscript& manuscript, std::span<const std::size_t> played) {
  std::vector<std::vector<std::size_t>> children(manuscript.nodes.size());
  for (std::size_t index = children.size() - 1; index > 0; --index) {
    children[manuscript.nodes[index].parent].push_back(index);
  }
  std::string text;
  const std::size_t first_ply = manuscript.setup.turn == Color::kWhite ? 0 : 1;
  std::vector<std::pair<std::size_t, std::size_t>> waiting = {{0, first_ply - 1}};
  while (!waiting.empty()) {
    const auto [index, ply] = waiting.back();
    waiting.pop_back();
    if (index > 0 && !std::binary_search(played.begin(), played.end(), index)) {
      absl::StrAppend(&text, " ", UnplayedMoveText(manuscript.nodes[index], ply));
    }
    for (const std::size_t child : children[index]) waiting.emplace_back(child, ply + 1);
  }
  return text.empty() ? "" : "These moves cannot be played from this position:" + text;
}

}  // namespace

std::string WholeManuscriptPgn(const Manuscript& manuscript) {
  if (absl::StatusOr<PlayedManuscript> played = Play(manuscript); played.ok()) {
    played->game.notes(Game::kRoot).AddComment(UnplayedMovesText(manuscript, played->sources));
    return ToPgn(played->game);
  }
  // A game needs a legal start, so another stands in until it is written.
  Game game(InitialPosition());
  for (const Tag& tag : manuscript.tags) game.SetTag(tag.name, tag.value);
  if (manuscript.goal) SetTask(game, *manuscript.goal, Color::kWhite);
  game.notes(Game::kRoot) = manuscript.nodes.front().notes;
  game.notes(Game::kRoot).AddComment(UnplayedMovesText(manuscript, {}));
  return ToPgn(game, manuscript.setup);
}

}  // namespace miner
