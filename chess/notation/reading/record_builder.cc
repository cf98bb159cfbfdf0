#include "chess/notation/reading/record_builder.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "chess/notation/fen.h"
#include "chess/notation/reading/complaints.h"
#include "chess/notation/reading/language_advice.h"
#include "chess/notation/reading/move_text.h"
#include "chess/notation/reading/slips.h"
#include "chess/notation/san.h"
#include "chess/notation/spelling.h"
#include "chess/notation/study.h"
#include "chess/notation/task_phrases.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

// Miner may add any of these as it writes a game, so they do not count towards the limit on tags.
constexpr std::array kStandardTags = {"Event",   "Site",    "Date", "Round", "White",
                                      "Black",   "Result",  "FEN",  "SetUp", "Annotator",
                                      "Verdict", "Opinion", "Part", "TaskOf"};

bool IsOrthodox(const std::string& variant) {
  constexpr std::array kOrthodox = {"", "?", "standard", "from position", "chess", "normal"};
  return std::any_of(kOrthodox.begin(), kOrthodox.end(),
                     [&](const char* name) { return absl::EqualsIgnoreCase(variant, name); });
}

// A spreadsheet may have put its count of days in a date's place.
bool IsLikelyDate(const std::string& date) {
  constexpr int kLatestYear = 2100;
  const std::optional<int> year = YearIn(date);
  return year ? *year <= kLatestYear : Trimmed(date, ".-").empty() || absl::StrContains(date, '?');
}

bool CanPlay(Setup setup, Color turn, const Step& move, Language language) {
  setup.turn = turn;
  const absl::StatusOr<Position> position = Position::FromSetup(setup);
  return position.ok() && ParseSan(*position, move.text, language).ok();
}

class RecordBuilder {
 public:
  RecordBuilder(const RecordText& text, const TextInput& input)
      : text_(text),
        options_(input.options()),
        is_typed_(text.dialect == PgnLexer::Dialect::kTyped),
        complaints_(record_, is_typed_ ? nullptr : &input),
        steps_(StepsOf(text.moves, text.dialect)) {}

  GameRecord Build() {
    record_.place = text_.place;
    for (const PgnToken& tag : text_.tags) ReadTag(tag);
    if (fen_ == nullptr && !complaints_.has_fault()) record_.setup = InitialPosition().setup();
    if (fen_ != nullptr) ReadSetup();
    if (record_.setup) StartGame();
    std::string result;
    if (record_.game) {
      result = PlayMoveText({steps_, text_.dialect, FirstMoveHint()}, options_, *record_.game,
                            complaints_);
      NoteImpliedRights();
    } else {
      record_.unplayed = StepsText(RestOfLine(steps_));
      if (!steps_.empty() && steps_.back().kind == Step::Kind::kResult) result = steps_.back().text;
    }
    SettleResult(result);
    if (record_.game) {
      for (const Tag& tag : record_.tags) record_.game->SetTag(tag.name, tag.value);
      CompareTasks();
    }
    return std::move(record_);
  }

 private:
  Tag* FindTag(const std::string& name) {
    const auto tag = std::find_if(record_.tags.begin(), record_.tags.end(),
                                  [&](const Tag& known) { return known.name == name; });
    return tag == record_.tags.end() ? nullptr : &*tag;
  }

  void ReadTag(const PgnToken& token) {
    if (token.kind == PgnToken::Kind::kFault) return complaints_.Fail(token.text, token.line);
    const std::string name = StandardTagName(token.name);
    if (std::find(kStandardTags.begin(), kStandardTags.end(), name) == kStandardTags.end() &&
        ++further_tags_ > PgnReader::kMostTags) {
      return complaints_.Fail(absl::StrCat("a game may have at most ", PgnReader::kMostTags,
                                           " tags besides the standard ones"),
                              token.line);
    }
    if (token.text.size() > PgnLexer::kLongestTag || name.size() > PgnLexer::kLongestWord) {
      return complaints_.Fail(
          absl::StrCat("the tag ", Quoted(name), " may take at most ", PgnLexer::kLongestTag,
                       " bytes, and its name ", PgnLexer::kLongestWord),
          token.line);
    }
    std::string value = SingleSpaced(token.text);
    if (name == "Variant" && !IsOrthodox(value)) {
      complaints_.Fail(absl::StrCat("the variant ", Quoted(value), " is not orthodox chess"),
                       token.line);
    }
    if (name == "Date" && !IsLikelyDate(value))
      complaints_.Warn("the date " + Quoted(value) + " names no likely year", token.line);
    if (name == "FEN") fen_ = &token;
    Tag* const earlier = FindTag(name);
    if (earlier == nullptr) return record_.tags.push_back({name, std::move(value)});
    if (earlier->value != value) {
      complaints_.Warn(absl::StrCat("a second ", name, " tag replaces ", Quoted(earlier->value)),
                       token.line);
    }
    earlier->value = std::move(value);
  }

  void ReadSetup() {
    std::vector<std::string> warnings;
    const absl::StatusOr<Setup> setup = ParseSetup(fen_->text, &warnings, options_.language);
    if (!setup.ok()) return FailAtStart(setup.status());
    for (const std::string& warning : warnings) complaints_.Warn(warning, fen_->line);
    for (const auto& [opcode, operand] : EpdOperations(fen_->text)) {
      if (opcode == "hmvc" || opcode == "fmvn") continue;
      complaints_.Warn(Quoted(Trimmed(opcode + " " + operand)) + " after the FEN is not used",
                       fen_->line);
    }
    record_.setup = *setup;
    ChooseSideToMove(*record_.setup);
    DropStaleEnPassant(*record_.setup);
  }

  void FailAtStart(const absl::Status& cause) {
    const std::string advice = LanguageAdvice(
        options_, [&](Language language) { return ParseFen(fen_->text, nullptr, language).ok(); });
    complaints_.Fail(absl::StrCat(cause.message(), advice), fen_->line);
  }

  // Where the position does not say, the task or the solution may.
  void ChooseSideToMove(Setup& setup) {
    std::optional<Color> said =
        FindTask(AboutTheDiagram(TagValue(record_.tags, "Stipulation"))).to_move;
    if (!said && !steps_.empty() && steps_.front().kind == Step::Kind::kComment) {
      said = FindTask(AboutTheDiagram(steps_.front().text)).to_move;
    }
    const Step* const first = FirstMove(steps_);
    const bool black_begins = first != nullptr && first->ply && *first->ply % 2 == 1 &&
                              !(is_typed_ && BeginsWithSetPlay(steps_));
    if (NamesSideToMove(fen_->text)) {
      if (said && said != setup.turn) {
        complaints_.Warn(absl::StrCat("the task has ", ColorName(*said),
                                      " to move, but the position has ", ColorName(setup.turn)),
                         fen_->line);
      }
      if (!black_begins || setup.turn == Color::kBlack) return;
      constexpr const char* kClash =
          "the solution begins with a move numbered as Black's, but the position has White to move";
      return is_typed_ ? complaints_.Fail(kClash) : complaints_.Warn(kClash, first->line);
    }
    if (said || black_begins) {
      setup.turn = black_begins ? Color::kBlack : *said;
    } else if (first != nullptr && !first->ply &&
               !CanPlay(setup, Color::kWhite, *first, options_.language) &&
               CanPlay(setup, Color::kBlack, *first, options_.language)) {
      setup.turn = Color::kBlack;
      complaints_.Warn(
          absl::StrCat("Black is taken to move first, since only Black can play ", first->text));
    }
  }

  void DropStaleEnPassant(Setup& setup) {
    if (!setup.en_passant || Position::FromSetup(setup).ok()) return;
    Setup without = setup;
    without.en_passant.reset();
    if (!Position::FromSetup(without).ok()) return;
    complaints_.Warn(absl::StrCat("the en-passant square ", setup.en_passant->Name(),
                                  " is ignored: no pawn can just have passed it"),
                     fen_->line);
    setup = without;
  }

  void StartGame() {
    const absl::StatusOr<Position> start = Position::FromSetup(*record_.setup);
    if (!start.ok()) return FailAtStart(start.status());
    record_.game.emplace(*start);
  }

  [[nodiscard]] std::string FirstMoveHint() const {
    return fen_ == nullptr && !record_.tags.empty() ? " (there is no FEN tag)" : "";
  }

  // A diagram without further fields denies nothing, so there the right is no news.
  void NoteImpliedRights() {
    const Setup& start = record_.game->start().setup();
    const bool is_amended = start.castling_rooks != record_.setup->castling_rooks ||
                            (start.en_passant && start.en_passant != record_.setup->en_passant);
    if (!is_amended) return;
    record_.setup = start;
    if (!absl::StrContains(fen_->text, '/') || !NamesSideToMove(fen_->text)) return;
    complaints_.Warn(
        "the solution uses a right that the FEN omits, so the start is read as " + ToFen(start),
        fen_->line);
  }

  // Leaves the Result tag in PGN's own spelling, if it is understood.
  void SettleResult(const std::string& closing) {
    Tag* const tag = FindTag("Result");
    const std::string tagged = tag == nullptr ? "*" : ResultOf(ParseStipulation(tag->value));
    if (tagged == "*" && tag != nullptr && !Trimmed(tag->value, "*?- ").empty()) {
      complaints_.Warn(absl::StrCat("the result ", Quoted(tag->value), " is not understood"));
    }
    const bool is_closed = closing.size() > 1;
    if (tagged != "*" && is_closed && closing != tagged) {
      complaints_.Warn(
          absl::StrCat("the moves end in ", closing, " but the Result tag says ", tagged),
          steps_.back().line);
    }
    if (tagged == "*" && !is_closed) return;
    if (tag == nullptr) return record_.tags.push_back({"Result", closing});
    tag->value = tagged == "*" ? closing : tagged;
  }

  void CompareTasks() {
    const std::vector<TaskStatement> statements = TaskStatements(*record_.game);
    if (!statements.empty() && !statements.front().is_understood) {
      complaints_.Warn(absl::StrCat("the task ", Quoted(statements.front().words),
                                    " is not understood; write win or draw"));
    }
    for (const TaskStatement& statement : statements) {
      const TaskStatement& taken = statements.front();
      if (statement.stipulation == taken.stipulation ||
          taken.stipulation == Stipulation::kOtherTask)
        continue;
      complaints_.Warn(absl::StrCat(
          "the task is taken as \"", StipulationName(taken.stipulation), "\" from ", taken.source,
          ", but ", statement.source, " says \"",
          statement.words.empty() ? StipulationName(statement.stipulation) : statement.words,
          "\""));
    }
  }

  const RecordText& text_;
  const ReadingOptions& options_;
  bool is_typed_;
  GameRecord record_;
  Complaints complaints_;
  std::vector<Step> steps_;
  const PgnToken* fen_ = nullptr;
  std::size_t further_tags_ = 0;
};

}  // namespace

GameRecord BuildRecord(const RecordText& text, const TextInput& input) {
  return RecordBuilder(text, input).Build();
}

std::string StandardTagName(const std::string& name) {
  for (const char* const standard : kStandardTags) {
    if (absl::EqualsIgnoreCase(name, standard)) return standard;
  }
  for (const char* const known : {"Composer", "Stipulation", "Variant"}) {
    if (absl::EqualsIgnoreCase(name, known)) return known;
  }
  return name;
}

void AddTaskTags(std::string_view task, std::vector<Tag>& tags) {
  if (task.empty()) return;
  const TaskPhrase phrase = ParseTask(task);
  const std::string result = ResultOf(phrase.stipulation);
  const bool sets_result = result != "*" && TagValue(tags, "Result").empty();
  if (sets_result) tags.push_back({"Result", result});
  if (!sets_result || phrase.to_move || phrase.side == Color::kBlack)
    tags.push_back({"Stipulation", std::string(task)});
}

std::string AsMoveTextComment(std::string_view text) {
  if (text.empty()) return "";
  return absl::StrCat(
      "{", absl::StrReplaceAll(SingleSpaced(std::string(text)), {{"{", "("}, {"}", ")"}}), "} ");
}

Tag DateTag(std::string_view date) {
  // A spreadsheet may show the year as 1,921.
  const std::optional<int> year = YearIn(absl::StrReplaceAll(ToAbsl(date), {{",", ""}}));
  if (!year) return {"Date", std::string(date)};
  std::string whole = "????.??.??";
  const bool begins_with_year = date.starts_with(absl::StrCat(*year));
  whole.replace(0, 4, absl::StrCat(absl::Dec(*year, absl::kZeroPad4)));
  for (std::size_t at = 5; begins_with_year && at < whole.size(); at += 3) {
    const std::string_view part = date.substr(std::min(at - 1, date.size()), 4);
    const bool is_two_digits = part.size() >= 3 && absl::StrContains(".-/", part[0]) &&
                               absl::ascii_isdigit(part[1]) && absl::ascii_isdigit(part[2]) &&
                               (part.size() == 3 || !absl::ascii_isdigit(part[3]));
    if (!is_two_digits || part.substr(1, 2) > (at == 5 ? "12" : "31")) break;
    whole.replace(at, 2, part.substr(1, 2));
  }
  return {"Date", whole};
}

}  // namespace miner
