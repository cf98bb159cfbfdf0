#include "chess/notation/task_phrases.h"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/notation/pgn_words.h"
#include "chess/notation/spelling.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

using TaskWords = std::span<const std::string>;

// A task's words in the languages of reading_options.h, after the English one that stands for them.
// No word has two meanings, so the language need not be known. The last row means nothing.
const absl::flat_hash_map<std::string, std::string>& TaskVocabulary() {
  constexpr auto kSynonyms = std::to_array<std::pair<const char*, const char*>>({
      {"white", "white weiß weiss blancs blancas bianco wit белые белых Белые"},
      {"black", "black schwarz noirs negras nero zwart черные чёрные черных чёрных Черные Чёрные"},
      {"move",
       "move moves play plays begins zieht zug zuge jouent trait juegan muove speelt begint zet "
       "начинают ход Ход"},
      {"to",
       "to am on force forces achieve achieves hold holds hält macht font hacen maakt aan au aux "
       "делают"},
      {"and", "and with und et y e en и"},
      {"win", "win gewinn gain winst vittoria выигрыш Выигрыш"},
      {"wins", "wins winning gewinnt gagnent ganan vince wint выигрывают"},
      {"loses", "lose loses verliert"},
      {"draw",
       "draw draws drawn drawing = remis remisiert nulle annulent tablas entablan patta remise "
       "ничья "
       "Ничья ничью"},
      {"mate", "mate mates mated matt mat"},
      {"", "a the etc easily les las il"},
  });
  static const auto kVocabulary = [&] {
    absl::flat_hash_map<std::string, std::string> vocabulary;
    for (const auto& [english, synonyms] : kSynonyms) {
      for (const absl::string_view word : absl::StrSplit(synonyms, ' ')) vocabulary[word] = english;
    }
    return vocabulary;
  }();
  return kVocabulary;
}

std::vector<std::string> WordsOfTask(std::string_view text) {
  const std::string lower = absl::StrReplaceAll(absl::AsciiStrToLower(PlainSigns(text)),
                                                {{",", " , "}, {"&", " and "}, {" - ", " , "}});
  std::vector<std::string> words;
  for (absl::string_view word :
       absl::StrSplit(lower, absl::ByAnyChar(" \t\r\n.!:()[]\"'"), absl::SkipEmpty())) {
    const auto known = TaskVocabulary().find(word);
    if (known != TaskVocabulary().end()) word = known->second;
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

bool TakeWord(TaskWords& words, std::initializer_list<std::string_view> spellings) {
  if (words.empty() ||
      std::find(spellings.begin(), spellings.end(), words.front()) == spellings.end())
    return false;
  words = words.subspan(1);
  return true;
}

std::optional<Color> TakeColor(TaskWords& words) {
  if (TakeWord(words, {"white"})) return Color::kWhite;
  if (TakeWord(words, {"black"})) return Color::kBlack;
  return std::nullopt;
}

// "White to play", "Black moves" or "BTM".
std::optional<Color> TakeMover(TaskWords& words) {
  if (TakeWord(words, {"wtm"})) return Color::kWhite;
  if (TakeWord(words, {"btm"})) return Color::kBlack;
  TaskWords rest = words;
  // "Trait aux Noirs", "ход чёрных".
  const bool is_inverted = TakeWord(rest, {"move"});
  if (is_inverted) TakeWord(rest, {"to"});
  const std::optional<Color> color = TakeColor(rest);
  if (!color) return std::nullopt;
  if (!is_inverted) {
    TakeWord(rest, {"is"});
    TakeWord(rest, {"to"});
    if (!TakeWord(rest, {"move"})) return std::nullopt;
  }
  TakeWord(rest, {"first"});
  words = rest;
  return color;
}

// Popeye's "#3", "h#2.5" or "=3".
bool IsProblemStipulation(std::string_view word) {
  const std::size_t aim = word.find_first_of("#=");
  return aim != std::string_view::npos && word.find_first_not_of("hsre-") == aim &&
         aim + 1 < word.size() &&
         word.find_first_not_of("0123456789", aim + 1) == std::string_view::npos;
}

Stipulation WinFor(Color color) {
  return color == Color::kWhite ? Stipulation::kWin : Stipulation::kBlackWins;
}

Stipulation TakeAim(TaskWords& words, Color subject) {
  TakeWord(words, {"to"});
  if (TakeWord(words, {"+", "+-"})) return Stipulation::kWin;
  if (TakeWord(words, {"-+", "black-wins"})) return Stipulation::kBlackWins;
  if (TakeWord(words, {"win", "wins"})) return WinFor(subject);
  if (TakeWord(words, {"loses"})) return WinFor(Opposite(subject));
  if (TakeWord(words, {"draw"})) return Stipulation::kDraw;
  TaskWords rest = words;
  const bool is_problem =
      (TakeWord(rest, {"mate"}) && TakeWord(rest, {"in", "and"}) && !rest.empty()) ||
      (!words.empty() && (words[0].starts_with("helpmate") || words[0].starts_with("selfmate")));
  if (is_problem) {
    words = {};
  } else if (!words.empty() && IsProblemStipulation(words[0])) {
    words = words.subspan(1);
  } else {
    return Stipulation::kUnknown;
  }
  return Stipulation::kOtherTask;
}

// An aim is White's unless it has another subject, as in "Black to play and win".
TaskPhrase TakeTask(TaskWords& words) {
  TaskPhrase phrase{.to_move = TakeMover(words)};
  TaskWords rest = words;
  const bool has_comma = TakeWord(rest, {","});
  const bool is_joined = TakeWord(rest, {"and"});
  const bool is_movers = is_joined || (!has_comma && !rest.empty() && rest[0] != "win");
  const std::optional<Color> named = TakeColor(rest);
  const Color subject =
      named.value_or(is_movers ? phrase.to_move.value_or(Color::kWhite) : Color::kWhite);
  phrase.stipulation = TakeAim(rest, subject);
  if (phrase.stipulation == Stipulation::kUnknown) return phrase;
  // In "Black to move. Draw" the draw is White's, as magazines have it.
  if (named || (is_joined && phrase.to_move)) phrase.side = subject;
  words = rest;
  if (phrase.to_move) return phrase;
  TakeWord(rest, {","});
  phrase.to_move = TakeMover(rest);
  if (phrase.to_move) words = rest;
  return phrase;
}

// A question, such as "Draw?", sets no task.
std::vector<std::string_view> SentencesOf(std::string_view prose) {
  std::vector<std::string_view> sentences;
  while (!prose.empty()) {
    const std::size_t end = std::min(prose.find_first_of(".!?;:()[]<>"), prose.size());
    if (end == prose.size() || prose[end] != '?') sentences.push_back(prose.substr(0, end));
    prose.remove_prefix(std::min(end + 1, prose.size()));
  }
  return sentences;
}

// Whether a task may follow these words: none, or such as "Saavedra 1895,".
bool IsCaption(TaskWords words) {
  if (!words.empty() && words.back() == ",") words = words.first(words.size() - 1);
  return words.empty() ||
         (words.back().size() == 4 &&
          std::all_of(words.back().begin(), words.back().end(), absl::ascii_isdigit));
}

}  // namespace

TaskPhrase ParseTask(std::string_view text) {
  text = Trimmed(text, " \t.!");
  if (text.empty()) return {};
  if (text.size() <= 20) {
    const std::string squeezed = absl::StrReplaceAll(PlainSigns(text), {{" ", ""}, {",", "."}});
    const std::string_view result = SplitPgnWord(squeezed).result;
    for (const Stipulation known :
         {Stipulation::kWin, Stipulation::kDraw, Stipulation::kBlackWins}) {
      if (result == ResultOf(known)) return {known};
    }
  }
  if (absl::EqualsIgnoreCase(ToAbsl(text), "other")) return {Stipulation::kOtherTask};
  const std::vector<std::string> all = WordsOfTask(text);
  TaskWords words = all;
  const TaskPhrase phrase = TakeTask(words);
  return words.empty() ? phrase : TaskPhrase();
}

TaskPhrase FindTask(std::string_view prose) {
  if (const TaskPhrase whole = ParseTask(prose); whole.stipulation != Stipulation::kUnknown)
    return whole;
  TaskPhrase found;
  for (const std::string_view sentence : SentencesOf(prose)) {
    const std::vector<std::string> all = WordsOfTask(sentence);
    for (TaskWords start = all; !start.empty(); start = start.subspan(1)) {
      TaskWords words = start;
      const TaskPhrase phrase = TakeTask(words);
      const bool has_aim = phrase.stipulation != Stipulation::kUnknown;
      if (has_aim && phrase.to_move) return phrase;
      // "White to win" is a task wherever it stands, but "wins" may be anyone's.
      TaskWords subject = start;
      const bool is_infinitive = TakeColor(subject) && TakeWord(subject, {"to"});
      const bool is_whole =
          words.empty() && IsCaption(TaskWords(all).first(all.size() - start.size()));
      if (found.stipulation == Stipulation::kUnknown && (is_whole || is_infinitive))
        found = {phrase.stipulation, found.to_move, phrase.side};
      if (!found.to_move && is_whole) found.to_move = phrase.to_move;
    }
  }
  return found;
}

bool IsTaskWord(std::string_view word) {
  return TaskVocabulary().contains(absl::AsciiStrToLower(ToAbsl(word)));
}

std::optional<Color> ColorNamed(std::string_view word) {
  const std::vector<std::string> all = WordsOfTask(word);
  TaskWords words = all;
  return all.size() == 1 ? TakeColor(words) : std::nullopt;
}

}  // namespace miner
