#include "tools/fitting/choice_model.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <iostream>

#include "absl/strings/str_format.h"

namespace miner {
namespace {

constexpr int kNewtonSteps = 25;
constexpr double kLongestStep = 1;  // Of any one weight, since a whole step may overshoot.
constexpr double kPullTogether = 4;
constexpr double kStiffnessOfLimit = 1e6;

}  // namespace

void ChoiceModel::Add(Goal goal, double weight, const std::vector<Option>& options) {
  double chosen = 0;
  for (const Option& option : options) chosen += option.chosen;
  if (options.size() < 2 || chosen == 0) return;
  const std::scoped_lock lock(mutex_);
  for (const Option& option : options) {
    for (const Traits::Trait& trait : option.traits.all())
      columns_.try_emplace(trait.name, columns_.size());
  }
  const auto rows = static_cast<Eigen::Index>(options.size());
  Choice choice{goal, weight * chosen,
                Eigen::MatrixXf::Zero(rows, static_cast<Eigen::Index>(columns_.size())),
                Eigen::VectorXf(rows), Eigen::VectorXf(rows)};
  for (Eigen::Index row = 0; const Option& option : options) {
    for (const Traits::Trait& trait : option.traits.all())
      choice.traits(row, columns_.at(trait.name)) += static_cast<float>(trait.value);
    choice.chosen[row] = static_cast<float>(option.chosen / chosen);
    choice.log_counts[row++] = static_cast<float>(std::log(option.count));
  }
  choices_.push_back(std::move(choice));
}

double ChoiceModel::AddSlopes(const Eigen::VectorXd& weights, Eigen::VectorXd& slope,
                              Eigen::MatrixXd& curvature) const {
  constexpr float kLeastLogOdds = -60;
  double loss = 0;
  for (const Choice& choice : choices_) {
    const Eigen::Index first = choice.goal == Goal::kWin ? 0 : weights.size() / 2;
    const Eigen::Index count = choice.traits.cols();
    const Eigen::ArrayXf merits =
        choice.traits * weights.segment(first, count).cast<float>() + choice.log_counts;
    Eigen::VectorXf chances = (merits - merits.maxCoeff()).max(kLeastLogOdds).exp();
    chances /= chances.sum();
    const Eigen::RowVectorXf mean = chances.transpose() * choice.traits;
    const Eigen::MatrixXf spread =
        chances.cwiseSqrt().asDiagonal() * (choice.traits.rowwise() - mean);
    loss -= choice.weight * choice.chosen.dot(chances.array().log().matrix());
    slope.segment(first, count) +=
        choice.weight *
        (mean - choice.chosen.transpose() * choice.traits).transpose().cast<double>();
    curvature.block(first, first, count, count) +=
        choice.weight * (spread.transpose() * spread).cast<double>();
  }
  return loss;
}

std::string ChoiceModel::Fit(double pull) const {
  const auto count = static_cast<Eigen::Index>(columns_.size());
  const Eigen::MatrixXd one = Eigen::MatrixXd::Identity(count, count);
  Eigen::MatrixXd prior(2 * count, 2 * count);
  prior << (1 + kPullTogether) * one, -kPullTogether * one, -kPullTogether * one,
      (1 + kPullTogether) * one;
  Eigen::VectorXd least = Eigen::VectorXd::Constant(2 * count, -kStiffnessOfLimit);
  Eigen::VectorXd most = -least;
  for (const auto& [name, column] : columns_) {
    if (least_.contains(name)) least[column] = least[column + count] = least_.at(name);
    if (most_.contains(name)) most[column] = most[column + count] = most_.at(name);
  }

  Eigen::VectorXd weights = Eigen::VectorXd::Zero(2 * count).cwiseMax(least).cwiseMin(most);
  double loss = 0;
  for (int step = 0; step < kNewtonSteps; ++step) {
    Eigen::MatrixXd curvature = pull * prior;
    Eigen::VectorXd slope = curvature * weights;
    loss = AddSlopes(weights, slope, curvature);
    for (Eigen::Index i = 0; i < weights.size(); ++i) {
      if (slope[i] > 0 ? weights[i] <= least[i] : weights[i] >= most[i])
        curvature(i, i) += kStiffnessOfLimit;
    }
    const Eigen::VectorXd change = curvature.ldlt().solve(slope);
    const double longest = change.cwiseAbs().maxCoeff();
    weights =
        (weights - change / std::max(1.0, longest / kLongestStep)).cwiseMax(least).cwiseMin(most);
    if (longest < 0.002) break;
  }
  std::cerr << "Fitted to " << choices_.size() << " choices, with a loss of " << loss << ".\n";

  std::string table;
  for (const auto& [name, column] : columns_)
    absl::StrAppendFormat(&table, "%s\t%.2f\t%.2f\n", std::string(name), weights[column],
                          weights[column + count]);
  return table;
}

}  // namespace miner
