#include "reports/pages/page.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_replace.h"
#include "chess/notation/fen.h"
#include "chess/notation/pgn_writer.h"
#include "chess/notation/san.h"
#include "chess/version.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

std::string MarkOf(const Notes& notes) {
  std::string mark;
  for (const Nag nag : notes.nags) mark += NagSuffix(nag);
  if (notes.Has(Nag::kWhiteInZugzwang) || notes.Has(Nag::kBlackInZugzwang)) mark += " zz";
  return mark;
}

Json PlayNodeJson(const Game& game, Game::Node node) {
  Json json = {{"fen", ToFen(game.position(node))}};
  const auto add = [&json](const char* name, const std::string& text) {
    if (!text.empty()) json[name] = text;
  };
  if (node != Game::kRoot) {
    const Move& move = game.move(node);
    json["parent"] = static_cast<std::size_t>(game.parent(node));
    json["san"] = ToSan(game.position(game.parent(node)), move);
    if (!move.IsPass()) json["squares"] = move.from.Name() + move.to.Name();
  }
  const Notes& notes = game.notes(node);
  add("mark", MarkOf(notes));
  add("before", notes.before);
  add("comment", notes.comment);
  return json;
}

// Without a "<" no text can end the script element, or open a comment in it.
std::string EmbeddedJson(const Json& data) {
  return absl::StrReplaceAll(CompactJson(data), {{"<", "\\u003c"}});
}

}  // namespace

Json PlayJson(const Game& game, const std::string& pgn, const Asides& asides) {
  Json nodes = Json::array();
  for (std::size_t i = 0; i < game.NodeCount(); ++i) {
    nodes.push_back(PlayNodeJson(game, Game::NodeAt(i)));
  }
  for (const auto& [node, kind] : asides) nodes[static_cast<std::size_t>(node)]["aside"] = kind;
  return {{"nodes", std::move(nodes)}, {"pgn", pgn}};
}

Json PlaysJson(const PageGames& games) {
  std::map<std::string, const Game*> by_key;
  for (const auto& [id, game] : games.known) by_key[std::to_string(Number(id))] = &game;
  for (const auto& [position, game] : games.played) by_key[ToFen(position)] = &game;
  Json::object_t plays;
  // The keys are distinct, which spares the object its linear search for each.
  for (const auto& [key, game] : by_key) plays.push_back({key, PlayJson(*game, ToPgn(*game))});
  return plays;
}

Json PageJson(const char* kind, Json report, const PageGames& games, Json extras) {
  extras["kind"] = kind;
  extras["version"] = Version();
  extras["report"] = std::move(report);
  extras["plays"] = PlaysJson(games);
  return extras;
}

std::string HtmlPage(const Json& data, const PageProgram& program) {
  // One pass over the frame, so that nothing put in is itself searched for a placeholder.
  return absl::StrReplaceAll(ToAbsl(PageFrame()),
                             {{"SERVER", program.has_server ? "'self'" : "'none'"},
                              {"/*STYLE*/", ToAbsl(program.style)},
                              {"<!--PIECES-->", ToAbsl(PagePieces())},
                              {"\"DATA\"", EmbeddedJson(data)},
                              {"/*SCRIPT*/", ToAbsl(program.script)}});
}

std::string HtmlPage(const Json& data) { return HtmlPage(data, {ReportScript(), ReportStyle()}); }

}  // namespace miner
