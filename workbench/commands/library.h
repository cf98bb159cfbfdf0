// A composer's own studies, each with all its versions, and the tourneys that a judge has brought.
// Any request mends a damaged library first, as far as it can; the job is warned of that.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>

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

struct Tourney {
  TourneyId id;
  std::string saved;
  StudySource source;
};

// The source must have contents, and they must hold a study.
struct KeepTourneyRequest {
  StudySource source;
};

// The last kept first.
struct ListTourneysRequest {};

struct OpenTourneyRequest {
  TourneyId id;
};

struct RemoveTourneyRequest {
  TourneyId id;
};

}  // namespace miner
