#include "heuristics/taste/taste.h"

#include <algorithm>
#include <cassert>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace miner {

void Traits::KeepGreatest(const Traits& more, double share) {
  for (const Trait& trait : more.traits_) {
    const auto known = std::ranges::find(traits_, trait.name, &Trait::name);
    if (known == traits_.end()) {
      traits_.push_back({trait.name, share * trait.value});
    } else {
      known->value = std::max(known->value, share * trait.value);
    }
  }
}

Taste::Taste(std::string_view table) {
  const absl::string_view rows(table.data(), table.size());
  for (const absl::string_view row : absl::StrSplit(rows, '\n', absl::SkipEmpty())) {
    const std::vector<absl::string_view> cells = absl::StrSplit(row, '\t');
    std::array<double, 2>& weights = weights_[std::string_view(cells[0].data(), cells[0].size())];
    for (std::size_t goal = 0; goal < weights.size(); ++goal) {
      [[maybe_unused]] const bool is_number = absl::SimpleAtod(cells.at(goal + 1), &weights[goal]);
      assert(is_number);
    }
  }
}

double Taste::Weigh(Goal goal, const Traits& traits) const {
  double sum = 0;
  for (const Traits::Trait& trait : traits.all()) {
    if (const auto weights = weights_.find(trait.name); weights != weights_.end())
      sum += trait.value * weights->second[static_cast<std::size_t>(goal)];
  }
  return sum;
}

const Taste& TasteInLines() {
  static const Taste kTaste(LineWeights());
  return kTaste;
}

const Taste& TasteInRuns() {
  static const Taste kTaste(RunWeights());
  return kTaste;
}

const Taste& TasteInStudies() {
  static const Taste kTaste(StudyWeights());
  return kTaste;
}

const Taste& TasteInTakeBacks(Color mover) {
  static const Taste kWhite(WhiteTakeBackWeights());
  static const Taste kBlack(BlackTakeBackWeights());
  return mover == Color::kWhite ? kWhite : kBlack;
}

}  // namespace miner
