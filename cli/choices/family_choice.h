// The options that choose a family, shared by every command that takes one.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "cli/commands/context.h"
#include "cli/parsing/options.h"
#include "miner/family/census.h"
#include "miner/family/family.h"

namespace miner {

class FamilyChoice {
 public:
  // Declares the material, as an argument and as --material, then --like and the constraints.
  // The object must not move afterwards.
  void Declare(Options& options);
  // For a command that looks at one side to move.
  void DeclareSideToMove(Options& options);

  // Whether a material was given in any way, and whether any constraint was.
  [[nodiscard]] bool HasMaterial() const { return argument_ || material_ || like_; }
  [[nodiscard]] bool HasConstraints() const {
    return like_ || !facing_.empty() || constraints_ != Family();
  }

  // An error names the option that is missing or contradicts another.
  [[nodiscard]] absl::StatusOr<Family> Get(Context& context) const;

 private:
  std::optional<Material> argument_;
  std::optional<Material> material_;
  std::optional<std::string> like_;
  ReadingOptions reading_;
  Family constraints_;
  std::string facing_;
};

// --count, --label-like-men and --reachable.
void DeclareCounting(Options& options, Counting& counting);

}  // namespace miner
