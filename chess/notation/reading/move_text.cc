#include "chess/notation/reading/move_text.h"

#include <utility>

#include "chess/notation/plain_marks.h"
#include "chess/notation/reading/move_reader.h"
#include "chess/notation/reading/numbered_lines.h"
#include "chess/notation/reading/slips.h"
#include "chess/notation/san.h"
#include "chess/notation/spelling.h"

namespace miner {
namespace {

constexpr std::size_t kMostSlips = 200;

class MoveTextPlayer {
 public:
  MoveTextPlayer(const MoveText& text, const ReadingOptions& options, Game& game,
                 Complaints& complaints)
      : text_(text),
        options_(options),
        game_(game),
        complaints_(complaints),
        lookahead_(options.language) {
    if (text.dialect != PgnLexer::Dialect::kTyped) return;
    const bool has_set_play = game.start().turn() == Color::kWhite && BeginsWithSetPlay(text.steps);
    lines_.emplace(game, has_set_play, lookahead_, complaints);
  }

  std::string Play() {
    for (std::span rest = text_.steps; !rest.empty(); rest = rest.subspan(1)) {
      line_ = rest.front().line;
      if (!complaints_.has_fault()) {
        const std::size_t slips = slips_.size();
        Take(rest);
        if (slips_.size() > slips) rest = rest.subspan(slips_.back().steps.size() - 1);
      } else if (rest.size() == 1 && rest.front().kind == Step::Kind::kResult) {
        result_ = rest.front().text;
      }
    }
    if (!resume_.empty()) Fail("a variation has no closing )");
    if (lines_) SortTypedLines();
    SpellOutMarks(game_);
    ReportSlips();
    return result_ == "*" ? "" : result_;
  }

 private:
  void Fail(absl::string_view message) { complaints_.Fail(message, line_); }

  void FailTooDeep() {
    Fail(absl::StrCat("variations may nest at most ", PgnReader::kDeepestNesting, " deep"));
  }

  void Take(std::span<const Step> rest) {
    const Step& step = rest.front();
    switch (step.kind) {
      case Step::Kind::kMove:
        return TakeMove(rest);
      case Step::Kind::kAlternative:
        return TakeAlternative(rest);
      case Step::Kind::kLabel:
        return TakeLabel(step.text);
      case Step::Kind::kSigns:
      case Step::Kind::kNag:
        return TakeNags(step);
      case Step::Kind::kComment:
        return TakeComment(step.text);
      case Step::Kind::kResult:
        return TakeResult(step.text);
      case Step::Kind::kOpen:
        return OpenVariation();
      case Step::Kind::kClose:
        return CloseVariation();
      case Step::Kind::kWarning:
        return complaints_.Warn(step.text, line_);
      case Step::Kind::kFault:
        return Fail(step.text);
    }
  }

  // Where a note goes: to the last move, or to the next if a line has just begun.
  Notes& CurrentNotes() { return awaits_move_ ? waiting_ : game_.notes(node_); }

  void TakeComment(const std::string& text) {
    if (lines_ && text.starts_with('/') && node_ != Game::kRoot && !awaits_move_)
      lines_->PointToNote(text.substr(1), node_);
    CurrentNotes().AddComment(text);
    CheckLength(CurrentNotes());
  }

  // A label that no move follows is mere prose.
  void TakeLabel(const std::string& label) {
    TakeComment(std::exchange(label_, label));
    note_ = lines_->MoveWithNote(label);
  }

  void CheckLength(const Notes& notes) {
    if (notes.comment.size() <= PgnLexer::kLongestComment) return;
    Fail(absl::StrCat("a move's comments may take at most ", PgnLexer::kLongestComment, " bytes"));
  }

  void TakeNags(const Step& step) {
    const Color next = game_.position(node_).turn();
    for (const Nag nag : step.nags) {
      // With no move to belong to, it could not be written back.
      if (node_ == Game::kRoot && !awaits_move_) {
        return TakeComment(step.text.empty() ? absl::StrCat("$", static_cast<int>(nag))
                                             : step.text);
      }
      const bool is_sign = step.kind == Step::Kind::kSigns;
      CurrentNotes().Add(is_sign ? ForTheRightSide(nag, awaits_move_ ? next : Opposite(next))
                                 : nag);
    }
  }

  void TakeResult(const std::string& result) {
    if (result == "*") return;
    if (lines_ && resume_.empty()) {
      typed_results_.emplace_back(node_, result);
    } else if (!resume_.empty()) {
      TakeComment(result);
    } else if (result_.empty()) {
      result_ = result;
    } else if (result != result_) {
      complaints_.Warn(absl::StrCat("the second result, ", result, ", is not used"), line_);
    }
  }

  // That of the main line, or failing that one that ends the text, unless it ends a try.
  void ChooseTypedResult() {
    const Game::Node end = lines_->EndOfMainLine();
    const bool ends_try = IsInTry(game_, node_);
    for (const auto& [node, result] : typed_results_) {
      if (result_.empty() && (node == end || (node == node_ && !ends_try))) {
        result_ = result;
      } else {
        game_.notes(node).AddComment(result);
      }
    }
  }

  // Placing and sorting typed lines may nest them, and join their comments.
  void SortTypedLines() {
    TakeComment(std::exchange(label_, {}));
    ChooseTypedResult();
    if (const std::vector<Game::Node> sorted = lines_->PutMainLinesFirst(); !sorted.empty()) {
      for (Slip& slip : slips_) slip.parent = sorted[static_cast<std::size_t>(slip.parent)];
    }
    std::vector<std::size_t> depths(game_.NodeCount());
    for (std::size_t i = 0; i < depths.size(); ++i) {
      const Game::Node node = Game::NodeAt(i);
      const Game::Node parent = game_.parent(node);
      const bool branches = i > 0 && game_.children(parent).front() != node;
      depths[i] = depths[static_cast<std::size_t>(parent)] + (branches ? 1 : 0);
      if (depths[i] > PgnReader::kDeepestNesting) return FailTooDeep();
      CheckLength(game_.notes(node));
    }
  }

  // Whether the line was a main line may show only once the whole text is read.
  void Stumble(Game::Node parent, std::span<const Step> rest, absl::string_view message) {
    const bool is_alternative = rest.front().kind == Step::Kind::kAlternative;
    const bool is_aside = awaits_move_ || is_alternative || (note_ && !label_.empty());
    std::optional<int> ply;
    if (lines_ && resume_.empty())
      ply = rest.front().ply ? rest.front().ply : lines_->WrittenPly(parent).value_or(0);
    slips_.push_back(
        {std::string(message), line_, parent, is_aside,
         is_alternative && !awaits_move_ ? rest.first(1) : RestOfLine(rest, ply),
         awaits_move_ ? std::exchange(waiting_, {}).comment : std::exchange(label_, {})});
    const bool is_principal =
        resume_.empty() && !is_aside &&
        (!lines_ || (parent == lines_->EndOfMainLine() && !IsInTry(game_, parent)));
    if (is_principal || slips_.size() > kMostSlips) Fail(message);
  }

  void ReportSlips() {
    if (slips_.empty()) return;
    const std::vector<bool> are_main = AreInMainLines(game_, slips_);
    for (std::size_t i = 0; i < slips_.size(); ++i) {
      const Slip& slip = slips_[i];
      if (are_main[i]) {
        complaints_.Fail(slip.message, slip.line);
      } else {
        complaints_.NoteSlip(slip.message, slip.line);
      }
      KeepAsComment(slip, game_);
    }
  }

  std::optional<Move> Parse(Game::Node parent, const std::string& san, std::span<const Step> rest) {
    const absl::StatusOr<Move> move = reader_.Read(parent, san, line_);
    if (move.ok()) return *move;
    Stumble(parent, rest, move.status().message());
    return std::nullopt;
  }

  [[nodiscard]] bool HasRoom() {
    if (game_.NodeCount() <= PgnReader::kMostMoves) return true;
    Fail(absl::StrCat("a game may have at most ", PgnReader::kMostMoves, " moves"));
    return false;
  }

  // A note may give one line after another, each without its number.
  [[nodiscard]] bool BeginsNoteAgain(std::span<const Step> rest) {
    if (!note_ || !resume_.empty() || game_.notes(node_).comment.empty()) return false;
    const auto run_from = [&](Game::Node node) {
      return lookahead_.LegalRun(game_.position(node), rest, lines_->WrittenPly(node));
    };
    return run_from(game_.parent(*note_)) > run_from(node_);
  }

  std::optional<Game::Node> ParentOfTyped(std::span<const Step> rest) {
    if (!label_.empty()) {
      if (const auto parent = lines_->ParentByLabel(label_, rest)) return parent;
      node_ = note_.value_or(node_);
    }
    if (!rest.front().ply) return BeginsNoteAgain(rest) ? game_.parent(*note_) : node_;
    const auto parent = lines_->ParentOf(rest, node_, awaits_move_ ? resume_.back() : node_);
    if (parent) return parent;
    const std::string message =
        NumberedText(rest.front()) + " follows no move of the number before";
    // It may go on with a line that a slip has cut short.
    if (slips_.empty() && resume_.empty() && !note_) {
      Fail(message);
    } else {
      Stumble(node_, rest, message);
    }
    return std::nullopt;
  }

  // In "2.c6,Kd6" the comma parts two moves of one side, and in "2.c6, Kd4" it does not.
  [[nodiscard]] bool IsAlternativeAfterComma(std::span<const Step> rest) {
    const Step& step = rest.front();
    if (!step.after_comma || step.ply || awaits_move_ || node_ == Game::kRoot || !label_.empty())
      return false;
    const Position& before = game_.position(game_.parent(node_));
    if (!ParseSan(before, reader_.InFull(step.text, node_), options_.language).ok()) return false;
    const std::optional<int> ply = lines_->WrittenPly(node_);
    return lookahead_.LegalRun(game_.position(node_), rest.subspan(1), ply) >=
           lookahead_.LegalRun(game_.position(node_), rest, ply);
  }

  void TakeMove(std::span<const Step> rest) {
    if (IsAlternativeAfterComma(rest)) return TakeAlternative(rest);
    const std::optional<Game::Node> parent = lines_ ? ParentOfTyped(rest) : node_;
    if (!parent || complaints_.has_fault() || !HasRoom()) return;
    const std::size_t count = game_.NodeCount();
    const bool is_played =
        IsAnyMove(rest.front().text) ? PlayAnyMove(*parent, rest) : PlayMove(*parent, rest);
    if (!is_played || game_.NodeCount() == count) return;
    if (!label_.empty()) {
      lines_->BeginLabelledLine(label_, node_);
      game_.notes(node_).before = std::exchange(label_, {});
    }
    if (!std::exchange(awaits_move_, false)) return;
    if (lines_) lines_->SetAside(node_);
    game_.notes(node_).before = std::move(waiting_.comment);
    game_.notes(node_).nags = std::move(waiting_.nags);
    waiting_ = {};
  }

  bool PlayMove(Game::Node parent, std::span<const Step> rest) {
    const std::string& text = rest.front().text;
    if (const auto both = lines_ ? reader_.TwoMovesIn(parent, text) : std::nullopt) {
      node_ = game_.AddMove(parent, both->first);
      AddAlternative(parent, both->second);
      return true;
    }
    const std::optional<Move> move = Parse(parent, text, rest);
    if (!move) return false;
    // A typed side line may begin by repeating moves.
    const std::optional<Game::Node> repeated =
        lines_ && !awaits_move_ ? RepeatedMove(parent, *move) : std::nullopt;
    node_ = repeated ? *repeated : game_.AddMove(parent, *move);
    return true;
  }

  // The moves that are given beside it are not meant.
  bool PlayAnyMove(Game::Node parent, std::span<const Step> rest) {
    const Position position = game_.position(parent);
    const Step& step = rest.front();
    std::vector<Move> moves = MovesFitting(position, step.text, options_.language);
    std::erase_if(moves, [&](const Move& move) { return game_.FindChild(parent, move); });
    if (moves.empty()) {
      Stumble(parent, rest, absl::StrCat(MoveNumber(position), Quoted(step.text), " fits no move"));
      return false;
    }
    std::optional<int> ply = lines_ ? lines_->WrittenPly(parent) : std::nullopt;
    if (ply) ++*ply;
    node_ = AddOpenMove(
        game_, parent, lookahead_.Choose(position, moves, rest.subspan(1), ply).move, moves.size());
    return true;
  }

  [[nodiscard]] std::optional<Game::Node> RepeatedMove(Game::Node parent, const Move& move) const {
    const std::optional<Game::Node> child = game_.FindChild(parent, move);
    return child && !lines_->IsAside(*child) ? child : std::nullopt;
  }

  Game::Node AddAlternative(Game::Node parent, const Move& move) {
    const Game::Node node = game_.AddMove(parent, move);
    game_.notes(node).Add(Marker::kOr);
    if (lines_) lines_->SetAside(node);
    return node;
  }

  void TakeAlternative(std::span<const Step> rest) {
    const std::string& text = rest.front().text;
    if (node_ == Game::kRoot && !awaits_move_)
      return Fail(Quoted(text) + " is an alternative to no move");
    if (!HasRoom()) return;
    const Game::Node last = awaits_move_ ? resume_.back() : node_;
    const std::optional<Move> move = Parse(game_.parent(last), reader_.InFull(text, last), rest);
    if (!move) return;
    const Game::Node node = AddAlternative(game_.parent(last), *move);
    if (!std::exchange(awaits_move_, false)) return;
    node_ = node;
    game_.notes(node).before = std::exchange(waiting_, {}).comment;
  }

  void OpenVariation() {
    if (awaits_move_ || (node_ == Game::kRoot && !lines_))
      return Fail("a variation must follow a move");
    if (resume_.size() == PgnReader::kDeepestNesting) return FailTooDeep();
    resume_.push_back(node_);
    node_ = game_.parent(node_);
    awaits_move_ = true;
  }

  void CloseVariation() {
    if (resume_.empty()) return Fail("this ) closes no variation");
    node_ = resume_.back();
    resume_.pop_back();
    // A variation of nothing but notes leaves just those.
    if (!std::exchange(awaits_move_, false)) return;
    const Notes notes = std::exchange(waiting_, {});
    TakeNags({.kind = Step::Kind::kNag, .nags = {notes.nags.begin(), notes.nags.end()}});
    TakeComment(notes.comment);
  }

  const MoveText& text_;
  const ReadingOptions& options_;
  Game& game_;
  Complaints& complaints_;
  Lookahead lookahead_;
  MoveReader reader_{game_, options_, complaints_, text_.first_move_hint};
  std::optional<NumberedLines> lines_;  // In typed text only.
  std::string label_;                   // Of the line that the next move begins.
  std::optional<Game::Node> note_;      // The move whose note is being read.
  std::vector<Slip> slips_;
  std::size_t line_ = 0;
  std::string result_;
  std::vector<std::pair<Game::Node, std::string>> typed_results_;
  Game::Node node_ = Game::kRoot;
  std::vector<Game::Node> resume_;  // The move before each open variation.
  bool awaits_move_ = false;
  Notes waiting_;
};

}  // namespace

std::string PlayMoveText(const MoveText& text, const ReadingOptions& options, Game& game,
                         Complaints& complaints) {
  return MoveTextPlayer(text, options, game, complaints).Play();
}

}  // namespace miner
