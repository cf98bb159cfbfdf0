#include "engine/uci_text.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

constexpr std::size_t kLongestAnswer = 24;  // In plies.
constexpr int kLargestScore = 1'000'000;

std::vector<std::string_view> WordsOf(std::string_view line) {
  std::vector<std::string_view> words;
  for (const absl::string_view word :
       absl::StrSplit(ToAbsl(line), absl::ByAnyChar(" \t\r"), absl::SkipEmpty())) {
    words.emplace_back(word.data(), word.size());
  }
  return words;
}

std::span<const std::string_view> WordsAfter(std::span<const std::string_view> words,
                                             std::string_view word) {
  const auto found = std::find(words.begin(), words.end(), word);
  return {found == words.end() ? found : found + 1, words.end()};
}

// Orders scores from the worst to the best.
std::pair<int, int> Rank(Score score) {
  if (!score.IsMate()) return {0, score.count};
  return {score.count > 0 ? 1 : -1, -score.count};
}

// A smaller fall is the usual wavering of a search.
bool IsSteepFall(Score from, Score to) {
  constexpr int kLeastFall = 50;
  if (from.IsMate() || to.IsMate()) return Rank(to).first < Rank(from).first;
  return from.count - to.count > kLeastFall + std::abs(from.count) / 4;
}

}  // namespace

bool IsBetter(Score a, Score b) { return Rank(a) > Rank(b); }

std::string ToUci(std::span<const Move> moves) {
  return absl::StrJoin(moves, " ", [](std::string* text, const Move& move) {
    absl::StrAppend(text, move.from.Name(), move.to.Name());
    if (move.promotion)
      *text += absl::ascii_tolower(static_cast<unsigned char>(RoleLetter(*move.promotion)));
  });
}

std::vector<Move> ParseUciLine(Position position, std::string_view moves) {
  std::vector<Move> line;
  for (const std::string_view word : WordsOf(moves)) {
    const MoveList legal = LegalMoves(position);
    const auto* const move = std::find_if(legal.begin(), legal.end(), [&](const Move& some) {
      return ToUci({&some, 1}) == word;
    });
    if (move == legal.end()) break;
    line.push_back(*move);
    position = position.After(*move);
  }
  return line;
}

std::string UciCommands(const EngineQuestion& question) {
  Setup setup = question.start.setup();
  setup.move_number = 1;
  // Stockfish takes every word after "searchmoves" for a move.
  return absl::StrCat("position fen ", ToFen(setup), question.played.empty() ? "" : " moves ",
                      ToUci(question.played), "\ngo nodes ", question.nodes,
                      question.among.empty() ? "" : " searchmoves ", ToUci(question.among));
}

bool UciAnswerReader::Read(std::string_view line) {
  const std::vector<std::string_view> words = WordsOf(line);
  if (words.size() > 1 && words[0] == "info" && words[1] != "string") ReadInfo(words);
  if (words.empty() || words[0] != "bestmove") return false;
  const std::string_view best = words.size() > 1 ? words[1] : "";
  if (moves_.substr(0, moves_.find(' ')) != best) moves_ = best;
  return true;
}

void UciAnswerReader::ReadInfo(std::span<const std::string_view> words) {
  const auto place = WordsAfter(words, "multipv");
  const auto given = WordsAfter(words, "score");
  if ((!place.empty() && place[0] != "1") || given.size() < 2) return;
  Score score{given[0] == "mate" ? Score::Unit::kMovesToMate : Score::Unit::kCentipawns};
  if ((given[0] != "mate" && given[0] != "cp") || !absl::SimpleAtoi(ToAbsl(given[1]), &score.count))
    return;
  score.count = std::clamp(score.count, -kLargestScore, kLargestScore);

  // A search that is cut off may end on a bound, which moves the score only in its own direction.
  const std::string_view bound = given.size() > 2 ? given[2] : "";
  if (score_ && bound == "lowerbound" && Rank(score) < Rank(*score_)) score = *score_;
  if (score_ && bound == "upperbound" && Rank(score) > Rank(*score_)) score = *score_;
  spoils_first_move_ =
      bound == "upperbound" && (spoils_first_move_ || IsSteepFall(score_.value_or(Score()), score));
  score_ = score;
  const auto line = WordsAfter(words, "pv");
  if (!line.empty())
    moves_ = absl::StrJoin(line.first(std::min(line.size(), kLongestAnswer)), " ",
                           absl::StreamFormatter());
}

std::optional<UciAnswer> UciAnswerReader::answer() const {
  if (!score_) return std::nullopt;
  return UciAnswer{*score_, moves_, spoils_first_move_};
}

}  // namespace miner
