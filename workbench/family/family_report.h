// A mined family as it is to be shown: its listed candidates, compared with the corpus and written
// out as studies.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "workbench/family/listing.h"
#include "workbench/job.h"
#include "workbench/page_games.h"
#include "workbench/runs/run.h"

namespace miner {

// What the views will need. Each part takes work.
struct ReportParts {
  bool best_ideas = false;  // The precedents of the few ideas that a terminal shows.
  bool rows = false;        // The precedents of every listed candidate.
  bool studies = false;     // The listed ideas as studies, with their precedents.
  bool page = false;
};

// How the candidates compare with the corpus.
struct Novelty {
  std::map<std::size_t, Precedents> precedents;  // By index, for the candidates that are listed.
  std::optional<std::size_t> hidden;  // If only novel ones are wanted: how many were anticipated.
  std::optional<std::size_t> compared =
      std::nullopt;  // The studies of the corpus, once a candidate is listed.

  // Null for a candidate that was not compared.
  [[nodiscard]] const Precedents* Of(std::size_t candidate) const {
    const auto found = precedents.find(candidate);
    return found == precedents.end() ? nullptr : &found->second;
  }
};

struct WrittenIdea {
  std::size_t candidate = 0;  // Its index.
  Game study;                 // For a variant, or for want of tables, its line alone.
  std::optional<Illustration> illustration = std::nullopt;
  std::vector<WrittenIdea> variants = {};  // The first of the others of its group.
};

// A study of the corpus whose solution begins in the family, or passes through it.
struct FamilyMember {
  StudyHeading heading;
  int move_number = 1;
  Plies dtz;
};

struct FamilyPage {
  std::vector<WrittenIdea> cards = {};  // Only these have illustrations and variants.
  // Of all the candidates, listed or not: those with a unique key, and of those the unanticipated.
  std::size_t sound = 0;
  std::size_t novel = 0;
  std::vector<FamilyMember> members = {};
  PageGames games = {};
};

struct FamilyReport {
  MiningResult result;  // Without the candidates that are hidden.
  Listing listing = {};
  Novelty novelty = {};
  std::vector<WrittenIdea> studies = {};
  FamilyPage page = {};
  bool lacks_details = false;  // Some were left out, since their tables might not be solved.
};

// Adds to the run's details whatever the tables are asked.
absl::StatusOr<FamilyReport> ReportRun(FamilyRun& run, const ReportParts& parts, Corpus& corpus,
                                       Oracle& oracle, Job& job);

}  // namespace miner
