#include "cli/choices/idea_choice.h"

namespace miner {

void DeclareIdea(Options& options, MiningRequest& request) {
  IdeaRequest& idea = request.idea;
  const auto words = [](const std::string& text) -> absl::StatusOr<std::string> {
    if (text.empty()) return absl::InvalidArgumentError("it is empty");
    return text;
  };
  options.Texts("--ends", "KIND", idea.ends,
                "The finale: mate or stalemate, perhaps with pure, model, ideal, mirror, pin, "
                "mid-board or @SQUARES "
                "(model-mate@corner); domination; positional-draw; a FEN; or men (\"Kc2 Rc8 - "
                "Ka1\"); may be repeated");
  options.Flag("--flip", idea.flip, "The position or men of --ends may be mirrored or rotated");
  options.Flag("--shift", idea.shift, "They may be shifted");
  options.Parsed("--needs", "WHAT", idea.needs, words,
                 "under-promotion, or such as under-promotion=R,N: without it the result is lost");
  options.Parsed(
      "--line", "PATTERN", idea.line, words,
      "Moves that the solution holds, with * for any and ... for a gap: \"K@corner ... R+sac\"");
  options.Flag("--echo", idea.echo,
               "Two main lines end in the same mate or stalemate, on other squares");
  options.Number("--max-moves", request.max_moves, "The main line has at most N moves", 1, 1000);
  options.Flag("--ends-clearly", request.ends_clearly,
               "It ends in a finale, or in a result that is plain to see");
  options.Flag("--no-queen-ending", request.no_queen_ending,
               "In it no queen meets a queen, nor moves three times");
  options.Choice(
      "--group-by", request.grouping,
      {{"finale", Grouping::kFinale}, {"line", Grouping::kLine}, {"zugzwang", Grouping::kZugzwang}},
      "What makes candidates one idea: a finale or a line (default), a line, or a zugzwang");
}

}  // namespace miner
