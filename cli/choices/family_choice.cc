#include "cli/choices/family_choice.h"

#include <algorithm>

#include "chess/notation/gbr.h"
#include "cli/choices/reading_choice.h"
#include "miner/family/family_options.h"
#include "platform/status.h"

namespace miner {

void FamilyChoice::Declare(Options& options) {
  options.Parsed("MATERIAL", "", argument_, ParseMaterial, "The same as --material");
  options.Parsed("--material", "M", material_, ParseMaterial,
                 "The men: KPPKPP, KPPvKPP, or a GBR code such as 0000.22");
  options.Text("--like", "FEN|FILE", like_,
               "The material and pawn files of this study; facing pawns keep facing");
  options.Parsed("--pawns-files", "FILES", constraints_.pawn_files, ParsePawnFiles,
                 "same: pawns face each other in pairs; bd: on just these files; ac:bc: White's "
                 "files, then Black's; different: no file has pawns of both colours");
  options.Parsed("--facing", "FILES", facing_, ParseFileLetters,
                 "On each of these files a White pawn has a Black one further up");
  const auto add_fix = [this](const std::string& text) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(const Fix fix, ParseFix(text));
    constraints_.fixes.push_back(fix);
    return absl::OkStatus();
  };
  options
      .Custom("--fix", "MAN=SQUARES",
              "Keep one man to some squares: wK=g1, bP=c7,c6, wR=a, wP=5, wN=a1-d4, wB=light; may "
              "be repeated",
              add_fix)
      .Repeats();
  options.Choice("--bishops", constraints_.bishops,
                 {{"opposite", Bishops::kOpposite}, {"same", Bishops::kSame}},
                 "The square colours of two bishops");
  options.Flag("--no-passed-pawns", constraints_.no_passed_pawns, "No pawn is passed");
  options.Flag("--no-blocked-pawns", constraints_.no_blocked_pawns,
               "No two pawns stand head to head");
  options.Flag("--no-check", constraints_.no_check, "The side to move is not in check");
  DeclareReading(options, reading_);
}

void FamilyChoice::DeclareSideToMove(Options& options) {
  options.Choice("--to-move", constraints_.to_move,
                 {{"white", Color::kWhite}, {"black", Color::kBlack}},
                 "The side to move (default: white)");
}

absl::StatusOr<Family> FamilyChoice::Get(Context& context) const {
  if (!HasMaterial()) {
    return absl::InvalidArgumentError("give a material, as in --material KPKP, or --like FEN");
  }
  if (argument_ && material_ && *argument_ != *material_) {
    return absl::InvalidArgumentError("--material " + material_->Name() + " contradicts " +
                                      argument_->Name() + "; give one material");
  }
  const std::optional<Material> named = material_ ? material_ : argument_;
  Family family = constraints_;
  family.material = named.value_or(Material());
  if (like_) {
    MINER_ASSIGN_OR_RETURN(const Position like, context.ReadPosition("--like", {*like_, reading_}));
    const Family model = FamilyLike(like);
    if (named && *named != model.material) {
      return absl::InvalidArgumentError("--like gives " + model.material.Name() +
                                        ", which contradicts --material " + named->Name());
    }
    if (family.pawn_files.kind != PawnFiles::Kind::kAny) {
      return absl::InvalidArgumentError("--like sets the pawn files; leave out --pawns-files");
    }
    family.material = model.material;
    family.pawn_files = model.pawn_files;
  }
  std::string& facing = family.pawn_files.facing;
  facing += facing_;
  std::sort(facing.begin(), facing.end());
  facing.erase(std::unique(facing.begin(), facing.end()), facing.end());
  MINER_RETURN_IF_ERROR(CheckFamily(family));
  return family;
}

void DeclareCounting(Options& options, Counting& counting) {
  std::vector<std::pair<std::string, Convention>> conventions;
  conventions.reserve(kAllConventions.size());
  for (const Convention convention : kAllConventions) {
    conventions.emplace_back(ConventionName(convention), convention);
  }
  options.Choice("--count", counting.convention, conventions,
                 "classes: mirror images and rotations count once (default); full: every position; "
                 "triangle: the Black king on ten squares");
  options.Flag("--label-like-men", counting.label_like_men,
               "Tell like men apart, as the Syzygy statistics do");
  options.Number("--reachable", counting.reachable_plies,
                 "Leave out positions with no legal history of N plies", 0, kMaxHistoryPlies);
}

}  // namespace miner
