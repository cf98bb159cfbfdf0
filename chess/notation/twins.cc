#include "chess/notation/twins.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "chess/notation/asides.h"
#include "chess/notation/fen.h"
#include "chess/notation/part_labels.h"
#include "chess/notation/pgn_writer.h"
#include "chess/notation/reading/record_builder.h"
#include "chess/notation/spelling.h"
#include "chess/notation/study.h"
#include "chess/notation/twin_changes.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

bool BeginsWithKey(std::string_view solution) {
  return solution.size() > 2 && !solution.starts_with("1..") && !solution.starts_with("1.-") &&
         !solution.starts_with("1. ..");
}

// As against a label of a line, or of an item in some prose.
bool IsSurelyAPart(const PartText& part, std::string_view text) {
  return BeginsLikeTwinChange(part.change) ||
         (text[part.label] != 'B' && part.change.empty() && BeginsWithKey(part.solution));
}

// What follows "Twin:" or the like.
std::optional<std::string_view> AfterWordForTwin(std::string_view text) {
  const std::string lower = absl::AsciiStrToLower(ToAbsl(text));
  const std::size_t word = std::min(lower.find("twin"), lower.find("zwilling"));
  if (word == std::string::npos) return std::nullopt;
  return Trimmed(text.substr(std::min(lower.find_first_of(": ", word), text.size())), ": ");
}

// Gathers what the tags and the comments say of each part.
class TwinTexts {
 public:
  TwinTexts(const GameRecord& record, Language language)
      : board_(record.setup.value().board), language_(language) {
    for (const Tag& tag : record.tags) {
      if (absl::StartsWithIgnoreCase(tag.name, "Twin")) AddTwinsTag(tag.value);
      // So earlier versions kept Olive's.
      if (tag.name.starts_with("OliveTwins") && tag.name.size() == 11)
        AddTwinsTag(absl::StrCat(absl::AsciiStrToLower(tag.name.substr(10)), ") ", tag.value));
    }
    for (const char* const name : {"Stipulation", "Event", "Black"})
      Add(TagValue(record.tags, name), name[0] == 'S' ? Place::kHeading : Place::kPlay);
    AddComment(record.unplayed, Place::kHeading);
    if (!record.game) return;
    const Game& game = *record.game;
    for (std::size_t i = 0; i < game.NodeCount(); ++i) {
      const Game::Node node = Game::NodeAt(i);
      AddComment(game.notes(node).comment, i == 0 ? Place::kHeading : Place::kPlay);
      if (i > 0 && game.parent(node) == Game::kRoot) AddVariation(game, node);
    }
  }

  [[nodiscard]] const std::vector<PartText>& parts() const { return parts_; }

 private:
  enum class Place : std::uint8_t { kTwinsTag, kHeading, kPlay };

  [[nodiscard]] bool IsPart(const PartText& part, std::string_view text, Place place) const {
    // "1st prize (twin B)" says only that this study is a part.
    if (place == Place::kTwinsTag) return true;
    if (AfterWordForTwin(text) && (place == Place::kHeading || NamesASquare(part.change)))
      return true;
    const bool is_readable =
        !part.change.empty() && ReadTwinChange(part.change, board_, language_).ok();
    if (place == Place::kPlay) {
      return (BeginsLikeTwinChange(part.change) && NamesASquare(part.change)) ||
             (BeginsWithKey(part.solution) && (is_readable || part.index < parts_.size()));
    }
    // The diagram needs no label, but the first item of a list has one.
    const bool is_first_label = text[part.label] == 'b' && !absl::StrContains(ToAbsl(text), "a)") &&
                                (part.solution.empty() || BeginsWithKey(part.solution));
    return part.index < parts_.size() || IsSurelyAPart(part, text) || is_readable ||
           is_first_label || absl::StrContains(ToAbsl(text), "iagram") || NamesASquare(part.change);
  }

  void Add(std::string_view text, Place place) {
    const std::vector<PartText> found = PartTexts(text, std::max<std::size_t>(parts_.size(), 1));
    const auto second = std::find_if(found.begin(), found.end(),
                                     [](const PartText& part) { return part.index > 0; });
    if (second == found.end()) return AddUnlabelled(text);
    if (!IsPart(*second, text, place)) return;
    for (const PartText& part : found) {
      parts_.resize(std::max(parts_.size(), part.index + 1));
      PartText& known = parts_[part.index];
      const bool is_diagram =
          part.index == 0 && place != Place::kTwinsTag && !BeginsLikeTwinChange(part.change);
      if (known.change.empty() && !is_diagram) known.change = part.change;
      if (known.solution.empty()) known.solution = part.solution;
      known.is_continued = known.is_continued || part.is_continued;
    }
  }

  // "Twin: wKd7 to h8".
  void AddUnlabelled(std::string_view text) {
    const std::string change(AfterWordForTwin(text).value_or(""));
    if (parts_.empty() && NamesASquare(change.substr(0, 20))) Add("b) " + change, Place::kTwinsTag);
  }

  void AddTwinsTag(const std::string& value) {
    const std::size_t known = std::max<std::size_t>(parts_.size(), 1);
    if (!PartTexts(value, known).empty()) return Add(value, Place::kTwinsTag);
    if (BeginsLikeTwinChange(value)) Add("b) " + value, Place::kTwinsTag);
  }

  void AddComment(const std::string& comment, Place place) {
    if (comment.empty()) return;
    Add(WithoutAsides(comment), place);
    for (const std::string& aside : AsidesIn(comment)) Add(aside, place);
  }

  // A part's solution may stand as a variation, where its moves are legal in the diagram too.
  void AddVariation(const Game& game, Game::Node first) {
    const std::string& label = game.notes(first).before;
    if (PartTexts(label, std::max<std::size_t>(parts_.size(), 1)).empty()) return;
    Game line(game.start());
    line.AddLine(line.AddMove(Game::kRoot, game.move(first)), game.MovesOf(game.MainLine(first)));
    if (parts_.empty() && !BeginsLikeTwinChange(PartTexts(label).at(0).change)) return;
    Add(absl::StrCat(label, " ", ToMoveText(line)), Place::kHeading);
  }

  Board board_;
  Language language_;
  std::vector<PartText> parts_;
};

// The diagram's task, as far as the change leaves it.
void AddTaskOfPart(const StudyHeading& heading, const TwinChange& change, std::vector<Tag>& tags) {
  const bool is_own = change.task.stipulation != Stipulation::kUnknown;
  Stipulation stipulation = is_own ? change.task.stipulation : heading.stipulation;
  Color side = change.task.side.value_or(heading.side);
  if (change.is_duplex) side = Opposite(side);
  if (stipulation == Stipulation::kOtherTask)
    return tags.push_back({"Stipulation", is_own ? change.other_task : heading.task});
  if (stipulation == Stipulation::kWin || stipulation == Stipulation::kBlackWins) {
    if (is_own && stipulation == Stipulation::kBlackWins) side = Color::kBlack;
    stipulation = side == Color::kWhite ? Stipulation::kWin : Stipulation::kBlackWins;
  }
  tags.push_back({"Result", ResultOf(stipulation)});
  if (side == Color::kBlack) tags.push_back({kTaskOfTag, ColorName(side)});
}

GameRecord RecordOfPart(const GameRecord& diagram, const std::string& place,
                        const TwinChange& change, const std::string& solution,
                        const ReadingOptions& options) {
  std::vector<Tag> tags = diagram.tags;
  std::erase_if(tags, [](const Tag& tag) {
    return tag.name == "FEN" || tag.name == "Result" || tag.name == "Stipulation" ||
           tag.name == kTaskOfTag || tag.name == kTwinsTag ||
           (tag.name == "Black" && EndOfHhdbCode(tag.value));
  });
  AddTaskOfPart(diagram.game ? HeadingOf(*diagram.game) : HeadingOf(diagram.tags), change, tags);
  const Color turn = diagram.setup.value().turn;
  Setup setup{.board = change.board,
              .turn = change.task.to_move.value_or(change.is_duplex ? Opposite(turn) : turn)};
  setup.en_passant = Square::Parse(TagValue(tags, "EnPassant"));
  std::string fen = ToFen(setup);
  // Then the solution may give Black the move.
  if (setup.turn == Color::kWhite && !setup.en_passant) fen.resize(fen.find(' '));
  tags.push_back({"FEN", fen});
  return AssembleGame(place, std::move(tags), solution, options);
}

}  // namespace

std::vector<TwinPart> PartsOf(const GameRecord& record, const ReadingOptions& options) {
  if (!record.setup || !TagValue(record.tags, kPartTag).empty()) return {};
  const TwinTexts texts(record, options.language);
  std::vector<TwinPart> parts;
  absl::StatusOr<TwinChange> last = TwinChange{record.setup->board, {}, {}};
  for (const PartText& text : texts.parts()) {
    const char letter = static_cast<char>('a' + parts.size());
    const std::string place = absl::StrCat(record.place, ", part ", std::string(1, letter), ")");
    TwinPart& part = parts.emplace_back(TwinPart{letter, text.change, {place, {}, {}, {}, {}, {}}});
    const bool is_continued = text.is_continued || IsContinuedChange(text.change);
    if (!is_continued || last.ok()) {
      last = ReadTwinChange(text.change, is_continued ? last->board : record.setup->board,
                            options.language);
    }
    const bool has_own_moves = record.game && record.game->NodeCount() > 1;
    if (letter == 'a' && last.ok() && last->board == record.setup->board &&
        (has_own_moves || text.solution.empty())) {
      part = {letter, "", record};
    } else if (letter != 'a' && text.change.empty()) {
      part.obstacle = "nothing says how it differs from the diagram";
    } else if (last.ok()) {
      part.record = RecordOfPart(record, place, *last, text.solution, options);
    } else {
      part.obstacle = absl::StrCat("the change ", Quoted(text.change), " cannot be made, since ",
                                   last.status().message());
    }
  }
  return parts;
}

std::string WithOtherPartsAside(std::string_view solution, std::string_view twins) {
  // A comment in front is left alone.
  const std::size_t start = solution.starts_with('{') ? solution.find('}') + 1 : 0;
  const std::string_view text = solution.substr(start);
  const std::vector<PartText> changes = PartTexts(twins);
  const bool is_zero_position = !changes.empty() && changes.front().index == 0;
  const std::vector<PartText> parts = PartTexts(text);
  const auto second =
      std::find_if(parts.begin(), parts.end(), [](const PartText& part) { return part.index > 0; });
  std::size_t cut = is_zero_position ? 0 : text.size();
  if (!is_zero_position && second != parts.end()) {
    const bool is_part = IsSurelyAPart(*second, text) ||
                         (BeginsWithKey(second->solution) && !second->change.empty()) ||
                         (!twins.empty() && text[second->label] == 'b');
    const std::string_view before = text.substr(0, second->label);
    const bool is_in_comment = std::count(before.begin(), before.end(), '{') >
                               std::count(before.begin(), before.end(), '}');
    if (is_part && !is_in_comment) cut = second->label;
    if (cut > 0 && cut < text.size() && (text[cut - 1] == '+' || text[cut - 1] == '(')) --cut;
  }
  if (cut == text.size()) return std::string(solution);
  return absl::StrCat(ToAbsl(solution.substr(0, start)),
                      AsMoveTextComment(AsAside(text.substr(cut))), ToAbsl(text.substr(0, cut)));
}

}  // namespace miner
