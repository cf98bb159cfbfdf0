#include "server/manuscript_json.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/pgn_writer.h"
#include "chess/notation/spelling.h"
#include "chess/notation/study.h"
#include "chess/version.h"
#include "platform/status.h"
#include "reports/pages/page.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

// "Kb6b5", "Pc7c8R", or "--" for a pass.
std::string WrittenMoveText(const Move& move) {
  if (move.IsPass()) return "--";
  std::string text = RoleLetter(move.role) + move.from.Name() + move.to.Name();
  if (move.promotion) text += RoleLetter(*move.promotion);
  return text;
}

absl::StatusOr<Move> ParseWrittenMove(std::string_view text) {
  if (text == "--") return Move::Pass();
  if (text.size() >= 5) {
    const Move move{.role = RoleFromLetter(text[0]).value_or(Role::kKing),
                    .from = Square::Parse(text.substr(1, 2)).value_or(Square()),
                    .to = Square::Parse(text.substr(3, 2)).value_or(Square()),
                    .promotion = RoleFromLetter(text.back())};
    if (WrittenMoveText(move) == text) return move;
  }
  return absl::InvalidArgumentError(Quoted(text) + " is not like Kb6b5, Pc7c8R or --");
}

absl::StatusOr<Manuscript::Node> ManuscriptNodeFromJson(const Json& json, std::size_t index) {
  Fields fields(json, absl::StrCat("node ", index, ": "));
  Manuscript::Node node;
  if (index > 0) {
    fields.Require("parent");
    fields.Require("move");
    const auto last = static_cast<std::int64_t>(index) - 1;
    node.parent = static_cast<std::size_t>(fields.Number("parent", 0, last).value_or(0));
    node.move = fields.Parsed("move", ParseWrittenMove).value_or(Move::Pass());
  }
  node.notes.before = fields.Text("before");
  node.notes.comment = fields.Text("comment");
  for (const Json* const nag : fields.Parts("nags")) {
    if (nag->is_number_integer() && *nag >= 0 && *nag <= UINT8_MAX) {
      node.notes.Add(nag->get<Nag>());
    } else {
      fields.Fault("nags", "must be numbers from 0 to 255");
    }
  }
  MINER_RETURN_IF_ERROR(fields.status());
  return node;
}

std::vector<Tag> ReadTags(Fields& fields) {
  std::vector<Tag> tags;
  const Json* const object = fields.Part("tags");
  if (object == nullptr) return tags;
  Fields texts(*object);
  for (auto tag = object->begin(); object->is_object() && tag != object->end(); ++tag) {
    std::string value = texts.Text(tag.key().c_str());
    if (!value.empty()) tags.push_back({tag.key(), std::move(value)});
  }
  if (const absl::Status status = texts.status(); !status.ok()) {
    fields.Fault("tags", std::string(status.message()));
  }
  return tags;
}

}  // namespace

Json ManuscriptJson(const Manuscript& manuscript) {
  Json tags = Json::object();
  for (const Tag& tag : manuscript.tags) tags[tag.name] = tag.value;
  Json nodes = Json::array();
  for (const Manuscript::Node& node : manuscript.nodes) {
    Json json = nodes.empty() ? Json::object()
                              : Json{{"parent", node.parent}, {"move", WrittenMoveText(node.move)}};
    if (!node.notes.nags.empty()) json["nags"] = node.notes.nags;
    if (!node.notes.before.empty()) json["before"] = node.notes.before;
    if (!node.notes.comment.empty()) json["comment"] = node.notes.comment;
    nodes.push_back(std::move(json));
  }
  return {{"fen", ToFen(manuscript.setup)},
          {"goal", manuscript.goal ? GoalName(*manuscript.goal) : ""},
          {"tags", std::move(tags)},
          {"nodes", std::move(nodes)}};
}

absl::StatusOr<Manuscript> ManuscriptFromJson(const Json& json) {
  Fields fields(json);
  fields.Require("fen");
  Manuscript manuscript{
      .setup = fields.Parsed("fen", [](const std::string& fen) { return ParseSetup(fen); })
                   .value_or(Setup()),

      .tags = ReadTags(fields)};
  FieldTable table;
  DeclareGoal(table, manuscript.goal, "");
  fields.Read(table);
  const std::vector<const Json*> nodes = fields.Parts("nodes");
  if (nodes.size() > kMostManuscriptMoves + 1) {
    fields.Fault("nodes",
                 absl::StrCat("a study on the board has at most ", kMostManuscriptMoves, " moves"));
  }
  MINER_RETURN_IF_ERROR(fields.status());
  manuscript.nodes.resize(std::max<std::size_t>(1, nodes.size()));
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    MINER_ASSIGN_OR_RETURN(manuscript.nodes[index], ManuscriptNodeFromJson(*nodes[index], index));
  }
  return manuscript;
}

Manuscript ReadManuscript(Fields& fields) {
  fields.Require("study");
  const Json* const study = fields.Part("study");
  if (study == nullptr) return {};
  return fields.Checked("study", ManuscriptFromJson(*study)).value_or(Manuscript());
}

std::string VerdictQuestion(Manuscript manuscript, const Tolerance& tolerance) {
  std::erase_if(manuscript.tags, [](const Tag& tag) {
    return tag.name == "Composer" || tag.name == "Keywords" || tag.name == "CopyOf";
  });
  return absl::StrCat(std::string(Version()), ToleranceText(tolerance),
                      CompactJson(ManuscriptJson(manuscript)));
}

Json PlayedJson(const Manuscript& manuscript) {
  const absl::StatusOr<PlayedManuscript> played = Play(manuscript);
  Json json =
      played.ok()
          ? PlayJson(played->game, ToPgn(played->game))
          : Json{{"nodes", Json::array({{{"fen", ToFen(manuscript.setup)}, {"source", 0}}})},
                 {"pgn", ""},
                 {"fault", std::string(played.status().message())}};
  json["title"] = HeadingOf(manuscript.tags).Title();
  for (std::size_t index = 0; played.ok() && index < played->sources.size(); ++index) {
    json["nodes"][index]["source"] = played->sources[index];
  }
  return json;
}

}  // namespace miner
