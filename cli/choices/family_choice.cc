#include "cli/choices/family_choice.h"

#include "chess/notation/gbr.h"
#include "cli/choices/reading_choice.h"
#include "platform/status.h"

namespace miner {

void FamilyChoice::Declare(Options& options) {
  options.Parsed("MATERIAL", "", argument_, ParseMaterial, "The same as --material");
  form_.Declare(options);
  options.Text("like", "FEN|FILE", like_,
               "The material and pawn files of this study; facing pawns keep facing");
  DeclareReading(options, reading_);
}

absl::StatusOr<Family> FamilyChoice::Get(Context& context) const {
  if (!HasMaterial()) {
    return absl::InvalidArgumentError("give a material, as in --material KPKP, or --like FEN");
  }
  if (argument_ && form_.material && *argument_ != *form_.material) {
    return absl::InvalidArgumentError("--material " + form_.material->Name() + " contradicts " +
                                      argument_->Name() + "; give one material");
  }
  const std::optional<Material> named = form_.material ? form_.material : argument_;
  FamilyForm form = form_;
  form.material = named;
  if (like_) {
    MINER_ASSIGN_OR_RETURN(const Position like, context.ReadPosition("--like", {*like_, reading_}));
    const Family model = FamilyLike(like);
    if (named && *named != model.material) {
      return absl::InvalidArgumentError("--like gives " + model.material.Name() +
                                        ", which contradicts --material " + named->Name());
    }
    if (form.constraints.pawn_files.kind != PawnFiles::Kind::kAny) {
      return absl::InvalidArgumentError("--like sets the pawn files; leave out --pawns-files");
    }
    form.material = model.material;
    form.constraints.pawn_files = model.pawn_files;
  }
  const Family family = form.Get();
  MINER_RETURN_IF_ERROR(CheckFamily(family));
  return family;
}

}  // namespace miner
