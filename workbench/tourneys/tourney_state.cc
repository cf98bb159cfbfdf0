#include "workbench/tourneys/tourney_state.h"

#include <map>
#include <set>

#include "chess/notation/study.h"
#include "platform/status.h"

namespace miner {
namespace {

template <typename T>
void Amend(T& value, const std::optional<T>& amended) {
  if (amended) value = *amended;
}

// A number that was given stays, whatever a later reading makes of the file.
std::vector<EntryVersion> CountedEntries(const StudySource& source, const std::string& saved,
                                         std::optional<int> count) {
  EntryFile file = ReadEntryFile(source);
  const std::size_t wanted = count ? static_cast<std::size_t>(*count) : file.entries.size();
  EntryVersion missing{.file = source.text};
  missing.record.fault = file.status;
  missing.record.fault.Update(absl::InvalidArgumentError(
      source.text + " now reads as fewer studies than at first; add this one as a correction"));
  if (wanted > 0 && file.entries.size() > wanted) {
    file.entries[wanted - 1].record.warnings.push_back(
        source.text + " now reads as more studies than at first; the last ones are left out");
  }
  file.entries.resize(wanted, missing);
  for (EntryVersion& version : file.entries) version.saved = saved;
  return std::move(file.entries);
}

void PlaceEntries(std::vector<EntryVersion> versions, int first,
                  std::vector<TourneyEntry>& entries) {
  auto index = static_cast<std::size_t>(first - 1);
  for (EntryVersion& version : versions) {
    if (entries.size() <= index) entries.resize(index + 1);
    entries[index++].versions.push_back(std::move(version));
  }
}

void NameComposer(GameRecord& record, const std::string& composer) {
  for (const char* const name : {"White", "Composer"}) {
    std::erase_if(record.tags, [name](const Tag& tag) { return tag.name == name; });
    record.tags.push_back({name, composer});
    if (record.game) record.game->SetTag(name, composer);
  }
}

// A correction seldom repeats the composer's name.
void CompleteEntry(TourneyEntry& entry, const std::string& named) {
  if (entry.versions.empty()) {
    entry.versions.emplace_back().record.fault =
        absl::DataLossError("this entry was lost when the library was damaged");
  }
  std::string earlier;
  for (EntryVersion& version : entry.versions) {
    const std::string own = version.Heading().ComposerText();
    if (own.empty() && !earlier.empty()) NameComposer(version.record, earlier);
    if (!own.empty()) earlier = own;
  }
  if (!named.empty()) NameComposer(entry.versions.back().record, named);
}

// Entries that the judge has not placed come last.
std::vector<int> WholeOrder(const std::vector<int>& given, int entries) {
  std::set<int> left;
  for (int number = 1; number <= entries; ++number) left.insert(number);
  std::vector<int> order;
  for (const int number : given) {
    if (left.erase(number) > 0) order.push_back(number);
  }
  order.insert(order.end(), left.begin(), left.end());
  return order;
}

}  // namespace

std::vector<const TourneyEntry*> TourneyState::Awarded() const {
  std::vector<const TourneyEntry*> awarded;
  for (const int number : order) {
    const TourneyEntry& entry = entries[static_cast<std::size_t>(number - 1)];
    if (!entry.is_withdrawn && !entry.distinction.empty()) awarded.push_back(&entry);
  }
  return awarded;
}

absl::StatusOr<TourneyState> HeadOf(const Tourney& tourney) {
  const StudySource& first = tourney.source;
  TourneyState state{.id = tourney.id,
                     .saved = tourney.saved,
                     .changed = tourney.saved,
                     .name = first.text,
                     .is_named_after_file = !first.contents.value().empty(),
                     .encoding = first.reading.encoding};
  for (const KeptAmendment& kept : tourney.amendments) {
    MINER_ASSIGN_OR_RETURN(const Amendment amendment, ParseAmendment(kept.text));
    state.changed = kept.saved;
    if (amendment.name) state.is_named_after_file = false;
    Amend(state.name, amendment.name);
    Amend(state.judge, amendment.judge);
    Amend(state.preface, amendment.preface);
    Amend(state.encoding, amendment.encoding);
    Amend(state.tolerance, amendment.tolerance);
    Amend(state.indicators, amendment.indicators);
    Amend(state.order, amendment.order);
    if (amendment.count && !amendment.file) state.first_count = amendment.count;
  }
  return state;
}

absl::StatusOr<TourneyState> StateOf(const Tourney& tourney) {
  MINER_ASSIGN_OR_RETURN(TourneyState state, HeadOf(tourney));
  StudySource first = tourney.source;
  first.reading.encoding = state.encoding;
  PlaceEntries(CountedEntries(first, tourney.saved, state.first_count), 1, state.entries);
  std::map<int, std::string> composers;
  for (const KeptAmendment& kept : tourney.amendments) {
    MINER_ASSIGN_OR_RETURN(const Amendment amendment, ParseAmendment(kept.text));
    if (!amendment.entry) continue;
    const int number = *amendment.entry;
    if (amendment.file) {
      const StudySource source{*amendment.file,
                               {state.encoding, amendment.language.value_or(Language::kEnglish)},
                               kept.contents};
      PlaceEntries(CountedEntries(source, kept.saved, amendment.count), number, state.entries);
    }
    if (static_cast<std::size_t>(number) > state.entries.size()) continue;
    TourneyEntry& entry = state.entries[static_cast<std::size_t>(number - 1)];
    Amend(composers[number], amendment.composer);
    Amend(entry.distinction, amendment.distinction);
    Amend(entry.comment, amendment.comment);
    Amend(entry.is_withdrawn, amendment.withdrawn);
  }
  int number = 0;
  for (TourneyEntry& entry : state.entries) {
    entry.number = ++number;
    CompleteEntry(entry, composers[number]);
  }
  state.order = WholeOrder(state.order, number);
  return state;
}

}  // namespace miner
