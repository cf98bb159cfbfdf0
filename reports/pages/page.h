// A report as one HTML file that needs no network. The file carries the report's JSON, and the
// scripts of web/ draw it; web/reports/types.d.ts describes what they expect.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "reports/json/json.h"
#include "workbench/page_games.h"

namespace miner {

// Moves that a page lists below the notation, each with its kind.
using Asides = std::map<Game::Node, std::string>;

// A game's tree for a playable board, and the PGN that its download gives.
[[nodiscard]] Json PlayJson(const Game& game, const std::string& pgn, const Asides& asides = {});

// Each game under its entry's number, or the FEN of its diagram.
[[nodiscard]] Json PlaysJson(const PageGames& games);

// `report` is the document of --json. `extras` is an object of whatever else this kind of page
// needs.
[[nodiscard]] Json PageJson(const char* kind, Json report, const PageGames& games, Json extras);

struct PageProgram {
  std::string_view script;
  std::string_view style;
  bool has_server = false;  // Otherwise the browser lets it connect to nothing.
};

[[nodiscard]] std::string HtmlPage(const Json& data, const PageProgram& program);
// A report.
[[nodiscard]] std::string HtmlPage(const Json& data);

// From web/.
std::string_view PageFrame();
std::string_view PagePieces();
std::string_view ReportStyle();
std::string_view ReportScript();

}  // namespace miner
