#include "chess/notation/reading/numbered_lines.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "chess/notation/san.h"
#include "chess/notation/study.h"
#include "chess/play/legal_moves.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

int PlyOf(const Position& position) {
  return 2 * position.move_number() + (position.turn() == Color::kBlack ? 1 : 0);
}

bool SpeaksOfThreat(const Notes& notes) {
  constexpr Nag kWithTheIdea{140};
  const std::string words = absl::AsciiStrToLower(notes.comment);
  return notes.Has(kWithTheIdea) || absl::StrContains(words, "thr") ||
         absl::StrContains(words, "droh");
}

// Popeye's "Kb6-c7" or "Kb6*c7". It always returns to the line last written, so there is no doubt.
bool IsLongNotation(std::string_view move) {
  return move.find_first_of("-*") != std::string_view::npos;
}

// The "B" of "Main B)".
std::string_view NameIn(std::string_view label) {
  return Trimmed(label.substr(label.rfind(' ') + 1), ")");
}

// A letter that is the same for all labels of one series, such as A), B) and C).
char SeriesOf(std::string_view name) {
  if (absl::ascii_isdigit(name.back())) return name.size() > 1 ? '2' : '1';
  const bool is_numeral = name.find_first_not_of("ivxIVX") == std::string_view::npos;
  if (absl::ascii_isupper(name.front())) return is_numeral ? 'I' : 'A';
  return is_numeral ? 'i' : 'a';
}

}  // namespace

Game::Node AddOpenMove(Game& game, Game::Node parent, const Move& move, std::size_t choices) {
  const Game::Node node = game.AddMove(parent, move);
  if (choices > 1) game.notes(node).AddComment(kOpenMoveMark);
  return node;
}

bool IsInTry(const Game& game, Game::Node node) {
  while (node != Game::kRoot && !game.notes(node).IsMarkedAsMistake()) node = game.parent(node);
  return node != Game::kRoot;
}

std::optional<Game::Node> NumberedLines::ParentOf(std::span<const Step> rest, Game::Node usual,
                                                  Game::Node last) {
  const Step& step = rest.front();
  const int usual_ply = PlyOf(game_.position(usual));
  if (!offset_) offset_ = usual_ply - *step.ply + (has_set_play_ ? 1 : 0);
  const int ply = *step.ply + *offset_;
  if (ply == usual_ply) return usual;
  if (++jumps_ > kMostJumps) {
    complaints_.Fail(absl::StrCat("at most ", kMostJumps, " moves may be numbered out of turn"));
    return usual;
  }
  // A threat is announced as such, or put in parentheses.
  const bool may_pass = last == Game::kRoot || last != usual || SpeaksOfThreat(game_.notes(last));
  if (may_pass && ply == PlyOf(game_.position(last)) + 1 && !game_.position(last).InCheck()) {
    const Game::Node pass = game_.AddLine(last, std::array{Move::Pass()});
    SetAside(pass);
    return pass;
  }
  // Of the places that the number allows, the one where the moves that follow are legal longest.
  std::vector<Game::Node> places = NodesAt(ply, last);
  const bool has_place = !places.empty();
  places.push_back(usual);
  std::vector<int> runs;
  runs.reserve(places.size());
  for (const Game::Node place : places)
    runs.push_back(lookahead_.LegalRun(game_.position(place), rest, step.ply));
  const bool fits_nowhere = std::all_of(runs.begin(), runs.end() - 1, std::logical_not());
  if (fits_nowhere && ply == usual_ply + 1 && last == usual) {
    if (const std::optional<Game::Node> reply = AddOmittedReply(last, rest)) return reply;
  }
  const auto best = std::max_element(runs.begin(), runs.end());
  const Game::Node place = places[static_cast<std::size_t>(best - runs.begin())];
  if (*best == 0) return has_place ? std::optional(place) : std::nullopt;
  if (place == usual) {
    complaints_.Warn(absl::StrCat(NumberedText(step), " is read as ",
                                  MoveNumber(game_.position(usual)), step.text));
    offset_ = usual_ply - *step.ply;
  } else if (std::count(runs.begin(), runs.end() - 1, *best) > 1 && !IsLongNotation(step.text) &&
             !IsInTry(game_, places[1])) {
    WarnOfDoubt(step, place);
  }
  return place;
}

std::optional<Game::Node> NumberedLines::AddOmittedReply(Game::Node last,
                                                         std::span<const Step> rest) {
  const Position position = game_.position(last);
  const MoveList replies = LegalMoves(position);
  if (position.turn() != Color::kBlack || replies.empty()) return std::nullopt;
  const Lookahead::Choice choice =
      lookahead_.Choose(position, {replies.begin(), replies.end()}, rest, rest.front().ply);
  if (choice.run == 0) return std::nullopt;
  return AddOpenMove(game_, last, choice.move, replies.size());
}

void NumberedLines::WarnOfDoubt(const Step& step, Game::Node place) {
  const Position& before = game_.position(game_.parent(place));
  const std::string after = place == Game::kRoot ? "from the start"
                                                 : absl::StrCat("after ", MoveNumber(before),
                                                                ToSan(before, game_.move(place)));
  complaints_.Warn(absl::StrCat(NumberedText(step),
                                " fits more than one line, and is read as a side line ", after,
                                "; parentheses would settle it"));
}

std::optional<Game::Node> NumberedLines::MoveWithNote(const std::string& label) const {
  const auto note = notes_.find(label);
  return note == notes_.end() ? std::nullopt : std::optional(note->second);
}

std::optional<Game::Node> NumberedLines::ParentByLabel(const std::string& label,
                                                       std::span<const Step> rest) {
  std::vector<Game::Node> places;
  const std::string_view name = NameIn(label);
  const bool begins_series = name.ends_with('1') || name == "A" || name == "a" || name == "I" ||
                             name == "i" || name == "Main";
  if (const std::optional<Game::Node> move = MoveWithNote(label)) {
    places = {game_.parent(*move), *move};
  } else if (const auto fellow = series_.find(SeriesOf(name));
             fellow != series_.end() && !begins_series) {
    places = {fellow->second};
  }
  const std::optional<int> ply = rest.front().ply;
  std::erase_if(places, [&](Game::Node place) { return ply && WrittenPly(place) != ply; });
  const auto by_run = [&](Game::Node a, Game::Node b) {
    return lookahead_.LegalRun(game_.position(a), rest, WrittenPly(a)) <
           lookahead_.LegalRun(game_.position(b), rest, WrittenPly(b));
  };
  if (places.empty()) return std::nullopt;
  return *std::max_element(places.begin(), places.end(), by_run);
}

void NumberedLines::BeginLabelledLine(const std::string& label, Game::Node first) {
  has_labels_ = true;
  if (MoveWithNote(label)) return SetAside(first);
  series_[SeriesOf(NameIn(label))] = game_.parent(first);
}

std::optional<int> NumberedLines::WrittenPly(Game::Node parent) const {
  if (!offset_) return std::nullopt;
  return PlyOf(game_.position(parent)) - *offset_;
}

// In the line last written, then in the main line.
std::vector<Game::Node> NumberedLines::NodesAt(int ply, Game::Node last) const {
  std::vector<Game::Node> nodes;
  for (Game::Node node : {last, EndOfMainLine()}) {
    while (node != Game::kRoot && PlyOf(game_.position(node)) > ply) node = game_.parent(node);
    if (PlyOf(game_.position(node)) == ply && (nodes.empty() || nodes.front() != node))
      nodes.push_back(node);
  }
  return nodes;
}

std::optional<Game::Node> NumberedLines::Continuation(Game::Node node) const {
  std::optional<Game::Node> bad;
  for (const Game::Node child : game_.children(node)) {
    if (asides_.contains(child)) continue;
    if (!game_.notes(child).IsMarkedAsMistake()) return child;
    if (!bad) bad = child;
  }
  return bad;
}

Game::Node NumberedLines::EndOfMainLine() const {
  Game::Node node = Game::kRoot;
  while (const std::optional<Game::Node> next = Continuation(node)) node = *next;
  return node;
}

std::vector<Game::Node> NumberedLines::PutMainLinesFirst() {
  const std::span<const Game::Node> keys = game_.children(Game::kRoot);
  if (jumps_ == 0 && !has_labels_ && (keys.empty() || !IsAside(keys.front()))) return {};
  // PGN cannot begin a variation where its line has ended.
  if (const Game::Node end = EndOfMainLine(); !game_.children(end).empty()) {
    game_.notes(end).Add(Marker::kEnd);
  }
  Game sorted(game_.start());
  sorted.notes(Game::kRoot) = game_.notes(Game::kRoot);
  std::vector<Game::Node> originals = {Game::kRoot};
  for (std::size_t i = 0; i < originals.size(); ++i) {
    const std::span<const Game::Node> written = game_.children(originals[i]);
    std::vector<Game::Node> children(written.begin(), written.end());
    const std::optional<Game::Node> first = Continuation(originals[i]);
    std::stable_partition(children.begin(), children.end(),
                          [&](Game::Node child) { return child == first; });
    for (const Game::Node child : children) {
      Notes notes = game_.notes(child);
      if (child == children.front())
        sorted.notes(Game::NodeAt(i)).AddComment(std::exchange(notes.before, {}));
      sorted.notes(sorted.AddMove(Game::NodeAt(i), game_.move(child))) = std::move(notes);
      originals.push_back(child);
    }
  }
  game_ = std::move(sorted);
  std::vector<Game::Node> renumbered(originals.size());
  for (std::size_t i = 0; i < originals.size(); ++i)
    renumbered[static_cast<std::size_t>(originals[i])] = Game::NodeAt(i);
  return renumbered;
}

}  // namespace miner
