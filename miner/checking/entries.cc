#include "miner/checking/entries.h"

#include "absl/strings/str_cat.h"
#include "chess/history/codex.h"
#include "chess/notation/twins.h"
#include "platform/status.h"

namespace miner {
namespace {

// Any free text may hold a name, so only the markers and the glyphs are kept.
Notes Anonymous(const Notes& notes) {
  Notes kept;
  kept.nags = notes.nags;
  for (const Marker marker :
       {Marker::kMain, Marker::kEnd, Marker::kCook, Marker::kOr, Marker::kMinorDual}) {
    if (notes.Has(marker)) kept.Add(marker);
  }
  if (IsOpenMove(notes)) kept.AddComment(kOpenMoveMark);
  return kept;
}

std::vector<Tag> TagsOfTask(const StudyHeading& heading) {
  std::vector<Tag> tags = {{"Result", ResultOf(heading.stipulation)}};
  if (heading.side == Color::kBlack) tags.push_back({kTaskOfTag, ColorName(heading.side)});
  return tags;
}

Game Anonymous(const Game& game, const StudyHeading& heading) {
  Game kept(game.start());
  for (const Tag& tag : TagsOfTask(heading)) kept.SetTag(tag.name, tag.value);
  StateRights(StatedRightsOf(game.tags()), kept);
  for (std::size_t index = 1; index < game.NodeCount(); ++index) {
    const Game::Node node = Game::NodeAt(index);
    kept.notes(kept.AddMove(game.parent(node), game.move(node))) = Anonymous(game.notes(node));
  }
  return kept;
}

// The name of the file goes too, and so does every message that quotes the file.
void Anonymize(CheckedStudy& study) {
  const StudyHeading named = std::exchange(study.heading, {});
  study.heading.stipulation = named.stipulation;
  study.heading.side = named.side;
  if (study.part) study.part->change.clear();
  if (!study.fault.empty())
    study.fault = "This part was not judged; the reason may hold names, and is left out";

  const GameRecord read = std::exchange(study.record, {});
  GameRecord& record = study.record;
  record.place = absl::StrCat("entry ", study.Label());
  record.tags = TagsOfTask(study.heading);
  record.setup = read.setup;
  if (read.game) record.game = Anonymous(*read.game, study.heading);
  if (!read.slips.empty())
    record.slips = {
        "A side line cannot be read to its end; the reason may hold names, and is left out"};
  if (!read.warnings.empty()) {
    record.warnings = {record.place +
                       ": it was read with warnings, which may hold names and are left out"};
  }
  if (read.fault.ok()) return;
  const absl::Status cause =
      read.setup && !read.game
          ? Position::FromSetup(*read.setup).status()
          : absl::InvalidArgumentError(
                "it cannot be read to the end; the reason may hold names, and is left out");
  record.fault = absl::InvalidArgumentError(absl::StrCat(record.place, ": ", cause.message()));
}

CheckedStudy EntryOf(int number, GameRecord record) {
  CheckedStudy study{number, record.game ? HeadingOf(*record.game) : HeadingOf(record.tags)};
  study.setup = record.game ? record.game->start().setup() : record.setup.value_or(Setup());
  if (const std::string letter = TagValue(record.tags, kPartTag);
      letter.size() == 1 && letter >= "a" && letter <= "z") {
    study.part = {letter.front()};
  }
  study.record = std::move(record);
  return study;
}

// The study itself, unless it is a twin.
std::vector<CheckedStudy> PartsOfEntry(CheckedStudy whole, const ReadingOptions& options) {
  std::vector<CheckedStudy> parts;
  for (TwinPart& part : PartsOf(whole.record, options)) {
    CheckedStudy& study = parts.emplace_back(EntryOf(whole.number, std::move(part.record)));
    study.part = {part.letter, std::move(part.change)};
    if (part.obstacle.empty()) continue;
    study.heading = whole.heading;
    study.setup = whole.setup;
    study.fault = "This part was not judged: " + part.obstacle;
  }
  if (parts.empty()) parts.push_back(std::move(whole));
  return parts;
}

}  // namespace

absl::StatusOr<Entries> ReadEntries(StudyReader& reader, bool anonymize, Progress& progress) {
  Entries entries;
  int number = 0;
  while (std::optional<GameRecord> next = reader.Next()) {
    MINER_RETURN_IF_ERROR(CheckNotStopped(&progress));
    CheckedStudy whole = EntryOf(++number, *std::move(next));
    for (CheckedStudy& study : PartsOfEntry(std::move(whole), reader.options())) {
      if (anonymize) Anonymize(study);
      const GameRecord& record = study.record;
      for (const std::string& warning : record.warnings) progress.Warn(warning);
      const bool is_illegal = record.setup && !Position::FromSetup(*record.setup).ok();
      if (!record.fault.ok() && !is_illegal) entries.errors.emplace_back(record.fault.message());
      if (is_illegal) study.verdict = Verdict::kIllegal;
      if (!record.fault.ok()) study.fault = std::string(record.fault.message());
      if (record.game || is_illegal || study.part) entries.studies.push_back(std::move(study));
    }
  }
  MINER_RETURN_IF_ERROR(reader.status());
  return entries;
}

}  // namespace miner
