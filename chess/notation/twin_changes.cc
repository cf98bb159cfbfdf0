#include "chess/notation/twin_changes.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "chess/board/shift.h"
#include "chess/notation/reading/twin_words.h"
#include "chess/notation/spelling.h"
#include "chess/play/symmetry.h"
#include "platform/status.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

constexpr std::size_t kLongestChange = 1000;

absl::Status ChangeError(absl::string_view why) { return absl::InvalidArgumentError(why); }

class BoardChanger {
 public:
  BoardChanger(std::string_view text, const Board& board, Language language)
      : words_(text, language), board_(board) {}

  absl::StatusOr<Board> Apply() {
    while (!words_.AtEnd()) MINER_RETURN_IF_ERROR(ApplyNext());
    return board_;
  }

 private:
  [[nodiscard]] absl::Status NotUnderstood() const {
    return ChangeError(words_.AtEnd() ? "it does not say enough"
                                      : "it is not understood at " + Quoted(words_.Peek()));
  }

  absl::Status ApplyNext() {
    if (words_.Take("diagram") || words_.Take("continued")) return absl::OkStatus();
    if (words_.Take("remove")) return RemoveMen();
    if (words_.Take("add") || words_.Take("by")) return AddMen();
    if (words_.Take("substitute")) return Substitute();
    if (words_.Take("mirror")) return Mirror();
    if (words_.Take("rotate")) return Rotate();
    if (words_.Take("polishtype")) {
      board_ = Symmetry::MirrorRanks()(SwapColors(board_));
      return absl::OkStatus();
    }
    const bool exchanges = words_.Take("exchange");
    const bool shifts = words_.Take("shift");
    const bool has_verb = words_.Take("move") || words_.Take("replace") || shifts;
    if (const std::optional<Shift> shift = TakeSteps()) return ShiftBy(*shift);
    const std::optional<NamedMan> man = words_.TakeMan();
    if (!man) return NotUnderstood();
    if (shifts && !man->role) return ShiftFrom(man->squares.front());
    if (words_.Take("<>") || exchanges) return Exchange(*man);
    return ChangeMan(*man, has_verb);
  }

  // The one square that the words can mean.
  [[nodiscard]] absl::StatusOr<Square> Find(const NamedMan& man) const {
    Bitboard found = man.color ? board_.Of(*man.color) : board_.Occupied();
    if (man.role) found &= board_.Of(*man.role);
    if (!man.squares.empty()) found &= Bitboard::Of(man.squares.front());
    if (found.Any() && !found.Several()) return found.First();
    const char* const name = man.role ? RoleName(*man.role) : "man";
    if (found.Any()) return ChangeError(absl::StrCat("it does not say which ", name));
    return ChangeError(absl::StrCat("there is no ", man.color ? ColorName(*man.color) : "",
                                    man.color ? " " : "", name, man.squares.empty() ? "" : " on ",
                                    man.squares.empty() ? "" : man.squares.front().Name()));
  }

  absl::Status Replace(const NamedMan& old, const NamedMan& young) {
    MINER_ASSIGN_OR_RETURN(const Square from, Find(old));
    const Piece piece = *board_.At(from);
    const Square to = young.squares.empty() ? from : young.squares.front();
    board_.Clear(Bitboard::Of(from).With(to));
    board_.Put({young.color.value_or(piece.color), young.role.value_or(piece.role)}, to);
    return absl::OkStatus();
  }

  absl::Status ChangeMan(NamedMan man, bool has_verb) {
    if (man.squares.size() == 2) return Replace(man, {{}, {}, {man.squares.back()}});
    const bool is_reversed = words_.Take("instead");
    const bool is_joined = is_reversed || words_.Take("to") || words_.Take("by");
    if (is_joined || (has_verb && Square::Parse(words_.Peek()))) {
      const std::optional<NamedMan> other = words_.TakeMan();
      if (!other) return NotUnderstood();
      return is_reversed ? Replace(*other, man) : Replace(man, *other);
    }
    // "wKh8" moves the king, and "wSc4" turns the man on c4 into a knight.
    if (!man.color || !man.role || man.squares.size() != 1) return NotUnderstood();
    if (man.role == Role::kKing) return Replace({man.color, man.role, {}}, man);
    if (!board_.At(man.squares.front()))
      return ChangeError("it does not say whether the man is moved or added");
    return Replace({{}, {}, man.squares}, man);
  }

  absl::Status Exchange(const NamedMan& man) {
    if (!words_.Take("<>")) words_.Take("by");
    const std::optional<NamedMan> other = words_.TakeMan();
    if (!other) return NotUnderstood();
    MINER_ASSIGN_OR_RETURN(const Square first, Find(man));
    MINER_ASSIGN_OR_RETURN(const Square second, Find(*other));
    const Board before = board_;
    board_.Clear(Bitboard::Of(first).With(second));
    board_.Put(*before.At(first), second);
    if (first != second) board_.Put(*before.At(second), first);
    return absl::OkStatus();
  }

  // A list ends at a man that begins another change, as in "remove c4, wKd7 to h8".
  std::optional<NamedMan> TakeListedMan() {
    TwinWords ahead = words_;
    std::optional<NamedMan> man = ahead.TakeMan();
    if (ahead.Take("to") || ahead.Take("<>") || ahead.Take("instead")) return std::nullopt;
    words_ = ahead;
    return man;
  }

  absl::Status RemoveMen() {
    std::optional<NamedMan> man = words_.TakeMan();
    if (!man) return NotUnderstood();
    for (; man; man = TakeListedMan()) {
      do {
        MINER_ASSIGN_OR_RETURN(const Square square, Find(*man));
        board_.Clear(square);
        if (!man->squares.empty()) man->squares.erase(man->squares.begin());
      } while (!man->squares.empty());
    }
    return absl::OkStatus();
  }

  absl::Status AddMen() {
    NamedMan last;
    std::optional<NamedMan> man = words_.TakeMan();
    if (!man) return NotUnderstood();
    for (; man; man = TakeListedMan()) {
      last = {man->color ? man->color : last.color, man->role ? man->role : last.role, {}};
      if (!last.color || !last.role || man->squares.empty())
        return ChangeError("a man that is added needs its colour, letter and square, as in wPa2");
      for (const Square square : man->squares) {
        board_.Clear(square);
        board_.Put({*last.color, *last.role}, square);
      }
    }
    return absl::OkStatus();
  }

  absl::Status Substitute() {
    const auto take_role = [&] {
      const std::string word = words_.TakeAny();
      return word.size() == 1 ? RoleFromAnyLetter(absl::ascii_toupper(word[0])) : std::nullopt;
    };
    const std::optional<Role> old = take_role();
    words_.Take("to");
    const std::optional<Role> young = take_role();
    if (!old || !young) return ChangeError("Substitute needs two letters, as in Substitute R B");
    for (const Square square : board_.Of(*old))
      MINER_RETURN_IF_ERROR(Replace({{}, {}, {square}}, {{}, young, {}}));
    return absl::OkStatus();
  }

  // Popeye names two corners that change places.
  absl::Status Mirror() {
    const Square corner = words_.TakeSquare().value_or(Square::At(0, 0));
    const std::optional<Square> image = words_.Take("<>") ? words_.TakeSquare() : Square::At(7, 0);
    const Symmetry half_turn = Symmetry::MirrorFiles().Then(Symmetry::MirrorRanks());
    for (const Symmetry mirror : {Symmetry::MirrorFiles(), Symmetry::MirrorRanks(),
                                  Symmetry::Transpose(), half_turn.Then(Symmetry::Transpose())}) {
      if (mirror(corner) != image || image == corner) continue;
      board_ = mirror(board_);
      return absl::OkStatus();
    }
    return ChangeError("no mirror exchanges those squares");
  }

  // Anticlockwise, as Popeye has it.
  absl::Status Rotate() {
    constexpr int kQuarter = 90;
    int degrees = 0;
    if (!absl::SimpleAtoi(words_.TakeAny(), &degrees) || degrees % kQuarter != 0 || degrees > 270)
      return ChangeError("the board can be turned by 90, 180 or 270 degrees");
    for (; degrees > 0; degrees -= kQuarter)
      board_ = Symmetry::MirrorRanks().Then(Symmetry::Transpose())(board_);
    return absl::OkStatus();
  }

  // "one file to the left".
  std::optional<Shift> TakeSteps() {
    constexpr std::array<std::string_view, 6> kCounts = {"one", "two", "three", "1", "2", "3"};
    TwinWords ahead = words_;
    const auto count = std::find(kCounts.begin(), kCounts.end(), ahead.TakeAny());
    if (count == kCounts.end() || !(ahead.Take("file") || ahead.Take("rank"))) return std::nullopt;
    const int steps = static_cast<int>(count - kCounts.begin()) % 3 + 1;
    ahead.Take("to");
    const std::string way = ahead.TakeAny();
    const auto along = [&](const char* forward, const char* back) {
      return way == forward ? steps : -steps * static_cast<int>(way == back);
    };
    const Shift shift{along("right", "left"), along("up", "down")};
    if (shift == Shift()) return std::nullopt;
    words_ = ahead;
    return shift;
  }

  absl::Status ShiftFrom(Square from) {
    words_.Take("to");
    const std::optional<Square> to = words_.TakeSquare();
    if (!to) return NotUnderstood();
    return ShiftBy({to->file() - from.file(), to->rank() - from.rank()});
  }

  absl::Status ShiftBy(Shift shift) {
    const std::optional<Board> shifted = Shifted(board_, shift);
    if (!shifted) return ChangeError("a man would leave the board");
    board_ = *shifted;
    return absl::OkStatus();
  }

  TwinWords words_;
  Board board_;
};

bool TakeAsTask(const std::string& words, TwinChange& change) {
  if (absl::EqualsIgnoreCase(words, "duplex")) return change.is_duplex = true;
  const TaskPhrase phrase = ParseTask(words);
  if (phrase.to_move) change.task.to_move = phrase.to_move;
  if (phrase.stipulation == Stipulation::kUnknown) return phrase.to_move.has_value();
  change.task = {phrase.stipulation, change.task.to_move, phrase.side};
  change.other_task = words;
  return true;
}

// Gives the words that are left. A task closes a clause, or follows Popeye's "Stipulation".
std::string TakeTasks(std::string_view text, TwinChange& change) {
  std::string rest;
  for (const absl::string_view clause : absl::StrSplit(ToAbsl(text), absl::ByAnyChar(",;:.()"))) {
    const std::vector<std::string> words = absl::StrSplit(clause, ' ', absl::SkipEmpty());
    for (auto word = words.begin(); word != words.end(); ++word) {
      const bool is_keyword = TwinWords(*word, Language::kEnglish).Take("stipulation");
      if (TakeAsTask(absl::StrJoin(word + (is_keyword ? 1 : 0), words.end(), " "), change)) break;
      if (is_keyword && word + 1 != words.end() && TakeAsTask(word[1], change)) {
        ++word;
      } else {
        absl::StrAppend(&rest, " ", *word);
      }
    }
    rest += " ,";
  }
  return rest;
}

}  // namespace

absl::StatusOr<TwinChange> ReadTwinChange(std::string_view text, const Board& board,
                                          Language language) {
  if (text.size() > kLongestChange)
    return ChangeError(absl::StrCat("it may take at most ", kLongestChange, " bytes"));
  TwinChange change;
  const std::string rest = TakeTasks(text, change);
  MINER_ASSIGN_OR_RETURN(change.board, BoardChanger(rest, board, language).Apply());
  return change;
}

bool BeginsLikeTwinChange(std::string_view text) {
  TwinWords words(text.substr(0, kLongestChange), Language::kEnglish);
  for (const char* const verb : {"move", "remove", "add", "exchange", "replace", "substitute",
                                 "mirror", "rotate", "shift", "polishtype", "continued"}) {
    if (words.Take(verb))
      return words.AtEnd() || !absl::ascii_isdigit(words.Peek().front()) ||
             verb == std::string_view("rotate");
  }
  const std::optional<NamedMan> man = words.TakeMan();
  return man && man->color && man->role;
}

bool IsContinuedChange(std::string_view text) {
  return TwinWords(text.substr(0, kLongestChange), Language::kEnglish).Take("continued");
}

}  // namespace miner
