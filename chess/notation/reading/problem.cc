#include "chess/notation/reading/problem.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "chess/notation/fen.h"
#include "chess/notation/reading/complaints.h"
#include "chess/notation/reading/record_builder.h"
#include "chess/notation/spelling.h"
#include "chess/notation/study.h"
#include "chess/notation/twins.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

// Empty unless the word is nothing but squares.
std::vector<Square> SquaresIn(std::string_view word) {
  std::vector<Square> squares;
  for (; !word.empty(); word.remove_prefix(2)) {
    const std::optional<Square> square =
        Square::Parse(absl::AsciiStrToLower(ToAbsl(word.substr(0, 2))));
    if (!square) return {};
    squares.push_back(*square);
  }
  return squares;
}

// Those that only steer Popeye's search or its output.
bool IsSolvingOption(std::string_view word) {
  constexpr std::array kOptions = {"setplay",
                                   "try",
                                   "defence",
                                   "variation",
                                   "noboard",
                                   "nothreat",
                                   "threat",
                                   "intelligent",
                                   "noshortvariations",
                                   "movenumbers",
                                   "maxsolutions",
                                   "maxflightsquares",
                                   "maxtime",
                                   "nontrivial",
                                   "startmovenumber",
                                   "beep",
                                   "suppressgrid",
                                   "stoponshortsolutions",
                                   "writegrid",
                                   "uptomovenumber",
                                   "keepmatingpiece",
                                   "castlingmutuallyexclusive"};
  return std::any_of(kOptions.begin(), kOptions.end(),
                     [&](const char* option) { return Abbreviates(word, option); });
}

// What the options say about the problem itself.
struct ProblemOptions {
  bool is_duplex = false;
  bool is_half_duplex = false;
  bool changes_turn = false;
  std::string moved;              // The squares of men that may not castle.
  std::vector<Square> last_move;  // From, over and to; or just the square passed.
};

ProblemOptions ReadProblemOptions(Problem& problem) {
  ProblemOptions read;
  std::string option;
  for (const absl::string_view part :
       absl::StrSplit(problem.options, absl::ByAnyChar(" ,;"), absl::SkipEmpty())) {
    const std::string_view word = ToStd(part);
    const std::vector<Square> squares = SquaresIn(word);
    for (const Square square : squares) {
      if (Abbreviates(option, "nocastling")) absl::StrAppend(&read.moved, " ", square.Name());
      if (Abbreviates(option, "enpassant")) read.last_move.push_back(square);
    }
    if (!squares.empty() || absl::ascii_isdigit(word.front())) continue;
    option = word;
    if (Abbreviates(word, "duplex")) {
      read.is_duplex = true;
    } else if (Abbreviates(word, "halfduplex")) {
      read.is_half_duplex = true;
    } else if (Abbreviates(word, "whitetoplay") || Abbreviates(word, "postkeyplay")) {
      read.changes_turn = Abbreviates(word, "postkeyplay") || problem.stipulation.starts_with('h');
    } else if (!IsSolvingOption(word) && !Abbreviates(word, "nocastling") &&
               !Abbreviates(word, "enpassant")) {
      problem.Refuse(absl::StrCat("options: ", Quoted(word), " is not orthodox chess"));
    }
  }
  return read;
}

std::string TwinsText(const Problem& problem, bool is_duplex) {
  constexpr std::size_t kMostParts = 26;
  std::vector<std::string> changes = problem.twins;
  if (is_duplex) changes.emplace_back(changes.empty() ? "duplex" : "every part for Black too");
  std::string text;
  std::size_t index = problem.is_zero_position ? 0 : 1;
  for (const std::string& change : changes) {
    if (index == kMostParts) break;
    absl::StrAppend(&text, text.empty() ? "" : "; ",
                    std::string(1, static_cast<char>('a' + index++)), ") ", change);
  }
  return text;
}

void AddProblemTags(Problem& problem) {
  const ProblemOptions options = ReadProblemOptions(problem);
  std::vector<Tag>& tags = problem.tags;
  const std::string& task = problem.stipulation;
  const bool black_wins = options.is_half_duplex && ParseStipulation(task) == Stipulation::kWin;
  AddTaskTags(black_wins ? "0-1" : task, tags);
  if (options.is_half_duplex) tags.push_back({kTaskOfTag, "Black"});
  if (const std::string twins = TwinsText(problem, options.is_duplex); !twins.empty())
    tags.push_back({kTwinsTag, twins});
  if (!options.moved.empty()) tags.push_back({"NoCastling", options.moved.substr(1)});

  Setup setup{.board = problem.men};
  const bool is_help = (task.starts_with("h#") || task.starts_with("h=")) && !task.ends_with(".5");
  for (const bool turns : {is_help, options.is_half_duplex, options.changes_turn}) {
    if (turns) setup.turn = Opposite(setup.turn);
  }
  for (const Square square : options.last_move) {
    if (square.rank() == RelativeRank(setup.turn, 5)) setup.en_passant = square;
  }
  if (setup.en_passant) {
    tags.push_back({"EnPassant", setup.en_passant->Name()});
  } else if (!options.last_move.empty()) {
    problem.Refuse("options: EnPassant names no square that a pawn can just have passed");
  }
  std::string fen = ToFen(setup);
  // The solution may give Black the move, or use a right.
  if (!setup.en_passant) fen.resize(fen.find(' ') + (setup.turn == Color::kWhite ? 0 : 2));
  if (problem.fault.ok()) tags.push_back({"FEN", fen});
}

}  // namespace

bool Abbreviates(std::string_view word, std::string_view keyword) {
  return word.size() >= 3 && absl::StartsWithIgnoreCase(ToAbsl(keyword), ToAbsl(word));
}

void Problem::AddMen(Color color, const std::string& word) {
  const std::size_t role = std::string_view("KQRBSP").find(absl::ascii_toupper(word[0]));
  const std::vector<Square> squares = SquaresIn(std::string_view(word).substr(1));
  if (role == std::string_view::npos || squares.empty())
    return Refuse(Quoted(word) + " is not an orthodox man on a square, such as Sg1");
  for (const Square square : squares) {
    if (men.At(square)) return Refuse("two men stand on " + square.Name());
    men.Put({color, kRoles[role]}, square);
  }
}

GameRecord RecordOf(Problem problem, const ReadingOptions& options) {
  AddProblemTags(problem);
  if (!problem.fault.ok()) {
    GameRecord record{problem.place, std::move(problem.tags), {}, {}, {}, {}};
    Complaints(record).Fail(problem.fault.message());
    return record;
  }
  const std::string notes =
      AsMoveTextComment(problem.remarks.empty() ? "" : "Note: " + problem.remarks);
  GameRecord record = AssembleGame(problem.place, problem.tags, notes + problem.solution, options);
  // Miner judges no mate problem, so the diagram is worth more than a solution that it cannot
  // follow.
  if (!record.fault.ok() && record.game &&
      HeadingOf(problem.tags).stipulation == Stipulation::kOtherTask) {
    const std::string cause(record.fault.message());
    record = AssembleGame(problem.place, problem.tags, notes + AsMoveTextComment(problem.solution),
                          options);
    record.warnings.push_back(cause + "; the solution is kept as a comment");
  }
  return record;
}

}  // namespace miner
