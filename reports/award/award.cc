#include "reports/award/award.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "chess/notation/fen.h"
#include "chess/notation/pgn_writer.h"
#include "chess/notation/study.h"
#include "heuristics/study/task.h"
#include "reports/pages/page.h"

namespace miner {
namespace {

// Half a solution must not be published as the whole.
const Game* WholeGameOf(const TourneyEntry& entry) {
  const GameRecord& record = entry.latest().record;
  return record.game && record.fault.ok() ? &*record.game : nullptr;
}

// Nothing, if the composer states none.
std::string AwardedTaskText(const Game& game) {
  const Task task = TaskOf(HeadingOf(game));
  const Color turn = game.start().turn();
  const std::string mover = absl::StrCat(ColorName(turn), " to play");
  if (!task.goal) return mover;
  return absl::StrCat(
      mover, turn == task.side ? " and " : absl::StrCat(", ", ColorName(task.side), " to "),
      GoalName(*task.goal));
}

std::string LatexText(const std::string& text) {
  std::string plain = text;
  std::erase_if(plain,
                [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 127; });
  return absl::StrReplaceAll(plain, {{"\\", "\\textbackslash{}"},
                                     {"{", "\\{"},
                                     {"}", "\\}"},
                                     {"$", "\\$"},
                                     {"&", "\\&"},
                                     {"#", "\\#"},
                                     {"%", "\\%"},
                                     {"_", "\\_"},
                                     {"^", "\\textasciicircum{}"},
                                     {"~", "\\textasciitilde{}"},
                                     {"<", "\\textless{}"},
                                     {">", "\\textgreater{}"},
                                     {"`", "\\textasciigrave{}"}});
}

// For an argument that may hold no paragraph.
std::string LatexLine(const std::string& text) {
  return LatexText(absl::StrReplaceAll(text, {{"\n", " "}}));
}

std::string SolutionToPrint(const Game& game) {
  return absl::StrReplaceAll(ToMoveText(game), {{"<main>", "main line"},
                                                {"<eg>", "end of the solution"},
                                                {"<minor_dual>", "minor dual"},
                                                {"<cook>", "cook"},
                                                {"<or>", "or"}});
}

}  // namespace

std::string AwardPgn(const TourneyState& tourney) {
  std::string pgn;
  for (const TourneyEntry* const entry : tourney.Awarded()) {
    const Game* const whole = WholeGameOf(*entry);
    if (whole == nullptr) continue;
    Game game = *whole;
    // The tags and the comment that change may have stated the task.
    if (const Task task = TaskOf(HeadingOf(game)); task.goal) SetTask(game, *task.goal, task.side);
    game.SetTag("Event", absl::StrCat(entry->distinction, ", ", tourney.name));
    game.SetTag("Entry", absl::StrCat(entry->number));
    if (!tourney.judge.empty()) game.SetTag("Judge", tourney.judge);
    if (!entry->comment.empty()) game.notes(Game::kRoot).AddComment("The judge: " + entry->comment);
    pgn += ToPgn(game);
  }
  return pgn;
}

std::string AwardLatex(const TourneyState& tourney) {
  std::string text = R"(\documentclass[a4paper]{article}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\else\usepackage{fontspec}\fi
\usepackage{chessboard}
\setchessboard{showmover=false,label=false,boardfontsize=18pt}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
% The distinction, the composer, the FEN and the task.
\newcommand{\study}[4]{\begin{center}\begin{minipage}{\linewidth}\centering
  \textbf{#1}\par #2\par\chessboard[setfen={#3}]\par #4\end{minipage}\end{center}}
\begin{document}
\raggedright
)";
  absl::StrAppend(&text, "\\section*{", LatexLine(tourney.name), "}\n",
                  tourney.judge.empty() ? "" : "Judge: " + LatexLine(tourney.judge), "\n\n",
                  LatexText(tourney.preface), "\n");
  for (const TourneyEntry* const entry : tourney.Awarded()) {
    const Game* const game = WholeGameOf(*entry);
    if (game == nullptr) continue;
    const Board& board = game->start().board();
    absl::StrAppend(&text, "\n\\study{", LatexLine(entry->distinction), "}{",
                    LatexLine(HeadingOf(*game).ComposerText()), "}{", ToFen(game->start()), "}{",
                    AwardedTaskText(*game), " (", board.Of(Color::kWhite).Count(), "+",
                    board.Of(Color::kBlack).Count(), ")}\n\n", LatexLine(SolutionToPrint(*game)),
                    "\n\n{\\itshape ", LatexText(entry->comment), "}\n");
  }
  return text + "\n\\end{document}\n";
}

Json AwardJson(const TourneyState& tourney) {
  Json json = {{"pgn", AwardPgn(tourney)},
               {"latex", AwardLatex(tourney)},
               {"studies", Json::array()},
               {"left_out", Json::array()}};
  for (const TourneyEntry* const entry : tourney.Awarded()) {
    if (const Game* const game = WholeGameOf(*entry)) {
      json["studies"].push_back({{"number", entry->number},
                                 {"distinction", entry->distinction},
                                 {"composer", HeadingOf(*game).ComposerText()},
                                 {"task", AwardedTaskText(*game)},
                                 {"comment", entry->comment},
                                 {"play", PlayJson(*game, "")}});
    } else {
      json["left_out"].push_back(entry->number);
    }
  }
  return json;
}

}  // namespace miner
