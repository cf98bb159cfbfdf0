// The options that choose a family, shared by every command that takes one.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "cli/commands/context.h"
#include "cli/parsing/options.h"
#include "workbench/requests/family_fields.h"

namespace miner {

class FamilyChoice {
 public:
  // Declares the material, as an argument and as --material, then the constraints and --like.
  // The object must not move afterwards.
  void Declare(Options& options);
  // For a command that looks at one side to move.
  void DeclareSideToMove(Options& options) { form_.DeclareSideToMove(options); }

  // Whether a material was given in any way, and whether any constraint was.
  [[nodiscard]] bool HasMaterial() const { return argument_ || form_.material || like_; }
  [[nodiscard]] bool HasConstraints() const {
    return like_ || !form_.facing.empty() || form_.constraints != Family();
  }

  // An error names the option that is missing or contradicts another.
  [[nodiscard]] absl::StatusOr<Family> Get(Context& context) const;

 private:
  std::optional<Material> argument_;
  FamilyForm form_;
  std::optional<std::string> like_;
  ReadingOptions reading_;
};

}  // namespace miner
