// The known studies nearest to a position, by the distance between rows of features.
#pragma once

#include <span>
#include <vector>

#include "corpus/corpus.h"

namespace miner {

struct Neighbour {
  EntryId id;
  double distance = 0;  // 0 for the same diagram and path; one step of one man adds about 1.
};

class FeatureMatrix {
 public:
  // Of all the studies in the corpus.
  static absl::StatusOr<FeatureMatrix> Load(Corpus& corpus);

  [[nodiscard]] std::size_t size() const { return ids_.size(); }

  // Nearest first, each in its best orientation. With no line, only the diagrams are compared.
  [[nodiscard]] std::vector<Neighbour> Nearest(const Position& start, std::span<const Move> line,
                                               std::size_t count) const;

 private:
  std::vector<EntryId> ids_;
  std::vector<float> features_;  // A column for each id.
};

}  // namespace miner
