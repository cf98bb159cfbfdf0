#include "chess/notation/pgn_reader.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "chess/notation/pgn_words.h"
#include "chess/notation/reading/complaints.h"
#include "chess/notation/reading/record_builder.h"
#include "chess/notation/reading/steps.h"
#include "chess/notation/spelling.h"
#include "chess/notation/task_phrases.h"
#include "chess/notation/twins.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

// Past these limits one fault stands for all further tokens.
void KeepToken(PgnToken&& token, std::vector<PgnToken>& tokens, std::size_t& bytes) {
  constexpr std::size_t kMostTokens = 1'000'000;
  constexpr std::size_t kMostBytes = 64 << 20;
  if (tokens.size() > kMostTokens || bytes > kMostBytes) return;
  bytes += token.text.size() + token.name.size();
  if (tokens.size() == kMostTokens || bytes > kMostBytes) {
    token = {PgnToken::Kind::kFault,
             absl::StrCat("a game may have at most ", kMostTokens, " words and 64 MiB"), "",
             token.line};
  }
  tokens.push_back(std::move(token));
}

bool IsResult(const PgnToken& token) {
  return token.kind == PgnToken::Kind::kWord && token.text.size() <= 7 && !token.text.empty() &&
         token.text[0] < 'A' && token.text.back() != '.' &&
         !SplitPgnWord(token.text).result.empty();
}

// What may follow a result without being a move.
bool IsRemark(const PgnToken& token) {
  return token.kind == PgnToken::Kind::kComment || IsResult(token) ||
         (token.kind == PgnToken::Kind::kWord && IsClosingWord(Trimmed(token.text, ".!")));
}

}  // namespace

// Finds the tokens of one game.
class PgnReader::GameScanner {
 public:
  explicit GameScanner(PgnReader& reader) : reader_(reader) {
    constexpr std::size_t kUsualWords = 256;
    text_.moves.reserve(kUsualWords);
  }

  // Nothing at the end of the input.
  std::optional<GameRecord> Scan() {
    ReadToResult();
    if (text_.place.empty() || !reader_.input_.status().ok()) return std::nullopt;
    if (has_result_) ReadAfterResult();
    GameRecord record = BuildRecord(text_, reader_.input_);
    // What follows a faulty game's result is dropped with it, as that may be a variation's result.
    while (!record.fault.ok() && Peek().kind != Kind::kTag && Peek().kind != Kind::kEnd) Take();
    Complaints complaints(record, &reader_.input_);
    for (const PgnToken& comment : skipped_) {
      complaints.Warn(absl::StrCat(Quoted(comment.text), " belongs to no game, and is skipped"),
                      comment.line);
    }
    if (!has_result_ && record.fault.ok() && IsLast()) {
      complaints.Warn("the last game ends without a result, so the file may be cut short",
                      last_line_);
    }
    return record;
  }

  [[nodiscard]] bool HasTags() const { return !tag_names_.empty(); }
  [[nodiscard]] bool IsLast() { return Peek().kind == Kind::kEnd; }

 private:
  using Kind = PgnToken::Kind;

  const PgnToken& Peek(std::size_t index = 0) {
    while (reader_.ahead_.size() <= index) reader_.ahead_.push_back(reader_.lexer_.Next());
    return reader_.ahead_[index];
  }

  PgnToken Take() {
    if (reader_.ahead_.empty()) return reader_.lexer_.Next();
    PgnToken token = std::move(reader_.ahead_.front());
    reader_.ahead_.pop_front();
    return token;
  }

  [[nodiscard]] bool BelongsToNextGame(const PgnToken& tag) const {
    if (!in_tags_) return true;
    const std::string name = StandardTagName(tag.name);
    const auto same = std::find(tag_names_.begin(), tag_names_.end(), name);
    return same != tag_names_.end() &&
           (tag.after_empty_line || name == "FEN" || same == tag_names_.begin());
  }

  void ReadToResult() {
    int depth = 0;
    while (!has_result_) {
      PgnToken token = Take();
      if (token.kind == Kind::kEnd || (token.kind == Kind::kTag && BelongsToNextGame(token))) {
        return reader_.ahead_.push_front(std::move(token));
      }
      if (text_.place.empty() && token.kind == Kind::kComment) {
        ReadHeadline(std::move(token));
        continue;
      }
      if (text_.place.empty()) text_.place = reader_.input_.Place(token.line);
      last_line_ = token.line;
      if (token.kind == Kind::kTag && tag_names_.size() <= 2 * kMostTags)
        tag_names_.push_back(StandardTagName(token.name));
      const bool is_among_tags =
          token.kind == Kind::kTag || (token.kind == Kind::kFault && in_tags_);
      if (!is_among_tags && token.kind != Kind::kComment) in_tags_ = false;
      if (token.kind == Kind::kOpen) ++depth;
      if (token.kind == Kind::kClose) --depth;
      has_result_ = depth <= 0 && IsResult(token);
      KeepToken(std::move(token), is_among_tags ? text_.tags : text_.moves, bytes_);
    }
  }

  // A comment in front of the tags belongs to no game, unless it sets a task.
  void ReadHeadline(PgnToken comment) {
    if (FindTask(comment.text).stipulation != Stipulation::kUnknown) {
      KeepToken(std::move(comment), text_.moves, bytes_);
    } else {
      Skip(std::move(comment));
    }
  }

  void Skip(PgnToken comment) {
    if (!comment.text.empty() && skipped_.size() <= Complaints::kMostWarnings)
      skipped_.push_back(std::move(comment));
  }

  // What shares the result's line is about this game, unless it begins another. Remarks that end
  // the file are about nothing.
  void ReadAfterResult() {
    while (IsRemark(Peek()) && Peek().line == last_line_) KeepToken(Take(), text_.moves, bytes_);
    std::size_t remarks = 0;
    while (remarks <= Complaints::kMostWarnings && IsRemark(Peek(remarks))) ++remarks;
    if (Peek(remarks).kind != Kind::kEnd && remarks <= Complaints::kMostWarnings) return;
    for (; remarks > 0; --remarks) Skip(Take());
  }

  PgnReader& reader_;
  RecordText text_{""};
  std::vector<std::string> tag_names_;
  std::vector<PgnToken> skipped_;
  std::size_t bytes_ = 0;
  std::size_t last_line_ = 0;
  bool in_tags_ = true;
  bool has_result_ = false;
};

std::optional<GameRecord> PgnReader::Next() {
  std::vector<std::string> skipped;
  while (true) {
    GameScanner scanner(*this);
    std::optional<GameRecord> record = scanner.Scan();
    if (!record) return record;
    // Such as a title above the first game.
    const bool is_stray = !scanner.HasTags() && record->game && record->game->NodeCount() == 1;
    if (is_stray && (record->fault.ok() || !scanner.IsLast())) {
      if (skipped.size() < Complaints::kMostWarnings)
        skipped.push_back(record->place + ": text that belongs to no game is skipped");
      continue;
    }
    record->warnings.insert(record->warnings.begin(), skipped.begin(), skipped.end());
    // Then nothing shows that the initial position was meant.
    if (!record->fault.ok() && record->game && record->game->NodeCount() == 1 &&
        TagValue(record->tags, "FEN").empty()) {
      record->game.reset();
      record->setup.reset();
    }
    return record;
  }
}

GameRecord AssembleGame(const std::string& place, std::vector<Tag> tags, std::string_view move_text,
                        const ReadingOptions& options) {
  ReadingOptions decoded = options;
  decoded.encoding.clear();
  TextInput input = TextInput::FromBytes(WithOtherPartsAside(move_text, TagValue(tags, kTwinsTag)),
                                         place, decoded);
  RecordText text{.place = place, .dialect = PgnLexer::Dialect::kTyped};
  for (Tag& tag : tags)
    text.tags.push_back({PgnToken::Kind::kTag, std::move(tag.value), std::move(tag.name)});
  PgnLexer lexer(input, text.dialect);
  std::size_t bytes = 0;
  for (PgnToken token = lexer.Next(); token.kind != PgnToken::Kind::kEnd; token = lexer.Next()) {
    KeepToken(std::move(token), text.moves, bytes);
  }
  if (!input.status().ok())
    text.moves.push_back({PgnToken::Kind::kFault, "the solution is not text"});
  return BuildRecord(text, input);
}

absl::StatusOr<Game> ParsePgn(std::string_view text) {
  TextInput input = TextInput::FromBytes(std::string(text), "PGN");
  std::optional<GameRecord> record = PgnReader(input).Next();
  if (!input.status().ok()) return input.status();
  if (!record) return absl::InvalidArgumentError("the PGN holds no game");
  if (!record->fault.ok()) return record->fault;
  return *std::move(record->game);
}

}  // namespace miner
