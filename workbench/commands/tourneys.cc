#include "workbench/commands/tourneys.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "chess/notation/study.h"
#include "platform/status.h"
#include "workbench/library/library_keeper.h"
#include "workbench/library/library_rows.h"
#include "workbench/library/verdict_store.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

absl::StatusOr<TourneyId> FoundTourney(const std::filesystem::path& data_dir,
                                       const StudySource& source, Job& job) {
  return FromLibrary<TourneyId>(
      data_dir, job, &LibraryKeeper::Change,
      [&](LibraryFile& library, LibraryChange& change) -> absl::StatusOr<TourneyId> {
        MINER_ASSIGN_OR_RETURN(NewRows rows, NewRows::For(library, change));
        return rows.AddTourney(source);
      });
}

// A file with neither a position nor a composer is no entry, but something else.
absl::Status CheckHasEntry(const EntryFile& file) {
  MINER_RETURN_IF_ERROR(file.status);
  if (std::cmp_greater(file.entries.size(), kMostTourneyEntries)) {
    return absl::InvalidArgumentError(absl::StrCat(
        file.entries.front().file, ": a tourney has at most ", kMostTourneyEntries, " entries"));
  }
  const auto is_entry = [](const EntryVersion& version) {
    return version.record.setup || !version.Heading().composers.empty();
  };
  return std::ranges::any_of(file.entries, is_entry) ? absl::OkStatus()
                                                     : file.entries.at(0).record.fault;
}

absl::Status CheckEntryNumber(const TourneyState& state, std::optional<int> number) {
  if (!number || (*number >= 1 && static_cast<std::size_t>(*number) <= state.entries.size()))
    return absl::OkStatus();
  return absl::NotFoundError(absl::StrCat("the tourney has no entry ", *number));
}

// `plan` sees the tourney as it is, and nobody changes it meanwhile.
absl::Status AmendTourney(LibraryKeeper keeper, TourneyId id, const std::string& contents,
                          absl::FunctionRef<absl::StatusOr<Amendment>(const TourneyState&)> plan) {
  return keeper.Change([&](LibraryFile& library, LibraryChange& change) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(const Tourney tourney, ReadTourney(library, id));
    MINER_ASSIGN_OR_RETURN(const TourneyState state, StateOf(tourney));
    MINER_ASSIGN_OR_RETURN(const Amendment amendment, plan(state));
    MINER_ASSIGN_OR_RETURN(NewRows rows, NewRows::For(library, change));
    const auto add = [&](const Amendment& one, const std::string& file) {
      const std::string text = AmendmentText(one);
      rows.AddAmendment(id, {"", text, file});
      return ParseAmendment(text).status();
    };
    if (!state.first_count)
      MINER_RETURN_IF_ERROR(add({.count = static_cast<int>(state.entries.size())}, ""));
    return add(amendment, contents);
  });
}

absl::StatusOr<Amendment> PlanEntries(const TourneyState& state, const AddEntriesRequest& request) {
  MINER_RETURN_IF_ERROR(CheckEntryNumber(state, request.corrects));
  StudySource source = request.source;
  source.reading.encoding = state.encoding;
  const EntryFile file = ReadEntryFile(source);
  MINER_RETURN_IF_ERROR(CheckHasEntry(file));
  const auto count = static_cast<int>(file.entries.size());
  if (request.corrects && count != 1) {
    return absl::InvalidArgumentError(
        absl::StrCat(source.text, " holds ", count, " studies, and a correction is one study"));
  }
  for (const TourneyEntry& entry : state.entries) {
    if (request.corrects || entry.versions.front().identity != file.entries.front().identity)
      continue;
    return absl::InvalidArgumentError(
        absl::StrCat(source.text, " is in the tourney already: see entry ", entry.number));
  }
  return Amendment{.entry = request.corrects.value_or(static_cast<int>(state.entries.size()) + 1),
                   .file = source.text,
                   .language = source.reading.language,
                   .count = count};
}

}  // namespace

absl::StatusOr<TourneyId> Workbench::Run(const KeepTourneyRequest& request, Job& job) const {
  MINER_RETURN_IF_ERROR(CheckHasEntry(ReadEntryFile(request.source)));
  return FoundTourney(resources_.data_dir(), request.source, job);
}

absl::StatusOr<TourneyId> Workbench::Run(const BeginTourneyRequest& request, Job& job) const {
  return FoundTourney(resources_.data_dir(), {request.name, {}, ""}, job);
}

absl::StatusOr<std::vector<TourneyState>> Workbench::Run(const ListTourneysRequest& /*request*/,
                                                         Job& job) const {
  const auto read = [](LibraryFile& library) {
    return ReadTourneys(library, "SELECT * FROM tourneys ORDER BY id DESC");
  };
  MINER_ASSIGN_OR_RETURN(
      const auto tourneys,
      FromLibrary<std::vector<Tourney>>(resources_.data_dir(), job, &LibraryKeeper::Read, read));
  std::vector<TourneyState> heads;
  for (const Tourney& tourney : tourneys) {
    MINER_ASSIGN_OR_RETURN(TourneyState head, HeadOf(tourney));
    heads.push_back(std::move(head));
  }
  return heads;
}

absl::StatusOr<std::vector<int>> Workbench::Run(const AddEntriesRequest& request, Job& job) const {
  std::vector<int> numbers;
  const auto plan = [&](const TourneyState& state) -> absl::StatusOr<Amendment> {
    MINER_ASSIGN_OR_RETURN(Amendment amendment, PlanEntries(state, request));
    numbers.resize(static_cast<std::size_t>(amendment.count.value()));
    std::iota(numbers.begin(), numbers.end(), amendment.entry.value());
    return amendment;
  };
  MINER_RETURN_IF_ERROR(AmendTourney({resources_.data_dir(), job}, request.id,
                                     request.source.contents.value(), plan));
  return numbers;
}

absl::Status Workbench::Run(const AmendTourneyRequest& request, Job& job) const {
  return AmendTourney({resources_.data_dir(), job}, request.id, "",
                      [&](const TourneyState& state) -> absl::StatusOr<Amendment> {
                        MINER_RETURN_IF_ERROR(CheckEntryNumber(state, request.amendment.entry));
                        return request.amendment;
                      });
}

absl::Status Workbench::Run(const RemoveTourneyRequest& request, Job& job) const {
  const std::int64_t key = RowKey(request.id);
  const auto plan = [&](LibraryFile& library, LibraryChange& change) -> absl::Status {
    MINER_RETURN_IF_ERROR(ReadTourney(library, request.id).status());
    MINER_ASSIGN_OR_RETURN(
        change.removed,
        library.Rows(Shelf::kAmendments, "SELECT * FROM amendments WHERE tourney = ?", {key}));
    MINER_ASSIGN_OR_RETURN(
        const auto first,
        library.Rows(Shelf::kTourneys, "SELECT * FROM tourneys WHERE id = ?", {key}));
    change.removed.push_back(first.at(0));
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(LibraryKeeper(resources_.data_dir(), job).Change(plan));
  return VerdictStore(resources_.data_dir(), job).Forget(key);
}

}  // namespace miner
