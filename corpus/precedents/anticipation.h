// Compares a position and its main line with what is known.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "chess/notation/study.h"
#include "corpus/corpus.h"
#include "corpus/precedents/look_alikes.h"
#include "corpus/precedents/transform.h"

namespace miner {

struct KnownStudy {
  EntryId id;
  StudyHeading heading;
  Position start;
};

struct Anticipation {
  enum class Kind : std::uint8_t {
    kKnownStudy,     // Our position is the study's start.
    kInsideStudy,    // It occurs in the study's play.
    kRunsInto,       // A later position of our line does, and the play then goes on alike.
    kSameMechanism,  // The same men go to the same squares, shifted or with other men standing by.
    kSameFinale,     // The same men make the same mate or stalemate, likewise.
  };
  // Lines that share less than this have only crossed.
  static constexpr int kLeastSharedPlies = 3;

  Kind kind;
  KnownStudy study;
  Transform transform;  // From ours to theirs.
  Position ours;        // Where the two meet.
  Position theirs;
  int ply = 0;  // Of our line, at which they meet.
  int shared_plies = 0;
  bool in_side_line = false;            // Of the study.
  std::vector<Move> shared_moves = {};  // Of a mechanism, from `ours`. It has no transform.
};

// "known-study", "inside-study", "runs-into", "same-mechanism" or "same-finale".
[[nodiscard]] const char* KindName(Anticipation::Kind kind);

struct ZugzwangPassage {
  int ply = 0;
  Position position;
  std::optional<EntryId> id;  // If the corpus has it, or it is built in.
};

struct LookAlike {
  KnownStudy study;
  double distance = 0;
};

struct Precedents {
  static constexpr std::size_t kMostAnticipations = 10;

  // One for each study, the closest first. A zugzwang or a look-alike anticipates nothing.
  std::vector<Anticipation> anticipations;
  std::vector<ZugzwangPassage> zugzwangs;
  std::vector<LookAlike> look_alikes;  // Without the studies that anticipate.
  std::optional<std::size_t> compared =
      std::nullopt;  // The studies in the corpus, if they were counted.
};

// Whether a position is a reciprocal zugzwang, from tables. It overrules the corpus.
using ZugzwangTest = std::function<absl::StatusOr<bool>(const Position&)>;

// Use one finder for many lines, on one thread at a time and while the corpus is not changed.
class PrecedentFinder {
 public:
  explicit PrecedentFinder(Corpus& corpus) : corpus_(corpus) {}

  absl::StatusOr<std::vector<Anticipation>> Anticipations(const Position& start,
                                                          std::span<const Move> line);
  absl::StatusOr<Precedents> Find(const Position& start, std::span<const Move> line,
                                  const ZugzwangTest& is_zugzwang = {},
                                  std::size_t look_alikes = 3);

 private:
  absl::StatusOr<std::vector<Entry>> EntriesWith(const Position& position, Shift shift);
  absl::StatusOr<std::vector<Entry>> EntriesWith(PositionKey key);
  absl::Status AddMotifs(std::span<const Position> positions, std::span<const Move> line,
                         std::vector<Anticipation>& found);
  absl::StatusOr<std::vector<ZugzwangPassage>> Zugzwangs(std::span<const Position> line,
                                                         const ZugzwangTest& is_zugzwang);
  absl::Status AddMeetings(std::span<const Position> line, std::size_t ply, Shift shift,
                           std::vector<Anticipation>& found);

  Corpus& corpus_;
  std::optional<FeatureMatrix> features_;
  absl::flat_hash_set<PositionKey> absent_;  // The lines of one family soon run together.
};

}  // namespace miner
