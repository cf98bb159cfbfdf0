#include "workbench/requests/idea_fields.h"

namespace miner {

absl::StatusOr<std::string> SomeWords(const std::string& text) {
  if (text.empty()) return absl::InvalidArgumentError("it is empty");
  return text;
}

void DeclareEnds(FieldTable& table, IdeaRequest& idea) {
  table.Texts(
      "ends", "KIND", idea.ends,
      "The finale: mate or stalemate, perhaps with pure, model, ideal, mirror, pin, self-block, "
      "mid-board or @SQUARES "
      "(model-mate@corner); domination; positional-draw; a FEN; or men (\"Kc2 Rc8 - "
      "Ka1\"); may be repeated");
}

void DeclareLinePattern(FieldTable& table, std::string& pattern, const std::string& name) {
  table
      .Parsed(
          name, "PATTERN", pattern, SomeWords, std::identity(),
          "Moves that the solution holds, with * for any and ... for a gap: \"K@corner ... R+sac\"")
      .AsTyped();
}

void DeclareThemes(FieldTable& table, std::vector<Theme>& themes) {
  table
      .List("theme", "THEME", themes, ParseThemes, ThemeName,
            "The play shows all of: zugzwang, thematic-try, under-promotion, "
            "stalemate, switchback, sacrifice, foreplan, systematic-movement, echo, self-block, "
            "novotny, indian, logical-try; may be repeated")
      .name_of_list = "themes";
}

}  // namespace miner
