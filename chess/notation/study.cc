#include "chess/notation/study.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/notation/task_phrases.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

std::string KnownValue(std::span<const Tag> tags, std::string_view name) {
  std::string value = TagValue(tags, name);
  return Trimmed(value, "?.- ").empty() ? "" : value;
}

// HHdb has "Van_der_Heijden=H Rusz=Á", and its imitators "Van Reek=J": an initial ends each name.
std::string ListedHhdbNames(const std::string& names) {
  std::string listed;
  for (const absl::string_view word :
       absl::StrSplit(names, absl::ByAnyChar(" ;&"), absl::SkipEmpty())) {
    const bool ends_name = absl::StrContains(word, '=') || word == "NN";
    if (word != "and") absl::StrAppend(&listed, word, ends_name ? ";" : " ");
  }
  return absl::StrReplaceAll(listed, {{"_", " "}, {"=", ", "}});
}

struct NameWords {
  int initials = 0;
  int others = 0;
};

NameWords WordsOfName(const std::string& name) {
  NameWords words;
  for (const absl::string_view word :
       absl::StrSplit(name, absl::ByAnyChar(" ."), absl::SkipEmpty())) {
    const auto letters =
        std::count_if(word.begin(), word.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
    const bool is_initial = letters == 1 && !absl::ascii_islower(word.front());
    ++(is_initial ? words.initials : words.others);
  }
  return words;
}

// "Doe J, Roe R" and "Doe, J., Roe, R." are two names, but "Doe, Jane" is one.
std::vector<std::string> SplitAtCommas(std::string_view names) {
  std::vector<std::string> parts = absl::StrSplit(ToAbsl(names), ',', absl::SkipWhitespace());
  for (std::string& part : parts) absl::StripAsciiWhitespace(&part);
  const auto is_whole = [&](const std::string& part) {
    const NameWords words = WordsOfName(part);
    return part == "NN" || part == "etc" || (words.others > 0 && words.initials > 0) ||
           (words.others > 1 && parts.size() > 2);
  };
  if (std::all_of(parts.begin(), parts.end(), is_whole)) return parts;
  if (parts.size() % 2 == 1) return {std::string(names)};
  std::vector<std::string> pairs;
  for (std::size_t i = 0; i < parts.size(); i += 2) {
    if (parts.size() == 2 || WordsOfName(parts[i]).initials > 0) return {std::string(names)};
    pairs.push_back(absl::StrCat(parts[i], ", ", parts[i + 1]));
  }
  return pairs;
}

std::vector<std::string> SplitComposers(const std::string& names) {
  const std::size_t equals = names.find('=');
  const bool is_hhdb =
      equals < names.find(' ') ||
      (equals != std::string::npos && equals + 1 < names.size() && names[equals - 1] != ' ' &&
       (absl::ascii_isupper(names[equals + 1]) || !absl::ascii_isascii(names[equals + 1])));
  const std::string listed = is_hhdb ? ListedHhdbNames(names)
                                     : absl::StrReplaceAll(names, {{" & ", ";"},
                                                                   {" and ", ";"},
                                                                   {" und ", ";"},
                                                                   {" et ", ";"},
                                                                   {" + ", ";"},
                                                                   {" / ", ";"},
                                                                   {" и ", ";"}});
  std::vector<std::string> composers;
  for (const absl::string_view part : absl::StrSplit(listed, ';')) {
    const std::string_view name = Trimmed(ToStd(part), " ,");
    if (name.empty()) continue;
    for (std::string& one : SplitAtCommas(name)) composers.push_back(std::move(one));
  }
  return composers;
}

// A draw is White's unless something says otherwise.
Color SideWithTask(std::span<const Tag> tags, const std::vector<TaskStatement>& statements) {
  const Stipulation stipulation =
      statements.empty() ? Stipulation::kUnknown : statements[0].stipulation;
  if (stipulation == Stipulation::kWin) return Color::kWhite;
  if (stipulation == Stipulation::kBlackWins) return Color::kBlack;
  if (const std::optional<Color> tagged = ColorNamed(TagValue(tags, kTaskOfTag))) return *tagged;
  for (const TaskStatement& statement : statements) {
    if (statement.stipulation == stipulation && statement.side) return *statement.side;
  }
  return Color::kWhite;
}

StudyHeading HeadingWith(std::span<const Tag> tags, const std::vector<TaskStatement>& statements) {
  StudyHeading heading;
  std::string names = KnownValue(tags, "Composer");
  if (names.empty()) names = KnownValue(tags, "White");
  if (ParseTask(names).stipulation == Stipulation::kUnknown)
    heading.composers = SplitComposers(names);
  heading.year = YearIn(TagValue(tags, "Date"));
  heading.source = KnownValue(tags, "Event");
  const std::string black = TagValue(tags, "Black");
  if (const std::optional<std::size_t> end = EndOfHhdbCode(black)) {
    heading.flags = absl::StrSplit(black.substr(*end), absl::ByAnyChar(" ()"), absl::SkipEmpty());
  }
  heading.side = SideWithTask(tags, statements);
  if (statements.empty()) return heading;
  heading.stipulation = statements.front().stipulation;
  heading.task = statements.front().words;
  return heading;
}

SolutionLine LineThrough(const Game& game, Game::Node branch) {
  SolutionLine line{game.PathTo(branch)};
  for (Game::Node node = branch;; line.nodes.push_back(node)) {
    line.has_marked_end = node != Game::kRoot && game.notes(node).Has(Marker::kEnd);
    if (line.has_marked_end || game.children(node).empty()) return line;
    node = game.children(node).front();
  }
}

// The first moves of all variations, in the order in which they were added.
std::vector<Game::Node> SideLines(const Game& game) {
  std::vector<Game::Node> branches;
  for (std::size_t i = 1; i < game.NodeCount(); ++i) {
    const Game::Node node = Game::NodeAt(i);
    if (game.children(game.parent(node)).front() != node) branches.push_back(node);
  }
  return branches;
}

}  // namespace

const char* StipulationName(Stipulation stipulation) {
  constexpr std::array kNames = {"unknown", "win", "draw", "black-wins", "other"};
  return kNames[static_cast<std::size_t>(stipulation)];
}

const char* ResultOf(Stipulation stipulation) {
  constexpr std::array kResults = {"*", "1-0", "1/2-1/2", "0-1", "*"};
  return kResults[static_cast<std::size_t>(stipulation)];
}

Stipulation ParseStipulation(std::string_view text) { return ParseTask(text).stipulation; }

std::optional<int> YearIn(std::string_view date) {
  constexpr std::string_view kDigits = "0123456789";
  for (std::size_t start = date.find_first_of(kDigits); start != std::string_view::npos;) {
    const std::size_t end = std::min(date.find_first_not_of(kDigits, start), date.size());
    int year = 0;
    if (end - start == 4 && absl::SimpleAtoi(ToAbsl(date.substr(start, 4)), &year) && year > 0) {
      return year;
    }
    start = date.find_first_of(kDigits, end);
  }
  return std::nullopt;
}

bool StudyHeading::IsFlaggedUnsound() const {
  return std::any_of(flags.begin(), flags.end(), [](const std::string& flag) {
    return flag.size() == 2 && flag[0] == 'U' && absl::ascii_isdigit(flag[1]);
  });
}

std::string StudyHeading::ComposerText() const { return absl::StrJoin(composers, " & "); }

std::string StudyHeading::Title() const {
  if (!year) return composers.empty() ? source : ComposerText();
  return absl::StrCat(composers.empty() ? "Anonymous" : ComposerText(), ", ", *year);
}

StudyHeading HeadingOf(std::span<const Tag> tags, std::string_view first_comment) {
  return HeadingWith(tags, TaskStatements(tags, first_comment));
}

StudyHeading HeadingOf(const Game& game) { return HeadingWith(game.tags(), TaskStatements(game)); }

SolutionLine FirstSolutionLine(const Game& game) { return LineThrough(game, Game::kRoot); }

std::vector<SolutionLine> SolutionLines(const Game& game) {
  if (game.NodeCount() == 1) return {};
  std::vector<SolutionLine> lines = {FirstSolutionLine(game)};
  const auto is_marked = [&](Game::Node node) { return game.notes(node).Has(Marker::kMain); };
  for (const Game::Node branch : SideLines(game)) {
    const std::vector<Game::Node> rest = game.MainLine(branch);
    if (is_marked(branch) || std::any_of(rest.begin(), rest.end(), is_marked)) {
      lines.push_back(LineThrough(game, branch));
    }
  }
  return lines;
}

std::vector<Game::Node> Tries(const Game& game) {
  std::vector<Game::Node> tries = SideLines(game);
  std::erase_if(tries, [&](Game::Node node) {
    return game.position(node).turn() != Color::kBlack || !game.notes(node).IsMarkedAsMistake();
  });
  return tries;
}

}  // namespace miner
