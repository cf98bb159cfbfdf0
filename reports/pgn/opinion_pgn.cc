#include "reports/pgn/opinion_pgn.h"

#include "chess/notation/pgn_writer.h"
#include "reports/text/opinion_words.h"

namespace miner {

void AddOpinion(Game& game, const Opinion& opinion) {
  if (!opinion.proposed.empty()) {
    const std::vector<Game::Node> line = game.PathTo(game.AddLine(Game::kRoot, opinion.proposed));
    game.notes(line.front()).before = "The engine's proposal, an opinion:";
  }
  for (const EngineFinding& finding : opinion.findings) {
    const Game::Node node =
        game.AddLine(Game::kRoot, opinion.game.MovesOf(opinion.game.PathTo(finding.node)));
    // At the end of a line the finding's moves would pass for more of the solution.
    const std::span<const Game::Node> sequel = game.children(node);
    if (sequel.empty() || finding.line.empty() ||
        game.move(sequel.front()) == finding.line.front()) {
      game.notes(node).AddComment("Opinion: " + FindingText(opinion, finding));
      continue;
    }
    const Game::Node first = game.AddLine(node, std::span(finding.line).first(1));
    game.notes(first).AddComment("Opinion: " + FindingHeadline(opinion, finding) + ".");
    game.AddLine(node, finding.line);
  }
}

std::string PositionOpinionPgn(const PositionOpinion& opinion) {
  Game game(opinion.position);
  game.SetTag("Event", "An engine's opinion");
  game.notes(Game::kRoot).AddComment(OpinionText(opinion));
  game.AddLine(Game::kRoot, opinion.line);
  return ToPgn(game);
}

}  // namespace miner
