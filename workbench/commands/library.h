// A composer's own studies, each with all its versions, and the tourneys that a judge has brought.
// Any request mends a damaged library first, as far as it can; the job is warned of that.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "workbench/reading.h"

namespace miner {

// Neither is ever given again, even after removal.
enum class StudyId : std::int64_t {};
enum class TourneyId : std::int64_t {};

struct VersionName {
  StudyId study;
  std::int64_t number = 1;  // Of the study's versions.
};

struct StudyVersion {
  VersionName name;
  std::string saved;  // In UTC.
  std::string text;   // As the front end wrote it.
};

// Adds a version after `base`. If that is no longer the latest, as when two windows edit one study,
// or if there is none, it begins a new study: nothing is ever written over. Without a base, a study
// that has this very text is not begun again.
struct SaveStudyRequest {
  std::string text;
  std::optional<VersionName> base = std::nullopt;
};

// The latest version of each, the last saved first.
struct ListStudiesRequest {};

// The latest first.
struct ListVersionsRequest {
  StudyId study;
  std::int64_t below = std::numeric_limits<std::int64_t>::max();
  std::int64_t most = 1;
};

struct RemoveStudyRequest {
  StudyId study;
};

// The verdict on a study of the board, as the front end wrote it, under all that it depends on.
struct KeepStudyVerdictRequest {
  std::string question;
  std::string text;
};

// Gives a text for each, which is empty if there is none.
struct StudyVerdictsRequest {
  std::vector<std::string> questions;
};

// An Amendment as it is stored.
struct KeptAmendment {
  std::string saved;
  std::string text;
  std::string contents = {};  // Of its file, if it has one.

  bool operator==(const KeptAmendment&) const = default;
};

// A tourney as it is stored: how it began, and all that was done to it since.
struct Tourney {
  TourneyId id;
  std::string saved;
  StudySource source;  // Its first file. If it began without one, its name and empty contents.
  std::vector<KeptAmendment> amendments = {};
};

}  // namespace miner
