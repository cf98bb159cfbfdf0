// Composers' taste as small linear models, fitted to published studies by tools/fit_taste.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "heuristics/moves/goal.h"

namespace miner {

// What can be said of a move, a line or a study, each with how far it holds. A trait that is noted
// twice counts twice.
class Traits {
 public:
  struct Trait {
    std::string_view name;
    double value;
  };

  // The name must be a literal.
  void Note(std::string_view name, double value) {
    if (value != 0) traits_.push_back({name, value});
  }
  void NoteIf(std::string_view name, bool holds) { Note(name, holds ? 1 : 0); }
  void Add(const Traits& more) {
    traits_.insert(traits_.end(), more.traits_.begin(), more.traits_.end());
  }
  // A trait that is noted already keeps the greater of its values.
  void KeepGreatest(const Traits& more, double share);
  [[nodiscard]] const std::vector<Trait>& all() const { return traits_; }

 private:
  std::vector<Trait> traits_;
};

// One more of weight makes a choice e times as likely to be a composer's.
class Taste {
 public:
  // A row for each trait: its name, its weight in a win, and in a draw. It must outlive the model.
  explicit Taste(std::string_view table);

  [[nodiscard]] double Weigh(Goal goal, const Traits& traits) const;
  [[nodiscard]] bool Knows(std::string_view trait) const { return weights_.contains(trait); }

 private:
  absl::flat_hash_map<std::string_view, std::array<double, 2>> weights_;
};

// Which of a position's lines a composer would print.
[[nodiscard]] const Taste& TasteInLines();
// Which of a family's runs of only moves he would make a study of.
[[nodiscard]] const Taste& TasteInRuns();
// Which of a family's sound positions he would publish.
[[nodiscard]] const Taste& TasteInStudies();
// Which of the legal moves he would take back, to lengthen a study.
[[nodiscard]] const Taste& TasteInTakeBacks(Color mover);

// The files of this folder that hold their weights.
[[nodiscard]] std::string_view LineWeights();
[[nodiscard]] std::string_view RunWeights();
[[nodiscard]] std::string_view StudyWeights();
[[nodiscard]] std::string_view WhiteTakeBackWeights();
[[nodiscard]] std::string_view BlackTakeBackWeights();

}  // namespace miner
