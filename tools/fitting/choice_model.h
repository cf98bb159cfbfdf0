// Fits a Taste to what composers chose: a conditional logit, by Newton's method.
#pragma once

#include <Eigen/Core>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "heuristics/taste/taste.h"

namespace miner {

struct Option {
  Traits traits;
  double chosen = 0;  // How often a composer took it.
  double count = 1;   // Of the options that it stands for, if it is of a sample.
};

class ChoiceModel {
 public:
  // Thread-safe. The fit does not depend on the order, but for rounding.
  void Add(Goal goal, double weight, const std::vector<Option>& options);
  [[nodiscard]] std::size_t size() const { return choices_.size(); }

  // Keeps a weight at or below a limit, or at or above one, whatever the examples say.
  void AtMost(std::string_view trait, double weight) { most_[trait] = weight; }
  void AtLeast(std::string_view trait, double weight) { least_[trait] = weight; }

  // The table that Taste reads. `pull` draws each weight towards zero as so many examples would,
  // and a trait's two weights more strongly towards each other.
  [[nodiscard]] std::string Fit(double pull) const;

 private:
  struct Choice {
    Goal goal;
    double weight;
    Eigen::MatrixXf traits;  // A row for each option; a column for each trait known at the time.
    Eigen::VectorXf chosen;  // Sums to one.
    Eigen::VectorXf log_counts;
  };

  // Of the negative log-likelihood. The weights of a win come first.
  double AddSlopes(const Eigen::VectorXd& weights, Eigen::VectorXd& slope,
                   Eigen::MatrixXd& curvature) const;

  std::mutex mutex_;
  std::map<std::string_view, Eigen::Index> columns_;
  std::map<std::string_view, double> most_;
  std::map<std::string_view, double> least_;
  std::vector<Choice> choices_;
};

}  // namespace miner
